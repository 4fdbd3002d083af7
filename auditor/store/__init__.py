"""The database: its schema, its migrations, and all of the project's SQL."""

from auditor.store import cases, ledger, links, observations, overrides, overview, papers, queue
from auditor.store.database import Database, opened

__all__ = [
    "Database",
    "cases",
    "ledger",
    "links",
    "observations",
    "opened",
    "overrides",
    "overview",
    "papers",
    "queue",
]
