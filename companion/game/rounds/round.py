"""One round, move by move: the table, the turn, the counts, and the faults that show at once."""

from dataclasses import dataclass, replace

from companion.game.choices import LaterOpening, Opening, Stuck
from companion.game.events import SHARED, Blocks, Bonus, Draw, Event, Holds, Move, Pass, Penalty, Play, Scores, Swept
from companion.game.reasons import Answer, Fault, FaultKind, Reason, Refusal, because
from companion.game.rounds.tableau import Tableau
from companion.game.rules import LARGEST_NUMBER, check_signed_points
from companion.game.seating import Setup
from companion.game.slots import Placed, Slot
from companion.game.tiles import Tile


@dataclass(frozen=True)
class MadeMove:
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
        self.table = Tableau(setup.rules)
        self.counts = [setup.hand_size * (seat in setup.order) for seat in setup.columns]
        self.boneyard = 0 if self.rules.stuck == Stuck.PASS else setup.undealt
        self.turn: int | None = openers[0] if len(openers) == 1 else None
        self.steps: list[MadeMove] = []
        self.hands: dict[int, tuple[int, Holds]] = {}  # by seat, with the event's id
        self.scored: tuple[int, Scores] | None = None  # with the event's id
        self.zeros: list[int] = []  # whose hand was given as 0, which is taken for the 0-0
        self.marked: set[int] = set()  # whose trains are open to all
        self.declared: list[Bonus | Penalty] = []
        self.faults: list[Fault] = []
        self.conflicts: dict[int, Reason] = {}  # the events that contradict an earlier hand or score, and replace it
        self.is_swept = False
        self.blocker: int | None = None
        self.out: int | None = None
        self.is_certain = True  # every move's player is known
        self.is_counted = self.rules.is_refereed  # every move has a player, known or assumed
        self._is_strict = is_strict
        self._passes = 0
        self._first_turn: int | None = None  # whose first turn goes on, and may lay a whole train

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
        return self.out is None and (has_stopped or (self.is_counted and self._passes >= len(self.setup.order)))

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
        return self.table.can_play(tile, self.open_to(self.turn) if self.is_certain else None)

    def open_to(self, seat: int | None) -> list[Slot]:
        """The slots that this player may use now."""
        table = self.table
        if seat is None or not self.rules.is_refereed:
            return table.duty or list(table.slots)
        return table.duty or self.rules.shape.open_to(seat, table.placed, table.slots, self.marked)

    def is_locked(self) -> Answer:
        ends = sorted(set(self.table.ends))
        if not self.table.is_locked:
            return Answer(False, because("not-locked", ends=ends) if ends else because("no-chain"))
        if self.boneyard and not self.rules.stop_at_lock:
            return Answer(True, because("locked-draw", count=self.boneyard))
        return Answer(True, because("locked", ends=ends))

    def apply(self, event_id: int, event: Event) -> None:
        seat = getattr(event, "player", None)
        if seat is not None and seat not in self.setup.order:
            if seat in self.setup.columns:
                raise Refusal("has-left", player=self.setup.players[seat])
            raise Refusal("no-such-seat", seat=seat)
        match event:
            case Play():
                self._play(event_id, event)
            case Draw() | Pass():
                self._draw_or_pass(event_id, event)
            case Holds():
                self._show(event_id, event)
            case Scores():
                self._score(event_id, event)
            case Blocks():
                self.blocker = event.player
            case Bonus() | Penalty():
                self._declare(event)
            case Swept():
                self.is_swept = True

    def fault(self, kind: FaultKind, event: int, seat: int | None, reason: Reason, *proof: Tile) -> None:
        self.faults.append(Fault(kind, event, seat, reason, proof))

    def _play(self, event_id: int, play: Play) -> None:
        ends, faults, duty = tuple(self.table.ends), len(self.faults), self.table.duty
        if play.train not in (None, SHARED, *self.setup.order):
            raise Refusal("no-such-seat", seat=play.train)
        usable = self.open_to(play.player) if self.rules.shape.has_engine and self.rules.is_refereed else []
        placed = self.table.place(event_id, play, self._is_strict, self._preferred(play, usable))
        culprit = None if play.assumed else play.player
        if placed.slot is None:
            self._open(event_id, play, culprit)
        else:
            self._check_turn(event_id, play, placed.train is not None and placed.train == self._first_turn)
        for kind, reason in self.table.faults_of(placed):
            self.fault(kind, event_id, culprit, reason, *([] if kind is FaultKind.BRANCH else [play.tile]))
        if placed.slot and not placed.slot.is_branch and self.rules.shape.has_engine and self.rules.is_refereed:
            self._check_right_of_way(event_id, play, placed.slot, duty, usable)
        is_clean, move = len(self.faults) == faults, self.table.spelled_out(play, placed)
        self.steps.append(MadeMove(event_id, move, ends, False, self.table.end_sum, is_clean))
        self._passes = 0
        if play.player is None:
            self.turn = None
        else:
            self._after_play(play.player, placed)

    def _preferred(self, play: Play, usable: list[Slot]) -> list[Slot]:
        """Where a play could mean several slots, a legal one is meant; failing that, one on the player's own train."""
        if not self.rules.shape.has_owners:
            return usable
        table = self.table
        by_right = (
            [] if play.player is None else self.rules.shape.open_to(play.player, table.placed, table.slots, self.marked)
        )
        for slots in (usable, by_right, [slot for slot in table.slots if slot.parent]):
            slots = [slot for slot in slots if play.train is None or slot.train in (None, play.train)]
            if table.meant(play, slots) and self.rules.is_refereed:
                return slots
        return [slot for slot in table.slots if play.train is not None and slot.train == play.train]

    def _open(self, event_id: int, play: Play, culprit: int | None) -> None:
        is_set_aside = play.player is None and self.rules.shape.has_engine and play.tile == self.opening_tile
        if is_set_aside and self.rules.is_refereed:
            self.boneyard = max(0, self.boneyard - 1)
        else:
            self._note_certainty(play)
        self._check_opening(event_id, play, culprit)

    def _check_right_of_way(self, event_id: int, play: Play, slot: Slot, duty: list[Slot], usable: list[Slot]) -> None:
        if slot in usable or play.player is None or not self.is_certain:
            return
        player, placed = self.setup.players[play.player], self.table.placed
        if duty:
            reason = because("must-cover", player=player, tile=placed[duty[0].parent].tile)
            self.fault(FaultKind.MUST_COVER, event_id, play.player, reason, play.tile)
        elif not slot.parent and play.train in (None, SHARED, play.player):
            self.fault(FaultKind.BRANCH, event_id, play.player, because("branch", tile=placed[0].tile))
        else:
            reason = because("closed-train", player=player, owner=self.setup.players[slot.train or 0])
            self.fault(FaultKind.CLOSED_TRAIN, event_id, play.player, reason, play.tile)

    def _after_play(self, seat: int, placed: Placed) -> None:
        self.counts[seat] -= 1
        if self.is_counted and self.counts[seat] == 0 and self.out is None:
            self.out = seat
        self.marked -= {seat} if placed.train == seat else set()
        must_cover = self.rules.shape.has_owners and any(self.table.placed[s.parent] is placed for s in self.table.duty)
        self.turn = seat if must_cover else self.setup.after(seat)
        turns_had = (step for step in self.steps[1:-1] if step.move.player == seat and not isinstance(step.move, Draw))
        is_first_turn = self.rules.long_first_turn and (self._first_turn == seat or not any(turns_had))
        self._first_turn = seat if is_first_turn and placed.train == seat else None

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

    def _check_turn(self, event_id: int, move: Move, extends_first_turn: bool = False) -> bool:
        self._note_certainty(move)
        last = self.steps[-1].move if self.steps else move
        if not self.rules.is_refereed or move.player is None or move.assumed or last.player is None or last.assumed:
            return True
        player = self.setup.players[move.player]
        if self.out is not None and self.is_certain:
            reason = because("after-the-end", player=player, out=self.setup.players[self.out])
        elif (
            self.turn is not None
            and self.turn != move.player
            and not (extends_first_turn and self._first_turn == move.player)
        ):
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
        # Which trains were open is known only if every pass is.
        is_claim = is_in_order and self.rules.is_refereed and (self.is_certain or not self.rules.shape.has_owners)
        self.steps.append(MadeMove(event_id, move, self._claimed_ends(move.player), is_claim))
        self._first_turn = self._first_turn if isinstance(move, Draw) and move.player == self._first_turn else None
        if isinstance(move, Pass) and move.player is not None and self.table.placed:
            self.marked.add(move.player)
        self._passes = self._passes + 1 if isinstance(move, Pass) and not self.boneyard else 0
        if isinstance(move, Draw):
            self.boneyard = max(0, self.boneyard - 1)
        if move.player is not None:
            self.counts[move.player] += isinstance(move, Draw)
            keeps_turn = isinstance(move, Draw) and self.rules.stuck in (Stuck.DRAW_UNTIL_ABLE, Stuck.DRAW_ONE_AND_PLAY)
            self.turn = move.player if keeps_turn else self.setup.after(move.player)
        if move.player is None or not (self.table.placed or self.openers):
            self.turn = None

    def _claimed_ends(self, seat: int | None) -> tuple[int, ...]:
        """Those that a player who draws or passes says they cannot match. A foot that cannot be completed is none."""
        table, slots = self.table, self.open_to(seat)
        lapsed = [] if table.duty else self.rules.shape.unfinished(table.placed, table.slots)
        return tuple(slot.value for slot in slots if slot not in lapsed)

    def _score(self, event_id: int, scores: Scores) -> None:
        if self.rules.low_wins:
            raise Refusal("scores-where-low-wins")
        if not 0 <= scores.points <= LARGEST_NUMBER:
            raise Refusal("bad-points", most=LARGEST_NUMBER)
        if self.scored or any(not hand.is_empty for _, hand in self.hands.values()):
            self._conflict(event_id, because("scored-twice"))
        self.scored = (event_id, scores)

    def _show(self, event_id: int, hand: Holds) -> None:
        most = self.rules.heaviest()
        if self.scored and not hand.is_empty:
            self._conflict(event_id, because("scored-twice"))
        if hand.pips is not None and not 0 <= hand.pips <= most:
            raise Refusal("impossible-pips", pips=hand.pips, most=most)
        if hand.pooled and not self.rules.pairs:
            raise Refusal("no-partner")
        if hand.player in self.hands:
            self._conflict(event_id, because("hand-twice", player=self.setup.players[hand.player]))
        for _, other in self.hands.values():
            if hand.is_empty and other.is_empty and other.player not in self.setup.side(hand.player):
                self._conflict(event_id, because("two-out", players=self.setup.names((other.player, hand.player))))
        self.zeros = [seat for seat in self.zeros if seat != hand.player]
        if hand.pips == 0:
            self.zeros.append(hand.player)
            hand = replace(hand, tiles=(Tile(0, 0),), pips=None)
        self.hands[hand.player] = (event_id, hand)

    def _conflict(self, event_id: int, reason: Reason) -> None:
        if self._is_strict:
            raise Refusal.of(reason)
        self.conflicts.setdefault(event_id, reason)

    def _declare(self, award: Bonus | Penalty) -> None:
        if isinstance(award, Bonus):
            check_signed_points(award.points or 0)
        elif not 0 <= (award.points or 0) <= LARGEST_NUMBER:
            raise Refusal("bad-points", most=LARGEST_NUMBER)
        if isinstance(award, Bonus) and award.points is None and award.name not in self.rules.bonuses:
            raise Refusal("no-such-bonus", name=award.name.replace("_", "-"))
        self.declared.append(award)
