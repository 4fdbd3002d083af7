"""Reads a list of papers' ids and addresses."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from auditor.sources.lookup.addresses import Address, parse_address
from auditor.sources.source import Source

_COMMENT = re.compile(r"(?:^|\s)#.*")
_WORD = re.compile(r"(?:(?:pmid|pmcid|doi):?\s+)?[^\s,;\"'<>\[\]]+", re.IGNORECASE)
_CATEGORY = re.compile(r" \[[\w.-]+$")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)])\s+")
_HEADER = re.compile(r"\W*(?:doi|pmid|pmcid|pubmed ?id|arxiv(?: ?id)?|id|identifier)s?\W*", re.I)
_PUBMED = re.compile(r"pmid|pubmed", re.IGNORECASE)
_LABEL = re.compile(r"(?:title|abstract)\s*:", re.IGNORECASE)


def recognises(source: Source) -> bool:
    lines = [text for line in source.opening.split("\n")[:200] if (text := _bare(line))]
    of_pubmed = _is_of_pubmed(source)
    named = sum(len(line) for line in lines if _addresses(line, of_pubmed))
    prose = any(len(line.split()) > 8 and not _addresses(line, of_pubmed) for line in lines)
    is_labelled = any(map(_LABEL.match, lines))
    return named > 0 and not is_labelled and (not prose or named >= sum(map(len, lines)) / 2)


def read(source: Source) -> Iterator[Address]:
    of_pubmed = _is_of_pubmed(source)
    for number, line in enumerate(source.lines(), 1):
        if (text := _bare(line)) and not _HEADER.fullmatch(text):
            addresses = _addresses(text, of_pubmed)
            if not addresses:
                advice = "; write a PubMed id as PMID:NUMBER" if text.isdecimal() else ""
                source.reject(number, f"not a paper's id or address: {text[:60]!r}{advice}")
            yield from addresses


def _is_of_pubmed(source: Source) -> bool:
    """Whether the file's name or first line says that bare numbers are PMIDs, as PubMed's does."""
    first = source.opening.partition("\n")[0]
    is_header = first.startswith("#") or _HEADER.fullmatch(first)
    return bool(_PUBMED.search(f"{PurePath(source.name).name} {first if is_header else ''}"))


def _bare(line: str) -> str:
    return _BULLET.sub("", _COMMENT.sub("", line).strip(" \t\n\x1a[],;"))


def _addresses(text: str, of_pubmed: bool) -> list[Address]:
    """The addresses on a line, or none if it holds anything else."""
    found = [
        parse_address(f"PMID:{word}" if of_pubmed and word.isdecimal() else word)
        for word in _WORD.findall(text)
    ]
    if not all(found):
        found = [parse_address(_CATEGORY.sub("", text).strip("\"'"))]
    return [address for address in found if address]
