"""Writes into the log who played, drew and passed, as the arms show it, and asks where they leave a doubt.

A move is written as certain only where no tile can be drawn unseen, and once the table has put a name to a seat.
All others are assumed, so nobody is accused on the strength of them.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from companion.game.choices import Block, Stuck
from companion.game.events import SHARED, Draw, Move, Pass, Play
from companion.game.rounds.bonuses import seen_in_play
from companion.game.rounds.round import Round
from companion.game.slots import Placed
from companion.referee.arms.reaches import Visit, bearing_of, fetching, visits_to
from companion.referee.arms.seats import SeatBearings
from companion.referee.arms.turns import likeliest, likelihoods, turn_of
from companion.referee.live.findings import Findings
from companion.table.change import TableChange
from companion.table.live.turns import Turns
from companion.table.watch import ArmsMemory
from vision.arrays import Floats
from vision.geometry import transformed
from vision.tracking.sight import Sight

_SURE = 0.95
_MOST_QUESTIONS = 4  # with so many in a row unanswered, the arms at this table say too little
_LIKELY_TURN, _POSSIBLE_TURN = 0.2, 0.02  # the odds that a draw needs: from before the player's own seat, or not
_LOST_TRACK = 0.3  # radians
_CARRIED = 0.2  # of the picture's width


@dataclass(frozen=True)
class Credit:
    """The player of a new tile."""

    play: Play
    before: tuple[Draw | Pass, ...] = ()
    mistaken: tuple[int, ...] = ()
    visit: Visit | None = None
    is_in_doubt: bool = False


class Players:
    def __init__(self, change: TableChange, arms: ArmsMemory) -> None:
        self._change, self._arms = change, arms

    @property
    def _turns(self) -> Turns:
        return Turns(self._change.state)

    def change_camera(self) -> None:
        self._arms.to_picture = None
        self._arms.spent = set()

    def see(self, sight: Sight, findings: Findings) -> None:
        """Follows the seats and notes the draws, before the sight's plays are entered."""
        arms = self._arms
        self._follow_the_seats(sight, findings)
        line = [place.seen for place in findings.memory.places.values()]
        for reach in sight.reaches:
            is_unexplained = reach.end is not None and reach.number not in arms.spent
            if is_unexplained and (visit := fetching(reach, sight.reading, line)):
                arms.spent.add(reach.number)
                self._weigh_a_draw(visit, bearing_of(reach.farthest[1], sight.reading))
        arms.spent &= {reach.number for reach in sight.reaches}

    def credit(self, play: Play, placed: Placed, state: Round, sight: Sight, findings: Findings) -> Credit:
        """`play` has the player whose turn it is, if that is known, and `state` is the round before it."""
        arms, turns = self._arms, self._turns
        asked = turns.asked
        latest = list(self._change.book.plays)[-_MOST_QUESTIONS:]
        is_given_up = len(asked) >= _MOST_QUESTIONS and (set(asked).issuperset(latest) or not state.is_counted)
        if is_given_up and not self._change.notes.follows_turns:
            return Credit(replace(play, player=None, assumed=False))
        visits = self._spend_visits_to(findings.faces[placed.event], sight)
        is_opening = placed.slot is None
        is_engine = state.rules.shape.has_engine and is_opening  # it may well have been set aside
        if not turns.heeds_arms or is_engine or is_given_up or not (visits or turns.is_by_arms):
            return Credit(play)
        given = likelihoods(visits, arms.seats)
        has_said_who_opens = not self._change.book.plays
        if visits and play.player is not None and has_said_who_opens:
            self._name(visits[0].bearing, play.player)
        turn, chance = likeliest(state, play.player, given)
        is_sure = chance >= _SURE and turn.is_in_order
        if is_opening and state.openers and play.player is None:
            # The rules say who opens, which bears the names out, or casts doubt on them.
            proves_the_names = is_sure and len(state.openers) == 1
            arms.are_named = turn.seat in state.openers and (arms.are_named or proves_the_names)
        if not (is_sure or state.is_counted):
            return Credit(play)
        if is_sure and visits and arms.seats.seat_at(visits[0].bearing) == turn.seat:
            arms.seats.learn(turn.seat, visits[0].bearing)
        is_certain = is_sure and arms.are_named and state.rules.stuck == Stuck.PASS and state.out is None
        follows_a_doubt = not set(asked).isdisjoint(latest[-1:])
        # A pass may be worth points, so one that is in doubt waits for the answer.
        unseen = (move for move in turn.unseen if is_sure or isinstance(move, Draw))
        return Credit(
            play=replace(play, player=turn.seat, assumed=not is_certain, train=self._train(turn.seat, placed, is_sure)),
            before=tuple(replace(move, assumed=follows_a_doubt or not is_certain) for move in unseen),
            mistaken=turn.mistaken,
            visit=next(iter(visits), None),
            is_in_doubt=not is_sure or not (arms.are_named or asked),
        )

    def note(self, credit: Credit, events: Sequence[int]) -> None:
        """The log has taken the credited play, which is the first of these. The others went by the turn."""
        change = self._change
        first, *others = events
        if credit.visit:
            self._arms.bearings[first] = credit.visit.bearing
            if not self._turns.has_seen_an_arm:
                change.notes = replace(change.notes, first_by_arms=first)
        doubted = [first] if credit.is_in_doubt else []
        if self._turns.is_by_arms:
            doubted += others
        if doubted:
            change.notes = replace(change.notes, players_asked=(*self._turns.asked, *doubted))

    def answer(self, event: int, seat: int) -> None:
        """The table has said who laid that tile."""
        if event in self._arms.bearings and not self._arms.are_named:
            self._name(self._arms.bearings[event], seat)
        self._settle(event, seat)

    def fit_the_hands(self, sizes: Mapping[int, int]) -> bool:
        """Whether hands of these sizes may be scored on the players in the log. If they add up, no doubt is left."""
        state, turns = self._change.book.round, self._turns
        rules = state.rules
        has_points_in_play = bool(rules.fives or rules.bonuses)
        if not turns.is_by_arms:
            # The table counts on the bonuses of a round that the arms began to follow, and one may have been missed.
            may_owe_points = has_points_in_play and turns.heeds_arms and turns.has_seen_an_arm
            return not (may_owe_points or (turns.asked and any(seen_in_play(state))))
        if all(state.counts[seat] == sizes.get(seat, 0) for seat in state.setup.order):
            for event in turns.asked:
                self._settle(event, self._change.book.plays[event].player)
            return True
        needs_a_blocker = rules.block == Block.BLOCKER and len(sizes) == len(state.setup.order)
        may_be_a_draw = rules.stuck != Stuck.PASS and not turns.asked
        return may_be_a_draw or not (has_points_in_play or needs_a_blocker)

    def _spend_visits_to(self, tile: int, sight: Sight) -> list[Visit]:
        """The arms that may have laid that tile, the likeliest first. It and all that have left explain no other."""
        reaches = [reach for reach in sight.reaches if reach.number not in self._arms.spent]
        visits = visits_to(sight.reading.tiles[tile], reaches, sight.reading)
        self._arms.spent |= {reach.number for reach in reaches if reach.end is not None}
        self._arms.spent |= {visit.reach for visit in visits[:1]}
        return visits

    def _follow_the_seats(self, sight: Sight, findings: Findings) -> None:
        arms, table = self._arms, self._change.state
        if arms.seats.order != table.setup.order or arms.nearest != table.nearest:
            arms.seats = SeatBearings(table.setup, table.nearest)
            arms.are_named = False
        if arms.bearings and arms.bearings.keys().isdisjoint(table.book.plays):
            # A round that was scored for the player whom the arms had going out bears the names out.
            ended = (played for played in table.match.rounds if not arms.bearings.keys().isdisjoint(played.events))
            arms.are_named |= any(one.outcome.is_scored and one.state.out in one.outcome.leaders for one in ended)
            arms.bearings = {}
        # Only the line shows for sure how the picture has turned. If the camera's motion differs, it asks.
        has_line = len(findings.faces) > 1
        turned = _turn(findings.motion, sight.reading.size)[0] if has_line else 0.0
        tracked, moved = turned, 1.0
        if arms.to_picture is not None:
            tracked, moved = _turn(sight.to_picture @ np.linalg.pinv(arms.to_picture), sight.reading.size)
        arms.are_named &= abs(turned - tracked) < _LOST_TRACK and (has_line or moved < _CARRIED)
        arms.seats.turn(turned)
        arms.bearings = {event: bearing + turned for event, bearing in arms.bearings.items()}
        arms.to_picture = sight.to_picture
        self._note_the_nearest_seat()

    def _note_the_nearest_seat(self) -> None:
        """Hands are given to seats from the one at the bottom of the picture."""
        self._arms.nearest = self._arms.seats.nearest
        if self._change.state.nearest != self._arms.nearest:
            self._change.notes = replace(self._change.notes, nearest=self._arms.nearest)

    def _weigh_a_draw(self, visit: Visit, place: float) -> None:
        state, turns, seats = self._change.book.round, self._turns, self._arms.seats
        is_over = state.out is not None or state.is_blocked or self._change.state.count.is_begun
        if is_over or not (turns.is_by_arms and state.boneyard) or turns.turn is None:
            return
        seat = seats.seat_at(visit.bearing)
        turn = turn_of(seat, state, turns.turn)
        draw = Draw(seat, assumed=True)
        # Where a draw ends the turn, a play by the same hand soon shows that it only tidied its own tiles.
        will_show = state.rules.stuck == Stuck.DRAW_ONE and turn.odds >= _LIKELY_TURN
        may_be_tidying = seats.is_before(seat, place) and not will_show
        has_had_its_draw = state.rules.stuck == Stuck.DRAW_ONE_AND_PLAY and state.steps[-1].move == draw
        if turn.odds >= _POSSIBLE_TURN and not (may_be_tidying or has_had_its_draw or turn.mistaken):
            self._change.record(*turn.unseen, draw)

    def _train(self, seat: int, placed: Placed, is_sure: bool) -> int | None:
        """The train that a tile begins, if it does: the player's own, or the shared one if they have theirs."""
        book = self._change.book
        begins = placed.slot is not None and not placed.slot.parent and not placed.is_mismatch
        taken = {play.train for play in book.plays.values()}
        owners = (owner for owner in (seat, SHARED) if owner not in taken)
        return next(owners, None) if is_sure and begins and book.setup.rules.shape.has_owners else None

    def _name(self, bearing: float, seat: int) -> None:
        """An arm from there is that player's. If it was taken for another's, so were all the others."""
        taken_for = self._arms.seats.seat_at(bearing)
        self._arms.are_named = True
        if taken_for == seat:
            return
        names = self._arms.seats.rename(taken_for, seat)
        self._note_the_nearest_seat()
        played = self._change.book.match.open_round
        events = played.events if played else {}
        assumed = {key: move for key, move in events.items() if isinstance(move, Move) and move.assumed}
        self._change.amend({key: _renamed(move, names) for key, move in assumed.items()})

    def _settle(self, event: int, seat: int | None) -> None:
        change = self._change
        still_asked = tuple(other for other in self._turns.asked if other != event)
        change.notes = replace(change.notes, players_asked=still_asked)
        plays = list(change.book.plays)
        following = plays[plays.index(event) + 1 :]
        was_wrong = change.book.plays[event].player != seat
        self._lead_up_to(event, seat)
        if was_wrong and following:
            self._lead_up_to(following[0], change.book.plays[following[0]].player)

    def _lead_up_to(self, event: int, seat: int | None) -> None:
        """Gives a play its player, and the draws and passes before it that this takes."""
        book = self._change.book
        play = book.plays[event]
        before = list(takewhile(lambda step: step.event != event, book.round.steps))
        since_a_play = takewhile(lambda step: not isinstance(step.move, Play), reversed(before))
        passes = {step.event for step in since_a_play if isinstance(step.move, Pass)}
        earlier = takewhile(lambda key: key != event, book.events)
        state = book.match.revised({key: book.events[key] for key in earlier if key not in passes}).rounds[-1].state
        turn = turn_of(seat, state, state.turn) if seat is not None and state.table.placed else None
        changes: dict[int, Play | None] = dict.fromkeys((*passes, *turn.mistaken) if turn else ())
        changes[event] = replace(play, player=seat, assumed=play.assumed or seat != play.player)
        needs_other_moves = turn and (turn.mistaken or len(turn.unseen) != len(passes))
        if seat != play.player or needs_other_moves:
            self._change.amend(changes, turn.unseen if turn else (), before=event)


def _renamed(move: Move, names: Mapping[int, int]) -> Move:
    move = replace(move, player=None if move.player is None else names[move.player])
    if isinstance(move, Play) and move.train is not None:
        return replace(move, train=names.get(move.train, SHARED))
    return move


def _turn(motion: Floats, size: tuple[int, int]) -> tuple[float, float]:
    """The angle by which a motion turns the middle of the picture, and how far it moves that, in widths."""
    middle = np.array(size) / 2
    first, second = transformed(np.array([middle, middle + (1, 0)]), motion)
    return math.atan2(*(second - first)[::-1]), math.dist(first, middle) / size[0]
