"""Reads Scopus's "Plain text" export, whose records open with lines that have no label."""

import re
from collections.abc import Iterator

from auditor.model import Record
from auditor.sources.source import Source

_OPENING = re.compile(r"\s*Scopus\s+EXPORT DATE:")
_CITATION = re.compile(
    r"\((?P<year>[12]\d{3})\)(?: (?P<venue>.*?))?(?:, (?:\d|pp\.|art\.|Cited)|$)"
)
_LABELLED = re.compile(r"([A-Z][A-Z /]{1,40}): ?(.*)")
_LABELS = {"DOI", "ABSTRACT", "DOCUMENT TYPE", "PUBMED ID", "LANGUAGE OF ORIGINAL DOCUMENT"}
_EID = re.compile(r"scopus\.com/\S*?eid=([\w.-]+)")


def recognises(source: Source) -> bool:
    return bool(_OPENING.match(source.opening))


def read(source: Source) -> Iterator[Record]:
    return source.records(_entries(source))


def _entries(source: Source) -> Iterator[tuple[int, dict[str, str]]]:
    """A record is known by a line such as "(2024) Journal", which follows its title."""
    fields: dict[str, str] = {}
    paragraph: list[str] = []  # its last few lines
    start = 0
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        if paragraph and (citation := _CITATION.match(line)):
            if fields:
                yield start, fields
            start = number - len(paragraph)
            fields = {"title": paragraph[-1], "authors": _authors(paragraph[:-1])}
            fields |= citation.groupdict("")
        elif (labelled := _LABELLED.match(line)) and labelled[1] in _LABELS and fields:
            fields.setdefault(labelled[1], labelled[2])
        elif fields and (address := _EID.search(line)):
            fields.setdefault("eid", address[1])
        paragraph = [*paragraph[-3:], line] if line else []
    if fields:
        yield start, fields


def _authors(lines: list[str]) -> str:
    """The full names without their Scopus ids, or else the short ones."""
    full = (line.partition(": ")[2] for line in lines if line.startswith("AUTHOR FULL NAMES"))
    return re.sub(r" \(\d+\)", "", next(full, "".join(lines[:1])))
