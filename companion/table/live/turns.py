"""Whose turn it is while the camera watches: by the arms, or else by the order of the seats and the table's taps."""

from dataclasses import replace

from companion.game.choices import Stuck
from companion.game.events import Draw, Pass, Play
from companion.game.reasons import Reason, because
from companion.game.seating import Setup
from companion.game.slots import Placed
from companion.table.change import TableChange
from companion.table.notes import RoundStart
from companion.table.state import TableState


def next_to_play(setup: Setup, seat: int, laid: Placed) -> int:
    """Who plays after that tile, if nobody draws or passes."""
    must_cover = setup.rules.shape.has_owners and laid.slot is not None and laid.tile.is_double
    return seat if must_cover else setup.after(seat)


class Turns:
    def __init__(self, table: TableState) -> None:
        self._table = table
        self._notes, self._round, self._plays = table.notes, table.book.round, table.book.plays

    @property
    def is_on(self) -> bool:
        return self._notes.follows_turns or self.is_by_arms

    @property
    def heeds_arms(self) -> bool:
        return self._round.rules.is_refereed and not self._notes.ignores_arms

    @property
    def has_seen_an_arm(self) -> bool:
        """Whether an arm has shown a player of this round."""
        return not self._notes.arms.sightings.keys().isdisjoint(self._plays)

    @property
    def is_by_arms(self) -> bool:
        """Whether arms have shown the players of this round from its start."""
        return self.has_seen_an_arm and self._round.is_counted and not self._notes.ignores_arms

    @property
    def asked(self) -> int | None:
        """The play whose player the table must name, since the round's points or the match turn on it."""
        table = self._table
        if table.review.is_complete:
            return table.review.player_in_doubt
        event = self._notes.player_asked
        return event if event in self._plays and self.heeds_arms else None

    @property
    def question(self) -> Reason | None:
        return None if self.asked is None else because("who-played", tile=self._plays[self.asked].tile)

    @property
    def start(self) -> RoundStart:
        """What the table has said of this round before its first tile."""
        start, number = self._notes.start, self._round.number
        return start if start.round == number else RoundStart(number)

    @property
    def may_set_aside(self) -> bool:
        """The engine may have come from the boneyard, and then the first to play after it is asked for."""
        return self.needs_opener and self._round.rules.shape.has_engine and not self.start.is_engine_aside

    @property
    def plays_in_turn(self) -> list[tuple[int, Play]]:
        """The plays that were somebody's turn, which an engine that was set aside is not."""
        plays = list(self._plays.items())
        players = [play.player for play in self._plays.values()]
        was_aside = len(players) > 1 and players[0] is None and players[1] is not None
        skips_the_engine = self._round.rules.shape.has_engine and (was_aside or self.start.is_engine_aside)
        return plays[1:] if skips_the_engine else plays

    @property
    def needs_opener(self) -> bool:
        opener = next((play.player for _event, play in self.plays_in_turn), self.start.opener)
        return self._notes.follows_turns and not self.is_by_arms and opener is None

    @property
    def turn(self) -> int | None:
        state = self._round
        if self.plays_in_turn or len(state.steps) > 1:
            return state.turn
        return None if self.start.is_engine_aside and not state.steps else self.start.opener

    @property
    def is_lost(self) -> bool:
        state = self._round
        has_played_on = state.out is not None and bool(self._plays) and self.last_player != state.out
        is_out_of_step = min(state.counts) < 0 or has_played_on or not state.is_counted
        return self.is_on and not self.needs_opener and is_out_of_step

    @property
    def has_counts(self) -> bool:
        """Whether it is known how many tiles each player holds."""
        return self.is_on and not self.needs_opener and not self.is_lost

    @property
    def fives_owed(self) -> int:
        """What the last tile scores, once someone is credited with it."""
        end_sum = self._round.table.end_sum
        return end_sum if self._round.rules.fives and end_sum % 5 == 0 else 0

    @property
    def last_player(self) -> int | None:
        return next((play.player for play in reversed(self._plays.values())), None)

    @property
    def gone_out(self) -> int | None:
        """Who went out with the last tile, if the round is over. Only on a locked line does that need the count."""
        seat, state = self.last_player, self._round
        uncounted = 1 if state.rules.shape.has_engine else 0  # it is nobody's, though it may have left that hand
        may_be_blocked = seat is not None and state.table.is_locked and state.counts[seat] > uncounted
        return None if may_be_blocked else seat

    @property
    def last_tap(self) -> int | None:
        """The last move, if it was a draw or a pass."""
        steps = self._round.steps
        return steps[-1].event if steps and not isinstance(steps[-1].move, Play) else None

    def ending(self) -> Reason | None:
        """Why the round seems to be over, or the line locked."""
        state = self._round
        if self.is_on and state.out is not None and not self.is_lost:
            return because("round-out", player=state.setup.players[state.out])
        locked = state.is_locked()
        if locked.reason.code == "locked-draw" and not (self.is_on and state.is_counted):
            return because("locked-draw-rest")
        return locked.reason if locked else None


def set_engine_aside(change: TableChange) -> None:
    change.notes = replace(change.notes, start=replace(Turns(change.state).start, is_engine_aside=True))


def name_player(change: TableChange, seat: int) -> None:
    """A name was tapped: that of the opener if one is needed, or else of whoever laid the last tile."""
    turns, state = Turns(change.state), change.book.round
    if turns.needs_opener:
        change.notes = replace(change.notes, start=replace(turns.start, opener=seat))
        credited = {}
        for event, play in turns.plays_in_turn:
            credited[event] = replace(play, player=seat, assumed=True)
            seat = next_to_play(state.setup, seat, state.table.find(event))
        change.amend(credited)
    elif turns.plays_in_turn:
        event, play = turns.plays_in_turn[-1]
        # It stays assumed, since a pass before it may have gone untapped.
        change.amend({event: replace(play, player=seat, assumed=True)})


def draw_or_pass(change: TableChange) -> None:
    seat, state = Turns(change.state).turn, change.book.round
    if seat is None or not state.table.placed:
        return
    draw = Draw(seat, assumed=True)
    has_had_its_draw = state.rules.stuck == Stuck.DRAW_ONE_AND_PLAY and state.steps[-1].move == draw
    may_draw = state.boneyard and not has_had_its_draw
    *_, event = change.amend({}, [draw if may_draw else Pass(seat, assumed=True)])
    change.notes = replace(change.notes, arms=change.notes.arms.with_word(event, seat))


def take_back_tap(change: TableChange) -> None:
    if (event := Turns(change.state).last_tap) is not None:
        change.amend({event: None})
