"""Real photographs, as tables and as clutter. They have detail that no painter here can invent."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.synthetic.painting import tabletops
from vision.synthetic.painting.noise import log_uniform, one_of, scaled


@dataclass(frozen=True)
class Photographs:
    """Photographs of whole scenes, and of single things."""

    views: Sequence[Image]
    things: Sequence[Image]  # cut out, with an alpha channel

    def table(self, rng: Generator) -> Image:
        """A table top: a square from one of the views, at times with its colours exchanged."""
        view = one_of(rng, self.views)
        side = int(min(view.shape[:2]) * log_uniform(rng, 0.3, 1))
        top, left = rng.integers(np.array(view.shape[:2]) - side + 1)
        part = cv2.resize(view[top : top + side, left : left + side], (tabletops.SIDE, tabletops.SIDE))
        if rng.random() < 0.3:
            return np.ascontiguousarray(part[..., rng.permutation(3)])
        return part

    def draw_thing(self, rng: Generator, image: Image, at: Floats, size: float) -> Floats:
        """Lays a thing down, `size` pixels long, with its shadow. Returns how much of each pixel it hides."""
        thing = one_of(rng, self.things)
        zoom = size / max(thing.shape)
        zoomed_size = np.maximum(2, np.multiply(thing.shape[1::-1], zoom)).astype(int)
        thing = cv2.resize(thing, zoomed_size.tolist())
        middle = np.array(thing.shape[1::-1]) / 2
        placing = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), 1)
        placing[:, 2] += at - middle
        laid = cv2.warpAffine(thing, placing, image.shape[1::-1])
        cover = laid[..., 3].astype(np.float32) / 255
        shifted = np.roll(cover, rng.integers(-4, 5, 2).tolist(), axis=(0, 1))
        shadow = cv2.blur(shifted, (7, 7)) * rng.uniform(0.1, 0.6)
        image[:] = cv2.blendLinear(laid[..., :3].copy(), scaled(image, 1 - shadow), cover, 1 - cover)
        return cover
