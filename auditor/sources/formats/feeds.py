"""Reads Atom and RSS: arXiv's API and daily feeds, and those of journals."""

import io
import re
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from auditor.model import Record
from auditor.sources.columns import record_of
from auditor.sources.source import (
    MAX_DEPTH,
    MAX_RECORD,
    TOO_DEEP,
    TOO_LARGE,
    Source,
    Unreadable,
)

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_START = re.compile(r"<\?xml|<(?:\w+:)?(?:feed|rss|RDF|OAI-PMH)\b|<!DOCTYPE (?:feed|rss)")
_ROOTS = {"feed", "rss", "RDF", "OAI-PMH"}
_ENTRIES = {"entry", "item", "arXiv", "arXivRaw"}
_TAGS = {
    "title": "title",
    "abstract": "summary description abstract",
    "description": "content encoded",
    "id": "id guid",
    "url": "link",
    "comment": "comment",
    "doi": "doi DOI",
    "published": "published pubDate created date",
    "journal-ref": "journal_ref journal_reference",
    "venue": "publicationName",
    "category": "primary_category category",
}
_FIELD_OF = {tag: field for field, tags in _TAGS.items() for tag in tags.split()}
_ANNOUNCEMENT = re.compile(r"\s*arXiv:\S+\s+Announce Type:\s*\S+\s+Abstract:")
_ID_AFTER_TITLE = re.compile(r"\.? \(arXiv:[^()]*\)\s*$")


def recognises(source: Source) -> bool:
    return bool(_START.match(source.opening))


def read(source: Source) -> Iterator[Record]:
    with source.text() as text:
        yield from _records(text)


def read_feed(data: bytes) -> list[Record]:
    """The papers in a reply of arXiv's API. Raises `Unreadable` if it is no feed."""
    return list(_records(io.StringIO(data.decode("utf-8-sig", "replace"))))


def _records(text: IO[str]) -> Iterator[Record]:
    for entry in _entries(text):
        fields = _fields(entry)
        if "arxiv.org/api/errors" not in fields.get("id", "") and (record := record_of(fields)):
            yield record


def _entries(text: IO[str]) -> Iterator["Element"]:
    """Yields each entry and then forgets it, so that a feed may be of any length."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, iterparse

    parents: list[Element] = []
    meter = _Meter(text)
    try:
        for event, element in iterparse(meter, ("start", "end")):
            if event == "start":
                if not parents and _name(element) not in _ROOTS:
                    raise Unreadable("it is XML, but neither Atom nor RSS")
                if len(parents) == MAX_DEPTH:
                    raise Unreadable(TOO_DEEP)
                parents.append(element)
            elif _name(parents.pop()) in _ENTRIES:
                yield element
                parents[-1].remove(element)
                meter.since_entry = 0
    except DefusedXmlException:
        raise Unreadable("it declares XML entities, which are not expanded") from None
    except ParseError as error:
        raise Unreadable(f"not valid XML ({error})") from None


class _Meter:
    """Counts what the XML parser reads, and stops it inside an entry that is too large."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._has_begun = False
        self.since_entry = 0

    def read(self, size: int = -1) -> str:
        if self.since_entry > MAX_RECORD:
            raise Unreadable(TOO_LARGE)
        self.since_entry += size
        part, is_first, self._has_begun = self._text.read(size), not self._has_begun, True
        return part.lstrip() if is_first else part  # XML allows nothing before its declaration


def _name(element: "Element") -> str:
    return element.tag.rpartition("}")[2]


def _fields(entry: "Element") -> dict[str, str]:
    fields: dict[str, str] = {}
    for child in entry:
        field = _FIELD_OF.get(_name(child))
        if field and not fields.get(field):
            fields[field] = _text(child).strip() or child.get("href") or child.get("term") or ""
    if announcement := _ANNOUNCEMENT.match(fields.get("abstract", "")):
        fields["abstract"] = fields["abstract"][announcement.end() :]
    return fields | {"title": _ID_AFTER_TITLE.sub("", fields.get("title", ""))}


def _text(element: "Element") -> str:
    inner = "".join(_text(child) + (child.tail or "") for child in element)
    text = (element.text or "") + inner
    return f'<a href="{element.get("href", "")}">{text}</a>' if _name(element) == "a" else text
