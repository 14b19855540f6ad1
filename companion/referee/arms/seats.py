"""Where the players sit, as bearings from the middle of the picture. Every arm that is surely someone's refines them.

They start evenly spaced, with one seat at the bottom. Their errors are partly shared, since the phone may stand
anywhere along that side, so the first arm says something of every seat: this is a Kalman filter.
"""

import math
from collections.abc import Sequence

import numpy as np

from companion.game.choices import Direction
from companion.game.seating import Setup
from companion.referee.arms.reaches import Visit
from vision.arrays import Floats

_BOTTOM = math.pi / 2
# Radians, each a standard deviation.
_AN_ARM = 0.28  # about its player, who has a left shoulder and a right
_THE_PHONE = 0.25  # about the middle of its side, which shifts every seat alike
_A_CHAIR = 0.15  # about its even place
_FIDGET = 0.02  # of a chair, from one move to the next
_MOVED_PHONE = 0.3  # for each radian by which it is turned

_WORST_SURPRISE = 3 * _AN_ARM  # the most that one arm is believed to be off its seat
_STRAY = 0.01  # the share of arms that are taken for the wrong one, or seen wrongly
_UNSEEN_ARM = 0.01  # against one that came right up to the tile


class SeatBearings:
    """The bearing of each seat, and how well it is known. `nearest` is the seat at the bottom of the picture."""

    def __init__(self, setup: Setup, nearest: int) -> None:
        self.order = setup.order
        count = len(self.order)
        clockwise = 1 if setup.rules.direction == Direction.LEFT else -1
        between_seats = math.tau / count * clockwise
        turns_after_the_nearest = np.arange(count) - self.order.index(nearest)
        self._bearings: Floats = _BOTTOM + between_seats * turns_after_the_nearest  # in the order of turns
        self._covariance: Floats = _THE_PHONE**2 + _A_CHAIR**2 * np.eye(count)  # seats x seats

    @property
    def nearest(self) -> int:
        """The seat at the bottom of the picture."""
        return self.seat_at(_BOTTOM)

    def likelihoods(self, bearing: float) -> dict[int, float]:
        """How much likelier an arm with this bearing is from each seat than from anywhere."""
        variances = self._covariance.diagonal() + _AN_ARM**2
        bells = np.exp(-(self._offsets(bearing) ** 2) / (2 * variances))
        densities = bells * np.sqrt(math.tau / variances)
        return dict(zip(self.order, (densities + _STRAY).tolist(), strict=True))

    def explaining(self, visits: Sequence[Visit]) -> dict[int, float]:
        """For each seat, how well it explains that these arms came to a place, if it moved there. The mean is 1."""
        given = dict.fromkeys(self.order, _UNSEEN_ARM)
        for visit in visits:
            for seat, likelihood in self.likelihoods(visit.bearing).items():
                given[seat] += visit.weight * likelihood
        mean = sum(given.values()) / len(given)
        return {seat: likelihood / mean for seat, likelihood in given.items()}

    def seat_at(self, bearing: float) -> int:
        """The seat that is nearest to this bearing."""
        return self.order[int(np.abs(self._offsets(bearing)).argmin())]

    def is_before(self, seat: int, bearing: float) -> bool:
        """Whether something at this bearing lies in front of that player."""
        offset = self._offsets(bearing)[self.order.index(seat)]
        return bool(abs(offset) < 2 * _AN_ARM)

    def learn(self, seat: int, bearing: float) -> None:
        """Takes in that an arm with this bearing was that player's."""
        place = self.order.index(seat)
        shared_error = self._covariance[place]
        gains = shared_error / (shared_error[place] + _AN_ARM**2)
        surprise = np.clip(self._offsets(bearing)[place], -_WORST_SURPRISE, _WORST_SURPRISE)
        self._bearings = self._bearings + gains * surprise
        fidgeting = _FIDGET**2 * np.eye(len(self.order))
        self._covariance = self._covariance - np.outer(gains, shared_error) + fidgeting

    def turn(self, angle: float) -> None:
        """Turns the seats with the picture, after the phone was moved."""
        self._bearings = self._bearings + angle
        self._covariance = self._covariance + (_MOVED_PHONE * angle) ** 2

    def rename(self, seat: int, right: int) -> dict[int, int]:
        """Whoever was taken for `seat` is `right`, and so on round the table. Returns each old name's new one."""
        shift = self.order.index(right) - self.order.index(seat)
        self._bearings = np.roll(self._bearings, shift)
        self._covariance = np.roll(self._covariance, (shift, shift), axis=(0, 1))
        return {old: self.order[(place + shift) % len(self.order)] for place, old in enumerate(self.order)}

    def _offsets(self, bearing: float) -> Floats:
        """The angle from each seat to this bearing, the short way round."""
        offsets: Floats = (bearing - self._bearings + math.pi) % math.tau - math.pi
        return offsets
