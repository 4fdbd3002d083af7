"""Finds the links and claims of many records. A second process shares a long input."""

import gc
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing

from msgspec import msgpack

from auditor import mentions
from auditor.common.processes import ChildProcesses
from auditor.model import Mentions, Paper, Passage, Record

PART = 500_000  # characters; enough that sending them is a small share of the work
PER_RECORD = 200  # characters that a record counts for besides its text
LONG_INPUT = 4  # parts; a shorter one is read before a second process has started
PARTS_AHEAD = 10
PARTS_SENT = 6  # and not yet read; enough that the second process never waits
MAX_SECONDS = 3600  # for one part

Batch = list[Record | Paper]
_Text = tuple[Sequence[Passage], str | None, str | None, str]
_Found = list[Mentions] | Future[bytes]


def with_mentions(
    batches: Iterator[Batch], may_read_ahead: Callable[[], bool]
) -> Generator[tuple[Batch, list[Mentions]], None, None]:
    """Yields the batches in order, with their mentions. A long input comes in larger batches."""
    size = 0
    for batch in batches:
        yield batch, _read(_texts(batch))
        size += _size(batch)
        if size > LONG_INPUT * PART and (os.cpu_count() or 1) > 1 and may_read_ahead():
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
    """Gives the second process a part whenever it has room, and reads the others here.

    The thread only passes bytes on, so that the process never waits for it to get the interpreter.
    """
    with ThreadPoolExecutor(1) as thread, closing(ChildProcesses()) as child:

        def send(packed: bytes) -> Future[bytes]:
            return thread.submit(child.call, MAX_SECONDS, _read_packed, packed)

        thread.submit(child.call, MAX_SECONDS, gc.set_threshold, *gc.get_threshold())
        calls = deque([send(msgpack.encode([]))] * PARTS_SENT, maxlen=PARTS_SENT)
        ahead: deque[tuple[Batch, _Found]] = deque()
        for part in parts:
            has_room = calls[0].done() and not calls[0].exception()
            if has_room and (packed := _packed(part)):
                calls.append(send(packed))
                ahead.append((part, calls[-1]))
            else:
                ahead.append((part, _read(_texts(part))))
            if len(ahead) > PARTS_AHEAD:
                yield _finished(*ahead.popleft())
        while ahead:
            yield _finished(*ahead.popleft())


def _packed(part: Batch) -> bytes | None:
    """The texts as MessagePack, which takes a quarter of pickle's time. None if it refuses one."""
    try:
        return msgpack.encode(_texts(part))
    except UnicodeError:
        return None


def _read_packed(texts: bytes) -> bytes:
    """Most papers mention nothing, and None is much quicker to send for them."""
    found = _read(msgpack.decode(texts, type=list[_Text]))
    return msgpack.encode([None if each is mentions.NOTHING else each for each in found])


def _finished(part: Batch, found: _Found) -> tuple[Batch, list[Mentions]]:
    """A call that fails in the second process does not say why, so it is made again here."""
    if not isinstance(found, Future):
        return part, found
    if found.exception():
        return part, _read(_texts(part))
    sent = msgpack.decode(found.result(), type=list[Mentions | None])
    return part, [each or mentions.NOTHING for each in sent]


def _texts(batch: Batch) -> list[_Text]:
    """A stored paper has been read already, and stands here as no text."""
    return [
        (item.passages if isinstance(item, Record) else (), item.doi, item.title, item.authors)
        for item in batch
    ]


def _read(texts: list[_Text]) -> list[Mentions]:
    return [mentions.read(*text) for text in texts]


def _size(batch: Batch) -> int:
    records = [item for item in batch if isinstance(item, Record)]
    lengths = [len(passage.text) for record in records for passage in record.passages]
    return PER_RECORD * len(batch) + sum(lengths)
