"""Writes into the log who played, drew and passed, as the arms show it, and keeps that evidence for the round's end.

It asks nothing while play goes on, unless the match itself turns on the answer. A move is written as certain only where
no tile can be drawn unseen, and once the seats have their names. All others are assumed, and accuse nobody.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.game.choices import Stuck
from companion.game.events import SHARED, Draw, Move, Pass, Play
from companion.game.reckoning.evidence import Sighting
from companion.game.reckoning.histories import may_draw
from companion.game.reckoning.turns import likeliest, turn_of
from companion.game.rounds.round import Round
from companion.game.slots import Placed
from companion.referee.arms.reaches import Visit, bearing_of, fetching, visits_to
from companion.referee.arms.seats import SeatBearings
from companion.referee.live.findings import Findings
from companion.table.change import TableChange
from companion.table.live.settling import settle_the_points
from companion.table.live.turns import Turns
from companion.table.watch import ArmsMemory
from vision.arrays import Floats
from vision.geometry import transformed
from vision.tracking.sight import Sight

_SURE = 0.95
_MOST_IN_DOUBT = 4  # plays in a row, after which the arms at this table say too little
_LATELY = 3  # plays, within which the next arms may settle one that was in doubt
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
    sighting: Sighting | None = None


class Players:
    def __init__(self, change: TableChange, arms: ArmsMemory) -> None:
        self._change, self._arms = change, arms

    @property
    def _turns(self) -> Turns:
        return Turns(self._change.state)

    def change_camera(self) -> None:
        self._arms.to_picture = None
        self._arms.spent = set()
        self._arms.is_being_propped = False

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
        visits = self._spend_visits_to(findings.faces[placed.event], sight)
        is_opening = placed.slot is None
        is_followed = turns.has_seen_an_arm and not is_opening
        if not turns.heeds_arms or not (visits or is_followed):
            return Credit(play)
        if visits and play.player is not None and is_opening and not self._change.book.plays:
            self._name(arms.seats.seat_at(visits[0].bearing), play.player)  # the table has said who opens
        given = arms.seats.explaining(visits)
        turn, chance = likeliest(state, play.player, given)
        is_given_up = not is_opening and self._count_in_doubt(_MOST_IN_DOUBT) == _MOST_IN_DOUBT
        is_sure = chance >= _SURE and turn.is_in_order and not is_given_up
        if is_sure and is_opening and play.player is None:
            self._check_the_names(turn.seat, state)
        sighting = Sighting(tuple(given.values()), arms.are_named, is_sure) if visits else None
        if is_given_up and not self._change.notes.follows_turns:
            return Credit(replace(play, player=None, assumed=False), sighting=sighting)
        may_be_set_aside = is_opening and state.rules.shape.has_engine
        if may_be_set_aside or is_given_up or not (is_sure or state.is_counted):
            return Credit(play, sighting=sighting)
        if is_sure and visits and arms.seats.seat_at(visits[0].bearing) == turn.seat:
            arms.seats.learn(turn.seat, visits[0].bearing)
        is_certain = is_sure and arms.are_named and state.rules.stuck == Stuck.PASS and state.out is None
        follows_a_doubt = self._count_in_doubt(1) == 1
        # A pass may be worth points, so one that is in doubt waits for more evidence.
        unseen = (move for move in turn.unseen if is_sure or isinstance(move, Draw))
        return Credit(
            play=replace(play, player=turn.seat, assumed=not is_certain, train=self._train(turn.seat, placed, is_sure)),
            before=tuple(replace(move, assumed=follows_a_doubt or not is_certain) for move in unseen),
            mistaken=turn.mistaken,
            visit=next(iter(visits), None),
            sighting=sighting,
        )

    def note(self, credit: Credit, events: Sequence[int]) -> None:
        """The log has taken the credited play, which is the first of these. The others went by the turn."""
        if credit.visit:
            self._arms.bearings[events[0]] = credit.visit.bearing
        if credit.sighting:
            self._keep(events[0], credit.sighting)
        self._arms.is_being_propped = False
        if self._change.book.match.winners or self._turns.asked is not None or self._count_in_doubt(_LATELY):
            settle_the_points(self._change)

    def answer(self, event: int, seat: int) -> None:
        """The table has said who laid that tile."""
        change, arms = self._change, self._arms
        if event in arms.bearings and not arms.are_named:
            self._name(arms.seats.seat_at(arms.bearings[event]), seat)
        play = change.book.plays[event]
        if play.player != seat:
            change.amend({event: replace(play, player=seat, assumed=True, train=None)})
        change.notes = replace(change.notes, arms=change.notes.arms.with_word(event, seat))
        if not change.state.count.is_begun:
            settle_the_points(change, has_been_told=True)

    def name_the_cameras_seat(self, seat: int) -> None:
        self._keep_to_the_roster()
        self._name(self._arms.seats.nearest, seat)
        self._arms.is_being_propped = not self._change.book.plays

    def _count_in_doubt(self, latest: int) -> int:
        """Of so many of the latest plays, those whose player neither an arm nor the table has made sure."""
        evidence, plays = self._change.notes.arms, self._change.book.plays
        if not self._turns.has_seen_an_arm:
            return 0
        sure = {event for event, sighting in evidence.sightings.items() if sighting.is_sure}
        return sum(event not in sure and event not in evidence.told for event in list(plays)[-latest:])

    def _keep(self, event: int, sighting: Sighting) -> None:
        """Adds to the evidence, and forgets that of earlier rounds."""
        change = self._change
        evidence = change.notes.arms.only_of(change.book.match.rounds[-1].events)
        change.notes = replace(change.notes, arms=evidence.with_sighting(event, sighting))

    def _check_the_names(self, opener: int, state: Round) -> None:
        """Where the rules say who opens, the first arm bears the names out, or casts doubt on them."""
        if state.openers == (opener,):
            self._arms.are_named = True
        elif state.openers and set(state.openers).isdisjoint(state.setup.side(opener)):
            self._arms.are_named = False

    def _spend_visits_to(self, tile: int, sight: Sight) -> list[Visit]:
        """The arms that may have laid that tile, the likeliest first. It and all that have left explain no other."""
        reaches = [reach for reach in sight.reaches if reach.number not in self._arms.spent]
        visits = visits_to(sight.reading.tiles[tile], reaches, sight.reading)
        self._arms.spent |= {reach.number for reach in reaches if reach.end is not None}
        self._arms.spent |= {visit.reach for visit in visits[:1]}
        return visits

    def _follow_the_seats(self, sight: Sight, findings: Findings) -> None:
        arms, table = self._arms, self._change.state
        self._keep_to_the_roster()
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
        is_tracked = abs(turned - tracked) < _LOST_TRACK and (has_line or moved < _CARRIED)
        arms.are_named &= is_tracked or arms.is_being_propped
        arms.seats.turn(turned)
        arms.bearings = {event: bearing + turned for event, bearing in arms.bearings.items()}
        arms.to_picture = sight.to_picture
        self._note_the_nearest_seat()

    def _keep_to_the_roster(self) -> None:
        """The seats start afresh once people have changed places, or a photo was taken from another seat."""
        arms, table = self._arms, self._change.state
        if arms.seats.order != table.setup.order or arms.nearest != table.nearest:
            arms.seats = SeatBearings(table.setup, table.nearest)
            arms.nearest = table.nearest
            arms.are_named = arms.is_being_propped = False

    def _note_the_nearest_seat(self) -> None:
        """Hands are given to seats from the one at the bottom of the picture."""
        self._arms.nearest = self._arms.seats.nearest
        if self._change.state.nearest != self._arms.nearest:
            self._change.notes = replace(self._change.notes, nearest=self._arms.nearest)

    def _weigh_a_draw(self, visit: Visit, place: float) -> None:
        change, seats = self._change, self._arms.seats
        state = change.book.round
        is_over = state.out is not None or state.is_blocked or change.state.count.is_begun
        if is_over or not self._turns.is_by_arms:
            return
        given = seats.explaining([visit])
        seat = seats.seat_at(visit.bearing)
        may_be_tidying = seats.is_before(seat, place)
        turn = turn_of(seat, state, state.turn)
        if not may_be_tidying:
            turn, _chance = likeliest(state, state.turn, given)
            seat = turn.seat
        if turn.odds < _POSSIBLE_TURN or not may_draw(seat, state, turn.unseen):
            return
        sighting = Sighting(tuple(given.values()), self._arms.are_named, is_sure=False)
        is_at_the_boneyard = not seats.is_before(seat, place)
        # Where a draw ends the turn, a play by the same hand soon shows that it only tidied its own tiles.
        will_show = state.rules.stuck == Stuck.DRAW_ONE and turn.odds >= _LIKELY_TURN
        if (will_show or is_at_the_boneyard) and not turn.mistaken:
            *_, event = change.amend({}, [*turn.unseen, Draw(seat, assumed=True)])
            self._keep(event, sighting)
        elif is_at_the_boneyard or turn.odds >= _LIKELY_TURN:
            evidence = change.notes.arms.with_maybe_drawn(state.steps[-1].event, sighting)
            change.notes = replace(change.notes, arms=evidence)

    def _train(self, seat: int, placed: Placed, is_sure: bool) -> int | None:
        """The train that a tile begins, if it does: the player's own, or the shared one if they have theirs."""
        book = self._change.book
        begins = placed.slot is not None and not placed.slot.parent and not placed.is_mismatch
        taken = {play.train for play in book.plays.values()}
        owners = (owner for owner in (seat, SHARED) if owner not in taken)
        return next(owners, None) if is_sure and begins and book.setup.rules.shape.has_owners else None

    def _name(self, taken_for: int, seat: int) -> None:
        """Whoever was taken for the one player is the other, and so on round the table."""
        change, arms = self._change, self._arms
        names = arms.seats.rename(taken_for, seat)
        self._note_the_nearest_seat()
        evidence, order = change.notes.arms, arms.seats.order
        places = order.index(seat) - order.index(taken_for)
        # If the seats had names already, the table is correcting them.
        named = evidence.named(places, is_a_correction=arms.are_named)
        change.notes = replace(change.notes, arms=named)
        arms.are_named = True
        played = change.book.match.open_round
        if played and named != evidence and places:
            moves = {key: move for key, move in played.events.items() if isinstance(move, Move) and move.assumed}
            untold = {key: move for key, move in moves.items() if not evidence.is_told(key, move)}
            change.amend({key: _renamed(move, names) for key, move in untold.items()})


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
