"""The figures and lists of the index, from the conclusions that were last kept."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from auditor.model import AuditError, ListedLink, Listing, Overview, Verdict
from auditor.store import ledger
from auditor.store.database import Database

YEAR = "year"
MAX_GROUPS = 40
RECENT_CHANGES = 20

_OWN = "role = 'own' AND NOT ignored"


def read(db: Database) -> Overview:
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
        doubts=ledger.doubts(db),
        oldest_answer=oldest,
        newest_answer=newest,
        notice=db.setting("notice"),
        listings=partial(_listings, db),
    )


def group_by(db: Database, column: str) -> None:
    """Remembered, since `run` and `check` rewrite the index too."""
    name = column.strip().lower()
    if name != YEAR:
        known = [row[0] for row in db.rows("SELECT DISTINCT key FROM papers, json_each(columns)")]
        if name not in known:
            choices = ", ".join(sorted({YEAR, *known})[:MAX_GROUPS])
            raise AuditError(f"--group-by: no paper has a column {column!r}. There are: {choices}.")
    db.remember("group_by", name)


def _groups(db: Database, column: str) -> tuple[list[tuple[str | None, dict[Verdict, int]]], int]:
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
