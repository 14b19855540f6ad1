"""Opens the SQLite file safely, brings it to the current format, and names what goes wrong."""

import errno
import os
import sqlite3
import tempfile
import threading
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from companion.converter import UNDECODABLE
from companion.game.reasons import Refusal
from companion.storage.backups import Backups, Occasion, flush
from companion.storage.formats.migrations import MIGRATIONS
from companion.storage.formats.tables import Row, SqlTable

FILE_NAME = "matches.sqlite3"
DAMAGE = ("damaged-file", "emptied-file")  # the reasons that a backup can cure
NO_ROOM = ("disk-full", "disk-failed")
_APPLICATION_ID = 0x446F6D6E
_LOCK_SECONDS = 0.3  # how long another program may take to let go of the file
_PRAGMAS = (
    "locking_mode = EXCLUSIVE",  # held until the process ends, however it ends, which keeps a second copy out
    "synchronous = FULL",
    "fullfsync = ON",  # or macOS leaves a write in the drive's cache
    "foreign_keys = ON",
    "secure_delete = ON",
    "journal_size_limit = 0",  # or the journal keeps what was deleted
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


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failure of the disk or of SQLite into a StorageError."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # SQLite's message may quote the damaged bytes
        code = _SQLITE_CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "damaged-file")
        raise StorageError(code, path=str(path)) from error
    except OSError as error:
        code = "disk-full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "read-only"
        raise StorageError(code, path=str(path)) from error


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _migrating(sql: sqlite3.Connection, version: int) -> Iterator[None]:
    for number, steps in enumerate(MIGRATIONS[version:], version + 1):
        for step in steps:
            if isinstance(step, str):
                sql.execute(step)
            else:
                yield from step(sql)
        sql.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        sql.execute(f"PRAGMA user_version = {number}")


def _create(path: Path) -> None:
    """It appears whole, so an empty file under its name has always lost something."""
    with tempfile.TemporaryDirectory(dir=path.parent) as name:
        with closing(sqlite3.connect(Path(name) / FILE_NAME, isolation_level=None)) as sql:
            sql.execute("BEGIN")
            list(_migrating(sql, 0))
            sql.execute("COMMIT")
        if not path.exists():
            (Path(name) / FILE_NAME).replace(path)


class Database:
    def __init__(self, folder: Path, *, upgrades: bool = True) -> None:
        """Unless it `upgrades`, nothing but `upgrading` and `close` may be called."""
        self.path = folder / FILE_NAME
        self.backups = Backups(folder)
        self._lock = threading.RLock()
        with explained(self.path):
            folder.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                _create(self.path)
            self._connection = sqlite3.connect(
                self.path, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._version = self._checked_version()
            if upgrades and self._version < len(MIGRATIONS):
                self._upgrade()
        except StorageError:
            self.close()
            raise

    def _checked_version(self) -> int:
        with explained(self.path):
            for pragma in _PRAGMAS:
                self._connection.execute(f"PRAGMA {pragma}")
        with self.transaction("EXCLUSIVE") as sql:

            def ask(pragma: str) -> Any:
                return sql.execute(f"PRAGMA {pragma}").fetchone()[0]

            is_ours = ask("application_id") == _APPLICATION_ID
            version = int(ask("user_version"))
            if not version and not sql.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise StorageError("emptied-file", path=str(self.path))
            if is_ours and version > len(MIGRATIONS):
                raise StorageError("newer-format", path=str(self.path))
            if not is_ours or version < 1 or ask("integrity_check(1)") != "ok":
                raise StorageError("damaged-file", path=str(self.path))
            if not all(os.access(path, os.W_OK) for path in (self.path, self.path.parent)):
                raise StorageError("read-only", path=str(self.path))
        return version

    def upgrading(self) -> Generator[None, None, None]:
        """Brings the file to the current format a match at a time, and all in one transaction."""
        with self.transaction("EXCLUSIVE") as sql, self.decoding():
            yield from _migrating(sql, self._version)

    def _upgrade(self) -> None:
        backup = self._back_up(Occasion.UPGRADE)
        try:
            list(self.upgrading())
        except StorageError:
            backup.unlink()  # The file is as it was, and copies of it would crowd out the good ones.
            raise
        self.backups.prune()

    def back_up(self) -> None:
        try:
            self._back_up(Occasion.DAILY)
        except StorageError as error:
            if error.reason.code not in NO_ROOM or not self.backups.make_room():
                raise
            self._back_up(Occasion.DAILY)
        self.backups.prune()

    def _back_up(self, occasion: Occasion) -> Path:
        with explained(self.path):
            with self._lock:
                path = self.backups.add(occasion, self._connection)
            flush(path)  # the slow part, for which nobody need wait
        return path

    def as_bytes(self) -> bytes:
        """It needs no room on the disk."""
        with self._lock, explained(self.path):
            return self._connection.serialize()

    @contextmanager
    def transaction(self, mode: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        """All of it is on disk when the block ends, or none of it is."""
        with self._lock, explained(self.path):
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

    def rows(self, table: SqlTable, clause: str = "", *values: object) -> list[Row]:
        """Raises StorageError if any of them fails its checksum."""
        with self.transaction() as sql:
            rows = table.read(sql, clause, *values)
        if None in rows:
            raise StorageError("damaged-file", path=str(self.path))
        return [row for row in rows if row]

    def put(self, table: SqlTable, *row: object) -> None:
        with self.transaction() as sql:
            table.write(sql, row)

    def run(self, statement: str, *values: object) -> list[Any]:
        with self.transaction() as sql:
            return sql.execute(statement, values).fetchall()

    @contextmanager
    def decoding(self) -> Iterator[None]:
        try:
            yield
        except StorageError:
            raise
        except UNDECODABLE as error:
            raise StorageError("damaged-file", path=str(self.path)) from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()
