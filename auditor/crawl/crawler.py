"""Asks about every link that is due, and about those that the answers lead to."""

from datetime import timedelta

from auditor import judge, mentions
from auditor.crawl import recovery
from auditor.crawl.follow import follow
from auditor.crawl.record import keep
from auditor.crawl.scheduler import Answered, Scheduler
from auditor.hosts import Context, Hosts
from auditor.model import Content, Observation, Progress, Target, earlier, fresh_since
from auditor.net import Client, Services
from auditor.store import Database, links
from auditor.store.queue import Priority, TargetState, WorkQueue

LEADS_LAST = timedelta(days=30)


class Crawler:
    def __init__(
        self,
        db: Database,
        queue: WorkQueue,
        client: Client,
        services: Services,
        progress: Progress,
        max_age: timedelta,
        confirm: int | None,
    ) -> None:
        """With `confirm` None a loss is noted, and left for a check to announce."""
        self._db = db
        self._queue = queue
        self._client = client
        self._progress = progress
        self._confirm = confirm
        self._fresh_since = fresh_since(client.now(), max_age)
        self._hosts = Hosts(Context(client, services, mentions.target_of, _shows_code, _is_empty))
        self._scheduler = Scheduler(self._hosts, queue, repeatable=client.cassette is not None)

    async def crawl(self) -> None:
        self._progress.begin("Checking links", 0)
        for page in self._queue.linked_targets():
            with self._db.writing():
                for target in page:
                    self._meet(target)
        await self._scheduler.drain(self._keep)
        lost = self._queue.lost_targets(self._fresh_since, earlier(self._client.now(), LEADS_LAST))
        with self._client.optional():
            await recovery.search(self._db, self._hosts, lost, self._client.now, self._progress)

    def _meet(self, target: int) -> None:
        state = self._queue.consider(target)
        if state and (priority := _priority(state, self._fresh_since)) is not None:
            self._push(state, priority)
        self._follow(target)

    def _follow(self, target: int) -> None:
        onward: list[int] = []
        for link in links.unfollowed(self._db, target):
            if self._queue.covers(link.paper) and links.exists(self._db, link):
                onward += follow(self._db, link)
        for child in onward:
            self._meet(child)

    def _keep(self, answered: Answered) -> None:
        with self._db.writing():
            for job, result in answered:
                keep(self._db, job, result, self._client.now(), self._confirm)
                if result.detail_due:
                    self._push(job.state, Priority.of(job.state.own, detail=True))
                self._follow(job.state.id)
        self._progress.advance(len(answered))

    def _push(self, state: TargetState, priority: Priority) -> None:
        self._scheduler.push(state, priority)
        self._progress.expect(1)


def _priority(state: TargetState, fresh_since: str) -> Priority | None:
    """None for a target that is not due."""
    if state.pending == "detail" and (state.answered_at or "") > fresh_since:
        return Priority.of(state.own, detail=True)
    is_settled = not (state.pending or state.doubted)
    if is_settled and (state.tried_at or "") > fresh_since:
        return None
    return Priority.of(state.own, detail=False)


def _shows_code(target: Target, seen: Observation) -> bool:
    return judge.contents(target, seen).content is Content.CODE


def _is_empty(target: Target, seen: Observation) -> bool:
    return judge.contents(target, seen).content is Content.PLACEHOLDER
