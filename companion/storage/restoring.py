"""Reads a backup through, and then adds its matches to the file or puts it in the file's place."""

import shutil
import stat
from collections import Counter
from collections.abc import Generator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.game.people import People
from companion.game.reasons import Refusal
from companion.storage.backups import Backup, Backups, Occasion, flush
from companion.storage.database import DAMAGE, FILE_NAME, Database, StorageError, explained, journal_of
from companion.storage.merging import Merger, Relation
from companion.storage.store import Store

_SQLITE_HEADER = b"SQLite format 3\0"
_WAITING_ROOM = "restoring"
_HOST = "host"

BackupSource = Path | bytes | None  # a backup's file, or its content; None for a new and empty file


@dataclass(frozen=True)
class Prepared:
    """A backup that has been copied beside the file, brought to the current format, and read through."""

    folder: Path
    sound_matches: tuple[int, ...]  # their ids in the backup
    damaged_matches: int
    relations: Mapping[Relation, int]  # how many of them are what to the open file, if there is one

    @property
    def matches(self) -> int:
        return len(self.sound_matches)

    def add_what_is_missing(self) -> None:
        """No Store may be open on the folder."""
        with Store(self.folder) as here, Store(self.folder / _WAITING_ROOM) as backup:
            Merger(here, backup).merge(self.sound_matches)
        discard_prepared(self.folder)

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


def prepare(folder: Path, source: BackupSource) -> Prepared:
    """The whole of `preparing` at once."""
    *_, prepared = preparing(folder, source)
    assert isinstance(prepared, Prepared)
    return prepared


def preparing(folder: Path, source: BackupSource, here: Store | None = None) -> Generator[float | Prepared, None, None]:
    """Short pieces of work. Each yields the share that is done, and the last the result.

    `here` is the open file, to compare with. Raises Refusal, and changes nothing that is stored.
    """
    discard_prepared(folder)
    try:
        _copy_to_the_waiting_room(folder, source)
        yield 0.0
        with closing(Database(folder / _WAITING_ROOM, upgrades=False)) as copy, closing(copy.upgrading()) as steps:
            yield from (0.0 for _step in steps)
        with Store(folder / _WAITING_ROOM) as backup:
            yield 0.0
            yield from _read_through(folder, backup, here)
    except StorageError as error:
        discard_prepared(folder)
        meanings = dict.fromkeys(DAMAGE, "not-a-backup") | {"newer-format": "newer-backup"}
        raise Refusal(meanings.get(error.reason.code, error.reason.code), **error.reason.values) from error


def _copy_to_the_waiting_room(folder: Path, source: BackupSource) -> None:
    waiting = folder / _WAITING_ROOM / FILE_NAME
    if isinstance(source, Path):
        _require_sqlite(source, folder / FILE_NAME)
    elif source is not None and not source.startswith(_SQLITE_HEADER):
        raise Refusal("not-a-backup")
    with explained(folder / FILE_NAME):
        waiting.parent.mkdir(parents=True)
        if isinstance(source, bytes):
            waiting.write_bytes(source)
        elif source:
            shutil.copyfile(source, waiting)
            if journal_of(source).exists():  # a crash left it half-written, and its own journal mends that
                shutil.copyfile(journal_of(source), journal_of(waiting))


def _read_through(folder: Path, backup: Store, here: Store | None) -> Generator[float | Prepared, None, None]:
    people = backup.people()
    match_ids = backup.match_ids()
    merger = Merger(here, backup) if here else None
    sound = []
    relations = Counter[Relation]()
    for done, match_id in enumerate(match_ids):
        yield done / len(match_ids)
        if _opens(backup, match_id, people):
            sound.append(match_id)
            relations[merger.relation(match_id) if merger else Relation.MISSING] += 1
    yield Prepared(folder, tuple(sound), len(match_ids) - len(sound), relations)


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
