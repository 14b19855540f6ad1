"""python -m tools.trials.sets: reads rendered numeral and double-fifteen sets, in fonts that training never used."""

import argparse
import sys
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from models.training import fonts
from vision import Detector
from vision.synthetic.arrangements import scatter
from vision.synthetic.camera import Camera
from vision.synthetic.endings import shuffled
from vision.synthetic.glyphs import SixMark
from vision.synthetic.noise import grain
from vision.synthetic.stage import Stage
from vision.synthetic.style import random_numerals

_LEAST_RIGHT = 0.99
_FIRST_SEED = 5_000_000  # far beyond the training scenes


def _table(detector: Detector, seed: int, has_numerals: bool) -> Counter[str]:
    rng = np.random.default_rng(seed)
    stage = Stage.random(seed, Camera(1000, 800, rng.uniform(45, 80), rng.uniform(0, 35), rng.uniform(0, 360)))
    style, stock = replace(stage.style, pattern=int(rng.integers(24))), shuffled(rng, 15)
    if has_numerals:
        numerals = random_numerals(rng, fonts.FOR_MEASURING)
        style = replace(
            style, numerals=replace(numerals, mark=SixMark.UNDERLINE) if numerals.mark is SixMark.NONE else numerals
        )
    else:
        stock = [tile for tile in stock if tile[0] > 12]
    picture = replace(stage, style=style).picture(scatter(rng, stock[:8], (0, 0), 3.6, clearance=0.1))
    noisy = cv2.addWeighted(picture.image, 1, grain(rng, 1000, 800), 3, 0, dtype=cv2.CV_8U)
    jpeg = cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
    seen, counts = detector.read_image(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), 15).tiles, Counter(wrong=0)
    for face in picture.faces:
        tile = next(
            (tile for tile in seen if np.linalg.norm(face.corners.mean(0) - tile.center) < 0.5 * tile.half), None
        )
        is_right = tile is not None and sorted(tile.pips) == sorted(face.piece.pips)
        is_sure = tile is not None and tile.sure
        counts.update(tiles=1, right=is_right, sure=is_sure, wrong=is_sure and not is_right)
        if not is_right:
            print(f"  seed {seed}: {face.piece.pips} read as {tile and tile.pips}{', surely' * is_sure}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=150, help="of each kind")
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    fonts.require(fonts.FOR_MEASURING)
    cv2.setNumThreads(1)
    detector, shares = Detector(), []
    for name, has_numerals in (("numerals", True), ("double-fifteen", False)):
        counts = Counter[str]()
        for seed in range(args.first_seed, args.first_seed + args.tables):
            counts.update(_table(detector, _FIRST_SEED + seed, has_numerals))
        shares.append(counts["right"] / counts["tiles"])
        figures = f"right={shares[-1]:.2%} sure={counts['sure'] / counts['tiles']:.1%} sure_but_wrong={counts['wrong']}"
        print(f"{name}: tiles={counts['tiles']} {figures} (renders)")
    sys.exit(min(shares) < _LEAST_RIGHT)


if __name__ == "__main__":
    main()
