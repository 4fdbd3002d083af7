"""Keys the references of a PDF or a Word file, in which nothing ties a citation to its entry."""

import re
from collections.abc import Iterable

from auditor.sources.fulltext import AVAILABILITY

NUMBER = re.compile(r"[\[(]?(\d{1,3})(?:[\])]\.? ?|\.(?!\d) ?| (?=[^\W\d]))")
"""How a numbered entry begins."""

_YEAR = r"(?:19|20)\d\d[a-z]?\b"
_SURNAME = r"[A-ZÀ-Þ][\w’'-]{1,30}"
_FIRST_AUTHOR = re.compile(rf"({_SURNAME}).{{0,600}}?\b({_YEAR})", re.DOTALL)
_BY_NAME = re.compile(
    rf"\b({_SURNAME})(?: et al\.?| (?:and|&) (?:[A-Z]\. )*{_SURNAME})?,? \(?({_YEAR})\)?"
)
_BY_NUMBER = re.compile(r"\((?:refs?\. ?)?(\d{1,3}(?:, ?\d{1,3})*)\)")


class References:
    """A paper's references, each under its number, or else its first author and year."""

    def __init__(self, entries: Iterable[str], are_numbered: bool) -> None:
        self.are_numbered = are_numbered
        self._keys: set[str] = set()
        self.text = "\n\n".join(map(self._keyed, entries))

    def cited_in(self, text: str) -> str:
        """The text, with `(12)` or `Reed (2020)` in an availability statement as a citation.

        Elsewhere a number in brackets is as often a formula's, and no rule follows it.
        """
        paragraphs, in_statement = [], False
        for paragraph in text.split("\n\n"):
            if paragraph.startswith("# "):
                in_statement = bool(AVAILABILITY.search(paragraph))
            paragraphs.append(self._marked(paragraph) if in_statement else paragraph)
        return "\n\n".join(paragraphs)

    def _keyed(self, entry: str) -> str:
        if self.are_numbered and (number := NUMBER.match(entry)):
            return f"[{number[1]}] {entry[number.end() :]}"
        if not self.are_numbered and (author := _FIRST_AUTHOR.match(entry)):
            self._keys.add(key := author[1] + author[2])
            return f"[{key}] {entry}"
        return entry

    def _marked(self, text: str) -> str:
        if self.are_numbered:
            return _BY_NUMBER.sub(lambda found: f"[{found[1].replace(' ', '')}]", text)
        return _BY_NAME.sub(self._with_key, text)

    def _with_key(self, found: re.Match[str]) -> str:
        key = found[1] + found[2]
        return f"{found[0]} [{key}]" if key in self._keys else found[0]
