"""Saves the judge's conclusions for the SQL views, and sums them up for the index."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import median
from typing import Any, NamedTuple

from auditor.model import Assessment, AuditError, ListedLink, Listing, Overview, Verdict
from auditor.model.collection import INPUT, YEAR, listing_of
from auditor.model.rates import measures_of
from auditor.store import ledger
from auditor.store.database import Database, placeholders

MAX_COLUMNS_NAMED = 40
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
    moved_to: str | None


class VerdictRow(NamedTuple):
    """A paper's row of the table `verdicts`."""

    paper: int
    claim: str
    verdict: Verdict
    summary: str
    grouped_as: str | None
    measures: str
    days_to_code: int | None


class PaperRows(NamedTuple):
    """What is saved of an assessment. It is small, which an assessment with its trees is not."""

    verdict: VerdictRow
    findings: list[FindingRow]


def _upsert(table: str, columns: Sequence[str], keys: int) -> str:
    """SQL that saves a row, unless it is there already or its paper has just been removed."""
    old = ", ".join(columns[keys:])
    new = ", ".join(f"excluded.{name}" for name in columns[keys:])
    return f"""INSERT INTO {table} ({", ".join(columns)})
    SELECT {placeholders(columns)} FROM papers WHERE number = ?1
    ON CONFLICT ({", ".join(columns[:keys])}) DO UPDATE SET ({old}) = ({new})
    WHERE ({old}) IS NOT ({new})"""


_SAVE_VERDICT = _upsert("verdicts", VerdictRow._fields, keys=1)
_SAVE_FINDING = _upsert("findings", FindingRow._fields, keys=2)


def rows_of(paper: int, assessment: Assessment, group_by: str) -> PaperRows:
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
            moved_to=artifact.answer.observation.moved_to,
        )
        for position, artifact in enumerate(assessment.artifacts)
    ]
    verdict = VerdictRow(
        paper=paper,
        claim=assessment.case.paper.claim,
        verdict=assessment.verdict,
        summary=assessment.summary,
        grouped_as=listing_of(assessment).group(group_by),
        measures=" ".join(measures_of(assessment)),
        days_to_code=assessment.days_to_code,
    )
    return PaperRows(verdict, findings)


def save(db: Database, batch: Sequence[PaperRows]) -> None:
    """Updates the rows in place, so that an unchanged collection does not grow the file."""
    with db.writing():
        db.conn.executemany(_SAVE_VERDICT, [it.verdict for it in batch])
        db.conn.executemany(
            "DELETE FROM findings WHERE paper = ? AND position >= ?",
            [(it.verdict.paper, len(it.findings)) for it in batch],
        )
        db.conn.executemany(_SAVE_FINDING, [row for it in batch for row in it.findings])


def overview(db: Database) -> Overview:
    """The index's figures and lists, from the results that were last saved."""
    verdicts: Counter[Verdict] = Counter()
    groups: defaultdict[str | None, Counter[Verdict]] = defaultdict(Counter)
    measures: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    for group, verdict, names, count in db.rows(
        "SELECT grouped_as, verdict, measures, count(*) FROM verdicts GROUP BY 1, 2, 3"
    ):
        verdicts[Verdict(verdict)] += count
        groups[group][Verdict(verdict)] += count
        measures[group].update(dict.fromkeys(names.split(), count))
    licences = db.rows(
        f"""SELECT license, count(DISTINCT paper) FROM findings
        WHERE {_OWN} AND status = 'available' AND content != 'placeholder'
        GROUP BY license ORDER BY 2 DESC, 1"""
    )
    [(oldest, newest)] = db.rows(
        f"""SELECT min(checked_at), max(checked_at) FROM findings
        WHERE {_OWN} AND status != 'unknown'"""
    )
    delays = db.values("SELECT days_to_code FROM verdicts WHERE days_to_code IS NOT NULL")
    return Overview(
        verdicts=verdicts,
        licences=[(licence, count) for licence, count in licences],
        group_by=group_column(db),
        groups=sorted(groups.items(), key=lambda group: (group[0] is None, group[0])),
        measures=measures,
        days_to_code=(median(delays), len(delays)) if delays else None,
        recent_changes=ledger.recent(db, RECENT_CHANGES),
        open_losses=ledger.open_losses(db),
        doubts=ledger.count_unconfirmed(db),
        oldest_answer=oldest,
        newest_answer=newest,
        notice=db.setting("notice"),
        listings=partial(listings, db),
    )


def group_column(db: Database) -> str:
    return db.setting("group_by") or YEAR


def group_by(db: Database, column: str) -> None:
    """Sets the column that the index groups by. It is stored, for later runs and checks."""
    name = column.strip().lower()
    require_column(db, name, "--group-by")
    db.set_setting("group_by", name)


def require_column(db: Database, column: str, flag: str) -> None:
    """Raises AuditError, naming the columns that exist, if no paper has this one."""
    if column in (YEAR, INPUT):
        return
    known = db.values("SELECT DISTINCT key FROM papers, json_each(columns)")
    if column not in known:
        choices = ", ".join(sorted({YEAR, INPUT, *known})[:MAX_COLUMNS_NAMED])
        raise AuditError(f"{flag}: no paper has a column {column!r}. There are: {choices}.")


def listings(db: Database, verdict: Verdict, start: int = 0) -> Iterator[Listing]:
    """The saved lines of the papers with this verdict, from the number `start` on."""
    for row in db.rows(
        f"""SELECT number, id, title, summary, published, source_id, arxiv_id, doi, columns,
        json_extract(extra, '$.inputs') AS inputs, (
            SELECT json_group_array(json_array({", ".join(ListedLink._fields)}))
            FROM findings WHERE findings.paper = number AND {_OWN}
        ) AS links
        FROM verdicts JOIN papers ON number = paper
        WHERE verdict = ? AND paper >= ? ORDER BY paper""",
        verdict,
        start,
    ):
        yield Listing(
            id=row["id"],
            title=row["title"],
            verdict=verdict,
            summary=row["summary"],
            published=row["published"],
            links=tuple(ListedLink(*link) for link in _parsed(row["links"], ())),
            other_ids=tuple(filter(None, (row["source_id"], row["arxiv_id"], row["doi"]))),
            columns=_parsed(row["columns"], {}),
            inputs=tuple(_parsed(row["inputs"], ())),
            number=row["number"],
        )


def _parsed(text: str | None, empty: Any) -> Any:
    """The value of a JSON list or object. Most are empty, and need no parser."""
    return json.loads(text) if text and len(text) > len("[]") else empty
