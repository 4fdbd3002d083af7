"""Judges every stored paper, and writes the reports. Needs no network."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from auditor import judge, mentions
from auditor.audit.settings import USUAL_OVERRIDES, Paths, RunSummary
from auditor.model import AuditError, Override, Progress, timestamp
from auditor.report.folder import Reports
from auditor.sources.overrides import read_overrides
from auditor.store import Database, cases, ledger, opened, overrides, overview, papers
from auditor.store.queue import WorkQueue

BATCH = 500


def rebuild(files: Paths, html: bool, group_by: str | None, progress: Progress) -> RunSummary:
    corrections = prepare(files, progress, html)
    with opened(files.db) as db:
        overrides.apply(db, corrections, progress.warn)
        if group_by:
            overview.group_by(db, group_by)
        return publish(db, WorkQueue(db, everything=True), files.out, progress, html)


def prepare(files: Paths, progress: Progress, html: bool = False) -> list[Override] | None:
    """Meets what would stop a job at its end before it starts. Gives the overrides, if any."""
    if files.out:
        with _writing(files.out):
            Reports(files.out, html=html, notice=None, warn=progress.warn)
    path = files.overrides or (USUAL_OVERRIDES if USUAL_OVERRIDES.is_file() else None)
    return read_overrides(path, mentions.target_of) if path else None


def publish(
    db: Database, queue: WorkQueue, out: Path | None, progress: Progress, html: bool = False
) -> RunSummary:
    progress.begin("Writing reports", cases.count(db))
    if out is None:
        _judge_all(db, None, progress)
        return RunSummary(queue.verdicts(), doubts=ledger.doubts(db))
    with _writing(out):
        reports = Reports(out, html=html, notice=db.setting("notice"), warn=progress.warn)
        for retired in papers.retired_ids(db):
            reports.retire(retired)
        _judge_all(db, reports, progress)
        with db.atomic():  # one snapshot, whatever another run writes meanwhile
            collection = overview.read(db)
            reports.index(collection, timestamp(datetime.now(UTC)))
    return RunSummary(
        queue.verdicts(), doubts=collection.doubts, entry=reports.entry, written=reports.written
    )


def _judge_all(db: Database, reports: Reports | None, progress: Progress) -> None:
    concluded = []
    for number, case in cases.every(db):
        assessment = judge.assess(case)
        if reports:
            reports.paper(assessment)
        concluded.append(cases.conclusions(number, assessment))
        if len(concluded) == BATCH:
            cases.keep(db, concluded)
            concluded.clear()
        progress.advance()
    cases.keep(db, concluded)


@contextmanager
def _writing(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AuditError(f"{out}: cannot write the reports: {error.strerror or error}.") from None
