"""Follows a README's commands, and the shell scripts that they run, as a reader would."""

import re
from dataclasses import dataclass
from itertools import islice

from auditor.common.text import any_of, squeezed
from auditor.judge.gaps import shell
from auditor.judge.gaps.excuses import is_provided_otherwise
from auditor.judge.gaps.modules import NEVER_INSTALLED
from auditor.judge.gaps.programs import Need, bare, needs
from auditor.judge.gaps.tree import SHELL_SUFFIXES, SourceTree, folder_of, joined, name_of
from auditor.model.source import Gap, GapKind

MAX_SHELL_SCRIPTS = 200
MAX_DEPTH = 4
MAX_NEEDS = 2000
MAX_FOUND = 100
LITERAL_PATH = re.compile(r"[\w.+-][\w./+-]*")
STAND_IN = re.compile(
    any_of(r"""
        (?<![a-z])(?:your|my|some|foo)(?![a-z])
        x{3}|xx\b|\.{3}
        path[_/-]?to
        (?:^|/)(?:script|file|example|name)\.\w+$
        (?<![a-z])(?:script|file|model|task|method|dataset|exp|experiment)[_-]?name
    """),
    re.IGNORECASE,
)
INSTALLED_OR_BUILT = re.compile(
    r"(?i)(?:^|/)(?:build|dist|devel|install|bin|\.?venv|node_modules)/|conda|miniforge|get-pip"
)
THIS_REPOSITORY = re.compile(r"(?i)this|your|repo|project|anonymous|[<\[]|xxx|url")
ANOTHER_PROJECT = re.compile(
    any_of(r"""
        github\.com/[\w.-]+/
        \b(?:their|its) (?:own )?(?:repo|code|script)
        \b(?:official|original|upstream) (?:\S+ )?(?:repo|code|script)
    """),
    re.IGNORECASE,
)
IN_A_FOLDER = re.compile(
    r"(?i)\b(?:in|into|under|inside|to|from) (?:the )?[`*'\"]*+([\w./-]++)[`*'\"]*+ "
    r"(?:root )?(?:dir|folder|repo|codebase)"
)
THIS_FOLDER = re.compile(r"(?i)this|our|the|that|your|root|project|main|same|current|working|base")
MAKES_FILES = re.compile(r"wget|curl|gdown|scp|rsync|cp|mv|ln|unzip|tar|touch|tee|vim?|nano")
IN_EVERY_PROJECT = re.compile(r"requirements|setup\.py|environment|install\.sh|make\.sh")


@dataclass(slots=True)
class Place:
    """Where the reader is, in one README or script."""

    file: str
    folder: str | None  # None outside the repository, or where that cannot be told
    depth: int = 0
    just_left: bool = False  # within this block
    just_cloned: bool = False  # another project, in this block; its `cd` is often left out
    before: str | None = None  # the folder from which the last `cd` started
    away: int = 0  # how many folders down that `cd` led, if it left the repository


class Walkthrough:
    def __init__(self, tree: SourceTree) -> None:
        self.tree = tree
        self.gaps: list[Gap] = []
        self.scripts: dict[str, None] = {}  # those that are run, in order
        self.brought: set[str] = set()  # other projects that are cloned, squeezed
        self._made: set[str] = set()  # names that a command downloads or writes
        self._own_names: set[str] = set()
        self._reported: set[str] = set()
        self._shell_scripts = 0
        self._needs = 0

    def follow_readme(self, path: str) -> None:
        place = Place(path, folder_of(path))
        for block in shell.readme_blocks(self.tree.text(path) or ""):
            place.just_left = place.just_cloned = False
            is_anothers = self._leads_elsewhere(block.lead_in)
            if is_anothers and path != self.tree.readme_path:
                continue  # such a sub-folder is often laid over the other project
            for command in block.commands:
                self._follow(command, place, is_anothers or place.just_cloned)

    def follow_script(self, path: str) -> None:
        """A shell script that no command runs is taken to start where the README lies."""
        self._enter(path, Place(path, self.tree.folder))

    def _leads_elsewhere(self, words: str) -> bool:
        """Whether the words before a command send the reader to another project."""
        folders = (name_of(it.rstrip("/")) for it in IN_A_FOLDER.findall(words))
        return bool(ANOTHER_PROJECT.search(words)) or not all(
            THIS_FOLDER.fullmatch(it) or self.tree.named(it) or self._is_own(it) for it in folders
        )

    def _follow(self, command: shell.Command, place: Place, is_anothers: bool = False) -> None:
        words = bare(command.words)
        if not words:
            return
        if words[0] == "popd" or words[:2] == ["cd", "-"]:
            place.folder = place.before
        elif words[0] in ("cd", "pushd"):
            self._change_folder(
                words[1].rstrip(")").replace("\\", "/") if words[1:] else "~", place
            )
        elif words[:2] == ["git", "clone"] or words[:3] == ["git", "submodule", "add"]:
            place.just_cloned = self._clone(words[2:])
        elif MAKES_FILES.fullmatch(words[0]) or words[0] in ("[", "[[", "test"):
            self._made.update(name_of(word.partition("?")[0].rstrip("/")) for word in words[1:])
        else:
            for need in islice(needs(words), MAX_NEEDS - self._needs):
                self._needs += 1
                self._look_for(need, command.line, place, is_anothers)
        if written := re.search(r"> ?(\S+)", " ".join(words)):
            self._made.add(name_of(written[1]))

    def _clone(self, words: list[str]) -> bool:
        """Notes what is cloned, and tells whether it is another project."""
        at = next((n for n, word in enumerate(words) if re.search(r"[/<\[]", word)), len(words))
        names = [name_of(it.rstrip("/")).removesuffix(".git") for it in words[at:] if it[:1] != "-"]
        names = names[:2]
        is_first = not (self.brought or self._own_names)
        if names and (self._is_own(names[0]) or (is_first and THIS_REPOSITORY.search(names[0]))):
            self._own_names.update(names)
            return False
        self.brought.update(map(squeezed, names))
        return True

    def _is_own(self, name: str) -> bool:
        """Whether this is the repository's own name, or by the README's title an earlier one."""
        short, names = squeezed(name), self.tree.own_names
        is_titled = short == squeezed(self.tree.title.partition(":")[0])
        is_named = short in names or any(len(it) > 3 and it in short for it in names)
        return is_titled or is_named or name in self._own_names

    def _change_folder(self, target: str, place: Place) -> None:
        steps = joined("", target).split("/")
        place.just_cloned = False
        if place.folder is None and place.away and steps == [".."] * place.away:
            place.folder, place.just_left = place.before, False
        elif place.folder is None and (place.just_left or steps[0] == ".."):
            place.away = 0
        else:
            place.before, place.folder = place.folder, self._folder_at(target, place)
            place.just_left = place.folder is None
            place.away = len(steps) if squeezed(steps[0]) in self.brought else 0

    def _folder_at(self, target: str, place: Place) -> str | None:
        """The folder of this repository that a `cd` means, if any."""
        tree, (first, _, rest) = self.tree, joined("", target).partition("/")
        if "dirname" in target and "$" in target:
            return folder_of(place.file)
        if squeezed(first) in self.brought:
            return None
        readings = self._readings(target, place)
        if self._is_own(first):
            readings.append(rest)
        if self.brought.isdisjoint(map(squeezed, rest.split("/"))):
            readings += tree.ending_in(target.strip("./"))
        return next((folder for folder in readings if folder in tree.folders), None)

    def _look_for(self, need: Need, line: int, place: Place, is_anothers: bool) -> None:
        path = need.name.replace("\\", "/")
        if need.kind == "module":
            path = path.replace(".", "/")
            spellings = [f"{path}.py", f"{path}/__main__.py"]
        else:
            spellings = [path]
        found = next(filter(None, (self._find(it, place) for it in spellings)), None)
        if found:
            self._enter(found, place)
        if is_anothers or len(self.gaps) >= MAX_FOUND or not self._is_surely_own(need, path, place):
            return
        readings = [it for spelling in spellings for it in self._readings(spelling, place)]
        if not found and (withheld := next(filter(self.tree.is_withheld, readings), None)):
            self._report(need, line, place, withheld)
        elif not found:
            namesakes = map(self.tree.namesake, self._readings(spellings[0], place))
            meant = next(filter(None, namesakes), None)
            if need.kind != "module" or not meant:
                self._report(need, line, place, meant)
        elif need.kind == "script" and not place.depth and self._is_misplaced(path, found, place):
            self._report(need, line, place, found)

    def _find(self, path: str, place: Place) -> str | None:
        """The file that is meant. READMEs often leave out a `cd`, so any folder will do."""
        exact = (it for it in self._readings(path, place) if it in self.tree.files)
        tail = re.sub(r"^(?:\.{1,2}/|.*[$}][^/]*/)+", "", path)
        loose = [
            it for it in self.tree.ending_in(tail) if "/" in tail or self.tree.may_be_meant(it)
        ]
        near = [it for it in loose if it.startswith(folder_of(place.file) or self.tree.folder)]
        return next(exact, None) or next(iter(near or loose), None)

    def _readings(self, path: str, place: Place) -> list[str]:
        starts = (place.folder, folder_of(place.file), self.tree.folder, "")
        return [joined(start, path) for start in starts if start is not None]

    def _is_misplaced(self, path: str, found: str, place: Place) -> bool:
        """Whether nothing in the README tells the reader to go to the folder that holds it."""
        if found in self._readings(path, place) or path.startswith(".."):
            return False
        unsaid = name_of(found.removesuffix(path.removeprefix("./")).rstrip("/"))
        told = rf"(?i)[`/*'\"]{re.escape(unsaid)}\b|\b{re.escape(unsaid)}(?:/| folder| dir)"
        return not re.search(told, self.tree.text(place.file) or "")

    def _enter(self, script: str, place: Place) -> None:
        if place.folder is None:
            if self.brought and (place.just_left or IN_EVERY_PROJECT.search(script)):
                return
            place.folder = folder_of(place.file)  # only this repository has that file
        if script in self.scripts:
            return
        self.scripts[script] = None
        is_within_bounds = place.depth < MAX_DEPTH and self._shell_scripts < MAX_SHELL_SCRIPTS
        if script.endswith(SHELL_SUFFIXES) and is_within_bounds:
            self._shell_scripts += 1
            inside = Place(script, place.folder, place.depth + 1)
            for command in shell.script_commands(self.tree.text(script) or ""):
                self._follow(command, inside)

    def _is_surely_own(self, need: Need, path: str, place: Place) -> bool:
        """Whether the command can only mean a file that this repository should hold."""
        tree = self.tree
        if place.folder is None or not tree.sources or not LITERAL_PATH.fullmatch(path):
            return False
        if STAND_IN.search(path) or INSTALLED_OR_BUILT.search(path):
            return False
        parts, readings = path.split("/"), self._readings(path, place)
        if readings[0].startswith("..") or any(map(tree.is_behind_a_link, readings)):
            return False
        if self.brought.intersection(map(squeezed, parts)) or parts[-1] in self._made:
            return False
        if any(self._is_own(part) and not tree.named(part) for part in parts[:-1]):
            return False  # a path from the folder that holds the clone
        is_in_a_known_folder = any(it in tree.folders for it in self._readings(parts[0], place))
        if need.kind == "module":
            package = joined(place.folder, parts[0])
            is_own = is_in_a_known_folder or bool(NEVER_INSTALLED.fullmatch(parts[0]))
            return is_own and len(parts) > 1 and not tree.is_vendored(f"{package}/x")
        if len(parts) > 1 and not is_in_a_known_folder and parts[0] in self._made:
            return False
        return not is_provided_otherwise(tree, path, place.file)

    def _report(self, need: Need, line: int, place: Place, meant: str | None) -> None:
        if (path := joined("", need.name)) not in self._reported:
            self._reported.add(path)
            absent = GapKind.MISSING_MODULE if need.kind == "module" else GapKind.MISSING_FILE
            kind = GapKind.MISPLACED if meant in self.tree.files else absent
            self.gaps.append(Gap(kind, place.file, line, need.name, meant))
