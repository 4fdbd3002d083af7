"""How far a job has come. The job writes it; a display may read it from another thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class Allowance(NamedTuple):
    """What is left of a service's rate limit."""

    service: str
    remaining: int | None
    wait: float  # seconds until it takes another request


class Cancelled(BaseException):
    """The caller has stopped waiting for the job."""


@dataclass
class Progress:
    """A job's stage and count, and where its warnings go."""

    warn: Callable[[str], None]
    stage: str = ""
    done: int = 0
    total: int | None = None
    allowances: Callable[[], list[Allowance]] = list
    cancelled: bool = False

    def begin(self, stage: str, total: int | None = None) -> None:
        self.stage, self.done, self.total = stage, 0, total

    def expect(self, more: int) -> None:
        self.total = (self.total or 0) + more

    def advance(self, count: int = 1) -> None:
        """Counts work as done. This is also where a cancelled job stops."""
        if self.cancelled:
            raise Cancelled
        self.done += count
