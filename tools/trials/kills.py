"""python -m tools.trials.kills: kills a process as it migrates, writes and backs up, and looks for what was lost."""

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
from tools.trials.stored import put_format_1, seen_of_match

_MATCH, _UNTOUCHED_MATCHES = 4, (1, 2)


def write_for_ever(folder: Path) -> None:
    print("opening", flush=True)
    store = Store(folder)
    keeper = Scorekeeper(store, _MATCH)
    print("open", flush=True)
    for number in count(1):
        keeper.record(Penalty(0, 1), Penalty(1, 1))
        print("written", flush=True)
        if number % 3 == 0:
            store.delete_photo(store.add_photo(_MATCH, bytes(30_000)))
            store.back_up()


def run_and_kill(folder: Path, after_line: str, seconds: float) -> list[str]:
    """Returns all that the writer had said."""
    command = [sys.executable, "-m", "tools.trials.kills", "--write", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
        said: list[str] = []
        for line in writer.stdout or ():
            said.append(line.strip())
            if said[-1] == after_line and said.count(after_line) == 1:
                time.sleep(seconds)
                writer.kill()
    if after_line not in said:
        sys.exit("the writer could not open the file")
    return said


def trial(kills: int, seed: int, folder: Path) -> Counter[str]:
    rng, tally = random.Random(seed), Counter[str]()
    put_format_1(folder)
    started = time.monotonic()
    with Store(folder) as store:
        migration_seconds = time.monotonic() - started
        expected = [seen_of_match(store, match_id) for match_id in _UNTOUCHED_MATCHES]
        events = first_events = len(Scorekeeper(store, _MATCH).events)
    for kill in range(kills):
        if is_migrating := kill % 2 == 0:
            put_format_1(folder)
            events = first_events
        said = run_and_kill(folder, "opening" if is_migrating else "open", rng.uniform(0, 1.2 * migration_seconds))
        acknowledged = events + 2 * said.count("written")
        tally["while writing" if "open" in said else "while opening or migrating"] += 1
        with Store(folder) as store:
            events = len(Scorekeeper(store, _MATCH).events)
            is_rest_whole = [seen_of_match(store, match_id) for match_id in _UNTOUCHED_MATCHES] == expected
        # The step in flight is there whole, or not at all.
        tally["lost something"] += events not in (acknowledged, acknowledged + 2) or not is_rest_whole
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.write:
        write_for_ever(args.write)
    with tempfile.TemporaryDirectory() as name:
        tally = trial(args.kills, args.seed, Path(name) / "data")
    print(f"{args.kills} kills:", ", ".join(f"{number} {what}" for what, number in sorted(tally.items())))
    sys.exit(tally["lost something"] > 0)


if __name__ == "__main__":
    main()
