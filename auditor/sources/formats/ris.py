"""RIS, and its kin from Web of Science, PubMed and EndNote, which are respelt as RIS."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from auditor.model import Record
from auditor.sources.columns import record_of
from auditor.sources.source import MAX_RECORD, TOO_LARGE, Source, Unreadable
from auditor.sources.tables import NO_TEXT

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
_OTHER = "ZZ"
# Scopus puts a paper's whole bibliography, among other things, into notes.
_FOREIGN_NOTE = re.compile(r"(?:^|; )(?:References|Funding \w+|Correspondence Address)\b[ \d]*:")


class Dialect(NamedTuple):
    first: re.Pattern[str]  # the line that opens a record
    line: re.Pattern[str]  # a tag and its text
    ris_tags: Mapping[str, str]


def _dialect(first: str, line: str, ris_tags: str) -> Dialect:
    pairs = (pair.partition("=") for pair in ris_tags.split())
    tags = {own: ris or own for own, _, ris in pairs}
    return Dialect(re.compile(first, re.MULTILINE), re.compile(line), tags)


_DIALECTS = (
    _dialect(r"^[ \t]*TY {1,2}- ", r"\s*([A-Z][A-Z0-9]) {1,2}-(?: |$)(.*)", " ".join(_FIELD_OF)),
    _dialect(r"^PT [A-Z]$", r"([A-Z][A-Z0-9])(?: |$)(.*)", "PT=TY TI AB DI=DO UT=AN PY SO=T2 LA"),
    _dialect(r"^PMID- \d", r"([A-Z]{2,4}) {0,2}- (.*)", "PMID=AN TI AB AID=DO LID=DO DP=DA JT=T2"),
    _dialect(r"^%0 [A-Z]", r"%(\S) (.*)", "0=TY T=TI X=AB R=DO D=PY J=T2 B=BT U=UR Z=N1 F=ID"),
)


def recognises(source: Source) -> bool:
    return _dialect_of(source) is not None


def _dialect_of(source: Source) -> Dialect | None:
    return next((each for each in _DIALECTS if each.first.search(source.opening, 0, 2000)), None)


def read(source: Source) -> Iterator[Record]:
    from rispy import RisParser  # type: ignore[import-untyped]

    dialect = _dialect_of(source)
    if dialect is None:
        raise Unreadable("it is not RIS: no record opens with 'TY  - '")
    # As lists, fields keep their line breaks, which may lie inside links.
    parser = RisParser(
        mapping=_FIELD_OF,
        list_tags=list(_FIELD_OF),
        delimiter_tags_mapping={},
        skip_unknown_tags=True,
    )
    choices = tuple(source.columns.items())
    for number, lines in _records(source, dialect):
        [entry] = parser.parse_lines(iter(["TY  - ", *lines, "ER  - "]))
        if record := record_of(_fields(entry), choices):
            yield record
        else:
            source.reject(number, NO_TEXT)


def _records(source: Source, dialect: Dialect) -> Iterator[tuple[int, list[str]]]:
    """Split where a record opens, so that a missing end tag costs nothing."""
    lines: list[str] = []
    start = size = 0
    tag = _OTHER
    for number, line in enumerate(source.lines(), 1):
        line = line.rstrip()
        if dialect.first.match(line):
            if lines:
                yield start, lines
            start, size, lines = number, 0, []
        if tagged := dialect.line.match(line):
            tag, line = dialect.ris_tags.get(tagged[1], _OTHER), tagged[2]
        size += len(line)
        if start and size > MAX_RECORD:
            source.reject(start, TOO_LARGE)
            start, lines = 0, []
        if start:
            lines.append(f"{tag}  - {line}")
    if lines:
        yield start, lines


def _fields(entry: Mapping[str, str | list[str]]) -> dict[str, str]:
    fields = {name: "\n".join(lines).strip() for name, lines in entry.items()}
    if notes := entry.get("note"):
        fields["note"] = _FOREIGN_NOTE.split("\n".join(notes).replace("\nRef", "; Ref"))[0]
    return fields
