"""Sends batches to GraphQL. Whatever it leaves unanswered, REST reads afterwards."""

import math
from contextlib import suppress

from auditor.hosts.base import WRONG_SHAPE, Context, required
from auditor.hosts.github.queries import Ask, query_of
from auditor.hosts.github.rest import require_accepted
from auditor.net import Reply, Request, Stopped, Unanswered

FIRST_SIZE, MIN_SIZE, MAX_SIZE = 20, 5, 30
QUICK_SECONDS, SLOW_SECONDS, KILLED_SECONDS = 4.0, 6.5, 9.0  # GitHub kills a query at 10
PIECES = 4  # each timeout costs ten seconds, so halving would take too many steps
MAX_REFUSALS = 3
MAX_TIMEOUTS = 8  # in a row; cornering one heavy repository takes four


class GraphQL:
    def __init__(self, context: Context) -> None:
        self.size = FIRST_SIZE
        self._context = context
        self._refusals = self._timeouts = 0  # in a row

    @property
    def usable(self) -> bool:
        is_sound = self._refusals < MAX_REFUSALS and self._timeouts < MAX_TIMEOUTS
        return is_sound and bool(self._context.services.github.token)

    async def ask(self, operation: str, asks: list[Ask]) -> None:
        """Raises Stopped when the quota is spent or GitHub is down."""
        too_slow = await self._ask(operation, asks)
        if self.usable:  # else the fault is GitHub's, and no repository's
            for ask in too_slow:
                ask.on_timeout()

    async def _ask(self, operation: str, asks: list[Ask]) -> list[Ask]:
        """Gives those that timed out alone."""
        if not asks or not self.usable:
            return []
        service = self._context.services.github_graphql
        request = Request(service, service.root, body=query_of(operation, asks), conclusive=_killed)
        try:
            reply = await self._context.client.ask(request)
            require_accepted(request, reply)
            killed = _killed(reply)
            cut_short = asks if killed else _deliver(reply, asks)
        except Stopped:
            raise
        except (Unanswered, *WRONG_SHAPE):
            self._refusals += 1
            return []
        self._refusals, self._timeouts = 0, self._timeouts + 1 if killed else 0
        if len(cut_short) < 2:
            if not killed:
                self._adapt(len(asks), reply.seconds)
            return cut_short if killed else []
        self._adapt(len(asks), math.inf)
        step = math.ceil(len(cut_short) / PIECES)
        pieces = (cut_short[start : start + step] for start in range(0, len(cut_short), step))
        return [ask for piece in pieces for ask in await self._ask(operation, piece)]

    def _adapt(self, asked: int, seconds: float) -> None:
        """A batch well under the present size says nothing about that size."""
        if self._context.client.cassette:  # a replay must form the batches that were recorded
            return
        if seconds < QUICK_SECONDS and asked >= self.size:
            self.size = min(MAX_SIZE, self.size + 2)
        elif seconds > SLOW_SECONDS and asked > self.size * 2 // 3:
            self.size = max(MIN_SIZE, self.size * 2 // 3)


def _killed(reply: Reply) -> bool:
    named = any("timeout" in str(it.get("message")) for it in reply.errors() if not it.get("path"))
    if reply.status in (502, 504):
        return named or reply.seconds >= KILLED_SECONDS
    return named and reply.status == 200


def _deliver(reply: Reply, asks: list[Ask]) -> list[Ask]:
    """Gives those that were cut short because the query as a whole cost too much."""
    body = reply.expect()
    costly = [it.get("path") for it in reply.errors() if "RESOURCE_LIMITS" in str(it.get("type"))]
    if not all(costly):
        return asks
    # An error under an alias voids its answer, for a null there is no absence. That sends each
    # NOT_FOUND to REST too, which alone tells a deletion from a takedown.
    voided = {error["path"][0] for error in body.get("errors") or ()}
    if costly and not body.get("data"):
        return asks
    data = required(dict, body["data"])
    by_alias = {f"r{number}": ask for number, ask in enumerate(asks)}
    for alias, ask in by_alias.items():
        if alias not in voided:
            with suppress(*WRONG_SHAPE):
                ask.accept(data[alias])
    return [ask for alias, ask in by_alias.items() if any(it and it[0] == alias for it in costly)]
