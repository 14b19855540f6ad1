"""Tables of Mexican Train, with a hub and markers, and of Chicken Foot, with toes at 45 degrees."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.synthetic.filming.screenplay import Beat, Point, Truth
from vision.synthetic.laying.arrangements import scatter, standing_row
from vision.synthetic.laying.endings import shuffled
from vision.synthetic.laying.games import TrainGame
from vision.synthetic.laying.lines import End, Habits, LineBuilder
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.furniture import HUB_SLOTS, SLOT_START
from vision.synthetic.rendering.pieces import Piece, Pips, Posture, heading

HUB_COLOUR = (70.0, 60.0, 190.0)
_TOES = (0.0, math.pi / 4, -math.pi / 4)
_ROOM = (12.5, 7.6)


def train_camera(height: int = 1080, tilt: float = 22) -> Pinhole:
    return Pinhole(height * 16 // 9, height, height / 23, tilt, distance=52)


class Branches(LineBuilder):
    """An end whose `piece` is a double, and whose `before` is None, is a place where a train or a toe can begin."""

    def __init__(self, rng: Generator, game: TrainGame, trains: int) -> None:
        habits = Habits(gap=rng.uniform(0.04, 0.2), wobble=rng.uniform(1, 3), turns=0.04, reach=_ROOM)
        self._rng, self.habits, self._game = rng, habits, game
        self.engine = Piece((game.engine, game.engine), 0.0, 0.0, 0.0)
        self.pieces, self.ends = [self.engine], []
        slots = (0, 2, 4, 6) if game.has_feet else rng.permutation(HUB_SLOTS)[:trains].tolist()
        self._open(self.engine, [slot * math.tau / HUB_SLOTS for slot in slots])

    @property
    def usable(self) -> list[int]:
        """The ends at which a tile may go: those of a double that is owed, if there are any."""
        at_doubles = [side for side, end in enumerate(self.ends) if end.piece.pips[0] == end.piece.pips[1]]
        owed = [side for side in at_doubles if self._game.has_feet or self.ends[side].piece != self.engine]
        return owed or list(range(len(self.ends)))

    def lay(self, side: int, pips: Pips) -> Piece | None:
        """None when there is no room."""
        end = self.ends[side]
        piece = self.extend(side, pips) if end.before else self._sprout(side, pips)
        if piece and self._game.has_feet and pips[0] == pips[1]:
            self._open(piece, [self.ends[side].angle + turn for turn in _TOES])
            del self.ends[side]
        return piece

    def _open(self, double: Piece, bearings: list[float]) -> None:
        self.ends += [End(double.pips[0], double, double.centre, bearing) for bearing in bearings]

    def _sprout(self, side: int, pips: Pips) -> Piece | None:
        end, rng = self.ends[side], self._rng
        angle = end.angle + math.radians(rng.normal(0, self.habits.wobble))
        start = 0.5 if self._game.has_feet else SLOT_START + self.habits.gap * rng.random()
        for distance in np.arange(start, start + 0.85, 0.05).tolist():
            piece = Piece(pips, 0, 0, angle).moved(*(end.at + heading(end.angle) * (distance + 1)))
            if piece.is_clear_of(self.pieces, 0.02):
                self.pieces.append(piece)
                self.ends[side] = End(pips[1], piece, piece.centre + heading(angle) / 2, angle, before=end.piece)
                return piece
        return None


class TrainPlay:
    """Plans one filmed round."""

    def __init__(self, seed: int, game: TrainGame, fouls: float = 0.06) -> None:
        self._rng, self._game, self._fouls = np.random.default_rng([seed, 7]), game, fouls
        rng = self._rng
        self.table = Branches(rng, game, int(rng.integers(3, 7)))
        self.stock = [tile for tile in shuffled(rng, game.highest) if tile != self.table.engine.pips]
        self._around = standing_row(rng, [self.stock.pop() for _ in range(4)], (0, 10.2), 0)
        self._around += scatter(rng, self.stock[:6], (-17, -7), 2.2, posture=Posture.DOWN)
        self.markers: tuple[Point, ...] = ()

    def beats(self, moves: int = 24) -> Iterator[Beat]:
        yield Beat("deal", tuple(self._around))
        yield self._beat("play", self.table.engine, Truth("play", self.table.engine.pips))
        for _ in range(moves * 3):
            if len(self.table.pieces) >= moves:
                return
            side = int(self._rng.choice(self.table.usable))
            if self._rng.random() < self._fouls and len(self.table.pieces) > 2:
                yield from self._foul(side)
            if piece := self._lay(side):
                yield self._beat("play", piece, Truth("play", piece.pips))
            if not self._game.has_feet and self._rng.random() < 0.15 and len(self.table.pieces) > 2:
                yield self._mark()

    def _beat(self, name: str, at: Piece, truth: Truth) -> Beat:
        return Beat(name, (*self.table.pieces, *self._around), (at.x, at.y), (truth,), markers=self.markers)

    def _lay(self, side: int) -> Piece | None:
        value = self.table.ends[side].value
        # Doubles come up more often than chance has it, since they are what these games turn on.
        fitting = sorted((tile for tile in self.stock if value in tile), key=lambda tile: tile != (value, value))
        is_roomy = self.table.ends[side].before is not None and self._has_room_for_a_foot(side)
        for tile in fitting[0 if is_roomy and self._rng.random() < 0.4 else 1 :][:2]:
            if piece := self.table.lay(side, (value, sum(tile) - value)):
                self.stock.remove(tile)
                self.markers = tuple(at for at in self.markers if math.dist(at, piece.centre) > 1.6)
                return piece
        return None

    def _has_room_for_a_foot(self, side: int) -> bool:
        end = self.table.ends[side]
        middle = end.at + heading(end.angle) * 2.6
        is_inside = all(abs(middle[axis]) < _ROOM[axis] - 1 for axis in (0, 1))
        return is_inside and all(math.dist(middle, p.centre) > 3.2 for p in self.table.pieces if p != end.piece)

    def _foul(self, side: int) -> Iterator[Beat]:
        table, value = self.table, self.table.ends[side].value
        saved = (list(table.pieces), list(table.ends))
        tile = next(tile for tile in self.stock if value not in tile and tile[0] != tile[1])
        if piece := table.lay(side, tile):
            yield replace(self._beat("foul", piece, Truth("play", tile, False)), markers=())
            table.pieces, table.ends = saved
            yield self._beat("take-back", piece, Truth("removed", tile))

    def _mark(self) -> Beat:
        """A marker goes beside a train's last tile, or on the middle of its first."""
        rng, begun = self._rng, [end for end in self.table.ends if end.before]
        end = begun[rng.integers(len(begun))]
        firsts = [p for p in self.table.pieces if p != end.piece and 3 < math.hypot(p.x, p.y) < SLOT_START + 1.3]
        at = end.at + heading(end.angle + math.pi / 2) * 1.2
        if firsts and rng.random() < 0.5:
            at = firsts[rng.integers(len(firsts))].centre * 0.85
        x, y = at.tolist()
        self.markers = (*self.markers[-2:], (x, y))
        return Beat("mark", (*self.table.pieces, *self._around), (x, y), markers=self.markers)
