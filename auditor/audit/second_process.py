"""Lends a long job a second core. The job must be able to do without it."""

import gc
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

from auditor.common.processes import ChildProcesses

MAX_SECONDS = 3600  # for one call

T = TypeVar("T")


class SecondProcess(ExitStack):
    """Makes calls in a child process, one after another. Closing it stops them."""

    def __init__(self) -> None:
        super().__init__()
        self._thread = ThreadPoolExecutor(1)
        self._children = ChildProcesses()
        self.callback(self._thread.shutdown, cancel_futures=True)
        self.callback(self._children.close)
        self.submit(gc.set_threshold, *gc.get_threshold())

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """A call that fails does not say why. Make it again in this process, and it will."""
        return self._thread.submit(self._children.call, MAX_SECONDS, function, *arguments)


def has_second_core() -> bool:
    return (os.cpu_count() or 1) > 1
