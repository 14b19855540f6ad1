"""python -m tools.trials.kills: kills a process as it migrates, writes or restores, and looks for what was lost."""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path

from companion.game import Penalty
from companion.scorekeeper import Scorekeeper
from companion.storage import Store
from companion.storage.backups import Backups
from companion.storage.restoring import restore
from tools.trials.samples import sample_size
from tools.trials.stored import FORMAT_1, put_format_1, seen_of_match

_MATCH, _UNTOUCHED_MATCHES = 4, (1, 2)
_LOSS = "lost something"


def write_for_ever(folder: Path) -> None:
    print("opening", flush=True)
    store = Store(folder)
    keeper = Scorekeeper(store, _MATCH)
    print("open", flush=True)
    for number in count(1):
        keeper.record(Penalty(0, 1), Penalty(1, 1))
        print("written", flush=True)
        if number % 3 == 0:
            store.photos.add("passing", _MATCH, bytes(30_000))
            store.photos.delete("passing")
            store.back_up()


def restore_and_wait(folder: Path) -> None:
    print("restoring", flush=True)
    restore(folder, FORMAT_1)
    print("restored", flush=True)
    time.sleep(60)


def run_and_kill(task: str, folder: Path, after_line: str, seconds: float) -> list[str]:
    """Returns all that the process had said."""
    command = [sys.executable, "-m", "tools.trials.kills", task, str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as victim:
        said: list[str] = []
        for line in victim.stdout or ():
            said.append(line.strip())
            if said[-1] == after_line and said.count(after_line) == 1:
                time.sleep(seconds)
                victim.kill()
    if after_line not in said:
        sys.exit("the process could not open the file")
    return said


class Trial:
    def __init__(self, seed: int, scratch: Path) -> None:
        self._rng, self._folder, self._elsewhere = random.Random(seed), scratch / "data", scratch / "elsewhere"
        self.tally = Counter({_LOSS: 0})
        put_format_1(self._folder)
        started = time.monotonic()
        with Store(self._folder) as store:
            self._migration_seconds = time.monotonic() - started
            self._untouched = [seen_of_match(store, match_id) for match_id in _UNTOUCHED_MATCHES]
        self._first_events = self._events_in(self._folder)
        started = time.monotonic()
        restore(self._folder, FORMAT_1)
        self._restore_seconds = time.monotonic() - started

    def kill_a_migration(self) -> None:
        put_format_1(self._folder)
        self._kill_a_writer("opening", self._first_events)

    def kill_a_write(self) -> None:
        self._kill_a_writer("open", self._events_in(self._folder))

    def kill_a_restore(self) -> None:
        """Either nothing has changed, or the backup is in place and the old file is kept."""
        with Store(self._folder) as store:
            Scorekeeper(store, _MATCH).record(Penalty(0, 1))
        before = self._events_in(self._folder)
        seconds = self._rng.uniform(0, 1.2 * self._restore_seconds)
        is_done = "restored" in run_and_kill("--restore", self._folder, "restoring", seconds)
        self.tally["just after restoring" if is_done else "while restoring"] += 1
        events = self._events_in(self._folder)
        is_replaced = events == self._first_events and self._events_in_newest_backup() == before
        self.tally[_LOSS] += not (is_replaced or (events == before and not is_done))

    def _kill_a_writer(self, after_line: str, events: int) -> None:
        said = run_and_kill("--write", self._folder, after_line, self._rng.uniform(0, 1.2 * self._migration_seconds))
        acknowledged = events + 2 * said.count("written")
        self.tally["while writing" if "open" in said else "while opening or migrating"] += 1
        # The step in flight is there whole, or not at all.
        is_whole = self._events_in(self._folder) in (acknowledged, acknowledged + 2)
        self.tally[_LOSS] += not (is_whole and self._events_in_newest_backup() >= self._first_events)

    def _events_in(self, folder: Path) -> int:
        """Of the match that is written to; -1 if any other has changed."""
        with Store(folder) as store:
            is_rest_whole = [seen_of_match(store, match_id) for match_id in _UNTOUCHED_MATCHES] == self._untouched
            return len(Scorekeeper(store, _MATCH).events) if is_rest_whole else -1

    def _events_in_newest_backup(self) -> int:
        restore(self._elsewhere, Backups(self._folder).listed()[0].path)
        return self._events_in(self._elsewhere)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=sample_size, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--restore", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.write or args.restore:
        return write_for_ever(args.write) if args.write else restore_and_wait(args.restore)
    with tempfile.TemporaryDirectory() as name:
        trial = Trial(args.seed, Path(name))
        for kill in range(args.kills):
            (trial.kill_a_migration, trial.kill_a_write, trial.kill_a_restore)[kill % 3]()
    print(f"{args.kills} kills:", ", ".join(f"{number} {what}" for what, number in sorted(trial.tally.items())))
    sys.exit(trial.tally[_LOSS] > 0)


if __name__ == "__main__":
    main()
