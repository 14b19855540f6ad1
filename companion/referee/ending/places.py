"""Where the players' places are, given where the hands lie. Place 0 is the camera's, and the rest follow clockwise.

A table is a ring of places, with a middle, a size and a turn. Those three are unknown but expected, so the hands'
positions are jointly Gaussian about their places, and each way to share the places out has a likelihood.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import numpy as np

from companion.referee.ending.tabletop import Tabletop
from vision.arrays import Floats

# From the table's middle to a hand, in tile widths, and how usual that is. The smallest is for hands pushed together.
_RADII = {5.0: 0.06, 9.0: 0.24, 14.0: 0.5, 20.0: 0.2}
# How far the camera is from the middle of its place, as a share of the angle between two places.
_OFF_THE_SEAT = {0.0: 0.86, -0.28: 0.06, 0.28: 0.06, -0.5: 0.01, 0.5: 0.01}
# Standard deviations, as shares of the radius: of a hand about its place, of the ring's size and turn, of its middle.
_A_HAND, _THE_RING, _ABOUT_THE_LINE, _ABOUT_THE_AIM = 0.15, 0.2, 0.16, 0.33
_HAND_DEPTH = 0.7  # tile widths from the middle of a hand to as much of it as would be noticed
_IN_A_ROW, _TIDINESS = 0.8, 2.5  # the share of hands that lie so, and the concentration of twice their angle
_TAILS = 10  # degrees of freedom, since people are less tidy than a Gaussian
_TABLE_AREA = 1200  # square tile widths, over which a stray group may lie anywhere
_KEPT = 12  # log-odds below the best
# Where a hand may lie about its place, in units of its standard deviation.
_AROUND = np.array([0, *(reach * np.exp(2j * np.pi * step / 8) for reach in (0.45, 0.9) for step in range(8))])


@dataclass(frozen=True)
class Circle:
    """One way for the hands to lie round the table."""

    places: tuple[int, ...]  # of each hand
    gap_after: int | None  # the place that has a square table's free side next
    positions: Floats  # of every place
    unseen: Floats  # for every place, the chance that a hand there would not show
    odds: float  # a logarithm, against hands that lie anywhere


@cache
def _shapes(players: int) -> list[tuple[Floats, int | None, float]]:
    """Each with its bearings from the camera's place, the place before its free side, and how usual it is."""
    even = np.arange(players) / players
    square: list[tuple[tuple[float, ...], int | None, float]] = []
    if players == 2:
        square = [((0, 0.25), None, 0.02), ((0, 0.75), None, 0.02)]
    if players == 3:
        square = [((0, 0.25, 0.5), 2, 0.22), ((0, 0.25, 0.75), 1, 0.22), ((0, 0.5, 0.75), 0, 0.22)]
    shapes = [(tuple(even), None, 1 - sum(usual for *_, usual in square)), *square]
    return [(np.exp(2j * np.pi * np.array(turns)), gap, usual) for turns, gap, usual in shapes]


@cache
def _orders(players: int, hands: int) -> Floats:
    """Every way to give places to hands that follow each other clockwise: ways x hands."""
    chosen = np.array(list(combinations(range(players), hands)))
    return np.vstack([np.roll(chosen, shift, 1) for shift in range(hands)])


def rings(table: Tabletop, hands: Sequence[Sequence[int]], line: Sequence[int], players: int) -> list[Circle]:
    """The likely ones. There is at least one hand, and at most one for each player."""
    middle = table.middle_of(line) if line else table.framed_middle
    positions = np.array([table.middle_of(hand) for hand in hands]) - middle
    clockwise = np.argsort(np.angle(positions))
    orders = _orders(players, len(hands))[:, np.argsort(clockwise)]
    fits = [
        _Fit(positions, orders, *ring, bool(line)) for ring in _expected(players, table.view.towards_the_camera(middle))
    ]
    rows = np.array([table.row_of(hand) for hand in hands])
    odds = np.array([fit.odds + _facing(rows, fit.bearings) for fit in fits])  # rings x orders
    found = []
    for gap in {fit.gap_after for fit in fits}:
        own = np.flatnonzero([fit.gap_after == gap for fit in fits])
        summed = np.logaddexp.reduce(odds[own])
        for way in np.flatnonzero(summed > odds.max() - _KEPT).tolist():
            fit = fits[own[odds[own, way].argmax()]]
            places, spread = fit.places(way)
            inner_edges = middle + places * (1 - _HAND_DEPTH / np.abs(places))
            unseen = 1 - table.is_seen(inner_edges[:, None] + spread * _AROUND).mean(1)
            found.append(Circle(tuple(orders[way].tolist()), gap, middle + places, unseen, float(summed[way])))
    return found


def _facing(rows: Floats, bearings: Floats) -> Floats:
    """The log-odds of hands that run as these do, at places of these bearings. A row mostly runs across its player."""
    across = -(rows * bearings.conj() ** 2).real  # from -1, pointing at the player, to 1
    tidy = np.exp(_TIDINESS * (across - 1)) * math.sqrt(math.tau * _TIDINESS)
    return np.asarray(np.where(rows != 0, np.log(_IN_A_ROW * tidy + 1 - _IN_A_ROW), 0).sum(1))


def _expected(players: int, towards_the_camera: complex) -> Iterator[tuple[Floats, int | None, float, float]]:
    """Each ring about the middle: its places, its free side, its radius, and how usual it is."""
    between_places = math.tau / max(players, 4)
    for (bearings, gap, usual), radius, off in product(_shapes(players), _RADII, _OFF_THE_SEAT):
        places = bearings * radius * towards_the_camera * np.exp(1j * off * between_places)
        yield places, gap, radius, usual * _RADII[radius] * _OFF_THE_SEAT[off]


class _Fit:
    """The hands against one expected ring, in each order. The ring may shift, and it may grow and turn."""

    def __init__(
        self,
        hands: Floats,
        orders: Floats,
        expected: Floats,
        gap_after: int | None,
        radius: float,
        usual: float,
        has_line: bool,
    ) -> None:
        self.gap_after, self._expected, self._radius = gap_after, expected, radius
        count, variance = len(hands), (_A_HAND * radius) ** 2
        self.bearings = bearings = expected[orders] / radius  # orders x hands
        misses = hands - expected[orders]
        # The normal equations of the shift and of the growth, which are two complex numbers.
        for_shift = count + (_A_HAND / (_ABOUT_THE_LINE if has_line else _ABOUT_THE_AIM)) ** 2
        for_growth, shared = count + (_A_HAND / _THE_RING) ** 2, bearings.sum(1)
        pull, twist = misses.sum(1), (bearings.conj() * misses).sum(1)
        determinant = for_shift * for_growth - np.abs(shared) ** 2
        self._shift = (for_growth * pull - shared * twist) / determinant
        self._growth = (for_shift * twist - shared.conj() * pull) / determinant
        left_over = (np.abs(misses) ** 2).sum(1) - (pull.conj() * self._shift + twist.conj() * self._growth).real
        freedom = np.log(determinant / ((for_shift - count) * (for_growth - count)))
        misfit = (_TAILS / 2 + count) * np.log1p(left_over / variance / _TAILS)
        self.odds = math.log(usual) + count * math.log(_TABLE_AREA / (math.tau * variance)) - freedom - misfit

    def places(self, way: int) -> tuple[Floats, float]:
        """Where they then are, and how far a hand may lie from its place."""
        places = self._expected + self._shift[way] + self._growth[way] * self._expected / self._radius
        return places, _A_HAND * self._radius
