"""A match is its events: table, turn and score all come from replaying them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace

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
    """A round of a match, finished or not, with its events and what they came to."""

    state: Round
    outcome: Outcome
    events: dict[int, Event]
    totals: tuple[int, ...]  # after it
    counts: bool  # False for a round played after the match was over
    changes: dict[int, RosterChange]  # those that came just before it

    @property
    def can_be_replayed(self) -> bool:
        """Whether it has plays and is scored. Before that, a replay could help a player."""
        return self.outcome.is_scored and bool(self.state.table.placed)

    @property
    def totals_before(self) -> tuple[int, ...]:
        if not self.counts:
            return self.totals
        return tuple(total - points for total, points in zip(self.totals, self.outcome.points, strict=True))


@dataclass(frozen=True)
class _Bookmark:
    """The match as it stood just before a round began, from which a replay can go on."""

    events_played: int
    faults_found: int
    setup: Setup
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    next_openers: tuple[int, ...]
    changes: dict[int, RosterChange]


@dataclass
class _RoundEvents:
    """The events from one `NewRound` to the next. A change of the roster takes effect before the round, or after it."""

    changes_before: dict[int, RosterChange] = field(default_factory=dict)
    acts: dict[int, Event] = field(default_factory=dict)
    changes_after: dict[int, RosterChange] = field(default_factory=dict)

    def add_change(self, event_id: int, change: RosterChange) -> None:
        has_begun = any(not isinstance(act, NewRound) for act in self.acts.values())
        if has_begun:
            self.changes_after[event_id] = change
        else:
            self.changes_before[event_id] = change


@contextmanager
def _blaming(event_id: int | None) -> Iterator[None]:
    """Names this event in any Refusal that is raised inside."""
    try:
        yield
    except Refusal as refusal:
        refusal.event = event_id
        raise


class Match:
    """The rounds, totals and winners that some events come to. `replay` makes one, and `revised` the next."""

    def __init__(self, setup: Setup) -> None:
        self.first_setup = setup
        self.setup = setup  # the table as it now is
        self.rounds: list[PlayedRound] = []
        self.changes: dict[int, RosterChange] = {}  # since the last round
        self.totals = setup.starts
        self.winners: tuple[int, ...] = ()
        self.faults: list[Fault] = []
        self.next_openers: tuple[int, ...] = ()  # empty when the tiles decide, or nobody knows
        self._events: list[tuple[int, Event]] = []
        self._bookmarks: list[_Bookmark] = []  # one after each round but the last
        self._decide_winners()

    @property
    def events(self) -> dict[int, Event]:
        return dict(self._events)

    @property
    def next_number(self) -> int:
        """The number of the round after the last one that was begun. A round that is played again keeps its own."""
        if not self.rounds:
            return self.first_setup.rules.first_round
        last = self.rounds[-1]
        return last.state.number if last.outcome.is_void else last.state.number + 1

    @property
    def open_round(self) -> PlayedRound | None:
        """The round that is being played. A change of the roster closes one that was never scored."""
        if not self.rounds or self.changes:
            return None
        last = self.rounds[-1]
        return None if last.outcome.is_scored else last

    @property
    def running_totals(self) -> tuple[int, ...]:
        """The totals, with what the unfinished round has brought so far."""
        totals = list(self.totals)
        # Whoever has joined since that round has nothing pending.
        for seat, points in enumerate(self._pending):
            totals[seat] += points
        return tuple(totals)

    @property
    def was_ended_early(self) -> bool:
        return any(isinstance(change, EndsMatch) for change in self.changes.values())

    @property
    def leaders(self) -> tuple[int, ...]:
        """The winners; until there are any, the players with the best total."""
        return self.winners or self._with_best_total(self.running_totals)

    @property
    def needs_extra_round(self) -> bool:
        """Whether the match would be over but for a tie, which the rules break by playing on."""
        if self.winners or self.setup.rules.tie_break != TieBreak.EXTRA_ROUND:
            return False
        is_past_last_round = 0 < self.setup.rules.rounds < self._number_in_play
        return is_past_last_round or self.setup.is_at_limit(self.totals)

    @property
    def is_won_on_rounds(self) -> bool:
        """Whether the winners were level with others, and won more rounds."""
        if self.setup.rules.tie_break != TieBreak.ROUNDS_WON:
            return False
        level = self._with_best_total(self.running_totals)
        return self.winners != level and self.winners == self._with_most_rounds(level)

    @property
    def _pending(self) -> tuple[int, ...]:
        """What the last round has brought each seat, if that is not yet in the totals and may still count."""
        is_won_by_play = bool(self.winners) and not self.was_ended_early
        if is_won_by_play or not self.rounds or not self.rounds[-1].counts:
            return ()
        outcome = self.rounds[-1].outcome
        return () if outcome.is_scored else outcome.pending

    @property
    def _number_in_play(self) -> int:
        return self.next_number - 1 if self.open_round else self.next_number

    def has_pending_points(self, played: PlayedRound) -> bool:
        """Whether this round has brought points that only `running_totals` holds."""
        return played is self.rounds[-1] and any(self._pending)

    def is_over(self) -> Answer:
        if not self.winners:
            return Answer(False, because("match-tied" if self.needs_extra_round else "match-goes-on"))
        code = "match-won-on-rounds" if self.is_won_on_rounds else "match-won"
        players = self.setup.names(self.winners)
        total = self.running_totals[self.winners[0]]
        return Answer(True, because(code, players=players, count=len(players), total=total))

    def round_of(self, event_id: int) -> PlayedRound | None:
        """The round in which an event happened. None for one between rounds."""
        return next((played for played in reversed(self.rounds) if event_id in played.events), None)

    def joining_total(self, name: str) -> int:
        """The number to write into this player's `Joins`, so that a later correction leaves their start alone."""
        return Roster(self.setup, self.totals).joining_total(name)

    def revised(self, events: Mapping[int, Event], is_strict: bool = False) -> "Match":
        """The match of these events. The rounds that it shares with this one are not played again."""
        numbered = list(events.items())
        if shared := self._count_shared_rounds(numbered):
            match = self._rewound_to(shared)
            start = self._bookmarks[shared - 1].events_played
        else:
            match = Match(self.first_setup)
            start = 0
        match._events = numbered
        match._play_from(start, is_strict)
        return match

    def _count_shared_rounds(self, numbered: list[tuple[int, Event]]) -> int:
        """How many of the first rounds these events surely leave as they are. It halves its guess until that holds."""
        rounds = max(0, len(self.rounds) - 1)
        while rounds:
            # The `NewRound` that closes the last of them must be the same too.
            length = self._bookmarks[rounds - 1].events_played + 1
            if numbered[:length] == self._events[:length]:
                break
            rounds //= 2
        return rounds

    def _bookmark(self, events_played: int) -> _Bookmark:
        return _Bookmark(
            events_played, len(self.faults), self.setup, self.totals, self.winners, self.next_openers, self.changes
        )

    def _rewound_to(self, rounds: int) -> "Match":
        """A copy of the match as it stood after so many rounds."""
        bookmark = self._bookmarks[rounds - 1]
        match = copy(self)
        match.rounds = self.rounds[:rounds]
        match._bookmarks = self._bookmarks[:rounds]
        match.faults = self.faults[: bookmark.faults_found]
        match.setup = bookmark.setup
        match.totals = bookmark.totals
        match.winners = bookmark.winners
        match.next_openers = bookmark.next_openers
        match.changes = bookmark.changes
        return match

    def _play_from(self, start: int, is_strict: bool) -> None:
        gathered = _RoundEvents()
        for place, (event_id, event) in enumerate(self._events[start:], start):
            if isinstance(event, RosterChange):
                gathered.add_change(event_id, event)
                continue
            if isinstance(event, NewRound) and gathered.acts:
                self._play_gathered(gathered, is_strict)
                self._bookmarks.append(self._bookmark(place))
                gathered = _RoundEvents()
            elif gathered.changes_after and is_strict:
                with _blaming(next(iter(gathered.changes_after))):
                    raise Refusal("only-between-rounds")
            gathered.acts[event_id] = event
        self._play_gathered(gathered, is_strict)

    def _play_gathered(self, gathered: _RoundEvents, is_strict: bool) -> None:
        self._change_roster(gathered.changes_before)
        if gathered.acts:
            self._add_round(gathered.acts, is_strict)
        self._change_roster(gathered.changes_after)

    def _change_roster(self, changes: dict[int, RosterChange]) -> None:
        if not changes:
            return
        old_rules = self.setup.rules
        was_tied = self.needs_extra_round
        roster = Roster(self.setup, self.totals)
        for event_id, change in changes.items():
            with _blaming(event_id):
                roster.apply(change)
        with _blaming(next(reversed(changes))):
            self.setup, self.totals = roster.result()
        # A new dict, since a bookmark may hold the old one.
        self.changes = self.changes | changes
        if any(seat not in self.setup.order for seat in self.next_openers):
            self.next_openers = ()

        if self.winners:
            return
        if self.was_ended_early:
            self.winners = self._untied(self._with_best_total(self.running_totals))
        elif self.setup.rules != old_rules or was_tied:
            self._decide_winners()

    def _add_round(self, events: dict[int, Event], is_strict: bool) -> None:
        state = self._round_from(events, is_strict)
        totals_before = self.totals
        outcome = score(state, totals_before)
        counts = not self.winners
        if counts:
            self.totals = tuple(total + points for total, points in zip(totals_before, outcome.points, strict=True))
        self.rounds.append(PlayedRound(state, outcome, events, self.totals, counts, self.changes))
        place_of = {event_id: place for place, event_id in enumerate(events)}
        self.faults += sorted(outcome.faults, key=lambda fault: place_of[fault.event])
        self.changes = {}
        self.next_openers = self._openers_after(state, outcome)
        if counts:
            self._decide_winners(self._first_to_the_limit(totals_before, outcome))
            if self.winners and not outcome.is_scored:
                cut_short = replace(outcome, reason=because("round-cut-short"), is_cut_short=True)
                self.rounds[-1] = replace(self.rounds[-1], outcome=cut_short)

    def _round_from(self, events: dict[int, Event], is_strict: bool) -> Round:
        last_change = next(reversed(self.changes), None)
        with _blaming(last_change):
            self.setup.check_playable()
        state = Round(self.setup, self.next_number, self.next_openers, is_strict)
        for count, (event_id, event) in enumerate(events.items()):
            # Not `_blaming`: a context manager for each move would slow a long replay.
            try:
                if count > MOST_EVENTS_IN_A_ROUND:
                    raise Refusal("round-too-long", most=MOST_EVENTS_IN_A_ROUND)
                state.apply(event_id, event)
            except Refusal as refusal:
                refusal.event = event_id
                raise
        return state

    def _decide_winners(self, first_to_the_limit: tuple[int, ...] = ()) -> None:
        """Sets `winners`, if the limit is reached or the last round played."""
        rules = self.setup.rules
        has_played_all = 0 < rules.rounds < self.next_number and not self.open_round
        if not (has_played_all or self.setup.is_at_limit(self.totals)):
            return
        best = self._with_best_total(self.totals)
        plays_on = rules.tie_break == TieBreak.EXTRA_ROUND and self.setup.count_sides(best) > 1
        if first_to_the_limit:
            self.winners = first_to_the_limit
        elif not plays_on:
            self.winners = self._untied(best)

    def _with_best_total(self, totals: tuple[int, ...]) -> tuple[int, ...]:
        at_the_table = [totals[seat] for seat in self.setup.seats]
        best = min(at_the_table) if self.setup.rules.low_wins else max(at_the_table)
        return tuple(seat for seat in self.setup.seats if totals[seat] == best)

    def _untied(self, level: tuple[int, ...]) -> tuple[int, ...]:
        """The winners among players whose totals are equal."""
        if self.setup.rules.tie_break == TieBreak.ROUNDS_WON:
            return self._with_most_rounds(level)
        return level

    def _with_most_rounds(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        won = {seat: self._count_rounds_won(self.setup.side(seat)) for seat in seats}
        most = max(won.values())
        return tuple(seat for seat in seats if won[seat] == most)

    def _count_rounds_won(self, side: tuple[int, ...]) -> int:
        counted = (played.outcome for played in self.rounds if played.counts)
        return sum(any(seat in outcome.winners for seat in side) for outcome in counted)

    def _first_to_the_limit(self, totals_before: tuple[int, ...], outcome: Outcome) -> tuple[int, ...]:
        """The side that reached the limit first in this round, where that wins the match.

        A penalty is paid to all the rivals at once, so nobody is first by one.
        """
        limit = self.setup.limit
        if not limit or self.setup.rules.low_wins or self.setup.is_past_limit_on_a_tie(totals_before):
            return ()
        totals = {side: totals_before[side[0]] for side in self.setup.sides}
        for award in outcome.awards:
            side = self.setup.side(award.seat)
            totals[side] += award.points
            if totals[side] >= limit:
                return () if award.name == "penalty" else side
        return ()

    def _openers_after(self, state: Round, outcome: Outcome) -> tuple[int, ...]:
        """Who may open the round after this one."""
        if outcome.is_void:
            return state.openers
        opened = state.openers if state.opener is None else (state.opener,)
        began_with_unknown_player = not state.is_certain and bool(state.steps) and state.steps[0].move.player is None
        match self.setup.rules.later_opening:
            case LaterOpening.NEXT_SEAT if not began_with_unknown_player:
                return tuple(map(self.setup.after, opened))
            case LaterOpening.WINNER if outcome.is_scored or outcome.leaders:
                return outcome.leaders or opened
        return ()


def replay(setup: Setup, events: Iterable[Event] | Mapping[int, Event], *, strict: bool = True) -> Match:
    """The match that these events come to. They are numbered from 0 unless they come with ids.

    If `strict`, an ambiguous play raises Refusal.
    """
    numbered = events if isinstance(events, Mapping) else dict(enumerate(events))
    return Match(setup).revised(numbered, strict)
