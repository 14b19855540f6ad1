"""python -m tools.trials.films: measures the live referee on rendered games."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable

import cv2

from companion.game import Rules, Setup
from companion.referee.live.findings import Call
from tools.trials.samples import sample_size
from tools.trials.spectator import spectator
from vision import Detector
from vision.synthetic.filming.films import Cue, Film

SHAKES = (2, 6, 0, 4)  # pixels, film by film
SHORTFALLS = ("invented", "false_fouls", "missed_fouls", "missed_take_backs")  # none is allowed


def watch(detector: Detector, film: Film, setup: Setup) -> tuple[Counter[str], list[str], float]:
    """As `compare`. No hands are shown in these films, so no points may be written."""
    with spectator(detector, setup) as table:
        counts, misses, slowest = compare(film.cues(), list(table.watch(film)))
        counts.update(wrong_points=any(table.table.match.totals))
    return counts, misses, slowest


def report(totals: Counter[str], gates: Iterable[tuple[str, str, float]], never: Iterable[str]) -> bool:
    """Prints the figures, and returns whether any falls short."""
    print(*(f"{key}={int(totals[key])}" for key in dict.fromkeys((*totals, *never))))
    short = [key for key in never if totals[key]]
    for key, whole, least in gates:
        share = 100 * totals[key] / totals[whole] if totals[whole] else 0  # An empty sample shows nothing.
        print(f"{key}: {share:.2f}% of {totals[whole]} (rendered films; the gate is {least}%)")
        short += [key] * (share < least)
    if short:
        print("SHORT:", *short)
    return bool(short)


def compare(cues: list[Cue], events: list[tuple[float, Call]]) -> tuple[Counter[str], list[str], float]:
    """The counts, a line for each miss, and the longest wait for a verdict."""
    counts: Counter[str] = Counter()
    misses, slowest = [], 0.0
    left = [(time, event) for time, event in events if event.kind != "unsure"]
    for cue in cues:
        truth = cue.truth
        found = next((pair for pair in left if _is_same(cue, *pair)), None)
        is_right = False
        if found:
            left.remove(found)
            is_right = found[1].is_legal == truth.is_legal and truth.ends in (None, tuple(sorted(found[1].open_ends)))
        if truth.kind == "play":
            counts.update(moves=1, right=is_right, planted=not truth.is_legal)
            counts.update(missed_fouls=not truth.is_legal and (found is None or found[1].is_legal))
            counts.update(false_fouls=truth.is_legal and found is not None and not found[1].is_legal)
            slowest = max(slowest, found[0] - cue.clear if found else 0)
        elif truth.kind == "removed":
            counts.update(take_backs=1, missed_take_backs=not is_right)
        else:
            counts.update(shuffles=1, missed_shuffles=not is_right)
        if not is_right:
            misses.append(f"{cue.clear:.1f}s {cue.beat}: wanted {truth}; got {found and _brief(found[1])}")
    for time, event in left:
        counts.update(invented=1, false_fouls=not event.is_legal)
        misses.append(f"{time:.1f}s: invented {_brief(event)}")
    return counts, misses, slowest


def _is_same(cue: Cue, time: float, event: Call) -> bool:
    is_same_tile = sorted(event.pips or ()) == sorted(cue.truth.pips or ())
    return event.kind == cue.truth.kind and is_same_tile and cue.start <= time < cue.end


def _brief(event: Call) -> str:
    return f"{event.kind} {event.pips} {event.reason.code} {event.open_ends}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--games", type=sample_size, default=50)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector, slowest = Detector(), 0.0
    totals = Counter[str]()
    for seed in range(args.first_seed, args.first_seed + args.games):
        film = Film.random(seed, rounds=2 if seed % 5 == 0 else 1, shake=SHAKES[seed % len(SHAKES)])
        counts, misses, wait = watch(detector, film, Setup(Rules(), ("A", "B")))
        totals.update(counts)
        slowest = max(slowest, wait)
        for miss in misses:
            print(f"seed {seed}, {miss}", flush=True)
    print(f"slowest_verdict={slowest:.2f}s")
    sys.exit(report(totals, [("right", "moves", 99.7)], (*SHORTFALLS, "missed_shuffles", "wrong_points")))


if __name__ == "__main__":
    main()
