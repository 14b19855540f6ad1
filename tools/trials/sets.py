"""python -m tools.trials.sets: reads rendered numeral and double-fifteen sets, in fonts that training never used."""

import argparse
import sys
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from companion.game import Rules, Tile
from models.training import fonts
from tools.headless import Host
from tools.trials.counting import as_jpeg, count_one_hand, new_match
from tools.trials.samples import sample_size
from vision import Detector
from vision.synthetic.laying.arrangements import scatter
from vision.synthetic.laying.endings import shuffled
from vision.synthetic.painting.glyphs import SixMark
from vision.synthetic.painting.noise import grain
from vision.synthetic.painting.style import random_numerals
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet

_LEAST_RIGHT, _LEAST_SURE = 0.99, {"numerals": 0.87, "double-fifteen": 0.98}
_FIRST_SEED = 5_000_000  # far beyond the training scenes


def _table(host: Host, seed: int, has_numerals: bool) -> Counter[str]:
    rng = np.random.default_rng(seed)
    stage = FilmSet.random(seed, Pinhole(1000, 800, rng.uniform(45, 80), rng.uniform(0, 35), rng.uniform(0, 360)))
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
    counting = count_one_hand(host, as_jpeg(noisy, 80))
    doubted = [tile for question in counting.questions for tile in question.tiles]
    found = Counter(tile.tile for tile in counting.count.tiles)
    sure = Counter(tile.tile for tile in counting.count.tiles if tile not in doubted)
    wanted = Counter(Tile(*face.piece.pips) for face in picture.faces)
    is_silently_wrong = found != wanted and not counting.questions
    if found != wanted:
        missing, extra = sorted(wanted - found), sorted(found - wanted)
        print(f"  seed {seed}: missing {missing}, extra {extra}{', and nothing is asked' * is_silently_wrong}")
    return Counter(
        tiles=wanted.total(),
        right=(found & wanted).total(),
        sure=(sure & wanted).total(),
        tiles_sure_but_wrong=(sure - wanted).total(),
        hands_sure_but_wrong=is_silently_wrong,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=sample_size, default=150, help="of each kind")
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    fonts.require(fonts.FOR_MEASURING)
    cv2.setNumThreads(1)
    detector, has_failed = Detector(), False
    for name, has_numerals in (("numerals", True), ("double-fifteen", False)):
        counts = Counter[str]()
        with new_match(detector, Rules(highest=15)) as host:
            for seed in range(args.first_seed, args.first_seed + args.tables):
                counts.update(_table(host, _FIRST_SEED + seed, has_numerals))
        right, sure = counts["right"] / counts["tiles"], counts["sure"] / counts["tiles"]
        faults = {kind: counts[kind] for kind in ("tiles_sure_but_wrong", "hands_sure_but_wrong")}
        figures = f"tiles={counts['tiles']} right={right:.2%} sure={sure:.1%}"
        print(f"{name}: {figures}", *(f"{kind}={count:d}" for kind, count in faults.items()), "(renders)")
        has_failed |= right < _LEAST_RIGHT or sure < _LEAST_SURE[name] or any(faults.values())
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
