"""Moves each footnote to its mark, where the sentence says whose link it holds."""

import re
from dataclasses import replace
from itertools import groupby

from auditor.sources.cleanup import may_be_link
from auditor.sources.fulltext import AVAILABILITY
from auditor.sources.pdf.bibliography import HEADING
from auditor.sources.pdf.flow import Flow
from auditor.sources.pdf.lines import MARK, PdfLine, Piece

_MARK = re.compile(MARK)
_LEVEL_MARK = re.compile(rf"({MARK})(?:[.)]? |(?<!\d)|(?=http|www))")
_BEFORE_A_MARK = re.compile(r"(?:[^\W\d]{3}|[.,;:?!”’\"]|\w\w\w[)\]]) ?$")


def place(lines: list[PdfLine], body_size: float, flow: Flow) -> tuple[list[PdfLine], list[str]]:
    """The lines without footnotes, and the footnotes whose mark was not found."""
    kept, unplaced = [], []
    for _, group in groupby(lines, lambda line: line.page):
        whole = list(group)
        notes = _notes(whole, body_size)
        taken = {line for _, note in notes for line in note}
        page = [line for line in whole if line not in taken]
        for name, note in notes:
            bare = [_unmarked(note[0], name), *note[1:]]
            if not AVAILABILITY.match(bare[0].text) and (mark := _mark_for(name, page)):
                mark.note += f" {flow.one_paragraph(bare)}"
            elif note[0].pieces[0].raised or not name.isdigit() or AVAILABILITY.match(bare[0].text):
                unplaced.append(flow.text(bare))
            else:
                taken.difference_update(note)  # a numbered list in small print
        kept += [line for line in whole if line not in taken]
    return kept, unplaced


def _notes(page: list[PdfLine], body_size: float) -> list[tuple[str, list[PdfLine]]]:
    """Each footnote's mark and lines: small print with a mark and no body text under it."""
    body = [line for line in page if line.has_size(body_size) and len(line.text) > 30]
    raised = {name for line in page for piece in line.pieces[1:] for name in _names(piece)}
    notes = []
    note: list[PdfLine] = []  # the one that the next line may continue
    for above, line in zip([None, *page], page, strict=False):
        if HEADING.fullmatch(line.text.replace(" ", "")):
            raised = set()  # the numbers from here on are those of references
        may_open = line.size < 0.97 * body_size and (note or not _runs_on(above, line))
        opening = _opening_mark(line, raised) if may_open else ""
        if opening and not any(other.is_under(line) and other.size > line.size for other in body):
            note = [line]
            notes.append((opening, note))
        elif note and _continues(note[-1], line, body_size):
            note.append(line)
        else:
            note = []
    return notes


def _runs_on(above: PdfLine | None, line: PdfLine) -> bool:
    """Whether the line goes on with a sentence in small print."""
    if above is None or not above.has_size(line.size) or not line.is_under(above):
        return False
    ended = above.ends_sentence or may_be_link(above.text.rpartition(" ")[2])
    return not ended and above.baseline - line.baseline < 1.5 * line.size


def _opening_mark(line: PdfLine, raised: set[str]) -> str:
    first = line.pieces[0]
    if first.raised:
        return next(iter(_names(first)), "")
    level = _LEVEL_MARK.match(first.text + " ")
    name = level[1].replace("∗", "*") if level else ""
    return name if name in raised else ""


def _names(piece: Piece) -> list[str]:
    return _MARK.findall(piece.text.replace("∗", "*")) if piece.raised else []


def _continues(above: PdfLine, line: PdfLine, body_size: float) -> bool:
    drop = above.baseline - line.baseline
    return line.size < 0.97 * body_size and -1 < drop < 1.7 * max(line.size, above.size)


def _unmarked(line: PdfLine, name: str) -> PdfLine:
    first, *others = line.pieces
    rest = "" if first.raised else first.text[len(name) :].lstrip(".) ")
    return replace(line, pieces=[Piece(rest, first.href), *others])


def _mark_for(name: str, page: list[PdfLine]) -> Piece | None:
    """The footnote's mark. One in prose is preferred, as exponents and affiliations look alike."""
    candidates = []
    for line in page:
        before = ""
        in_prose = sum(word.islower() for word in line.text.split()) >= len(line.text.split()) / 3
        for piece in line.pieces:
            if before and name in _names(piece):
                merit = in_prose, bool(_BEFORE_A_MARK.search(before[-8:])), piece.text == name
                candidates.append((merit, piece))
            before += "" if piece.raised else piece.text
    return max(candidates, key=lambda pair: pair[0])[1] if candidates else None
