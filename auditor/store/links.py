"""Stores targets, and the links that papers have to them.

A link found through another is its child. The view `heeded_links` holds the links that no
override ignores.
"""

from collections.abc import Collection, Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from auditor.common.masking import holds_secret
from auditor.model import FoundIn, Item, Kind, Link, Role, Target
from auditor.store import access_keys
from auditor.store.database import Database, Row
from auditor.store.encoding import ExtraFields, from_json, to_json

SELECT = """
SELECT links.*, t.kind, t.key, t.path, t.observation FROM {} AS links
JOIN targets AS t ON t.id = links.target
"""
_FROM_TEXT = "paper = ? AND parent IS NULL AND found_in != 'override'"
_COLUMNS = ("target", "written", "found_in", "role", "covers", "alternatives", "label")
_EXTRA = ExtraFields(Link, besides=(*_COLUMNS, "via"))


class StoredLink(NamedTuple):
    """A link with its place in the database, as the crawl needs it to follow the link."""

    id: int
    paper: int
    target_id: int
    link: Link
    depth: int
    observation: int  # its target's newest
    followed: int | None  # the observation that its children come from


def target_id(db: Database, target: Target) -> int:
    """The target's id. A new target is stored first."""
    if holds_secret(target.url):
        access_keys.restore(db, target)  # or it would be stored twice, once with the key's hash
    known: int | None = db.value("SELECT id FROM targets WHERE identity = ?", target.identity)
    row = {field.name: getattr(target, field.name) for field in fields(target)}
    return known or db.insert("targets", {"identity": target.identity, **row})


def target_from(row: Row) -> Target:
    return Target(Kind(row["kind"]), row["key"], row["url"], row["name"], row["path"])


def link_from(row: Row, via: Target | None = None) -> Link:
    return Link(
        target_from(row),
        row["written"],
        FoundIn(row["found_in"]),
        Role(row["role"]),
        tuple(map(Item, row["covers"].split())),
        from_json(row["alternatives"], tuple[Target, ...]) if row["alternatives"] else (),
        row["label"],
        via,
        **_EXTRA.load(row["extra"]),
    )


def add(db: Database, paper: int, link: Link, **lineage: int) -> int:
    """Stores a link. `lineage` gives a child's `parent`, `depth` and `is_alternative`."""
    row = {"paper": paper, "target": target_id(db, link.target)} | _row(link) | lineage
    return db.insert("links", row)


def from_text(db: Database, paper: int) -> tuple[Link, ...]:
    """The links that the paper's own text gives."""
    return tuple(map(link_from, _rows_from_text(db, paper)))


def set_from_text(db: Database, paper: int, old: Sequence[Link], new: Sequence[Link]) -> None:
    """Stores a new reading of the paper's text in place of the old one.

    The same links keep their rows. Other links are followed anew, and take over the children of
    an old link to the same target, some of which nothing else leads to any more.
    """
    if list(map(_columns, old)) != list(map(_columns, new)):
        rows = _rows_from_text(db, paper)
        ids = [(link, add(db, paper, link)) for link in new]
        heirs = {link.target.identity: n for link, n in reversed(ids) if link.role is Role.OWN}
        for row in rows:
            if heir := heirs.get(target_from(row).identity):
                sql = "UPDATE links SET parent = ? WHERE parent = ? AND NOT is_alternative"
                db.run(sql, heir, row["id"])
            db.run("DELETE FROM links WHERE id = ?", row["id"])
    elif list(map(_EXTRA.of, old)) != list(map(_EXTRA.of, new)):
        for row, link in zip(_rows_from_text(db, paper), new, strict=True):
            _refresh(db, row, link)


def unfollowed(db: Database, target: int) -> list[StoredLink]:
    """Links to the target whose children do not come from its newest answer."""
    where = "WHERE target = ? AND followed IS NOT t.observation ORDER BY links.id"
    return list(map(_stored, db.rows(SELECT.format("heeded_links") + where, target)))


def children(db: Database, parent: int) -> dict[str, int]:
    """The targets of a link's children, by identity."""
    sql = """SELECT identity, target FROM heeded_links JOIN targets ON targets.id = target
        WHERE parent = ? ORDER BY heeded_links.id"""
    return {row["identity"]: row["target"] for row in db.rows(sql, parent)}


def set_children(
    db: Database, parent: StoredLink, found: list[Link], linked_before: Collection[str]
) -> None:
    """Sets the links found through `parent`, except those that the paper reaches in fewer hops.

    Children that are still there keep their rows, and with them their own children. A child that
    once delivered also stays when the authors take its link off, so that it is still watched.
    `linked_before` is what today's rules find in the earlier answer: a child outside it was
    dropped by a new rule, and goes.
    """
    wanted = {link.target.identity: link for link in found if not _is_nearer(db, parent, link)}
    for row in list(db.rows(SELECT.format("links") + "WHERE parent = ?", parent.id)):
        old = link_from(row)
        stays = old.unlinked or (
            old.target.identity in linked_before and _has_delivered(db, row["id"])
        )
        if child := wanted.pop(old.target.identity, None):
            _refresh(db, row, child)
        elif stays and not _is_nearer(db, parent, old):
            _refresh(db, row, replace(old, unlinked=True))
        else:
            db.run("DELETE FROM links WHERE id = ?", row["id"])
    for link in wanted.values():
        add(db, parent.paper, link, parent=parent.id, depth=parent.depth + 1)


def add_alternatives(db: Database, parent: StoredLink, readings: Sequence[Target]) -> None:
    """Adds the other readings of a repaired link as its children, once."""
    if db.value("SELECT 1 FROM links WHERE parent = ? AND is_alternative", parent.id):
        return
    for target in readings:
        link = replace(parent.link, target=target, alternatives=(), label="")
        add(db, parent.paper, link, parent=parent.id, depth=parent.depth, is_alternative=True)


def exists(db: Database, link: StoredLink) -> bool:
    return bool(db.value("SELECT 1 FROM links WHERE id = ?", link.id))


def mark_followed(db: Database, link: StoredLink) -> None:
    db.update("links", link.id, {"followed": link.observation})


def has_own(db: Database, paper: int) -> bool:
    return bool(db.value("SELECT 1 FROM heeded_links WHERE paper = ? AND role = 'own'", paper))


def is_offered(db: Database, target: int, tentatively: bool) -> bool:
    """Whether some paper offers the target as its own. `tentatively` counts such links too."""
    sql = """SELECT 1 FROM heeded_links WHERE target = ? AND role = 'own'
        AND (? OR json_extract(extra, '$.tentative') IS NULL) LIMIT 1"""
    return bool(db.value(sql, target, tentatively))


def owners(db: Database, target: int) -> list[int]:
    """The papers that offer the target as their own."""
    sql = "SELECT DISTINCT paper FROM heeded_links WHERE target = ? AND role = 'own'"
    return db.values(sql, target)


def names_repository(db: Database, name: str, repository_id: int | None) -> bool:
    """Whether a paper offers this GitHub repository as its own: by its old name, new name or id."""
    sql = """SELECT 1 FROM targets AS t LEFT JOIN observations AS o ON o.id = t.observation
        WHERE t.kind = 'github-repo'
          AND (lower(?1) IN (lower(t.name), lower(o.name))
            OR t.first_id = ?2 OR o.repository_id = ?2)
          AND EXISTS (SELECT 1 FROM links WHERE target = t.id AND role = 'own') LIMIT 1"""
    return bool(db.value(sql, name, repository_id))


def _rows_from_text(db: Database, paper: int) -> list[Row]:
    return list(db.rows(f"{SELECT.format('links')} WHERE {_FROM_TEXT} ORDER BY links.id", paper))


def _columns(link: Link) -> list[object]:
    return [getattr(link, name) for name in _COLUMNS]


def _row(link: Link) -> dict[str, str | None]:
    return {
        "url": link.target.url,
        "name": link.target.name,
        "written": link.written,
        "found_in": link.found_in,
        "label": link.label,
        "role": link.role,
        "covers": " ".join(link.covers),
        "alternatives": to_json(link.alternatives) if link.alternatives else None,
        "extra": _EXTRA.dump(link),
    }


def _refresh(db: Database, row: Row, link: Link) -> None:
    """Writes what differs, and keeps the row."""
    if changed := {name: value for name, value in _row(link).items() if value != row[name]}:
        db.update("links", row["id"], changed)


def _is_nearer(db: Database, parent: StoredLink, link: Link) -> bool:
    """Whether the paper has the link as its own in no more hops than `parent`."""
    sql = """SELECT 1 FROM targets JOIN links ON target = targets.id WHERE identity = ?
        AND +paper = ? AND role = 'own' AND depth <= ? AND NOT is_alternative LIMIT 1"""
    return bool(db.value(sql, link.target.identity, parent.paper, parent.depth))


def _has_delivered(db: Database, link: int) -> bool:
    """Whether the link, or one found through it, has ever delivered, if only behind a gate."""
    sql = """WITH RECURSIVE line (id, target) AS (
            SELECT id, target FROM links WHERE id = ?
            UNION SELECT links.id, links.target FROM links JOIN line ON parent = line.id
        ) SELECT 1 FROM line JOIN targets AS t ON t.id = line.target
        LEFT JOIN observations AS o ON o.id = t.confirmed
        WHERE delivered OR (status = 'restricted' AND tree IS NOT NULL) LIMIT 1"""
    return bool(db.value(sql, link))


def _stored(row: Row) -> StoredLink:
    lineage = row["depth"], row["observation"], row["followed"]
    return StoredLink(row["id"], row["paper"], row["target"], link_from(row), *lineage)
