"""python -m tools.trials.upsets: the live referee on rendered games in which people handle the line.

An upset holds when it is called as it happened, and nothing else is. In the end the log must have the plays that
stand, in their order and by players in turn, with no draw, no pass and no open foul.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from companion.game import Draw, Pass, Rules, Setup, Tile
from companion.referee.live.findings import Call
from companion.table.live.commands import NameCameraSeat
from companion.table.live.status import LiveStatus
from companion.table.state import TableState
from tools.trials.films import compare, report
from tools.trials.samples import sample_size
from tools.trials.spectator import spectator
from vision import Detector
from vision.synthetic.filming.films import Film
from vision.synthetic.filming.upsets import UPSETS, UpsetPlay
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet

_UPSETS_IN_A_FILM = 4
_RATES = (8, 5, 12)  # frames a second, film by film


def staged(seed: int) -> tuple[Film, UpsetPlay]:
    """A film, and its plan. Seeds in a row take the upsets in turn."""
    names = list(UPSETS)
    upsets = [names[(seed * _UPSETS_IN_A_FILM + number) % len(names)] for number in range(_UPSETS_IN_A_FILM)]
    play = UpsetPlay(seed)
    tilt = np.random.default_rng([seed, 4]).uniform(10, 40)
    stage = FilmSet.random(seed, Pinhole(1024, 640, 36, tilt, distance=40))
    return Film(list(play.beats(upsets)), stage, _RATES[seed % len(_RATES)], shake=seed % 2 * 3), play


def _judge_the_upsets(film: Film, calls: list[tuple[float, Call]], title: str) -> Counter[str]:
    counts = Counter[str]()
    cues = film.cues()
    start = 0.0
    # Each upset ends with a play, so its last cue ends it.
    for name, end in {cue.beat: cue.end for cue in cues}.items():
        own_calls = [(time, call) for time, call in calls if start <= time < end]
        own_counts, misses, _wait = compare([cue for cue in cues if cue.beat == name], own_calls)
        counts.update(own_counts)
        if name in UPSETS:
            counts.update(upsets=1, held=not misses)
        for miss in misses:
            print(f"{title}, {name}: {miss}", flush=True)
        start = end
    return counts


def _faults_of_the_log(table: TableState, play: UpsetPlay) -> Iterator[str]:
    book = table.book
    logged = [each.tile for each in book.plays.values()]
    if logged != [Tile(*pips) for pips in play.plays] or len(book.match.rounds) != 1:
        yield f"logged {' '.join(map(str, logged))} for {play.plays}"
    players = [each.player for each in book.plays.values()]
    if any(player not in (None, number % 2) for number, player in enumerate(players)):
        yield f"logged the players {players}"
    yield from (f"invented {event}" for event in book.events.values() if isinstance(event, Draw | Pass))
    if foul := LiveStatus(table).foul:
        yield f"left the foul of {foul.suspects[-1].tile} open"


def watch(detector: Detector, seed: int) -> Counter[str]:
    film, play = staged(seed)
    with spectator(detector, Setup(Rules().with_setting("deal", "10"), ("A", "B"))) as table:
        table.host.send((NameCameraSeat(table.table.id, 0),))
        counts = _judge_the_upsets(film, list(table.watch(film)), f"seed {seed}")
        faults = list(_faults_of_the_log(table.table.state, play))
    for fault in faults:
        print(f"seed {seed}: {fault}", flush=True)
    counts.update(films=1, true_logs=not faults)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--films", type=sample_size, default=50)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector, totals = Detector(), Counter[str]()
    for seed in range(args.first_seed, args.first_seed + args.films):
        totals.update(watch(detector, seed))
    gates = [("held", "upsets", 97), ("true_logs", "films", 95)]
    sys.exit(report(totals, gates, ("false_fouls", "missed_fouls")))


if __name__ == "__main__":
    main()
