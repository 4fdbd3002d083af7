"""Cuts the list of references into its entries."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from auditor.sources.pdf.flow import Flow
from auditor.sources.pdf.lines import PdfLine, cut_at
from auditor.sources.references import NUMBER, References

_MOST_SKIPPED = 3  # numbers, as when an entry's first line is lost
_LONGEST_ENTRY = 15  # lines, on average


def references_in(lines: Sequence[PdfLine], flow: Flow) -> References:
    starts = list(_numbered_starts(lines))
    are_numbered = bool(starts) and starts[0] < 3 and len(starts) > len(lines) / _LONGEST_ENTRY
    if not are_numbered:
        starts = list(_outdented_starts(lines))
    entries = cut_at(lines, starts) if starts else flow.paragraphs(lines)
    return References(map(flow.one_paragraph, entries), are_numbered)


def _numbered_starts(lines: Sequence[PdfLine]) -> Iterator[int]:
    last = 0
    for n, line in enumerate(lines):
        number = NUMBER.match(line.text)
        if number and last < int(number[1]) <= last + _MOST_SKIPPED:
            last = int(number[1])
            yield n


def _outdented_starts(lines: Sequence[PdfLine]) -> Iterator[int]:
    """The lines that begin at a margin from which the next line of an entry is indented."""
    margins = {
        round(above.left)
        for above, line in pairwise(lines)
        if line.is_under(above) and 0.4 * line.size < line.left - above.left < 4 * line.size
    }
    for n, line in enumerate(lines):
        is_indented = n and 0.4 * line.size < line.left - lines[n - 1].left < 4 * line.size
        if margins.intersection(round(line.left) + step for step in (-1, 0, 1)) and not is_indented:
            yield n
