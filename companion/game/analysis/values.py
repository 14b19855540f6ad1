"""The exact value of every choice in a round, and how it would have gone on after another."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from companion.game.analysis.course import Course, Turn
from companion.game.analysis.masks import Choice, Mask, Masks, Memo, Option, choice_of, ends_after
from companion.game.analysis.solver import Effort, InPieces, Solver
from companion.game.analysis.stakes import Stakes
from companion.game.events import Event, Holds, Pass, Play


@dataclass(frozen=True)
class Valued:
    """A turn, with what each of its choices was worth to the player's side."""

    turn: Turn
    values: Mapping[Choice, int]

    @property
    def value(self) -> int:
        return self.values[self.turn.played]

    @property
    def best(self) -> Choice:
        """The play that was made, if no other was better."""
        return max((self.turn.played, *self.values), key=self.values.__getitem__)

    @property
    def cost(self) -> int:
        return self.values[self.best] - self.value

    @property
    def gave_it_away(self) -> bool:
        """Whether it turned a win into a tie or a loss, or a tie into a loss."""
        return self.cost > 0 and self.values[self.best] >= 0 >= self.value

    @property
    def was_the_only_win(self) -> bool:
        winning = [choice for choice, value in self.values.items() if value > 0]
        return len(self.values) > 1 and winning == [self.turn.played]


class SolvedRound:
    """One table of bounds serves the whole round. Solved from the end backwards, each position helps the one before."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._masks = Masks(course.setup.rules)
        self.stakes = Memo[tuple[int, ...], Stakes](partial(Stakes, course.setup, course.number, masks=self._masks))
        self._hands = {seat: self._masks.of(course.dealt[seat]) for seat in course.setup.order}
        self._effort = Effort()
        self._solvers = Memo[Stakes, Solver](lambda stakes: Solver(stakes, self._hands, self._effort))

    def values(self, most_positions: int) -> Generator[Valued | None, None, None]:
        """Yields each turn as it is solved, the last first, and None after each piece between.

        It stops at the first large turn in which the work passes `most_positions`.
        """
        for turn in reversed(self._course.turns):
            solver, left = self._solvers[self.stakes[turn.totals]], self._left_at(turn)
            values = {}
            for option in self._masks.options(turn.ends, left & self._hands[turn.seat]):
                solving = solver.value(turn.seat, option, left)
                try:
                    while turn.is_small or self._effort.spent <= most_positions:
                        yield next(solving)
                    return
                except StopIteration as solved:
                    values[choice_of(option)] = solved.value
            yield Valued(turn, values)

    def ending_after(self, valued: Valued, choice: Choice) -> InPieces[tuple[Event, ...]]:
        """That choice in place of the turn's play, the best play of both sides from there on, and the hands left."""
        turn = valued.turn
        seat, ends, left, stakes = turn.seat, turn.ends, self._left_at(turn), self.stakes[turn.totals]
        value = valued.values[choice]  # to the side of `seat`
        events: list[Event] = []
        while True:
            events.append(Play(seat, (choice.tile.high, choice.tile.low), choice.on))
            ends, left = ends_after(ends, choice), left ^ self._masks.of([choice.tile])
            playable = left & self._masks.fitting(ends)
            if not (playable and left & self._hands[seat]):
                return (*events, *self._hands_left(left))
            player = seat
            for seat in (*stakes.from_seat[player][1:], player):
                value = -value
                if playable & self._hands[seat]:
                    break
                events.append(Pass(seat))
            if seat == player:
                bonus, stakes = stakes.passing_round[seat]
                value -= bonus
            options = self._masks.options(ends, left & self._hands[seat])
            choice = yield from self._one_worth(value, self._solvers[stakes], seat, options, left)

    def _one_worth(
        self, value: int, solver: Solver, seat: int, options: tuple[Option, ...], left: Mask
    ) -> InPieces[Choice]:
        """A choice that is worth this much, which the best of them is known to be."""
        for option in options[:-1]:
            if (yield from solver.bound(seat, option, left, value)) >= value:
                return choice_of(option)
        return choice_of(options[-1])

    def _left_at(self, turn: Turn) -> Mask:
        return sum(self._hands.values()) ^ self._masks.of(turn.laid)

    def _hands_left(self, left: Mask) -> Iterator[Holds]:
        for seat, hand in self._hands.items():
            yield Holds(seat, tuple(self._masks.tiles_in(left & hand)))
