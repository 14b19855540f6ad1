"""python -m tools.trials.films: measures the live referee on rendered games."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable

import cv2

from companion.game import Rules
from companion.referee.live.findings import Call
from companion.referee.live.watcher import Watcher
from vision import Detector
from vision.capture.sources import Frame
from vision.synthetic.films import Cue, Film
from vision.tracking.lookout import Lookout

SHAKES = (2, 6, 0, 4)  # pixels, film by film


def watch(detector: Detector, frames: Iterable[Frame]) -> list[tuple[float, Call]]:
    watcher, lookout = Watcher(Rules()), Lookout(detector, 6)
    return [(frame.time, event) for frame in frames for event in watcher.feed(lookout, frame.image, frame.time)]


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
            counts.update(called=not truth.is_legal and found is not None and not found[1].is_legal)
            counts.update(false_fouls=truth.is_legal and found is not None and not found[1].is_legal)
            slowest = max(slowest, found[0] - cue.clear if found else 0)
        else:
            counts.update(other_events=1, other_right=is_right)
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
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--least", type=float, default=99.7, help="the percentage of moves that must be right")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector, slowest = Detector(), 0.0
    totals = Counter(invented=0)
    for seed in range(args.first_seed, args.first_seed + args.games):
        film = Film.random(seed, rounds=2 if seed % 5 == 0 else 1, shake=SHAKES[seed % len(SHAKES)])
        counts, misses, wait = compare(film.cues(), watch(detector, film.frames()))
        totals.update(counts)
        slowest = max(slowest, wait)
        for miss in misses:
            print(f"seed {seed}, {miss}", flush=True)
    print(*(f"{key}={int(value)}" for key, value in totals.items()))
    right = 100 * totals["right"] / totals["moves"]
    print(f"right={right:.2f}% slowest_verdict={slowest:.2f}s (rendered films)")
    sys.exit(right < args.least or totals["invented"] > 0 or totals["false_fouls"] > 0)


if __name__ == "__main__":
    main()
