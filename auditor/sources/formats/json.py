"""JSON documents that hold papers at any depth."""

import io
import re
from collections.abc import Callable, Iterator, Mapping
from typing import IO, Any

from auditor.model import Record
from auditor.sources.columns import layout_of
from auditor.sources.formats.jsonscan import Scanner
from auditor.sources.lookup.addresses import Address
from auditor.sources.records import flatten
from auditor.sources.rows import NO_TEXT, address_of, no_such_column
from auditor.sources.source import MAX_DEPTH, TOO_DEEP, Source, Unreadable

_START = re.compile(r'\{\s*["}]|\[\s*(?:\{|\[\s*[\[{]|\]\s*$)')
_TOO_DEEP = re.compile(rf"(?:\[\s*){{{MAX_DEPTH + 1}}}")
_LISTS = frozenset(
    {"papers", "items", "notes", "results", "entries", "articles", "submissions", "data"}
)


def recognises(source: Source) -> bool:
    return bool(_START.match(source.opening))


def read(source: Source) -> Iterator[Record | Address]:
    if _TOO_DEEP.match(source.opening):
        raise Unreadable(TOO_DEEP)
    if not _START.match(source.opening):
        raise Unreadable("it holds no JSON objects")
    objects = Objects(source)
    with source.text() as text:
        yield from objects.papers_within(text, source.reject)
    objects.check_choices()


class Objects:
    """Tells papers from the objects around and inside them."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._choices = tuple(source.columns.items())
        self._unseen = set(source.columns.values())
        self._names: tuple[str, ...] = ()

    def paper(self, value: Mapping[str, Any]) -> Record | Address | None:
        fields = flatten(value)
        layout, row = layout_of(tuple(fields), self._choices), tuple(fields.values())
        if self._unseen:
            self._unseen.intersection_update(layout.absent)
            self._names = tuple(fields)
        if fields is not value and (is_reply(value) or _is_collection(value, layout.has_abstract)):
            return None
        return layout.record(row) or address_of(layout, row)

    def papers_on_line(self, line: str, number: int) -> list[Record | Address]:
        """For a line that holds a page of results, or several objects."""

        def reject(_: int, cause: str) -> None:
            if cause != NO_TEXT:
                self._source.reject(number, cause)

        return list(self.papers_within(io.StringIO(line), reject))

    def papers_within(
        self, text: IO[str], reject: Callable[[int, str], None]
    ) -> Iterator[Record | Address]:
        scanner, depth_of_papers = Scanner(text, reject), 0
        for value, line, depth, listed in scanner:
            if papers := [paper for row in _rows(value) if (paper := self.paper(row))]:
                depth_of_papers = depth
                scanner.skip()
                yield from papers
            elif is_reply(value):
                scanner.skip()
            elif listed and depth == depth_of_papers and not _holds_objects(value):
                reject(line, NO_TEXT)

    def check_choices(self) -> None:
        if self._unseen and self._names:
            raise Unreadable(no_such_column(f"'{min(self._unseen)}'", self._names))


def is_reply(value: object) -> bool:
    """An OpenReview review or comment has a title too."""
    return isinstance(value, dict) and bool(value.get("replyto"))


def _is_collection(value: Mapping[str, Any], has_abstract: bool) -> bool:
    """A list of papers may have a title and a description of its own."""
    lists = (value[name] for name in _LISTS.intersection(value) if isinstance(value[name], list))
    firsts = [flatten(items[0]) for items in lists if items and isinstance(items[0], dict)]
    if has_abstract and "description" not in value:
        return False
    return any(layout_of(tuple(first)).has_text for first in firsts)


def _holds_objects(value: Mapping[str, Any]) -> bool:
    return any(isinstance(value[name], list | dict) for name in _LISTS.intersection(value))


def _rows(value: dict[str, Any]) -> list[dict[str, Any]]:
    """A data frame's dump has an object for each column. Any other object is one row."""
    columns = list(value.values())
    if not all(isinstance(column, dict) and "0" in column for column in columns):
        return [value]
    return [{name: column.get(row) for name, column in value.items()} for row in columns[0]]
