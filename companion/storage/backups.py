"""The copies of the file that are kept beside it, without being asked for."""

import os
import re
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from companion.storage.copies import holds_a_last_copy, wipe_match, wipe_photo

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
        """Deletes those that are too old for their occasion. Of the daily ones, a day keeps its last."""
        listed = self.listed()
        wanted: set[Backup] = set()
        for occasion, most in _MOST.items():
            backups = [backup for backup in listed if backup.occasion is occasion]
            if occasion is Occasion.DAILY:
                last_of_day = {backup.made.date(): backup for backup in reversed(backups)}
                backups = [backup for backup in backups if backup in last_of_day.values()]
            wanted.update(backups[:most])
        self._delete_all_but(wanted)

    def make_room(self) -> bool:
        """Deletes all but the newest. Returns whether any has gone."""
        before = self.listed()
        self._delete_all_but(set(before[:1]))
        return self.listed() != before

    def forget_photo(self, name: str) -> None:
        self._wipe(lambda backup: wipe_photo(backup.path, name))

    def forget_match(self, key: str, deleted_at: datetime | None) -> None:
        """With `deleted_at`, a later backup loses it only if it is deleted there too."""

        def wipe(backup: Backup) -> None:
            is_later = deleted_at is not None and backup.made > deleted_at
            wipe_match(backup.path, key, only_if_deleted=is_later)

        self._wipe(wipe)

    def _delete_all_but(self, wanted: set[Backup]) -> None:
        """One that holds the last copy of a match stays too."""
        kept = self.listed()
        for backup in [backup for backup in reversed(kept) if backup not in wanted]:
            others = [other.path for other in kept if other != backup]
            if not holds_a_last_copy(backup.path, others):
                kept.remove(backup)
                with suppress(OSError):
                    backup.path.unlink()

    def _wipe(self, wipe: Callable[[Backup], object]) -> None:
        """What was wiped must not live on in a copy, nor in one that a crash left unfinished."""
        with suppress(OSError):
            self._partial.unlink()
        for backup in self.listed():
            with suppress(sqlite3.Error):
                wipe(backup)


def copy_open_file(connection: sqlite3.Connection, path: Path) -> None:
    """Through SQLite, since closing any other handle on the file would drop its lock."""
    with closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        copy.execute("PRAGMA synchronous = OFF")
        connection.backup(copy)


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())
