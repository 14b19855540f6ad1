"""The arms of players who sit round a table, for films."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.synthetic.painting.noise import Colour, any_colour
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.clutter import arm_limbs, draw_limbs, skin
from vision.synthetic.rendering.pieces import Point, angle_of, heading

# In tile widths.
_FROM_THE_MIDDLE = np.array([25.0, 20.0])
_TO_A_SHOULDER = 6.5
_ABOVE_THE_TABLE = 0.3


@dataclass(frozen=True)
class Arm:
    """One arm of a player."""

    shoulder: Point
    skin: Colour
    sleeve: Colour | None = None
    is_left: bool = False
    bend: float = 0.0  # radians by which the forearm points past the shoulder

    def way_out(self, camera: Pinhole, tip: Floats) -> float:
        """The angle in the picture at which it leaves, when its fingers are at the pixel `tip`."""
        return angle_of(pixel_of_a_hand(camera, self.shoulder) - tip) + self.bend

    def draw(self, image: Image, tip: Floats, angle: float, half: float) -> None:
        """Draws it so that its longest finger ends at `tip`, and it leaves along `angle`."""
        no_owners = np.zeros((1, 1), np.uint8)
        draw_limbs(image, no_owners, arm_limbs(tip, angle, half, self.is_left), self.skin)
        if self.sleeve:
            back = heading(angle) * half
            sleeve = (tip + back * 8, tip + back * 60, 3.3 * half)
            draw_limbs(image, no_owners, [sleeve], self.sleeve)


def pixel_of_a_hand(camera: Pinhole, over: Point) -> Floats:
    """Where a hand shows that is just above this point of the table."""
    return camera.project(np.array([*over, -_ABOVE_THE_TABLE]))


@dataclass(frozen=True)
class Player:
    """Where someone sits, and what their arms look like."""

    bearing: float  # from the middle of the table
    skin: Colour
    sleeve: Colour | None
    left_handedness: float  # the share of reaches that the left arm makes

    @classmethod
    def random(cls, rng: Generator, bearing: float) -> "Player":
        """A player at about this bearing, since nobody sits exactly in their place."""
        sleeve = any_colour(rng) if rng.random() < 0.5 else None
        bearing += rng.normal(0, 0.1)
        colour = skin(rng)
        is_left_handed = rng.random() < 0.25
        return cls(bearing, colour, sleeve, left_handedness=0.85 if is_left_handed else 0.15)

    def arm(self, rng: Generator) -> Arm:
        """The arm with which they make one reach."""
        is_left = rng.random() < self.left_handedness
        chest = heading(self.bearing) * _FROM_THE_MIDDLE
        to_the_left = heading(self.bearing + math.pi / 2) * _TO_A_SHOULDER
        x, y = (chest + to_the_left if is_left else chest - to_the_left).tolist()
        return Arm((x, y), self.skin, self.sleeve, is_left, bend=rng.normal(0, 0.12))
