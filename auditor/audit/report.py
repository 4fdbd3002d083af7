"""`auditor report`: judges every stored paper, and writes the reports. It needs no network."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from auditor import judge, mentions
from auditor.audit.settings import DEFAULT_OVERRIDES, Paths, RunSummary
from auditor.model import AuditError, Override, Progress, timestamp
from auditor.report.folder import Reports
from auditor.sources.overrides import read_overrides
from auditor.store import Database, cases, ledger, opened, overrides, removal, results
from auditor.store.queue import WorkQueue

BATCH = 500


def rebuild(files: Paths, html: bool, group_by: str | None, progress: Progress) -> RunSummary:
    entries = prepare(files, progress, html)
    with opened(files.db) as db:
        overrides.apply(db, entries, progress.warn)
        if group_by:
            results.group_by(db, group_by)
        return publish(db, WorkQueue(db, everything=True), files.out, progress, html)


def prepare(files: Paths, progress: Progress, html: bool = False) -> list[Override] | None:
    """Checks the report folder and reads the overrides, so that a fault in either shows early."""
    if files.out:
        with _writing(files.out):
            Reports(files.out, html=html, notice=None, warn=progress.warn)
    path = files.overrides or (DEFAULT_OVERRIDES if DEFAULT_OVERRIDES.is_file() else None)
    return read_overrides(path, mentions.target_of) if path else None


def publish(
    db: Database, queue: WorkQueue, out: Path | None, progress: Progress, html: bool = False
) -> RunSummary:
    """Judges every paper, saves the results, and writes the reports if there is a folder."""
    overrides.note_basis(db)
    progress.begin("Writing reports", cases.count(db))
    if out is None:
        _judge_all(db, None, progress)
        return RunSummary(queue.verdicts(), doubts=ledger.count_unconfirmed(db))
    with _writing(out):
        reports = Reports(out, html=html, notice=db.setting("notice"), warn=progress.warn)
        for paper_id in removal.removed_ids(db):
            reports.remove(paper_id)
        _judge_all(db, reports, progress)
        with db.atomic():  # one snapshot, whatever another run writes meanwhile
            collection = results.overview(db)
            reports.index(collection, timestamp(datetime.now(UTC)))
    return RunSummary(
        queue.verdicts(), doubts=collection.doubts, entry=reports.entry, written=reports.written
    )


def _judge_all(db: Database, reports: Reports | None, progress: Progress) -> None:
    batch, group_by = [], results.group_column(db)
    for number, case in cases.every(db):
        assessment = judge.assess(case)
        if reports:
            reports.paper(assessment)
        batch.append(results.rows_of(number, assessment, group_by))
        if len(batch) == BATCH:
            results.save(db, batch)
            batch.clear()
        progress.advance()
    results.save(db, batch)


@contextmanager
def _writing(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AuditError(f"{out}: cannot write the reports: {error.strerror or error}.") from None
