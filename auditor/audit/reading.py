"""Finds the links and claims of many records. A second process shares a long input."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future

from auditor import mentions
from auditor.audit.second_process import SecondProcess, has_second_core
from auditor.model import Mentions, Paper, Passage, Record

PART = 2_000_000  # characters; enough that sending them is a small share of the work
PARTS_AHEAD = 3

Batch = list[Record | Paper]
_Text = tuple[Sequence[Passage], str | None, str | None]


def with_mentions(
    batches: Iterator[Batch], may_read_ahead: Callable[[], bool]
) -> Generator[tuple[Batch, list[Mentions]], None, None]:
    """The batches in order, each with what its items mention. A long input's are joined."""
    size = 0
    for batch in batches:
        yield batch, _read(_texts(batch))
        size += _size(batch)
        if size > PART and has_second_core() and may_read_ahead():
            yield from _shared(_parts(batches, may_read_ahead))


def _parts(batches: Iterator[Batch], may_read_ahead: Callable[[], bool]) -> Iterator[Batch]:
    part: Batch = []
    size = 0
    for batch in batches:
        part += batch
        size += _size(batch)
        if not may_read_ahead():
            break
        if size > PART:
            yield part
            part, size = [], 0
    yield part


def _shared(parts: Iterator[Batch]) -> Iterator[tuple[Batch, list[Mentions]]]:
    with SecondProcess() as second:
        started = second.submit(_read, [])
        ahead: deque[tuple[Batch, Future[list[Mentions]] | None]] = deque()
        for part in parts:
            pending = sum(not future.done() for _, future in ahead if future)
            has_room = started.done() and not started.exception() and pending < 2
            ahead.append((part, second.submit(_read, _texts(part)) if has_room else None))
            if len(ahead) > PARTS_AHEAD:
                yield _finished(*ahead.popleft())
        while ahead:
            yield _finished(*ahead.popleft())


def _finished(part: Batch, future: Future[list[Mentions]] | None) -> tuple[Batch, list[Mentions]]:
    """Whatever the second process had no room for, or failed to read, is read here."""
    return part, future.result() if future and not future.exception() else _read(_texts(part))


def _texts(batch: Batch) -> list[_Text]:
    """A stored paper has been read already, and stands here as no text."""
    return [(it.passages if isinstance(it, Record) else (), it.doi, it.title) for it in batch]


def _read(texts: list[_Text]) -> list[Mentions]:
    return [mentions.read(*text) for text in texts]


def _size(batch: Batch) -> int:
    records = [it for it in batch if isinstance(it, Record)]
    return 200 * len(batch) + sum([len(it.text) for record in records for it in record.passages])
