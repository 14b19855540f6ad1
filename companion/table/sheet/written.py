"""One round of the score sheet, as the log now has it."""

from dataclasses import replace

from companion.game import Bonus, Holds, Penalty, Ruling
from companion.game.choices import Block
from companion.game.events import Move
from companion.game.matches.match import replay
from companion.game.reasons import Fault, FaultKind, Refusal
from companion.game.rounds.bonuses import FOR_GOING_OUT, ONCE_A_ROUND, OUT
from companion.game.rounds.scoring import Ending
from companion.table.count.photographed import SeenHand, where_seen
from companion.table.count.seat_of_a_photo import taken_from
from companion.table.state import TableState

_PROVED = (FaultKind.FALSE_DRAW, FaultKind.FALSE_PASS, FaultKind.WRONG_OPENING, FaultKind.CLOSED_TRAIN)


class WrittenRound:
    def __init__(self, table: TableState, index: int) -> None:
        if index not in range(len(table.match.rounds)):
            raise Refusal("no-such-event")
        self.index = index
        self.played = table.match.rounds[index]
        self._hands_in_photos, self._seen_hands = table.notes.hands_in_photos, table.notes.seen_hands

    @property
    def declared(self) -> dict[int, Bonus | Penalty]:
        return {key: event for key, event in self.played.events.items() if isinstance(event, Bonus | Penalty)}

    @property
    def rulings(self) -> dict[int, Ruling]:
        return {key: event for key, event in self.played.events.items() if isinstance(event, Ruling)}

    @property
    def accused(self) -> list[int]:
        """The players on whose false pass or draw the table can rule, or has ruled."""
        outcome = self.played.outcome
        proved = outcome.offenders if outcome.is_scored or outcome.is_cut_short else ()
        return list(dict.fromkeys([*outcome.rulings, *proved]))

    @property
    def has_blocker(self) -> bool:
        state = self.played.state
        return state.rules.block == Block.BLOCKER and self.played.outcome.ended == Ending.BLOCKED and not state.scored

    @property
    def proofs(self) -> list[Fault]:
        return [fault for fault in self.played.outcome.faults if fault.kind in _PROVED]

    @property
    def has_assumed_players(self) -> bool:
        state = self.played.state
        return self.played.outcome.is_scored and state.is_counted and not state.is_certain

    @property
    def turn_is_sound(self) -> bool:
        """Whether the assumed players agree with the order of turns and the hands that were left."""
        state, events = self.played.state, self.played.events.values()
        as_if_certain = [replace(event, assumed=False) if isinstance(event, Move) else event for event in events]
        faults = replay(state.setup, as_if_certain, strict=False).faults
        is_out_of_step = any(fault.kind in (FaultKind.HAND_SIZE, FaultKind.OUT_OF_TURN) for fault in faults)
        return bool(state.hands) and state.is_counted and not is_out_of_step

    @property
    def photos(self) -> list[str]:
        """The names of the photos behind its hands or its score. Old ones may no longer be stored."""
        names = [hand.photo for hand in self.played.outcome.hands.values()]
        if scored := self.played.state.scored:
            names.append(scored[1].photo)
        return [name for name in dict.fromkeys(names) if name]

    @property
    def taken_from(self) -> int | None:
        """The seat from which the whole table was photographed, if it was."""
        photo = next((name for name in self.photos if name in self._hands_in_photos), None)
        return taken_from(self.played, self._hands_in_photos[photo]) if photo else None

    @property
    def may_get_bonus_for_going_out(self) -> int | None:
        """Where the lowest total wins, some tables take points off whoever went out."""
        outcome = self.played.outcome
        is_due = outcome.ended is Ending.OUT and all(award.name != OUT for award in outcome.awards)
        return outcome.leaders[0] if self.played.state.rules.low_wins and outcome.is_scored and is_due else None

    def hand(self, seat: int) -> Holds | None:
        return self.played.outcome.hands.get(seat)

    def where_seen(self, hand: Holds) -> SeenHand | None:
        return where_seen(hand, self.played.outcome.hands.values(), self._seen_hands)

    def pips(self, hand: Holds) -> int:
        return hand.pips or sum(map(self.played.state.rules.worth, hand.tiles))

    def bonus_choices(self, seat: int) -> list[str]:
        """The bonuses that this player's side can still be given."""
        outcome = self.played.outcome
        is_out = outcome.ended is Ending.OUT and seat in outcome.winners
        paid = {award.name for award in (*outcome.awards, *outcome.withheld) if award.name in ONCE_A_ROUND}
        unpaid = (name for name in self.played.state.rules.bonuses if name not in paid)
        return [name for name in unpaid if is_out or name not in FOR_GOING_OUT]
