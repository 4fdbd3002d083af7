"""What was seen of each target, and when. A row is added only when the facts change.

Counts such as stars change daily, so they change in place, and the old ones go to `past_counts`.

A field of `Observation` that has no column is stored all the same. A number goes into the row's
`extra`, since counts change often. Anything else goes into the blob `lists`, which, like a tree or
a README, is compressed and stored once however many rows share it.
"""

import hashlib
import zlib
from contextlib import suppress
from dataclasses import replace
from typing import Any

from auditor.model import Observation, RecoveryHints, ResourceType, Status, Tree
from auditor.model.times import horizon
from auditor.store.database import Database, Row
from auditor.store.encoding import Damaged, ExtraFields, from_json, to_json

_COLUMNS = (
    *("status", "reason", "place", "repository_id", "name", "moved_to", "stars", "downloads"),
    *("license", "archived", "gate", "stage", "doi", "branch", "default_branch", "path", "commit"),
    *("last_commit", "release_count", "readme_path", "redirect", "suggestion"),
)
_EXTRA = ExtraFields(Observation, besides=(*_COLUMNS, "tree", "readme"))


def load(db: Database, number: int, salvage: bool = False) -> Observation:
    """Raises `Damaged` if a blob is; with `salvage`, gives what the row's own columns hold."""
    [row] = db.rows("SELECT * FROM observations WHERE id = ?", number)
    facts = {name: row[name] for name in _COLUMNS}
    facts["status"] = Status(row["status"])
    facts["place"] = row["place"] and ResourceType(row["place"])
    facts["archived"] = None if row["archived"] is None else bool(row["archived"])
    try:
        facts |= _packed_facts(db, row)
    except (Damaged, zlib.error, ValueError, TypeError, AttributeError):
        if not salvage:
            raise Damaged from None
    return Observation(**facts)


def intact(db: Database, number: int | None) -> Observation | None:
    """The observation, unless there is none or it is damaged."""
    with suppress(Damaged):
        return load(db, number) if number else None
    return None


def before(db: Database, number: int | None) -> list[int]:
    """The same target's earlier observations, newest first."""
    sql = """SELECT id FROM observations WHERE id < ?1
        AND target = (SELECT target FROM observations WHERE id = ?1) ORDER BY id DESC"""
    return db.values(sql, number)


def format_of(db: Database, number: int | None) -> int:
    """The cassette format of the newest version that saw this, which says what it looked for."""
    return int(db.value("SELECT format FROM observations WHERE id = ?", number) or 0)


def mend(db: Database, seen: Observation) -> None:
    """Writes the answer's blobs, which mends any damaged one that had the same content."""
    _blobs(db, seen)


def rewrite(db: Database, number: int, seen: Observation) -> None:
    """Gives a stored answer other facts, and keeps its dates."""
    db.update("observations", number, _row(db, seen))


def drop_unused_blobs(db: Database) -> None:
    db.run(
        """DELETE FROM blobs WHERE id IN (SELECT id FROM blobs EXCEPT SELECT tree FROM observations
        EXCEPT SELECT readme FROM observations EXCEPT SELECT lists FROM observations)"""
    )


def is_same(old: Observation | None, seen: Observation) -> bool:
    """Whether the two differ in their counts at most."""
    if old is None:
        return False
    return replace(old, stars=seen.stars, forks=seen.forks, downloads=seen.downloads) == seen


def record(db: Database, target: int, seen: Observation, now: str, format_: int) -> int:
    """Stores a definite answer, and gives the id of its row.

    Values are compared and not their encodings, so that a field added since is no change.
    """
    newest: int | None = db.value("SELECT observation FROM targets WHERE id = ?", target)
    old = intact(db, newest)
    if newest and is_same(old, seen) and (old == seen or _recount(db, newest, seen, now)):
        _renew(db, target, newest, now, format_)
        return newest
    period = {"target": target, "first_seen": now, "last_seen": now, "format": format_}
    number = db.insert("observations", _row(db, seen) | period)
    no_hints = dict.fromkeys(("suggestion", "archived_copy", "leads_at"))
    db.update("targets", target, {"observation": number} | no_hints)
    return number


def record_attempt(
    db: Database, target: int, now: str, trouble: str | None, pending: str | None, rest_only: bool
) -> None:
    """Notes that the target was asked, why no answer came, and what is still to be done."""
    db.update("targets", target, {"tried_at": now, "trouble": trouble, "pending": pending})
    if rest_only:
        db.update("targets", target, {"rest_only": True})


def record_hints(db: Database, target: int, hints: RecoveryHints, now: str, complete: bool) -> None:
    """Adds to the target's recovery hints. `complete` says that every service answered."""
    db.run(
        """UPDATE targets SET suggestion = coalesce(?, suggestion),
        archived_copy = coalesce(?, archived_copy), leads_at = ?, leads_complete = ?
        WHERE id = ?""",
        *(hints.suggestion, hints.archived_copy, now, complete, target),
    )


def forget_future(db: Database, now: str) -> None:
    """Makes due again whatever a clock that ran ahead has dated in the future."""
    columns = {"targets": ("tried_at", "leads_at"), "papers": ("fetched_at", "discovered_at")}
    with db.writing():
        for table, names in columns.items():
            for name in names:
                db.run(f"UPDATE {table} SET {name} = NULL WHERE {name} > ?", horizon(now))


def _recount(db: Database, number: int, seen: Observation, now: str) -> bool:
    """Begins a period with new counts in the same row, unless two began in one second."""
    kept = db.conn.execute(
        """INSERT OR IGNORE INTO past_counts
        SELECT id, strftime('%s', first_seen),
               strftime('%s', last_seen) - strftime('%s', first_seen), stars, downloads
        FROM observations WHERE id = ?""",
        (number,),
    )
    if kept.rowcount:
        counts = {"stars": seen.stars, "downloads": seen.downloads, "extra": _numbers(seen)}
        db.update("observations", number, counts | {"first_seen": now, "last_seen": now})
    return bool(kept.rowcount)


def _row(db: Database, seen: Observation) -> dict[str, Any]:
    columns = {name: getattr(seen, name) for name in _COLUMNS}
    return columns | _blobs(db, seen) | {"extra": _numbers(seen)}


def _numbers(seen: Observation) -> str | None:
    numbers = {name: value for name, value in _EXTRA.of(seen).items() if isinstance(value, int)}
    return to_json(numbers) if numbers else None


def _renew(db: Database, target: int, number: int, now: str, format_: int) -> None:
    """Notes that the same facts were seen again."""
    db.run(
        """UPDATE observations SET last_seen = ?1
        WHERE id = ?2 AND last_seen NOT BETWEEN ?1 AND ?3""",
        *(now, number, horizon(now)),
    )
    if format_of(db, number) < format_:  # this version may follow more of the same facts
        db.update("observations", number, {"format": format_})
        db.run("UPDATE links SET followed = NULL WHERE target = ? AND followed = ?", target, number)


def _packed_facts(db: Database, row: Row) -> dict[str, Any]:
    return {
        "tree": row["tree"] and from_json(_read_blob(db, row["tree"]), Tree),
        "readme": row["readme"] and from_json(_read_blob(db, row["readme"]), str),
        **_EXTRA.load(row["extra"]),
        **_EXTRA.load(row["lists"] and _read_blob(db, row["lists"])),
    }


def _blobs(db: Database, seen: Observation) -> dict[str, int | None]:
    lists = {name: value for name, value in _EXTRA.of(seen).items() if not isinstance(value, int)}
    values = {"tree": seen.tree, "readme": seen.readme, "lists": lists or None}
    return {column: _write_blob(db, value) for column, value in values.items()}


def _write_blob(db: Database, value: object) -> int | None:
    if value is None:
        return None
    content = to_json(value).encode()
    digest = hashlib.sha256(content).digest()
    known: int | None = db.value("SELECT id FROM blobs WHERE sha256 = ?", digest)
    if not known:
        return db.insert("blobs", {"sha256": digest, "zlib": zlib.compress(content)})
    try:
        _read_blob(db, known)
    except (zlib.error, TypeError):
        db.update("blobs", known, {"zlib": zlib.compress(content)})
    return known


def _read_blob(db: Database, blob: int) -> bytes:
    return zlib.decompress(db.value("SELECT zlib FROM blobs WHERE id = ?", blob))
