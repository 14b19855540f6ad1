"""Lays a line of play as people do: with gaps, bends, corners and crosswise doubles."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic.rendering.pieces import Piece, Pips, heading

_QUARTER = math.pi / 2


@dataclass(frozen=True)
class Habits:
    gap: float = 0.1  # the widest gap at a joint
    wobble: float = 3.0  # degrees
    bends: float = 0.0  # share of joints bent by 30 to 60 degrees
    turns: float = 0.1  # share of joints that turn a corner before they must
    crosswise: float = 1.0  # share of doubles laid across the line
    clearance: float = 0.4  # kept from tiles other than the last two
    reach: tuple[float, float] = (9.0, 6.0)  # half the width and height of the room on the table
    length: float = 2.0


@dataclass(frozen=True)
class End:
    value: int
    piece: Piece
    at: Floats  # the middle of the free half, or of a crosswise double
    angle: float
    is_crosswise: bool = False
    before: Piece | None = None


class LineBuilder:
    def __init__(self, rng: Generator, habits: Habits, first: Piece) -> None:
        self._rng, self.habits = rng, habits
        self.pieces = [first]  # end to end
        if first.pips[0] == first.pips[1] and rng.random() < habits.crosswise:
            self.pieces = [across := replace(first, angle=first.angle + _QUARTER)]
            self.ends = [End(first.pips[0], across, first.centre, first.angle + turn, True) for turn in (math.pi, 0)]
        else:
            self.ends = [
                End(value, first, first.centre + heading(first.angle + turn) * habits.length / 4, first.angle + turn)
                for value, turn in zip(first.pips, (math.pi, 0), strict=True)
            ]

    def extend(self, side: int, pips: Pips) -> Piece | None:
        """Lay `pips[0]` against end 0 or 1, whether or not it matches. None when there is no room."""
        end = self.ends[side]
        distant = [piece for piece in self.pieces if piece not in (end.piece, end.before)]
        near = [end.before] if end.before else []
        for laid in self._choices(end, pips):
            ahead = Piece(pips, 0, 0, laid.angle).moved(*(laid.at + heading(laid.angle) * 1.5))
            is_inside = all(abs(laid.at[axis]) < self.habits.reach[axis] for axis in (0, 1))
            if (
                is_inside
                and laid.piece.is_clear_of(distant, self.habits.clearance, self.habits.length)
                and laid.piece.is_clear_of(near, min(0.2, self.habits.clearance), self.habits.length)
                and ahead.is_clear_of(distant)
            ):
                self.pieces.insert(len(self.pieces) * side, laid.piece)
                self.ends[side] = laid
                if len(self.pieces) == 2:
                    self.ends[1 - side] = replace(self.ends[1 - side], before=laid.piece)
                return laid.piece
        return None

    def _choices(self, end: End, pips: Pips) -> Iterator[End]:
        rng = self._rng
        if pips[0] == pips[1] and not end.is_crosswise and rng.random() < self.habits.crosswise:
            yield self._lay(end, pips, 0, 0, across=True)
        hand = float(rng.choice([-_QUARTER, _QUARTER]))
        corners = [(turn, turn) for turn in (hand, -hand)]
        if not end.is_crosswise:
            corners += [(0.0, hand), (0.0, -hand)]
            corners = [corners[i] for i in rng.permutation(4)] + [(hand, 0.0)]
        if rng.random() < self.habits.bends and not end.is_crosswise:
            bend = math.copysign(math.radians(rng.uniform(30, 60)), hand)
            yield self._lay(end, pips, bend / 2, bend)
        if rng.random() < self.habits.turns:
            yield self._lay(end, pips, *corners[rng.integers(len(corners))])
        for step, turn in [(0.0, 0.0), *corners]:
            yield self._lay(end, pips, step, turn)

    def _lay(self, end: End, pips: Pips, step: float, turn: float, across: bool = False) -> End:
        """`step` is the bearing of the touching half from the end, and `turn` the new tile's heading."""
        rng, habits = self._rng, self.habits
        angle = end.angle + turn + math.radians(rng.normal(0, habits.wobble))
        outward = heading(end.angle + step)
        arm = heading(angle) * (0 if across else habits.length / 4)
        slip = heading(end.angle + step + _QUARTER) * rng.normal(0, habits.wobble * 0.015)
        x, y = (end.at + outward * 0.94 + slip + arm).tolist()
        piece = Piece(pips, x, y, angle + across * _QUARTER)
        while piece.overlaps(end.piece, length=habits.length):
            piece = piece.moved(*outward * 0.02)
        piece = piece.moved(*outward * habits.gap * rng.random())
        return End(pips[1], piece, piece.centre + arm, angle, across, end.piece)


def random_line(rng: Generator, stock: list[Pips], count: int, habits: Habits) -> LineBuilder:
    """A legal line of up to `count` tiles, which are taken out of `stock`."""
    line = LineBuilder(rng, habits, Piece(stock.pop(), 0.0, 0.0, rng.normal(0, 0.1)))
    for _ in range(count * 3):
        side = int(rng.integers(2))
        value = line.ends[side].value
        tile = next((tile for tile in stock if value in tile), None)
        if len(line.pieces) < count and tile and line.extend(side, (value, sum(tile) - value)):
            stock.remove(tile)
    return line
