"""Lays a line of play as people do: with gaps, bends, corners and crosswise doubles."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from numpy.random import Generator

from vision.arrays import Floats
from vision.synthetic.painting.noise import one_of
from vision.synthetic.rendering.pieces import Piece, Pips, heading, piece_at, touching_first

_QUARTER = math.pi / 2


@dataclass(frozen=True)
class Habits:
    """How the players of one table lay their tiles."""

    gap: float = 0.1  # the widest gap at a joint
    wobble: float = 3.0  # degrees
    bends: float = 0.0  # share of joints bent by 30 to 60 degrees
    turns: float = 0.1  # share of joints that turn a corner before they must
    crosswise: float = 1.0  # share of doubles laid across the line
    clearance: float = 0.4  # kept from tiles other than the last two
    reach: tuple[float, float] = (9.0, 6.0)  # half the width and height of the room on the table
    length: float = 2.0  # of a tile


@dataclass(frozen=True)
class End:
    """A place at which the line can go on."""

    value: int
    piece: Piece
    at: Floats  # the middle of the free half, or of a crosswise double
    angle: float  # in which the line runs there
    is_crosswise: bool = False
    before: Piece | None = None  # the tile that this one was laid against


class LineBuilder:
    """A line that grows from its first tile, at either end."""

    def __init__(self, rng: Generator, habits: Habits, first: Piece) -> None:
        self._rng = rng
        self.habits = habits
        directions = (first.angle + math.pi, first.angle)
        is_crosswise = first.is_double and rng.random() < habits.crosswise
        if is_crosswise:
            first = replace(first, angle=first.angle + _QUARTER)
        self.pieces = [first]  # end to end
        self.ends = []
        for value, angle in zip(first.pips, directions, strict=True):
            at = first.centre if is_crosswise else first.centre + heading(angle) * habits.length / 4
            self.ends.append(End(value, first, at, angle, is_crosswise))

    def extend(self, side: int, pips: Pips) -> Piece | None:
        """Lays `pips[0]` against end 0 or 1, whether or not it matches. None when there is no room."""
        end = self.ends[side]
        new_end = next((choice for choice in self._choices(end, pips) if self._has_room(choice, end)), None)
        if new_end is None:
            return None
        self.pieces.insert(len(self.pieces) if side else 0, new_end.piece)
        self.ends[side] = new_end
        if len(self.pieces) == 2:
            self.ends[1 - side] = replace(self.ends[1 - side], before=new_end.piece)
        return new_end.piece

    def _has_room(self, new_end: End, end: End) -> bool:
        """Whether a tile that is laid against `end` stays on the table, clear of the line, with room for the next."""
        habits, piece = self.habits, new_end.piece
        is_on_the_table = all(abs(new_end.at[axis]) < habits.reach[axis] for axis in (0, 1))
        near = [end.before] if end.before else []
        distant = [other for other in self.pieces if other not in (end.piece, end.before)]
        the_next = piece_at(piece.pips, new_end.at + heading(new_end.angle) * 1.5, new_end.angle)
        return (
            is_on_the_table
            and piece.is_clear_of(distant, habits.clearance, habits.length)
            and piece.is_clear_of(near, min(0.2, habits.clearance), habits.length)
            and the_next.is_clear_of(distant)
        )

    def _choices(self, end: End, pips: Pips) -> Iterator[End]:
        """Ways to lay a tile at this end, the one that the player would like best first."""
        rng = self._rng
        is_double = pips[0] == pips[1]
        if is_double and not end.is_crosswise and rng.random() < self.habits.crosswise:
            yield self._lay(end, pips, step=0, turn=0, is_crosswise=True)
        quarter = float(rng.choice([-_QUARTER, _QUARTER]))
        # Each corner is a step and a turn: the tile goes against the side of the last one, or across its tip.
        corners = [(quarter, quarter), (-quarter, -quarter)]
        if not end.is_crosswise:
            corners += [(0.0, quarter), (0.0, -quarter)]
            alongside = (quarter, 0.0)
            corners = [corners[index] for index in rng.permutation(4)] + [alongside]
        if rng.random() < self.habits.bends and not end.is_crosswise:
            bend = math.copysign(math.radians(rng.uniform(30, 60)), quarter)
            yield self._lay(end, pips, step=bend / 2, turn=bend)
        if rng.random() < self.habits.turns:
            yield self._lay(end, pips, *one_of(rng, corners))
        straight_on = (0.0, 0.0)
        for step, turn in [straight_on, *corners]:
            yield self._lay(end, pips, step, turn)

    def _lay(self, end: End, pips: Pips, step: float, turn: float, is_crosswise: bool = False) -> End:
        """The end that a tile would make. `step` is the bearing of its touching half, and `turn` its heading."""
        rng, habits = self._rng, self.habits
        angle = end.angle + turn + math.radians(rng.normal(0, habits.wobble))
        outward = heading(end.angle + step)
        slip = heading(end.angle + step + _QUARTER) * rng.normal(0, habits.wobble * 0.015)
        to_a_half = heading(angle) * (0 if is_crosswise else habits.length / 4)  # from the tile's middle
        # It starts a little too near, is pushed out until it only touches, and then gets its gap.
        touching_half = end.at + outward * 0.94 + slip
        piece = piece_at(pips, touching_half + to_a_half, angle + _QUARTER if is_crosswise else angle)
        while piece.overlaps(end.piece, length=habits.length):
            piece = piece.moved(*outward * 0.02)
        piece = piece.moved(*outward * habits.gap * rng.random())
        return End(pips[1], piece, piece.centre + to_a_half, angle, is_crosswise, before=end.piece)


def random_line(rng: Generator, stock: list[Pips], count: int, habits: Habits) -> LineBuilder:
    """A legal line of up to `count` tiles, which are taken out of `stock`."""
    line = LineBuilder(rng, habits, Piece(stock.pop(), 0.0, 0.0, rng.normal(0, 0.1)))
    for _ in range(count * 3):
        side = int(rng.integers(2))
        value = line.ends[side].value
        tile = next((tile for tile in stock if value in tile), None)
        if tile is None or len(line.pieces) >= count:
            continue
        if line.extend(side, touching_first(tile, value)):
            stock.remove(tile)
    return line
