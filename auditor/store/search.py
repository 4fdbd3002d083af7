"""Finds the paper that a user names."""

from collections.abc import Iterable

from auditor.model import AuditError
from auditor.store import papers
from auditor.store.database import Database

MAX_NAMED = 5


def one(db: Database, spellings: Iterable[str], by_part_of_title: bool = True) -> int:
    """The number of the one paper with this name. The user's own spelling comes first."""
    name, *others = spellings
    numbers = next(filter(None, (papers.find(db, it) for it in (name, *others))), [])
    if not numbers and by_part_of_title and name:
        numbers = papers.with_title_holding(db, name, MAX_NAMED + 1)
    if not numbers:
        ids = db.values("SELECT coalesce(source_id, id) FROM papers LIMIT ?", MAX_NAMED)
        known = f"There are such ids as {', '.join(ids)}; `auditor list` shows all."
        raise AuditError(f"No paper has the id or title {name!r}. {known if ids else ''}".rstrip())
    if len(numbers) > 1:
        choices = ", ".join(papers.load(db, number).id for number in numbers[:MAX_NAMED])
        raise AuditError(f"{name!r} fits several papers. Give an id, such as: {choices}.")
    return numbers[0]
