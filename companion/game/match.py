"""A match is its events: table, turn and score all come from replaying them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from companion.game.choices import LaterOpening
from companion.game.events import Event, NewRound
from companion.game.reasons import Answer, Fault, Refusal, because
from companion.game.round import Round
from companion.game.scoring import Outcome, score
from companion.game.seating import Setup

__all__ = ["Match", "PlayedRound", "Setup", "replay"]

MOST_EVENTS_IN_A_ROUND = 1000


@dataclass(frozen=True)
class PlayedRound:
    state: Round
    outcome: Outcome
    events: dict[int, Event]
    totals: tuple[int, ...]  # after it
    counts: bool  # False for a round played after the match was over


class Match:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.rounds: list[PlayedRound] = []
        self.totals = setup.starts
        self.winners: tuple[int, ...] = ()
        self.faults: list[Fault] = []
        self.next_openers: tuple[int, ...] = ()  # empty when the tiles decide, or nobody knows
        self._decide()

    @property
    def next_number(self) -> int:
        return self.setup.rules.first_round + len(self.rounds)

    @property
    def open_round(self) -> PlayedRound | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].outcome.is_scored else None

    @property
    def running_totals(self) -> tuple[int, ...]:
        """With what the unfinished round has brought so far."""
        pending = self.open_round.outcome.pending if self.open_round and not self.winners else (0,) * len(self.totals)
        return tuple(map(sum, zip(self.totals, pending, strict=True)))

    @property
    def leaders(self) -> tuple[int, ...]:
        return self.winners or self._best(self.running_totals)

    def is_over(self) -> Answer:
        if not self.winners:
            return Answer(False, because("match-goes-on"))
        players, total = self.setup.names(self.winners), self.totals[self.winners[0]]
        return Answer(True, because("match-won", players=players, count=len(players), total=total))

    def add_round(self, events: dict[int, Event], is_strict: bool) -> None:
        state = Round(self.setup, self.next_number, self.next_openers, is_strict)
        for count, (event_id, event) in enumerate(events.items()):
            try:
                if count > MOST_EVENTS_IN_A_ROUND:
                    raise Refusal("round-too-long", most=MOST_EVENTS_IN_A_ROUND)
                state.apply(event_id, event)
            except Refusal as refusal:
                refusal.event = event_id
                raise
        outcome, counts, before = score(state, self.totals), not self.winners, self.totals
        if counts:
            self.totals = tuple(map(sum, zip(before, outcome.points, strict=True)))
        self.rounds.append(PlayedRound(state, outcome, events, self.totals, counts))
        order = {event_id: place for place, event_id in enumerate(events)}
        self.faults += sorted(outcome.faults, key=lambda fault: order[fault.event])
        self.next_openers = self._openers_after(state, outcome)
        if counts:
            self._decide()
            if self.winners and not self.setup.rules.low_wins:
                self.winners = self._first_to_the_limit(before, outcome) or self.winners

    def _best(self, totals: tuple[int, ...]) -> tuple[int, ...]:
        best = min(totals) if self.setup.rules.low_wins else max(totals)
        return tuple(seat for seat in self.setup.seats if totals[seat] == best)

    def _decide(self) -> None:
        rounds, limit = self.setup.rules.rounds, self.setup.limit
        if (limit and max(self.totals) >= limit) or (rounds and self.next_number > rounds and not self.open_round):
            self.winners = self._best(self.totals)

    def _first_to_the_limit(self, before: tuple[int, ...], outcome: Outcome) -> tuple[int, ...]:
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
    rounds: list[dict[int, Event]] = []
    for event_id, event in events.items() if isinstance(events, Mapping) else enumerate(events):
        if isinstance(event, NewRound) or not rounds:
            rounds.append({})
        rounds[-1][event_id] = event
    match = Match(setup)
    for round_events in rounds:
        match.add_round(round_events, strict)
    return match
