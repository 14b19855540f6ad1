"""Random spreads of tiles for the training scenes: a line, a block or a heap, and the hands and boneyard around it."""

import math
from dataclasses import dataclass, field, replace

from numpy.random import Generator

from vision.synthetic.laying.arrangements import block, scatter, standing_row
from vision.synthetic.laying.lines import Habits, random_line
from vision.synthetic.painting.noise import log_uniform
from vision.synthetic.painting.style import Style
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.furniture import HUB_SLOTS, SLOT_START
from vision.synthetic.rendering.pieces import Piece, Pips, Posture, heading


@dataclass
class Spread:
    rng: Generator
    style: Style
    camera: Pinhole
    stock: list[Pips]
    pieces: list[Piece] = field(default_factory=list)
    racks: list[list[Piece]] = field(default_factory=list)
    engine: Piece | None = None  # in a hub
    held: Piece | None = None  # in someone's fingers

    @property
    def _reach(self) -> float:
        return min(9.0, self.camera.width / self.camera.half / 2)

    def fill(self, is_from_seat: bool) -> None:
        rng, kind = self.rng, self.rng.random()
        if rng.random() < 0.04:
            self._add(scatter(rng, self._take(1, 1), (0, 0), self._reach / 2))
        elif kind < (0.45 if self.style.has_painted_bar else 0.8):
            self._line()
        elif kind < 0.49:
            self._station()
        elif kind < 0.7:
            gap = 0.005 if rng.random() < 0.6 else log_uniform(rng, 0.03, 0.8)
            self.pieces += block(rng, self._take(2, 18), (0, 0), 0, int(rng.integers(2, 9)), gap, self.style.length)
        elif kind < 0.86 and is_from_seat:
            posture = Posture.STANDING if rng.random() < 0.7 else Posture.UPRIGHT
            self._add(scatter(rng, self._take(4, 12), (0, 0), self._reach, (), posture, 0.5))
        else:
            self._add(scatter(rng, self._take(1, 16), (0, 0), self._reach * rng.uniform(0.5, 1.1), clearance=0.02))
        if rng.random() < (0.7 if is_from_seat else 0.08):
            for seat in [0, *rng.integers(4, size=rng.integers(4))]:
                self._hand(int(seat))
        if rng.random() < 0.4:
            self._add(scatter(rng, self._take(1, 5), (0, 0), self._reach * 1.2, self.pieces))
        self._boneyard()
        self._raised()

    def _take(self, fewest: int, most: int) -> list[Pips]:
        return [self.stock.pop() for _ in range(self.rng.integers(fewest, most + 1))]

    def _add(self, group: list[Piece], clearance: float = 0.0) -> list[Piece]:
        fitting = [piece for piece in group if piece.is_clear_of(self.pieces, clearance, self.style.length)]
        self.pieces += fitting
        return fitting

    def _line(self) -> None:
        rng, style = self.rng, self.style
        is_tidy = rng.random() < (0.5 if style.has_painted_bar else 0.85)
        habits = Habits(
            gap=0.03 if is_tidy else 0.25,
            wobble=0.7 if is_tidy else 4,
            bends=0 if is_tidy else 0.1,
            turns=rng.uniform(0.05, 0.5),
            crosswise=rng.choice([0.2, 1]),
            clearance=0,
            reach=(self._reach + 1, self._reach + 1),
            length=style.length,
        )
        self._add(random_line(rng, self.stock, int(rng.integers(3, 17)), habits).pieces, -0.02)
        if rng.random() < 0.4 and style.has_painted_bar:
            arms = block(rng, self._take(3, 7), (0, 0), math.pi / 2, 1, 0.02, style.length)
            self._add([piece.moved(0, 0.5 * (len(arms) % 2)) for piece in arms], -0.06)

    def _station(self) -> None:
        self.engine = Piece(self.stock.pop(), 0, 0)
        self.pieces.append(self.engine)
        for slot in range(HUB_SLOTS):
            bearing = slot * math.tau / HUB_SLOTS
            for place, pips in enumerate(self._take(0, 2)):
                self.pieces.append(Piece(pips, 0, 0, bearing).moved(*heading(bearing) * (SLOT_START + 1 + 2.1 * place)))

    def _hand(self, seat: int) -> None:
        rng, camera = self.rng, self.camera
        askew = 0.5 if seat % 2 else rng.choice([0.25, 0.7])
        facing = math.radians(camera.yaw) + seat * math.pi / 2 + rng.normal(0, askew)
        x, y = camera.target + heading(facing + math.pi / 2) * self._reach * rng.uniform(0.1, 0.9)
        lean = rng.uniform(0.15, 0.8) if rng.random() < 0.2 else 0.0
        posture = Posture.UPRIGHT if rng.random() < (0.6 if lean else 0.15) else Posture.STANDING
        row = standing_row(rng, self._take(2, 6), (x, y), facing, log_uniform(rng, 0.02, 0.6), posture, lean)
        if (hand := self._add(row, 0.4)) and lean:
            self.racks.append(hand)

    def _boneyard(self) -> None:
        rng, kind = self.rng, self.rng.random()
        if kind < 0.4:
            self._add(scatter(rng, self._take(1, 10), (0, 0), self._reach * 1.2, self.pieces, Posture.DOWN))
        elif kind < 0.6:
            x, y = rng.normal(0, self._reach / 2, 2)
            packed = block(rng, self._take(2, 8), (x, y), rng.random(), 4, 0.02)
            self._add([replace(piece, posture=Posture.DOWN) for piece in packed])

    def _pile(self) -> None:
        """Tiles on top of others: across them, nearly in line with them, or sloping off them."""
        rng, piled = self.rng, list[Piece]()
        flat = [piece for piece in self.pieces if piece.posture is Posture.UP]
        for under in (flat[index] for index in rng.permutation(len(flat))[: rng.integers(1, 4)]):
            x, y = under.centre + heading(rng.uniform(0, math.tau)) * rng.uniform(0.15, 1)
            angle = under.angle + rng.normal(0, 0.2) if rng.random() < 0.35 else rng.uniform(0, math.tau)
            posture = Posture.UP if rng.random() < 0.85 else Posture.DOWN
            slope = rng.normal(0, 0.15) if rng.random() < 0.4 else 0.0
            piece = Piece(self.stock.pop(), x, y, angle, posture, self.style.thickness, slope, is_piled=True)
            piled += [piece] if piece.is_clear_of(piled) else []
        self.pieces += piled

    def _raised(self) -> None:
        rng, kind = self.rng, self.rng.random()
        if kind < 0.24:
            self._pile()
        elif kind < 0.3:
            x, y = self.camera.target + rng.normal(0, self._reach / 4, 2)
            facing = math.radians(self.camera.yaw) + rng.normal(0, 0.5)
            posture = (Posture.STANDING, Posture.UPRIGHT)[rng.integers(2)]
            lift = min(rng.uniform(0.8, 3), self.camera.distance / 6)
            self.held = Piece(self.stock.pop(), x, y, facing, posture, lift, rng.uniform(0.6, 1.5))
            self.pieces.append(self.held)
