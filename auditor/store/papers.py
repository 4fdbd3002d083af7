"""Stores each paper once, however often and under whatever name it is read."""

import json
from collections.abc import Iterable
from functools import partial
from typing import Any

from auditor.model import (
    MAX_NAMESAKES,
    FoundIn,
    Link,
    Paper,
    Statement,
    aliases,
    matches,
    merged,
    title_alias,
)
from auditor.store import links
from auditor.store.database import Database, Row, placeholders
from auditor.store.encoding import ExtraFields, from_json, to_json

_COLUMNS = ("id", "title", "titled", "abstract", "source_id", "arxiv_id", "doi", "published")
_EXTRA = ExtraFields(Paper, besides=(*_COLUMNS, "columns", "read", "statements", "links"))


def save(db: Database, papers: Iterable[Paper]) -> list[int]:
    """Adds new papers and revises known ones, and gives their numbers."""
    with db.writing():
        return [_save(db, paper) for paper in papers]


def load(db: Database, number: int) -> Paper:
    """The paper, with only the links of its own text."""
    [row] = db.rows("SELECT * FROM papers WHERE number = ?", number)
    return paper_from(row, links.from_text(db, number))


def find(db: Database, name: str) -> list[int]:
    """The papers that a user may mean: by id, arXiv id or DOI; else by source id or title."""
    ids = [f"{kind}:{name}" for kind in ("arxiv", "text", "retired")] + [f"doi:{name.lower()}"]
    searches = (
        ("SELECT number FROM papers WHERE id = ?", [name]),
        (f"SELECT DISTINCT paper FROM aliases WHERE alias IN ({placeholders(ids)})", ids),
        ("SELECT paper FROM aliases WHERE alias = ?", [title_alias(name)]),
        ("SELECT number FROM papers WHERE ? IN (source_id, title)", [name]),
    )
    for sql, parameters in searches:
        if numbers := db.values(sql, *parameters):
            return numbers
    return []


def with_title_holding(db: Database, words: str, most: int) -> list[int]:
    sql = "SELECT number FROM papers WHERE instr(lower(title), lower(?)) LIMIT ?"
    return db.values(sql, words, most)


def all_ids(db: Database) -> list[str]:
    return db.values("SELECT id FROM papers")


def retired_ids(db: Database) -> list[str]:
    """The ids of records that turned out to be another paper's."""
    names = db.values("SELECT alias FROM aliases WHERE alias > 'retired:' AND alias < 'retired;'")
    return [name.removeprefix("retired:") for name in names]


def fetched_since(db: Database, arxiv_id: str, moment: str) -> Paper | None:
    """The paper, if it was fetched from arXiv after `moment`."""
    for number in _known_as(db, f"arxiv:{arxiv_id}"):
        if db.value("SELECT fetched_at > ? FROM papers WHERE number = ?", moment, number):
            return load(db, number)
    return None


def mark_fetched(db: Database, number: int, now: str) -> None:
    db.update("papers", number, {"fetched_at": now})


def mark_discovered(db: Database, number: int, now: str) -> None:
    db.update("papers", number, {"discovered_at": now})


def revise(db: Database, number: int, new: Paper) -> None:
    """Merges a new record into a stored paper, and writes only what differs."""
    known = load(db, number)
    revised = merged(known, new)
    if _row(revised) != _row(known):
        db.update("papers", number, _row(revised))
    links.set_from_text(db, number, known.links, revised.links)


def paper_from(row: Row, found: tuple[Link, ...]) -> Paper:
    return Paper(
        row["id"],
        row["title"],
        bool(row["titled"]),
        row["abstract"],
        row["source_id"],
        row["arxiv_id"],
        row["doi"],
        row["published"],
        json.loads(row["columns"]),
        tuple((FoundIn(place), label) for place, label in json.loads(row["passages"])),
        from_json(row["statements"], tuple[Statement, ...]),
        found,
        **_EXTRA.load(row["extra"]),
    )


def _save(db: Database, paper: Paper) -> int:
    names = aliases(paper)
    if known := matches(paper, names, partial(_known_as, db), partial(load, db)):
        number, *duplicates = known
        for duplicate in duplicates:
            _merge_duplicate(db, number, duplicate)
        revise(db, number, paper)
    else:
        number = db.insert("papers", _row(paper))
        for link in paper.links:
            links.add(db, number, link)
    db.conn.executemany("INSERT OR IGNORE INTO aliases VALUES (?, ?)", [(n, number) for n in names])
    return number


def _known_as(db: Database, alias: str) -> list[int]:
    return db.values("SELECT paper FROM aliases WHERE alias = ? LIMIT ?", alias, MAX_NAMESAKES)


def _merge_duplicate(db: Database, number: int, duplicate: int) -> None:
    """Folds `duplicate` into the paper `number`, which its old id then finds."""
    paper = load(db, duplicate)
    revise(db, number, paper)
    db.run("DELETE FROM links WHERE paper = ?", duplicate)
    db.run("UPDATE OR REPLACE aliases SET paper = ? WHERE paper = ?", number, duplicate)
    db.run("INSERT OR IGNORE INTO aliases VALUES (?, ?)", f"retired:{paper.id}", number)
    db.run("UPDATE overrides SET paper = ? WHERE paper = ?", number, duplicate)
    db.run("DELETE FROM papers WHERE number = ?", duplicate)


def _row(paper: Paper) -> dict[str, Any]:
    return {name: getattr(paper, name) for name in _COLUMNS} | {
        "columns": json.dumps(dict(paper.columns)),
        "passages": json.dumps(paper.read),
        "statements": to_json(paper.statements) if paper.statements else "[]",
        "extra": _EXTRA.dump(paper),
    }
