"""Plans a filmed game: what lies on the table, what the arms do, and what a referee should report."""

import copy
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from vision.synthetic.laying.arrangements import block, scatter, standing_row
from vision.synthetic.laying.endings import shuffled
from vision.synthetic.laying.lines import Habits, LineBuilder
from vision.synthetic.rendering.arms import Arm
from vision.synthetic.rendering.pieces import Piece, Pips, Posture, heading

Point = tuple[float, float]
DISTURBANCES = ("hover", "cover", "nudge", "slide", "bump", "lamp", "burst", "take-back", "other-end", "pan")


@dataclass(frozen=True)
class Truth:
    kind: str  # "play", "removed" or "cleared"; where the players are seated, also "draw" or "pass"
    pips: Pips | None = None
    is_legal: bool = True
    ends: tuple[int, ...] | None = None  # None where several tiles go down at once
    seat: int | None = None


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


class Screenplay:
    def __init__(self, seed: int, trouble: float = 0.4, fouls: float = 0.08) -> None:
        """`trouble` and `fouls` are the chances of a disturbance, and of a mismatch, at each move."""
        self._rng = np.random.default_rng([seed, 3])
        self._trouble, self._fouls = trouble, fouls
        self._aim, self._light = (0.0, 0.0, 0.0), 1.0
        self._shift = np.zeros(2)
        self._around: list[Piece] = []
        self._stock: list[Pips] = []

    def beats(self, rounds: int = 1, moves: int = 16) -> Iterator[Beat]:
        for number in range(rounds):
            if number:
                heap = scatter(self._rng, shuffled(self._rng), (0, 0), 5, posture=Posture.DOWN)
                yield Beat("shuffle", tuple(heap), (0, 0), (Truth("cleared"),), aim=self._aim, light=self._light)
            yield from self._round(moves)

    def _round(self, moves: int) -> Iterator[Beat]:
        rng = self._rng
        self._stock, self._shift = shuffled(rng), np.zeros(2)
        self._around = standing_row(rng, [self._stock.pop() for _ in range(3)], (0, 6.6), 0)
        self._around += standing_row(rng, self._stock[:4], (0, -7.5), math.pi)
        self._around += scatter(rng, self._stock[:5], (-11.5, -4), 2, posture=Posture.DOWN)
        if rng.random() < 0.6:
            self._around += block(rng, [self._stock.pop() for _ in range(3)], (10.5, 0), 0, 3, 0.05)
        yield Beat("deal", tuple(self._around), aim=self._aim, light=self._light)
        habits = Habits(gap=rng.uniform(0.04, 0.24), wobble=rng.uniform(1, 3.5), bends=0.05, reach=(6.3, 3.4))
        self._line = LineBuilder(rng, habits, Piece(self._stock.pop(), 0.0, 0.0, rng.normal(0, 0.1)))
        yield self._beat("play", self._line.pieces[0], [self._played(self._line.pieces[0])])
        for _ in range(moves * 2):
            if len(self._line.pieces) >= moves - 1:
                break
            if rng.random() < self._trouble and len(self._line.pieces) > 2:
                yield from self._disturbance(str(rng.choice(DISTURBANCES)))
            if rng.random() < self._fouls:
                yield from self._foul()
            if piece := self._lay():
                yield self._beat("play", piece, [self._played(piece)])
        yield from self._last_play()

    def _beat(self, name: str, at: Piece | None = None, truths: list[Truth] | None = None) -> Beat:
        pieces = (*(piece.moved(*self._shift) for piece in self._line.pieces), *self._around)
        reach = (at.x + self._shift[0], at.y + self._shift[1]) if at else None
        return Beat(name, pieces, reach, tuple(truths or ()), aim=self._aim, light=self._light)

    def _played(self, piece: Piece, is_legal: bool = True) -> Truth:
        return Truth("play", piece.pips, is_legal, tuple(sorted(end.value for end in self._line.ends)))

    def _lay(self, only: Pips | None = None, sides: tuple[int, ...] = (0, 1)) -> Piece | None:
        for side in self._rng.permutation(sides).tolist():
            value = self._line.ends[side].value
            for tile in [tile for tile in self._stock if value in tile and only in (None, tile)][:2]:
                if piece := self._line.extend(side, (value, sum(tile) - value)):
                    self._stock.remove(tile)
                    return piece
        return None

    def _saved(self) -> tuple[LineBuilder, list[Pips]]:
        line = copy.copy(self._line)
        line.pieces, line.ends = list(line.pieces), list(line.ends)
        return line, list(self._stock)

    def _foul(self) -> Iterator[Beat]:
        saved, side = self._saved(), int(self._rng.integers(2))
        tile = next((tile for tile in self._stock if tile[0] != self._line.ends[side].value), None)
        if tile and (piece := self._line.extend(side, tile)):
            self._stock.remove(tile)
            yield self._beat("foul", piece, [self._played(piece, False)])
            if self._rng.random() < 0.6:
                self._line, self._stock = saved
                yield self._beat("take-back", piece, [Truth("removed", tile)])

    def _disturbance(self, name: str) -> Iterator[Beat]:
        rng, end = self._rng, self._line.ends[self._rng.integers(2)]
        if name == "hover":
            x, y = (end.at + heading(end.angle) * 1.5 + self._shift).tolist()
            held = Piece(self._stock[0], x, y, end.angle, lift=0.9)
            yield replace(self._beat(name), reach=(x, y), carried=held, linger=0.9)
        elif name == "cover":
            yield replace(self._beat(name, end.piece), linger=1.5)
        elif name in ("nudge", "slide"):
            step = rng.uniform(-1, 1, 2) * (0.25 if name == "nudge" else (2.0, 0.8))
            self._shift = np.clip(self._shift + step, (-1.0, -0.5), (1.0, 0.5))
            yield self._beat(name, end.piece)
        elif name == "bump":
            self._aim = (rng.uniform(-0.8, 0.8), rng.uniform(-0.4, 0.4), rng.uniform(-4, 4))
            yield self._beat(name)
        elif name == "pan":
            yield replace(self._beat(name), aim=(-math.copysign(13.0, end.at[0]) + end.at[0], 0, 0))
            yield self._beat("pan-back")
        elif name == "lamp":
            self._light = 0.68 if self._light == 1 else 1.0
            yield self._beat(name)
        elif name == "burst":
            if laid := [piece for _ in range(rng.integers(2, 4)) if (piece := self._lay())]:
                yield self._beat(name, laid[-1], [Truth("play", piece.pips) for piece in laid])
        else:
            yield from self._second_thoughts(name)

    def _second_thoughts(self, name: str) -> Iterator[Beat]:
        saved, values = self._saved(), [end.value for end in self._line.ends]
        fits_both = next((tile for tile in self._stock if sorted(tile) == sorted(values)), None)
        only = fits_both if name == "other-end" else None
        if piece := self._lay(only, (0,)):
            yield self._beat("play", piece, [self._played(piece)])
            self._line, self._stock = saved
            moved = self._lay(only, (1,)) if only else None
            truths = [Truth("removed", piece.pips), *([self._played(moved)] if moved else [])]
            yield self._beat(name if moved else "take-back", moved or piece, truths)

    def _last_play(self) -> Iterator[Beat]:
        """The winner's tile is slammed down askew, or across both ends if they are close enough."""
        first, second = self._line.ends
        tile = next((tile for tile in self._stock if first.value in tile), None)
        tips = [end.at + heading(end.angle) * 0.5 for end in (first, second)]
        if tile and math.dist(*tips) < 3.4:
            angle = math.atan2(*(tips[1] - tips[0])[::-1])
            for step in np.arange(0.9, 1.5, 0.1).tolist():
                x, y = (tips[0] + heading(angle) * step).tolist()
                across = Piece((first.value, sum(tile) - first.value), x, y, angle)
                if across.is_clear_of(self._line.pieces):
                    self._line.pieces.append(across)
                    yield self._beat("across", across, [Truth("play", tile)])
                    return
        self._line.habits = replace(self._line.habits, gap=0.45, wobble=14, bends=0, turns=0)
        if piece := self._lay():
            yield self._beat("slam", piece, [self._played(piece)])
