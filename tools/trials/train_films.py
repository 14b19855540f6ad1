"""python -m tools.trials.train_films: the live referee on rendered rounds of Mexican Train and Chicken Foot."""

import argparse
import sys
from collections import Counter

import cv2

from companion.game import PRESETS, Setup
from tools.trials.films import SHORTFALLS, report, watch
from tools.trials.samples import sample_size
from vision import Detector
from vision.synthetic.filming.films import Film
from vision.synthetic.filming.trains import HUB_COLOUR, TrainPlay, train_camera
from vision.synthetic.laying.games import TrainGame
from vision.synthetic.rendering.stage import FilmSet

_MOVES = 18


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--games", type=sample_size, default=50)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector, totals = Detector(), Counter[str]()
    for seed in range(args.first_seed, args.first_seed + args.games):
        has_feet = seed % 3 == 1
        rules = PRESETS["chicken-foot" if has_feet else "mexican-train"]
        beats = list(TrainPlay(seed, TrainGame(rules.highest, rules.highest, has_feet)).beats(_MOVES))
        stage = FilmSet(train_camera(tilt=15 + seed % 4 * 5), hub=None if has_feet else HUB_COLOUR)
        film = Film(beats, stage, rate=8, rest=0.9, shake=seed % 2 * 2)
        counts, misses, _wait = watch(detector, film, Setup(rules, ("A", "B", "C", "D", "E")))
        totals.update(counts)
        for miss in misses:
            print(f"seed {seed}, {miss}", flush=True)
    sys.exit(report(totals, [("right", "moves", 99)], (*SHORTFALLS, "wrong_points")))


if __name__ == "__main__":
    main()
