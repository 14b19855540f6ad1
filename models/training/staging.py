"""A stored scene framed afresh, so that other tiles are cut off, and often with something more in the way."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.training.covering import pile_up, spoil_scene
from models.training.look_alikes import lay_a_picture_of_tiles, lay_a_thing, lay_clutter, lay_dice, lay_two_squares
from models.training.scenes import Scene
from vision.arrays import Floats, Image

_LOOK_ALIKES = {lay_clutter: 0.3, lay_dice: 0.15, lay_two_squares: 0.1, lay_a_picture_of_tiles: 0.3, lay_a_thing: 0.3}
_PILED = 0.25


@dataclass(frozen=True)
class Staged:
    image: Image
    owners: Image
    wiped: Image
    corners: Floats
    pips: Floats


def staged(rng: Generator, scene: Scene, zoom: float = 1.0, most_spoiled: int = 2) -> Staged:
    image = cv2.resize(scene.image(), None, fx=zoom, fy=zoom)
    size, nearest = image.shape[1::-1], cv2.INTER_NEAREST_EXACT
    owners, wiped = (cv2.resize(layer, size, interpolation=nearest) for layer in (scene.owners(), scene.wiped_out()))
    left, top, right, bottom = rng.integers(len(image) // 6, size=4)
    frame = np.s_[top : len(image) - bottom, left : len(image) - right]
    image, owners, wiped = (layer[frame].copy() for layer in (image, owners, wiped))
    corners, pips = (scene.corners + 0.5) * zoom - 0.5 - (left, top), scene.pips
    for lay, chance in _LOOK_ALIKES.items():
        if len(corners) > 1 and rng.random() < chance:
            lay(rng, image, owners, corners)
    if rng.random() < _PILED:
        corners, originals = pile_up(rng, image, owners, corners, scene.is_standing)
        pips = pips[originals]
    for _ in range(rng.integers(most_spoiled + 1)):
        spoil_scene(rng, image, owners, wiped, corners)
    return Staged(image, owners, wiped, corners, pips)
