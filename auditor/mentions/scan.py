"""Cuts a passage into the sentences that are worth reading, each with its links."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from auditor.mentions import sentences
from auditor.mentions.links import find
from auditor.mentions.links.repair import with_whole_dois
from auditor.mentions.markup import MARK, Found, plain, prose_of

_FOOTNOTE_NUMBER = re.compile(r"(?:\n|\A)\d{1,2}(?=[A-Z][a-z]| ?https?:|www\.|github\.com/)")
_DOI_LABEL = re.compile(r"doi ?[.:]")  # a quick test, which "doing" does not pass
_BREAK_POINT = re.compile("[\u200b\xad] ?")  # where a typesetter lets a word or an address wrap


class Sentence(NamedTuple):
    text: str  # plain, with a mark for each link
    links: list[Found | None]  # one for each mark; None where the link was lost
    start: int = 0  # in its passage
    end: int = 0

    def quoted(self) -> str:
        """The sentence with its addresses."""
        shown = iter(self.links)
        return MARK.sub(lambda mark: _shown(next(shown), mark), self.text)


class Marked(NamedTuple):
    """A passage's text with marks for its links."""

    text: str
    lowered: str
    links: list[Found | None]
    start: int = 0  # no mark stands before it

    def sentences(self, cues: list[int]) -> Iterator[Sentence]:
        """The sentences that hold a link or one of these positions, in order."""
        text, pending = self.text, iter(self.links)
        if self.links:
            cues = cues + [mark.start() for mark in MARK.finditer(text, self.start)]
        for start, end in sentences.around(text, cues):
            words = plain(text[start:end])
            yield Sentence(words, [next(pending) for _ in MARK.findall(words)], start, end)


def marked(text: str, *, typeset: bool = False) -> Marked:
    """Finds the links. In a `typeset` text, lines wrap and footnote digits touch words."""
    if not text.isascii():
        text = MARK.sub(" ", text).replace("İ", "I")  # the one letter whose lower case is longer
    if typeset:
        text = _FOOTNOTE_NUMBER.sub("\n\n", _BREAK_POINT.sub("", text))
    lowered = text.lower()
    if "/" in text and _DOI_LABEL.search(lowered):
        text = with_whole_dois(text)
        lowered = text.lower()
    hint = find.first_hint(text, lowered)
    if hint < 0:
        return Marked(text, lowered, [])
    start = max(0, text.rfind(". ", 0, max(0, hint - 25)))
    if any(opener in text[:start] for opener in "{[<"):
        start = 0
    prose = prose_of(text[start:], typeset=typeset)
    text, lowered = text[:start] + prose.text, lowered[:start] + prose.text.lower()
    return Marked(text, lowered, prose.links, start)


def _shown(found: Found | None, mark: re.Match[str]) -> str:
    """The address to quote in place of a mark."""
    if found is None:
        return "this https URL"
    address = found.written if found.written.isprintable() and "\\" not in found.written else ""
    address = address or found.target.url
    is_glued = mark.string[mark.start() - 1 : mark.start()].isalnum()
    return f"({address})" if found.caption else f" {address}" if is_glued else address
