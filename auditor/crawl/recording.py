"""Stores each answer, with the news that it shows by itself.

An answer that may be a loss does not become the link's baseline, which marks the link for
`comparing`. The mark is in the database, so an interrupted crawl leaves it to the next one.
"""

from dataclasses import replace

from auditor import judge
from auditor.common.masking import holds_secret
from auditor.hosts import Result
from auditor.judge.ledger import baselines, news
from auditor.judge.strangers import is_rewritten
from auditor.model import FIRST_COMMIT, GONE, Observation, Status
from auditor.net import Client
from auditor.net.cassette import FORMAT
from auditor.store import Database, access_keys, ledger, links, observations
from auditor.store.ledger import WatchedLink
from auditor.store.queue import Job

UNIDENTIFIED = "A repository is there again, but its host did not say whether it is the same one."


class Recorder:
    """Saves one crawl's answers."""

    def __init__(self, db: Database, client: Client) -> None:
        self._db = db
        self._now = client.now
        self.format = client.cassette.format if client.cassette else FORMAT
        self.to_compare: set[int] = set()  # the targets that answered, and wait for a comparison

    def record(self, job: Job, result: Result) -> None:
        if self._is_unidentified(job, result.observation):
            result = Result(Observation(Status.UNKNOWN, UNIDENTIFIED), retry=True)
        db, now, seen = self._db, self._now(), result.observation
        target_id = job.state.id
        pending = "retry" if result.retry else None
        if seen.status is Status.UNKNOWN:  # never replaces an answer
            pending = "detail" if job.priority.is_detail else pending
            observations.record_attempt(db, target_id, now, seen.reason, pending, result.rest_only)
            return
        if holds_secret(job.state.target.url):  # a private page may give further keys
            access_keys.restore(db, seen)
        if job.previous is None and job.state.observation:  # it was damaged
            observations.mend(db, seen)
        is_quiet = observations.is_same(job.previous, seen) and ledger.is_at_rest(
            db, target_id, job.state.observation, self.format
        )
        if seen.repository_id and job.state.observation and not is_quiet:
            self._follow_rewrite(target_id, seen, seen.repository_id)
        known = None if is_quiet else ledger.watched(db, target_id)
        reached = ledger.last_reached(db, target_id) if known and job.state.observation else None
        number = observations.record(db, target_id, seen, now, self.format)
        pending = "detail" if result.detail_due else pending
        observations.record_attempt(db, target_id, now, None, pending, result.rest_only)
        if known:
            self._enter(known, reached, seen, number, result.detail_due)

    def _is_unidentified(self, job: Job, seen: Observation) -> bool:
        """Whether a lost name is back with another commit, and the API that gave its id failed.

        It may be a stranger's, so it must not restore the loss.
        """
        if job.state.status not in GONE or not seen.commit or _is_from_api(seen.repository_id):
            return False
        first_id = ledger.watch_of(self._db, job.state.id).first_id
        last = _is_from_api(first_id) and ledger.last_reached(self._db, job.state.id, first_id)
        return bool(last and last.commit != seen.commit)

    def _follow_rewrite(self, target_id: int, seen: Observation, new_id: str) -> None:
        """Knows the paper's repository by its new first commit, if its history was rewritten."""
        watch = ledger.watch_of(self._db, target_id)
        if watch.first_id and watch.first_id != new_id:
            last = ledger.last_reached(self._db, target_id, watch.first_id)
            if last and is_rewritten(last, seen, watch.delivered):
                ledger.rename_repository(self._db, target_id, watch.first_id, new_id)

    def _enter(
        self,
        link: WatchedLink,
        reached: Observation | None,
        seen: Observation,
        number: int,
        is_status_only: bool,
    ) -> None:
        """Takes a first or equal answer as the baseline, and leaves any other to be compared."""
        db, target = self._db, link.target
        watch = replace(link.watch, first_id=link.watch.first_id or seen.repository_id)
        events = list(news.news(reached, seen, is_upgrade=link.format < self.format))
        is_awaited = link.baseline is None and watch.appeared
        is_unchanged = baseline_for(link, seen, self.format) is seen
        is_settled = is_unchanged and not (is_awaited and is_status_only)
        if is_settled and judge.delivers(target, seen):
            watch = replace(watch, delivered=True)
            events += [news.release(target, seen)] if is_awaited else []
        ledger.settle(db, link, watch, number if is_settled else link.confirmed, link.intact)
        if not is_settled:
            self.to_compare.add(link.id)
        if events and links.is_offered(db, link.id, tentatively=watch.delivered):
            ledger.record(db, link.id, events, self._now())


def _is_from_api(repository_id: str | None) -> bool:
    return repository_id is not None and not repository_id.startswith(FIRST_COMMIT)


def baseline_for(link: WatchedLink, now: Observation, format_: int) -> Observation:
    """What the answer `now` is compared with. It is `now` itself if nothing can have changed."""
    if link.baseline is None:
        return now
    if link.is_damaged:
        return link.baseline
    older_format = link.format if link.format < format_ else None
    return baselines.comparable(link.target, link.baseline, now, older_format)
