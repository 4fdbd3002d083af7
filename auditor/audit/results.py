"""`auditor show`, `export` and `changes`: judges what is stored, with no network."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from auditor import judge
from auditor.audit.names import number_of
from auditor.model import Assessment, Change, earlier, timestamp
from auditor.store import cases, ledger, opened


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
        number = paper if isinstance(paper, int) else number_of(db, paper)
        return judge.assess(cases.one(db, number)), db.setting("notice")


def changes(path: Path, within: timedelta | None) -> Iterator[Change]:
    """The ledger's entries of that last period, oldest first."""
    with opened(path) as db:
        now = timestamp(datetime.now(UTC))
        yield from ledger.since(db, "" if within is None else earlier(now, within))
