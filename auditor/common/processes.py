"""Runs a function in a child process, so that a crash or a hang costs only that call.

`multiprocessing` would import the caller's main script again, cannot stop one stuck task, and is
not allowed inside a Dask worker.
"""

import faulthandler
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar, cast

from auditor.model import AuditError

MAX_MEMORY = 2_000_000_000

T = TypeVar("T")


class Crashed(Exception):
    """The child died during the call."""


class ChildProcesses:
    """One process for each thread that is calling. A process serves many calls."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._all: set[_Child] = set()
        self._idle: list[_Child] = []
        self._closed = False

    def call(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        """Calls in a child. Raises `Crashed`, `TimeoutError`, or `CancelledError` once closed."""
        child, start = self._take(), time.monotonic()
        try:
            result = child.call(seconds, function, arguments)
        except (OSError, EOFError, pickle.UnpicklingError):
            child.release()
            with self._lock:
                self._all.discard(child)
            if self._closed:
                raise CancelledError from None
            if not child.has_started:
                raise AuditError(f"cannot start {sys.executable} for a child process") from None
            raise (TimeoutError if time.monotonic() - start >= seconds else Crashed) from None
        with self._lock:
            self._idle.append(child)
            if self._closed:
                child.release()
        return cast(T, result)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for child in self._all:
                child.process.kill()  # which wakes the thread that waits for it
            for child in self._idle:
                child.release()

    def _take(self) -> "_Child":
        with self._lock:
            if self._closed:
                raise CancelledError
            if self._idle:
                return self._idle.pop()
            self._all.add(child := _Child())
            return child


class _Child:
    """One process, which takes pickled calls on its standard input."""

    def __init__(self) -> None:
        # The caller may have found this package through a path of its own.
        path = [*filter(None, sys.path), str(Path(__file__).parents[2])]
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path))},
            start_new_session=True,  # Ctrl-C is for the parent, and must not look like a crash
        )
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = cast(IO[bytes], self.process.stdout)
        self.has_started = False

    def call(self, *request: object) -> object:
        self.has_started = self.has_started or pickle.load(self._replies)
        _send(request, self._requests)
        return pickle.load(self._replies)

    def release(self) -> None:
        self.process.kill()
        self.process.wait()
        self._replies.close()
        with suppress(OSError):
            self._requests.close()


def serve() -> None:
    """The child's main loop, which answers calls until the parent goes."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints stays out of the replies
    _limit_resources()
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    _send(True, replies)
    while True:
        seconds, function, arguments = requests.get()
        faulthandler.dump_traceback_later(seconds, exit=True)  # works even while C code spins
        result = function(*arguments)
        faulthandler.cancel_dump_traceback_later()
        _send(result, replies)


def _listen(requests: queue.SimpleQueue[Any]) -> None:
    """Queues the calls, and exits when the pipe closes, so that no child outlives its parent."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in (resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, MAX_MEMORY):
            with suppress(ValueError, OSError):  # it may be lower already
                resource.setrlimit(limit, (most, most))


def _send(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))  # in one go, without the GIL
    pipe.flush()
