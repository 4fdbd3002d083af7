"""Removes a paper. What was seen at its links stays, since history is never deleted."""

from auditor.store.database import Database


def remove(db: Database, number: int) -> None:
    with db.writing():
        db.run("DELETE FROM links WHERE paper = ?", number)
        db.run("DELETE FROM aliases WHERE paper = ?", number)
        db.run("DELETE FROM papers WHERE number = ?", number)


def removed_ids(db: Database) -> list[str]:
    """The ids of the papers that were removed, or merged into others, and have not come back."""
    return db.values("SELECT id FROM removed_papers WHERE id NOT IN (SELECT id FROM papers)")
