"""Tells whether what the reader is told to install gives an import."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from functools import cached_property

from auditor.common.text import squeezed
from auditor.judge.gaps import shell
from auditor.judge.gaps.dependencies import packages
from auditor.judge.gaps.dependencies.lists import installed_by, package_of, packages_in
from auditor.judge.gaps.excuses import FETCHED
from auditor.judge.gaps.languages import notebook
from auditor.judge.gaps.tree import (
    SHELL_SUFFIXES,
    SourceTree,
    folder_of,
    folders_above,
    is_document,
    is_manifest,
    name_of,
)

MAX_LISTS = 60
MAX_INSTRUCTIONS = 200  # files
SHORTEST_PART = 3  # letters that one name must share with another that holds it
FEWEST_IN_PROSE = 3  # packages that make a README's own list
INSTALLS = re.compile(r"(?:pip3?|conda|mamba|mim) install|(?:uv|poetry) add|conda create")
ENTERS_OR_INSTALLS = re.compile(r"\b(?:cd|pushd|install|bash|sh|python3?|conda env) ([^\n]{1,200})")
SETTING_UP = re.compile(r"install|environment|set ?up|depend|requirem")
REFERS = re.compile(r"\b(?:follow|refer|see|same as|according|as specified|based on)")
ANOTHER_PROJECT = re.compile(r"github\.com|(?:their|respective|original|official) (?:\S+ )?repo")
REPOSITORY = re.compile(r"github\.com/[\w.-]+/([\w-]+)")
LISTS_FOLDER = re.compile(r"(?:^|/)(?:requirements|envs?|environments|conda)$")
IMAGE = re.compile(r"docker (?:pull|run)|conda[ -](?:un)?pack")
OF_GETTING = re.compile(
    r"install|clone|download|http|requir|depend|packages|librar|copy|[=>]=|安装"
)
FEWEST_OF_A_FRAMEWORK = 8  # modules that the source imports from it
MAX_SEARCHED = 300  # files
FROM_A_MODULE = re.compile(r"(?m)^from (\w++)\.([\w.]++) import ")
LONGEST_ITEM = 40  # characters of a line that is an item in a list
LOCK_FILES = ("uv.lock", "poetry.lock", "pixi.lock", "pdm.lock", "Pipfile.lock")
ORDINARY_WORDS = {"accelerate", "clip", "datasets", "evaluate", "notebook"}
WELL_KNOWN = {squeezed(name): name for name in packages.WELL_KNOWN}
EVERYWHERE = frozenset(map(squeezed, packages.EVERYWHERE))


def is_well_known(module: str) -> bool:
    name = squeezed(module)
    return name in WELL_KNOWN or name in packages.GIVEN_BY


class Declared:
    def __init__(self, tree: SourceTree, cloned: Set[str]) -> None:
        self._tree = tree
        self._cloned = cloned  # the squeezed names of other projects
        self.clones_code = False  # whether the README clones the code of another project
        self.lacks_a_list = False  # whether the README installs from one that is absent

    def names(self, module: str) -> bool:
        """Whether a list or a command names a package of just this name."""
        return squeezed(module) in self._listed

    def lacking(self, module: str, file: str) -> str | None:
        """The package to declare for a top-level module, unless the reader may well have it."""
        name = squeezed(module)
        givers = packages.GIVEN_BY.get(name) or [WELL_KNOWN.get(name, module)]
        spellings = {name, *map(squeezed, givers)}
        if module in packages.OF_A_HOST_PROGRAM or module == "google" or spellings & EVERYWHERE:
            return None
        is_mentioned = spellings & self._words and name not in self._tree.own_names
        if is_mentioned or spellings & self._installed:
            return None
        is_known = is_well_known(module)
        if any(
            _may_give(listed, spelling, is_known)
            for listed in self._listed
            for spelling in spellings
        ):
            return None
        if self._builds_on_another_project or self._is_in_a_listed_package(file):
            return None
        if not is_known:
            is_elsewhere = self._unknown_projects or self._is_linked(module) or self._is_locked
            return None if is_elsewhere or self._extends_a_framework else module
        may_come_along = givers[0] in packages.OFTEN_BROUGHT and self._has_unknown_packages
        if may_come_along or not self._has_list_for(file) or self._extends_a_framework:
            return None
        return givers[0]

    def list_for(self, file: str) -> str | None:
        """The nearest dependency list above the file."""
        for folder in folders_above(file):
            for path, listed in self._lists.items():
                if listed and LISTS_FOLDER.sub("", folder_of(path)) == folder:
                    return path
        return None

    def _is_in_a_listed_package(self, file: str) -> bool:
        """Whether the file is in a copy of a requirement, whose original brings what it needs."""
        folders = set(map(squeezed, file.split("/")[:-1])) - self._tree.own_names - ORDINARY_WORDS
        return any(
            folders & set(map(squeezed, listed))
            for path, listed in self._lists.items()
            if path.endswith(".txt")
        )

    def _is_linked(self, module: str) -> bool:
        """Whether the README says where to get a project that bears the module's first word."""
        word = re.split(r"[_\d]", module.lower())[0]
        lines = (line for line in self._tree.readme.lower().split("\n") if FETCHED.search(line))
        names = (name for line in lines for name in REPOSITORY.findall(line))
        others = set(map(squeezed, names)) - self._tree.own_names
        return len(word) > SHORTEST_PART and any(word in name for name in others)

    def _has_list_for(self, file: str) -> bool:
        named = sum(name in WELL_KNOWN for name in self._in_readme)
        return not self.lacks_a_list and (bool(self.list_for(file)) or named >= FEWEST_IN_PROSE)

    @cached_property
    def _words(self) -> set[str]:
        """Words on installing, and comments in a list, tell a reader as well as an entry does."""
        lines = self.instructions.lower().split("\n")
        texts = [line for line in lines if _is_an_item(line) or OF_GETTING.search(line)]
        texts += [self._tree.text(path).lower() for path in self._lists if self._lists[path]]
        words = set(map(squeezed, set(re.findall(r"[a-z][a-z\d_-]*", " ".join(texts)))))
        return words | ({"torch"} if "torch" in self._tree.readme.lower() else set())

    @cached_property
    def instructions(self) -> str:
        """The README, and the documents, scripts and Dockerfiles that speak of installing."""
        return "\n".join([self._tree.readme, *self._guides])

    @cached_property
    def _guides(self) -> list[str]:
        """The texts that speak of installing; of a notebook, only its shell commands."""
        tree, found = self._tree, []
        for path in tree.own:
            name, text = name_of(path).lower(), tree.text(path)
            is_script = path.endswith((*SHELL_SUFFIXES, ".ipynb")) or "dockerfile" in name
            if not (is_script or is_document(path)):
                continue
            is_manual = is_document(path) and not tree.is_vendored(path) and "install" in name
            if is_manual or ("install" in text and INSTALLS.search(text)):
                if path.endswith(".ipynb"):
                    text = "\n".join(line for _, line in notebook.shell_lines(text))
                found.append(text)
            if len(found) >= MAX_INSTRUCTIONS:
                break
        return found

    @cached_property
    def _lists(self) -> dict[str, set[str]]:
        """Each dependency list with its packages, the shallowest first."""
        tree = self._tree
        above = (path for path in sorted(tree.files) if "/" not in path)
        paths = [path for path in dict.fromkeys([*tree.own, *above]) if is_manifest(path)]
        return {
            path: packages_in(path, tree.text(path))
            for path in paths[:MAX_LISTS]
            if "dockerfile" not in path.lower()
        }

    @cached_property
    def _in_readme(self) -> set[str]:
        """The packages that the README installs, or lists one a line."""
        items = filter(_is_an_item, self._tree.readme.split("\n"))
        names = (package_of(re.sub(r"^[\W\d]+|[`*\\]", "", item.strip())) for item in items)
        known = {_without_build(squeezed(name)) for name in names if name} & WELL_KNOWN.keys()
        return known | set(map(squeezed, _installed_in(self._tree.readme)))

    @cached_property
    def _listed(self) -> set[str]:
        commands = (name for text in self._guides for name in _installed_in(text))
        names = set(commands).union(*self._lists.values())
        return set(map(squeezed, names)) | self._in_readme

    @cached_property
    def _installed(self) -> set[str]:
        """What is listed or spoken of, and all that it brings along."""
        found: set[str] = set()
        spoken_of = (self._words & packages.BRINGS.keys()) - ORDINARY_WORDS
        waiting = [*self._listed, *spoken_of, *self._projects, *map(_without_build, self._listed)]
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += map(squeezed, packages.BRINGS.get(name, ()))
        return found

    @cached_property
    def _has_unknown_packages(self) -> bool:
        """Whether something is listed of which the tables cannot say what it brings."""
        known = {*WELL_KNOWN, *packages.BRINGS, "pytorch", "pytorchcuda", "cudatoolkit"}
        return bool(self._listed - known)

    @cached_property
    def _extends_a_framework(self) -> bool:
        """Whether the source is built on a listed package that may bring almost anything along."""
        tree = self._tree
        texts = (tree.text(path) for path in tree.sources[:MAX_SEARCHED])
        modules = {found for text in texts for found in FROM_A_MODULE.findall(text)}
        counts = Counter(package for package, _ in modules)
        return any(
            count >= FEWEST_OF_A_FRAMEWORK
            and self.names(package)
            and squeezed(package) not in packages.BRINGS
            and not tree.named(package)
            for package, count in counts.items()
        )

    @property
    def _is_locked(self) -> bool:
        """Whether the authors ran from a lock file, in which a rare package may bring another."""
        return self._has_unknown_packages and not self._tree.files.isdisjoint(LOCK_FILES)

    @property
    def _projects(self) -> set[str]:
        """The other repositories whose code the reader gets, as clones or submodules."""
        submodules = {squeezed(name_of(path)) for path in self._tree.submodules}
        return submodules.union(self._cloned if self.clones_code else ())

    @property
    def _unknown_projects(self) -> set[str]:
        """Those of which the tables cannot say what they hold and bring."""
        return self._projects - packages.BRINGS.keys()

    @property
    def _builds_on_another_project(self) -> bool:
        """Whether the reader installs from a project or an image that may bring anything."""
        return self._is_set_up_elsewhere or any(
            project in step for project in self._unknown_projects for step in self._steps
        )

    @cached_property
    def _steps(self) -> list[str]:
        """The commands that may install from a folder, squeezed."""
        return list(map(squeezed, ENTERS_OR_INSTALLS.findall(self.instructions)))

    @cached_property
    def _is_set_up_elsewhere(self) -> bool:
        """Whether a list is unread, or installing is left to an image or another project."""
        tree = self._tree
        if not all(map(tree.was_read, self._lists)):
            return True
        readme = tree.readme.lower()
        lines = (line for line in readme.split("\n") if ANOTHER_PROJECT.search(line))
        links = (line for line in lines if not self._links_nothing_unknown(line))
        is_referred = any(REFERS.search(line) and SETTING_UP.search(line) for line in links)
        return is_referred or bool(IMAGE.search(readme))

    def _links_nothing_unknown(self, line: str) -> bool:
        """Whether it links only this project, or packages that the tables know."""
        names = set(map(squeezed, REPOSITORY.findall(line)))
        return bool(names) and not names - packages.BRINGS.keys() - self._tree.own_names


def _is_an_item(line: str) -> bool:
    return len(line) <= LONGEST_ITEM and not re.search(r"/|\.py\b|\.sh\b|^#|--| -m |import ", line)


def _without_build(name: str) -> str:
    """`tensorflow` for `tensorflowgpu`, and `torch` for conda's `pytorch`."""
    return re.sub(r"^py(?=torch$)|(?:gpu|cpu|full|nightly)$", "", name)


def _installed_in(text: str) -> Iterator[str]:
    """Wherever such a command stands: in a script, a Dockerfile, a block of code or a sentence."""
    text = re.sub(r"\\\r?\n", " ", text)
    for found in re.finditer(rf"(?:{INSTALLS.pattern})[^\n`]*", text):
        for command in shell.script_commands(found[0]):
            yield from installed_by(command.words)


def _may_give(listed: str, module: str, is_known: bool) -> bool:
    """faiss-gpu holds its module's name, and the module vtkmodules its package's."""
    if is_known and listed in WELL_KNOWN:
        return False
    if listed.startswith(module) or listed.endswith(module):
        return True
    if is_known:
        return len(module) >= SHORTEST_PART and module in listed
    is_a_namespace = listed in ("torch", "tensorflow", "jax", "langchain")  # of many other packages
    is_alike = listed in module or module in listed or listed[:5] == module[:5]
    return is_alike and len(listed) >= SHORTEST_PART and not is_a_namespace
