"""Finds the files that R, Julia, C and MATLAB code load, and that build files name."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cached_property

from auditor.common.filetypes import C_SUFFIXES, COMPILED_SUFFIXES, suffix_of
from auditor.common.text import squeezed
from auditor.judge.gaps.excuses import EXAMPLE_NAME, is_downloaded_folder, is_provided_otherwise
from auditor.judge.gaps.headers import Headers
from auditor.judge.gaps.references import Place, Reference, ReferenceKind, Unresolved
from auditor.judge.gaps.tree import BUILD_FILE, SourceTree, folder_of, joined, name_of

MAX_UNRESOLVED = 200
MAX_PATTERNS = 200
RELATIVE_PATH = re.compile(r"[\w.+-][\w./+ -]*")
IN_A_README = (ReferenceKind.NAMED_SCRIPT, ReferenceKind.SEARCH_FOLDER)
WRITES_A_BUILD_FILE = re.compile(r"(?i)configure.*|meson\.build|premake.*|.*\.pro|.*makefile.*")
GENERATES = re.compile(
    r"(?i)OUTPUT|configure_file|file ?\((?:WRITE|GENERATE|DOWNLOAD)|>|\b(?:cp|mv|ln) "
)


class IncludeResolver:
    def __init__(self, tree: SourceTree, cloned: set[str], made: set[str]) -> None:
        self._tree, self._cloned, self._made = tree, cloned, made
        self._headers = Headers(tree, cloned)
        self._judged: set[str] = set()
        self._matches: dict[tuple[str, str], list[str]] = {}

    def resolve(self, reference: Reference, place: Place) -> tuple[list[str], list[Unresolved]]:
        tree, path = self._tree, re.sub(r"\\+", "/", reference.name).rstrip("/")
        if reference.kind is ReferenceKind.BUILD:
            return self._build(reference, place)
        if reference.kind is ReferenceKind.BUILD_INPUTS:
            return self._matching(folder_of(place.file), path), []
        starts = (folder_of(place.file), place.folder or "", tree.folder, "")
        readings = [joined(start, path) for start in starts]
        if found := self._find(reference.kind, path, readings):
            return [found] if found in tree.files and not tree.is_vendored(found) else [], []
        is_new = name_of(path) not in self._judged and len(self._judged) < MAX_UNRESOLVED
        if reference.kind is ReferenceKind.LIBRARY_HEADER or not is_new:
            return [], []
        self._judged.add(name_of(path))
        if not self._is_surely_own(reference.kind, path, readings, place):
            return [], []
        # Each folder of a build has its own list and main program.
        is_common = name_of(readings[0]).startswith(("CMakeLists", "main."))
        is_header = reference.kind is ReferenceKind.HEADER
        namesake = None if is_common or is_header else tree.namesake(readings)
        return [], [Unresolved(reference, place.file, tree.withheld(readings), namesake=namesake)]

    def _find(self, kind: ReferenceKind, path: str, readings: list[str]) -> str | None:
        """Julia looks beside the file. Elsewhere `setwd` or a search path may lead anywhere."""
        tree = self._tree
        if kind is ReferenceKind.INCLUDE:
            return readings[0] if readings[0] in tree.files else None
        exact = (meant for meant in readings if meant in tree.files or meant in tree.folders)
        tail = re.sub(r"^(?:\.\./)+", "", joined("", path))
        loose = (
            self._named_in_prose(kind, name_of(tail))
            if kind in IN_A_README
            else tree.ending_in(tail)
        )
        return next(exact, None) or next(iter(loose), None)

    def _named_in_prose(self, kind: ReferenceKind, name: str) -> Iterable[str]:
        """Prose leaves out a file's folder, its case, its suffix, or its words before a space."""
        if kind is ReferenceKind.SEARCH_FOLDER or self._tree.named(name):
            return self._tree.named(name)
        ending = re.compile(rf"(?i)(?<![^/ ]){re.escape(name)}(?:\.\w+)?$")
        return filter(ending.search, self._tree.sources)

    def _is_surely_own(
        self, kind: ReferenceKind, path: str, readings: list[str], place: Place
    ) -> bool:
        """Whether nothing that the reader installs, fetches or builds could bring the file."""
        tree, parts = self._tree, path.split("/")
        if not RELATIVE_PATH.fullmatch(path) or readings[0].startswith("..") or not readings[0]:
            return False
        if kind is ReferenceKind.HEADER and not self._headers.is_own(path):
            return False
        if kind in IN_A_README and not self._is_own_in_readme(kind, path):
            return False
        if any(tree.is_behind_a_link(f"{meant}/") for meant in readings):
            return False
        if self._cloned.intersection(map(squeezed, parts)) or self._made.intersection(parts):
            return False
        unknown = [part for part in parts[:-1] if part.strip(".") and not tree.named(part)]
        if any(is_downloaded_folder(tree.readme, folder) for folder in unknown):
            return False
        return not (self._is_generated(parts[-1]) or is_provided_otherwise(tree, path, place.file))

    def _is_own_in_readme(self, kind: ReferenceKind, path: str) -> bool:
        """Whether the repository is in the language, and the name is not one to be replaced."""
        tree, is_folder = self._tree, kind is ReferenceKind.SEARCH_FOLDER
        suffix = "." + ("m" if is_folder else suffix_of(name_of(path).lower()) or "m")
        is_in_language = any(file.lower().endswith(suffix) for file in tree.sources)
        if not is_in_language or EXAMPLE_NAME.search(path):
            return False
        if not is_folder:
            return True
        first = joined("", path).partition("/")[0]
        is_explained = len(re.findall(re.escape(first), tree.readme, re.IGNORECASE)) > 1
        return bool(tree.named(first)) or not (is_explained or squeezed(first) in tree.own_names)

    def _is_generated(self, name: str) -> bool:
        """Whether a build file writes it, or git is told to ignore it."""
        tree = self._tree
        mentions = (line for line in self._build_lines if name in line)
        is_written = any(GENERATES.search(line) or line.startswith(f"{name}:") for line in mentions)
        is_ignored = name in re.split(r"[\s/]", tree.text(".gitignore"))
        return name.endswith(C_SUFFIXES) and (is_written or is_ignored)

    @cached_property
    def _build_lines(self) -> list[str]:
        return self._headers.build_text.split("\n")

    def _build(self, reference: Reference, place: Place) -> tuple[list[str], list[Unresolved]]:
        """`make` or `cmake` lacks its file only if the repository has none for its C sources."""
        tree = self._tree
        if place.folder is not None and joined(place.folder, reference.name) in tree.files:
            return [joined(place.folder, reference.name)], []
        name = name_of(reference.name)
        if name in self._judged or self._cloned or self._made or tree.submodules:
            return [], []
        is_left_to_cmake = "CMakeLists.txt" in self._judged
        self._judged.add(name)
        names = map(name_of, tree.files)
        has_one = any(BUILD_FILE.fullmatch(n) or WRITES_A_BUILD_FILE.fullmatch(n) for n in names)
        if has_one or is_left_to_cmake or place.in_other_project or not self._compiled:
            return [], []
        return [], [Unresolved(reference, place.file, tree.withheld([joined(tree.folder, name)]))]

    def _matching(self, folder: str, pattern: str) -> list[str]:
        """The sources or build files under the folder that the pattern may mean."""
        tree = self._tree
        if "*" not in pattern:
            return [path for path in [joined(folder, pattern)] if path in tree.files]
        if (folder, pattern) not in self._matches and len(self._matches) < MAX_PATTERNS:
            near, anywhere = joined(folder, pattern), joined(folder, f"*/{pattern}")
            self._matches[folder, pattern] = [
                path for path in self._compiled if fnmatchcase(path, near)
            ] or [path for path in self._compiled if fnmatchcase(path, anywhere)]
        return self._matches.get((folder, pattern), [])

    @cached_property
    def _compiled(self) -> list[str]:
        return [path for path in self._tree.live_sources if path.endswith(COMPILED_SUFFIXES)]
