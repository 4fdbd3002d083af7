"""The values that pass from a language's reader to the resolver, and from there to the rules."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class ReferenceKind(Enum):
    SCRIPT = auto()  # a file that is run
    REQUIREMENTS = auto()  # a file that is installed from
    PROJECT = auto()  # a folder that is installed, as in `pip install -e .`
    PACKAGE = auto()  # that a command has pip install
    RUN_MODULE = auto()  # as in `python -m`
    IMPORT = auto()
    SOURCE = auto()  # a file that is loaded by its path from the working folder, as in R
    INCLUDE = auto()  # likewise, by its path from the file that names it, as in Julia
    HEADER = auto()  # #include "…"
    LIBRARY_HEADER = auto()  # #include <…>, which is followed but never lacking
    BUILD = auto()  # the file that `make` or `cmake` starts from
    BUILD_INPUT = auto()  # a file that a build file names
    BUILD_INPUTS = auto()  # a pattern for such files, which may match none
    NAMED_SCRIPT = auto()  # a script that a README's words, and no shell command, have one run
    SEARCH_FOLDER = auto()  # as in MATLAB's `addpath`
    INPUT = auto()  # a file that a command names or that code reads, by a path of any kind
    DATA = auto()  # an analysis's input: often made or fetched earlier, so never called absent
    PATH = auto()  # a path that is used in some other way, and so matters only if it is local
    OPTION = auto()  # that a command passes to a script
    SYNTAX = auto()  # a line that cannot be parsed


class Fault(Enum):
    """Why a reference would stop a reader, where its kind does not say."""

    UNDEFINED = auto()  # a name that is imported from a module of the project's own
    UNDECLARED = auto()  # a package
    LOCAL = auto()  # a path
    FROZEN = auto()  # a requirement that is a file on the authors' machine
    CONDA_PIN = auto()
    NO_PACKAGE = auto()
    LOCAL_BUILD = auto()
    NO_REQUIREMENT = auto()
    LIST_AS_PACKAGE = auto()  # a requirements file that pip is given without `-r`


class Reference(NamedTuple):
    """Something that a line of a README or a source file needs."""

    kind: ReferenceKind
    name: str  # as written
    line: int
    members: tuple[str, ...] = ()  # the names after `from module import`, or a path's variable
    within: str = ""  # the function or class that holds it, if that runs only when it is called
    choice: str = ""  # the word for which its branch runs, as in `if dataset == "kitti":`

    @property
    def is_module(self) -> bool:
        return self.kind in (ReferenceKind.RUN_MODULE, ReferenceKind.IMPORT)


@dataclass(slots=True)
class Place:
    """Where a reference stands, and where the reader is when it runs."""

    file: str
    folder: str | None  # None outside the repository, or where that cannot be told
    depth: int = 0  # how many shell scripts lie between the README and this file
    entry: str = ""  # the program that loaded this file
    in_other_project: bool = False  # whether the README speaks of another project here
    just_left: bool = False  # whether a `cd` in this block led out of the repository


class Unresolved(NamedTuple):
    """A reference that will fail for a reader."""

    reference: Reference
    file: str
    untracked: str | None = None  # the file, if the authors have it and git does not
    elsewhere: str | None = None  # the file, if the reference works from another folder
    namesake: str | None = None  # a file of the same or nearly the same name
    fault: Fault | None = None
    add: str | None = None  # the path of an absent module, or the package to declare
    edit: str | None = None  # the dependency list or the script that lacks it
