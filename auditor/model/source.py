"""What a repository's source files show. Small facts are stored, and never the source."""

from dataclasses import dataclass
from enum import StrEnum


class GapKind(StrEnum):
    """What sort of thing a repository refers to and does not hold."""

    MISSING_MODULE = "missing_module"
    MISSING_FILE = "missing_file"
    MISPLACED = "misplaced"  # it is in another folder


@dataclass(frozen=True, slots=True)
class Gap:
    """A reference to a file of the repository's own that is not there."""

    kind: GapKind
    file: str
    line: int
    missing: str  # as it is written there
