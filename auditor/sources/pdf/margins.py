"""Takes out what a page carries besides the paper: running heads, numberings and plotted points."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import groupby, pairwise

from auditor.sources.pdf.lines import PdfLine

_DIGITS = re.compile(r"\d+")
_NUMBERINGS = re.compile(r"^(\d{1,4})(?: |$)"), re.compile(r"(?:^| )(\d{1,4}) ?$")
_OPEN_ADDRESS = re.compile(r"\w\.\w+/\S*$")
_PLOTTED = "●○■□▲△▼▽◆◇ "  # a scatter plot may have more of these than the paper has letters
_LEAST_PAGES = 3
_LEAST_NUMBERED = 8


def without_margins(lines: list[PdfLine]) -> list[PdfLine]:
    lines = [line for line in lines if line.text.strip(_PLOTTED)]
    pages = (list(page) for _, page in groupby(lines, lambda line: line.page))
    lines = [line for page in pages for line in _without_line_numbers(page)]
    pages_of = defaultdict(set)
    for line in lines:
        pages_of[_likeness(line)].add(line.page)
    running = {likeness for likeness, pages in pages_of.items() if _recurs(pages)}
    kept: list[PdfLine] = []
    for line in lines:
        ends_address = (
            kept and _OPEN_ADDRESS.search(kept[-1].text[-200:]) and _follows(kept[-1], line)
        )
        is_number = line.text.isdigit() and not ends_address
        if line.text and not is_number and _likeness(line) not in running:
            kept.append(line)
    return kept


def _recurs(pages: set[int]) -> bool:
    """Whether they are many and near, unlike those of a text that the file holds several times."""
    return len(pages) >= _LEAST_PAGES and any({page + 1, page + 2} & pages for page in pages)


def _likeness(line: PdfLine) -> tuple[str, int]:
    """What a running head keeps from page to page: its height, and its text but for numbers."""
    text = line.text if _OPEN_ADDRESS.search(line.text[-200:]) else _DIGITS.sub("", line.text)
    return text, round(line.baseline)


def _follows(above: PdfLine, line: PdfLine) -> bool:
    near = above.baseline - line.baseline < 1.6 * line.size
    return near and line.page == above.page and line.left < above.left + 2 * line.size


def _without_line_numbers(page: list[PdfLine]) -> list[PdfLine]:
    """The page without the number that a manuscript under review has beside every line."""
    for numbering in _NUMBERINGS:
        numbers = [int(found[1]) for line in page if (found := numbering.search(line.text))]
        counting = sum(second == first + 1 for first, second in pairwise(numbers))
        if counting >= max(_LEAST_NUMBERED, len(page) * 0.4):
            return [_unnumbered(line, numbering) for line in page]
    return page


def _unnumbered(line: PdfLine, numbering: re.Pattern[str]) -> PdfLine:
    pieces = list(line.pieces)
    worded = [n for n, piece in enumerate(pieces) if piece.text.strip()]
    n = worded[0] if numbering is _NUMBERINGS[0] else worded[-1]
    pieces[n] = replace(pieces[n], text=numbering.sub("", pieces[n].text))
    return replace(line, pieces=pieces)
