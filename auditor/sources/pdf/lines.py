"""A printed line, as the steps after the parser see it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

MARK = r"(?:\d{1,3}|[*∗⋆★†‡§¶♠♣♦♢♡♥]{1,3})"
"""What a footnote is called."""

SENTENCE_END = re.compile(r"[.!?][\"”’)\]]*$")


@dataclass(slots=True)
class Piece:
    """A part of a line that has one link target, and is all raised or all level."""

    text: str
    href: str | None = None
    raised: bool = False
    note: str = ""  # the footnote that this mark stands for


@dataclass(slots=True, eq=False)
class PdfLine:
    """A printed line. Lengths are in points, and `baseline` grows towards the top of the page."""

    pieces: list[Piece]
    page: int
    size: float
    left: float
    right: float
    baseline: float
    upright: bool = True
    text: str = field(init=False)  # without what is raised

    def __post_init__(self) -> None:
        self.text = "".join(piece.text for piece in self.pieces if not piece.raised).strip()

    @property
    def ends_sentence(self) -> bool:
        return bool(SENTENCE_END.search(self.text[-5:]))

    def has_size(self, size: float) -> bool:
        return abs(self.size - size) <= 0.06 * size

    def is_under(self, other: "PdfLine") -> bool:
        """Whether it is lower than the other on the same page, and in the same column."""
        overlaps = self.left < other.right and other.left < self.right
        return self.page == other.page and overlaps and self.baseline < other.baseline


def cut_at(lines: Sequence[PdfLine], starts: Iterable[int]) -> list[Sequence[PdfLine]]:
    """The lines in parts, with a new one beginning at each of these positions."""
    return [lines[start:end] for start, end in pairwise(sorted({0, *starts, len(lines)}))]


def usual_size(lines: Iterable[PdfLine]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)
