"""What was seen of each target, and when. A row is added only when the facts change.

A field of `Observation` that has no column is stored all the same. A number goes into the row's
`extra`, since counts change often. Anything else goes into the blob `lists`, which, like a tree or
a README, is compressed and stored once however many rows share it.
"""

import hashlib
import zlib
from typing import NamedTuple

from auditor.model import Observation, RecoveryHints, ResourceType, Status, Tree
from auditor.store.database import Database
from auditor.store.encoding import ExtraFields, from_json, to_json

_COLUMNS = (
    *("status", "reason", "place", "repository_id", "name", "moved_to", "stars", "downloads"),
    *("license", "archived", "gate", "stage", "doi", "branch", "default_branch", "path", "commit"),
    *("last_commit", "release_count", "readme_path", "redirect", "suggestion"),
)
_EXTRA = ExtraFields(Observation, besides=(*_COLUMNS, "tree", "readme"))


class StoredObservation(NamedTuple):
    """An observation, and when it was last seen to hold."""

    observation: Observation
    last_seen: str


def load(db: Database, number: int) -> StoredObservation:
    [row] = db.rows("SELECT * FROM observations WHERE id = ?", number)
    facts = {name: row[name] for name in _COLUMNS}
    facts["status"] = Status(row["status"])
    facts["place"] = row["place"] and ResourceType(row["place"])
    facts["archived"] = None if row["archived"] is None else bool(row["archived"])
    facts["tree"] = row["tree"] and from_json(_read_blob(db, row["tree"]), Tree)
    facts["readme"] = row["readme"] and from_json(_read_blob(db, row["readme"]), str)
    facts |= _EXTRA.load(row["extra"]) | _EXTRA.load(row["lists"] and _read_blob(db, row["lists"]))
    return StoredObservation(Observation(**facts), row["last_seen"])


def record(db: Database, target: int, seen: Observation, now: str) -> int:
    """Stores a definite answer, and gives the id of its row.

    Values are compared and not their encodings, so that a field added since is no change.
    """
    newest: int | None = db.value("SELECT observation FROM targets WHERE id = ?", target)
    if newest and load(db, newest).observation == seen:
        db.run("UPDATE observations SET last_seen = max(last_seen, ?) WHERE id = ?", now, newest)
        return newest
    others = _EXTRA.of(seen)
    numbers = {name: others.pop(name) for name in list(others) if isinstance(others[name], int)}
    row = {name: getattr(seen, name) for name in _COLUMNS} | {
        "target": target,
        "first_seen": now,
        "last_seen": now,
        "tree": _write_blob(db, seen.tree),
        "readme": _write_blob(db, seen.readme),
        "lists": _write_blob(db, others or None),
        "extra": to_json(numbers) if numbers else None,
    }
    number = db.insert("observations", row)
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


def _write_blob(db: Database, value: object) -> int | None:
    if value is None:
        return None
    content = to_json(value).encode()
    digest = hashlib.sha256(content).digest()
    known: int | None = db.value("SELECT id FROM blobs WHERE sha256 = ?", digest)
    return known or db.insert("blobs", {"sha256": digest, "zlib": zlib.compress(content)})


def _read_blob(db: Database, blob: int) -> bytes:
    return zlib.decompress(db.value("SELECT zlib FROM blobs WHERE id = ?", blob))
