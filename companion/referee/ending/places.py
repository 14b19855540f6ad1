"""Where the players' places are, given where the hands lie. Place 0 is the camera's, and the rest follow clockwise.

A table is a circle of places, with a middle, a size and a turn. Those three are unknown but expected, so the hands'
positions are jointly Gaussian about their places, and each way to share the places out has a likelihood.

Points and directions are complex numbers, as on a `Tabletop`.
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
# For two or three players at a square table: their places in turns from the camera's, the place that has the free side
# next, and how usual it is to sit so.
_AT_A_SQUARE: dict[int, list[tuple[tuple[float, ...], int | None, float]]] = {
    2: [((0, 0.25), None, 0.02), ((0, 0.75), None, 0.02)],
    3: [((0, 0.25, 0.5), 2, 0.22), ((0, 0.25, 0.75), 1, 0.22), ((0, 0.5, 0.75), 0, 0.22)],
}
# Standard deviations, as shares of the radius.
_A_HAND = 0.15  # about its place
_THE_CIRCLE = 0.2  # its size and its turn
_ABOUT_THE_LINE = 0.16  # the circle's middle, about the line's
_ABOUT_THE_AIM = 0.33  # the circle's middle with no line, about the point at which the camera is aimed

_HAND_DEPTH = 0.7  # tile widths from the middle of a hand to as much of it as would be noticed
_IN_A_ROW = 0.8  # the share of rows that run across their player
_TIDINESS = 2.5  # the concentration of twice their angle, in a von Mises distribution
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

    @property
    def empty_places(self) -> list[int]:
        """The places at which no hand shows."""
        return [place for place in range(len(self.positions)) if place not in self.places]


@dataclass(frozen=True)
class _ExpectedCircle:
    """A circle as it is expected before the hands are seen, about the table's middle."""

    positions: Floats  # of every place
    gap_after: int | None
    radius: float
    chance: float


def circles(tabletop: Tabletop, hands: Sequence[Sequence[int]], line: Sequence[int], players: int) -> list[Circle]:
    """The likely circles for these hands. There is at least one hand, and at most one for each player."""
    middle = tabletop.middle_of(line) if line else tabletop.framed_middle
    positions = np.array([tabletop.middle_of(hand) for hand in hands]) - middle
    clockwise_ranks = np.argsort(np.argsort(np.angle(positions)))
    ways = _ways_to_place(players, len(hands))[:, clockwise_ranks]  # ways x hands
    expected = _expected_circles(players, tabletop.view.towards_the_camera(middle))
    fits = [_Fit(positions, ways, circle, has_line=bool(line)) for circle in expected]
    rows = np.array([tabletop.row_of(hand) for hand in hands])
    odds = np.array([fit.odds + _odds_of_rows(rows, fit.bearings) for fit in fits])  # fits x ways

    found = []
    for gap_after in {fit.expected.gap_after for fit in fits}:
        # Circles that differ only in size and turn give the same names, so their odds are pooled.
        alike = np.flatnonzero([fit.expected.gap_after == gap_after for fit in fits])
        pooled = np.logaddexp.reduce(odds[alike])  # by way
        for way in np.flatnonzero(pooled > odds.max() - _KEPT).tolist():
            best_fit = fits[alike[odds[alike, way].argmax()]]
            places = best_fit.positions(way)
            unseen = _chances_unseen(tabletop, middle, places, best_fit.spread)
            found.append(Circle(tuple(ways[way].tolist()), gap_after, middle + places, unseen, float(pooled[way])))
    return found


def _chances_unseen(tabletop: Tabletop, middle: complex, places: Floats, spread: float) -> Floats:
    """For each place, given from the middle, the chance that a hand there would not show."""
    inner_edges = middle + places * (1 - _HAND_DEPTH / np.abs(places))
    samples = inner_edges[:, None] + spread * _AROUND  # places x samples
    return np.asarray(1 - tabletop.is_seen(samples).mean(1))


@cache
def _seatings(players: int) -> list[tuple[Floats, int | None, float]]:
    """Each way to sit: its bearings from the camera's place, the place before its free side, and how usual it is."""
    at_a_square = _AT_A_SQUARE.get(players, [])
    even_turns = tuple(np.arange(players) / players)
    evenly = (even_turns, None, 1 - sum(chance for *_, chance in at_a_square))
    return [(np.exp(2j * np.pi * np.array(turns)), gap, chance) for turns, gap, chance in (evenly, *at_a_square)]


@cache
def _ways_to_place(players: int, hands: int) -> Floats:
    """Every way to give places to hands that follow each other clockwise: ways x hands."""
    chosen = np.array(list(combinations(range(players), hands)))
    return np.vstack([np.roll(chosen, shift, 1) for shift in range(hands)])


def _odds_of_rows(rows: Floats, bearings: Floats) -> Floats:
    """For each way, the log-odds of hands that run as these do. A row mostly runs across its player.

    `rows` has each hand's `Tabletop.row_of`, and `bearings` its place's direction: ways x hands.
    """
    across = -(rows * bearings.conj() ** 2).real  # from -1, pointing at the player, to 1
    if_tidy = np.exp(_TIDINESS * (across - 1)) * math.sqrt(math.tau * _TIDINESS)
    odds = np.log(_IN_A_ROW * if_tidy + 1 - _IN_A_ROW)
    is_a_row = rows != 0
    return np.asarray(np.where(is_a_row, odds, 0).sum(1))


def _expected_circles(players: int, towards_the_camera: complex) -> Iterator[_ExpectedCircle]:
    between_places = math.tau / max(players, 4)
    for (bearings, gap_after, chance), radius, off_the_seat in product(_seatings(players), _RADII, _OFF_THE_SEAT):
        turn = np.exp(1j * off_the_seat * between_places)
        positions = bearings * radius * towards_the_camera * turn
        yield _ExpectedCircle(positions, gap_after, radius, chance * _RADII[radius] * _OFF_THE_SEAT[off_the_seat])


class _Fit:
    """The hands against one expected circle, in each way to place them. The circle may shift, grow and turn.

    The shift is one complex number, and the growth with the turn another. Both are found by least squares.
    """

    def __init__(self, hands: Floats, ways: Floats, expected: _ExpectedCircle, has_line: bool) -> None:
        self.expected = expected
        self.spread = _A_HAND * expected.radius  # how far a hand may lie from its place
        count = len(hands)
        places = expected.positions[ways]  # ways x hands
        self.bearings = places / expected.radius
        misses = hands - places

        # The normal equations, for each way. What is expected of the circle counts as a fraction of one more hand.
        of_the_middle = _ABOUT_THE_LINE if has_line else _ABOUT_THE_AIM
        shift_weight = count + (_A_HAND / of_the_middle) ** 2
        growth_weight = count + (_A_HAND / _THE_CIRCLE) ** 2
        coupling = self.bearings.sum(1)
        pull = misses.sum(1)
        twist = (self.bearings.conj() * misses).sum(1)
        determinant = shift_weight * growth_weight - np.abs(coupling) ** 2
        self._shift = (growth_weight * pull - coupling * twist) / determinant
        self._growth = (shift_weight * twist - coupling.conj() * pull) / determinant

        # The log-odds of each way: what is left unexplained counts against it, and so does the freedom that it used.
        variance = self.spread**2
        explained = (pull.conj() * self._shift + twist.conj() * self._growth).real
        unexplained = (np.abs(misses) ** 2).sum(1) - explained
        misfit = (_TAILS / 2 + count) * np.log1p(unexplained / variance / _TAILS)
        freedom = np.log(determinant / ((shift_weight - count) * (growth_weight - count)))
        against_anywhere = count * math.log(_TABLE_AREA / (math.tau * variance))
        self.odds = math.log(expected.chance) + against_anywhere - freedom - misfit

    def positions(self, way: int) -> Floats:
        """Where every place is, once the circle is fitted to the hands in this way."""
        expected = self.expected.positions
        return np.asarray(expected + self._shift[way] + self._growth[way] * expected / self.expected.radius)
