"""Saves the judge's conclusions for the SQL views, and sums them up for the index."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from auditor.model import Assessment, AuditError, ListedLink, Listing, Overview, Verdict
from auditor.store import ledger
from auditor.store.database import Database, placeholders

YEAR = "year"
MAX_GROUPS = 40
RECENT_CHANGES = 20

_OWN = "role = 'own' AND NOT ignored"


class FindingRow(NamedTuple):
    """One link of a paper, as a row of the table `findings`."""

    paper: int
    position: int
    key: str
    url: str
    found_in: str
    role: str
    ignored: bool
    status: str
    content: str | None
    license: str | None
    stars: int | None
    last_commit: str | None
    checked_at: str | None


class PaperRows(NamedTuple):
    """What is saved of an assessment. It is small, which an assessment with its trees is not."""

    paper: int
    claim: str
    verdict: Verdict
    summary: str
    findings: list[FindingRow]


_SAVE_VERDICT = """INSERT INTO verdicts (paper, claim, verdict, summary)
SELECT ?1, ?2, ?3, ?4 FROM papers WHERE number = ?1
ON CONFLICT (paper) DO UPDATE SET claim = ?2, verdict = ?3, summary = ?4
WHERE (claim, verdict, summary) != (?2, ?3, ?4)"""
_SAVE_FINDING = f"""INSERT INTO findings ({", ".join(FindingRow._fields)})
SELECT {placeholders(FindingRow._fields)} FROM papers WHERE number = ?1
ON CONFLICT (paper, position) DO UPDATE SET
{", ".join(f"{name} = excluded.{name}" for name in FindingRow._fields[2:])}"""


def rows_of(paper: int, assessment: Assessment) -> PaperRows:
    findings = [
        FindingRow(
            paper=paper,
            position=position,
            key=artifact.link.target.key,
            url=artifact.link.target.url,
            found_in=artifact.link.found_in,
            role=artifact.link.role,
            ignored=bool(artifact.ignored),
            status=artifact.answer.observation.status,
            content=artifact.contents.content,
            license=artifact.license,
            stars=artifact.answer.observation.stars,
            last_commit=artifact.answer.observation.last_commit,
            checked_at=artifact.answer.checked_at,
        )
        for position, artifact in enumerate(assessment.artifacts)
    ]
    claim = assessment.case.paper.claim
    return PaperRows(paper, claim, assessment.verdict, assessment.summary, findings)


def save(db: Database, batch: Sequence[PaperRows]) -> None:
    """Updates the rows in place, so that an unchanged collection does not grow the file."""
    with db.writing():
        verdicts = [(it.paper, it.claim, it.verdict, it.summary) for it in batch]
        db.conn.executemany(_SAVE_VERDICT, verdicts)
        db.conn.executemany(
            "DELETE FROM findings WHERE paper = ? AND position >= ?",
            [(it.paper, len(it.findings)) for it in batch],
        )
        db.conn.executemany(_SAVE_FINDING, [row for it in batch for row in it.findings])


def overview(db: Database) -> Overview:
    """The index's figures and lists, from the results that were last saved."""
    group_by = db.setting("group_by") or YEAR
    groups, group_count = _groups(db, group_by)
    licences = db.rows(
        f"""SELECT license, count(DISTINCT key) FROM findings
        WHERE {_OWN} AND status = 'available' AND content != 'placeholder'
        GROUP BY license ORDER BY 2 DESC, 1"""
    )
    [(oldest, newest)] = db.rows(
        f"""SELECT min(checked_at), max(checked_at) FROM findings
        WHERE {_OWN} AND status != 'unknown'"""
    )
    counts = db.rows("SELECT verdict, count(*) FROM verdicts GROUP BY verdict")
    return Overview(
        verdicts={Verdict(verdict): count for verdict, count in counts},
        licences=[(licence, count) for licence, count in licences],
        group_by=group_by,
        groups=groups,
        group_count=group_count,
        recent_changes=ledger.recent(db, RECENT_CHANGES),
        open_losses=ledger.open_losses(db),
        doubts=ledger.count_unconfirmed(db),
        oldest_answer=oldest,
        newest_answer=newest,
        notice=db.setting("notice"),
        listings=partial(_listings, db),
    )


def group_by(db: Database, column: str) -> None:
    """Sets the column that the index groups by. It is stored, for later runs and checks."""
    name = column.strip().lower()
    if name != YEAR:
        known = db.values("SELECT DISTINCT key FROM papers, json_each(columns)")
        if name not in known:
            choices = ", ".join(sorted({YEAR, *known})[:MAX_GROUPS])
            raise AuditError(f"--group-by: no paper has a column {column!r}. There are: {choices}.")
    db.set_setting("group_by", name)


def _groups(db: Database, column: str) -> tuple[list[tuple[str | None, dict[Verdict, int]]], int]:
    """The verdict counts of the largest groups, and how many groups there are."""
    value = "(SELECT value FROM json_each(columns) WHERE key = ?1)"
    if column == YEAR:
        value = f"coalesce(substr(published, 1, 4), {value})"
    groups: defaultdict[str | None, dict[Verdict, int]] = defaultdict(dict)
    total = 0
    for row in db.rows(
        f"""WITH cells AS (
            SELECT {value} AS name, verdict, count(*) AS count
            FROM papers JOIN verdicts ON paper = number GROUP BY 1, 2
        ), largest AS (
            SELECT name, sum(count) AS size, count(*) OVER () AS total FROM cells
            GROUP BY name ORDER BY size DESC, name LIMIT {MAX_GROUPS}
        )
        SELECT cells.name, verdict, count, total FROM cells
        JOIN largest ON largest.name IS cells.name ORDER BY cells.name IS NULL, cells.name""",
        column,
    ):
        groups[row["name"]][Verdict(row["verdict"])], total = row["count"], row["total"]
    return list(groups.items()), total


def _listings(db: Database, verdict: Verdict) -> Iterator[Listing]:
    for row in db.rows(
        f"""SELECT id, title, summary, published, (
            SELECT json_group_array(json_array(key, url, status, content, license, stars))
            FROM findings WHERE findings.paper = number AND {_OWN}
        ) AS links
        FROM verdicts JOIN papers ON number = paper WHERE verdict = ? ORDER BY paper""",
        verdict,
    ):
        own = tuple(ListedLink(*link) for link in json.loads(row["links"]))
        yield Listing(row["id"], row["title"], verdict, row["summary"], row["published"], own)
