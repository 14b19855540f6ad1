"""Pictures and matches for the phones."""

from functools import cache

import cv2
import numpy as np

from tests.scenes import hand_picture, straight
from vision.synthetic.laying.arrangements import block, standing_row
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet

FOUR = ("Ana", "Beto", "Carla", "Dani")
HANDS = (((6, 3), (5, 5)), ((4, 2), (1, 0), (6, 6)), ((3, 1), (5, 2)))  # 19, 19 and 11
STAGE = FilmSet(Pinhole(960, 640, 54, 30))
LINE = straight((1, 6), (6, 6), (6, 3), (3, 2))
HELD = [  # beside the line, and for nobody else's eyes
    *block(np.random.default_rng(0), [(5, 5), (5, 4)], (-4, -3.5), 0, 2, 0.05),
    *standing_row(np.random.default_rng(0), [(4, 4), (4, 0)], (1, 3.5), 0),
]


def jpeg(image):
    return cv2.imencode(".jpg", image)[1].tobytes()


@cache
def hand_jpeg(tiles):
    return jpeg(hand_picture(list(tiles)))
