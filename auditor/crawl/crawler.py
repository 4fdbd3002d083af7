"""Asks about every link that is due, and about those that the answers lead to."""

from datetime import timedelta

from auditor import judge, mentions
from auditor.common.masking import MASK
from auditor.crawl import recovery
from auditor.crawl.comparing import Comparer
from auditor.crawl.follow import Follower
from auditor.crawl.recording import Recorder
from auditor.crawl.scheduler import Answered, Scheduler
from auditor.crawl.tally import AnswerTally, is_not_found
from auditor.hosts import Context, Hosts, Result
from auditor.model import Content, Kind, Observation, Progress, Status, Target, earlier, fresh_since
from auditor.net import Client, Services
from auditor.store import Database, links
from auditor.store.queue import Priority, TargetState, WorkQueue

HINTS_MAX_AGE = timedelta(days=30)
FILTERED = Observation(
    Status.UNKNOWN, "Every request was refused or not found, so a web filter may be answering."
)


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
        archives: bool = True,
    ) -> None:
        self._db = db
        self._queue = queue
        self._client = client
        self._progress = progress
        self._recorder = Recorder(db, client)
        self._confirm = confirm
        self._follower = Follower(db)
        self._tally = AnswerTally(queue.has_fresh)
        self._held: Answered = []  # pages that newly fail, kept back until no filter is suspected
        self._fresh_since = fresh_since(client.now(), max_age)
        self._deep = deep
        self._hosts = Hosts(_context(client, services))
        self._archives = recovery.ArchivedCopies(self._hosts, may_ask=archives)
        self._scheduler = Scheduler(self._hosts, queue, repeatable=client.cassette is not None)

    async def crawl(self) -> AnswerTally:
        self._progress.begin("Checking links", 0)
        for page in self._queue.targets_with_work(self._fresh_since, self._deep):
            with self._db.writing():
                for target in page:
                    self._consider(target)
        try:
            await self._scheduler.drain(self._receive)
        finally:
            await self._archives.stop_asking_ahead()
        if self._held and await self._is_filtered():
            self._tally.is_filtered = True
            self._held = [(job, Result(FILTERED, retry=True)) for job, _ in self._held]
        self._save(self._held)
        await self._scheduler.drain(self._save)
        format_, answered = self._recorder.format, self._recorder.to_compare
        Comparer(self._db, self._client.now(), format_, self._confirm, answered).compare()
        hints_since = earlier(self._client.now(), HINTS_MAX_AGE)
        lost = self._queue.lost_targets(self._fresh_since, hints_since)
        with self._client.optional():
            await recovery.search(
                self._db, self._hosts, lost, self._client.now, self._progress, self._archives
            )
        return self._tally

    async def _is_filtered(self) -> bool:
        """Whether the pages that newly fail are more likely filtered than gone."""
        if self._tally.has_reached:
            return False
        if self._tally.suggests_filter([job.state for job, _ in self._held]):
            return True
        with self._client.optional():
            return await self._hosts.is_filtered()

    def _consider(self, target: int) -> None:
        """Queues the target if it is due, and follows what is known of it already."""
        if state := self._queue.consider(target):
            if self._deep and state.own and not state.deep:
                state = self._queue.deepen(state)
            # A hidden key may yet come back in this run, so only a check says that it is lacking.
            may_ask = self._confirm is not None or MASK not in state.target.url
            if may_ask and (priority := _priority(state, self._fresh_since)) is not None:
                self._push(state, priority)
        self._follow(target)

    def _follow(self, target: int, newest: Observation | None = None) -> None:
        onward: list[int] = []
        for link in links.unfollowed(self._db, target):
            if links.exists(self._db, link):  # of every paper, since all of them are compared
                children = self._follower.follow(link, newest)
                onward += children if children and self._queue.includes(link.paper) else []
        for child in onward:
            self._consider(child)

    def _receive(self, answered: Answered) -> None:
        """Saves the answers, but holds back those that a web filter may have given."""
        sure: Answered = []
        for job, result in answered:
            is_refused = result.observation.status is Status.UNKNOWN and not result.retry
            was_there = job.state.status in (Status.AVAILABLE, Status.RESTRICTED)
            is_gone = job.state.status is not Status.MISSING and is_not_found(result.observation)
            is_fall = is_gone or (was_there and is_refused)
            (self._held if is_fall and not self._tally.has_reached else sure).append((job, result))
        self._save(sure)
        if not self._client.cassette:  # whose requests must not depend on timing
            for job, result in sure:
                if _is_newly_lost(job.state, result.observation):
                    self._archives.ask_ahead(job.state.target)

    def _save(self, answered: Answered) -> None:
        with self._db.writing():
            for job, result in answered:
                self._recorder.record(job, result)
                self._tally.add(job.state, result.observation)
                if result.detail_due:
                    self._push(job.state, Priority.of(job.state.own, detail=True))
                is_answer = result.observation.status is not Status.UNKNOWN
                self._follow(job.state.id, result.observation if is_answer else None)
        self._progress.advance(len(answered))

    def _push(self, state: TargetState, priority: Priority) -> None:
        self._scheduler.push(state, priority)
        self._progress.expect(1)


def _priority(state: TargetState, fresh_since: str) -> Priority | None:
    """The target's place in the queue, or None if it is not due."""
    if state.pending == "detail" and (state.answered_at or "") > fresh_since:
        return Priority.of(state.own, detail=True)
    is_settled = not (state.pending or state.in_doubt)
    if is_settled and (state.tried_at or "") > fresh_since:
        return None
    return Priority.of(state.own, detail=False)


def _is_newly_lost(state: TargetState, seen: Observation) -> bool:
    """Whether one of the authors' own repositories on GitHub has just been found missing."""
    is_new = seen.status is Status.MISSING and state.status is not Status.MISSING
    return is_new and state.own and state.target.kind is Kind.GITHUB_REPO


def _context(client: Client, services: Services) -> Context:
    return Context(
        client,
        services,
        mentions.target_of,
        _shows_code,
        _is_empty,
        needs_whole_tree=judge.needs_whole_tree,
        is_wanted_source=judge.is_wanted_source,
        read_source=judge.read_source,
    )


def _shows_code(target: Target, seen: Observation) -> bool:
    return judge.contents(target, seen).content is Content.CODE


def _is_empty(target: Target, seen: Observation) -> bool:
    return judge.contents(target, seen).content is Content.PLACEHOLDER
