"""Finds a paper's title, abstract and arXiv id on its first pages."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from auditor.sources import identifiers
from auditor.sources.columns import key_of
from auditor.sources.pdf.flow import Flow
from auditor.sources.pdf.lines import SENTENCE_END, PdfLine, Piece, cut_at

_BANNER = re.compile(
    r"(?:\w+ )?journal of|(?:\w+ ){0,2}(?:article|paper|preprint)s?$|open access$|contents lists"
    r"|annals of|proceedings of|arxiv:|abstract\b|\d\.? introduction$",
    re.IGNORECASE,
)
_LABEL = re.compile(
    r"[\s•■▪-]*(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|a b s t r a c t|S(?i:ummary)(?=\s*(?:$|[:.—])))"
    r"(?![a-z])[\s.:—–-]*+(?![a-z]{2})"
)
_AFTER_ABSTRACT = re.compile(
    r"(?:[1I]\.?\s*\|?\s*)?(?:I ?(?i:ntroduction)\b|(?i:background|main|contents)$)"
    r"|(?:1|I\.)\.? [A-Z][^.]{2,60}$|K(?i:ey ?words)|I(?i:ndex terms)|CCS C|ACM Reference|PACS"
    r"|Additional Key|Unified Astronomy Thesaurus|(?:Figure|Fig\.) 1[.:]|©"
)
# The parts of a structured abstract, which may have no other label than the first of them.
_PART = re.compile(
    r"background|objective|aim|purpose|(?:research |study )?design|(?:\w+ and )?method|setting"
    r"|participants|result|findings|conclusion|interpretation|availab|code",
    re.IGNORECASE,
)
_FIRST_PART = re.compile(
    r"(?:Background|Objectives?|Aims?|Purpose|Motivation): |(?:IMPORTANCE|OBJECTIVES?|PURPOSE):? "
)
_STAMP = re.compile(rf"arXiv:{identifiers.ARXIV_ID} +(?:\[[\w.-]+\] +)?\d\d? \w{{3}} \d{{4}}")
_WIDE_GAP = 2.8  # times the size of the print: more than one empty line
_DISPLAY = 16  # points
_LONGEST_TITLE = 300
_BYLINE_LINES = 20
_EMAIL = re.compile(r"(?<!\S)[^\s@]{0,200}@\S+")
_LONGEST_ABSTRACT = 4000
_SHORTEST_UNLABELLED = 300


def title(
    page: Sequence[PdfLine], metadata: Mapping[str, str], body_size: float, flow: Flow
) -> str:
    """The text in the largest print. The metadata is often stale, so the page must confirm it."""
    blocks = [block for block in _blocks(page) if block[0].size >= 0.97 * body_size]
    topmost = blocks[:1]
    blocks.sort(key=lambda block: -max(line.size for line in block))
    texts = [flow.one_paragraph([_bare(line) for line in block]) for block in blocks]
    recorded = " ".join(html.unescape(metadata.get("Title", "")).split())
    if " " in recorded and any(key_of(text).startswith(key_of(recorded)) for text in texts[:3]):
        return recorded
    for block, text in zip(blocks, texts, strict=True):
        stands_out = block[0].size > 1.05 * body_size or block in topmost
        worded = len(text.split()) > 1 or not text.isascii()
        if stands_out and worded and 5 < len(text) < _LONGEST_TITLE and not _BANNER.match(text):
            return text
    return ""


def authors(page: Sequence[PdfLine], title: str) -> str:
    """The lines under the title, which hold the authors' names and often their institutes."""
    ending = key_of(title)
    ends = (n for n, line in enumerate(page) if ending.endswith(key_of(_bare(line).text) or "?"))
    start = next(ends, len(page)) + 1
    below = takewhile(lambda line: not _LABEL.match(line.text), page[start : start + _BYLINE_LINES])
    text = "\n".join(
        "".join(";" if piece.raised else piece.text for piece in line.pieces) for line in below
    )
    return _EMAIL.sub(";", text).partition("\nEditor")[0]


def _blocks(page: Sequence[PdfLine]) -> list[Sequence[PdfLine]]:
    lines = [line for line in page if line.upright]
    starts = (n for n, pair in enumerate(pairwise(lines), 1) if not _same_block(*pair))
    return cut_at(lines, starts)


def _same_block(above: PdfLine, line: PdfLine) -> bool:
    small_capitals = above.text.isupper() and line.text.isupper()
    alike = abs(line.size - above.size) < (0.26 if small_capitals else 0.06) * line.size
    leading = 2.1 if line.size > _DISPLAY else 1.9  # a manuscript's title is double-spaced
    return alike and -1 < above.baseline - line.baseline < leading * line.size


def _bare(line: PdfLine) -> PdfLine:
    """The line without links and footnote marks. An exponent within a name stays."""
    pieces = [piece for piece in line.pieces if piece.text.isalnum() or not piece.raised]
    while pieces and (pieces[-1].raised or not pieces[-1].text.strip()):
        pieces.pop()
    return replace(line, pieces=[Piece("".join(piece.text for piece in pieces))])


def cut_abstract(lines: list[PdfLine], flow: Flow) -> tuple[list[PdfLine], list[PdfLine]]:
    """The abstract's lines, and all the others."""
    front = list(takewhile(lambda line: line.page < 3, lines))
    for n, line in enumerate(front):
        if label := _LABEL.match(line.text):
            found = _labelled([_without(line, label.end()), *front[n + 1 :]], flow)
            if sum(len(each.text) for each in found) > 50:
                return [each for each in found if each.text], lines[:n] + lines[n + len(found) :]
    starts = (n for n, line in enumerate(front) if not line.page and _FIRST_PART.match(line.text))
    start = next(starts, None)
    found = _unlabelled(front, flow) if start is None else _labelled(front[start:], flow)
    return found, [line for line in lines if line not in found]


def _without(line: PdfLine, length: int) -> PdfLine:
    pieces = []
    for piece in line.pieces:
        pieces.append(piece if piece.raised else replace(piece, text=piece.text[length:]))
        length = length if piece.raised else max(0, length - len(piece.text))
    return replace(line, pieces=pieces)


def _labelled(lines: list[PdfLine], flow: Flow) -> list[PdfLine]:
    """The abstract's lines, from its label up to a heading or a change of print."""
    found = [] if lines[0].text else lines[:1]
    length = 0
    for paragraph in flow.paragraphs(lines[len(found) :]):
        size = sum(len(line.text) for line in paragraph)
        if length:
            last = found[-1]
            moved = paragraph[0].page != last.page and SENTENCE_END.search(last.text)
            resized = not paragraph[0].has_size(last.size) and length > _SHORTEST_UNLABELLED
            if moved or resized or length + size > _LONGEST_ABSTRACT or _is_heading(paragraph):
                break
        for line in paragraph:
            if (length and _AFTER_ABSTRACT.match(line.text)) or length > _LONGEST_ABSTRACT:
                return found
            found.append(line)
            length += len(line.text)
    return found


def _is_heading(paragraph: Sequence[PdfLine]) -> bool:
    text = paragraph[0].text
    return len(paragraph) == 1 and not _PART.match(text) and not re.search(r"[.:/]", text)


def _unlabelled(front: list[PdfLine], flow: Flow) -> list[PdfLine]:
    """The first page's first real paragraph, if it is set off from the text that follows."""
    for paragraph, following in pairwise(flow.paragraphs(front)):
        text = " ".join(line.text for line in paragraph)
        if paragraph[0].page or re.match(r"(?i)[\dI. ]*introduction", text):
            break
        is_prose = sum(map(str.islower, words := text.split())) > 0.65 * len(words)
        if is_prose and _SHORTEST_UNLABELLED < len(text) < _LONGEST_ABSTRACT:
            restyled = not following[0].has_size(paragraph[0].size)
            is_cited = "doi.org/" in following[0].text  # the article's own citation closes it
            is_headed = _AFTER_ABSTRACT.match(following[0].text) or _is_heading(following)
            gap = paragraph[-1].baseline - following[0].baseline
            is_spaced = following[0].is_under(paragraph[-1]) and gap > _WIDE_GAP * paragraph[0].size
            if restyled or is_cited or is_headed or is_spaced:
                return list(paragraph)
            break
    return []


def arxiv_id(page: Sequence[PdfLine]) -> str | None:
    """The id in the stamp that arXiv prints in the margin."""
    stamps = (_STAMP.fullmatch(line.text) for line in page)
    return identifiers.matched_id(next(filter(None, stamps), None))
