"""Opens the SQLite file safely, brings it to the current format, and names what goes wrong."""

import errno
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from companion.game.reasons import Refusal
from companion.storage.migrations import MIGRATIONS
from companion.storage.tables import Row, Table

FILE_NAME = "matches.sqlite3"
_APPLICATION_ID = 0x446F6D6E

_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: "disk-full",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_CANTOPEN: "read-only",
    sqlite3.SQLITE_PERM: "read-only",
    sqlite3.SQLITE_BUSY: "already-running",
    sqlite3.SQLITE_LOCKED: "already-running",
    sqlite3.SQLITE_IOERR: "disk-failed",
}


class StorageError(Refusal):
    """The file cannot be used, and has been left as it was."""


def data_folder() -> Path:
    if chosen := os.environ.get("DOMINO_HOME") or os.environ.get("ANDROID_PRIVATE"):
        return Path(chosen)
    import platformdirs  # not packaged for Android, which takes the branch above

    return platformdirs.user_data_path("domino-companion", appauthor=False)


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock, self._rollbacks = threading.RLock(), 0
        with self._explained():
            folder.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.path, timeout=0.3, isolation_level=None, check_same_thread=False)
        try:
            self._prepare()
        except StorageError:
            self.close()
            raise

    def _prepare(self) -> None:
        with self._explained():
            # The lock is held until the process ends, however it ends, which keeps a second copy out.
            for pragma in ("locking_mode = EXCLUSIVE", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                self._connection.execute(f"PRAGMA {pragma}")
        with self.transaction("EXCLUSIVE") as sql:
            owner, version = (
                sql.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
            is_blank = not version and not sql.execute("SELECT 1 FROM sqlite_master").fetchone()
            if owner == _APPLICATION_ID and version > len(MIGRATIONS):
                raise StorageError("newer-format", path=str(self.path))
            if not is_blank and (
                owner != _APPLICATION_ID or sql.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok"
            ):
                raise StorageError("damaged-file", path=str(self.path))
            if not all(os.access(path, os.W_OK) for path in (self.path, self.path.parent)):
                raise StorageError("read-only", path=str(self.path))
            for number, steps in enumerate(MIGRATIONS[version:], version + 1):
                for step in steps:
                    sql.execute(step) if isinstance(step, str) else step(sql)
                sql.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                sql.execute(f"PRAGMA user_version = {number}")

    @contextmanager
    def transaction(self, mode: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        """All of it is on disk when the block ends, or none of it is."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute(f"BEGIN {mode}")
            try:
                yield self._connection
                self._connection.execute("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")
                    self._rollbacks += 1

    @property
    def changes(self) -> int:
        return self._connection.total_changes + self._rollbacks

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            code = _SQLITE_CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "damaged-file")
            raise StorageError(code, path=str(self.path)) from error
        except OSError as error:
            code = "disk-full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "read-only"
            raise StorageError(code, path=str(self.path)) from error

    def rows(self, table: Table, clause: str = "", *values: object) -> list[Row]:
        """Raises StorageError if any of them fails its checksum."""
        with self.transaction() as sql:
            rows = table.read(sql, clause, *values)
        if None in rows:
            raise StorageError("damaged-file", path=str(self.path))
        return [row for row in rows if row]

    def put(self, table: Table, *row: object) -> None:
        with self.transaction() as sql:
            table.write(sql, row)

    def run(self, statement: str, *values: object) -> list[Any]:
        with self.transaction() as sql:
            return sql.execute(statement, values).fetchall()

    @contextmanager
    def decoding(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, KeyError, TypeError) as error:
            raise StorageError("damaged-file", path=str(self.path)) from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()
