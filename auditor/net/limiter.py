"""Keeps requests within a service's allowance."""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from auditor.net.exchange import Quota, QuotaSpent, Service, Stopped

BRIEF_WAIT = 5.0  # part of retrying, whatever the user's limit on waiting
RESET_MARGIN = 1.0  # services round their reset times
SAME_WINDOW = 3.0  # two reset times this close are one


class Clock:
    """Tells the time and sleeps. Tests replace it, so that they need not wait."""

    def now(self) -> float:
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class Limiter:
    """One allowance. Every worker that draws on it pauses together."""

    def __init__(
        self, service: Service, clock: Clock, warn: Callable[[str], None] = lambda message: None
    ) -> None:
        self.service = service
        self.remaining: int | None = None
        self.failures = 0  # requests in a row that failed at every attempt
        self.stopped: Stopped | None = None
        self._clock = clock
        self._warn = warn
        self._has_warned = False
        self._slots = asyncio.Semaphore(service.width)
        self._in_flight = 0
        self._least_told = math.inf  # in this window; replies arrive out of order
        self._resets_at = self._paused_until = -math.inf
        self._starts: deque[float] = deque(maxlen=service.pace[0] if service.pace else 0)

    @property
    def wait(self) -> float:
        """Seconds until the service will take another request."""
        spent = self.remaining is not None and self.remaining <= 0
        until = max(self._paused_until, self._resets_at + RESET_MARGIN if spent else -math.inf)
        return max(0.0, until - self._clock.now())

    @asynccontextmanager
    async def turn(self, max_wait: float, reserve: int | None = None) -> AsyncIterator[None]:
        """Wait until a request may be sent. Raises Stopped rather than wait past `max_wait`.

        With a `reserve`, it raises rather than wait for the quota or leave fewer requests.
        """
        async with self._slots:
            if reserve is not None and not self._can_spare(reserve):
                raise QuotaSpent(f"{self.service.name} has no request to spare.")
            while not self.stopped and (delay := max(self.wait, self._pacing())) > 0:
                if self.wait > max(max_wait, BRIEF_WAIT):
                    self.stopped = self._quota_spent()
                else:
                    self._announce_wait()
                    await self._clock.sleep(delay)
            if self.stopped:
                raise type(self.stopped)(*self.stopped.args)
            self._renew()
            if self.remaining is not None:
                self.remaining = self.remaining - 1 if self.remaining > 0 else None
            self._starts.append(self._clock.now())
            self._in_flight += 1
            try:
                yield
            finally:
                self._in_flight -= 1

    def learn(self, quota: Quota) -> None:
        """Take in the quota that a reply reports, less the requests that are still in flight."""
        now = self._clock.now()
        resets_at = now + quota.resets_in
        if now >= self._resets_at or resets_at > self._resets_at + SAME_WINDOW:
            self._least_told = math.inf
        elif resets_at < self._resets_at - SAME_WINDOW and quota.resets_in < SAME_WINDOW:
            return  # a late reply from the window before
        self._least_told = min(self._least_told, quota.remaining)
        self.remaining = max(0, int(self._least_told) - self._in_flight)
        self._resets_at = resets_at

    def pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, self._clock.now() + seconds)

    def _renew(self) -> None:
        """Begin a new period of an allowance that we must count ourselves."""
        if self.service.allowance and (now := self._clock.now()) >= self._resets_at:
            self.remaining, seconds = self.service.allowance
            self._resets_at = now + seconds

    def _can_spare(self, reserve: int) -> bool:
        is_low = self.remaining is not None and self.remaining <= reserve
        return self.wait <= BRIEF_WAIT and not (is_low and self._clock.now() < self._resets_at)

    def _announce_wait(self) -> None:
        """Say once what would spare a long wait, while the user can still act on it."""
        if self.wait > BRIEF_WAIT and self.service.advice and not self._has_warned:
            self._has_warned = True
            span = f"{self.wait / 60:.0f} min" if self.wait > 120 else f"{self.wait:.0f} s"
            self._warn(f"Waiting {span} for {self.service.name}. {self.service.advice}")

    def _pacing(self) -> float:
        if not self.service.pace or len(self._starts) < self.service.pace[0]:
            return 0.0
        return self._starts[0] + self.service.pace[1] - self._clock.now()

    def _quota_spent(self) -> QuotaSpent:
        name, minutes = self.service.name, math.ceil(self.wait / 60)
        said = f"The quota of {name} ran out; it returns within {minutes} min."
        return QuotaSpent(f"{said} {self.service.advice}".rstrip())
