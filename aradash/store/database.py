"""The SQLite file: its format, its transactions and its failures."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import ClassVar

from aradash.store.errors import StoreError, StoreProblem

FORMAT_VERSION = 1
WAIT_SECONDS = 60.0
_APPLICATION_ID = int.from_bytes(b"AraD")
_SCHEMA = f"""
CREATE TABLE collections (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    revision TEXT NOT NULL
);
CREATE TABLE texts (
    id TEXT PRIMARY KEY,
    collection INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    segment TEXT NOT NULL,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    saved TEXT NOT NULL,
    words INTEGER NOT NULL,
    digest TEXT NOT NULL,
    checksum TEXT NOT NULL,
    UNIQUE (collection, digest, name)
);
CREATE INDEX texts_by_segment ON texts (segment);
CREATE TABLE contents (
    id TEXT PRIMARY KEY REFERENCES texts ON DELETE CASCADE,
    folded TEXT NOT NULL,
    layout TEXT NOT NULL,
    text TEXT NOT NULL
);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION}
"""
_PROBLEMS = {
    sqlite3.SQLITE_FULL: StoreProblem.DISK_FULL,
    sqlite3.SQLITE_BUSY: StoreProblem.BUSY,
    sqlite3.SQLITE_CANTOPEN: StoreProblem.NO_ACCESS,
    sqlite3.SQLITE_IOERR: StoreProblem.NO_ACCESS,
    sqlite3.SQLITE_PERM: StoreProblem.NO_ACCESS,
    sqlite3.SQLITE_READONLY: StoreProblem.NO_ACCESS,
}


def _text_or_bytes(data: bytes) -> str | bytes:
    """By default, one value that is not UTF-8 would fail the whole query."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data


def readable(value: object) -> str:
    """A text column's value, whatever has become of it."""
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


@dataclass(frozen=True)
class Database:
    """Each transaction has a connection of its own, so any thread or process may start one."""

    folder: Path
    application_id: ClassVar[int] = _APPLICATION_ID
    version: ClassVar[int] = FORMAT_VERSION
    schema: ClassVar[str] = _SCHEMA

    @property
    def path(self) -> Path:
        return self.folder / "collections.sqlite3"

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("BEGIN", create=False)

    def writing(self, *, create: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        """Holds the library's one write lock, which guards the index files too."""
        return self._transaction("BEGIN IMMEDIATE", create)

    def compact(self) -> None:
        """Rewrite the file: this gives the space back, and drops copies of rows that moved between pages."""
        # The deletion has been made and overwritten with zeros, so it stands even with no room for this.
        with suppress(sqlite3.OperationalError), closing(self._connect(self.path)) as connection:
            connection.execute("VACUUM")

    @contextmanager
    def _transaction(self, begin: str, create: bool) -> Iterator[sqlite3.Connection]:
        try:
            if create:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Until something is saved, an empty library in memory answers, and the disk stays untouched.
            saved = create or (self.path.exists() and self.path.stat().st_size > 0)
            with closing(self._connect(self.path if saved else ":memory:")) as connection:
                connection.execute(begin)
                self._prepare(connection)
                yield connection
                connection.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            # The low byte is SQLite's primary code. Errors of Python's own making have none.
            problem = _PROBLEMS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, StoreProblem.DAMAGED)
            raise StoreError(problem, folder=str(self.folder)) from error
        except OSError as error:
            problem = StoreProblem.DISK_FULL if error.errno == errno.ENOSPC else StoreProblem.NO_ACCESS
            raise StoreError(problem, folder=str(self.folder)) from error

    def _connect(self, path: Path | str) -> sqlite3.Connection:
        # The default rollback journal stays: a write-ahead log would keep deleted text.
        connection = sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)
        connection.text_factory = _text_or_bytes
        connection.create_function("sha256", 1, lambda data: sha256(data or b"").hexdigest())
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > self.version:
            raise StoreError(
                StoreProblem.NEWER_FORMAT, folder=str(self.folder), found=version, supported=self.version
            )
        if not tables:
            # `executescript` would end the transaction.
            for statement in self.schema.split(";"):
                connection.execute(statement)
        elif application != self.application_id:
            raise StoreError(StoreProblem.DAMAGED, folder=str(self.folder))
