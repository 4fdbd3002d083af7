"""Stores one result, and enters what it changes in the ledger."""

from auditor.hosts import Result
from auditor.judge import changes
from auditor.model import Status
from auditor.store import Database, ledger, links, observations
from auditor.store.queue import Job


def keep(db: Database, job: Job, result: Result, now: str, confirm: int | None) -> None:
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
        ledger.set_watch(db, target, changes.glimpse(baseline.watch, seen), None)
    else:
        before = baseline.confirmed if watched else None  # another paper's link loses us nothing
        step = changes.step(job.state.target, baseline.watch, before, seen, confirm)
        ledger.set_watch(db, target, step.watch, number if step.confirmed else None)
        events += step.events
    if watched:
        ledger.record(db, target, events, now)
