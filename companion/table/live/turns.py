"""Whose turn it is while the camera watches: by the arms, or else by the order of the seats and the table's taps."""

from dataclasses import replace

from companion.game.choices import Stuck
from companion.game.events import Draw, Pass, Play
from companion.game.reasons import Reason, because
from companion.game.seating import Setup
from companion.game.slots import Placed
from companion.scorekeeper import Scorekeeper
from companion.table.notes import Notes, RoundStart


def next_to_play(setup: Setup, seat: int, laid: Placed) -> int:
    """If nobody draws or passes."""
    must_cover = setup.rules.shape.has_owners and laid.slot is not None and laid.tile.is_double
    return seat if must_cover else setup.after(seat)


class Turns:
    def __init__(self, keeper: Scorekeeper, notes: Notes) -> None:
        self._keeper, self._notes = keeper, notes

    @property
    def is_on(self) -> bool:
        return self._notes.follows_turns or self.is_by_arms

    @property
    def has_seen_an_arm(self) -> bool:
        """One has shown a player of this round."""
        return self._notes.first_by_arms in self._keeper.plays

    @property
    def is_by_arms(self) -> bool:
        """They have shown the players of this round from its start."""
        return self.has_seen_an_arm and self._keeper.round.is_counted and not self._notes.ignores_arms

    @property
    def _opening(self) -> RoundStart:
        opening, number = self._notes.opening, self._keeper.round.number
        return opening if opening.round == number else RoundStart(number)

    @property
    def may_set_aside(self) -> bool:
        """The engine may have come from the boneyard, and then the first to play after it is asked for."""
        return self.needs_opener and self._keeper.round.rules.shape.has_engine and not self._opening.is_engine_aside

    def set_engine_aside(self) -> None:
        self._notes.opening = replace(self._opening, is_engine_aside=True)

    @property
    def _turn_plays(self) -> list[tuple[int, Play]]:
        """Those that were somebody's turn."""
        state, plays = self._keeper.round, list(self._keeper.plays.items())
        was_aside = len(plays) > 1 and plays[0][1].player is None and plays[1][1].player is not None
        return plays[1:] if state.rules.shape.has_engine and (was_aside or self._opening.is_engine_aside) else plays

    @property
    def needs_opener(self) -> bool:
        plays = self._turn_plays
        return self.is_on and (plays[0][1].player if plays else self._opening.opener) is None

    @property
    def turn(self) -> int | None:
        state = self._keeper.round
        if self._turn_plays or len(state.steps) > 1:
            return state.turn
        return None if self._opening.is_engine_aside and not state.steps else self._opening.opener

    @property
    def is_lost(self) -> bool:
        state, plays = self._keeper.round, list(self._keeper.plays.values())
        has_played_on = state.out is not None and bool(plays) and plays[-1].player != state.out
        return self.is_on and not self.needs_opener and (min(state.counts) < 0 or has_played_on or not state.is_counted)

    @property
    def has_counts(self) -> bool:
        """Whether it is known how many tiles each player holds."""
        return self.is_on and not self.needs_opener and not self.is_lost

    @property
    def fives_owed(self) -> int:
        """What the last tile scores, once someone is credited with it."""
        state = self._keeper.round
        return state.table.end_sum if state.rules.fives and state.table.end_sum % 5 == 0 else 0

    @property
    def last_player(self) -> int | None:
        return next((play.player for play in reversed(self._keeper.plays.values())), None)

    @property
    def last_tap(self) -> int | None:
        """The last move, if it was a draw or a pass."""
        steps = self._keeper.round.steps
        return steps[-1].event if steps and not isinstance(steps[-1].move, Play) else None

    def ending(self) -> Reason | None:
        """Why the round seems to be over, or the line locked."""
        state = self._keeper.round
        if self.is_on and state.out is not None and not self.is_lost:
            return because("round-out", player=state.setup.players[state.out])
        locked = state.is_locked()
        if locked.reason.code == "locked-draw" and not (self.is_on and state.is_counted):
            return because("locked-draw-rest")
        return locked.reason if locked else None

    def name(self, seat: int) -> None:
        """A name was tapped: that of the opener if one is needed, or else of whoever laid the last tile."""
        keeper, plays = self._keeper, self._turn_plays
        if self.needs_opener:
            self._notes.opening, changes = replace(self._opening, opener=seat), {}
            for event, play in plays:
                changes[event] = replace(play, player=seat, assumed=True)
                seat = next_to_play(keeper.setup, seat, keeper.round.table.find(event))
            keeper.amend(changes)
        elif plays:
            # It stays assumed, since a pass before it may have gone untapped.
            keeper.correct(plays[-1][0], replace(plays[-1][1], player=seat, assumed=True))

    def draw_or_pass(self) -> None:
        state = self._keeper.round
        if self.turn is not None and state.table.placed:
            has_drawn = state.rules.stuck == Stuck.DRAW_ONE_AND_PLAY and state.steps[-1].move == Draw(self.turn, True)
            self._keeper.record_in_round((Draw if state.boneyard and not has_drawn else Pass)(self.turn, assumed=True))

    def take_back_tap(self) -> None:
        if self.last_tap is not None:
            self._keeper.take_back(self.last_tap)
