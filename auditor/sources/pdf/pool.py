"""Keeps an executor busy with PDFs, and hands back their records in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from auditor.common.processes import ChildProcesses, Crashed
from auditor.model import Record
from auditor.sources.pdf.cluster import Cluster
from auditor.sources.source import MEGABYTE, Unreadable

MAX_SECONDS = 60.0  # for one file
MAX_PROCESSES = 16

_BYTES_IN_FLIGHT = 128 * MEGABYTE
_BATCHES_FOR_A_THREAD = 4
_FILES_IN_A_BATCH = 8
_BYTES_IN_A_BATCH = 4 * MEGABYTE

T = TypeVar("T")

PdfFile = tuple[str, bytes]
"""A name and the content."""

PdfResult = Record | str
"""The paper, or why there is none."""

_WORKERS_CHILDREN = ChildProcesses()  # they last as long as the Dask worker


class _Sent(NamedTuple):
    """A batch of files that a worker has been given."""

    names: list[str]
    size: int
    outcomes: Future[list[PdfResult]]


class _ThisMachine:
    """The local counterpart of `Cluster`: a thread a core, each waiting for its child process."""

    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(self.threads(), "pdf")
        self._children = ChildProcesses()

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        return self._executor.submit(function, *arguments, children=self._children)

    def result(self, future: Future[T]) -> T:
        return future.result()

    def threads(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, MAX_PROCESSES)

    def close(self) -> None:
        self._children.close()
        self._executor.shutdown(cancel_futures=True)


class PdfPool:
    """Reads PDFs on the Dask cluster at `scheduler`, or else in local processes."""

    def __init__(self, scheduler: str | None, warn: Callable[[str], None]) -> None:
        self._scheduler, self._warn = scheduler, warn
        self._workers: Cluster | _ThisMachine | None = None
        self._closed = False

    def connect(self) -> Cluster | _ThisMachine:
        if self._workers is None:
            address = self._scheduler
            self._workers = Cluster(address, self._warn) if address else _ThisMachine()
        return self._workers

    def close(self) -> None:
        """Stops the workers, from any thread. A `read` that is under way ends early."""
        self._closed = True
        if self._workers:
            self._workers.close()

    def read(self, files: Iterable[PdfFile]) -> Iterator[tuple[str, PdfResult]]:
        """Yields each file's name and result in order, and reads only a little ahead."""
        workers = self.connect()
        sent: deque[_Sent] = deque()

        def oldest() -> Iterator[tuple[str, PdfResult]]:
            names, _, outcomes = sent.popleft()
            return zip(names, workers.result(outcomes), strict=True)

        try:
            for batch in _batches(files, _FILES_IN_A_BATCH if self._scheduler else 1):
                outcomes = workers.submit(read_batch, batch, MAX_SECONDS)
                sent.append(_Sent([name for name, _ in batch], _size(batch), outcomes))
                while sent and (sent[0].outcomes.done() or _is_full(sent, workers.threads())):
                    yield from oldest()
            while sent:
                yield from oldest()
        except Exception:
            if not self._closed:
                raise


def _is_full(sent: deque[_Sent], threads: int) -> bool:
    size = sum(each.size for each in sent)
    return len(sent) >= _BATCHES_FOR_A_THREAD * threads or size >= _BYTES_IN_FLIGHT


def _batches(files: Iterable[PdfFile], most: int) -> Iterator[list[PdfFile]]:
    batch: list[PdfFile] = []
    for file in files:
        batch.append(file)
        if len(batch) == most or _size(batch) >= _BYTES_IN_A_BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _size(batch: list[PdfFile]) -> int:
    return sum(len(content) for _, content in batch)


def read_batch(
    files: list[PdfFile], seconds: float, children: ChildProcesses | None = None
) -> list[PdfResult]:
    """Reads each file in a child process. This is the task that a thread or a Dask worker runs."""
    outcomes: list[PdfResult] = []
    for file in files:
        try:
            outcomes.append((children or _WORKERS_CHILDREN).call(seconds, _outcome, *file))
        except TimeoutError:
            outcomes.append(f"the PDF parser did not finish in {seconds:g} seconds")
        except Crashed:
            outcomes.append("the PDF parser crashed on it, or ran out of memory")
    return outcomes


def _outcome(name: str, content: bytes) -> PdfResult:
    from auditor.sources.pdf.paper import read_pdf

    try:
        return read_pdf(name, content)
    except Unreadable as error:
        return str(error)
