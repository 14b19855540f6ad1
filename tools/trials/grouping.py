"""python -m tools.trials.grouping: how often a rendered end-of-round table is sorted into the right hands."""

import argparse
import sys

import cv2
import numpy as np

from companion.game import Rules, Setup
from companion.referee.grouping import group_table
from vision import Detector
from vision.synthetic.endings import ending_camera, random_ending
from vision.synthetic.stage import Stage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--tables", type=int, default=200)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector, right = Detector(), 0
    for seed in range(args.first_seed, args.first_seed + args.tables):
        players = 2 + seed % 4
        ending = random_ending(seed, players)
        stage = Stage.random(seed, ending_camera(np.random.default_rng(seed).uniform(0, 35)))
        tiles = detector.read_image(stage.picture(ending.pieces).image, 6).tiles
        owners = group_table(tiles, Setup(Rules(), tuple("ABCDE"[:players]))).owners
        found = sorted((seat, tiles[index].key) for index, seat in owners.items())
        wanted = sorted((seat, (max(p.pips), min(p.pips))) for seat, hand in enumerate(ending.hands) for p in hand)
        right += found == wanted
        if found != wanted:
            print(f"seed {seed}: missing {sorted({*wanted} - {*found})}, extra {sorted({*found} - {*wanted})}")
    print(f"{right} of {args.tables} rendered tables have every tile, value and owner right")
    sys.exit(right < 0.9 * args.tables)


if __name__ == "__main__":
    main()
