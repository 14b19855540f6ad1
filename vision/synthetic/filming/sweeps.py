"""A large table at the end of a round of trains, and a phone that is moved over it."""

import math
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Image
from vision.synthetic.filming.trains import HUB_COLOUR, TrainPlay
from vision.synthetic.laying.arrangements import bearing_of_seat, block, on_an_oval
from vision.synthetic.laying.endings import EndedRound
from vision.synthetic.laying.games import TrainGame
from vision.synthetic.painting.noise import grain
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece, heading
from vision.synthetic.rendering.stage import FilmSet

_SEATS = (19.5, 14.0)  # the radii of the oval on which the hands lie
_PATH = np.array(_SEATS) * 0.72  # and of that along which the phone is aimed


def train_ending(seed: int, players: int = 6) -> EndedRound:
    """The end of a round with a double-twelve set. Seat 0 is at the foot, play goes to the left, and one is out."""
    play = TrainPlay(seed, TrainGame(), fouls=0)
    for _beat in play.beats(30):  # only the table that they leave is wanted
        pass
    rng = np.random.default_rng([seed, 3])
    hands: list[list[Piece]] = []
    out = int(rng.integers(players))
    for seat in range(players):
        bearing = bearing_of_seat(seat, players) + rng.normal(0, 0.05)
        if seat == out:
            hands.append([])
        else:
            tiles = [play.stock.pop() for _ in range(rng.integers(2, 9))]
            gap = rng.choice([0.05, 0.15, 0.4])
            hands.append(block(rng, tiles, on_an_oval(bearing, _SEATS), bearing, per_row=5, gap=gap))
    return EndedRound(list(play.table.pieces), hands, boneyard=[])


def swept_frames(seed: int, ending: EndedRound, frames: int = 60, height: int = 960) -> Iterator[Image]:
    """The frames of a sweep once round the table, from any side of it. None shows as much as half of the hands."""
    rng = np.random.default_rng([seed, 4])
    tilt = rng.uniform(10, 35)
    yaw = rng.uniform(0, 360)
    start = rng.uniform(0, math.tau)
    camera = Pinhole(height * 4 // 3, height, height / 22, tilt, yaw, distance=25)
    film_set = replace(FilmSet.random(seed, camera), hub=HUB_COLOUR)
    for step in range(frames):
        on_the_path = heading(start + math.tau * step / frames) * _PATH
        x, y = (on_the_path + rng.normal(0, 0.08, 2)).tolist()
        in_a_hand = replace(camera, target=(x, y), yaw=yaw + rng.normal(0, 0.4))
        image = replace(film_set, camera=in_a_hand).picture(ending.pieces).image
        noise = grain(rng, camera.width, height)
        yield np.asarray(cv2.addWeighted(image, 1, noise, 2, 0, dtype=cv2.CV_8U))
