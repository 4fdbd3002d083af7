"""Judges papers, writes their pages and saves their results. A second process shares a long job."""

from collections.abc import Iterable
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from auditor import judge
from auditor.audit.second_process import SecondProcess, has_second_core
from auditor.model import Progress
from auditor.report.folder import Layout, Reports
from auditor.store import Database, cases, opened, results, stale
from auditor.store.stale import Marks, PaperRange

MIN_SHARED = 1500  # papers; fewer are done by the time that a second process has started


class Round(NamedTuple):
    """What one round of judging is for."""

    edition: str  # names all that the pages depend on besides the papers' facts
    everything: bool  # whether papers with no mark are judged too


class _Done(NamedTuple):
    """What the second process did with a part."""

    papers: int
    written: int
    left_alone: list[str]  # files of the user's that were in the way


def judge_papers(
    db: Database,
    reports: Reports | None,
    edition: str,
    batches: Iterable[Marks],
    progress: Progress,
) -> None:
    group_by, loader = results.group_column(db), cases.Loader(db)
    for marks in batches:
        rows = []
        for number, case in loader.some(marks):
            assessment = judge.assess(case)
            if reports:
                reports.paper(assessment)
            rows.append(results.rows_of(number, assessment, group_by))
            progress.advance()
        with db.writing():
            stale.mark_lists(db, marks)  # those that the papers leave
            results.save(db, rows)
            stale.mark_lists(db, marks)
            if db.setting("edition") == edition:
                stale.clear(db, marks)
            else:  # another run has begun another folder, and needs the marks
                stale.mark(db, marks)


def is_worth_sharing(papers: int) -> bool:
    return papers >= MIN_SHARED and has_second_core()


class SharedRound(SecondProcess):
    """A round in which a second process works through the parts from the first on.

    It begins at once with the papers that have no link, since no crawl can change those. It works
    as another run on the same database would, and whatever it fails to do is done here.
    """

    def __init__(self, db: Database, layout: Layout | None, plan: Round) -> None:
        super().__init__()
        self.plan = plan
        self._db = db
        self._layout = layout
        self._parts: list[tuple[PaperRange, Future[_Done]]] = []
        self._offer(linked=False)

    def finish(self, reports: Reports | None, progress: Progress) -> None:
        """Adds the papers that have links, and works from the last part back until all are done."""
        db, (edition, everything) = self._db, self.plan
        self._offer(linked=True)
        self._parts.reverse()
        self._parts.sort(key=lambda offer: not offer[1].done())  # so that progress shows them
        for part, future in self._parts:
            if future.cancel() or future.exception():  # a real fault shows when we try ourselves
                judge_papers(db, reports, edition, stale.batches(db, everything, part), progress)
            else:
                done = future.result()
                progress.advance(done.papers)
                if reports:
                    reports.files.add(done.written, done.left_alone)
        changed_meanwhile = stale.batches(db, everything=False)
        judge_papers(db, reports, edition, changed_meanwhile, progress)

    def _offer(self, linked: bool) -> None:
        job = self._db.file, self._layout, self.plan
        for part in stale.parts(self._db, linked):
            self._parts.append((part, self.submit(_judge_part, *job, part)))


def _judge_part(file: Path, layout: Layout | None, plan: Round, part: PaperRange) -> _Done:
    """Runs in the second process."""
    progress, reports = Progress(warn=lambda _: None), None
    if layout:
        folder, html, notice = layout
        reports = Reports(Path(folder), html=html, notice=notice, warn=progress.warn)
    with opened(file) as db:
        judge_papers(db, reports, plan.edition, stale.batches(db, plan.everything, part), progress)
    if not reports:
        return _Done(progress.done, 0, [])
    return _Done(progress.done, reports.written, reports.files.left_alone)
