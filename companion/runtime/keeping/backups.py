"""Backups: those that are made unasked, and one that is read through before it replaces everything."""

import tempfile
from contextlib import suppress
from datetime import date
from pathlib import Path

from companion.game.reasons import Refusal
from companion.runtime.keeping.clubhouse import Clubhouse
from companion.runtime.loop import Loop
from companion.storage import StorageError, Store
from companion.storage.backups import Backup, Backups
from companion.storage.database import explained
from companion.storage.restoring import Prepared, prepare
from companion.table.effects import SaveFile
from companion.views.device import OfferedBackup

_SECONDS_BETWEEN = 600


class AutomaticBackups:
    def __init__(self, clubhouse: Clubhouse, loop: Loop) -> None:
        self._clubhouse, self._store, self._loop = clubhouse, clubhouse.store, loop
        self._kept_writes = clubhouse.writes
        self._kept_at = loop.now()

    def keep_up(self) -> None:
        if self._loop.now() - self._kept_at > _SECONDS_BETWEEN:
            self.back_up_soon()

    def back_up_soon(self) -> None:
        """Makes a backup if anything has changed since the last."""
        if self._clubhouse.writes != self._kept_writes:
            self._kept_writes = self._clubhouse.writes
            self._kept_at = self._loop.now()
            self._loop.work(self._back_up, lambda _none: None, lambda _error: None)

    def _back_up(self) -> None:
        # With no room for a copy the game can still go on; and a fresh start must not crowd out what was there.
        with suppress(StorageError):
            if self._store.match_ids() or self._store.house_rules():
                self._store.back_up()


def offered(backup: Backup) -> OfferedBackup:
    return OfferedBackup(backup.path.name, backup.made, backup.occasion)


def backup_file(store: Store, to: str) -> SaveFile:
    return SaveFile(to, f"domino-backup-{date.today()}.sqlite3", "application/octet-stream", store.as_bytes())


def prepare_automatic(folder: Path, name: str | None) -> Prepared:
    paths = {backup.path.name: backup.path for backup in Backups(folder).listed()}
    if name is not None and name not in paths:
        raise Refusal("not-a-backup")
    return prepare(folder, None if name is None else paths[name])


def prepare_sent(folder: Path, sent: object) -> Prepared:
    """From a path, or from the bytes that a page has sent."""
    if isinstance(sent, Path):
        return prepare(folder, sent)
    if not isinstance(sent, bytes):
        raise Refusal("not-a-backup")
    with explained(folder), tempfile.TemporaryDirectory(dir=folder) as name:
        (path := Path(name) / "sent").write_bytes(sent)
        return prepare(folder, path)
