"""Reads a list of arXiv ids and addresses."""

import re
from collections.abc import Iterator

from auditor.sources.lookup.addresses import Address, parse_address
from auditor.sources.source import Source

_COMMENT = re.compile(r"(?:^|\s)#.*")
_WORD = re.compile(r"[^\s,;\"'<>\[\]]+")
_CATEGORY = re.compile(r" \[[\w.-]+$")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)])\s+")


def recognises(source: Source) -> bool:
    lines = [text for line in source.opening.split("\n")[:200] if (text := _bare(line))]
    named = sum(len(line) for line in lines if _addresses(line))
    prose = any(len(line.split()) > 8 and not _addresses(line) for line in lines)
    return named > 0 and (not prose or named >= sum(map(len, lines)) / 2)


def read(source: Source) -> Iterator[Address]:
    for number, line in enumerate(source.lines(), 1):
        if text := _bare(line):
            addresses = _addresses(text)
            if not addresses:
                source.reject(number, f"not an arXiv id or a paper's address: {text[:60]!r}")
            yield from addresses


def _bare(line: str) -> str:
    return _BULLET.sub("", _COMMENT.sub("", line).strip(" \t\n\x1a[],;"))


def _addresses(text: str) -> list[Address]:
    """The addresses on a line, or none if it holds anything else."""
    found = [parse_address(word) for word in _WORD.findall(text)]
    if not all(found):
        found = [parse_address(_CATEGORY.sub("", text))]
    return [address for address in found if address]
