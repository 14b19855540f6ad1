"""A large table at the end of a round of trains, and a phone that is moved over it."""

import math
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Image
from vision.synthetic.filming.trains import HUB_COLOUR, TrainPlay
from vision.synthetic.laying.arrangements import block
from vision.synthetic.laying.endings import EndedRound
from vision.synthetic.laying.games import TrainGame
from vision.synthetic.painting.noise import grain
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece, heading
from vision.synthetic.rendering.stage import FilmSet

_SEATS = np.array([19.5, 14.0])  # tile widths from the middle
_PATH = _SEATS * 0.72


def train_ending(seed: int, players: int = 6) -> EndedRound:
    """Of a double-twelve set. Seat 0 is at the foot, play goes to the left, and one player has gone out."""
    play, rng = TrainPlay(seed, TrainGame(), fouls=0), np.random.default_rng([seed, 3])
    for _beat in play.beats(30):
        pass
    hands: list[list[Piece]] = []
    out = int(rng.integers(players))
    for seat in range(players):
        bearing = math.pi / 2 + math.tau * seat / players + rng.normal(0, 0.05)
        x, y = (heading(bearing) * _SEATS).tolist()
        tiles = [play.stock.pop() for _ in range(0 if seat == out else rng.integers(2, 9))]
        hands.append(block(rng, tiles, (x, y), bearing, 5, rng.choice([0.05, 0.15, 0.4])) if tiles else [])
    return EndedRound(list(play.table.pieces), hands, [])


def swept_frames(seed: int, ending: EndedRound, frames: int = 60, height: int = 960) -> Iterator[Image]:
    """Once round the table, from any side of it, and then still. No frame shows as much as half of the hands."""
    rng = np.random.default_rng([seed, 4])
    tilt, yaw, start = rng.uniform(10, 35), rng.uniform(0, 360), rng.uniform(0, math.tau)
    camera = Pinhole(height * 4 // 3, height, height / 22, tilt, yaw, distance=25)
    stage = replace(FilmSet.random(seed, camera), hub=HUB_COLOUR)
    for step in range(frames):
        x, y = (heading(start + math.tau * step / frames) * _PATH + rng.normal(0, 0.08, 2)).tolist()
        image = (
            replace(stage, camera=replace(camera, target=(x, y), yaw=yaw + rng.normal(0, 0.4)))
            .picture(ending.pieces)
            .image
        )
        yield np.asarray(cv2.addWeighted(image, 1, grain(rng, camera.width, height), 2, 0, dtype=cv2.CV_8U))
