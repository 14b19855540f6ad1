"""Restoring, deleting and a full disk, as the host meets them."""

import errno
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice

import pytest

from companion.club import commands as club
from companion.game import Holds, Joins
from companion.storage import Store
from companion.storage.database import FILE_NAME
from companion.storage.restoring import preparing
from companion.views import blocks, places
from tests.playing import start
from tests.scenes import ROOT
from tools.headless import Host
from tools.trials.stored import add_matches


@pytest.fixture
def other(tmp_path_factory):
    with closing((phone := Host(tmp_path_factory.mktemp("other"))).runtime):
        yield phone


def played(host, players=("Ana", "Beto"), pips=9):
    table = start(host, players=players)
    table.record_in_round(Holds(0), Holds(1, pips=pips))
    return table


def open_backup(host, backup):
    host.runtime.take_file(host.actor, blocks.Pick(blocks.Source.BACKUP), backup)
    host.loop.wait(1)


def add_from(host, other):
    open_backup(host, other.club.store.as_bytes())
    host.tap("Add what is missing", "OK")


def sheets(host):
    matches = (host.club.table(match).match for match in sorted(host.club.store.match_ids()))
    return [dict(zip(match.setup.players, match.totals, strict=True)) for match in matches]


def known(host):
    return [person.name for person in host.club.state.people.listed]


class TestAdding:
    def test_two_phones_evenings_are_gathered_once(self, host, other):
        played(host)
        played(other, ("Luz", "Ana"), 20)
        add_from(host, other)
        assert (sheets(host), known(host)) == ([{"Ana": 0, "Beto": 9}, {"Luz": 0, "Ana": 20}], ["Ana", "Beto", "Luz"])
        open_backup(host, other.club.store.as_bytes())
        assert "There is nothing to add." in host.text and "Add what is missing" not in host.text

    def test_a_match_that_was_played_further_gets_its_later_rounds_and_its_joiner(self, host, other):
        played(other, ("Luz", "Inés"))
        table = played(host)
        add_from(other, host)
        host.send((club.AddPerson(name="Walter"),))
        table.record(Joins("Walter", 3, person=3))
        table.record_in_round(Holds(0), Holds(1, pips=1), Holds(2, pips=4))
        add_from(other, host)
        assert sheets(other) == [{"Luz": 0, "Inés": 9}, {"Ana": 0, "Beto": 10, "Walter": 7}]
        open_backup(other, host.club.store.as_bytes())
        assert "It holds 1 match. There is nothing to add." in other.text

    def test_a_match_that_went_on_differently_stays_as_it_is_and_that_is_said(self, host, other):
        played(other, ("Luz", "Inés"))
        table = played(host)
        add_from(other, host)
        table.record_in_round(Holds(0), Holds(1, pips=1))
        other.club.table(2).record_in_round(Holds(0), Holds(1, pips=2))
        played(host, ("Eva", "Noé"))
        open_backup(other, host.club.store.as_bytes())
        assert "1 went on differently there" in other.text
        other.tap("Add what is missing")
        assert [sheet.get("Beto") for sheet in sheets(other)] == [None, 11, None]

    def test_someone_who_was_renamed_here_is_still_one_person(self, host, other):
        played(host)
        played(other, ("Luz", "Inés"))
        add_from(other, host)
        other.send((club.RenamePerson(other.club.table(2).book.persons[0], "Anita"),))
        host.club.start_match(host.club.table(1).setup)
        add_from(other, host)
        assert known(other) == ["Anita", "Beto", "Inés", "Luz"]

    def test_an_old_evening_takes_its_place_by_date_with_its_photos(self, host, other):
        other.club.open.calendar = lambda: datetime(2020, 5, 1, 20).astimezone()
        start(other)
        other.club.store.photos.add("a hand", 1, b"its pixels")
        played(host)
        add_from(host, other)
        evenings = host.club.read(lambda state: state.history.evenings)
        assert [evening.started.year == 2020 for evening in evenings] == [False, True]
        assert host.club.store.photos.jpeg("a hand") == b"its pixels"

    def test_a_match_that_is_damaged_here_is_mended(self, host):
        played(host)
        backup = host.club.store.as_bytes()
        host.club.store.database.run("UPDATE entries SET body = replace(body, '9', '8')")
        open_backup(host, backup)
        host.tap("Add what is missing")
        assert sheets(host) == [{"Ana": 0, "Beto": 9}]


def test_three_older_files_in_a_row_leave_the_newest_matches_within_reach(host):
    backups = []
    for pips in range(1, 5):
        played(host, pips=pips)
        backups.append(host.club.store.as_bytes())
    for backup in backups[:3]:
        open_backup(host, backup)
        host.tap("Replace everything", "Replace everything", "OK")
        played(host, ("Luz", "Inés"))
        host.restart()
    for backup in host.club.store.backups.listed():
        open_backup(host, backup.path.read_bytes())
        host.tap(*(("Add what is missing", "OK") if "Add what" in host.text else ("Cancel",)))
    assert {"Ana": 0, "Beto": 4} in sheets(host)


def test_the_last_sound_copy_of_a_match_outlasts_the_backups_of_its_damage(host):
    played(host)
    store = host.club.store
    store.back_up()
    (sound,) = store.backups.listed()
    store.database.run("UPDATE entries SET body = replace(body, '9', '8')")
    store.back_up()
    store.back_up()
    assert sound in store.backups.listed() and len(store.backups.listed()) == 2


def test_taps_are_answered_while_a_large_backup_is_checked(host, tmp_path_factory):
    with Store(tmp_path_factory.mktemp("large")) as store:
        add_matches(store, 60, 1)
        backup = store.as_bytes()
    host.runtime.take_file(host.actor, blocks.Pick(blocks.Source.BACKUP), backup)
    assert "Checking the backup: 36%" in host.text
    host.runtime.tap(host.actor, (places.History(),))
    assert host.place == "History"
    host.loop.wait(1)
    assert (host.place, host.view.notice.text) == ("History", "The backup has been checked. It waits in Settings.")
    host.send((places.Settings(),))
    assert "It holds 60 matches." in host.text

    host.runtime.take_file(host.actor, blocks.Pick(blocks.Source.BACKUP), backup)
    host.runtime.tap(host.actor, host.control("Cancel").tap)
    host.loop.wait(1)
    assert host.view.sheet is None and not (host.runtime.folder / "restoring").exists()


def test_a_backup_of_an_older_format_is_upgraded_a_match_at_a_time_and_can_be_called_off(tmp_path):
    old = ROOT / "tests/storage/homes/home-f692638.sqlite3"
    *shares, prepared = preparing(tmp_path, old)
    assert shares.count(0) > prepared.matches > 3

    steps = preparing(tmp_path, old)
    list(islice(steps, 3))
    steps.close()
    with closing(sqlite3.connect(tmp_path / "restoring" / FILE_NAME, timeout=0)) as copy:
        assert copy.execute("PRAGMA user_version").fetchone() == (2,)


class TestDeleting:
    @pytest.fixture
    def deleted(self, host):
        played(host)
        host.club.store.photos.add("a hand", 1, b"a private picture")
        host.restart()
        host.tap("More", "This match", "Delete this match", "Delete")
        assert sheets(host) == []

    def files_with_the_photo(self, host):
        host.runtime.close()
        return [path for path in host.runtime.folder.rglob("*.sqlite3") if b"a private picture" in path.read_bytes()]

    def after_days(self, host, days):
        host.restart()
        host.club.open.calendar = lambda: datetime.now().astimezone() + timedelta(days=days)
        host.club.open._expire()

    def test_undo_brings_it_back(self, host, deleted):
        host.tap("Undo", "Continue")
        assert sheets(host) == [{"Ana": 0, "Beto": 9}]

    def test_it_comes_back_whole_after_29_days(self, host, deleted):
        self.after_days(host, 29)
        host.tap("History", "Deleted matches", "Table 1", "Bring it back")
        assert (host.place, sheets(host)) == ("History", [{"Ana": 0, "Beto": 9}])
        assert host.club.store.photos.jpeg("a hand") == b"a private picture"

    def test_after_30_days_it_is_in_no_file(self, host, deleted):
        self.after_days(host, 31)
        assert not host.club.state.deleted and self.files_with_the_photo(host) == []

    def test_an_old_deletion_that_a_restore_brings_along_spares_the_match_that_went_on(self, host, deleted):
        with_the_deletion = host.club.store.as_bytes()
        host.tap("Undo")
        host.club.table(1).record_in_round(Holds(0), Holds(1, pips=5))
        open_backup(host, with_the_deletion)
        host.tap("Replace everything", "Replace everything")
        self.after_days(host, 31)
        (kept,) = (each for each in host.club.store.backups.listed() if each.occasion == "before-restore")
        open_backup(host, kept.path)
        host.tap("Restore")
        assert sheets(host) == [{"Ana": 0, "Beto": 14}]

    def test_wiping_takes_it_out_of_every_file_at_once(self, host, deleted):
        host.tap("History", "Deleted matches", "Table 1", "Wipe it now", "Delete for good")
        assert host.place == "History" and self.files_with_the_photo(host) == []

    def test_its_players_cannot_be_merged_while_it_can_come_back(self, host, deleted):
        host.send((club.MergePerson(1, 2),))
        assert known(host) == ["Ana", "Beto"]


def test_with_no_room_the_host_is_told_once_and_can_still_save_a_backup(host, monkeypatch):
    def no_room(*_given):
        raise OSError(errno.ENOSPC, "No space left on device")

    def score_and_pause():
        table.record_in_round(Holds(0), Holds(1, pips=1))
        host.runtime.pause()
        host.runtime.resume()
        host.loop.wait(1)

    table = played(host)
    with monkeypatch.context() as full:
        full.setattr("companion.storage.backups.copy_open_file", no_room)
        full.setattr("tempfile.mkdtemp", no_room)
        score_and_pause()
        assert host.view.sheet.title.startswith("There is no room for automatic backups.")
        host.tap("OK")
        score_and_pause()
        assert host.view.sheet is None
        host.send((places.Settings(),))
        assert "There is no room" in host.text
        host.tap("Back up")
        assert host.runtime.deliveries(host.actor)[-1].data.startswith(b"SQLite format 3")
    host.runtime.pause()
    host.loop.wait(1)
    assert "There is no room" not in host.text and host.club.store.backups.listed()


@pytest.mark.parametrize("answer", ["Back up", "Not now"])
def test_a_browser_reminds_of_a_backup_after_every_five_matches(host, answer):
    def is_reminded_after(matches):
        for _ in range(matches):
            played(host)
        host.send((places.Home(),))
        return "Save a backup" in host.text

    assert not is_reminded_after(5)
    host.runtime.facts = replace(host.runtime.facts, may_be_cleared=True)
    assert is_reminded_after(1)
    host.tap(answer)
    assert not is_reminded_after(4) and is_reminded_after(1)
