"""Finds the files that a reference leads to, and collects the gaps where it leads to none."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from auditor.common.text import squeezed
from auditor.judge.gaps import includes, options, rules
from auditor.judge.gaps.dependencies.declared import Declared, is_well_known
from auditor.judge.gaps.dependencies.faults import fault_in_command, faults_in
from auditor.judge.gaps.dependencies.lists import included_by
from auditor.judge.gaps.excuses import EXAMPLE_NAME, is_provided_otherwise, may_lie_elsewhere
from auditor.judge.gaps.imports import ImportResolver
from auditor.judge.gaps.modules import NEVER_INSTALLED
from auditor.judge.gaps.paths import PathResolver
from auditor.judge.gaps.references import Place, Reference, ReferenceKind, Unresolved
from auditor.judge.gaps.tree import SourceTree, folder_of, joined, name_of
from auditor.model.source import Gap

MAX_UNRESOLVED_PATHS = 100
LITERAL_PATH = re.compile(r"[\w.+-][\w./+-]*")
INSTALLED_OR_BUILT = re.compile(
    r"(?i)(?:^|/)(?:build|dist|devel|install|bin|\.?venv|node_modules)/|conda|miniforge|get-pip"
)
PROJECT_FILES = ("pyproject.toml", "setup.py")
IN_EVERY_PROJECT = re.compile(r"requirements|setup\.py|environment|install\.sh|make\.sh")


class Resolver:
    def __init__(self, tree: SourceTree) -> None:
        self.tree = tree
        self.gaps: list[Gap] = []
        # What the commands so far have added to the repository:
        self.cloned: set[str] = set()  # the squeezed names of other projects
        self.made: set[str] = set()  # the names of files that were downloaded or written
        self.chosen: set[str] = set()  # the arguments that were passed
        self.own_names: set[str] = set()  # under which the repository itself was cloned
        self.is_first_command = False  # whether what is resolved now belongs to the README's first
        self.installed: set[str] = set()  # the dependency lists that were checked
        self.declared = Declared(tree, self.cloned)
        self._imports = ImportResolver(tree, self.cloned, self.chosen, self.declared)
        self._includes = includes.IncludeResolver(tree, self.cloned, self.made)
        self._paths = PathResolver(tree, self.cloned, self.made)
        self._reported: set[str] = set()
        self._options: dict[str, frozenset[str] | None] = {}

    def resolve(self, reference: Reference, place: Place) -> list[str]:
        """The files that the reference runs or loads. The rules judge whatever is lacking."""
        files: list[str] = []
        match reference.kind:
            case ReferenceKind.SYNTAX:
                unresolved = [Unresolved(reference, place.file)]
            case ReferenceKind.PACKAGE:
                unresolved = fault_in_command(reference, place.file, self.declared.instructions)
            case ReferenceKind.INPUT | ReferenceKind.DATA | ReferenceKind.PATH:
                unresolved = self._paths.resolve(reference, place)
            case ReferenceKind.PROJECT:
                unresolved = self._resolve_project(reference, place)
            case ReferenceKind.IMPORT:
                files, unresolved = self._imports.resolve(reference, place)
            case ReferenceKind.SCRIPT | ReferenceKind.REQUIREMENTS | ReferenceKind.RUN_MODULE:
                files, unresolved = self._resolve_path(reference, place)
                is_here = place.folder is not None and not place.in_other_project
                if reference.is_module and is_here and is_well_known(reference.name.split(".")[0]):
                    unresolved += self._imports.undeclared(reference, place)
            case _:
                files, unresolved = self._includes.resolve(reference, place)
        if unresolved and reference.kind in (ReferenceKind.REQUIREMENTS, ReferenceKind.PROJECT):
            self.declared.lacks_a_list |= not (unresolved[0].namesake or unresolved[0].untracked)
        self.judge(unresolved)
        return files

    def install(self, path: str) -> None:
        """Checks a list that pip or conda installs from, and the lists that it includes."""
        if path in self.installed or len(self.installed) >= MAX_UNRESOLVED_PATHS:
            return
        self.installed.add(path)
        text = self.tree.text(path)
        self.judge(faults_in(path, text, self.declared.instructions))
        for line, name in included_by(path, text):
            reference = Reference(ReferenceKind.REQUIREMENTS, name, line)
            for included in self.resolve(reference, Place(path, folder_of(path))):
                self.install(included)

    def pass_options(self, script: str, passed: Sequence[Reference], place: Place) -> None:
        """Checks the options that a command passes to a script."""
        if passed and script not in self._options:
            self._options[script] = options.accepted(options.with_parser(self.tree, script))
        for option in passed:
            key, accepted = f"{script} {option.name}", self._options[script]
            if accepted and options.is_refused(option.name, accepted) and key not in self._reported:
                self._reported.add(key)
                self.judge([Unresolved(option, place.file, edit=script)])

    def judge(self, unresolved: Iterable[Unresolved]) -> None:
        """Keeps the gaps that the rules see in these."""
        gaps = filter(None, map(rules.gap_of, unresolved))
        self.gaps += (replace(gap, stops_first_command=self.is_first_command) for gap in gaps)

    def is_own_name(self, name: str) -> bool:
        """Whether the repository has this name, or was cloned under it."""
        return self.tree.is_own_name(name) or name in self.own_names

    def readings(self, path: str, place: Place) -> list[str]:
        """What a relative path may mean, the likeliest first."""
        starts = (place.folder, folder_of(place.file), self.tree.folder, "")
        return [joined(start, path) for start in starts if start is not None]

    def _resolve_path(
        self, reference: Reference, place: Place
    ) -> tuple[list[str], list[Unresolved]]:
        path = reference.name.replace("\\", "/")
        spellings = [path]
        if reference.is_module:
            path = path.replace(".", "/")
            spellings = [f"{path}.py", f"{path}/__main__.py"]
        found = next(filter(None, (self._find(spelling, place) for spelling in spellings)), None)
        if found and not self._runs_from_here(found, place):
            return [], []
        files, key = [found] if found else [], joined("", reference.name)
        is_new = key not in self._reported and len(self._reported) < MAX_UNRESOLVED_PATHS
        is_lacking = not found or self._is_in_unsaid_folder(reference, path, found, place)
        if not (is_new and is_lacking and self._is_surely_own(reference, path, place)):
            return files, []
        self._reported.add(key)
        if found:
            return files, [Unresolved(reference, place.file, elsewhere=found)]
        readings = [meant for spelling in spellings for meant in self.readings(spelling, place)]
        untracked = self.tree.withheld(readings)
        namesake = self.tree.namesake(self.readings(spellings[0], place))
        absent = Unresolved(reference, place.file, untracked, namesake=namesake, add=readings[0])
        return [namesake] if namesake and not reference.is_module else [], [absent]

    def _resolve_project(self, reference: Reference, place: Place) -> list[Unresolved]:
        """pip can install a folder only if a file in it describes the package."""
        tree = self.tree
        if place.folder is None or place.in_other_project or self.cloned or tree.submodules:
            return []
        folder = joined(place.folder, reference.name.partition("[")[0])
        described = (path for name in PROJECT_FILES for path in tree.named(name))
        if folder not in tree.folders or folder in self._reported or not tree.sources:
            return []
        is_vague = reference.name.partition("[")[0] == "."  # the `cd` before it is often loose
        if any(is_vague or path.startswith(folder) for path in described):
            return []
        self._reported.add(folder)
        files = [joined(folder, name) for name in PROJECT_FILES]
        return [Unresolved(reference, place.file, tree.withheld(files), add=files[0])]

    def _find(self, path: str, place: Place) -> str | None:
        """The file that is meant. READMEs often leave out a `cd`, so any folder will do."""
        tree = self.tree
        exact = (meant for meant in self.readings(path, place) if meant in tree.files)
        tail = re.sub(r"^(?:\.{1,2}/|.*[$}][^/]*/)+", "", path)
        loose = [file for file in tree.ending_in(tail) if "/" in tail or tree.may_be_meant(file)]
        near = [file for file in loose if file.startswith(folder_of(place.file) or tree.folder)]
        return next(exact, None) or next(iter(near or loose), None)

    def _runs_from_here(self, file: str, place: Place) -> bool:
        """Whether the reader is in this repository. A file that only it has shows a return."""
        if place.folder is None:
            if self.cloned and (place.just_left or IN_EVERY_PROJECT.search(file)):
                return False
            place.folder = folder_of(place.file)
        return True

    def _is_in_unsaid_folder(
        self, reference: Reference, path: str, found: str, place: Place
    ) -> bool:
        """Whether the README runs a script, and never sends the reader to its folder."""
        if reference.kind is not ReferenceKind.SCRIPT or place.depth or place.just_left:
            return False
        if found in self.readings(path, place) or path.startswith(".."):
            return False
        unsaid = name_of(found.removesuffix(path.removeprefix("./")).rstrip("/"))
        told = rf"(?i)[`/*'\"]{re.escape(unsaid)}\b|\b{re.escape(unsaid)}(?:/| folder| dir)"
        return not re.search(told, self.tree.text(place.file))

    def _is_surely_own(self, reference: Reference, path: str, place: Place) -> bool:
        """Whether the command can only mean a file that this repository should hold."""
        tree = self.tree
        if place.folder is None or place.in_other_project:
            return False
        if not tree.sources and (
            self.cloned or may_lie_elsewhere(tree, place.file, reference.line)
        ):
            return False
        if not LITERAL_PATH.fullmatch(path):
            return False
        if EXAMPLE_NAME.search(path) or INSTALLED_OR_BUILT.search(path):
            return False
        parts, readings = path.split("/"), self.readings(path, place)
        if readings[0].startswith("..") or any(map(tree.is_behind_a_link, readings)):
            return False
        if self.cloned.intersection(map(squeezed, parts)) or parts[-1] in self.made:
            return False
        if any(self.is_own_name(part) and not tree.named(part) for part in parts[:-1]):
            return False  # a path from the folder that holds the clone
        is_in_a_known_folder = not tree.folders.isdisjoint(self.readings(parts[0], place))
        if reference.is_module:
            package = joined(place.folder, parts[0])
            is_own = is_in_a_known_folder or bool(NEVER_INSTALLED.fullmatch(parts[0]))
            return is_own and len(parts) > 1 and not tree.is_vendored(f"{package}/x")
        is_brought = parts[0] in self.made or self.declared.names(parts[0])
        if len(parts) > 1 and not is_in_a_known_folder and is_brought:
            return False
        return not is_provided_otherwise(tree, path, place.file)
