"""Writes a paper's text with its headings, and with each availability statement under its own."""

import re
from collections.abc import Sequence
from itertools import pairwise

from auditor.common.lexicon.headings import BACK_MATTER
from auditor.sources import fulltext
from auditor.sources.fulltext import AVAILABILITY
from auditor.sources.pdf.flow import Flow
from auditor.sources.pdf.lines import PdfLine, cut_at

# What stands around an availability statement, often in the same paragraph, and so ends it.
_NEIGHBOURS = (
    f"{BACK_MATTER}|supplementa(?:ry|l) (?:materials?|information|data)"
    "|supporting information|open access"
)
_NAME = rf"(?=[A-Z])(?i:{AVAILABILITY.pattern}|{_NEIGHBOURS})"
_NUMBER = r"(?:[■▪] ?|[\dA-Z]{1,2}(?:\.\d\d?){0,3}\.? (?:\| )?)?"
_OPENING = re.compile(rf"{_NUMBER}(?P<name>{_NAME})(?: ?[.:—–](?: |$)|$| (?=[A-Z]\w* ))")
_WITHIN = re.compile(rf"(?<=[.)}}\]] )(?P<name>{_NAME}): ")
_TITLE = re.compile(rf"{_NUMBER}[A-Z][^=<>@]*[^\W\d_][)?]?")
_CAPTION = re.compile(r"(?:Fig(?:ure)?|Table|Algorithm)\b", re.IGNORECASE)
_LONGEST = 100  # characters of a heading
_PROSE = 30  # characters of a line
_FRONT_PAGES = 2


def text_of(lines: Sequence[PdfLine], notes: list[str], body_size: float, flow: Flow) -> str:
    """The lines and the loose footnotes, as paragraphs."""
    aside = _aside(lines, body_size)
    taken = set(aside)
    parts = _parts([line for line in lines if line not in taken], body_size, flow)
    parts += _parts(aside, body_size, flow)
    if notes:
        parts += ["# Notes", *(part for note in notes for part in _split_at_labels(note))]
    return "\n\n".join(filter(None, parts))


def _aside(lines: Sequence[PdfLine], body_size: float) -> list[PdfLine]:
    """A statement in the first page's margin or foot, with what follows it there and overleaf.

    It is drawn amid the main text, which would otherwise come under its heading.
    """
    for n, first in enumerate(lines):
        if first.page >= _FRONT_PAGES:
            break
        label = first.size < 0.97 * body_size and _OPENING.match(first.text)
        if label and AVAILABILITY.fullmatch(label["name"]):
            column = [
                line
                for line in lines[n:]
                if line.page <= first.page + 1
                and line.size < min(0.97 * body_size, 1.1 * first.size)
                and -4 < (line.left - first.left) / first.size < 1.5  # the first may be indented
            ]
            return _unbroken(column)
    return []


def _unbroken(column: list[PdfLine]) -> list[PdfLine]:
    for n, (above, line) in enumerate(pairwise(column), 1):
        is_near = line.page == above.page and abs(above.baseline - line.baseline) < 4 * line.size
        if not is_near and above.ends_sentence:
            return column[:n]
    return column


def _parts(lines: Sequence[PdfLine], body_size: float, flow: Flow) -> list[str]:
    paragraphs = [part for whole in flow.paragraphs(lines) for part in _cut_at_labels(whole)]
    parts: list[str] = []
    for n, paragraph in enumerate(paragraphs):
        text = flow.one_paragraph(paragraph).removeprefix("# ")
        opens_statement = parts and parts[-1].startswith("# ") and AVAILABILITY.search(parts[-1])
        if not opens_statement and _looks_like_heading(paragraph, paragraphs[n + 1 : n + 3]):
            parts.append(fulltext.heading(text).strip())
        elif paragraph[-1].has_size(body_size) and _is_run_in_statement(text):
            parts.append(text)  # as a heading, it would also cover the main text that follows
        else:
            parts += filter(None, _split_at_labels(text))
    return parts


def _is_run_in_statement(text: str) -> bool:
    label = _OPENING.match(text)
    return bool(label and label.end() < len(text) and AVAILABILITY.fullmatch(label["name"]))


def _cut_at_labels(paragraph: Sequence[PdfLine]) -> list[Sequence[PdfLine]]:
    """Back matter is set so tightly that only its labels show where a part begins."""
    starts = []
    for n, (above, line) in enumerate(pairwise(paragraph), 1):
        label = _OPENING.match(line.text)
        is_marked = label and (label[0].rstrip().endswith(":") or label[0] == line.text)
        is_open = above.text[-1].isalpha() and above.right > line.right - line.size
        if label and (above.ends_sentence or (is_marked and not is_open)):
            starts.append(n)
    return cut_at(paragraph, starts)


def _split_at_labels(text: str) -> list[str]:
    """The paragraph, with each run-in label as a heading."""
    parts = []
    if label := _OPENING.match(text):
        parts, text = [f"# {label['name']}"], text[label.end() :]
    for n, piece in enumerate(_WITHIN.split(text)):
        parts.append(f"# {piece}" if n % 2 else piece.strip())
    return parts


def _looks_like_heading(
    paragraph: Sequence[PdfLine], following: Sequence[Sequence[PdfLine]]
) -> bool:
    """Whether it is a few words with no full stop, over prose in print that is no larger."""
    text = " ".join(line.text for line in paragraph)
    if len(paragraph) > 2 or len(text) > _LONGEST or not _TITLE.fullmatch(text):
        return False
    pieces = (piece for line in paragraph for piece in line.pieces)
    is_linked = "/" in text or any(piece.href or piece.note for piece in pieces)
    if is_linked or _CAPTION.match(text) or _OPENING.match(text):
        return False
    last = paragraph[-1]
    prose = next((part[0] for part in following if len(part[0].text) > _PROSE), None)
    if prose is None or prose.text[0].islower() or not following[0][0].is_under(last):
        return False
    if prose is not following[0][0] and not _TITLE.fullmatch(following[0][0].text):
        return False  # only a subheading may come between
    is_short = last.right < prose.right - 3 * prose.size and ": " not in text
    return last.size > 1.04 * prose.size or (last.size > 0.88 * prose.size and is_short)
