"""Opens the SQLite file safely, brings it to the current format, and names what goes wrong."""

import errno
import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from companion.game.reasons import Refusal

FILE_NAME = "matches.sqlite3"
_APPLICATION_ID = 0x446F6D6E

# Each item takes the file from one format version to the next. A released item is never edited.
MIGRATIONS: Sequence[Sequence[str]] = (
    (
        "CREATE TABLE matches (id INTEGER PRIMARY KEY AUTOINCREMENT, started TEXT NOT NULL, setup TEXT NOT NULL)",
        """CREATE TABLE entries (
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, place INTEGER NOT NULL,
            body TEXT NOT NULL, checksum INTEGER NOT NULL, PRIMARY KEY (match, place))""",
        """CREATE TABLE photos (
            name TEXT PRIMARY KEY, match INTEGER REFERENCES matches ON DELETE CASCADE, jpeg BLOB NOT NULL)""",
        "CREATE TABLE house_rules (name TEXT PRIMARY KEY, rules TEXT NOT NULL)",
        "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
)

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
        self._lock = threading.RLock()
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
            for number, statements in enumerate(MIGRATIONS[version:], version + 1):
                for statement in statements:
                    sql.execute(statement)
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

    def close(self) -> None:
        with self._lock:
            self._connection.close()
