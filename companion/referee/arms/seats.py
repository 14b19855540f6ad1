"""Where the players sit, as bearings from the middle of the picture. Every arm that is surely someone's refines them.

They start evenly spaced, with one seat at the bottom. Their errors are partly shared, since the phone may stand
anywhere along that side, so the first arm says something of every seat: this is a Kalman filter.
"""

import math

import numpy as np

from companion.game.choices import Direction
from companion.game.seating import Setup
from vision.arrays import Floats

_BOTTOM = math.pi / 2
# Radians, each a standard deviation.
_AN_ARM = 0.28  # about its player, who has a left shoulder and a right
_THE_PHONE, _A_CHAIR = 0.25, 0.15
_FIDGET = 0.02  # of a chair, from one move to the next
_MOVED_PHONE = 0.3  # for each radian by which it is turned

_STRAY = 0.01  # the share of arms that are taken for the wrong one, or seen wrongly


class SeatBearings:
    def __init__(self, setup: Setup, nearest: int) -> None:
        self.order, count = setup.order, len(setup.order)
        step = math.tau / count * (1 if setup.rules.direction == Direction.LEFT else -1)
        self._bearings: Floats = _BOTTOM + step * (np.arange(count) - self.order.index(nearest))
        self._errors: Floats = _THE_PHONE**2 + _A_CHAIR**2 * np.eye(count)

    @property
    def nearest(self) -> int:
        """The seat at the bottom of the picture."""
        return self.order[int(np.abs(self._offsets(_BOTTOM)).argmin())]

    def likelihoods(self, bearing: float) -> dict[int, float]:
        """Of such an arm from each seat, against one from anywhere."""
        variances = self._errors.diagonal() + _AN_ARM**2
        densities = np.exp(-(self._offsets(bearing) ** 2) / (2 * variances)) * np.sqrt(math.tau / variances)
        return dict(zip(self.order, (densities + _STRAY).tolist(), strict=True))

    def seat_at(self, bearing: float) -> int:
        return self.order[int(np.abs(self._offsets(bearing)).argmin())]

    def is_before(self, seat: int, bearing: float) -> bool:
        """Whether something at this bearing lies in front of that player."""
        return bool(abs(self._offsets(bearing)[self.order.index(seat)]) < 2 * _AN_ARM)

    def learn(self, seat: int, bearing: float) -> None:
        place = self.order.index(seat)
        gain = self._errors[place] / (self._errors[place, place] + _AN_ARM**2)
        self._bearings = self._bearings + gain * np.clip(self._offsets(bearing)[place], -3 * _AN_ARM, 3 * _AN_ARM)
        self._errors = self._errors - np.outer(gain, self._errors[place]) + _FIDGET**2 * np.eye(len(gain))

    def turn(self, angle: float) -> None:
        """The picture has turned, because the phone was moved."""
        self._bearings, self._errors = self._bearings + angle, self._errors + (_MOVED_PHONE * angle) ** 2

    def rename(self, seat: int, right: int) -> dict[int, int]:
        """Whoever was taken for `seat` is `right`, and so on round the table. Returns each old name's new one."""
        shift = self.order.index(right) - self.order.index(seat)
        self._bearings, self._errors = np.roll(self._bearings, shift), np.roll(self._errors, (shift, shift), (0, 1))
        return {old: self.order[(place + shift) % len(self.order)] for place, old in enumerate(self.order)}

    def _offsets(self, bearing: float) -> Floats:
        offsets: Floats = (bearing - self._bearings + math.pi) % math.tau - math.pi
        return offsets
