r"""Joins lines into paragraphs, with `\href{url}{text}` for links and `\footnote{text}`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from auditor.sources import fulltext
from auditor.sources.cleanup import may_be_link
from auditor.sources.pdf.lines import MARK, PdfLine, Piece, cut_at

_COMPOUND = re.compile(r"\b(?=([^\W\d]{1,30}-[^\W\d]{1,30}))")
_BROKEN_WORD = re.compile(r"(-?)([^\W\d]{1,30})-$")
_FIRST_WORD = re.compile(r"[^\W\d]*")
_MARKS = re.compile(rf"(?:{MARK}[,–\- ]*)+")
_CITED = re.compile(r"\d{1,3}(?:[,–\- ]+\d{1,3})*")
_SCHEME = re.compile(r"^https?://")


class Flow:
    """Joins one document's lines, going by its usual spacing and the words that it hyphenates."""

    def __init__(self, lines: Sequence[PdfLine]) -> None:
        steps = Counter(
            round((above.baseline - line.baseline) / line.size, 1)
            for above, line in pairwise(lines)
            if line.size and line.is_under(above)
        )
        self.raises_citations = False  # whether a raised number may stand for a reference
        self._leading = max(1.2, max(steps, key=steps.__getitem__, default=0))
        hyphenated = (line.text.lower() for line in lines if "-" in line.text)
        self._compounds = {word for text in hyphenated for word in _COMPOUND.findall(text)}

    def paragraphs(self, lines: Sequence[PdfLine]) -> list[Sequence[PdfLine]]:
        return cut_at(lines, (n for n in range(1, len(lines)) if self._breaks(lines, n)))

    def text(self, lines: Sequence[PdfLine]) -> str:
        return "\n\n".join(filter(None, map(self.one_paragraph, self.paragraphs(lines))))

    def _breaks(self, lines: Sequence[PdfLine], position: int) -> bool:
        """Whether the line at this position starts a new paragraph."""
        earlier, above, line = lines[max(0, position - 2)], lines[position - 1], lines[position]
        if (href := _last(above).href) and href == line.pieces[0].href:
            return False
        if above.upright != line.upright or abs(line.size - above.size) > 0.12 * line.size:
            goes_on = may_be_link(line.text.partition(" ")[0]) or _is_mid_sentence(above, line)
            return not (line.is_under(above) and goes_on) or self._is_apart(above, line)
        ended = above.ends_sentence
        if line.page != above.page or line.baseline > above.baseline + line.size:
            return ended and line.text[:1].isupper()  # the top of a column
        if self._is_apart(above, line):
            return True
        if line.text[:1].islower():
            return False
        edge = max(line.right, earlier.right if above.is_under(earlier) else 0)
        next_word = (len(line.text.partition(" ")[0]) * 0.6 + 2) * line.size
        return above.right + next_word < edge or (ended and line.left > above.left + line.size / 2)

    def _is_apart(self, above: PdfLine, line: PdfLine) -> bool:
        return above.baseline - line.baseline > (self._leading + 0.35) * max(line.size, above.size)

    def one_paragraph(self, lines: Sequence[PdfLine]) -> str:
        pieces: list[Piece] = []
        for line in lines:
            fresh = _trimmed(line)
            if pieces and fresh:
                self._join(pieces, fresh[0])
            for piece in fresh:
                _append(pieces, piece)
        return re.sub("  +", " ", "".join(_markup(pieces, self.raises_citations))).strip()

    def _join(self, pieces: list[Piece], following: Piece) -> None:
        """Ends a line. Inside a plain link the break stays, as it may have two readings."""
        last = pieces[-1]
        word = last.text[-300:].rpartition(" ")[2]
        if last.href and last.href != following.href and _is_cut_short(last):
            last.href = None
        if last.raised:
            pieces.append(Piece(" "))
        elif may_be_link(word):
            if not last.href:
                last.text += "\n"
            elif last.href != following.href:
                pieces.append(Piece(" "))
        elif broken := _BROKEN_WORD.search(word):
            rest = _FIRST_WORD.findall(following.text)[0]
            known = f"{broken[2]}-{rest}".lower() in self._compounds
            if rest and not (known or broken[1] or rest[0].isupper() != broken[2][-1].isupper()):
                last.text = last.text[:-1]
        elif last.href:
            pieces.append(Piece(" "))
        else:
            last.text += " "


def _is_mid_sentence(above: PdfLine, line: PdfLine) -> bool:
    """Whether a full line runs on into the next, as after a run-in label in other print."""
    is_full = abs(above.right - line.right) < line.size and abs(above.left - line.left) < line.size
    return is_full and line.text[:1].islower() and not above.ends_sentence


def _last(line: PdfLine) -> Piece:
    return next((piece for piece in reversed(line.pieces) if piece.text.strip()), line.pieces[0])


def _trimmed(line: PdfLine) -> list[Piece]:
    pieces = [Piece(old.text, old.href, old.raised, old.note) for old in line.pieces if old.text]
    return pieces[:-1] if pieces and pieces[-1].text == " " else pieces


def _is_cut_short(link: Piece) -> bool:
    """Whether the link was made automatically, and so stops where its line ends."""
    shown = _SCHEME.sub("", link.text)
    target = _SCHEME.sub("", link.href or "")
    return shown.endswith(("-", "_", "/", ".")) and target in (shown, shown[:-1])


def _append(pieces: list[Piece], piece: Piece) -> None:
    resumes = piece.href and len(pieces) > 1 and pieces[-2].href == piece.href
    if resumes and not pieces[-1].text.strip(" \n.-/") and not pieces[-1].href:
        gap = pieces.pop().text
        pieces[-1].text += gap.rstrip() if may_be_link(pieces[-1].text) else gap
    if pieces and pieces[-1].href == piece.href and not (piece.raised or pieces[-1].raised):
        pieces[-1].text += piece.text
    else:
        pieces.append(piece)


def _markup(pieces: list[Piece], raises_citations: bool) -> Iterator[str]:
    for before, piece, after in zip(
        [Piece(""), *pieces], pieces, [*pieces[1:], Piece("")], strict=False
    ):
        if piece.href:
            caption = piece.text.rstrip(".,;:")
            yield fulltext.link(piece.href, caption) + piece.text[len(caption) :]
        elif not piece.raised:
            yield piece.text.translate(fulltext.NO_BRACES)
        else:
            word = before.text[-300:].rpartition(" ")[2]
            if piece.note:
                yield rf"\footnote{{{piece.note.strip()}}}"
            elif not _MARKS.fullmatch(piece.text[:40]) or 0 < len(word) < 3:
                yield f" {piece.text}" if may_be_link(word) else piece.text
                continue
            elif raises_citations and word and _CITED.fullmatch(piece.text[:40]):
                yield f" [{piece.text.replace(' ', '')}]"
            yield " " if after.text[:1].isalnum() else ""
