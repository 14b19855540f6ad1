"""Puts a backup in place of the file, once it has been seen to open."""

import shutil
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.game.people import People
from companion.game.reasons import Refusal
from companion.storage.backups import Backup, Backups, Occasion, flush
from companion.storage.database import DAMAGE, FILE_NAME, StorageError, explained, journal_of
from companion.storage.store import Store

_SQLITE_HEADER = b"SQLite format 3\0"
_WAITING_ROOM = "restoring"
_HOST = "host"


@dataclass(frozen=True)
class Prepared:
    """A backup that has been copied beside the file, brought to the current format, and read through."""

    folder: Path
    matches: int
    damaged_matches: int

    def install(self, over_damage: bool = False) -> Path | None:
        """No Store may be open on the folder. Returns where the file that it replaced is kept, if there was one.

        `over_damage` says that the file is known to be damaged, even if a Store would open it.
        """
        path = self.folder / FILE_NAME
        waiting = self.folder / _WAITING_ROOM / FILE_NAME
        kept = None
        with explained(path):
            own = None if over_damage else _own_settings(self.folder)
            if own is not None:
                _keep_the_camera(own, waiting.parent)
            if path.exists():
                occasion = Occasion.DAMAGED if own is None else Occasion.REPLACED
                flush(kept := Backups(self.folder).add(occasion, path))
            journal_of(path).unlink(missing_ok=True)  # or it would be played into the new file
            flush(waiting)
            waiting.replace(path)
        discard_prepared(self.folder)
        return kept


def restore(folder: Path, source: Path) -> tuple[Prepared, Path | None]:
    """Both steps at once, for a program that has no Store open. Raises Refusal, also if another program has one."""
    _own_settings(folder)  # which refuses before a running copy's waiting room is touched
    prepared = prepare(folder, source)
    return prepared, prepared.install()


def prepare(folder: Path, source: Path | None) -> Prepared:
    """With no source, a new and empty file. Raises Refusal, and changes nothing that is stored."""
    waiting = folder / _WAITING_ROOM
    discard_prepared(folder)
    if source:
        _require_sqlite(source, folder / FILE_NAME)
    try:
        with explained(folder / FILE_NAME):
            waiting.mkdir(parents=True)
            if source:
                shutil.copyfile(source, waiting / FILE_NAME)
                if journal_of(source).exists():  # a crash left it half-written, and its own journal mends that
                    shutil.copyfile(journal_of(source), journal_of(waiting / FILE_NAME))
        with Store(waiting) as store:
            people = store.people()
            opens = [_opens(store, match_id, people) for match_id in store.match_ids()]
    except StorageError as error:
        discard_prepared(folder)
        meanings = dict.fromkeys(DAMAGE, "not-a-backup") | {"newer-format": "newer-backup"}
        raise Refusal(meanings.get(error.reason.code, error.reason.code), **error.reason.values) from error
    return Prepared(folder, opens.count(True), opens.count(False))


def discard_prepared(folder: Path) -> None:
    shutil.rmtree(folder / _WAITING_ROOM, ignore_errors=True)


def newest_that_opens(folder: Path) -> Backup | None:
    for backup in Backups(folder).listed():
        with suppress(Refusal):
            prepare(folder, backup.path)
            discard_prepared(folder)
            return backup
    return None


def _require_sqlite(source: Path, in_use: Path) -> None:
    try:
        if not stat.S_ISREG(source.stat().st_mode) or (in_use.exists() and source.samefile(in_use)):
            raise Refusal("not-a-backup")
        with source.open("rb") as file:
            if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
                raise Refusal("not-a-backup")
    except OSError as error:
        raise Refusal("file-unreadable", cause=error.strerror) from error


def _keep_the_camera(own: dict[str, Any], waiting_room: Path) -> None:
    """A backup from another device must not bring that one's choice of camera along."""
    with Store(waiting_room) as restored:
        settings = restored.devices(dict[str, Any]).get(_HOST, {})
        settings.pop("camera", None)
        if "camera" in own:
            settings["camera"] = own["camera"]
        restored.put_device(_HOST, settings)


def _own_settings(folder: Path) -> dict[str, Any] | None:
    """None if there is no file that opens. Opening it also lets SQLite undo a write that a crash cut short."""
    if not (folder / FILE_NAME).exists():
        return None
    try:
        with Store(folder) as store:
            return store.devices(dict[str, Any]).get(_HOST, {})
    except StorageError as error:
        if error.reason.code not in (*DAMAGE, "newer-format"):
            raise
        return None


def _opens(store: Store, match_id: int, people: People) -> bool:
    try:
        store.load_match(match_id, people)
        store.notes(match_id, dict[str, Any])
    except Refusal:
        return False
    return True
