"""Everything known of a paper, gathered for the judge; and its conclusions, kept for SQL."""

from collections.abc import Iterator, Sequence

from auditor.model import (
    Answer,
    Assessment,
    Case,
    Link,
    Observation,
    PaperOverrides,
    RecoveryHints,
    Status,
)
from auditor.store import ledger, links, observations, overrides
from auditor.store.database import Database, Row, marks
from auditor.store.papers import paper_from

PAGE = 500
NO_OVERRIDES = PaperOverrides()

_PAPERS = """
SELECT *, EXISTS (SELECT 1 FROM links WHERE paper = number) AS linked,
       EXISTS (SELECT 1 FROM overrides) AS corrected
FROM papers
"""


def count(db: Database) -> int:
    return int(db.value("SELECT count(*) FROM papers"))


def one(db: Database, number: int) -> Case:
    [row] = db.rows(f"{_PAPERS} WHERE number = ?", number)
    return _case(db, row)


def every(db: Database) -> Iterator[tuple[int, Case]]:
    """In the order first read. No cursor stays open, so the caller may write in between."""
    after = 0
    while rows := list(db.rows(f"{_PAPERS} WHERE number > ? ORDER BY number LIMIT ?", after, PAGE)):
        for row in rows:
            yield row["number"], _case(db, row)
        after = rows[-1]["number"]


def conclusions(
    number: int, assessment: Assessment
) -> tuple[tuple[object, ...], list[tuple[object, ...]]]:
    """The rows that `keep` takes. They are small, which an assessment with its trees is not."""
    verdict = number, assessment.case.paper.claim, assessment.verdict, assessment.summary
    findings: list[tuple[object, ...]] = []
    for position, artifact in enumerate(assessment.artifacts):
        link, seen = artifact.link, artifact.answer.observation
        place = link.target.key, link.target.url, link.found_in, link.role, bool(artifact.ignored)
        facts = seen.status, artifact.contents.content, artifact.license, seen.stars
        findings.append(
            (number, position, *place, *facts, seen.last_commit, artifact.answer.checked_at)
        )
    return verdict, findings


def keep(
    db: Database, batch: Sequence[tuple[tuple[object, ...], list[tuple[object, ...]]]]
) -> None:
    """Updates in place, so that an unchanged collection does not grow the file."""
    findings = [finding for _, rows in batch for finding in rows]
    with db.writing():
        db.conn.executemany(
            """INSERT INTO verdicts SELECT ?1, ?2, ?3, ?4 FROM papers WHERE number = ?1
            ON CONFLICT (paper) DO UPDATE SET claim = ?2, verdict = ?3, summary = ?4
            WHERE (claim, verdict, summary) != (?2, ?3, ?4)""",
            [verdict for verdict, _ in batch],
        )
        db.conn.executemany(
            "DELETE FROM findings WHERE paper = ? AND position >= ?",
            [(verdict[0], len(rows)) for verdict, rows in batch],
        )
        if findings:
            db.conn.executemany(
                f"""INSERT INTO findings SELECT {marks(findings[0])} FROM papers WHERE number = ?1
                ON CONFLICT (paper, position) DO UPDATE SET
                (key, url, found_in, role, ignored, status, content, license, stars, last_commit,
                 checked_at) = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)""",
                findings,
            )


def _case(db: Database, row: Row) -> Case:
    number = row["number"]
    corrections = overrides.of_paper(db, number) if row["corrected"] else NO_OVERRIDES
    if not row["linked"]:
        return Case(paper_from(row, ()), {}, (), corrections)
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
    return Case(paper_from(row, tuple(found)), answers, ledger.of_paper(db, number), corrections)


def _answer(db: Database, target: int) -> Answer | None:
    [row] = db.rows("SELECT * FROM targets WHERE id = ?", target)
    if row["observation"] is None:
        unknown = Observation(Status.UNKNOWN, row["trouble"])
        return Answer(unknown, row["tried_at"]) if row["trouble"] else None
    observation, last_seen = observations.load(db, row["observation"])
    hints = RecoveryHints(row["suggestion"], row["archived_copy"])
    return Answer(observation, last_seen, row["trouble"], ledger.watch_from(row), hints)
