"""Random spreads of tiles for the training scenes: a line, a block or a heap, and the hands and boneyard around it."""

import math
from dataclasses import dataclass, field, replace

from numpy.random import Generator

from vision.synthetic.laying.arrangements import block, scatter, standing_row
from vision.synthetic.laying.lines import Habits, random_line
from vision.synthetic.painting.noise import log_uniform, one_of
from vision.synthetic.painting.style import Style
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.furniture import HUB_SLOTS, SLOT_START
from vision.synthetic.rendering.pieces import Piece, Pips, Posture, heading, piece_at

_MIDDLE = (0, 0)


@dataclass
class Spread:
    """The tiles of one training scene. They are taken from `stock`, and laid where `camera` will see them."""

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
        """How far from the middle tiles are laid, which is about as far as the camera sees."""
        return min(9.0, self.camera.width / self.camera.half / 2)

    def fill(self, is_from_seat: bool) -> None:
        """Lays everything: the middle of the table, hands on edge, stray tiles, a boneyard, and tiles on top."""
        rng = self.rng
        self._lay_the_middle(is_from_seat)
        chance_of_hands = 0.7 if is_from_seat else 0.08
        if rng.random() < chance_of_hands:
            other_seats = rng.integers(4, size=rng.integers(4)).tolist()
            for seat in [0, *other_seats]:
                self._stand_a_hand(seat)
        if rng.random() < 0.4:
            self._add(scatter(rng, self._take(1, 5), _MIDDLE, self._reach * 1.2, avoid=self.pieces))
        self._lay_a_boneyard()
        kind = rng.random()
        if kind < 0.24:
            self._pile_some()
        elif kind < 0.3:
            self._hold_one_up()

    def _lay_the_middle(self, is_from_seat: bool) -> None:
        """One lone tile, a line, a station with its trains, a block, tiles on edge, or a heap."""
        rng = self.rng
        kind = rng.random()
        chance_of_a_line = 0.45 if self.style.has_painted_bar else 0.8
        if rng.random() < 0.04:
            self._add(scatter(rng, self._take(1, 1), _MIDDLE, self._reach / 2))
        elif kind < chance_of_a_line:
            self._lay_a_line()
        elif kind < 0.49:
            self._lay_a_station()
        elif kind < 0.7:
            gap = 0.005 if rng.random() < 0.6 else log_uniform(rng, 0.03, 0.8)
            tiles = self._take(2, 18)
            per_row = int(rng.integers(2, 9))
            self.pieces += block(rng, tiles, _MIDDLE, 0, per_row, gap, self.style.length)
        elif kind < 0.86 and is_from_seat:
            posture = Posture.STANDING if rng.random() < 0.7 else Posture.UPRIGHT
            self._add(scatter(rng, self._take(4, 12), _MIDDLE, self._reach, posture=posture, clearance=0.5))
        else:
            self._add(scatter(rng, self._take(1, 16), _MIDDLE, self._reach * rng.uniform(0.5, 1.1), clearance=0.02))

    def _take(self, fewest: int, most: int) -> list[Pips]:
        return [self.stock.pop() for _ in range(self.rng.integers(fewest, most + 1))]

    def _add(self, group: list[Piece], clearance: float = 0.0) -> list[Piece]:
        """Lays those of the group for which there is room, and returns them."""
        fitting = [piece for piece in group if piece.is_clear_of(self.pieces, clearance, self.style.length)]
        self.pieces += fitting
        return fitting

    def _lay_a_line(self) -> None:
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
        line = random_line(rng, self.stock, int(rng.integers(3, 17)), habits)
        self._add(line.pieces, clearance=-0.02)
        if rng.random() < 0.4 and style.has_painted_bar:
            # A run across the line, as from a spinner.
            run = block(rng, self._take(3, 7), _MIDDLE, math.pi / 2, per_row=1, gap=0.02, length=style.length)
            shift = 0.5 if len(run) % 2 else 0.0
            self._add([piece.moved(0, shift) for piece in run], clearance=-0.06)

    def _lay_a_station(self) -> None:
        self.engine = Piece(self.stock.pop(), 0, 0)
        self.pieces.append(self.engine)
        for slot in range(HUB_SLOTS):
            bearing = slot * math.tau / HUB_SLOTS
            for place, pips in enumerate(self._take(0, 2)):
                from_the_middle = SLOT_START + 1 + 2.1 * place
                self.pieces.append(piece_at(pips, heading(bearing) * from_the_middle, bearing))

    def _stand_a_hand(self, seat: int) -> None:
        """A hand on edge at one of four seats, of which 0 is the camera's. Some lean in a rack."""
        rng, camera = self.rng, self.camera
        is_at_a_side = seat % 2 == 1
        askew = 0.5 if is_at_a_side else rng.choice([0.25, 0.7])
        facing = math.radians(camera.yaw) + seat * math.pi / 2 + rng.normal(0, askew)
        x, y = camera.target + heading(facing + math.pi / 2) * self._reach * rng.uniform(0.1, 0.9)
        is_in_a_rack = rng.random() < 0.2
        lean = rng.uniform(0.15, 0.8) if is_in_a_rack else 0.0
        chance_of_upright = 0.6 if is_in_a_rack else 0.15
        posture = Posture.UPRIGHT if rng.random() < chance_of_upright else Posture.STANDING
        row = standing_row(rng, self._take(2, 6), (x, y), facing, log_uniform(rng, 0.02, 0.6), posture, lean)
        hand = self._add(row, clearance=0.4)
        if hand and is_in_a_rack:
            self.racks.append(hand)

    def _lay_a_boneyard(self) -> None:
        """Backs that are strewn about, or packed, or none."""
        rng = self.rng
        kind = rng.random()
        if kind < 0.4:
            self._add(scatter(rng, self._take(1, 10), _MIDDLE, self._reach * 1.2, self.pieces, Posture.DOWN))
        elif kind < 0.6:
            x, y = rng.normal(0, self._reach / 2, 2)
            packed = block(rng, self._take(2, 8), (x, y), angle=rng.random(), per_row=4, gap=0.02)
            self._add([replace(piece, posture=Posture.DOWN) for piece in packed])

    def _pile_some(self) -> None:
        """Tiles on top of others: across them, nearly in line with them, or sloping off them."""
        rng = self.rng
        flat = [piece for piece in self.pieces if piece.posture is Posture.UP]
        chosen = rng.permutation(len(flat))[: rng.integers(1, 4)]
        piled: list[Piece] = []
        for under in (flat[index] for index in chosen):
            x, y = under.centre + heading(rng.uniform(0, math.tau)) * rng.uniform(0.15, 1)
            is_in_line = rng.random() < 0.35
            angle = under.angle + rng.normal(0, 0.2) if is_in_line else rng.uniform(0, math.tau)
            posture = Posture.UP if rng.random() < 0.85 else Posture.DOWN
            slope = rng.normal(0, 0.15) if rng.random() < 0.4 else 0.0
            piece = Piece(self.stock.pop(), x, y, angle, posture, lift=self.style.thickness, lean=slope, is_piled=True)
            if piece.is_clear_of(piled):
                piled.append(piece)
        self.pieces += piled

    def _hold_one_up(self) -> None:
        """A tile in the air, turned towards the camera."""
        rng = self.rng
        x, y = self.camera.target + rng.normal(0, self._reach / 4, 2)
        facing = math.radians(self.camera.yaw) + rng.normal(0, 0.5)
        posture = one_of(rng, [Posture.STANDING, Posture.UPRIGHT])
        lift = min(rng.uniform(0.8, 3), self.camera.distance / 6)
        self.held = Piece(self.stock.pop(), x, y, facing, posture, lift, lean=rng.uniform(0.6, 1.5))
        self.pieces.append(self.held)
