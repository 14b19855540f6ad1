"""The copies of the file that are kept beside it, without being asked for."""

import os
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

_STAMP = "%Y-%m-%d-%H%M%S.%f"  # in UTC, so that the order holds when the clocks go back
_NAME = re.compile(r"(?P<stamp>[\d.-]+)-(?P<occasion>[a-z-]+)\.sqlite3")


class Occasion(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    REPLACED = "before-restore"
    DAMAGED = "damaged"  # set aside for whoever may rescue it, and never deleted


_MOST = {Occasion.DAILY: 3, Occasion.UPGRADE: 2, Occasion.REPLACED: 2}


@dataclass(frozen=True)
class Backup:
    made: datetime
    occasion: Occasion
    path: Path


class Backups:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "backups"
        self._partial = self._folder / "partial"

    def listed(self) -> list[Backup]:
        """Newest first."""
        found = []
        for path in sorted(self._folder.glob("*.sqlite3"), reverse=True):
            if name := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    made = datetime.strptime(name["stamp"], _STAMP).replace(tzinfo=UTC).astimezone()
                    found.append(Backup(made, Occasion(name["occasion"]), path))
        return [backup for backup in found if backup.occasion is not Occasion.DAMAGED]

    def add(self, occasion: Occasion, source: sqlite3.Connection | Path) -> Path:
        """It is not yet sure to outlast a power cut: see `flush`."""
        self._folder.mkdir(exist_ok=True)
        path = self._folder / f"{datetime.now(UTC):{_STAMP}}-{occasion}.sqlite3"
        partial = self._partial
        try:
            partial.unlink(missing_ok=True)
            if isinstance(source, Path):
                shutil.copyfile(source, partial)
            else:
                copy_open_file(source, partial)
            return partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def prune(self) -> None:
        """Of the daily ones, a day keeps its last."""
        for occasion, most in _MOST.items():
            backups = [backup for backup in self.listed() if backup.occasion is occasion]
            last_of_day = {backup.made.date(): backup for backup in reversed(backups)}
            candidates = [b for b in backups if occasion is not Occasion.DAILY or b in last_of_day.values()]
            for backup in set(backups) - set(candidates[:most]):
                with suppress(OSError):
                    backup.path.unlink()

    def forget_photo(self, name: str) -> None:
        self._wipe_photos("name = ?", name)

    def forget_photos_of(self, match_id: int, started: str) -> None:
        """Also those that have given way in the file itself. Before a restore, its id may have been another match's."""
        self._wipe_photos("match IN (SELECT id FROM matches WHERE id = ? AND started = ?)", match_id, started)

    def _wipe_photos(self, condition: str, *values: object) -> None:
        """A photo that was deleted must not live on in a copy, nor in one that a crash left unfinished."""
        with suppress(OSError):
            self._partial.unlink()
        for backup in self.listed():
            with suppress(sqlite3.Error), closing(sqlite3.connect(backup.path)) as connection, connection:
                connection.execute("PRAGMA secure_delete = ON")
                connection.execute(f"DELETE FROM photos WHERE {condition}", values)


def copy_open_file(connection: sqlite3.Connection, path: Path) -> None:
    """Through SQLite, since closing any other handle on the file would drop its lock."""
    with closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        copy.execute("PRAGMA synchronous = OFF")
        connection.backup(copy)


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
