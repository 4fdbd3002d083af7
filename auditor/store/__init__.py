"""The database: its schema, its migrations, and all of the project's SQL, a module a subject."""

from auditor.store.database import Database, opened

__all__ = ["Database", "opened"]
