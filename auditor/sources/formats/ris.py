"""Reads RIS, and the similar tagged exports of Web of Science, PubMed and EndNote."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from auditor.model import Record
from auditor.sources.columns import record_of
from auditor.sources.source import (
    NO_TEXT,
    Source,
    Unreadable,
)

_FIELD_OF = {
    "TY": "type",
    "TI": "title",
    "T1": "primary title",
    "AB": "abstract",
    "N2": "summary",
    "ID": "id",
    "AN": "accession number",
    "DO": "doi",
    "DA": "date",
    "PY": "year",
    "Y1": "publication year",
    "T2": "venue",
    "JF": "journal",
    "JO": "journal title",
    "BT": "booktitle",
    "N1": "note",
    "RN": "annotation",
    "UR": "url",
    "LK": "link",
    "L1": "pdf",
    "VL": "volume",
    "PB": "publisher",
    "LA": "language",
}
# Scopus puts a paper's whole bibliography, among other things, into notes.
_FOREIGN_NOTE = re.compile(r"(?:^|; )(?:References|Funding \w+|Correspondence Address)\b[ \d]*:")


class Dialect(NamedTuple):
    """One tagged format, with the RIS tag for each of its own tags."""

    first: re.Pattern[str]  # the line that opens a record
    line: re.Pattern[str]  # a tag and its text
    ris_tags: Mapping[str, str]


def _dialect(first: str, line: str, ris_tags: str) -> Dialect:
    pairs = (pair.partition("=") for pair in ris_tags.split())
    tags = {own: ris or own for own, _, ris in pairs}
    return Dialect(re.compile(first, re.MULTILINE), re.compile(line), tags)


_DIALECTS = (
    _dialect(r"^[ \t]*TY {1,2}- ", r"\s*([A-Z][A-Z0-9]) {1,2}-(?: |$)(.*)", " ".join(_FIELD_OF)),
    _dialect(
        r"^PT [A-Z][ \t]*$", r"([A-Z][A-Z0-9])(?: |$)(.*)", "PT=TY TI AB DI=DO UT=AN PY SO=T2 LA"
    ),
    _dialect(r"^PMID- \d", r"([A-Z]{2,4}) {0,2}- (.*)", "PMID=AN TI AB AID=DO LID=DO DP=DA JT=T2"),
    _dialect(r"^%0 [A-Z]", r"%(\S) (.*)", "0=TY T=TI X=AB R=DO D=PY J=T2 B=BT U=UR Z=N1 F=ID"),
)


def recognises(source: Source) -> bool:
    return _dialect_of(source) is not None


def _dialect_of(source: Source) -> Dialect | None:
    return next((each for each in _DIALECTS if each.first.search(source.opening, 0, 2000)), None)


def read(source: Source) -> Iterator[Record]:
    dialect = _dialect_of(source)
    if dialect is None:
        raise Unreadable("it is not RIS: no record opens with 'TY  - '")
    for number, lines in source.entries(dialect.first):
        if record := record_of(_fields(lines, dialect), source.choices):
            yield record
        else:
            source.reject(number, NO_TEXT)


def _fields(lines: list[str], dialect: Dialect) -> dict[str, str]:
    """One entry's text by field name. Line breaks are kept, since they may lie inside links."""
    parts: dict[str, list[str]] = {}
    tag = None
    for line in map(str.rstrip, lines):
        if tagged := dialect.line.match(line):
            tag, line = dialect.ris_tags.get(tagged[1]), tagged[2]
        if tag:
            parts.setdefault(_FIELD_OF[tag], []).append(line.strip())
    fields = {name: "\n".join(texts).strip() for name, texts in parts.items()}
    if notes := parts.get("note"):
        fields["note"] = _FOREIGN_NOTE.split("\n".join(notes).replace("\nRef", "; Ref"))[0]
    return fields
