"""Keeps a table's counts, one for each round, and writes the one that is accepted into the log."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from companion.game.choices import Block, Scoring
from companion.game.events import Blocks, Bonus, Event, Holds, Scores
from companion.game.matches.match import Match
from companion.game.reasons import Refusal, because
from companion.game.rounds.facts import RoundFacts
from companion.game.rounds.round import Round
from companion.game.rounds.sittings import Sittings
from companion.i18n import results
from companion.scorekeeper import Scorekeeper
from companion.storage.settings import MatchNotes, Stored
from companion.table.actors import Actor
from companion.table.aims import Shot, Subject
from companion.table.count import commands as do
from companion.table.count.count import Count, Stated
from companion.table.count.counting import Counting
from companion.table.count.drafts import count_from_json
from companion.table.count.edits import edited, notices
from companion.table.count.seat_of_a_photo import hands_from
from companion.table.count.secrecy import VisibleCount
from companion.table.count.typed import ask_first, query_block, query_score
from companion.table.effects import Announce, Effect, Notify
from companion.table.notes import Lesson, Notes

_MOST_DISMISSED = 12


class _Counts(MatchNotes):
    by_round = Stored[Mapping[int, Count]]("counts", dict[int, Count], {})
    serial = Stored("count-serial", int, 0)


class Counter:
    """A count is on disk after every change, so a killed app comes back to it."""

    def __init__(self, keeper: Scorekeeper, notes: Notes) -> None:
        self._keeper, self._notes, self._stored = keeper, notes, _Counts(keeper.store, keeper.id)
        self._known: tuple[int, Counting] | None = None
        self._discarded: tuple[int, Count] | None = None  # with its round
        if notes.draft:
            with keeper.store.together():
                self.put(count_from_json(notes.draft | {"order": keeper.setup.order}))
                notes.draft = {}

    @property
    def counting(self) -> Counting:
        """Of the round in play. The count of any other waits, in case a Redo brings its round back."""
        version = self._keeper.store.version
        if self._known is None or self._known[0] != version:
            state = self._keeper.round
            count = self._stored.by_round.get(state.number)
            if count is None or count.order != state.setup.order:
                count = Count(self._stored.serial, state.setup.order)
            self._known = (version, Counting(self._keeper.match, state, count))
        return self._known[1]

    @property
    def nearest(self) -> int:
        """The seat from which the table is photographed."""
        seat, order = self._notes.nearest, self._keeper.setup.order
        return seat if seat in order else order[0]

    @property
    def way(self) -> Subject:
        """That in which the match last showed the camera a round."""
        if self._notes.counts_a_pile and not self._keeper.setup.rules.low_wins:
            return Subject.PILE
        return Subject.HAND if self._notes.counts_by_hand else Subject.HANDS

    def facts(self, out: int | None = None, seat: int | None = None) -> RoundFacts:
        """`out` is who is said to have gone out. `seat` is where the camera is thought to be."""
        state, notes = self._keeper.round, self._notes
        # Arms take their names from the seats, so only players that are certain, or that were told, can name those.
        is_followed = bool(state.steps) and state.is_counted and (state.is_certain or notes.follows_turns)
        sizes = {each: state.counts[each] for each in state.setup.order} if is_followed else {}
        if self._keeper.details.is_demo:
            seat = state.setup.order[0]
        if out is not None:
            seat = None  # its owner may well have got up to take the photo
        elif is_followed:
            out = state.out
        played = frozenset(state.table.tiles)
        return RoundFacts(state.setup, played, sizes, out, seat, self.nearest, notes.before_the_gap)

    def forget(self) -> None:
        """What was read may have been rolled back."""
        self._known = None

    def put(self, count: Count) -> None:
        stored, number = self._stored, self._keeper.round.number
        others = {key: other for key, other in stored.by_round.items() if key != number}
        with self._keeper.store.together():
            stored.serial = serial = max(stored.serial, count.serial) + 1
            stored.by_round = others | ({number: replace(count, serial=serial)} if count != count.emptied() else {})

    def clear_for_renumbering(self) -> None:
        """When a round is deleted the later ones move up, and no count may slide into another's place."""
        if self.counting.count.is_begun:
            raise Refusal("count-in-the-way")
        self._stored.by_round = {}

    def handle(self, actor: Actor, command: do.CountCommand | do.TileEdit) -> list[Effect]:
        counting = self.counting
        seen, count = VisibleCount(counting, actor), counting.count
        match command:
            case do.Accept():
                if obstacle := seen.obstacle:
                    raise Refusal(obstacle.code, **obstacle.values)
                if command.points != counting.outcome.points:
                    raise Refusal("changed-meanwhile")
                return self.accept()
            case do.ScoreSide() | do.ScoreBlock():
                return [*self._told(actor, count, count.emptied()), *self._write(_typed_events(counting, command))]
            case do.ChooseWay():
                self._remember(command.way)
                return []
            case do.DiscardCount():
                self._discarded = (command.round, count) if count.is_begun else self._discarded
                self.put(count.emptied())
                done = Notify(actor.id, because("count-discarded"), do.RestoreCount(self._keeper.id, command.round))
                return [*self._told(actor, count, count.emptied()), *[done] * count.is_begun]
            case do.RestoreCount():
                if count.is_begun or self._discarded is None or self._discarded[0] != command.round:
                    raise Refusal("changed-meanwhile")
                changed = self._discarded[1]
            case _:
                changed = edited(seen, command)
        self.put(changed)
        return self._told(actor, count, changed)

    def on_shot(self, actor: Actor, shot: Shot, seat: int | None) -> list[Effect]:
        """`seat` is where that actor sits."""
        from companion.table.count.photos import with_photo  # it needs numpy, which typing a score must not wait for

        counting, keeper, aim = self.counting, self._keeper, shot.aim
        for named in (aim.seat, aim.out):
            if named not in (None, *counting.setup.order):
                raise Refusal("no-such-seat", seat=named)
        photo = keeper.store.add_photo(keeper.id, shot.jpeg)
        changed = with_photo(
            VisibleCount(counting, actor), shot, photo, self.facts(aim.out, seat), self._notes.dismissed
        )
        if aim.out is not None and changed.sittings is None and (changed.is_pile or not changed.has_hand(aim.out)):
            changed = replace(changed, stated=(*(s for s in changed.stated if s.pips), Stated(aim.out, None)))
        if aim.subject is not Subject.HAND or aim.goes_on:
            self._remember(aim.subject)
        self.put(changed)
        return self._told(actor, counting.count, changed)

    def _remember(self, way: Subject) -> None:
        self._notes.counts_by_hand, self._notes.counts_a_pile = way is Subject.HAND, way is Subject.PILE

    def accept(self, has_said_points: bool = False) -> list[Effect]:
        return self._write(self.counting.events, has_said_points)

    def _write(self, events: Sequence[Event], has_said_points: bool = False) -> list[Effect]:
        keeper, notes, counting = self._keeper, self._notes, self.counting
        notes.last_line = frozenset()
        if counting.count.photos:
            from companion.table.count.photos import joints_of_the_line, learned_from

            notes.known_set = learned_from(counting.count, notes.known_set)
            notes.last_line = joints_of_the_line(counting.count, counting.rules)
            notes.dismissed = (*notes.dismissed, *counting.count.swatches_dismissed)[-_MOST_DISMISSED:]
        if counting.count.sittings and any(isinstance(event, Holds) and event.photo for event in events):
            self._note_the_seats(counting, counting.count.sittings)
        self._stored.by_round = {n: count for n, count in self._stored.by_round.items() if n > counting.state.number}
        notes.left_to_people = max(keeper.plays, default=notes.left_to_people)
        keeper.record_in_round(*events)
        notes.tick_off(Lesson.ROUND, keeper.details)
        return [Announce(keeper.id, partial(_score_words, keeper.match, keeper.round, has_said_points))]

    def _note_the_seats(self, counting: Counting, sittings: Sittings) -> None:
        notes, order, count = self._notes, counting.setup.order, counting.count
        notes.nearest = sittings.best.taken_from
        if sittings.before_the_gap is not None:
            notes.before_the_gap = sittings.before_the_gap
        hands = {seat: frozenset(count.holds(seat).tiles) for seat in order}
        photo = next(iter(count.photos))
        notes.hands_in_photos = {**notes.hands_in_photos, photo: hands_from(notes.nearest, order, hands)}

    def _told(self, actor: Actor, before: Count, after: Count) -> list[Effect]:
        return [*notices(before, after, actor, self._keeper.setup.players)]


def _score_words(match: Match, next_round: Round, has_said_points: bool) -> str:
    played = match.rounds[-1]
    points = [] if has_said_points else [results.round_result(played.state.setup, played.outcome)]
    ahead = results.winner(match) if match.winners else results.who_opens(next_round)
    return " ".join([*points, results.totals(match), ahead])


def _typed_events(counting: Counting, command: do.ScoreSide | do.ScoreBlock) -> list[Event]:
    state, rules, sides = counting.state, counting.rules, counting.setup.sides
    if isinstance(command, do.ScoreSide):
        if command.seat not in state.setup.order or not set(command.bonuses) <= set(counting.bonuses_for_going_out):
            raise Refusal("changed-meanwhile")
        if not command.is_sure:
            ask_first(query_score(state, command.seat, command.points), replace(command, is_sure=True))
        bonuses = (Bonus(command.seat, name) for name in sorted(set(command.bonuses)))
        return [Scores(command.seat, rules.rounded(command.points), rules.pairs), *bonuses]
    if not rules.pairs or (command.winner is None) != (rules.block == Block.PAIR_TOTAL):
        raise Refusal("changed-meanwhile")
    pips = {sides[0][0]: command.first, sides[1][0]: command.second}
    if not command.is_sure:
        ask_first(query_block(state, pips), replace(command, is_sure=True))
    if command.winner is None:
        return [Holds(seat, pips=own, pooled=True) for seat, own in pips.items()]
    if command.winner not in pips:
        raise Refusal("no-such-seat", seat=command.winner)
    own_share = {Scoring.ALL: 0, Scoring.OPPONENTS: 1, Scoring.DIFFERENCE: 2}.get(rules.scoring, 0)
    points = rules.rounded(max(0, sum(pips.values()) - own_share * pips[command.winner]))
    return [Scores(command.winner, points, pooled=True), Blocks(command.winner)]
