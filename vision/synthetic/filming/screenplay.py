"""Plans a filmed game: what lies on the table, what the arms do, and what a referee should report."""

import copy
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from vision.synthetic.laying.arrangements import block, scatter, standing_row
from vision.synthetic.laying.endings import shuffled
from vision.synthetic.laying.lines import Habits, LineBuilder
from vision.synthetic.painting.noise import one_of
from vision.synthetic.rendering.arms import Arm
from vision.synthetic.rendering.pieces import Piece, Pips, Point, Posture, angle_of, heading, piece_at, touching_first

_DISTURBANCES = ("hover", "cover", "nudge", "slide", "bump", "lamp", "burst", "take-back", "other-end", "pan")
_MOST_SHIFT = np.array([1.0, 0.5])  # of the whole line, so that it stays in view
_PAN = 13.0  # from an end of the line to where the camera is aimed, which leaves that end out of view
_DIMMED = 0.68  # the share of the light that is left when a lamp goes off
_BRIDGEABLE = 3.4  # between the tips of the two ends, for one tile to be laid across them


@dataclass(frozen=True)
class Truth:
    """Something that happens in a film, and that a referee should report."""

    kind: str  # "play", "removed" or "cleared"; where the players are seated, also "draw" or "pass"
    pips: Pips | None = None
    is_legal: bool = True
    ends: tuple[int, ...] | None = None  # None where several tiles go down at once
    seat: int | None = None


@dataclass(frozen=True)
class Napkin:
    """A square of plain cloth that lies over whatever is there."""

    at: Point
    side: float
    shade: float  # its brightness against the table's; it has the same colour


@dataclass(frozen=True)
class Beat:
    """One action, and the rest that follows it."""

    name: str
    pieces: tuple[Piece, ...]  # once it is done
    reach: Point | None = None  # where an arm goes
    truths: tuple[Truth, ...] = ()
    carried: Piece | None = None  # a tile held over the table and withdrawn
    linger: float = 0.2  # seconds that the arm stays
    aim: tuple[float, float, float] = (0, 0, 0)  # the camera's offset in x and y, and its turn in degrees
    light: float = 1.0
    markers: tuple[Point, ...] = ()  # where plastic trains stand
    arm: Arm | None = None  # without one, it comes from any side
    second_arm: tuple[Arm, Point] | None = None  # another player's at the same time, and where it goes
    is_slid: bool = False  # the pieces, in the order of the beat before, glide to their places under the fingers
    swing: float = 0.0  # seconds that the camera takes to come to its aim
    napkin: Napkin | None = None
    pause: float = 0.0  # seconds by which the rest is longer than usual


class Screenplay:
    """Rounds with no seated players, full of what may trouble a referee.

    `trouble` and `fouls` are the chances of a disturbance, and of a mismatch, at each move.
    """

    def __init__(self, seed: int, trouble: float = 0.4, fouls: float = 0.08) -> None:
        self._rng = np.random.default_rng([seed, 3])
        self._trouble, self._fouls = trouble, fouls
        self._aim = (0.0, 0.0, 0.0)
        self._light = 1.0
        self._shift = np.zeros(2)  # by which the line has been slid
        self._around: list[Piece] = []  # hands and boneyard
        self._stock: list[Pips] = []

    def beats(self, rounds: int = 1, moves: int = 16) -> Iterator[Beat]:
        """The beats of so many rounds, each of about so many moves, with a shuffle between them."""
        for number in range(rounds):
            if number > 0:
                heap = scatter(self._rng, shuffled(self._rng), (0, 0), radius=5, posture=Posture.DOWN)
                yield Beat("shuffle", tuple(heap), (0, 0), (Truth("cleared"),), aim=self._aim, light=self._light)
            yield from self._round(moves)

    def _round(self, moves: int) -> Iterator[Beat]:
        rng = self._rng
        yield self._deal()
        habits = Habits(gap=rng.uniform(0.04, 0.24), wobble=rng.uniform(1, 3.5), bends=0.05, reach=(6.3, 3.4))
        self._line = LineBuilder(rng, habits, Piece(self._stock.pop(), 0.0, 0.0, rng.normal(0, 0.1)))
        opening = self._line.pieces[0]
        yield self._beat("play", opening, [self._played(opening)])
        for _ in range(moves * 2):
            if len(self._line.pieces) >= moves - 1:
                break
            if rng.random() < self._trouble and len(self._line.pieces) > 2:
                yield from self._disturbance(str(rng.choice(_DISTURBANCES)))
            if rng.random() < self._fouls:
                yield from self._foul()
            if piece := self._lay():
                yield self._beat("play", piece, [self._played(piece)])
        yield from self._last_play()

    def _deal(self) -> Beat:
        rng = self._rng
        self._stock = shuffled(rng)
        self._shift = np.zeros(2)
        near_hand = standing_row(rng, self._take(3), (0, 6.6), angle=0)
        # These show no face, so their tiles can stay in the stock.
        far_hand = standing_row(rng, self._stock[:4], (0, -7.5), angle=math.pi)
        boneyard = scatter(rng, self._stock[:5], (-11.5, -4), radius=2, posture=Posture.DOWN)
        self._around = near_hand + far_hand + boneyard
        has_an_open_hand = rng.random() < 0.6
        if has_an_open_hand:
            self._around += block(rng, self._take(3), (10.5, 0), angle=0, per_row=3, gap=0.05)
        return Beat("deal", tuple(self._around), aim=self._aim, light=self._light)

    def _take(self, count: int) -> list[Pips]:
        return [self._stock.pop() for _ in range(count)]

    def _beat(self, name: str, at: Piece | None = None, truths: list[Truth] | None = None) -> Beat:
        """The table as it now is, with an arm that goes to the tile `at`."""
        line = [piece.moved(*self._shift) for piece in self._line.pieces]
        reach = (at.x + self._shift[0], at.y + self._shift[1]) if at else None
        return Beat(name, (*line, *self._around), reach, tuple(truths or ()), aim=self._aim, light=self._light)

    def _played(self, piece: Piece, is_legal: bool = True) -> Truth:
        ends = sorted(end.value for end in self._line.ends)
        return Truth("play", piece.pips, is_legal, tuple(ends))

    def _lay(self, only: Pips | None = None, sides: tuple[int, ...] = (0, 1)) -> Piece | None:
        """Plays a tile of the stock that fits, or `only` that one. None if none fits, or there is no room."""
        for side in self._rng.permutation(sides).tolist():
            value = self._line.ends[side].value
            fitting = [tile for tile in self._stock if value in tile and only in (None, tile)]
            for tile in fitting[:2]:
                if piece := self._line.extend(side, touching_first(tile, value)):
                    self._stock.remove(tile)
                    return piece
        return None

    def _saved(self) -> tuple[LineBuilder, list[Pips]]:
        """Copies of the line and the stock, to go back to after a take-back."""
        line = copy.copy(self._line)
        line.pieces = list(line.pieces)
        line.ends = list(line.ends)
        return line, list(self._stock)

    def _foul(self) -> Iterator[Beat]:
        """A mismatch, which is more often than not taken back."""
        saved = self._saved()
        side = int(self._rng.integers(2))
        tile = next((tile for tile in self._stock if tile[0] != self._line.ends[side].value), None)
        if tile is None:
            return
        piece = self._line.extend(side, tile)
        if piece is None:
            return
        self._stock.remove(tile)
        yield self._beat("foul", piece, [self._played(piece, is_legal=False)])
        if self._rng.random() < 0.6:
            self._line, self._stock = saved
            yield self._beat("take-back", piece, [Truth("removed", tile)])

    def _disturbance(self, name: str) -> Iterator[Beat]:
        rng = self._rng
        end = one_of(rng, self._line.ends)
        if name == "hover":
            x, y = (end.at + heading(end.angle) * 1.5 + self._shift).tolist()
            held = Piece(self._stock[0], x, y, end.angle, lift=0.9)
            yield replace(self._beat(name), reach=(x, y), carried=held, linger=0.9)
        elif name == "cover":
            yield replace(self._beat(name, end.piece), linger=1.5)
        elif name in ("nudge", "slide"):
            longest_step = (0.25, 0.25) if name == "nudge" else (2.0, 0.8)
            step = rng.uniform(-1, 1, 2) * longest_step
            self._shift = np.clip(self._shift + step, -_MOST_SHIFT, _MOST_SHIFT)
            yield self._beat(name, end.piece)
        elif name == "bump":
            self._aim = (rng.uniform(-0.8, 0.8), rng.uniform(-0.4, 0.4), rng.uniform(-4, 4))
            yield self._beat(name)
        elif name == "pan":
            end_x, _ = end.at
            yield replace(self._beat(name), aim=(end_x - math.copysign(_PAN, end_x), 0, 0))
            yield self._beat("pan-back")
        elif name == "lamp":
            self._light = _DIMMED if self._light == 1 else 1.0
            yield self._beat(name)
        elif name == "burst":
            yield from self._several_at_once()
        else:
            yield from self._second_thoughts(moves_it=name == "other-end")

    def _several_at_once(self) -> Iterator[Beat]:
        attempts = [self._lay() for _ in range(self._rng.integers(2, 4))]
        laid = [piece for piece in attempts if piece]
        if laid:
            yield self._beat("burst", laid[-1], [Truth("play", piece.pips) for piece in laid])

    def _second_thoughts(self, moves_it: bool) -> Iterator[Beat]:
        """A legal play that is taken back. If its player `moves_it`, and it fits there, it goes to the other end."""
        saved = self._saved()
        fits_both = None
        if moves_it:
            ends = sorted(end.value for end in self._line.ends)
            fits_both = next((tile for tile in self._stock if sorted(tile) == ends), None)
        piece = self._lay(only=fits_both, sides=(0,))
        if piece is None:
            return
        yield self._beat("play", piece, [self._played(piece)])
        self._line, self._stock = saved
        removed = Truth("removed", piece.pips)
        moved = self._lay(only=fits_both, sides=(1,)) if fits_both else None
        if moved:
            yield self._beat("other-end", moved, [removed, self._played(moved)])
        else:
            yield self._beat("take-back", piece, [removed])

    def _last_play(self) -> Iterator[Beat]:
        """The winner's tile is slammed down askew, or across both ends if they are close enough."""
        value = self._line.ends[0].value
        tile = next((tile for tile in self._stock if value in tile), None)
        across = self._across_both_ends(touching_first(tile, value)) if tile else None
        if across:
            self._line.pieces.append(across)
            yield self._beat("across", across, [Truth("play", tile)])
            return
        self._line.habits = replace(self._line.habits, gap=0.45, wobble=14, bends=0, turns=0)
        if piece := self._lay():
            yield self._beat("slam", piece, [self._played(piece)])

    def _across_both_ends(self, pips: Pips) -> Piece | None:
        """The tile from the first end towards the second, or None if they are far apart or it finds no room."""
        start, goal = (end.at + heading(end.angle) * 0.5 for end in self._line.ends)
        if math.dist(start, goal) >= _BRIDGEABLE:
            return None
        angle = angle_of(goal - start)
        for distance in np.arange(0.9, 1.5, 0.1).tolist():
            piece = piece_at(pips, start + heading(angle) * distance, angle)
            if piece.is_clear_of(self._line.pieces):
                return piece
        return None
