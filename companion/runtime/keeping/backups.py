"""Backups: those that are made unasked, and what the views are told of any."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from companion.game.reasons import Reason, Refusal, because
from companion.runtime.keeping.clubhouse import Clubhouse
from companion.runtime.loop import Loop, reason_for
from companion.storage import Store
from companion.storage.backups import Backup, Backups
from companion.storage.database import NO_ROOM
from companion.table.effects import SaveFile
from companion.views.device import OfferedBackup

_SECONDS_BETWEEN = 600


class AutomaticBackups:
    def __init__(self, clubhouse: Clubhouse, loop: Loop, report: Callable[[Reason | None], object]) -> None:
        """`report` gets the trouble after each attempt, or None."""
        self._clubhouse, self._store = clubhouse, clubhouse.store
        self._loop, self._report = loop, report
        self._kept_writes: int | None = clubhouse.writes
        self._kept_at = loop.now()

    def keep_up(self) -> None:
        if self._loop.now() - self._kept_at > _SECONDS_BETWEEN:
            self.back_up_soon()

    def back_up_soon(self) -> None:
        """Makes a backup if anything has changed since the last."""
        if self._clubhouse.writes != self._kept_writes:
            self._kept_writes = self._clubhouse.writes
            self._kept_at = self._loop.now()
            self._loop.work(self._back_up, self._report, self._failed)

    def _back_up(self) -> None:
        # A fresh start is not worth a place among the backups.
        if self._store.match_ids() or self._store.house_rules():
            self._store.back_up()

    def _failed(self, error: Exception) -> None:
        """The game goes on, and the next occasion tries again."""
        self._kept_writes = None
        is_full = reason_for(error).code in NO_ROOM
        self._report(because("no-room-for-backups" if is_full else "backups-fail"))


def offered(backup: Backup) -> OfferedBackup:
    return OfferedBackup(backup.path.name, backup.made, backup.occasion)


def backup_file(store: Store, to: str) -> SaveFile:
    return SaveFile(to, f"domino-backup-{date.today()}.sqlite3", "application/octet-stream", store.as_bytes())


def automatic_backup(folder: Path, name: str | None) -> Path | None:
    paths = {backup.path.name: backup.path for backup in Backups(folder).listed()}
    if name is not None and name not in paths:
        raise Refusal("not-a-backup")
    return None if name is None else paths[name]
