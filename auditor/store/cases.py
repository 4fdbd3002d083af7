"""Gathers everything that is known of a paper into a case for the judge."""

from collections.abc import Iterator

from auditor.model import Answer, Case, Link, Observation, PaperOverrides, RecoveryHints, Status
from auditor.store import ledger, links, observations, overrides
from auditor.store.database import Database, Row
from auditor.store.papers import paper_from

NO_OVERRIDES = PaperOverrides()

_PAPERS = """
SELECT *, EXISTS (SELECT 1 FROM links WHERE paper = number) AS linked,
       EXISTS (SELECT 1 FROM overrides) AS has_overrides
FROM papers
"""


def count(db: Database) -> int:
    return int(db.value("SELECT count(*) FROM papers"))


def one(db: Database, number: int) -> Case:
    [row] = db.rows(f"{_PAPERS} WHERE number = ?", number)
    return _case(db, row)


def every(db: Database) -> Iterator[tuple[int, Case]]:
    """Each paper's number and case, in the order first read. The caller may write in between."""
    for page in db.pages(f"{_PAPERS} WHERE number > ? ORDER BY number"):
        yield from ((row["number"], _case(db, row)) for row in page)


def _case(db: Database, row: Row) -> Case:
    number = row["number"]
    paper_overrides = overrides.of_paper(db, number) if row["has_overrides"] else NO_OVERRIDES
    if not row["linked"]:
        return Case(paper_from(row, ()), {}, (), paper_overrides)
    found: list[Link] = []
    answers: dict[str, Answer] = {}
    sql = links.SELECT.format("links") + "WHERE paper = ? ORDER BY depth, parent, links.id"
    rows = {link["id"]: link for link in db.rows(sql, number)}
    for link_row in rows.values():
        parent = rows.get(link_row["parent"])
        link = links.link_from(link_row, via=links.target_from(parent) if parent else None)
        if not link_row["is_alternative"]:
            found.append(link)
        if link.target.identity not in answers and (answer := _answer(db, link_row["target"])):
            answers[link.target.identity] = answer
    return Case(
        paper_from(row, tuple(found)), answers, ledger.of_paper(db, number), paper_overrides
    )


def _answer(db: Database, target: int) -> Answer | None:
    """The target's newest answer, or why it has none. None if it was never asked."""
    [row] = db.rows("SELECT * FROM targets WHERE id = ?", target)
    if row["observation"] is None:
        unknown = Observation(Status.UNKNOWN, row["trouble"])
        return Answer(unknown, row["tried_at"]) if row["trouble"] else None
    observation, last_seen = observations.load(db, row["observation"])
    hints = RecoveryHints(row["suggestion"], row["archived_copy"])
    return Answer(observation, last_seen, row["trouble"], ledger.watch_from(row), hints)
