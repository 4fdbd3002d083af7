"""Follows the imports of entry scripts, and finds the project's own modules that are absent."""

import re
import sys
from collections import defaultdict, deque
from collections.abc import Iterator, Set
from functools import cached_property

from auditor.common.text import any_of, squeezed
from auditor.judge.gaps.excuses import is_an_overlay, is_downloaded_folder, is_provided_otherwise
from auditor.judge.gaps.python import Import, imports_of, parsed
from auditor.judge.gaps.tree import (
    MANIFEST,
    OFTEN_COPIED,
    SourceTree,
    folder_of,
    folders_above,
    joined,
    name_of,
)
from auditor.model.source import Gap, GapKind

MAX_MODULES = 1500
MAX_IMPORTS = 20_000
MAX_CHARACTERS = 20_000_000
MAX_ABSENT = 200  # that are looked into
MAX_MANIFESTS = 30
COMPILED_FROM = (".pyx", ".pyi", ".pyc", ".pyd", ".so", ".c", ".cc", ".cpp", ".cu", ".f90", ".rs")
GENERATED = re.compile(
    any_of(r"""
        _\w*  # `_C`, `_ext`, `_version`
        version|git_version\w*|build
        \w*(?:_pb2|_pb2_grpc|cuda|_cpu|_gpu|_cpp|_ext|_cy|cython|_c)
        \w*(?:secrets?|credentials?|api_?keys?)|keys?|local(?:_\w+)?  # each user's own
    """),
    re.IGNORECASE,
)
# No one installs a package by these names, so they are the project's own even with no folder.
NEVER_INSTALLED = re.compile(
    any_of(r"""
        data|dataset|data_?(?:loaders?|provider|utils)
        models?|networks?|nets|modules|layers|loss(?:es)?
        utils?|helpers|lib|src|core|engine|configs?|options
        metrics|checkpoint|evaluation|constants|prompts|preprocess(?:ing)?|backbones?
        (?:models?|utils?|dataset|dataloader|loss|engine|train|my)_(?!archiver|index|tools)\w+
        (?:train|eval|model|dataset|loss|plot)_?utils|train|trainer|train_?args
    """),
    re.IGNORECASE,
)
# Installed packages whose name a project's folder often shares.
SHADOWED_NAMES = """datasets evaluate tokenizers torch torchvision tensorflow keras jax numpy scipy
    sklearn matplotlib wandb tensorboard hydra lightning gradio openai google docker optuna triton
    captum nltk spacy swift"""
OFTEN_SHADOWED = OFTEN_COPIED | frozenset(SHADOWED_NAMES.split())
# What a README has the reader download into these is not code.
DATA_FOLDER = re.compile(r"(?i)data(?:sets?)?|models?|checkpoints?|weights")
FROM_A_PACKAGE = re.compile(r"(?m)^(?:from|import) (\w++)(?:\.| import )(\w+)")
ALTERS_PATH = re.compile(r"sys\.path\.(?:insert|append|extend)|sys\.modules\[|__path__")
BINDS_ANYTHING = re.compile(r"import \*|__getattr__|globals\(\)|sys\.modules|__path__|exec\(")


class ImportWalk:
    def __init__(self, tree: SourceTree, brought: Set[str]) -> None:
        self.tree = tree
        self.gaps: list[Gap] = []
        self.reached: dict[str, None] = {}  # in order
        self._brought = brought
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
        for start in starts:
            target = "/".join(filter(None, [start, *parts]))
            if f"{target}.py" in self.tree.files or self._is_package(target):
                self._check_names(statement, file, target)
                return list(self._loaded(start, parts, statement.names))
        if (
            starts
            and len(self._absent) < MAX_ABSENT
            and self._is_own(statement, file, script, starts)
        ):
            self._report(
                statement.written, statement, file, [joined(it, "/".join(parts)) for it in starts]
            )
        return []

    def _loaded(self, start: str, parts: list[str], names: tuple[str, ...]) -> Iterator[str]:
        stems = [joined(start, "/".join(parts[:n])) for n in range(1, len(parts) + 1)] or [start]
        for stem in [*stems, *(joined(stems[-1], name) for name in names)]:
            files = (joined(stem, "__init__.py"), f"{stem}.py")
            yield from [path for path in files if path in self.tree.files][:1]

    def _is_package(self, folder: str) -> bool:
        return folder in self._packages

    def _check_names(self, statement: Import, file: str, package: str) -> None:
        """Looks for the modules in `from package import module`, where they cannot be symbols."""
        tree, init = self.tree, joined(package, "__init__.py")
        text = tree.text(init) if init in tree.files else ""
        if text is None or f"{package}.py" in tree.files or BINDS_ANYTHING.search(text):
            return
        top = statement.module.partition(".")[0]
        if not statement.level and (self._is_installed(top) or len(tree.named(top)) > 1):
            return
        if tree.named(f"{name_of(package)}.py"):
            return
        for name in filter(str.islower, statement.names):
            stem = joined(package, name)
            if f"{stem}.py" in tree.files or stem in tree.folders:
                continue
            bound = (
                rf"(?m)(?:def|class|as) {name}\b|^{name} ?[=:]" if file == init else rf"\b{name}\b"
            )
            is_symbol = re.search(bound, text) or re.search(
                rf"(?<![\w.]){name}\(", tree.text(file) or ""
            )
            if not is_symbol:
                dot = "." if statement.module else ""
                self._report(f"{statement.written}{dot}{name}", statement, file, [stem])

    def _is_own(self, statement: Import, file: str, script: str, starts: list[str]) -> bool:
        """Whether an import that finds nothing can only mean a module of this project."""
        tree, parts = self.tree, statement.module.split(".")
        if statement.level:
            return file != script or not is_an_overlay(tree, script)
        top, tail = parts[0], "/".join(parts)
        if tree.ending_in(f"{tail}.py") or any(map(self._is_package, tree.ending_in(tail))):
            return False  # the search path may be set in many ways
        stems = [joined(start, tail) for start in starts]
        if self._withheld(stems) or (parts[1:] and not self._once_imported.isdisjoint(stems)):
            return True
        if self._is_installed(top):
            return False
        alters_path = any(ALTERS_PATH.search(tree.text(it) or "") for it in (file, script))
        has_others_code = bool(self._brought or tree.submodules)
        folders = [it for start in starts if self._is_package(it := joined(start, top))]
        if folders:
            is_imported = any(self._is_imported(folder, script) for folder in folders)
            return is_imported and not (alters_path and has_others_code)
        if alters_path or has_others_code or not NEVER_INSTALLED.fullmatch(top):
            return False
        return not is_an_overlay(tree, script)

    def _is_imported(self, folder: str, script: str) -> bool:
        """Whether imports of this folder's name mean the folder, and no installed namesake."""
        tree, name = self.tree, name_of(folder)
        is_on_the_path = folder_of(folder) in (folder_of(script), tree.folder)
        if NEVER_INSTALLED.fullmatch(name) or (
            is_on_the_path and f"{folder}/__init__.py" in tree.files
        ):
            return True
        stems = (f"{folder}/{child}" for child in self._children.get(name, ()))
        return any(f"{stem}.py" in tree.files or self._is_package(stem) for stem in stems)

    def _is_installed(self, package: str) -> bool:
        name = squeezed(package)
        if name in self.tree.own_names:
            return False
        return name in OFTEN_SHADOWED or name in self._brought or name in self._requirements

    def _report(self, missing: str, statement: Import, file: str, stems: list[str]) -> None:
        key = stems[0] if statement.level else missing
        if key in self._absent or len(self._absent) >= MAX_ABSENT:
            return
        self._absent.add(key)
        if any(self._may_appear(stem) for stem in stems):
            return
        if file not in self._parses:
            self._parses[file] = parsed(self.tree.text(file) or "") is not None
        if self._parses[file]:
            meant = self._withheld(stems) or self._meant(stems)
            kind = GapKind.MISPLACED if meant in self.tree.files else GapKind.MISSING_MODULE
            self.gaps.append(Gap(kind, file, statement.line, missing, meant))

    def _withheld(self, stems: list[str]) -> str | None:
        files = (stem + end for stem in stems for end in (".py", "/__init__.py"))
        return next(filter(self.tree.is_withheld, files), None)

    def _meant(self, stems: list[str]) -> str | None:
        """The module, if it and its package have only moved, or its name differs in case."""
        tail = "/".join(stems[0].split("/")[-2:])
        moved = self.tree.ending_in(f"{tail}.py") if "/" in tail else []
        cased = (self._lower_case.get(f"{stem}.py".lower()) for stem in stems)
        return next(filter(None, cased), None) or next(iter(moved), None)

    def _may_appear(self, stem: str) -> bool:
        """Whether the module is built, generated, linked or fetched once the reader has set up."""
        tree, name = self.tree, name_of(stem)
        absent = [it for it in (stem, *folders_above(stem)) if it not in tree.folders]
        if tree.is_behind_a_link(f"{stem}/x") or any(
            GENERATED.fullmatch(name_of(it)) for it in absent
        ):
            return True
        if name in self._compiled or re.search(rf"['\".]{re.escape(name)}['\"]", self._builds):
            return True
        if any(squeezed(name_of(it)) in self._brought for it in absent):
            return True
        if any(tree.is_vendored(f"{it}/x") and not tree.is_vendored(it) for it in absent):
            return True
        folders = (it for it in map(name_of, absent) if not DATA_FOLDER.fullmatch(it))
        is_fetched = any(is_downloaded_folder(tree.readme, it) for it in folders)
        return is_fetched or is_provided_otherwise(tree, f"{stem}.py", tree.readme_path or "")

    @cached_property
    def _packages(self) -> set[str]:
        """The folders that hold Python files at any depth."""
        direct = {folder_of(path) for path in self.tree.files if path.endswith(".py")}
        return direct.union(*map(folders_above, direct))

    @cached_property
    def _children(self) -> dict[str, set[str]]:
        """For each package, the names that any file imports from it."""
        children = defaultdict(set)
        for path in self.tree.sources[:MAX_MODULES]:
            for package, child in FROM_A_PACKAGE.findall(self.tree.text(path) or ""):
                children[package].add(child)
        return children

    @cached_property
    def _lower_case(self) -> dict[str, str]:
        return {path.lower(): path for path in self.tree.sources}

    @cached_property
    def _once_imported(self) -> set[str]:
        """The modules that the authors had, going by the caches that they committed."""
        cached = (path for path in self.tree.files if "__pycache__/" in path)
        return {re.sub(r"__pycache__/|\.[^/]*$", "", path) for path in cached}

    @cached_property
    def _compiled(self) -> set[str]:
        files = (path for path in self.tree.files if path.endswith(COMPILED_FROM))
        return {name_of(path).partition(".")[0] for path in files if "__pycache__" not in path}

    @cached_property
    def _builds(self) -> str:
        """The scripts that build extensions, which name them."""
        texts = (self.tree.text(path) or "" for path in self.tree.named("setup.py")[:MAX_MANIFESTS])
        return "\n".join(text for text in texts if "Extension" in text)

    @cached_property
    def _requirements(self) -> set[str]:
        """The packages that the project installs, squeezed."""
        tree = self.tree
        manifests = [path for path in tree.own if MANIFEST.fullmatch(name_of(path))]
        lists = (
            tree.text(it) or "" for it in manifests[:MAX_MANIFESTS] if not tree.is_vendored(it)
        )
        names = re.findall(
            r"(?m)^[ \t-]*+['\"]?([\w.-]++) ?(?:[=<>~@\[]\S|['\"],|\r?$)", "\n".join(lists)
        )
        for command in re.findall(r"pip3? install ([^\n`]+)", tree.readme):
            names += [name_of(it) for it in re.split(r"[ =<>@#]|\.git", command) if it[:1] != "."]
        return {squeezed(name) for name in names if not NEVER_INSTALLED.fullmatch(name)}
