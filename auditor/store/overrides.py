"""Stores and applies the user's overrides, so that they outlast the file that gave them."""

from collections.abc import Callable, Sequence

from auditor.model import FoundIn, Link, Override, PaperOverrides, Verdict
from auditor.store import links, papers
from auditor.store.database import Database


def apply(db: Database, entries: Sequence[Override] | None, warn: Callable[[str], None]) -> None:
    """Stores `entries`, if given, in place of the old ones, and ties each entry to its paper."""
    if not entries and not db.table("overrides").count:
        return
    with db.writing():
        if entries is not None:
            _replace(db, entries)
        for row in list(db.table("overrides").rows_where("paper_name IS NOT NULL")):
            numbers = [row["paper"]] if row["paper"] else papers.find(db, row["paper_name"])
            if len(numbers) == 1:
                db.table("overrides").update(row["id"], {"paper": numbers[0]})
            else:
                problem = "more than one paper is" if numbers else "no paper in the database is"
                warn(f"{row['name']} has no effect: {problem} called {row['paper_name']!r}.")
        _sync_added_links(db)
        _drop_children_of_ignored_links(db)
        for name in db.values(
            """SELECT name FROM overrides AS o WHERE action = 'ignore'
            AND NOT EXISTS (SELECT 1 FROM links WHERE target = o.target)"""
        ):
            warn(f"{name} has no effect yet: no paper has this link.")


def of_paper(db: Database, paper: int) -> PaperOverrides:
    """The overrides that bear on a paper. Of several verdicts, the last one holds."""
    rows = list(
        db.rows(
            """SELECT o.*, identity FROM overrides AS o LEFT JOIN targets AS t ON t.id = o.target
            WHERE o.paper = ?1 OR (
                paper_name IS NULL AND o.target IN (SELECT target FROM links WHERE paper = ?1)
            ) ORDER BY o.id""",
            paper,
        )
    )
    ignored, added = (
        {row["identity"]: row["reason"] for row in rows if row["action"] == action}
        for action in ("ignore", "add")
    )
    for row in reversed(rows):
        if row["action"] == "verdict":
            return PaperOverrides(ignored, added, Verdict(row["verdict"]), row["reason"])
    return PaperOverrides(ignored, added)


def _replace(db: Database, entries: Sequence[Override]) -> None:
    db.table("overrides").delete_where()
    db.table("overrides").insert_all(
        {"action": it.action, "name": it.name, "reason": it.reason, "verdict": it.verdict}
        | {"paper_name": it.paper, "target": it.target and links.target_id(db, it.target)}
        for it in entries
    )


def _sync_added_links(db: Database) -> None:
    added = "SELECT paper, target FROM overrides WHERE action = 'add' AND paper IS NOT NULL"
    present = "found_in = 'override' AND parent IS NULL"
    db.run(f"DELETE FROM links WHERE {present} AND (paper, target) NOT IN ({added})")
    absent = f"{added} EXCEPT SELECT paper, target FROM links WHERE {present}"
    for row in list(db.rows(f"SELECT * FROM ({absent}) JOIN targets ON id = target")):
        target = links.target_from(row)
        links.add(db, row["paper"], Link(target, target.url, FoundIn.OVERRIDE))


def _drop_children_of_ignored_links(db: Database) -> None:
    ignored = """SELECT id FROM links
        WHERE target IN (SELECT target FROM overrides WHERE action = 'ignore')
          AND NOT EXISTS (SELECT 1 FROM heeded_links AS heeded WHERE heeded.id = links.id)"""
    db.run(f"DELETE FROM links WHERE parent IN ({ignored})")
    db.run(f"UPDATE links SET followed = NULL WHERE id IN ({ignored})")
