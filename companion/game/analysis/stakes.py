"""What each end of a round is worth to a side. Every figure comes from the game's own scoring, and is then kept."""

from functools import cached_property

from companion.game.analysis.masks import Mask, Masks, Memo
from companion.game.rounds.bonuses import Award, points_off_for_going_out
from companion.game.rounds.scoring import awards_for_hands, block_leaders, gains_from
from companion.game.seating import Setup


class Stakes:
    """The stakes of one round between two sides. A value is the points that a seat's side gains on the other.

    The `totals` matter only under rules by which no bonus may win the match.
    """

    def __init__(self, setup: Setup, number: int, totals: tuple[int, ...], masks: Masks | None = None) -> None:
        self.setup = setup
        self.masks = masks or Masks(setup.rules)
        self._number = number
        self._totals = totals
        self.pips = Memo[Mask, int](self.masks.pips_in)
        # By the seat that goes out, its bonuses, its partner's pips and its rivals'.
        self.going_out = Memo[tuple[int, tuple[str, ...], int, int], int](lambda key: self._going_out(*key))
        # By the seat that blocks, and then the pips of each seat from there on round the table.
        self.blocking = Memo[tuple[int, ...], int](lambda key: self._blocking(key[0], key[1:]))
        # By the seat after whose play all the others pass: its value, and the stakes from then on.
        self.passing_round = Memo[int, tuple[int, Stakes]](self._passing_round)
        self._winning_a_block = Memo[tuple[int, int, int], int](lambda key: self._winning(*key))

    @cached_property
    def from_seat(self) -> dict[int, tuple[int, ...]]:
        """For each seat, the order of turns that begins with it. The sides alternate in it."""
        order = self.setup.order
        return {seat: order[place:] + order[:place] for place, seat in enumerate(order)}

    def _going_out(self, seat: int, bonuses: tuple[str, ...], own_pips: int, rivals_pips: int) -> int:
        rules = self.setup.rules
        extras = [Award(seat, name, rules.bonuses[name]) for name in bonuses]
        return self._winning(seat, own_pips, rivals_pips, *extras, *points_off_for_going_out(rules, seat))

    def _blocking(self, seat: int, pips_in_turn: tuple[int, ...]) -> int:
        seats = self.from_seat[seat]
        pips = [0] * len(self._totals)
        for holder, held in zip(seats, pips_in_turn, strict=False):
            pips[holder] = held
        leaders = block_leaders(self.setup, pips, seat)
        own_pips, rivals_pips = sum(pips_in_turn[::2]), sum(pips_in_turn[1::2])
        if not leaders:
            return 0
        if leaders[0] in seats[::2]:
            return self._winning_a_block[seat, own_pips, rivals_pips]
        return -self._winning_a_block[seats[1], rivals_pips, own_pips]

    def _winning(self, seat: int, own_pips: int, rivals_pips: int, *extras: Award) -> int:
        """The value of winning. Scoring asks only what each side holds, so one of its players may hold it all."""
        pips = [0] * len(self._totals)
        pips[seat] = own_pips
        pips[self.from_seat[seat][1]] = rivals_pips
        due = awards_for_hands(self.setup, self._number, self.setup.side(seat), pips)
        return self._value_to(seat, gains_from(self.setup, self._totals, [*due, *extras]))

    def _passing_round(self, seat: int) -> tuple[int, "Stakes"]:
        rules = self.setup.rules
        gains = gains_from(self.setup, self._totals, [Award(seat, "pase_corrido", rules.pase_corrido)])
        if rules.bonus_can_win or not any(gains):
            return self._value_to(seat, gains), self
        totals = tuple(total + gain for total, gain in zip(self._totals, gains, strict=True))
        return self._value_to(seat, gains), Stakes(self.setup, self._number, totals, self.masks)

    def _value_to(self, seat: int, gains: list[int]) -> int:
        ahead = gains[seat] - gains[self.from_seat[seat][1]]
        return -ahead if self.setup.rules.low_wins else ahead
