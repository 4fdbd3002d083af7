"""`auditor links`: reads each paper once and lists its links, with no database."""

from array import array
from collections.abc import Iterator
from typing import IO

import msgspec

from auditor.audit.inputs import InputStream
from auditor.audit.network import Network
from auditor.audit.settings import Access, Inputs
from auditor.model import MAX_NAMESAKES, Paper, Progress, aliases, matches, merged
from auditor.report.json import json_line, paper_row

DROPPED = -1

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Paper).decode


class PaperSpool:
    """Holds papers in a file until the input ends, since a later record may revise any of them."""

    def __init__(self, file: IO[bytes], explain: bool) -> None:
        self._explain = explain
        self._file = file
        self._size = 0
        self._offsets = array("q")
        self._known: dict[int, tuple[int, ...]] = {}  # by an alias's hash, which is smaller

    def add(self, paper: Paper) -> None:
        """Appends the paper, or merges it into an earlier record of itself."""
        names = aliases(paper)
        keys = list(map(hash, names))
        if self._known.keys().isdisjoint(keys):  # the usual case, and far cheaper
            self._known.update(dict.fromkeys(keys, (len(self._offsets),)))
            self._offsets.append(self._write(paper))
        else:
            self._add_namesake(paper, names)

    def _add_namesake(self, paper: Paper, names: list[str]) -> None:
        if known := matches(paper, names, self._known_as, self._load):
            number, *duplicates = known
            revised = self._load(number)
            for other in (*map(self._load, duplicates), paper):
                names += aliases(other)
                revised = merged(revised, other)
            for duplicate in duplicates:
                self._offsets[duplicate] = DROPPED
            self._offsets[number] = self._write(revised)
        else:
            number = len(self._offsets)
            self._offsets.append(self._write(paper))
        for key in map(hash, names):
            namesakes = self._known.get(key, ())
            if number not in namesakes and len(namesakes) < MAX_NAMESAKES:
                self._known[key] = (*namesakes, number)

    def lines(self) -> Iterator[bytes]:
        for offset in self._offsets:
            if offset != DROPPED:
                self._file.seek(offset)
                yield self._file.readline()

    def _known_as(self, alias: str) -> list[int]:
        return [n for n in self._known.get(hash(alias), ()) if self._offsets[n] != DROPPED]

    def _write(self, paper: Paper) -> int:
        """Writes two lines: the row to print, and the whole paper in case it is revised."""
        offset = self._size
        row = json_line(paper_row(paper, self._explain))
        self._size += self._file.write(b"%b%b\n" % (row, _encode(paper)))
        return offset

    def _load(self, number: int) -> Paper:
        self._file.seek(self._offsets[number])
        self._file.readline()
        paper = _decode(self._file.readline())
        self._file.seek(self._size)
        return paper


def list_links(
    inputs: Inputs, access: Access, progress: Progress, spool: IO[bytes], explain: bool
) -> tuple[Iterator[bytes], list[str]]:
    """Gives a line of JSON for each paper, and the reasons why some papers may be lacking.

    The lines can be read while `spool` is open.
    """
    papers = PaperSpool(spool, explain)
    with Network(access, progress) as network, InputStream(inputs, network, progress) as reading:
        for paper in reading.papers():
            papers.add(paper)
        return papers.lines(), network.unfinished
