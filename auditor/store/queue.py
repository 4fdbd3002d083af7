"""One run's papers and its queue of targets, in temporary tables so that memory stays flat."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from auditor.model import Observation, Target, Verdict
from auditor.store import observations
from auditor.store.database import Database, Row
from auditor.store.links import target_from

PAGE = 500

_TABLES = """
CREATE TEMP TABLE run_papers (paper INTEGER PRIMARY KEY);
CREATE TEMP TABLE considered (target INTEGER PRIMARY KEY);
CREATE TEMP TABLE queue (
    lane TEXT, turn INTEGER, answered_at TEXT, identity TEXT, target INTEGER,
    PRIMARY KEY (lane, turn, answered_at, identity)
) WITHOUT ROWID;
"""
_STATE = """
SELECT t.*, o.last_seen, o.status,
       EXISTS (SELECT 1 FROM heeded_links WHERE target = t.id AND role = 'own') AS own
FROM targets AS t LEFT JOIN observations AS o ON o.id = t.observation
"""
_OWN_WITH_NO_OTHER_READING = """
SELECT 1 FROM heeded_links AS l WHERE target = t.id AND role = 'own' AND NOT is_alternative
AND NOT EXISTS (
    SELECT 1 FROM links AS reading JOIN targets AS other ON other.id = reading.target
    JOIN observations AS seen ON seen.id = other.observation
    WHERE reading.parent = l.id AND reading.is_alternative AND seen.status = 'available'
)
"""


class Priority(IntEnum):
    """The order within a lane."""

    OWN = 0
    CITED = 1
    OWN_DETAIL = 2
    CITED_DETAIL = 3

    @classmethod
    def of(cls, own: bool, detail: bool) -> "Priority":
        return cls(2 * detail + (not own))

    @property
    def is_detail(self) -> bool:
        return self >= Priority.OWN_DETAIL


class TargetState(NamedTuple):
    id: int
    target: Target
    own: bool
    observation: int | None
    answered_at: str | None
    tried_at: str | None
    pending: str | None
    doubted: bool
    rest_only: bool


class Job(NamedTuple):
    state: TargetState
    priority: Priority
    previous: Observation | None


class WorkQueue:
    def __init__(self, db: Database, everything: bool) -> None:
        self._db = db
        self._papers = "(SELECT number FROM papers)" if everything else "run_papers"
        db.executescript(_TABLES)

    def include(self, papers: Iterable[int]) -> None:
        with self._db.atomic():
            rows = [(paper,) for paper in papers]
            self._db.conn.executemany("INSERT OR IGNORE INTO run_papers VALUES (?)", rows)

    def covers(self, paper: int) -> bool:
        return bool(self._db.value(f"SELECT ? IN {self._papers}", paper))

    def papers(self) -> Iterator[int]:
        sql = f"SELECT number FROM papers WHERE number IN {self._papers} ORDER BY number"
        return (row[0] for row in self._db.rows(sql))

    def verdicts(self) -> dict[Verdict, int]:
        sql = f"SELECT verdict, count(*) FROM verdicts WHERE paper IN {self._papers} GROUP BY 1"
        return {Verdict(verdict): count for verdict, count in self._db.rows(sql)}

    def unlinked_on_arxiv(self, searched_before: str) -> Iterator[list[Row]]:
        sql = f"""SELECT number AS id, arxiv_id FROM papers
            WHERE number > ? AND +number IN {self._papers} AND arxiv_id IS NOT NULL
              AND coalesce(discovered_at, '') <= ?
              AND NOT EXISTS (SELECT 1 FROM heeded_links WHERE paper = number AND role = 'own')
            ORDER BY number LIMIT {PAGE}"""
        return self._pages(sql, searched_before)

    def linked_targets(self) -> Iterator[list[int]]:
        sql = f"""SELECT id FROM targets AS t WHERE id > ? AND EXISTS
            (SELECT 1 FROM heeded_links WHERE target = t.id AND +paper IN {self._papers})
            ORDER BY id LIMIT {PAGE}"""
        return ([row["id"] for row in page] for page in self._pages(sql))

    def lost_targets(self, retry_before: str, refresh_before: str) -> Iterator[list[TargetState]]:
        """Own links that are gone and are due a search for leads."""
        sql = f"""{_STATE} WHERE t.id > ? AND +t.id IN considered
              AND o.status IN ('missing', 'blocked') AND EXISTS ({_OWN_WITH_NO_OTHER_READING})
              AND coalesce(leads_at, '') <= iif(leads_complete, ?, ?)
            ORDER BY t.id LIMIT {PAGE}"""
        return (list(map(_state, page)) for page in self._pages(sql, refresh_before, retry_before))

    def consider(self, target: int) -> TargetState | None:
        """Where the target stands, the first time that the run meets it; afterwards None."""
        if not self._db.conn.execute(
            "INSERT OR IGNORE INTO considered VALUES (?)", (target,)
        ).rowcount:
            return None
        return self._state(target)

    def push(self, lane: str, priority: Priority, state: TargetState) -> None:
        answered_at, identity = state.answered_at or "", state.target.identity
        self._db.run(
            "INSERT INTO queue VALUES (?, ?, ?, ?, ?)",
            lane,
            priority,
            answered_at,
            identity,
            state.id,
        )

    def take(self, lane: str, count: int) -> list[Job]:
        """Oldest answer first, then by name, so that batches form in a fixed order."""
        sql = "SELECT * FROM queue WHERE lane = ? ORDER BY turn, answered_at, identity LIMIT ?"
        jobs = []
        for row in list(self._db.rows(sql, lane, count)):
            where = "lane = ? AND turn = ? AND answered_at = ? AND identity = ?"
            self._db.run(f"DELETE FROM queue WHERE {where}", *row[:4])
            state = self._state(row["target"])
            previous = (
                observations.load(self._db, state.observation)[0] if state.observation else None
            )
            jobs.append(Job(state, Priority(row["turn"]), previous))
        return jobs

    def _state(self, target: int) -> TargetState:
        [row] = self._db.rows(f"{_STATE} WHERE t.id = ?", target)
        return _state(row)

    def _pages(self, sql: str, *parameters: str) -> Iterator[list[Row]]:
        """No cursor stays open, so the caller may write between pages."""
        after = 0
        while page := list(self._db.rows(sql, after, *parameters)):
            yield page
            after = page[-1]["id"]


def _state(row: Row) -> TargetState:
    return TargetState(
        row["id"],
        target_from(row),
        bool(row["own"]),
        row["observation"],
        row["last_seen"],
        row["tried_at"],
        row["pending"],
        row["doubt"] is not None,
        bool(row["rest_only"]),
    )
