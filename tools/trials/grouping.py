"""python -m tools.trials.grouping: one photo of a rendered end-of-round table, from the tap to the review.

A table is sure when the review asks nothing. Then every tile, value and owner must be right.
"""

from collections import Counter

import numpy as np

from companion.game import Rules
from tools.trials.counting import as_jpeg, count_the_table, judged, new_match, run_tables
from vision import Detector
from vision.synthetic.laying.endings import ending_camera, random_ending
from vision.synthetic.rendering.stage import FilmSet

_LEAST_RIGHT, _LEAST_SURE = 0.97, 0.9


def _table(detector: Detector, seed: int) -> Counter[str]:
    players = 2 + seed % 4
    ending = random_ending(seed, players)
    stage = FilmSet.random(seed, ending_camera(np.random.default_rng(seed).uniform(0, 35)))
    out = next((seat for seat, hand in enumerate(ending.hands) if not hand), None)
    with new_match(detector, Rules(), players) as host:
        return judged(seed, count_the_table(host, as_jpeg(stage.picture(ending.pieces).image, 92), out), ending)


if __name__ == "__main__":
    run_tables(__doc__, _table, tables=200, least_right=_LEAST_RIGHT, least_sure=_LEAST_SURE)
