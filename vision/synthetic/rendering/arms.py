"""The arms of players who sit round a table, for films."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.synthetic.painting.noise import Colour, any_colour
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.clutter import draw_limbs, skin
from vision.synthetic.rendering.pieces import heading

# In tile widths.
_FROM_THE_MIDDLE = np.array([25.0, 20.0])
_TO_A_SHOULDER = 6.5
_FINGERS = ((-1.0, 0.5), (0.0, 0.0), (0.85, 0.3), (1.7, 1.0), (-2.2, 2.3))  # of a right hand: to the side, and back


@dataclass(frozen=True)
class Arm:
    shoulder: tuple[float, float]
    skin: Colour
    sleeve: Colour | None = None
    is_left: bool = False
    bend: float = 0.0  # radians by which the forearm points past the shoulder

    def way_out(self, camera: Pinhole, tip: Floats) -> float:
        right, down = camera.project(np.array([*self.shoulder, -0.3])) - tip
        return math.atan2(down, right) + self.bend

    def draw(self, image: Image, tip: Floats, angle: float, half: float) -> None:
        """Its longest finger ends at `tip`, and it leaves along `angle`."""
        back, side = heading(angle) * half, heading(angle + math.pi / 2) * (-half if self.is_left else half)
        limbs = [(tip + back * 5, tip + back * 60, 2.3 * half), (tip + back * 3.6, tip + back * 4.6, 3.0 * half)]
        for place, shorter in _FINGERS:
            knuckle = tip + back * 3.6 + side * place * 0.6
            limbs.append((tip + back * (0.3 + shorter) + side * place, knuckle, 0.68 * half))
        nobody = np.zeros((1, 1), np.uint8)
        draw_limbs(image, nobody, limbs, self.skin)
        if self.sleeve:
            draw_limbs(image, nobody, [(tip + back * 8, tip + back * 60, 3.3 * half)], self.sleeve)


@dataclass(frozen=True)
class Player:
    bearing: float  # from the middle of the table
    skin: Colour
    sleeve: Colour | None
    left_handedness: float  # the share of reaches that the left arm makes

    @classmethod
    def random(cls, rng: Generator, bearing: float) -> "Player":
        """Nobody sits exactly in their place."""
        sleeve = any_colour(rng) if rng.random() < 0.5 else None
        return cls(bearing + rng.normal(0, 0.1), skin(rng), sleeve, 0.85 if rng.random() < 0.25 else 0.15)

    def arm(self, rng: Generator) -> Arm:
        is_left = rng.random() < self.left_handedness
        aside = heading(self.bearing + math.pi / 2) * _TO_A_SHOULDER * (1 if is_left else -1)
        x, y = (heading(self.bearing) * _FROM_THE_MIDDLE + aside).tolist()
        return Arm((x, y), self.skin, self.sleeve, is_left, rng.normal(0, 0.12))
