"""What was seen and when. A row is added when facts change; bulky facts are stored once."""

import hashlib
import json
import zlib
from dataclasses import astuple, fields
from typing import Any

from auditor.model import (
    Anchor,
    File,
    Observation,
    RecoveryHints,
    Release,
    ResourceType,
    Status,
    Tree,
)
from auditor.store.database import Database

LISTS = ("other_heads", "releases", "tags", "anchors", "members")
COLUMNS = [f.name for f in fields(Observation) if f.name not in (*LISTS, "tree", "readme")]


def load(db: Database, number: int) -> tuple[Observation, str]:
    """The observation, and when it was last seen to hold."""
    [row] = db.rows("SELECT * FROM observations WHERE id = ?", number)
    facts = {name: row[name] for name in COLUMNS}
    facts["status"], facts["place"] = (
        Status(row["status"]),
        row["place"] and ResourceType(row["place"]),
    )
    facts["archived"] = None if row["archived"] is None else bool(row["archived"])
    if tree := _unpack(db, row["tree"]):
        files = tuple(File(*file) for file in tree["files"])
        facts["tree"] = Tree(files, tree["complete"], tuple(tree["root_names"]))
    lists = _unpack(db, row["lists"])
    facts |= {name: tuple(lists[name]) for name in ("other_heads", "tags", "members")}
    facts["releases"] = tuple(
        Release(tag, published, tuple(File(*asset) for asset in assets))
        for tag, published, assets in lists["releases"]
    )
    if lists["anchors"] is not None:
        facts["anchors"] = tuple(Anchor(*anchor) for anchor in lists["anchors"])
    return Observation(**facts, readme=_unpack(db, row["readme"])), row["last_seen"]


def record(db: Database, target: int, found: Observation, now: str) -> int:
    """Store a definite answer, and give the id of its row."""
    tree, anchors = found.tree, found.anchors
    lists = {
        "other_heads": found.other_heads,
        "releases": [(it.tag, it.published, it.assets) for it in found.releases],
        "tags": found.tags,
        "anchors": anchors and [astuple(anchor) for anchor in anchors],
        "members": found.members,
    }
    listing = tree and {
        "files": tree.files,
        "complete": tree.complete,
        "root_names": tree.root_names,
    }
    row = {name: getattr(found, name) for name in COLUMNS}
    row |= {
        "tree": _pack(db, listing),
        "readme": _pack(db, found.readme),
        "lists": _pack(db, lists),
    }
    newest = (
        "SELECT o.* FROM targets JOIN observations AS o ON o.id = observation WHERE targets.id = ?"
    )
    for last in list(db.rows(newest, target)):
        if all(last[name] == value for name, value in row.items()):
            db.update("observations", "id", last["id"], {"last_seen": max(now, last["last_seen"])})
            return int(last["id"])
    number = db.insert(
        "observations", {"target": target, "first_seen": now, "last_seen": now} | row
    )
    no_leads = dict.fromkeys(("suggestion", "archived_copy", "leads_at"))
    db.update("targets", "id", target, {"observation": number} | no_leads)
    return number


def record_attempt(
    db: Database, target: int, now: str, trouble: str | None, pending: str | None, rest_only: bool
) -> None:
    db.update("targets", "id", target, {"tried_at": now, "trouble": trouble, "pending": pending})
    if rest_only:
        db.update("targets", "id", target, {"rest_only": True})


def record_hints(db: Database, target: int, hints: RecoveryHints, now: str, complete: bool) -> None:
    db.run(
        """UPDATE targets SET suggestion = coalesce(?, suggestion),
        archived_copy = coalesce(?, archived_copy), leads_at = ?, leads_complete = ?
        WHERE id = ?""",
        *(hints.suggestion, hints.archived_copy, now, complete, target),
    )


def _pack(db: Database, value: Any) -> int | None:
    if value is None:
        return None
    content = json.dumps(value, separators=(",", ":")).encode()
    digest = hashlib.sha256(content).digest()
    known: int | None = db.value("SELECT id FROM blobs WHERE sha256 = ?", digest)
    return known or db.insert("blobs", {"sha256": digest, "zlib": zlib.compress(content)})


def _unpack(db: Database, blob: int | None) -> Any:
    return blob and json.loads(
        zlib.decompress(db.value("SELECT zlib FROM blobs WHERE id = ?", blob))
    )
