"""Plans whole rounds as they are really played: dealt, laid in turn, and the hands turned up at the end."""

import math
from dataclasses import replace
from itertools import count

import numpy as np
from numpy.random import Generator

from vision.synthetic.filming.screenplay import Truth
from vision.synthetic.filming.seated import MIDDLE, FilmedRound, Furnishing, SeatedTable
from vision.synthetic.filming.train_rounds import TrainRoundPlanner
from vision.synthetic.laying.games import Deal
from vision.synthetic.laying.lines import End, Habits, LineBuilder
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece, Pips, heading, touching_first

_LINE_ROOM = (8.0, 4.2)
_LONG_HANDS = Furnishing(most_in_a_row=9)  # of All Fives; a longer one has no room at this table


def match_camera(height: int = 900, tilt: float = 20) -> Pinhole:
    """A camera that sees the line and every seat's hand."""
    return Pinhole(height * 3 // 2, height, height / 23.5, tilt, distance=48)


def filmed_round(
    seed: int,
    deal: Deal,
    foul_at: int | None = None,
    *,
    company: int = 0,
    opener: int | None = None,
    false_pass_at: int | None = None,
) -> FilmedRound:
    """Plans a round. With `foul_at`, a wrong tile is laid and taken back when the line has that many.

    `company` is the seed of the players' looks and places. Without an `opener`, the highest double opens. Once the
    line has `false_pass_at` tiles, the next player who could play passes.
    """
    attempts = count()
    while True:
        rng = np.random.default_rng([seed, 8, next(attempts)])
        if deal.trains:
            filmed = TrainRoundPlanner(rng, deal, deal.trains, company).play(foul_at)
        else:
            filmed = _RoundPlanner(rng, deal, company, opener).play(foul_at, false_pass_at)
        if filmed:
            return filmed


class _RoundPlanner:
    """One attempt at a round with a line."""

    def __init__(self, rng: Generator, deal: Deal, company: int, opener: int | None) -> None:
        self._rng, self._deal = rng, deal
        self._table = SeatedTable(rng, deal, company, _LONG_HANDS if deal.is_all_fives else Furnishing())
        self._line, self._opener = self._open(opener)
        self._spinner = next((piece for piece in self._line.pieces if piece.is_double), None)

    def play(self, foul_at: int | None, false_pass_at: int | None) -> FilmedRound | None:
        """The whole round, or None if the table runs out of room or a foul cannot be made."""
        table, line, deal = self._table, self._line, self._deal
        seat, passes_in_a_row, false_passer = self._opener, 0, None
        while all(table.hands) and passes_in_a_row < deal.players:
            seat = (seat + 1) % deal.players
            if len(line.pieces) == foul_at:
                foul_at = None
                if not self._foul(seat):
                    return None
            while deal.is_all_fives and table.stock and not self._options(seat):
                table.draw(seat, line.pieces)
            if deal.is_all_fives and len(table.hands[seat]) > _LONG_HANDS.most_in_a_row:
                return None
            options = self._options(seat)
            if options and false_pass_at is not None and len(line.pieces) >= false_pass_at:
                options, false_pass_at, false_passer = [], None, seat
            if options:
                if not self._lay(seat, options):
                    return None
                passes_in_a_row = 0
            elif deal.has_draws and table.stock:
                table.draw(seat, line.pieces)
                passes_in_a_row = 0
            else:
                table.let_pass(seat)
                passes_in_a_row += 1
        return replace(table.ended(line.pieces), false_passer=false_passer)

    def _open(self, opener: int | None) -> tuple[LineBuilder, int]:
        """Lays the highest double, or else the heaviest tile. Returns the line, and the seat that began it."""
        rng, hands = self._rng, self._table.hands
        candidates = [tile for hand in hands for tile in hand] if opener is None else hands[opener]
        first = max(candidates, key=lambda tile: (tile[0] == tile[1], sum(tile), tile))
        seat = next(seat for seat, hand in enumerate(hands) if first in hand)
        hands[seat].remove(first)
        habits = Habits(gap=rng.uniform(0.04, 0.2), wobble=rng.uniform(1, 3), turns=0.03, reach=_LINE_ROOM)
        line = LineBuilder(rng, habits, Piece(first, 0.0, 0.0, rng.normal(0, 0.1)))
        self._table.add_beat("play", line.pieces, MIDDLE, seat, Truth("play", first, seat=seat))
        return line, seat

    def _options(self, seat: int) -> list[tuple[int, Pips]]:
        """Each tile of this hand that fits, with the side of the line at which it does."""
        ends = list(enumerate(self._line.ends))
        return [(side, tile) for tile in self._table.hands[seat] for side, end in ends if end.value in tile]

    def _lay(self, seat: int, options: list[tuple[int, Pips]]) -> bool:
        """Plays the first of these tiles, at its side of the line, for which there is room. Returns whether any was."""
        line = self._line
        for side, tile in options:
            end = line.ends[side]
            if piece := line.extend(side, touching_first(tile, end.value)):
                self._table.play(seat, line.pieces, piece, against=end.piece)
                if self._deal.is_all_fives:
                    self._mind_the_spinner(piece)
                return True
        return False

    def _mind_the_spinner(self, laid: Piece) -> None:
        """The first double is the spinner, whose tips open once both its sides are covered."""
        if self._spinner is None and laid.is_double:
            self._spinner = laid
        spinner, ends = self._spinner, self._line.ends
        if spinner and len(ends) == 2 and all(end.piece != spinner for end in ends):
            for angle in (spinner.angle, spinner.angle + math.pi):
                ends.append(End(spinner.pips[0], spinner, spinner.centre + heading(angle) / 2, angle))

    def _foul(self, seat: int) -> bool:
        """Lays a tile that does not fit, and takes it back. Returns whether this hand could."""
        table, line = self._table, self._line
        hand = table.hands[seat]
        saved = (list(line.pieces), list(line.ends))
        tile = next((tile for tile in hand if line.ends[1].value not in tile), None)
        if tile is None:
            return False
        piece = line.extend(1, tile)
        if piece is None:
            return False
        with_it = line.pieces
        line.pieces, line.ends = saved
        table.foul(seat, tile, piece, with_it, without_it=line.pieces)
        return True
