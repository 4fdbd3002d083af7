"""What a repository's source files show. Small facts are stored, and never the source."""

from dataclasses import dataclass, field
from enum import StrEnum

from auditor.model.external import ExternalParts

SOURCE_VERSION = 2
"""Raise it when the same source would give other facts: stored ones are then read again."""
MAX_GAPS = 30  # that are kept of one repository


class GapKind(StrEnum):
    """What sort of thing would stop a reader who follows the README."""

    MISSING_MODULE = "missing_module"
    MISSING_FILE = "missing_file"
    DEAD_LINK = "dead_link"
    MISPLACED = "misplaced"  # it is in another folder, or its name is spelt a little differently
    UNDECLARED_IMPORT = "undeclared_import"
    BAD_REQUIREMENT = "bad_requirement"
    LOCAL_PATH = "local_path"
    UNKNOWN_OPTION = "unknown_option"
    SYNTAX_ERROR = "syntax_error"


@dataclass(frozen=True, slots=True)
class Gap:
    """A line of a repository at which a reader would be stopped."""

    kind: GapKind
    file: str
    line: int
    missing: str  # the text at fault, as it is written there
    found: str | None = None  # the file that seems to be meant: a misplaced or untracked one
    rule: str = field(default="", compare=False)
    fix: str = field(default="", compare=False)  # a sentence; worded when a paper is judged
    add: str | None = field(default=None, compare=False)  # a module's path, or a package's name
    edit: str | None = field(default=None, compare=False)  # the file to change, if not `file`
    more: int = field(default=0, compare=False)  # further lines of the file with the same fault
    stops_first_command: bool = field(default=False, compare=False)  # or the installation before it


@dataclass(frozen=True, slots=True)
class SourceLine:
    """The line of a source file that shows something."""

    file: str
    line: int
    text: str  # shortened

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.text}"


@dataclass(frozen=True, slots=True)
class Excerpts:
    """What, beyond its README, may say where a repository's weights and data are."""

    documents: tuple[tuple[str, str], ...] = ()  # the path and text of other READMEs and manuals
    lines: tuple[SourceLine, ...] = ()  # of source, with an address, a Hub id or a download


@dataclass(frozen=True, slots=True)
class SourceFacts:
    """What was read from a repository's source. Paths begin at the repository's root."""

    gaps: tuple[Gap, ...] = ()
    training: SourceLine | None = None  # where it trains a model
    evaluation: SourceLine | None = None  # where it measures results
    complete: bool = True  # false if so much went unread that a None above proves nothing
    declared_license: str | None = None  # as the package metadata names it
    unexamined: tuple[str, ...] = ()  # its languages that are not searched for gaps
    own_files: int = 0  # its source files, less tests and copies of other projects
    followed: int | None = None  # those of them that the search for gaps reached
    external: ExternalParts = field(default_factory=ExternalParts)
    excerpts: Excerpts | None = None  # None where an older version did not look for them
    version: int = 0  # the `SOURCE_VERSION` that read them

    @property
    def is_searched(self) -> bool:
        """Whether finding no gap would mean something: all was read, and a script was followed."""
        has_begun = bool(self.gaps) or self.followed != 0
        return self.complete and not self.unexamined and has_begun
