"""Runs tasks on an existing Dask cluster, and puts its failures into plain words."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

from auditor.model import AuditError

CONNECT_SECONDS = 10.0

_RECOUNT_SECONDS = 5.0

T = TypeVar("T")


class Cluster:
    """A connection to a scheduler. Every failure is raised as an `AuditError`."""

    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        try:
            import distributed
        except ImportError:
            raise AuditError(
                "--scheduler needs Dask: install this package with its 'dask' extra"
            ) from None
        self._address = address
        self._counted_at, self._threads = -_RECOUNT_SECONDS, 0
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we name failures
        connect: Any = distributed.Client
        try:
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise AuditError(f"--scheduler: no Dask scheduler answers at {address}") from None
        except (ValueError, TypeError, RuntimeError) as error:
            raise AuditError(f"--scheduler: cannot use {address}: {_first_line(error)}") from None
        self._executor: Executor = self._client.get_executor(pure=False)
        if not self._client.nthreads():
            warn(f"the Dask cluster at {address} has no workers yet; PDFs will wait for one")

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        import dask.config

        # The files travel inside the task, so that the scheduler can resend a lost worker's share.
        quiet = {"distributed.admin.large-graph-warning-threshold": "1 GB"}
        with self._explained(), dask.config.set(quiet):
            return self._executor.submit(function, *arguments)

    def result(self, future: Future[T]) -> T:
        with self._explained():
            return future.result()

    def threads(self) -> int:
        """How many tasks can run at once. Workers come and go, so it is counted now and then."""
        if time.monotonic() - self._counted_at >= _RECOUNT_SECONDS:
            with self._explained():
                self._threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
        return max(self._threads, 1)

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a remote failure can be of any class
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise AuditError(f"the Dask scheduler at {self._address} went away") from None
            raise AuditError(
                f"the Dask cluster at {self._address} could not read PDFs ({_first_line(error)});"
                " its scheduler and workers need this version of the package"
            ) from None


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__
