"""A match is its events: table, turn and score all come from replaying them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace

from companion.game.choices import LaterOpening, TieBreak
from companion.game.events import EndsMatch, Event, NewRound, RosterChange
from companion.game.matches.roster import Roster
from companion.game.reasons import Answer, Fault, Refusal, because
from companion.game.rounds.round import Round
from companion.game.rounds.scoring import Outcome, score
from companion.game.seating import Setup

MOST_EVENTS_IN_A_ROUND = 1000


@dataclass(frozen=True)
class PlayedRound:
    state: Round
    outcome: Outcome
    events: dict[int, Event]
    totals: tuple[int, ...]  # after it
    counts: bool  # False for a round played after the match was over
    changes: dict[int, RosterChange]  # those that came just before it


@dataclass(frozen=True)
class _Bookmark:
    """The match as it stood just before a round began, from which a replay can go on."""

    events: int
    faults: int
    standing: tuple[Setup, tuple[int, ...], tuple[int, ...], tuple[int, ...]]
    changes: dict[int, RosterChange]


@contextmanager
def _blaming(event_id: int | None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.event = event_id
        raise


class Match:
    def __init__(self, setup: Setup) -> None:
        self.first_setup = self.setup = setup  # `setup` is the table as it now is
        self.rounds: list[PlayedRound] = []
        self.changes: dict[int, RosterChange] = {}  # since the last round
        self.totals = setup.starts
        self.winners: tuple[int, ...] = ()
        self.faults: list[Fault] = []
        self.next_openers: tuple[int, ...] = ()  # empty when the tiles decide, or nobody knows
        self._events: list[tuple[int, Event]] = []
        self._bookmarks: list[_Bookmark] = []
        self._decide()

    @property
    def events(self) -> dict[int, Event]:
        return dict(self._events)

    @property
    def next_number(self) -> int:
        return self.first_setup.rules.first_round + len(self.rounds)

    @property
    def open_round(self) -> PlayedRound | None:
        is_open = self.rounds and not self.rounds[-1].outcome.is_scored and not self.changes
        return self.rounds[-1] if is_open else None

    @property
    def running_totals(self) -> tuple[int, ...]:
        """With what the unfinished round has brought so far."""
        is_pending = self.rounds and not self.rounds[-1].outcome.is_scored and self.rounds[-1].counts
        has_counted = self.winners and not self.was_ended_early
        pending = self.rounds[-1].outcome.pending if is_pending and not has_counted else ()
        return tuple(total + (pending[seat] if seat < len(pending) else 0) for seat, total in enumerate(self.totals))

    @property
    def was_ended_early(self) -> bool:
        return any(isinstance(change, EndsMatch) for change in self.changes.values())

    @property
    def leaders(self) -> tuple[int, ...]:
        return self.winners or self._best(self.running_totals)

    @property
    def needs_extra_round(self) -> bool:
        """It would be over but for a tie, which the rules break by playing on."""
        is_due = self.setup.is_at_limit(self.totals) or 0 < self.setup.rules.rounds < self._number_in_play
        return is_due and not self.winners and self.setup.rules.tie_break == TieBreak.EXTRA_ROUND

    @property
    def is_won_on_rounds(self) -> bool:
        level, is_the_rule = self._best(self.running_totals), self.setup.rules.tie_break == TieBreak.ROUNDS_WON
        return is_the_rule and self.winners != level and self.winners == self._with_most_rounds(level)

    @property
    def _number_in_play(self) -> int:
        return self.next_number - bool(self.open_round)

    def is_over(self) -> Answer:
        if not self.winners:
            return Answer(False, because("match-tied" if self.needs_extra_round else "match-goes-on"))
        players, total = self.setup.names(self.winners), self.running_totals[self.winners[0]]
        values = {"players": players, "count": len(players), "total": total}
        return Answer(True, because("match-won-on-rounds" if self.is_won_on_rounds else "match-won", **values))

    def round_of(self, event_id: int) -> PlayedRound | None:
        return next((played for played in reversed(self.rounds) if event_id in played.events), None)

    def joining_total(self, name: str) -> int:
        """The number to write into this player's `Joins`, so that a later correction leaves their start alone."""
        return Roster(self.setup, self.totals).joining_total(name)

    def revised(self, events: Mapping[int, Event], is_strict: bool = False) -> "Match":
        """The match of these events. The rounds that it shares with this one are not played again."""
        items, kept = list(events.items()), max(0, len(self.rounds) - 1)
        while kept and not self._begins_alike(items, self._bookmarks[kept - 1].events):
            kept //= 2
        match = copy(self) if kept else Match(self.first_setup)
        bookmark = self._bookmarks[kept - 1] if kept else None
        if bookmark:
            match.rounds, match._bookmarks, match.changes = self.rounds[:kept], self._bookmarks[:kept], bookmark.changes
            match.faults = self.faults[: bookmark.faults]
            match.setup, match.totals, match.winners, match.next_openers = bookmark.standing
        match._events = items
        match._play_from(bookmark.events if bookmark else 0, is_strict)
        return match

    def _begins_alike(self, items: list[tuple[int, Event]], count: int) -> bool:
        """Up to and with the `round` event that follows `count` events."""
        return items[: count + 1] == self._events[: count + 1]

    def _play_from(self, start: int, is_strict: bool) -> None:
        acts: dict[int, Event] = {}
        before: dict[int, RosterChange] = {}
        after: dict[int, RosterChange] = {}
        for place, (event_id, event) in enumerate(self._events[start:], start):
            if isinstance(event, RosterChange):
                has_begun = any(not isinstance(act, NewRound) for act in acts.values())
                (after if has_begun else before)[event_id] = event
                continue
            if isinstance(event, NewRound) and acts:
                self._add_round(before, acts, after, is_strict)
                standing = (self.setup, self.totals, self.winners, self.next_openers)
                self._bookmarks.append(_Bookmark(place, len(self.faults), standing, self.changes))
                acts, before, after = {}, {}, {}
            elif after and is_strict:
                with _blaming(next(iter(after))):
                    raise Refusal("only-between-rounds")
            acts[event_id] = event
        self._add_round(before, acts, after, is_strict) if acts else self._change(before)

    def _change(self, changes: dict[int, RosterChange]) -> None:
        if not changes:
            return
        roster, rules, was_tied = Roster(self.setup, self.totals), self.setup.rules, self.needs_extra_round
        for event_id, change in changes.items():
            with _blaming(event_id):
                roster.apply(change)
        with _blaming(next(reversed(changes))):
            self.setup, self.totals = roster.result()
        self.changes = self.changes | changes
        is_present = set(self.setup.order).issuperset
        self.next_openers = self.next_openers if is_present(self.next_openers) else ()
        if not self.winners and self.was_ended_early:
            self.winners = self._untied(self._best(self.running_totals))
        elif not self.winners and (self.setup.rules != rules or was_tied):
            self._decide()

    def _add_round(
        self, before: dict[int, RosterChange], events: dict[int, Event], after: dict[int, RosterChange], is_strict: bool
    ) -> None:
        self._change(before)
        with _blaming(next(reversed(self.changes), None)):
            self.setup.check_playable()
        state = Round(self.setup, self.next_number, self.next_openers, is_strict)
        for count, (event_id, event) in enumerate(events.items()):
            try:
                if count > MOST_EVENTS_IN_A_ROUND:
                    raise Refusal("round-too-long", most=MOST_EVENTS_IN_A_ROUND)
                state.apply(event_id, event)
            except Refusal as refusal:
                refusal.event = event_id
                raise
        outcome, counts, earlier = score(state, self.totals), not self.winners, self.totals
        if counts:
            self.totals = tuple(map(sum, zip(earlier, outcome.points, strict=True)))
        self.rounds.append(PlayedRound(state, outcome, events, self.totals, counts, self.changes))
        order = {event_id: place for place, event_id in enumerate(events)}
        self.faults += sorted(outcome.faults, key=lambda fault: order[fault.event])
        self.changes, self.next_openers = {}, self._openers_after(state, outcome)
        if counts:
            self._decide(self._first_to_the_limit(earlier, outcome))
            if self.winners and not outcome.is_scored:
                cut_short = replace(outcome, reason=because("round-cut-short"), is_cut_short=True)
                self.rounds[-1] = replace(self.rounds[-1], outcome=cut_short)
        self._change(after)

    def _best(self, totals: tuple[int, ...]) -> tuple[int, ...]:
        best = (min if self.setup.rules.low_wins else max)(totals[seat] for seat in self.setup.seats)
        return tuple(seat for seat in self.setup.seats if totals[seat] == best)

    def _decide(self, first_to_the_limit: tuple[int, ...] = ()) -> None:
        rules, best = self.setup.rules, self._best(self.totals)
        has_played_all = 0 < rules.rounds < self.next_number and not self.open_round
        plays_on = rules.tie_break == TieBreak.EXTRA_ROUND and len(set(map(self.setup.side, best))) > 1
        if self.setup.is_at_limit(self.totals) or has_played_all:
            self.winners = first_to_the_limit or (() if plays_on else self._untied(best))

    def _untied(self, level: tuple[int, ...]) -> tuple[int, ...]:
        return self._with_most_rounds(level) if self.setup.rules.tie_break == TieBreak.ROUNDS_WON else level

    def _with_most_rounds(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        winners = [set(played.outcome.winners) for played in self.rounds if played.counts]
        won = {seat: sum(not each.isdisjoint(self.setup.side(seat)) for each in winners) for seat in seats}
        return tuple(seat for seat in seats if won[seat] == max(won.values()))

    def _first_to_the_limit(self, before: tuple[int, ...], outcome: Outcome) -> tuple[int, ...]:
        if self.setup.rules.low_wins or self.setup.is_past_limit_on_a_tie(before):
            return ()
        totals = {side: before[side[0]] for side in self.setup.sides}
        for award in outcome.awards:
            side = self.setup.side(award.seat)
            totals[side] += award.points
            if self.setup.limit and totals[side] >= self.setup.limit:
                return () if award.name == "penalty" else side
        return ()

    def _openers_after(self, state: Round, outcome: Outcome) -> tuple[int, ...]:
        opened = state.openers if state.opener is None else (state.opener,)
        is_sure = state.is_certain or not state.steps or state.steps[0].move.player is not None
        match self.setup.rules.later_opening:
            case LaterOpening.NEXT_SEAT if is_sure:
                return tuple(map(self.setup.after, opened))
            case LaterOpening.WINNER if outcome.is_scored or outcome.leaders:
                return outcome.leaders or opened
        return ()


def replay(setup: Setup, events: Iterable[Event] | Mapping[int, Event], *, strict: bool = True) -> Match:
    """Events are numbered from 0 unless they come with ids. If `strict`, an ambiguous play raises Refusal."""
    return Match(setup).revised(events if isinstance(events, Mapping) else dict(enumerate(events)), strict)
