"""Turns the name that a user gives a paper into the paper's number."""

from auditor.sources.identifiers import arxiv_id, doi
from auditor.store import Database, search


def number_of(db: Database, name: str, by_part_of_title: bool = True) -> int:
    """Takes an id in any usual spelling, or a title. Raises AuditError unless one paper fits."""
    name = name.strip()
    return search.one(db, [name, *filter(None, (arxiv_id(name), doi(name)))], by_part_of_title)
