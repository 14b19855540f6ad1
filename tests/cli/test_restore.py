import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.club.members import CameraChoice, Member
from companion.storage import StorageError, Store
from companion.storage.database import FILE_NAME, journal_of
from tests.scenes import ROOT
from tools.trials.stored import FORMAT_1, add_matches, seen_of_match

# The photo is larger than SQLite's cache, so the file itself is half-written when the process dies.
CRASH = """
import os
from companion.storage import StorageError, Store
store = Store()
with store.together():
    store.put_device("half", {"is": "written"})
    store.photos.add("large", 1, bytes(4_000_000))
    os._exit(1)
"""


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def backup(home):
    """Of one match, while the file has gone on to two."""
    with Store() as store:
        add_matches(store, 1, 1)
        store.back_up()
        add_matches(store, 1, 1)
        return store.backups.listed()[0].path


def matches(folder):
    with Store(folder) as store:
        return [seen_of_match(store, number) for number in store.match_ids()]


def crash(home):
    subprocess.run([sys.executable, "-c", CRASH], cwd=ROOT)
    assert journal_of(home / FILE_NAME).stat().st_size


def test_after_a_crash_the_backup_is_restored_and_the_old_file_is_kept_whole(domino, home, backup):
    before = matches(home)
    crash(home)
    status, (result,), _ = domino("restore", backup, "--json")
    assert (status, result["matches"], matches(home)) == (0, 1, before[1:])
    assert "Restored 2 matches." in domino("restore", result["old_file"])[1]
    assert matches(home) == before


def test_a_crashed_file_from_elsewhere_is_mended_by_its_own_journal(domino, home, backup, tmp_path):
    before = matches(home)
    crash(home)
    elsewhere = Path(shutil.move(home, tmp_path / "elsewhere"))
    assert domino("restore", elsewhere / FILE_NAME, "--json")[1] == [
        {"matches": 2, "damaged_matches": 0, "old_file": None}
    ]
    with Store() as store:
        assert "half" not in store.devices(dict)
    assert matches(home) == before


@pytest.mark.parametrize("content", [b"", b"scrambled" * 999], ids=["emptied", "scrambled"])
def test_the_message_about_damage_gives_the_command_that_cures_it(domino, home, backup, content):
    (home / FILE_NAME).write_bytes(content)
    status, _, error = domino("serve", "--host", "127.0.0.1", "--port", 0)
    program, *arguments = shlex.split(error.splitlines()[-1], posix=sys.platform != "win32")
    assert (status, program, arguments) == (2, "domino", ["restore", str(backup)])
    old_file = Path(domino(*arguments, "--json")[1][0]["old_file"])
    assert (old_file.stem.endswith("damaged"), old_file.read_bytes(), len(matches(home))) == (True, content, 1)


def test_the_device_keeps_its_own_camera(domino, backup):
    with Store() as store:
        store.put_device("host", Member(CameraChoice(value=2)))
    domino("restore", backup)
    with Store() as store:
        assert (store.match_ids(), store.devices(Member)["host"].camera.value) == ([1], 2)


def test_nothing_is_restored_under_a_running_copy(home, backup):
    with Store() as store:
        command = [sys.executable, "-m", "companion", "restore", FORMAT_1]
        done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
        assert (done.returncode, "already" in done.stderr, len(store.backups.listed())) == (2, True, 1)
    assert len(matches(home)) == 2


@pytest.mark.parametrize(
    ("name", "words"), [("gone.sqlite3", "cannot be read"), ("home", "no backup"), ("notes.txt", "no backup")]
)
def test_what_is_no_backup_is_refused_and_changes_nothing(domino, home, backup, tmp_path, name, words):
    (tmp_path / "notes.txt").write_text("players: A, B")
    status, _, error = domino("restore", tmp_path / name)
    assert (status, words in error, len(matches(home))) == (2, True, 2), error


def test_an_error_that_is_still_held_does_not_keep_the_file_locked(domino, home, backup):
    with closing(sqlite3.connect(home / FILE_NAME)) as sql, sql:
        sql.execute("INSERT INTO devices VALUES ('spoiled', CAST(x'ff' AS TEXT), 0)")
    with pytest.raises(StorageError) as held:
        Store()
    assert (held.value.reason.code, domino("restore", backup)[0], len(matches(home))) == ("damaged-file", 0, 1)
