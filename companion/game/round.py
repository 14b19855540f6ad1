"""One round, move by move: the table, the turn, the counts, and the faults that show at once."""

from dataclasses import dataclass

from companion.game.choices import LaterOpening, Opening, Stuck
from companion.game.events import Blocks, Bonus, Draw, Event, Holds, Move, Pass, Penalty, Play
from companion.game.reasons import Answer, Fault, FaultKind, Reason, Refusal, because
from companion.game.rules import LARGEST_NUMBER
from companion.game.seating import Setup
from companion.game.table import Table
from companion.game.tiles import Tile


@dataclass(frozen=True)
class Step:
    """A move as it was made."""

    event: int
    move: Move
    ends: tuple[int, ...]  # before it
    is_claim: bool = False  # a draw or pass in good order, by which the player says "nothing fits"
    end_sum: int = 0  # after it
    is_clean: bool = True


class Round:
    def __init__(self, setup: Setup, number: int = 1, openers: tuple[int, ...] = (), is_strict: bool = True) -> None:
        self.setup, self.rules, self.number = setup, setup.rules, number
        self.openers = openers  # who may open; empty when the tiles decide, or nobody knows
        self.table = Table(setup.rules)
        self.counts = [setup.hand_size] * len(setup.players)
        self.boneyard = 0 if self.rules.stuck == Stuck.PASS else setup.undealt
        self.turn: int | None = openers[0] if len(openers) == 1 else None
        self.steps: list[Step] = []
        self.hands: dict[int, tuple[int, Holds]] = {}  # by seat, with the event's id
        self.declared: list[Bonus | Penalty] = []
        self.faults: list[Fault] = []
        self.blocker: int | None = None
        self.out: int | None = None
        self.is_certain = True  # every move's player is known
        self.is_counted = self.rules.is_refereed  # every move has a player, known or assumed
        self._is_strict = is_strict
        self._passes = 0

    @property
    def opening(self) -> Opening:
        return self.rules.opening if self.number == 1 or self.rules.later_opening == LaterOpening.SAME else Opening.ANY

    @property
    def opening_tile(self) -> Tile | None:
        """The tile that must open, where the rules or a full deal fix it."""
        top = self.rules.highest
        if self.opening == Opening.ROUND_DOUBLE:
            return Tile(*[top - (self.number - 1) % (top + 1)] * 2)
        return Tile(top, top) if self.opening != Opening.ANY and not self.setup.undealt else None

    @property
    def opener(self) -> int | None:
        return next((step.move.player for step in self.steps if isinstance(step.move, Play)), None)

    @property
    def is_blocked(self) -> bool:
        has_stopped = self.table.is_locked and (self.rules.stop_at_lock or not self.boneyard)
        return self.out is None and (has_stopped or (self.is_counted and self._passes >= len(self.counts)))

    def can_play(self, tile: Tile) -> Answer:
        """May this tile be played now? `table.fits(tile)` gives the places."""
        if tile not in self.rules.tiles:
            return Answer(False, because("not-in-set", tile=tile, highest=self.rules.highest))
        if self.out is not None and tile not in self.table.tiles:
            return Answer(False, because("round-out", player=self.setup.players[self.out]))
        if not self.table.placed:
            if self.opening_tile not in (None, tile):
                return Answer(False, because("must-open-with", tile=self.opening_tile))
            return Answer(True, because("may-open", tile=tile))
        return self.table.can_play(tile)

    def is_locked(self) -> Answer:
        ends = sorted(set(self.table.ends))
        if not self.table.is_locked:
            return Answer(False, because("not-locked", ends=ends) if ends else because("no-chain"))
        if self.boneyard and not self.rules.stop_at_lock:
            return Answer(True, because("locked-draw", count=self.boneyard))
        return Answer(True, because("locked", ends=ends))

    def apply(self, event_id: int, event: Event) -> None:
        seat = getattr(event, "player", None)
        if seat is not None and seat not in self.setup.seats:
            raise Refusal("no-such-seat", seat=seat)
        match event:
            case Play():
                self._play(event_id, event)
            case Draw() | Pass():
                self._draw_or_pass(event_id, event)
            case Holds():
                self._show(event_id, event)
            case Blocks():
                self.blocker = event.player
            case Bonus() | Penalty():
                self._declare(event)

    def fault(self, kind: FaultKind, event: int, seat: int | None, reason: Reason, *proof: Tile) -> None:
        self.faults.append(Fault(kind, event, seat, reason, proof))

    def _play(self, event_id: int, play: Play) -> None:
        ends, faults = tuple(self.table.ends), len(self.faults)
        placed = self.table.place(event_id, play, self._is_strict)
        culprit = None if play.assumed else play.player
        if placed.slot is None:
            self._note_certainty(play)
            self._check_opening(event_id, play, culprit)
        else:
            self._check_turn(event_id, play)
        for kind, reason in self.table.faults_of(placed):
            self.fault(kind, event_id, culprit, reason, *([] if kind is FaultKind.BRANCH else [play.tile]))
        is_clean = len(self.faults) == faults
        self.steps.append(
            Step(event_id, self.table.spelled_out(play, placed), ends, False, self.table.end_sum, is_clean)
        )
        self._passes = 0
        self.turn = None if play.player is None else self.setup.after(play.player)
        if play.player is not None:
            self.counts[play.player] -= 1
            if self.is_counted and self.counts[play.player] == 0 and self.out is None:
                self.out = play.player

    def _check_opening(self, event_id: int, play: Play, culprit: int | None) -> None:
        if culprit is None:
            return  # a camera that joins mid-round does not know which tile came first
        if self.opening_tile not in (None, play.tile):
            self.fault(FaultKind.WRONG_OPENING, event_id, culprit, because("must-open-with", tile=self.opening_tile))
        elif self.openers and culprit not in self.openers:
            reason = because("wrong-opener", player=self.setup.players[culprit], right=self.setup.names(self.openers))
            self.fault(FaultKind.WRONG_OPENING, event_id, culprit, reason)

    def _note_certainty(self, move: Move) -> None:
        self.is_certain &= move.player is not None and not move.assumed
        self.is_counted &= move.player is not None

    def _check_turn(self, event_id: int, move: Move) -> bool:
        self._note_certainty(move)
        last = self.steps[-1].move if self.steps else move
        if not self.rules.is_refereed or move.player is None or move.assumed or last.player is None or last.assumed:
            return True
        player = self.setup.players[move.player]
        if self.out is not None and self.is_certain:
            reason = because("after-the-end", player=player, out=self.setup.players[self.out])
        elif self.turn is not None and self.turn != move.player:
            reason = because("out-of-turn", player=player, right=self.setup.players[self.turn])
        else:
            return True
        self.fault(FaultKind.OUT_OF_TURN, event_id, move.player, reason)
        return False

    def _draw_or_pass(self, event_id: int, move: Draw | Pass) -> None:
        is_in_order = self._check_turn(event_id, move)
        last = self.steps[-1].move if self.steps else None
        has_had_its_draw = self.rules.stuck == Stuck.DRAW_ONE_AND_PLAY and last == Draw(move.player, move.assumed)
        may_draw = self.boneyard > 0 and not has_had_its_draw
        if isinstance(move, Draw) != may_draw and self.rules.is_refereed:
            is_in_order = False
            if self.is_certain and move.player is not None:
                player = self.setup.players[move.player]
                if isinstance(move, Draw):
                    self.fault(FaultKind.FALSE_DRAW, event_id, move.player, because("nothing-to-draw", player=player))
                elif not (self.rules.stop_at_lock and self.table.is_locked):
                    reason = because("must-draw", player=player, count=self.boneyard)
                    self.fault(FaultKind.MUST_DRAW, event_id, move.player, reason)
        self.steps.append(Step(event_id, move, tuple(self.table.ends), is_in_order and self.rules.is_refereed))
        self._passes = self._passes + 1 if isinstance(move, Pass) and not self.boneyard else 0
        if isinstance(move, Draw):
            self.boneyard = max(0, self.boneyard - 1)
        if move.player is not None:
            self.counts[move.player] += isinstance(move, Draw)
            keeps_turn = isinstance(move, Draw) and self.rules.stuck in (Stuck.DRAW_UNTIL_ABLE, Stuck.DRAW_ONE_AND_PLAY)
            self.turn = move.player if keeps_turn else self.setup.after(move.player)
        if move.player is None or not (self.table.placed or self.openers):
            self.turn = None

    def _show(self, event_id: int, hand: Holds) -> None:
        most = sum(map(self.rules.worth, self.rules.tiles))
        if hand.pips is not None and not 0 <= hand.pips <= most:
            raise Refusal("impossible-pips", pips=hand.pips, most=most)
        if hand.pooled and not self.rules.pairs:
            raise Refusal("no-partner")
        if self._is_strict and hand.player in self.hands:
            raise Refusal("hand-twice", player=self.setup.players[hand.player])
        for _, other in self.hands.values():
            if (
                self._is_strict
                and hand.is_empty
                and other.is_empty
                and other.player not in self.setup.side(hand.player)
            ):
                raise Refusal("two-out", players=self.setup.names((other.player, hand.player)))
        self.hands[hand.player] = (event_id, Holds(hand.player, (Tile(0, 0),), None, hand.pooled, hand.photo)
                                   if hand.pips == 0 else hand)  # fmt: skip

    def _declare(self, award: Bonus | Penalty) -> None:
        if award.points is not None and not 0 <= award.points <= LARGEST_NUMBER:
            raise Refusal("bad-points", most=LARGEST_NUMBER)
        if isinstance(award, Bonus) and award.points is None and award.name not in self.rules.bonuses:
            raise Refusal("no-such-bonus", name=award.name.replace("_", "-"))
        self.declared.append(award)
