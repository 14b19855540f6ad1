"""python -m tools.trials.grouping: one photo of a rendered end-of-round table, from the tap to the review.

A table is sure when the review asks nothing. Then every tile, value and owner must be right.
"""

import argparse
import sys
from collections import Counter

import cv2
import numpy as np

from companion.game import Rules
from tools.trials.counting import as_jpeg, count_the_table, judged, new_match
from vision import Detector
from vision.synthetic.endings import ending_camera, random_ending
from vision.synthetic.stage import Stage

_LEAST_RIGHT, _LEAST_SURE = 0.97, 0.9


def _table(detector: Detector, seed: int) -> Counter[str]:
    players = 2 + seed % 4
    ending = random_ending(seed, players)
    stage = Stage.random(seed, ending_camera(np.random.default_rng(seed).uniform(0, 35)))
    out = next((seat for seat, hand in enumerate(ending.hands) if not hand), None)
    with new_match(detector, Rules(), players) as host:
        return judged(seed, count_the_table(host, as_jpeg(stage.picture(ending.pieces).image, 92), out), ending)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--tables", type=int, default=200)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector, counts = Detector(), Counter[str]()
    for seed in range(args.first_seed, args.first_seed + args.tables):
        counts.update(_table(detector, seed))
    print(f"tables={args.tables}", *(f"{name}={count:d}" for name, count in counts.items()), "(renders)")
    is_short = counts["right"] < _LEAST_RIGHT * args.tables or counts["right_and_sure"] < _LEAST_SURE * args.tables
    sys.exit(is_short or counts["sure_but_wrong"] > 0)


if __name__ == "__main__":
    main()
