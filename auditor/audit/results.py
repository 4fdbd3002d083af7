"""`auditor show`, `export` and `changes`: judges what is stored, with no network."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from auditor import judge
from auditor.model import Assessment, AuditError, Change, earlier, timestamp
from auditor.sources.identifiers import arxiv_id, doi
from auditor.store import cases, ledger, opened, papers

MAX_NAMED = 5


def assessments(path: Path, numbers: Iterable[int] | None = None) -> Iterator[Assessment]:
    """These papers, or all of them, judged by today's rules in the order first read."""
    with opened(path) as db:
        if numbers is None:
            yield from (judge.assess(case) for _, case in cases.every(db))
        else:
            yield from (judge.assess(cases.one(db, number)) for number in numbers)


def report_of(path: Path, paper: str | int) -> tuple[Assessment, str | None]:
    """One paper, by any of its names or by its number, and the notice for its report."""
    with opened(path) as db:
        if isinstance(paper, int):
            return judge.assess(cases.one(db, paper)), db.setting("notice")
        name = paper.strip()
        numbers = papers.find(db, name) or papers.find(db, arxiv_id(name) or doi(name) or name)
        numbers = numbers or papers.with_title_holding(db, name, MAX_NAMED + 1)
        if not numbers:
            raise AuditError(f"{path} has no paper with the id or title {name!r}.")
        if len(numbers) > 1:
            ids = ", ".join(papers.load(db, number).id for number in numbers[:MAX_NAMED])
            raise AuditError(f"{name!r} fits several papers. Give an id, such as: {ids}.")
        return judge.assess(cases.one(db, numbers[0])), db.setting("notice")


def changes(path: Path, within: timedelta | None) -> Iterator[Change]:
    """The ledger's entries of that last period, oldest first."""
    with opened(path) as db:
        now = timestamp(datetime.now(UTC))
        yield from ledger.since(db, "" if within is None else earlier(now, within))
