import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from companion.game import PRESETS, Holds, NewRound, Refusal, Rules, Setup
from companion.scorekeeper import Scorekeeper
from companion.storage import StorageError, Store, database
from companion.storage import photos as photos_module
from tests.players import play_round
from tests.scenes import ROOT
from tools.trials import damage, kills

SETUP = Setup(Rules(target=9999), ("Robert'); DROP TABLE matches;--", "Zoë"))
OPENER = "import sys; from companion.storage import Store; Store(sys.argv[1])"


@pytest.fixture
def folder(tmp_path):
    with Store(tmp_path) as store:
        Scorekeeper.start(store, SETUP).record(NewRound(), Holds(0), Holds(1, pips=17))
    return tmp_path


def refusal(folder):
    before = (folder / database.FILE_NAME).read_bytes()
    with pytest.raises(StorageError) as error, Store(folder) as store:
        Scorekeeper(store, 1)
    assert (folder / database.FILE_NAME).read_bytes() == before
    return error.value.reason.code


def run_sql(folder, statement):
    with closing(sqlite3.connect(folder / database.FILE_NAME)) as connection, connection:
        connection.execute(statement)


def test_every_kind_of_move_comes_back_as_it_was_stored(store):
    setup = Setup(PRESETS["all-fives"], ("A", "B"), (5, 10))
    keeper = Scorekeeper.start(store, setup)
    keeper.record(*play_round(setup, 3).events)
    again = Scorekeeper(store, keeper.id)
    assert (again.events, again.match.setup) == (keeper.events, setup)


def test_a_kill_loses_no_acknowledged_event(tmp_path):
    trial = kills.Trial(0, tmp_path)
    for kill in (trial.kill_a_migration, trial.kill_a_write, trial.kill_a_restore) * 2:
        kill()
    assert (trial.tally["lost something"], trial.tally.total()) == (0, 6)


def test_no_damaged_file_shows_something_else_or_crashes(tmp_path):
    tally = damage.trial(40, 0, tmp_path / "data")
    assert set(tally) - {"opened whole"} == {"refused, then restored", "named its damaged part"}


def test_the_damage_trial_knows_a_sound_file_when_it_sees_one(folder):
    with Store(folder) as store:
        original = damage.seen(store)
    assert damage.outcome(folder, original, folder / "no backup is needed") == "opened whole"


def test_a_second_copy_is_turned_away(folder):
    with Store(folder):
        second = subprocess.run(
            [sys.executable, "-c", OPENER, folder], capture_output=True, text=True, cwd=ROOT, timeout=60
        )
    assert "already-running" in second.stderr


def test_a_newer_format_is_left_untouched(folder):
    run_sql(folder, "PRAGMA user_version = 99")
    assert refusal(folder) == "newer-format"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:6000],
        lambda data: data.replace(b'"pips":17', b'"pips":18'),
    ],
)
def test_a_damaged_file_is_left_untouched(folder, spoil):
    path = folder / database.FILE_NAME
    path.write_bytes(spoil(path.read_bytes()))
    assert refusal(folder) == "damaged-file"


def test_an_emptied_file_is_not_taken_for_a_new_one(folder):
    (folder / database.FILE_NAME).write_bytes(b"")
    assert refusal(folder) == "emptied-file"


@pytest.mark.parametrize("table", ["people", "matches", "entries"])
def test_a_page_whose_rows_are_gone_is_noticed(folder, table):
    path, size = folder / database.FILE_NAME, 4096
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    data = bytearray(path.read_bytes())
    data[(page - 1) * size : page * size] = b"\x0d\0\0\0\0\x10".ljust(size, b"\0")  # a sound page with no rows
    path.write_bytes(data)
    assert refusal(folder) == "damaged-file"


def test_another_programs_database_is_left_untouched(tmp_path):
    run_sql(tmp_path, "CREATE TABLE recipes (name)")
    assert refusal(tmp_path) == "damaged-file"


def test_a_read_only_folder_is_named(folder, monkeypatch):
    # Permissions do not bind root, which is who runs the tests in CI.
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **options: connect(f"{path.as_uri()}?mode=ro", uri=True, **options)
    )
    with pytest.raises(StorageError) as error, Store(folder) as store:
        Scorekeeper.start(store, SETUP)
    assert error.value.reason.code == "read-only"


def test_a_full_disk_refuses_the_event_and_keeps_the_rest(folder):
    with Store(folder) as store:
        keeper = Scorekeeper(store, 1)
        store.database.run("PRAGMA max_page_count = 1")
        with pytest.raises(StorageError) as error:
            keeper.record(*[NewRound(), Holds(0), Holds(1, pips=1)] * 300)
        assert (error.value.reason.code, keeper.match.totals) == ("disk-full", (0, 17))
        store.database.run("PRAGMA max_page_count = 9999")
        keeper.record(NewRound(), Holds(0), Holds(1, pips=1))
        assert Scorekeeper(store, 1).match.totals == (0, 18)


def test_a_migration_is_applied_whole_or_not_at_all(folder, monkeypatch):
    step = ("ALTER TABLE matches ADD COLUMN venue",)
    released = database.MIGRATIONS
    monkeypatch.setattr(database, "MIGRATIONS", (*released, (*step, "NOT SQL")))
    refusal(folder)
    monkeypatch.setattr(database, "MIGRATIONS", (*released, step))
    with Store(folder) as store:
        assert (store.database.run("SELECT venue FROM matches"), Scorekeeper(store, 1).match.totals) == (
            [(None,)],
            (0, 17),
        )


def test_photos_stay_under_their_cap_oldest_first(store, monkeypatch):
    monkeypatch.setattr(photos_module, "MOST_PHOTO_BYTES", 250)
    for name in "abc":
        store.photos.add(name, None, bytes(100))
    assert [store.photos.jpeg(name) is not None for name in "abc"] == [False, True, True]


def test_deleting_a_match_deletes_its_photos_and_notes(store):
    keeper = Scorekeeper.start(store, SETUP)
    store.photos.add("hand", keeper.id, b"jpeg")
    store.put_notes(keeper.id, {"nearest": 1})
    store.delete_match(keeper.id)
    assert (store.match_ids(), store.photos.names(), store.database.run("SELECT * FROM notes")) == ([], set(), [])


def test_house_rules_are_saved_under_a_name(store):
    rules = Rules().with_setting("target", "75")
    store.save_house_rules(" Casa de  Ana ", rules)
    assert store.house_rules() == {"Casa de Ana": rules}
    with pytest.raises(Refusal):
        store.save_house_rules("Block", rules)
