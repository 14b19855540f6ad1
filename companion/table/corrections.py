"""One round of the score sheet, open to correction. Each correction is one step of undo."""

from dataclasses import replace

from companion.game import Blocks, Bonus, Draw, Event, Holds, Pass, Penalty, Play, Scores, Tile
from companion.game.choices import Block
from companion.game.matches.match import replay
from companion.game.reasons import Fault, FaultKind, Refusal
from companion.game.rounds.bonuses import FOR_GOING_OUT, ONCE_A_ROUND, OUT
from companion.game.rounds.scoring import Ending
from companion.scorekeeper import Scorekeeper
from companion.table import commands as do
from companion.table.count.seat_of_a_photo import taken_from, turned
from companion.table.count.typed import ask_first, query_hand, query_score
from companion.table.notes import Notes

_PROVED = (FaultKind.FALSE_DRAW, FaultKind.FALSE_PASS, FaultKind.WRONG_OPENING, FaultKind.CLOSED_TRAIN)


class WrittenRound:
    """As the log now has it."""

    def __init__(self, keeper: Scorekeeper, index: int) -> None:
        if index not in range(len(keeper.match.rounds)):
            raise Refusal("no-such-event")
        self._keeper, self.index, self.played = keeper, index, keeper.match.rounds[index]

    @property
    def declared(self) -> dict[int, Bonus | Penalty]:
        return {key: event for key, event in self.played.events.items() if isinstance(event, Bonus | Penalty)}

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
        played = self.played
        events = [replace(e, assumed=False) if isinstance(e, Play | Draw | Pass) else e for e in played.events.values()]
        faults = replay(played.state.setup, events, strict=False).faults
        is_out_of_step = any(fault.kind in (FaultKind.HAND_SIZE, FaultKind.OUT_OF_TURN) for fault in faults)
        return bool(played.state.hands) and played.state.is_counted and not is_out_of_step

    @property
    def photos(self) -> list[str]:
        """Those that are still stored."""
        scored = self.played.state.scored
        names = [hand.photo for hand in self.played.outcome.hands.values()] + ([scored[1].photo] if scored else [])
        return [name for name in dict.fromkeys(names) if name and self._keeper.store.photo(name)]

    @property
    def taken_from(self) -> int | None:
        """The seat from which the whole table was photographed, if it was."""
        in_photos = Notes(self._keeper.store, self._keeper.id).hands_in_photos
        photos = [hand.photo for hand in self.played.outcome.hands.values() if hand.photo and hand.photo in in_photos]
        return taken_from(self.played, in_photos[photos[0]]) if photos else None

    @property
    def may_get_bonus_for_going_out(self) -> int | None:
        """Where the lowest total wins, some tables take points off whoever went out."""
        outcome = self.played.outcome
        is_due = outcome.ended is Ending.OUT and all(award.name != OUT for award in outcome.awards)
        return outcome.leaders[0] if self.played.state.rules.low_wins and outcome.is_scored and is_due else None

    def hand(self, seat: int) -> Holds | None:
        return self.played.outcome.hands.get(seat)

    def pips(self, hand: Holds) -> int:
        return hand.pips or sum(map(self.played.state.rules.worth, hand.tiles))

    def bonus_choices(self, seat: int) -> list[str]:
        """Those that this player's side can still be given."""
        outcome = self.played.outcome
        is_out = outcome.ended is Ending.OUT and seat in outcome.winners
        paid = {award.name for award in (*outcome.awards, *outcome.withheld) if award.name in ONCE_A_ROUND}
        return [n for n in self.played.state.rules.bonuses if n not in paid and (is_out or n not in FOR_GOING_OUT)]

    def handle(self, command: do.Correction) -> None:
        keeper, events = self._keeper, self.played.events
        if (seat := getattr(command, "seat", None)) not in (None, *self.played.state.setup.order):
            raise Refusal("no-such-seat", seat=seat)
        match command:
            case do.CorrectTotal():
                self._put_total(command)
            case do.CorrectOut():
                self._put(Holds(command.seat))
            case do.CorrectTile():
                hand, place = self.hand(command.seat) or Holds(command.seat), command.place
                tiles = (
                    *hand.tiles[:place],
                    *([Tile(*command.pips)] if command.pips else []),
                    *hand.tiles[place + 1 :],
                )
                self._put(replace(hand, tiles=tiles, pips=None))
            case do.CorrectScore():
                self._put_score(command)
            case do.CorrectSeat() if (wrong := self.taken_from) is not None:
                keeper.amend(turned(self.played, wrong, command.seat) if wrong != command.seat else {})
            case do.CorrectBlocker():
                self._add(Blocks(command.seat))
            case do.AddBonus() if command.name in self.bonus_choices(command.seat):
                self._add(Bonus(command.seat, command.name))
            case do.AddBonus() if command.name == OUT and command.seat == self.may_get_bonus_for_going_out:
                self._add(Bonus(command.seat, OUT, command.points))
            case do.AddBonus():
                raise Refusal("bonus-not-earned")
            case do.DeleteEvent() if isinstance(events.get(command.event), Bonus | Penalty | Play | Draw | Pass):
                keeper.take_back(command.event)
            case do.DeleteRound():
                keeper.amend(dict.fromkeys(events))
            case do.CreditMove() if isinstance(move := events.get(command.event), Play | Draw | Pass):
                keeper.correct(command.event, replace(move, player=command.seat, assumed=True))
            case do.CorrectPlay() if isinstance(play := events.get(command.event), Play):
                keeper.correct(command.event, replace(play, pips=command.pips, backwards=False))
            case do.ConfirmPlayers():
                keeper.confirm_players(self.index)
            case _:
                raise Refusal("no-such-event")

    def _put_total(self, command: do.CorrectTotal) -> None:
        seat, pips, hand = command.seat, command.pips, self.hand(command.seat) or Holds(command.seat)
        if not command.is_sure:
            others = sum(self.pips(other) for other in self.played.outcome.hands.values() if other.player != seat)
            went_out = do.CorrectOut(command.match, command.entries, self.index, seat)
            query = query_hand(self.played.state, seat, pips, others, hand.pooled)
            ask_first(query, replace(command, is_sure=True), went_out)
        self._put(replace(hand, tiles=() if pips else (Tile(0, 0),), pips=pips or None))

    def _put_score(self, command: do.CorrectScore) -> None:
        """One number in place of whatever ended the round."""
        state = self.played.state
        if not command.is_sure:
            ask_first(query_score(state, command.seat, command.points), replace(command, is_sure=True))
        photo = state.scored[1].photo if state.scored else None
        scores = Scores(command.seat, state.rules.rounded(command.points), state.rules.pairs, photo)
        if state.scored:
            self._keeper.correct(state.scored[0], scores)
        else:
            self._add(scores, dict.fromkeys(key for key, _ in state.hands.values()))

    def _put(self, hand: Holds) -> None:
        shown = self.played.state.hands
        # Only one player goes out, so the hand of the one who was thought to must be given anew.
        others_out = (key for key, other in shown.values() if other.is_empty and other.player != hand.player)
        changes: dict[int, Event | None] = dict.fromkeys(others_out if hand.is_empty else ())
        changes |= {scored[0]: None} if (scored := self.played.state.scored) else {}
        if hand.player in shown:
            self._keeper.amend(changes | {shown[hand.player][0]: hand})
        else:
            self._add(hand, changes)

    def _add(self, event: Event, changes: dict[int, Event | None] | None = None) -> None:
        self._keeper.amend(changes or {}, [event], self._keeper.end_of_round(next(iter(self.played.events))))
