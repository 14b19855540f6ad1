"""One round of the score sheet, open to correction. Each correction is one step of undo."""

from dataclasses import replace

from companion.game import Blocks, Bonus, Draw, Event, Holds, Pass, Penalty, Play, Tile
from companion.game.choices import Block
from companion.game.match import PlayedRound, replay
from companion.game.reasons import Fault, FaultKind, Refusal
from companion.game.scoring import Ending
from companion.scorekeeper import Scorekeeper

_PROVED = (FaultKind.FALSE_DRAW, FaultKind.FALSE_PASS, FaultKind.WRONG_OPENING)


class RoundSheet:
    def __init__(self, keeper: Scorekeeper, index: int) -> None:
        self._keeper, self._index = keeper, index

    @property
    def played(self) -> PlayedRound:
        if self._index >= len(self._keeper.match.rounds):
            raise Refusal("no-such-event")
        return self._keeper.match.rounds[self._index]

    @property
    def declared(self) -> dict[int, Bonus | Penalty]:
        return {key: event for key, event in self.played.events.items() if isinstance(event, Bonus | Penalty)}

    @property
    def has_blocker(self) -> bool:
        return self.played.state.rules.block == Block.BLOCKER and self.played.outcome.ended == Ending.BLOCKED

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

    def hand(self, seat: int) -> Holds | None:
        return self.played.outcome.hands.get(seat)

    def photo(self, seat: int) -> bytes | None:
        """Of that player's hand, or else of any."""
        hands = sorted(self.played.outcome.hands.values(), key=lambda hand: hand.player != seat)
        return self._keeper.store.photo(next((hand.photo for hand in hands if hand.photo), None))

    def type_total(self, seat: int, pips: int) -> None:
        self._put(replace(self.hand(seat) or Holds(seat), tiles=(), pips=pips))

    def mark_out(self, seat: int) -> None:
        self._put(Holds(seat))

    def put_tile(self, seat: int, place: int, pips: tuple[int, int] | None) -> None:
        """Replaces or, with no pips, deletes the tile at that place in a hand. One place past the last adds a tile."""
        hand = self.hand(seat) or Holds(seat)
        self._put(
            replace(hand, tiles=(*hand.tiles[:place], *([Tile(*pips)] if pips else []), *hand.tiles[place + 1 :]))
        )

    def name_blocker(self, seat: int) -> None:
        self._add(Blocks(seat))

    def add_bonus(self, seat: int, name: str) -> None:
        self._add(Bonus(seat, name))

    def remove(self, event: int) -> None:
        self._keeper.take_back(event)

    def delete(self) -> None:
        self._keeper.amend(dict.fromkeys(self.played.events))

    def credit(self, event: int, seat: int) -> None:
        if isinstance(move := self.played.events.get(event), Play | Draw | Pass):
            self._keeper.correct(event, replace(move, player=seat, assumed=True))

    def correct_play(self, event: int, pips: tuple[int, int]) -> None:
        if isinstance(play := self.played.events.get(event), Play):
            self._keeper.correct(event, replace(play, pips=pips, backwards=False))

    def confirm_players(self) -> None:
        self._keeper.confirm_players(self._index)

    def _put(self, hand: Holds) -> None:
        shown = self.played.state.hands
        # Only one player goes out, so the hand of the one who was thought to must be given anew.
        others_out = (key for key, other in shown.values() if other.is_empty and other.player != hand.player)
        changes: dict[int, Event | None] = dict.fromkeys(others_out if hand.is_empty else ())
        if hand.player in shown:
            self._keeper.amend(changes | {shown[hand.player][0]: hand})
        else:
            self._add(hand, changes)

    def _add(self, event: Event, changes: dict[int, Event | None] | None = None) -> None:
        self._keeper.amend(changes or {}, [event], self._keeper.end_of_round(next(iter(self.played.events))))
