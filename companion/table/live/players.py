"""Writes into the log who played, drew and passed, as the arms show it, and asks where they leave a doubt.

A move is written as certain only where no tile can be drawn unseen, and once the table has put a name to a seat.
All others are assumed, so nobody is accused on the strength of them.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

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
from companion.scorekeeper import Scorekeeper
from companion.table.count.counter import Counter
from companion.table.live.turns import Turns
from companion.table.notes import Notes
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
    def __init__(self, keeper: Scorekeeper, notes: Notes, counter: Counter, turns: Turns) -> None:
        self._keeper, self._notes, self._counter, self._turns = keeper, notes, counter, turns
        self._seats, self._nearest = SeatBearings(keeper.setup, counter.nearest), counter.nearest
        self.are_named = False  # something has shown that the seats have their right names
        self._bearings: dict[int, float] = {}  # of the arms that laid this round's tiles, by event
        self._spent: set[int] = set()  # the reaches that are explained
        self._to_picture: Floats | None = None

    @property
    def asked(self) -> list[int]:
        """The plays whose player is in doubt, oldest first. Each waits for its answer while the round lasts."""
        plays = self._keeper.plays
        return [event for event in self._notes.players_asked if event in plays and self._is_on]

    @property
    def have_counts(self) -> bool:
        return self._turns.is_by_arms and self._turns.has_counts

    @property
    def _is_on(self) -> bool:
        return self._keeper.setup.rules.is_refereed and not self._notes.ignores_arms

    def change_camera(self) -> None:
        self._to_picture, self._spent = None, set()

    def see(self, sight: Sight, findings: Findings) -> None:
        """Before the sight's plays are entered."""
        self._follow_the_seats(sight, findings)
        line = [place.seen for place in findings.memory.places.values()]
        for reach in (reach for reach in sight.reaches if reach.end is not None and reach.number not in self._spent):
            if visit := fetching(reach, sight.reading, line):
                self._spent.add(reach.number)
                self._weigh_a_draw(visit, bearing_of(reach.farthest[1], sight.reading))
        self._spent &= {reach.number for reach in sight.reaches}

    def credit(self, play: Play, placed: Placed, state: Round, sight: Sight, findings: Findings) -> Credit:
        """`play` has the player whose turn it is, if that is known, and `state` is the round before it."""
        is_engine = state.rules.shape.has_engine and placed.slot is None  # it may well have been set aside
        asked, latest = self.asked, list(self._keeper.plays)[-_MOST_QUESTIONS:]
        is_given_up = len(asked) >= _MOST_QUESTIONS and (set(asked).issuperset(latest) or not state.is_counted)
        if is_given_up and not self._notes.follows_turns:
            return Credit(replace(play, player=None, assumed=False))
        reaches = [reach for reach in sight.reaches if reach.number not in self._spent]
        visits = visits_to(sight.reading.tiles[findings.faces[placed.event]], reaches, sight.reading)
        self._spent |= {reach.number for reach in reaches if reach.end is not None} | {v.reach for v in visits[:1]}
        if not self._is_on or is_engine or is_given_up or not (visits or self._turns.is_by_arms):
            return Credit(play)
        given, is_opening = likelihoods(visits, self._seats), placed.slot is None
        if visits and play.player is not None and not self._keeper.plays:  # the table has said who opens
            self._name(visits[0].bearing, play.player)
        turn, chance = likeliest(state, play.player, given)
        is_sure = chance >= _SURE and turn.is_in_order
        if is_opening and state.openers and play.player is None:
            # The rules say who opens, which bears the names out, or casts doubt on them.
            self.are_named = turn.seat in state.openers and (self.are_named or (is_sure and len(state.openers) == 1))
        if not (is_sure or state.is_counted):
            return Credit(play)
        if is_sure and visits and self._seats.seat_at(visits[0].bearing) == turn.seat:
            self._seats.learn(turn.seat, visits[0].bearing)
        is_certain = is_sure and self.are_named and state.rules.stuck == Stuck.PASS and state.out is None
        follows_a_doubt = not set(asked).isdisjoint(latest[-1:])
        # A pass may be worth points, so one that is in doubt waits for the answer.
        unseen = (move for move in turn.unseen if is_sure or isinstance(move, Draw))
        return Credit(
            replace(play, player=turn.seat, assumed=not is_certain, train=self._train(turn.seat, placed, is_sure)),
            tuple(replace(move, assumed=follows_a_doubt or not is_certain) for move in unseen),
            turn.mistaken,
            next(iter(visits), None),
            not is_sure or not (self.are_named or asked),
        )

    def note(self, credit: Credit, events: Sequence[int]) -> None:
        """The log has taken the credited play, which is the first of these. The others went by the turn."""
        if credit.visit:
            self._bearings[events[0]] = credit.visit.bearing
            if not self._turns.has_seen_an_arm:
                self._notes.first_by_arms = events[0]
        first, *others = events
        if doubted := [first] * credit.is_in_doubt + others * self._turns.is_by_arms:
            self._notes.players_asked = (*self.asked, *doubted)

    def answer(self, event: int, seat: int) -> None:
        """The table has said who laid that tile."""
        if event in self._bearings and not self.are_named:
            self._name(self._bearings[event], seat)
        self._settle(event, seat)

    def fit_the_hands(self, sizes: Mapping[int, int]) -> bool:
        """Whether hands of these sizes may be scored on the players in the log. If they add up, no doubt is left."""
        state, rules = self._keeper.round, self._keeper.setup.rules
        has_points_in_play = bool(rules.fives or rules.bonuses)
        if not self._turns.is_by_arms:
            # The table counts on the bonuses of a round that the arms began to follow, and one may have been missed.
            may_owe_points = has_points_in_play and self._is_on and self._turns.has_seen_an_arm
            return not (may_owe_points or (self.asked and any(seen_in_play(state))))
        if all(state.counts[seat] == sizes.get(seat, 0) for seat in state.setup.order):
            for event in self.asked:
                self._settle(event, self._keeper.plays[event].player)
            return True
        needs_a_blocker = rules.block == Block.BLOCKER and len(sizes) == len(state.setup.order)
        may_be_a_draw = rules.stuck != Stuck.PASS and not self.asked
        return may_be_a_draw or not (has_points_in_play or needs_a_blocker)

    def _follow_the_seats(self, sight: Sight, findings: Findings) -> None:
        keeper, before, size = self._keeper, self._to_picture, sight.reading.size
        if self._seats.order != keeper.setup.order or self._counter.nearest != self._nearest:
            self._seats, self.are_named = SeatBearings(keeper.setup, self._counter.nearest), False
        if self._bearings and self._bearings.keys().isdisjoint(keeper.plays):
            # A round that was scored for the player whom the arms had going out bears the names out.
            ended = (played for played in keeper.match.rounds if not self._bearings.keys().isdisjoint(played.events))
            self.are_named |= any(one.outcome.is_scored and one.state.out in one.outcome.leaders for one in ended)
            self._bearings = {}
        # Only the line shows for sure how the picture has turned. If the camera's motion differs, it asks.
        has_line = len(findings.faces) > 1
        turned = _turn(findings.motion, size)[0] if has_line else 0.0
        tracked, moved = (turned, 1.0) if before is None else _turn(sight.to_picture @ np.linalg.pinv(before), size)
        self.are_named &= abs(turned - tracked) < _LOST_TRACK and (has_line or moved < _CARRIED)
        self._seats.turn(turned)
        self._bearings = {event: bearing + turned for event, bearing in self._bearings.items()}
        self._to_picture = sight.to_picture
        self._tell_the_counter()

    def _tell_the_counter(self) -> None:
        """Hands are given to seats from the one at the bottom of the picture."""
        self._nearest = self._seats.nearest
        if self._counter.nearest != self._nearest:
            self._notes.nearest = self._nearest

    def _weigh_a_draw(self, visit: Visit, place: float) -> None:
        state, seat = self._keeper.round, self._seats.seat_at(visit.bearing)
        is_over = state.out is not None or state.is_blocked or self._counter.counting.count.is_begun
        if is_over or not (self._turns.is_by_arms and state.boneyard) or self._turns.turn is None:
            return
        turn, is_at_home = turn_of(seat, state, self._turns.turn), self._seats.is_before(seat, place)
        # Where a draw ends the turn, a play by the same hand soon shows that it only tidied its own tiles.
        may_be_tidying = is_at_home and (state.rules.stuck != Stuck.DRAW_ONE or turn.odds < _LIKELY_TURN)
        has_had_its_draw = state.rules.stuck == Stuck.DRAW_ONE_AND_PLAY and state.steps[-1].move == Draw(seat, True)
        if turn.odds >= _POSSIBLE_TURN and not (may_be_tidying or has_had_its_draw or turn.mistaken):
            self._keeper.record(*turn.unseen, Draw(seat, assumed=True))

    def _train(self, seat: int, placed: Placed, is_sure: bool) -> int | None:
        """Of a tile that begins one: the player's own, or the shared one if they have theirs."""
        begins = placed.slot is not None and not placed.slot.parent and not placed.is_mismatch
        taken = {play.train for play in self._keeper.plays.values()}
        owners = (owner for owner in (seat, SHARED) if owner not in taken)
        return next(owners, None) if is_sure and begins and self._keeper.setup.rules.shape.has_owners else None

    def _name(self, bearing: float, seat: int) -> None:
        """An arm from there is that player's. If it was taken for another's, so were all the others."""
        taken_for, played = self._seats.seat_at(bearing), self._keeper.match.open_round
        self.are_named = True
        if taken_for == seat:
            return
        names = self._seats.rename(taken_for, seat)
        self._tell_the_counter()
        moves = {key: move for key, move in (played.events if played else {}).items() if isinstance(move, Move)}
        self._keeper.amend({key: _renamed(move, names) for key, move in moves.items() if move.assumed})

    def _settle(self, event: int, seat: int | None) -> None:
        keeper, plays = self._keeper, list(self._keeper.plays)
        self._notes.players_asked = tuple(other for other in self.asked if other != event)
        for key in plays[plays.index(event) :][: 1 if keeper.plays[event].player == seat else 2]:
            self._lead_up_to(key, seat if key == event else keeper.plays[key].player)

    def _lead_up_to(self, event: int, seat: int | None) -> None:
        """Gives a play its player, and the draws and passes before it that this takes."""
        keeper = self._keeper
        play, steps = keeper.plays[event], keeper.round.steps
        before = steps[: [step.event for step in steps].index(event)]
        since_a_play = before[max((at + 1 for at, s in enumerate(before) if isinstance(s.move, Play)), default=0) :]
        passes = {step.event for step in since_a_play if isinstance(step.move, Pass)}
        earlier = list(keeper.events.items())[: list(keeper.events).index(event)]
        state = keeper.match.revised({key: each for key, each in earlier if key not in passes}).rounds[-1].state
        turn = turn_of(seat, state, state.turn) if seat is not None and state.table.placed else None
        changes: dict[int, Play | None] = dict.fromkeys((*passes, *turn.mistaken) if turn else ())
        changes[event] = replace(play, player=seat, assumed=play.assumed or seat != play.player)
        if seat != play.player or (turn and (turn.mistaken or len(turn.unseen) != len(passes))):
            keeper.amend(changes, turn.unseen if turn else (), before=event)


def _renamed(move: Move, names: Mapping[int, int]) -> Move:
    move = replace(move, player=None if move.player is None else names[move.player])
    if isinstance(move, Play) and move.train is not None:
        return replace(move, train=names.get(move.train, SHARED))
    return move


def _turn(motion: Floats, size: tuple[int, int]) -> tuple[float, float]:
    """The angle by which it turns the middle of the picture, and how far it moves that, in widths."""
    middle = np.array(size) / 2
    first, second = transformed(np.array([middle, middle + (1, 0)]), motion)
    return math.atan2(*(second - first)[::-1]), math.dist(first, middle) / size[0]
