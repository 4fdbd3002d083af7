"""Asks about every link that is due, and about those that the answers lead to."""

from datetime import timedelta

from auditor import judge, mentions
from auditor.crawl import recovery
from auditor.crawl.follow import follow
from auditor.crawl.scheduler import Answered, Scheduler
from auditor.hosts import Context, Hosts, Result
from auditor.judge import changes
from auditor.model import Content, Observation, Progress, Status, Target, earlier, fresh_since
from auditor.net import Client, Services
from auditor.store import Database, ledger, links, observations
from auditor.store.queue import Job, Priority, TargetState, WorkQueue

HINTS_MAX_AGE = timedelta(days=30)


class Crawler:
    """The loop that asks the hosts, stores their answers, and follows the links in them.

    `confirm` checks must agree on a loss. With None it is only noted, for a check to announce.
    """

    def __init__(
        self,
        db: Database,
        queue: WorkQueue,
        client: Client,
        services: Services,
        progress: Progress,
        max_age: timedelta,
        confirm: int | None,
        deep: bool,
    ) -> None:
        self._db = db
        self._queue = queue
        self._client = client
        self._progress = progress
        self._confirm = confirm
        self._fresh_since = fresh_since(client.now(), max_age)
        self._deep = deep and not client.predates(2)
        self._hosts = Hosts(_context(client, services))
        self._scheduler = Scheduler(self._hosts, queue, repeatable=client.cassette is not None)

    async def crawl(self) -> None:
        self._progress.begin("Checking links", 0)
        for page in self._queue.linked_targets():
            with self._db.writing():
                for target in page:
                    self._consider(target)
        await self._scheduler.drain(self._save)
        lost = self._queue.lost_targets(
            self._fresh_since, earlier(self._client.now(), HINTS_MAX_AGE)
        )
        with self._client.optional():
            await recovery.search(self._db, self._hosts, lost, self._client.now, self._progress)

    def _consider(self, target: int) -> None:
        """Queues the target if it is due, and follows what is known of it already."""
        state = self._queue.consider(target)
        if state and self._deep and state.own and not state.deep:
            state = self._queue.deepen(state)
        if state and (priority := _priority(state, self._fresh_since)) is not None:
            self._push(state, priority)
        self._follow(target)

    def _follow(self, target: int) -> None:
        onward: list[int] = []
        for link in links.unfollowed(self._db, target):
            if self._queue.includes(link.paper) and links.exists(self._db, link):
                onward += follow(self._db, link)
        for child in onward:
            self._consider(child)

    def _save(self, answered: Answered) -> None:
        with self._db.writing():
            for job, result in answered:
                _record(self._db, job, result, self._client.now(), self._confirm)
                if result.detail_due:
                    self._push(job.state, Priority.of(job.state.own, detail=True))
                self._follow(job.state.id)
        self._progress.advance(len(answered))

    def _push(self, state: TargetState, priority: Priority) -> None:
        self._scheduler.push(state, priority)
        self._progress.expect(1)


def _record(db: Database, job: Job, result: Result, now: str, confirm: int | None) -> None:
    """Stores one result, and enters what it changes in the ledger."""
    target, seen = job.state.id, result.observation
    if seen.status is Status.UNKNOWN:  # never replaces an answer
        pending = "detail" if job.priority.is_detail else "retry" if result.retry else None
        observations.record_attempt(db, target, now, seen.reason, pending, result.rest_only)
        return
    baseline, watched = ledger.baseline(db, target), links.is_watched(db, target)
    number = observations.record(db, target, seen, now)
    pending = "detail" if result.detail_due else None
    observations.record_attempt(db, target, now, None, pending, result.rest_only)

    events = list(changes.news(baseline.last_reached, seen))
    if result.detail_due:
        ledger.set_watch(db, target, changes.after_status_only(baseline.watch, seen), None)
    else:
        before = baseline.confirmed if watched else None  # a link that is only cited has no losses
        step = changes.step(job.state.target, baseline.watch, before, seen, confirm)
        ledger.set_watch(db, target, step.watch, number if step.confirmed else None)
        events += step.events
    if watched:
        ledger.record(db, target, events, now)


def _priority(state: TargetState, fresh_since: str) -> Priority | None:
    """The target's place in the queue, or None if it is not due."""
    if state.pending == "detail" and (state.answered_at or "") > fresh_since:
        return Priority.of(state.own, detail=True)
    is_settled = not (state.pending or state.unconfirmed_loss)
    if is_settled and (state.tried_at or "") > fresh_since:
        return None
    return Priority.of(state.own, detail=False)


def _context(client: Client, services: Services) -> Context:
    return Context(
        client,
        services,
        mentions.target_of,
        _shows_code,
        _is_empty,
        is_wanted_source=judge.is_wanted_source,
        read_source=judge.read_source,
    )


def _shows_code(target: Target, seen: Observation) -> bool:
    return judge.contents(target, seen).content is Content.CODE


def _is_empty(target: Target, seen: Observation) -> bool:
    return judge.contents(target, seen).content is Content.PLACEHOLDER
