"""The exact value of a play, with all hands known and both sides perfect.

The search only ever asks "is it worth at least this much?", which cuts off far more than asking how much. What it
learns of each position goes into a table of bounds, so that the next question, or an earlier position of the same
round, starts from there. That also makes it easy to stop: asked again, it comes back to the same place at once.
"""

from collections.abc import Generator, Mapping
from typing import TypeVar

from companion.game.analysis.masks import KINDS_OF_ENDS, Mask, Memo, Option, Options
from companion.game.analysis.stakes import Stakes
from companion.game.seating import MOST_COLUMNS

T = TypeVar("T")
InPieces = Generator[None, None, T]  # work that yields after each short piece, and returns its result

_BEYOND = 10**9  # more than any value
_UNBOUNDED = (-_BEYOND, _BEYOND)
_TURNS = KINDS_OF_ENDS * MOST_COLUMNS  # so that a position is one number, which takes little memory
_POSITIONS_A_PIECE = 500  # two or three milliseconds


class _PieceIsOver(Exception): ...


class Effort:
    """Counts the positions that were searched. Work is limited by this and not by a clock, so it always ends alike."""

    def __init__(self) -> None:
        self.left_of_piece = _POSITIONS_A_PIECE
        self._pieces = 0

    @property
    def spent(self) -> int:
        return (self._pieces + 1) * _POSITIONS_A_PIECE - self.left_of_piece

    def next_piece(self) -> None:
        self._pieces += 1
        self.left_of_piece += _POSITIONS_A_PIECE


class Solver:
    """Solves the positions of one deal. `left` is the tiles that are still in the players' hands."""

    def __init__(self, stakes: Stakes, hands: Mapping[int, Mask], effort: Effort) -> None:
        self._stakes = stakes
        self._hands = hands
        self._effort = effort
        self._bounds: dict[int, tuple[int, int]] = {}  # the least and the most that a position is worth
        self._under = Memo[Stakes, Solver](lambda other: Solver(other, hands, effort))
        # For each seat: its hand, and then the seat and hand of the next player, the partner and the one before.
        self._around: dict[int, tuple[int, ...]] = {}
        for seat, (_seat, *others) in stakes.from_seat.items():
            seated = [part for other in others for part in (other, hands[other])]
            self._around[seat] = (hands[seat], *seated, 0, 0, 0, 0)[:7]  # two players have two empty chairs

    def value(self, seat: int, option: Option, left: Mask, guess: int = 1) -> InPieces[int]:
        """What this play is worth to its player's side. The nearer the `guess`, the sooner it is known."""
        least, most = _UNBOUNDED
        target = guess
        while least < most:
            bound = yield from self.bound(seat, option, left, target)
            if bound >= target:
                least, target = bound, bound + 1
            else:
                most = target = bound
        return least

    def result(self, seat: int, option: Option, left: Mask) -> InPieces[int]:
        """1 if this play wins, and -1 if it does not. That takes about a tenth of the work of its value."""
        bound = yield from self.bound(seat, option, left, 1)
        return 1 if bound >= 1 else -1

    def bound(self, seat: int, option: Option, left: Mask, target: int) -> InPieces[int]:
        """The least that the play is worth, if that reaches the target; and else the most."""
        while True:
            try:
                return self._search(seat, (option,), 0, left, target)
            except _PieceIsOver:
                self._effort.next_piece()
                yield

    def _search(self, seat: int, options: Options, ends: int, left: Mask, target: int) -> int:
        """`bound`, for the best of these options.

        All the time goes here, so it is one function: a call costs as much as ten of its lines.
        """
        hand, after, next_hand, partner, partners_hand, before, last_hand = self._around[seat]
        has_a_choice = len(options) > 1
        if has_a_choice:
            position = left * _TURNS + (ends * MOST_COLUMNS + seat)
            least, most = self._bounds.get(position, _UNBOUNDED)
            if least >= target:
                return least
            if most < target:
                return most
            effort = self._effort
            effort.left_of_piece -= 1
            if effort.left_of_piece < 0:
                raise _PieceIsOver
            # A play that leaves the next player few replies is often the best, and is the quickest to search.
            options = _by_fewest_replies(options, next_hand & left)

        best = -_BEYOND
        for bit, fits, options_of, ends, bonuses, _choice in options:
            rest = left ^ bit
            playable = rest & fits
            if not rest & hand:
                pips = self._stakes.pips
                rivals_pips = pips[rest & next_hand] + pips[rest & last_hand]
                value = self._stakes.going_out[seat, bonuses, pips[rest & partners_hand], rivals_pips]
            elif replies := playable & next_hand:
                value = -self._search(after, options_of[replies], ends, rest, 1 - target)
            elif replies := playable & partners_hand:
                value = self._search(partner, options_of[replies], ends, rest, target)
            elif replies := playable & last_hand:
                value = -self._search(before, options_of[replies], ends, rest, 1 - target)
            elif playable:
                bonus, stakes = self._stakes.passing_round[seat]
                solver = self if stakes is self._stakes else self._under[stakes]
                value = bonus + solver._search(seat, options_of[playable], ends, rest, target - bonus)
            else:
                pips = self._stakes.pips
                value = self._stakes.blocking[
                    seat, pips[rest & hand], pips[rest & next_hand], pips[rest & partners_hand], pips[rest & last_hand]
                ]
            if value >= target:
                if has_a_choice:
                    self._bounds[position] = (value, most)
                return value
            if value > best:
                best = value
        if has_a_choice:
            self._bounds[position] = (least, best)
        return best


def _by_fewest_replies(options: Options, next_hand: Mask) -> Options:
    if len(options) > 2:
        return tuple(sorted(options, key=lambda option: (option[1] & next_hand).bit_count()))
    first, second = options
    if (second[1] & next_hand).bit_count() < (first[1] & next_hand).bit_count():
        return second, first
    return options


def finished(work: InPieces[T]) -> T:
    """Does all the pieces at once."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
