"""Opens and migrates the file, and writes safely beside another process."""

import json
import os
import sqlite3
from collections.abc import Iterator, Sized
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import sqlite_utils
import tenacity

from auditor.model import AuditError
from auditor.store.encoding import Damaged
from auditor.store.schema import migrations

APPLICATION_ID = int.from_bytes(b"Audt")
BUSY_SECONDS = 120
PAGE = 500
_MAKE_ROOM = "What was saved is sound; make room on the disk, and the same command resumes."
ADVICE = {
    sqlite3.SQLITE_FULL: _MAKE_ROOM,
    sqlite3.SQLITE_IOERR: _MAKE_ROOM,
    sqlite3.SQLITE_BUSY: "Another program is writing to it.",
    sqlite3.SQLITE_READONLY: "Copy it to a folder that you may write to.",
}

Row = sqlite3.Row


class Database(sqlite_utils.Database):
    """A connection, with thin helpers for busy paths, where the table API is too slow."""

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction that waits for the write lock, where `atomic` would fail at once."""
        if self.conn.in_transaction:
            yield
            return
        self.conn.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.conn.commit()
        except BaseException:
            self.conn.rollback()
            raise

    def rows(self, sql: str, *parameters: Any) -> Iterator[Row]:
        cursor = self.conn.cursor()
        cursor.row_factory = Row
        return cursor.execute(sql, parameters)

    def value(self, sql: str, *parameters: Any) -> Any:
        rows = self.conn.execute(sql, parameters).fetchall()
        return rows[0][0] if rows else None

    def values(self, sql: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self.conn.execute(sql, parameters)]

    def run(self, sql: str, *parameters: Any) -> int:
        """Runs one statement, and gives the id of the row that it inserts."""
        return self.conn.execute(sql, parameters).lastrowid or 0

    def insert(self, table: str, row: dict[str, Any]) -> int:
        names = '", "'.join(row)
        sql = f'INSERT INTO {table} ("{names}") VALUES ({placeholders(row)})'
        return self.run(sql, *row.values())

    def update(self, table: str, rowid: int, row: dict[str, Any]) -> None:
        columns = ", ".join(f'"{column}" = ?' for column in row)
        self.run(f"UPDATE {table} SET {columns} WHERE rowid = ?", *row.values(), rowid)

    def pages(self, sql: str, *parameters: Any) -> Iterator[list[Row]]:
        """Runs a query a page at a time, so that the caller may write between pages.

        The query is ordered by its first column, and its first parameter is the last one seen.
        """
        after = 0
        while page := list(self.rows(f"{sql} LIMIT {PAGE}", after, *parameters)):
            yield page
            after = page[-1][0]

    def setting(self, name: str) -> str | None:
        value: str | None = self.value("SELECT value FROM settings WHERE name = ?", name)
        return value

    def set_setting(self, name: str, value: str) -> None:
        if self.setting(name) != value:
            with self.writing():
                self.table("settings").insert({"name": name, "value": value}, replace=True)


def placeholders(values: Sized) -> str:
    return ", ".join("?" * len(values))


@contextmanager
def opened(path: Path, create: bool = False) -> Iterator[Database]:
    """Opens the database. A failure of SQLite in the block becomes an error that names the file."""
    if not create and not (path.is_file() and path.stat().st_size):
        raise AuditError(f"{path}: no such database. `auditor run` creates it.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise AuditError(f"{path}: cannot create its folder: {error.strerror}.") from None
    try:
        is_read_only = _is_read_only(path)
        with _read_only(path) if is_read_only else _connected(path) as db:
            if not is_read_only:
                _prepare(db, path)
            yield db
    except (Damaged, json.JSONDecodeError):  # not an answer, which would be fetched again
        raise AuditError(f"{path}: a stored record is damaged. Restore it from a copy.") from None
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
            raise
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # less the extended code
        if code == sqlite3.SQLITE_NOTADB:
            raise _not_ours(path) from None
        raise AuditError(f"{path}: {error}. {ADVICE.get(code, '')}".rstrip()) from None


@contextmanager
def _connected(address: Path | str) -> Iterator[Database]:
    """Connects to a path, or to a `file:` address given as text."""
    is_uri = isinstance(address, str)
    connection = sqlite3.connect(address, timeout=BUSY_SECONDS, isolation_level=None, uri=is_uri)
    with closing(connection):  # the last connection folds the WAL into the file
        yield Database(connection, execute_plugins=False)


def _is_read_only(path: Path) -> bool:
    """Whether the file is there and cannot be written, or its log cannot be made beside it."""
    places = (path, path.resolve().parent)
    effective = os.access in os.supports_effective_ids
    return path.is_file() and not all(
        os.access(place, os.W_OK, effective_ids=effective) for place in places
    )


@contextmanager
def _read_only(path: Path) -> Iterator[Database]:
    """Opens a file that we may not write. An older one is migrated in a temporary copy."""
    with _connected(_for_reading(path)) as db:
        if not _needs_migration(db, path):
            yield db
            return
        with TemporaryDirectory() as folder:
            copy = Path(folder, "audit.db")
            with _connected(copy) as writable:
                db.conn.backup(writable.conn)
                _prepare(writable, path)
            with _connected(_for_reading(copy)) as migrated:
                yield migrated


def _for_reading(path: Path) -> str:
    """With no log beside it, nobody has the file open, and SQLite need not make one."""
    file = path.resolve()
    return f"{file.as_uri()}?mode=ro&immutable={int(not Path(f'{file}-wal').exists())}"


def _needs_migration(db: Database, path: Path) -> bool:
    """Raises for a file that is foreign or too new, so that nothing is written to it."""
    with db.atomic():  # one snapshot: another run may be creating the file just now
        ours = db.value("PRAGMA application_id") == APPLICATION_ID
        if not ours and db.value("SELECT count(*) FROM sqlite_master"):
            raise _not_ours(path)
        applied, pending = migrations.applied(db), migrations.pending(db)
        version = max(db.value("PRAGMA user_version"), len(applied))
    if version > _newest_version():
        raise AuditError(f"{path} was written by a newer auditor, and was left as it is. Upgrade.")
    return bool(pending)


def _prepare(db: Database, path: Path) -> None:
    pending = _needs_migration(db, path)
    _enable_wal(db)
    db.run("PRAGMA synchronous = NORMAL")  # with WAL, a crash can lose commits but spoil nothing
    db.run("PRAGMA cache_size = -32000")
    db.run("PRAGMA wal_autocheckpoint = 8000")  # pages; each checkpoint waits for the disk
    if pending:
        with db.writing():
            migrations.apply(db)
            db.run(f"PRAGMA application_id = {APPLICATION_ID}")
            db.run(f"PRAGMA user_version = {_newest_version()}")
    db.run("PRAGMA foreign_keys = ON")


def _newest_version() -> int:
    with sqlite_utils.Database(memory=True, execute_plugins=False) as blank:
        return len(migrations.pending(blank))


@tenacity.retry(
    retry=tenacity.retry_if_exception_message(match=".*locked"),
    stop=tenacity.stop_after_attempt(100),
    wait=tenacity.wait_random(0.01, 0.1),
    reraise=True,
)
def _enable_wal(db: Database) -> None:
    """Turns on the write-ahead log. It retries, since this change does not wait for a lock."""
    db.value("PRAGMA journal_mode = WAL")


def _not_ours(path: Path) -> AuditError:
    return AuditError(
        f"{path} is not an auditor database, and was left as it is. Choose another --db."
    )
