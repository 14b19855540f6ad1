"""Tables of Mexican Train, with a hub and markers, and of Chicken Foot, with toes at 45 degrees."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.synthetic.filming.screenplay import Beat, Truth
from vision.synthetic.laying.arrangements import scatter, standing_row
from vision.synthetic.laying.endings import shuffled
from vision.synthetic.laying.games import TrainGame
from vision.synthetic.laying.lines import End, Habits, LineBuilder
from vision.synthetic.painting.noise import one_of
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.furniture import HUB_SLOTS, SLOT_START
from vision.synthetic.rendering.pieces import Piece, Pips, Point, Posture, heading, piece_at, touching_first

HUB_COLOUR = (70.0, 60.0, 190.0)
_TOES = (0.0, math.pi / 4, -math.pi / 4)  # radians from straight on
_ROOM = (12.5, 7.6)  # half the width and height of the table that the trains may take
_UNDER_A_MARKER = 1.6  # a marker this near to a new tile is taken away
_MOST_MARKERS = 3


def train_camera(height: int = 1080, tilt: float = 22) -> Pinhole:
    """A camera that sees the whole table of a train game."""
    return Pinhole(height * 16 // 9, height, height / 23, tilt, distance=52)


class Branches(LineBuilder):
    """A layout that grows from an engine, at any number of ends.

    An end whose `piece` is a double, and whose `before` is None, is a place where a train or a toe can begin.
    """

    def __init__(self, rng: Generator, game: TrainGame, trains: int) -> None:
        self._rng, self._game = rng, game
        self.habits = Habits(gap=rng.uniform(0.04, 0.2), wobble=rng.uniform(1, 3), turns=0.04, reach=_ROOM)
        self.engine = Piece((game.engine, game.engine), 0.0, 0.0, 0.0)
        self.pieces = [self.engine]
        self.ends = []
        slots = (0, 2, 4, 6) if game.has_feet else rng.permutation(HUB_SLOTS)[:trains].tolist()
        self._open(self.engine, [slot * math.tau / HUB_SLOTS for slot in slots])

    @property
    def usable(self) -> list[int]:
        """The ends at which a tile may go: those of a double that is owed, if there are any."""
        owed = [side for side, end in enumerate(self.ends) if self._is_owed(end)]
        return owed or list(range(len(self.ends)))

    def lay(self, side: int, pips: Pips) -> Piece | None:
        """Lays `pips[0]` against an end. None when there is no room."""
        is_begun = self.ends[side].before is not None
        piece = self.extend(side, pips) if is_begun else self._sprout(side, pips)
        if piece and piece.is_double and self._game.has_feet:
            self._open(piece, [self.ends[side].angle + turn for turn in _TOES])
            del self.ends[side]
        return piece

    def _is_owed(self, end: End) -> bool:
        """Whether this end is a double that must be covered. A Mexican Train's engine need not be."""
        return end.piece.is_double and (self._game.has_feet or end.piece != self.engine)

    def _open(self, double: Piece, bearings: list[float]) -> None:
        self.ends += [End(double.pips[0], double, double.centre, bearing) for bearing in bearings]

    def _sprout(self, side: int, pips: Pips) -> Piece | None:
        """Lays the first tile of a train or a toe, as near to its double as there is room."""
        end, rng = self.ends[side], self._rng
        angle = end.angle + math.radians(rng.normal(0, self.habits.wobble))
        nearest = 0.5 if self._game.has_feet else SLOT_START + self.habits.gap * rng.random()
        for distance in np.arange(nearest, nearest + 0.85, 0.05).tolist():
            piece = piece_at(pips, end.at + heading(end.angle) * (distance + 1), angle)
            if piece.is_clear_of(self.pieces, 0.02):
                self.pieces.append(piece)
                self.ends[side] = End(pips[1], piece, piece.centre + heading(angle) / 2, angle, before=end.piece)
                return piece
        return None


class TrainPlay:
    """Plans one filmed round. `fouls` is the chance of a mismatch at each move."""

    def __init__(self, seed: int, game: TrainGame, fouls: float = 0.06) -> None:
        self._rng = rng = np.random.default_rng([seed, 7])
        self._game, self._fouls = game, fouls
        self.table = Branches(rng, game, trains=int(rng.integers(3, 7)))
        self.stock = [tile for tile in shuffled(rng, game.highest) if tile != self.table.engine.pips]
        hand = standing_row(rng, [self.stock.pop() for _ in range(4)], (0, 10.2), angle=0)
        boneyard = scatter(rng, self.stock[:6], (-17, -7), radius=2.2, posture=Posture.DOWN)
        self._around = hand + boneyard
        self.markers: tuple[Point, ...] = ()

    def beats(self, moves: int = 24) -> Iterator[Beat]:
        """Plays until about so many tiles are on the table."""
        rng, table = self._rng, self.table
        yield Beat("deal", tuple(self._around))
        yield self._beat("play", table.engine, Truth("play", table.engine.pips))
        for _ in range(moves * 3):
            if len(table.pieces) >= moves:
                return
            side = int(rng.choice(table.usable))
            if rng.random() < self._fouls and len(table.pieces) > 2:
                yield from self._foul(side)
            if piece := self._lay(side):
                yield self._beat("play", piece, Truth("play", piece.pips))
            is_someone_stuck = not self._game.has_feet and rng.random() < 0.15
            if is_someone_stuck and len(table.pieces) > 2:
                yield self._mark()

    def _beat(self, name: str, at: Piece, truth: Truth) -> Beat:
        return Beat(name, (*self.table.pieces, *self._around), (at.x, at.y), (truth,), markers=self.markers)

    def _lay(self, side: int) -> Piece | None:
        """Plays a tile of the stock that fits this end. None when there is no room."""
        end = self.table.ends[side]
        double = (end.value, end.value)
        double_first = sorted((tile for tile in self.stock if end.value in tile), key=lambda tile: tile != double)
        # Doubles come up more often than chance has it, since they are what these games turn on.
        has_room = end.before is not None and self._has_room_for_a_foot(end)
        wants_the_double = has_room and self._rng.random() < 0.4
        others = [tile for tile in double_first if tile != double]
        for tile in double_first[:2] if wants_the_double else others[:2]:
            if piece := self.table.lay(side, touching_first(tile, end.value)):
                self.stock.remove(tile)
                self.markers = tuple(at for at in self.markers if math.dist(at, piece.centre) > _UNDER_A_MARKER)
                return piece
        return None

    def _has_room_for_a_foot(self, end: End) -> bool:
        middle = end.at + heading(end.angle) * 2.6
        is_on_the_table = all(abs(middle[axis]) < _ROOM[axis] - 1 for axis in (0, 1))
        others = (piece for piece in self.table.pieces if piece != end.piece)
        return is_on_the_table and all(math.dist(middle, piece.centre) > 3.2 for piece in others)

    def _foul(self, side: int) -> Iterator[Beat]:
        """A mismatch, which is taken back."""
        table = self.table
        value = table.ends[side].value
        saved = (list(table.pieces), list(table.ends))
        tile = next(tile for tile in self.stock if value not in tile and tile[0] != tile[1])
        if piece := table.lay(side, tile):
            yield replace(self._beat("foul", piece, Truth("play", tile, is_legal=False)), markers=())
            table.pieces, table.ends = saved
            yield self._beat("take-back", piece, Truth("removed", tile))

    def _mark(self) -> Beat:
        """A marker goes beside a train's last tile, or on the middle of its first."""
        rng = self._rng
        end = one_of(rng, [end for end in self.table.ends if end.before])
        first_tiles = [piece for piece in self.table.pieces if piece != end.piece and _is_in_a_slot(piece)]
        if first_tiles and rng.random() < 0.5:
            at = one_of(rng, first_tiles).centre * 0.85
        else:
            at = end.at + heading(end.angle + math.pi / 2) * 1.2
        x, y = at.tolist()
        self.markers = (*self.markers, (x, y))[-_MOST_MARKERS:]
        return Beat("mark", (*self.table.pieces, *self._around), (x, y), markers=self.markers)


def _is_in_a_slot(piece: Piece) -> bool:
    """Whether this is the first tile of a train, going by its distance from the hub's middle."""
    return 3 < math.hypot(piece.x, piece.y) < SLOT_START + 1.3
