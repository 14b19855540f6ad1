"""python -m tools.trials [--short] [NAME...]: runs the long trials, or the short form of each that CI runs."""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

SHORT_FORMS = {
    "hands_free": "--first-seed 9 --rounds 10",  # a match of each of its four games, with a false pass
    "films": "--first-seed 1 --games 2",
    "upsets": "--films 1",
    "train_films": "--games 2",
    "taps": "--taps 200",
    "train_rules": "--games 300",
    "solver": "--positions 60 --most-tiles 18",
    "endings": "--first-seed 100 --rounds 8 --turns 4",
    "blunders": "--first-seed 61003 --rounds 1 --filmed",
    "kills": "--kills 30",
    "damage": "--files 75",
    "sets": "--tables 60",
    "sweeps": "--tables 2",
    "grouping": "--tables 10",
}


def run(name: str, is_short: bool) -> int:
    options = SHORT_FORMS[name].split() if is_short else []
    command = [sys.executable, "-m", f"tools.trials.{name}", *options]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    print(f"{name}: {'FAILED' if done.returncode else 'passed'}\n{done.stdout}", flush=True)
    return done.returncode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(SHORT_FORMS)}")
    parser.add_argument("--short", action="store_true")
    args = parser.parse_args()
    if unknown := set(args.names) - set(SHORT_FORMS):
        parser.error(f"there is no trial called {unknown.pop()}")
    with ThreadPoolExecutor(2) as pool:
        statuses = list(pool.map(lambda name: run(name, args.short), args.names or SHORT_FORMS))
    sys.exit(any(statuses))


if __name__ == "__main__":
    main()
