from datetime import datetime, timedelta

import pytest

from companion.club.members import Member
from companion.game import Refusal
from companion.scorekeeper import Scorekeeper
from companion.storage import Store, backups
from companion.storage.backups import Backups, Occasion
from companion.storage.database import FILE_NAME
from companion.storage.restoring import newest_that_opens, prepare
from tools.trials.stored import FORMAT_1, add_matches, put_format_1, seen_of_match

PHOTO = b"a private picture" * 500


def files_with_the_photo(folder):
    # The open file is left out: Windows lets nobody else read it, and elsewhere a read would drop its lock.
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != FILE_NAME]
    return [path for path in paths if b"a private picture" in path.read_bytes()]


@pytest.mark.parametrize("with_its_match", [False, True])
def test_a_deleted_photo_stays_in_no_journal_and_no_backup(tmp_path, with_its_match):
    with Store(tmp_path) as store:
        add_matches(store, 1, 1)
        store.photos.add("private", 1, PHOTO)
        store.back_up()
        assert files_with_the_photo(tmp_path)
        store.delete_match(1) if with_its_match else store.photos.delete("private")
        assert files_with_the_photo(tmp_path) == []
    assert b"a private picture" not in (tmp_path / FILE_NAME).read_bytes()


def test_a_photo_that_gave_way_leaves_the_backups_with_its_match(store, monkeypatch):
    monkeypatch.setattr("companion.storage.photos.MOST_PHOTO_BYTES", len(PHOTO))
    add_matches(store, 2, 1)
    store.photos.add("private", 1, PHOTO)
    store.back_up()
    store.photos.add("newer", 2, b"a newer one")
    assert store.photos.jpeg("private") is None and files_with_the_photo(store.path.parent)
    store.delete_match(1)
    assert files_with_the_photo(store.path.parent) == []


def test_deleting_a_match_spares_another_that_had_its_id_before_a_restore(tmp_path):
    with Store(tmp_path) as store:
        add_matches(store, 1, 1)
        store.photos.add("private", 1, PHOTO)
    prepare(tmp_path, FORMAT_1).install()
    with Store(tmp_path) as store:
        store.delete_match(1)
    assert len(files_with_the_photo(tmp_path)) == 1


def test_the_file_is_copied_before_a_migration(tmp_path):
    put_format_1(tmp_path / "data")
    for _ in range(2):
        Store(tmp_path / "data").close()
    (backup,) = Backups(tmp_path / "data").listed()
    copy, header = backup.path.read_bytes(), 100
    assert (backup.occasion, copy[header:]) == (Occasion.UPGRADE, FORMAT_1.read_bytes()[header:])


def test_the_last_backup_of_each_of_three_days_is_kept(store, monkeypatch):
    class Clock(datetime):
        @classmethod
        def now(cls, zone=None):
            return next(times).astimezone(zone)

    noon = datetime(2026, 3, 1, 12)
    times = (noon + timedelta(days=day, hours=hour) for day in range(5) for hour in range(2))
    monkeypatch.setattr(backups, "datetime", Clock)
    for _ in range(10):
        store.back_up()
    assert [(backup.made.day, backup.made.hour) for backup in store.backups.listed()] == [(5, 13), (4, 13), (3, 13)]


def test_a_backup_takes_everything_to_another_device(tmp_path):
    put_format_1(tmp_path / "old")
    with Store(tmp_path / "old") as old, Store(tmp_path / "new") as new:
        old.photos.add("private", 1, PHOTO)
        expected = [seen_of_match(old, number) for number in old.match_ids()]
        (tmp_path / "backup").write_bytes(old.as_bytes())
        add_matches(new, 1, 1)
        prepared = prepare(tmp_path / "new", tmp_path / "backup")
    prepared.install()
    with Store(tmp_path / "new") as new:
        assert [seen_of_match(new, number) for number in new.match_ids()] == expected
        assert (new.photos.jpeg("private"), new.devices(Member)["host"].language) == (PHOTO, "es")
        assert prepare(tmp_path / "new", new.backups.listed()[0].path).matches == 1


def test_a_backup_of_format_1_is_restored(tmp_path):
    prepare(tmp_path, FORMAT_1).install()
    with Store(tmp_path) as store:
        assert Scorekeeper(store, 1).match.totals == (86, 25, 86, 25)


@pytest.mark.parametrize("content", [b"", b"\xff\xd8 a photo", FORMAT_1.read_bytes()[:5000]], ids=len)
def test_what_is_no_backup_changes_nothing(tmp_path, content):
    (tmp_path / "chosen").write_bytes(content)
    with pytest.raises(Refusal) as refusal:
        prepare(tmp_path, tmp_path / "chosen")
    assert (refusal.value.reason.code, [path.name for path in tmp_path.iterdir()]) == ("not-a-backup", ["chosen"])


def test_a_damaged_backup_is_passed_over(tmp_path):
    put_format_1(tmp_path / "data")
    with Store(tmp_path / "data") as store:
        store.back_up()
        newest, older = store.backups.listed()
    newest.path.write_bytes(newest.path.read_bytes()[:9000])
    assert newest_that_opens(tmp_path / "data") == older
