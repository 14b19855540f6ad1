"""One round of the score sheet, open to correction. Each correction is one step of undo."""

from dataclasses import replace

from companion.flows.typed import query_hand, query_score
from companion.game import Blocks, Bonus, Draw, Event, Holds, Pass, Penalty, Play, Scores, Tile
from companion.game.bonuses import FOR_GOING_OUT, ONCE_A_ROUND
from companion.game.choices import Block
from companion.game.match import PlayedRound, replay
from companion.game.reasons import Fault, FaultKind, Reason, Refusal
from companion.game.scoring import Ending
from companion.scorekeeper import Scorekeeper

_PROVED = (FaultKind.FALSE_DRAW, FaultKind.FALSE_PASS, FaultKind.WRONG_OPENING, FaultKind.CLOSED_TRAIN)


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
        scored = self.played.state.scored
        photos = [hand.photo for hand in hands] + ([scored[1].photo] if scored else [])
        return self._keeper.store.photo(next(filter(None, photos), None))

    def query(self, seat: int, pips: int) -> Reason | None:
        """What to ask before this total is typed in."""
        state, hands = self.played.state, self.played.outcome.hands
        others = sum(
            hand.pips or sum(map(state.rules.worth, hand.tiles)) for hand in hands.values() if hand.player != seat
        )
        return query_hand(state, seat, pips, others, seat in hands and hands[seat].pooled)

    def type_total(self, seat: int, pips: int) -> None:
        """0 is the 0-0."""
        self._put(replace(self.hand(seat) or Holds(seat), tiles=() if pips else (Tile(0, 0),), pips=pips or None))

    def query_score(self, seat: int, points: int) -> Reason | None:
        return query_score(self.played.state, seat, points)

    def score_side(self, seat: int, points: int) -> None:
        """One number in place of whatever ended the round."""
        state = self.played.state
        scores = Scores(seat, points, state.rules.pairs, state.scored[1].photo if state.scored else None)
        if state.scored:
            self._keeper.correct(state.scored[0], scores)
        else:
            self._add(scores, dict.fromkeys(key for key, _ in state.hands.values()))

    def bonus_choices(self, seat: int) -> list[str]:
        """Those that this player's side can still be given."""
        outcome = self.played.outcome
        is_out = outcome.ended is Ending.OUT and seat in outcome.winners
        paid = {award.name for award in outcome.awards if award.name in ONCE_A_ROUND}
        return [n for n in self.played.state.rules.bonuses if n not in paid and (is_out or n not in FOR_GOING_OUT)]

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
        if name not in self.bonus_choices(seat):
            raise Refusal("bonus-not-earned")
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
        changes |= {scored[0]: None} if (scored := self.played.state.scored) else {}
        if hand.player in shown:
            self._keeper.amend(changes | {shown[hand.player][0]: hand})
        else:
            self._add(hand, changes)

    def _add(self, event: Event, changes: dict[int, Event | None] | None = None) -> None:
        self._keeper.amend(changes or {}, [event], self._keeper.end_of_round(next(iter(self.played.events))))
