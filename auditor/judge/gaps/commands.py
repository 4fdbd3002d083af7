"""Follows a README's commands, and the shell scripts that they run, as a reader would."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from auditor.common.text import any_of, squeezed
from auditor.judge.gaps import shell
from auditor.judge.gaps.entries import start_of
from auditor.judge.gaps.languages import notebook, readme
from auditor.judge.gaps.languages.shell import bare, options, paths, references
from auditor.judge.gaps.paths import SETTINGS
from auditor.judge.gaps.references import Place, Reference, ReferenceKind, Unresolved
from auditor.judge.gaps.resolver import Resolver
from auditor.judge.gaps.tree import SHELL_SUFFIXES, VENDOR_FOLDER, folder_of, joined, name_of

MAX_SHELL_SCRIPTS = 200
MAX_DEPTH = 4
MAX_REFERENCES = 2000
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
MODEL_HUB = re.compile(r"huggingface\.co|hf\.co|hf-mirror|modelscope")
SETS_UP = re.compile(r"(?i)setup|install|env|activate|conda|make|build")
MAKES_FILES = re.compile(r"wget|curl|gdown|scp|rsync|cp|mv|ln|unzip|tar|touch|tee|vim?|nano")


@dataclass(slots=True)
class Terminal(Place):
    """A place in a README or a shell script, with what its earlier commands did."""

    just_cloned: bool = False  # another project, in this block; its `cd` is often left out
    in_subshell: bool = False  # whose `cd` ends with it
    before: str | None = None  # the folder from which the last `cd` started
    away: int = 0  # how many folders down that `cd` led, if it left the repository
    in_a_dependency: bool = False  # a submodule under `third_party` or the like, only to install it


class Walkthrough:
    def __init__(self, resolver: Resolver) -> None:
        self.tree = resolver.tree
        self.scripts: dict[str, None] = {}  # those that are run, in order
        self.first: list[str] = []  # those that the README's first command runs
        self._resolver = resolver
        self._shell_scripts = 0
        self._new_folders: set[str] = set()
        self._references_left = MAX_REFERENCES

    def follow_readme(self, path: str) -> None:
        place = Terminal(path, start_of(self.tree, path))
        self._resolver.is_first_command = path == self.tree.readme_path
        for block in shell.readme_blocks(self.tree.text(path)):
            place.just_left = place.just_cloned = False
            if place.in_a_dependency and place.folder is None:
                place.folder, place.in_a_dependency = place.before, False
            is_elsewhere = self._leads_elsewhere(block.lead_in)
            if is_elsewhere and path != self.tree.readme_path:
                continue  # such a sub-folder is often laid over the other project
            for command in block.commands:
                place.in_other_project = is_elsewhere or place.just_cloned
                self._follow(command, place)
            if not (is_elsewhere or self._resolver.declared.clones_code):
                self._look_for(block.named, place)
        self._resolver.is_first_command = False
        for reference in islice(readme.references(self.tree.text(path)), MAX_REFERENCES):
            named = self._resolver.resolve(reference, Place(path, folder_of(path)))
            self.scripts.update(dict.fromkeys(named))

    def follow_script(self, path: str) -> None:
        """A shell script that no command runs is taken to start where the README lies."""
        self._enter(path, Place(path, self.tree.folder))

    def follow_notebook(self, path: str) -> None:
        place = Terminal(path, folder_of(path), depth=1)
        for command in shell.commands_in(notebook.shell_lines(self.tree.text(path))):
            self._follow(command, place)

    def _look_for(self, named: Iterable[tuple[int, str]], place: Place) -> None:
        """Prose leaves out a file's folder, so it is looked for as loosely as from a script."""
        for line, name in named if self._references_left > 0 else ():
            self._references_left -= 1
            kind = ReferenceKind.INPUT if name.endswith(SETTINGS) else ReferenceKind.SCRIPT
            self._resolver.resolve(Reference(kind, name, line), Place(place.file, place.folder, 1))

    def _leads_elsewhere(self, words: str) -> bool:
        """Whether the words before a command send the reader to another project."""
        folders = (name_of(path.rstrip("/")) for path in IN_A_FOLDER.findall(words))
        return bool(ANOTHER_PROJECT.search(words)) or not all(
            THIS_FOLDER.fullmatch(name) or self.tree.named(name) or self._resolver.is_own_name(name)
            for name in folders
        )

    def _follow(self, command: shell.Command, place: Terminal) -> None:
        words = [_from_here(word, place) for word in bare(command.words)]
        if not words:
            return
        if words[0] == "popd" or words[:2] == ["cd", "-"]:
            place.folder = place.before
        elif words[0] in ("cd", "pushd"):
            target = words[1].rstrip(")").replace("\\", "/") if words[1:] else "~"
            self._change_folder(self._respelt(target, command.line, place), place)
        elif words[:2] == ["git", "clone"] or words[:3] == ["git", "submodule", "add"]:
            place.just_cloned = self._clone(words[2:])
        elif words[0] == "mkdir":
            self._new_folders.update(joined("", word) for word in words[1:])
        elif MAKES_FILES.fullmatch(words[0]) or words[0] in ("[", "[[", "test"):
            self._resolver.made.update(
                name_of(word.partition("?")[0].rstrip("/")) for word in words[1:]
            )
        else:
            self._execute(words, command.line, place)
        if written := re.search(r"> ?(\S+)", " ".join(words)):
            self._resolver.made.add(name_of(written[1]))
        place.in_subshell |= command.words[0] == "(cd"
        if place.in_subshell and words[-1].endswith(")"):
            place.folder, place.just_left, place.in_subshell = place.before, False, False

    def _install(self, reference: Reference, words: list[str], place: Terminal) -> None:
        for path in self._resolver.resolve(reference, place):
            if place.in_other_project or ("conda" in words[0] and path.endswith(".txt")):
                self._resolver.installed.add(path)  # which pip is not asked to read
            else:
                self._resolver.install(path)

    def _execute(self, words: list[str], line: int, place: Terminal) -> None:
        resolver, started = self._resolver, []
        resolver.chosen.update(word.rpartition("=")[2] for word in words[2:])
        needed = list(islice(references(words, line), max(self._references_left, 0)))
        self._references_left -= len(needed)
        for reference in needed:
            if reference.kind in (ReferenceKind.REQUIREMENTS, ReferenceKind.PROJECT):
                self._install(reference, words, place)
                continue
            for script in resolver.resolve(reference, place):
                started.append(script)
                readings = resolver.readings(reference.name, place)
                # A shell script may be started from its own folder as well.
                meant = self.tree.files.intersection(readings[: 2 if place.depth else 1])
                is_plain = script == readings[0] and meant == {script}
                is_sure = is_plain or len(self.tree.named(name_of(script))) == 1
                if is_sure and not place.in_other_project:
                    resolver.pass_options(script, options(words, reference), place)
        is_absent = not started and any(need.kind is ReferenceKind.SCRIPT for need in needed)
        for path in () if is_absent or self._references_left <= 0 else paths(words, line):
            if path.kind is ReferenceKind.PATH:
                resolver.made.add(name_of(path.name.rstrip("/")))
            if all(path.name != need.name for need in needed):
                resolver.resolve(path, place)
        for script in started:
            self.first += [script] if resolver.is_first_command else []
            self._enter(script, place)
        runs = (need for need in needed if need.kind is ReferenceKind.SCRIPT or need.is_module)
        if not place.depth and any(not SETS_UP.search(need.name) for need in runs):
            resolver.is_first_command = place.in_a_dependency = False

    def _clone(self, words: list[str]) -> bool:
        """Notes what is cloned, and tells whether it is another project."""
        at = next((n for n, word in enumerate(words) if re.search(r"[/<\[]", word)), len(words))
        operands = [word for word in words[at:] if word[:1] != "-"][:2]  # address and folder
        names = [name_of(word.rstrip("/")).removesuffix(".git") for word in operands]
        is_first = not (self._resolver.cloned or self._resolver.own_names)
        if names and (
            self._resolver.is_own_name(names[0]) or (is_first and THIS_REPOSITORY.search(names[0]))
        ):
            self._resolver.own_names.update(names)
            return False
        self._resolver.cloned.update(map(squeezed, names))
        self._resolver.declared.clones_code |= not MODEL_HUB.search(" ".join(operands))
        return True

    def _respelt(self, target: str, line: int, place: Terminal) -> str:
        """The folder of a `cd`. One that is absent beside one spelt nearly alike is a gap."""
        resolver, steps = self._resolver, joined("", target).split("/")
        is_here = place.folder is not None and not place.in_other_project
        if not is_here or self._references_left <= 0 or self._folder_at(target, place) is not None:
            return target
        self._references_left -= 1
        made = resolver.made.union(*(folder.split("/") for folder in self._new_folders))
        is_brought = made.intersection(steps) or resolver.cloned.intersection(map(squeezed, steps))
        path = "/".join(steps[1:] if resolver.is_own_name(steps[0]) else steps)
        meant = next(filter(None, map(self.tree.respelt, resolver.readings(path, place))), None)
        if is_brought or not meant or self._folder_at(path, place) is not None:
            return target
        folder = Reference(ReferenceKind.SEARCH_FOLDER, target, line)
        resolver.judge([Unresolved(folder, place.file, namesake=meant)])
        return posixpath.relpath(f"/{meant}", f"/{place.folder}")

    def _change_folder(self, target: str, place: Terminal) -> None:
        steps = joined("", target).split("/")
        place.just_cloned = place.in_a_dependency = False
        if place.folder is None and place.away and steps == [".."] * place.away:
            place.folder, place.just_left = place.before, False
        elif place.folder is None and (place.just_left or steps[0] == ".."):
            place.away = 0
        else:
            place.before, place.folder = place.folder, self._folder_at(target, place)
            place.just_left = place.folder is None
            inside = joined(place.before or "", f"{target}/file")
            is_new = joined("", target) in self._new_folders
            is_known = is_new or squeezed(steps[0]) in self._resolver.cloned
            is_linked = self.tree.is_behind_a_link(inside)
            place.away = len(steps) if is_known or is_linked else 0
            place.in_a_dependency = is_linked and bool(VENDOR_FOLDER.fullmatch(squeezed(steps[0])))

    def _folder_at(self, target: str, place: Place) -> str | None:
        """The folder of this repository that a `cd` means, if any."""
        tree, (first, _, rest) = self.tree, joined("", target).partition("/")
        if squeezed(first) in self._resolver.cloned:
            return None
        readings = self._resolver.readings(target, place)
        if self._resolver.is_own_name(first):
            readings.append(rest)
        if self._resolver.cloned.isdisjoint(map(squeezed, rest.split("/"))):
            readings += tree.ending_in(target.strip("./"))
        return next((folder for folder in readings if folder in tree.folders), None)

    def _enter(self, script: str, place: Place) -> None:
        if script in self.scripts:
            return
        self.scripts[script] = None
        is_within_bounds = place.depth < MAX_DEPTH and self._shell_scripts < MAX_SHELL_SCRIPTS
        if script.endswith(SHELL_SUFFIXES) and is_within_bounds:
            self._shell_scripts += 1
            inside = Terminal(script, place.folder, place.depth + 1)
            text = shell.with_own_paths(self.tree.text(script), script)
            for command in shell.script_commands(text):
                self._follow(command, inside)


def _from_here(word: str, place: Place) -> str:
    """A path that a script worked out from its own, as one from the folder where the reader is."""
    before, is_rooted, path = word.partition(shell.ROOT)
    if not is_rooted or place.folder is None:
        return word
    path = joined("", path.lstrip("/"))
    return (
        word
        if path.startswith("..")
        else before + posixpath.relpath(f"/{path}", f"/{place.folder}")
    )
