"""Finds the objects in a JSON text of any size, and carries on after a broken one."""

import json
import re
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

from auditor.sources.source import MAX_DEPTH, MAX_RECORD, TOO_DEEP, TOO_LARGE, Unreadable

DECODER = json.JSONDecoder(strict=False)  # people paste tabs and line breaks into strings

# A string cannot hold this, since its quotes would be escaped.
_OBJECT = re.compile(r'\{\s*+"(?:[^"\\]|\\.){0,500}+"\s*+:')
_LONGEST_START = 1024
_USUAL_SIZE = 1 << 14


class Found(NamedTuple):
    value: dict[str, Any]
    line: int
    depth: int  # the number of objects around it
    listed: bool  # whether it is an element of an array


def not_json(error: ValueError) -> str:
    cause = getattr(error, "msg", "Bad number").removesuffix(" at").removesuffix(" starting")
    return f"not valid JSON ({cause[0].lower()}{cause[1:]})"


class Scanner:
    """Yields each object, then the objects inside it, unless `skip` is called first."""

    def __init__(self, text: IO[str], reject: Callable[[int, str], None]) -> None:
        self._text, self._reject = text, reject
        self._buffer, self._position, self._line = "", 0, 1
        self._ends: list[int] = []  # of the objects around the position
        self._exhausted = False

    def __iter__(self) -> Iterator[Found]:
        while (listed := self._next_object()) is not None:
            start = self._position
            self._ends = [end for end in self._ends if end > start]
            if len(self._ends) >= MAX_DEPTH:
                raise Unreadable(TOO_DEEP)
            value, length = self._decode()
            self._ends.append(start + length)
            if value is not None:
                yield Found(value, self._line, len(self._ends) - 1, listed)
            self._move_to(max(self._position, start + 1))

    def skip(self) -> None:
        self._move_to(self._ends[-1])

    def _next_object(self) -> bool | None:
        """Moves to the next object and tells whether it is listed. None at the end."""
        line = self._line
        self._fill()
        while not (match := _OBJECT.search(self._buffer, self._position)):
            if self._exhausted:
                return None
            self._reject(line, TOO_LARGE)
            self._move_to(len(self._buffer) - _LONGEST_START)
            self._fill()
        before = self._buffer[self._position : match.start()].rstrip()
        self._move_to(match.start())
        self._fill()
        return before.endswith(("[", ","))

    def _decode(self) -> tuple[dict[str, Any] | None, int]:
        """The object here and its length; if it is broken or too large, how far it was read."""
        for size in (_USUAL_SIZE, MAX_RECORD // 10, MAX_RECORD):
            window = self._buffer[self._position : self._position + size]
            try:
                return DECODER.raw_decode(window)
            except RecursionError:
                raise Unreadable(TOO_DEEP) from None
            except ValueError as error:
                stop = getattr(error, "pos", 1)
                if len(window) < size or not (stop > size - 10 or "Unterminated" in str(error)):
                    if self._position + stop not in self._ends:  # an outer object has said it
                        self._reject(self._line + window.count("\n", 0, stop), not_json(error))
                    return None, stop
        if not _OBJECT.search(window, 1):
            self._reject(self._line, TOO_LARGE)
        return None, MAX_RECORD

    def _move_to(self, position: int) -> None:
        self._line += self._buffer.count("\n", self._position, position)
        self._position = position

    def _fill(self) -> None:
        if self._exhausted or len(self._buffer) - self._position >= MAX_RECORD:
            return
        wanted = MAX_RECORD + MAX_RECORD // 4 - (len(self._buffer) - self._position)
        more = self._text.read(wanted)
        self._exhausted = len(more) < wanted
        self._ends = [end - self._position for end in self._ends]
        self._buffer, self._position = self._buffer[self._position :] + more, 0
