"""Pictures and matches for the phones."""

from functools import cache

import cv2

from companion.game import PRESETS, Setup
from tests.scenes import hand_picture, straight
from vision.synthetic.camera import Camera
from vision.synthetic.stage import Stage

FOUR = ("Ana", "Beto", "Carla", "Dani")
HANDS = (((6, 3), (5, 5)), ((4, 2), (1, 0), (6, 6)), ((3, 1), (5, 2)))  # 19, 19 and 11
STAGE = Stage(Camera(960, 640, 54, 30))
LINE = straight((1, 6), (6, 6), (6, 3), (3, 2))


def jpeg(image):
    return cv2.imencode(".jpg", image)[1].tobytes()


@cache
def hand_jpeg(tiles):
    return jpeg(hand_picture(list(tiles)))


def start(serving, preset="color-dot", players=FOUR):
    return serving.call(lambda: serving.flows.start_match(Setup(PRESETS[preset], players)))
