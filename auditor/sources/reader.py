"""Reads the inputs in order, and names whatever in them cannot be read."""

import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from itertools import groupby
from pathlib import Path
from typing import Self, cast

from auditor.model import AuditError, Record
from auditor.sources import folders
from auditor.sources.columns import check_columns
from auditor.sources.formats import registry
from auditor.sources.lookup.addresses import Address, parse_address
from auditor.sources.pdf.pool import PdfFile, PdfPool
from auditor.sources.source import TOO_DEEP, Papers, Source, Unreadable

STANDARD_INPUT = "-"


_MAX_HELD = 1000


class Problems:
    """Warns of one file's bad records.

    Warnings wait for the file's first paper, so that a file of the wrong kind costs only one line.
    """

    def __init__(self, name: str, warn: Callable[[str], None]) -> None:
        self._name, self._warn = name, warn
        self._held: list[str] = []
        self._count = 0
        self._has_paper = False

    def reject(self, line: int, cause: str) -> None:
        warning = f"{self._name}:{line}: {cause}"
        self._count += 1
        if self._has_paper:
            self._warn(warning)
        elif len(self._held) < _MAX_HELD:
            self._held.append(warning)

    def found_paper(self) -> None:
        self._has_paper = True
        for warning in self._held:
            self._warn(warning)
        if unnamed := self._count - len(self._held):
            self._warn(f"{self._name}: {unnamed} more bad records stand before the first paper")

    @contextmanager
    def caught(self) -> Iterator[None]:
        """Turns a failure to read the file into a warning."""
        try:
            yield
        except Unreadable as error:
            self.fail(str(error))
        except RecursionError:
            self.fail(TOO_DEEP)
        except (OSError, EOFError, zlib.error) as error:
            self.fail(getattr(error, "strerror", None) or "its gzip data is damaged or cut short")

    def fail(self, cause: str | None) -> None:
        """Says why reading has stopped. With no cause, the file has ended without a paper."""
        if self._has_paper:
            self._warn(f"{self._name}: the rest was not read: {cause}")
        elif cause or not self._held:
            self._warn(f"{self._name}: {cause or 'it holds no title, abstract or arXiv id'}")
        elif self._count == 1:
            self._warn(self._held[0])
        else:
            self._warn(f"{self._held[0]}; none of its {self._count} records could be read")


class Reader:
    """Turns files, folders and addresses into records and addresses.

    `columns` maps a field to the user's header for it, `scheduler` is the address of a Dask
    cluster to read PDFs on, and `warn` is given one line for each file or record left out.
    """

    def __init__(
        self, columns: Mapping[str, str], scheduler: str | None, warn: Callable[[str], None]
    ) -> None:
        self._choices = check_columns(columns)
        self._warn = warn
        self._pool = PdfPool(scheduler, warn)

    def __enter__(self) -> Self:
        self._pool.connect()
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()

    def read(self, inputs: Iterable[str]) -> Papers:
        """Streams the inputs' papers in order. An input that is not there is refused at once."""
        return self._read_all([_located(name) for name in inputs])

    def read_pdfs(self, files: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, Record]]:
        """The name and record of each PDF that can be read, in order."""
        for name, outcome in self._pool.read(files):
            if isinstance(outcome, Record):
                yield name, outcome
            else:
                self._warn(f"{name}: {outcome}")

    def _read_all(self, inputs: list[Address | Path | None]) -> Papers:
        # PDFs that follow one another are read side by side.
        for are_pdfs, run in groupby(self._opened(inputs), lambda it: isinstance(it, tuple)):
            if are_pdfs:
                yield from (record for _, record in self.read_pdfs(cast(Iterator[PdfFile], run)))
            else:
                for papers in cast(Iterator[Papers], run):
                    yield from papers

    def _opened(self, inputs: list[Address | Path | None]) -> Iterator[PdfFile | Papers]:
        """Opens each file in turn. It stays open until the next is asked for."""
        for place in inputs:
            if isinstance(place, Address):
                yield iter([place])
            elif place and place.is_dir():
                path = None
                for path in folders.files_in(place, self._warn):
                    yield from self._open(path)
                if path is None:
                    self._warn(f"{place}: the folder holds no file of a kind that can be read")
            else:
                yield from self._open(place)

    def _open(self, path: Path | None) -> Iterator[PdfFile | Papers]:
        name = str(path or "standard input")
        problems = Problems(name, self._warn)
        with problems.caught(), path.open("rb") if path else nullcontext(sys.stdin.buffer) as file:
            source = Source(name, file, problems.reject, self._choices, path)
            yield (name, source.content()) if registry.is_pdf(source) else _papers(source, problems)


def _located(name: str) -> Address | Path | None:
    """What an input names; None is standard input. A file wins over an address spelt the same."""
    if name == STANDARD_INPUT:
        if sys.stdin is None:
            raise AuditError("standard input is closed")
        return None
    if os.path.exists(name):  # noqa: PTH110 (Path.exists raises for a long query)
        return Path(name)
    if address := parse_address(name):
        return address
    if name.lower().startswith(("http://", "https://")):
        raise AuditError(
            f"{name}: only arXiv papers and Hugging Face paper pages are read by address;"
            " download the file and name that"
        )
    raise AuditError(f"{name}: no such file or folder")


def _papers(source: Source, problems: Problems) -> Papers:
    with problems.caught():
        papers = registry.read(source)
        if (first := next(papers, None)) is None:
            problems.fail(None)
        else:
            problems.found_paper()
            yield first
            yield from papers
