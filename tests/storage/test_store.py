import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from companion.game import PRESETS, Holds, NewRound, Refusal, Rules, Setup
from companion.scorekeeper import Scorekeeper
from companion.storage import StorageError, Store, database
from companion.storage import store as store_module
from tests.players import play_round
from tests.scenes import ROOT

SETUP = Setup(Rules(target=9999), ("Robert'); DROP TABLE matches;--", "Zoë"))
WRITER = """
import sys
from companion.game import Penalty
from companion.game.log import Edit
from companion.storage import Store
store = Store(sys.argv[1])
place = len(store.load_match(1).log.entries)
while True:
    store.append(1, place, (Edit(2 * place, Penalty(0, 1)), Edit(2 * place + 1, Penalty(1, 1))))
    place += 1
    print(place, flush=True)
"""


@pytest.fixture
def folder(tmp_path):
    with Store(tmp_path) as store:
        Scorekeeper.start(store, SETUP).record(NewRound(), Holds(0), Holds(1, pips=17))
    return tmp_path


def refusal(folder):
    before = (folder / database.FILE_NAME).read_bytes()
    with pytest.raises(StorageError) as error, Store(folder) as store:
        store.load_match(1)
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
    assert (again.events, again.setup) == (keeper.events, setup)


def test_100_kills_lose_no_acknowledged_event(tmp_path):
    rng = random.Random(0)
    with Store(tmp_path) as store:
        store.create_match(SETUP)
    for _ in range(100):
        with subprocess.Popen([sys.executable, "-c", WRITER, tmp_path], stdout=subprocess.PIPE, cwd=ROOT) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.01))
            writer.kill()
            acknowledged = int((first + writer.stdout.read()).split()[-1])
        with Store(tmp_path) as store:
            log = store.load_match(1).log
        assert len(log.entries) in (acknowledged, acknowledged + 1)
        assert len(log.events()) == 2 * len(log.entries)


def test_a_second_copy_is_turned_away(folder):
    with Store(folder):
        second = subprocess.run(
            [sys.executable, "-c", WRITER, folder], capture_output=True, text=True, cwd=ROOT, timeout=60
        )
    assert "already-running" in second.stderr


def test_a_newer_format_is_left_untouched(folder):
    run_sql(folder, "PRAGMA user_version = 99")
    assert refusal(folder) == "newer-format"


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:6000],
        lambda data: data.replace(b'"pips":17', b'"pips":18'),
    ],
)
def test_a_damaged_file_is_left_untouched(folder, damage):
    path = folder / database.FILE_NAME
    path.write_bytes(damage(path.read_bytes()))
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
        store.create_match(SETUP)
    assert error.value.reason.code == "read-only"


def test_a_full_disk_refuses_the_event_and_keeps_the_rest(folder):
    with Store(folder) as store:
        keeper = Scorekeeper(store, 1)
        store._database.run("PRAGMA max_page_count = 1")
        with pytest.raises(StorageError) as error:
            keeper.record(*[NewRound(), Holds(0), Holds(1, pips=1)] * 300)
        assert (error.value.reason.code, keeper.match.totals) == ("disk-full", (0, 17))
        store._database.run("PRAGMA max_page_count = 9999")
        keeper.record(NewRound(), Holds(0), Holds(1, pips=1))
        assert Scorekeeper(store, 1).match.totals == (0, 18)


def test_a_migration_is_applied_whole_or_not_at_all(folder, monkeypatch):
    step = ("ALTER TABLE matches ADD COLUMN venue",)
    released = database.MIGRATIONS
    monkeypatch.setattr(database, "MIGRATIONS", (*released, (*step, "NOT SQL")))
    refusal(folder)
    monkeypatch.setattr(database, "MIGRATIONS", (*released, step))
    with Store(folder) as store:
        assert (store._database.run("SELECT venue FROM matches"), Scorekeeper(store, 1).match.totals) == (
            [(None,)],
            (0, 17),
        )


def test_photos_stay_under_their_cap_oldest_first(store, monkeypatch):
    monkeypatch.setattr(store_module, "MOST_PHOTO_BYTES", 250)
    names = [store.add_photo(None, bytes(100)) for _ in range(3)]
    assert [store.photo(name) is not None for name in names] == [False, True, True]


def test_deleting_a_match_deletes_its_photos_and_notes(store):
    keeper = Scorekeeper.start(store, SETUP)
    photo = store.add_photo(keeper.id, b"jpeg")
    keeper.notes.draft = {"tiles": []}
    store.delete_match(keeper.id)
    assert (store.match_ids(), store.photo(photo), store.preference(f"match/{keeper.id}/draft")) == ([], None, None)


def test_house_rules_are_saved_under_a_name(store):
    rules = Rules().with_setting("target", "75")
    store.save_house_rules(" Casa de  Ana ", rules)
    assert store.house_rules() == {"Casa de Ana": rules}
    with pytest.raises(Refusal):
        store.save_house_rules("Block", rules)
