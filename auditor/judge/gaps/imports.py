"""Follows the imports of entry scripts, and finds the project's own modules that are absent."""

import re
import sys
from collections import deque
from collections.abc import Iterator, Sequence, Set

from auditor.judge.gaps.excuses import is_an_overlay
from auditor.judge.gaps.modules import Modules
from auditor.judge.gaps.python import Import, imports_of, parsed
from auditor.judge.gaps.tree import SourceTree, folder_of, folders_above, joined, name_of
from auditor.model.source import Gap, GapKind

MAX_MODULES = 1500
MAX_IMPORTS = 20_000
MAX_CHARACTERS = 20_000_000
MAX_ABSENT = 200  # that are looked into
BINDS_ANYTHING = re.compile(r"import \*|__getattr__|globals\(\)|sys\.modules|__path__|exec\(")


class ImportWalk:
    def __init__(self, tree: SourceTree, brought: Set[str]) -> None:
        self.tree = tree
        self.gaps: list[Gap] = []
        self.reached: dict[str, None] = {}  # in order
        self._modules = Modules(tree, brought)
        self._parses: dict[str, bool] = {}
        self._absent: set[str] = set()
        self._characters = self._imports = 0

    def follow(self, script: str) -> None:
        roots = list(folders_above(script))
        roots += [it for root in roots if (it := joined(root, "src")) in self.tree.folders]
        waiting = deque([script])
        while waiting and self._is_within_bounds:
            path = waiting.popleft()
            if path in self.reached:
                continue
            self.reached[path] = None
            text = self.tree.text(path) or ""
            self._characters += len(text)
            for statement in imports_of(text, whole=path == script)[: MAX_IMPORTS - self._imports]:
                self._imports += 1
                waiting += self._resolve(statement, path, script, roots)

    @property
    def _is_within_bounds(self) -> bool:
        is_small = len(self.reached) < MAX_MODULES and self._characters < MAX_CHARACTERS
        return is_small and self._imports < MAX_IMPORTS and len(self._absent) < MAX_ABSENT

    def _resolve(self, statement: Import, file: str, script: str, roots: list[str]) -> list[str]:
        """The files that the import loads. One that should load a file and cannot is reported."""
        parts = statement.module.split(".") if statement.module else []
        if statement.level:
            starts = list(folders_above(file))[statement.level - 1 : statement.level]
        elif parts[0] in sys.stdlib_module_names:
            return []
        else:
            starts = [*roots, folder_of(file)]
        stems = [joined(start, "/".join(parts)) for start in starts]
        for start, stem in zip(starts, stems, strict=True):
            if f"{stem}.py" in self.tree.files or self._modules.is_package(stem):
                for name in self._absent_from(stem, statement, file):
                    written = statement.written + (f".{name}" if parts else name)
                    self._report(written, statement, file, [joined(stem, name)])
                return list(self._loaded(start, parts, statement.names))
        if statement.level:
            is_own = bool(starts) and (file != script or not is_an_overlay(self.tree, script))
        else:
            is_own = self._modules.is_own(statement.module, file, script, starts)
        if is_own:
            # Where its package is at hand, only that place says how the module might come.
            homes = [
                it for it in starts if self._modules.is_package(joined(it, "".join(parts[:1])))
            ]
            likely = [joined(home, "/".join(parts)) for home in homes]
            self._report(statement.written, statement, file, stems, likely)
        return []

    def _loaded(self, start: str, parts: list[str], names: tuple[str, ...]) -> Iterator[str]:
        stems = [joined(start, "/".join(parts[:n])) for n in range(1, len(parts) + 1)] or [start]
        for stem in [*stems, *(joined(stems[-1], name) for name in names)]:
            files = (joined(stem, "__init__.py"), f"{stem}.py")
            yield from [path for path in files if path in self.tree.files][:1]

    def _absent_from(self, package: str, statement: Import, file: str) -> Iterator[str]:
        """The names in `from package import name` that are neither modules nor symbols of it."""
        tree, init = self.tree, joined(package, "__init__.py")
        text = tree.text(init) if init in tree.files else ""
        if text is None or tree.named(f"{name_of(package)}.py") or BINDS_ANYTHING.search(text):
            return
        top = statement.module.partition(".")[0]
        if not statement.level and (self._modules.is_installed(top) or len(tree.named(top)) > 1):
            return
        for name in filter(str.islower, statement.names):
            stem = joined(package, name)
            if f"{stem}.py" in tree.files or stem in tree.folders:
                continue
            defined = rf"(?m)(?:def|class|as) {name}\b|^{name} ?[=:]"
            is_bound = re.search(defined if file == init else rf"\b{name}\b", text)
            if not is_bound and not re.search(rf"(?<![\w.]){name}\(", tree.text(file) or ""):
                yield name

    def _report(
        self,
        missing: str,
        statement: Import,
        file: str,
        stems: list[str],
        likely: Sequence[str] = (),
    ) -> None:
        key = likely[0] if likely else stems[0] if statement.level else missing
        if key in self._absent or len(self._absent) >= MAX_ABSENT:
            return
        self._absent.add(key)
        if any(self._modules.may_appear(stem) for stem in likely or stems):
            return
        if file not in self._parses:
            self._parses[file] = parsed(self.tree.text(file) or "") is not None
        if self._parses[file]:
            meant = self._modules.withheld(stems) or self._modules.meant(stems)
            kind = GapKind.MISPLACED if meant in self.tree.files else GapKind.MISSING_MODULE
            self.gaps.append(Gap(kind, file, statement.line, missing, meant))
