"""Tells a project's own Python modules from those that are installed, built or fetched.

A stem is a module's path without `.py`.
"""

import re
from collections import defaultdict
from collections.abc import Set
from functools import cached_property
from itertools import islice

from auditor.common.text import any_of, squeezed
from auditor.judge.gaps.dependencies.declared import Declared
from auditor.judge.gaps.excuses import is_an_overlay, is_downloaded_folder, is_provided_otherwise
from auditor.judge.gaps.tree import (
    OFTEN_COPIED,
    SHELL_SUFFIXES,
    SourceTree,
    folder_of,
    folders_above,
    joined,
    name_of,
)

MAX_SEARCHED = 1500  # files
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
        (?:generate|prepare|(?:pre)?process|load|read|get|make|build)_\w*data(?:sets?)?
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
ADDED_TO_PATH = re.compile(r"""sys\.path\.\w+\([^'"\n]{0,200}['"]([\w.][\w./-]*\w)/?['"]""")
PROVIDES_MODULES = re.compile(r"""sys\.modules\[|pip3? install|['"]install['"]""")
# Many projects call a folder `datasets`. These are the modules of the installed package.
HUB_DATASETS = re.compile(
    any_of(r"""
        arrow_\w+|builder|combine|config|data_files|dataset_dict|distributed|download|exceptions
        features|filesystems|fingerprint|formatting|info|inspect|io|iterable_dataset|load|naming
        packaged_modules|parallel|search|splits|streaming|table|tasks|utils
    """)
)


class Modules:
    def __init__(self, tree: SourceTree, cloned: Set[str], declared: Declared) -> None:
        self.tree = tree
        self.declared = declared
        self._cloned = cloned  # other projects that the README clones

    def is_package(self, folder: str) -> bool:
        return folder in self._packages

    def is_own(self, module: str, file: str, script: str, starts: list[str]) -> bool:
        """Whether an absolute import that finds nothing can only mean a module of this project."""
        tree, tail = self.tree, module.replace(".", "/")
        top, *below = module.split(".")
        stems = [joined(start, tail) for start in starts]
        if self.withheld(stems):
            return True
        if tree.ending_in(f"{tail}.py") or any(map(self.is_package, tree.ending_in(tail))):
            return False  # the search path may be set in many ways
        if below and (not self._once_imported.isdisjoint(stems) or self._has_lost_its_top(module)):
            return True
        folders = list(filter(self.is_package, (joined(start, top) for start in starts)))
        is_a_dataset = top == "datasets" and bool(below) and not HUB_DATASETS.fullmatch(below[0])
        if self.is_installed(top) and not is_a_dataset:
            copies = (folder for folder in folders if file.startswith(f"{folder}/"))
            is_shadowed = any(self._comes_first(copy, script) for copy in copies)
            return is_shadowed and not (self._cloned or is_an_overlay(tree, script))
        alters_path = any(ALTERS_PATH.search(tree.text(path)) for path in (file, script))
        has_others_code = bool(self._cloned or tree.submodules)
        if folders:
            is_imported = is_a_dataset or any(
                self._is_imported(folder, script) for folder in folders
            )
            return is_imported and not (alters_path and has_others_code)
        if alters_path or has_others_code or not (is_a_dataset or NEVER_INSTALLED.fullmatch(top)):
            return False
        return not is_an_overlay(tree, script)

    def _has_lost_its_top(self, module: str) -> bool:
        """Whether it is a file here, under the name that the authors' folder once had."""
        tree, (top, *below) = self.tree, module.split(".")
        if len(below) < 2 or joined(tree.folder, f"{'/'.join(below)}.py") not in tree.files:
            return False
        is_named = tree.named(top) or squeezed(top) in tree.own_names or top in tree.readme
        is_packaged = tree.named("setup.py") or tree.named("pyproject.toml")
        return not (is_named or is_packaged or self.is_installed(top))

    def _comes_first(self, folder: str, script: str) -> bool:
        """Whether Python takes this folder before an installed package of its name."""
        above, files = folder_of(folder), self.tree.files
        is_beside = above == folder_of(script) and joined(above, "__init__.py") not in files
        return (is_beside or above == self.tree.folder) and f"{folder}/__init__.py" in files

    def _is_imported(self, folder: str, script: str) -> bool:
        """Whether imports of this folder's name mean the folder, and no installed namesake."""
        tree, name = self.tree, name_of(folder)
        if NEVER_INSTALLED.fullmatch(name) or self._comes_first(folder, script):
            return True
        stems = (f"{folder}/{child}" for child in self._children.get(name, ()))
        return any(f"{stem}.py" in tree.files or self.is_package(stem) for stem in stems)

    def is_installed(self, package: str) -> bool:
        """Whether the project installs or clones a package of this name, or many do."""
        name = squeezed(package)
        if name in self.tree.own_names:
            return False
        return (
            name in OFTEN_SHADOWED
            or name in self._cloned
            or (self.declared.names(name) and not NEVER_INSTALLED.fullmatch(package))
        )

    def is_foreign(self, module: str, file: str, script: str) -> bool:
        """Whether nothing in or beside the repository can give this module."""
        tree, (top, *below) = self.tree, module.split(".")
        if tree.named(f"{top}.py") or any(map(self.is_package, tree.named(top))):
            return False
        if top in tree.files or self.may_appear(top) or is_an_overlay(tree, script):
            return False
        is_moved = not below or tree.named(below[0]) or tree.named(f"{below[0]}.py")
        if squeezed(top) in tree.own_names and is_moved:
            return False  # the clone's own folder, or `package_dir`, may bear that name
        text = "\n".join(tree.text(path) for path in {file, script})
        is_beside = any(not tree.named(name_of(path)) for path in ADDED_TO_PATH.findall(text))
        return not (is_beside or PROVIDES_MODULES.search(text))

    def withheld(self, stems: list[str]) -> str | None:
        """The module's file, if the authors have it and do not release it."""
        return self.tree.withheld(stem + end for stem in stems for end in (".py", "/__init__.py"))

    def meant(self, stems: list[str]) -> str | None:
        """The module, if it and its package have only moved, or its name differs in case."""
        tail = "/".join(stems[0].split("/")[-2:])
        moved = self.tree.ending_in(f"{tail}.py") if "/" in tail else []
        cased = (self._lower_case.get(f"{stem}.py".lower()) for stem in stems)
        return next(filter(None, cased), None) or next(iter(moved), None)

    def may_appear(self, stem: str) -> bool:
        """Whether the module is built, generated, linked or fetched once the reader has set up."""
        tree, name = self.tree, name_of(stem)
        absent = [path for path in (stem, *folders_above(stem)) if path not in tree.folders]
        if tree.is_behind_a_link(f"{stem}/x") or any(
            GENERATED.fullmatch(name_of(path)) for path in absent
        ):
            return True
        if name in self._compiled or re.search(rf"['\".]{re.escape(name)}['\"]", self._builds):
            return True
        if f"{name}.so" in self._builds:
            return True
        if any(squeezed(name_of(path)) in self._cloned for path in absent):
            return True
        inner = (path for path in absent if "/" in path or path not in OFTEN_COPIED)
        if any(tree.is_vendored(f"{path}/x") and not tree.is_vendored(path) for path in inner):
            return True
        if name_of(folder_of(stem)) in ("data", "dataset", "datasets") and stem in absent:
            absent.remove(stem)  # the data's own folder often bears its loader's name
        folders = (part for part in map(name_of, absent) if not DATA_FOLDER.fullmatch(part))
        is_fetched = any(is_downloaded_folder(tree.readme, folder) for folder in folders)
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
        for path in self.tree.sources[:MAX_SEARCHED]:
            for package, child in FROM_A_PACKAGE.findall(self.tree.text(path)):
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
        shell = (path for path in self.tree.sources if path.endswith(SHELL_SUFFIXES))
        paths = [*self.tree.named("setup.py")[:MAX_MANIFESTS], *islice(shell, MAX_SEARCHED)]
        texts = (self.tree.text(path) for path in paths)
        return "\n".join(text for text in texts if "Extension" in text or "-shared" in text)
