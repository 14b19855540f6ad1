"""Real photographs, as tables and as clutter. They have detail that no painter here can invent."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.synthetic.painting import tabletops as tables
from vision.synthetic.painting.noise import log_uniform, scaled


@dataclass(frozen=True)
class Photographs:
    views: Sequence[Image]
    things: Sequence[Image]  # cut out, with an alpha channel

    def table(self, rng: Generator) -> Image:
        view = self.views[int(rng.integers(len(self.views)))]
        side = int(min(view.shape[:2]) * log_uniform(rng, 0.3, 1))
        top, left = rng.integers(np.array(view.shape[:2]) - side + 1)
        part = cv2.resize(view[top : top + side, left : left + side], (tables.SIDE, tables.SIDE))
        return np.ascontiguousarray(part[..., rng.permutation(3)]) if rng.random() < 0.3 else part

    def draw_thing(self, rng: Generator, image: Image, at: Floats, size: float) -> Floats:
        """Lays one down, `size` pixels long, with its shadow. Returns how much of each pixel it hides."""
        thing = self.things[int(rng.integers(len(self.things)))]
        zoom = size / max(thing.shape)
        thing = cv2.resize(thing, np.maximum(2, np.multiply(thing.shape[1::-1], zoom)).astype(int).tolist())
        middle = np.array(thing.shape[1::-1]) / 2
        placing = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), 1)
        placing[:, 2] += at - middle
        laid = cv2.warpAffine(thing, placing, image.shape[1::-1])
        cover = laid[..., 3].astype(np.float32) / 255
        shadow = cv2.blur(np.roll(cover, rng.integers(-4, 5, 2).tolist(), (0, 1)), (7, 7)) * rng.uniform(0.1, 0.6)
        image[:] = cv2.blendLinear(laid[..., :3].copy(), scaled(image, 1 - shadow), cover, 1 - cover)
        return cover
