"""Files for the storage trials, and everything that a player could see of one."""

import random
import shutil
from pathlib import Path

from companion.game import PRESETS, Holds, NewRound, Penalty, Setup
from companion.scorekeeper import Scorekeeper
from companion.storage import Store, format_record
from companion.storage.database import FILE_NAME
from companion.table.notes import Notes

FORMAT_1 = Path(__file__).resolve().parents[2] / "tests/storage/format-1-evening.sqlite3"
_NAMES = ("Ana", "Beto", "Inés", "Walter", "Luz")


def put_format_1(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    shutil.copy(FORMAT_1, folder / FILE_NAME)


def add_matches(store: Store, count: int, rounds: int, seed: int = 0) -> None:
    rng = random.Random(seed)
    with store.together():
        for _ in range(count):
            rules = PRESETS["color-dot"].with_setting("target", str(rng.randrange(900, 9999)))
            keeper = Scorekeeper.start(store, Setup(rules, tuple(rng.sample(_NAMES, 2))))
            for _ in range(rounds):
                out = rng.randrange(2)
                keeper.record(NewRound(), Holds(out), Holds(1 - out, pips=rng.randrange(1, 30)), Penalty(out, 1))


def seen_of_match(store: Store, match_id: int) -> object:
    stored = store.load_match(match_id, store.people())
    match = stored.book.match
    return stored.listed, store.notes(match_id, Notes), match.totals, match.setup, format_record(match)
