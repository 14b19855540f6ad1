"""One round, move by move: the table, the turn, the counts, and the faults that show at once."""

from copy import copy
from dataclasses import dataclass, replace
from typing import TypeVar

from companion.game.choices import LaterOpening, Opening, Remedy, Stuck
from companion.game.events import (
    SHARED,
    Blocks,
    Bonus,
    Draw,
    Event,
    Holds,
    Move,
    Pass,
    Penalty,
    Play,
    Ruling,
    Scores,
    Swept,
)
from companion.game.reasons import Answer, Fault, FaultKind, Reason, Refusal, because
from companion.game.rounds.tableau import Tableau
from companion.game.rules import check_points, check_signed_points
from companion.game.seating import Setup
from companion.game.slots import Placed, Slot
from companion.game.tiles import Tile

T = TypeVar("T")


@dataclass(frozen=True)
class MadeMove:
    """A move as it was made, with what the table showed around it."""

    event: int
    move: Move
    ends: tuple[int, ...]  # before it
    is_claim: bool = False  # a draw or pass in good order, by which the player says "nothing fits"
    end_sum: int = 0  # after it
    is_clean: bool = True  # no fault showed when it was made


class Round:
    """A round as a bystander knows it. `apply` takes its events in order.

    A wrong move is made all the same, and noted in `faults`. Only an event that can mean nothing raises Refusal. A
    strict round also refuses one that could mean several things.
    """

    def __init__(self, setup: Setup, number: int = 1, openers: tuple[int, ...] = (), is_strict: bool = True) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.number = number
        self.openers = openers  # who may open; empty when the tiles decide, or nobody knows
        self.table = Tableau(setup.rules)
        self.counts = [setup.hand_size if seat in setup.order else 0 for seat in setup.columns]  # of tiles in hand
        self.boneyard = 0 if self.rules.stuck == Stuck.PASS else setup.undealt
        self.turn: int | None = openers[0] if len(openers) == 1 else None
        self.steps: list[MadeMove] = []
        self.hands: dict[int, tuple[int, Holds]] = {}  # by seat, with the event's id
        self.scored: tuple[int, Scores] | None = None  # with the event's id
        self.zeros: list[int] = []  # whose hand was given as 0, which is taken for the 0-0
        self.marked: set[int] = set()  # whose trains are open to all
        self.declared: list[Bonus | Penalty] = []
        self.rulings: dict[int, Remedy] = {}  # by the offender's seat
        self.faults: list[Fault] = []
        self.conflicts: dict[int, Reason] = {}  # the events that contradict an earlier hand or score, and replace it
        self.is_swept = False
        self.blocker: int | None = None
        self.out: int | None = None
        self.is_certain = True  # every move's player is known
        self.is_counted = self.rules.is_refereed  # every move has a player, known or assumed
        self._is_strict = is_strict
        self._passes_in_a_row = 0  # since the boneyard ran out
        self._in_first_turn: int | None = None  # whose first turn goes on, and may lay a whole train

    def copy(self) -> "Round":
        """The same round, to which events can be applied without changing this one."""
        other = _with_its_own_collections(self)
        other.table = _with_its_own_collections(self.table)
        return other

    @property
    def opening(self) -> Opening:
        """The rule by which this round opens."""
        opens_as_the_first = self.number == 1 or self.rules.later_opening == LaterOpening.SAME
        return self.rules.opening if opens_as_the_first else Opening.ANY

    @property
    def opening_tile(self) -> Tile | None:
        """The tile that must open, where the rules or a full deal fix it."""
        highest = self.rules.highest
        if self.opening == Opening.ROUND_DOUBLE:
            # The doubles count down, and start from the top again after the 0-0.
            half = highest - (self.number - 1) % (highest + 1)
            return Tile(half, half)
        if self.opening == Opening.ANY or self.setup.undealt:
            return None
        return Tile(highest, highest)

    @property
    def opener(self) -> int | None:
        """Who laid the first tile, if that is known."""
        return next((step.move.player for step in self.steps if isinstance(step.move, Play)), None)

    @property
    def is_blocked(self) -> bool:
        """Whether play has stopped with nobody out."""
        if self.out is not None:
            return False
        stops_at_a_lock = self.rules.stop_at_lock or not self.boneyard
        if stops_at_a_lock and self.table.is_locked:
            return True
        return self.is_counted and self._passes_in_a_row >= len(self.setup.order)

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
        usable = self.open_to(self.turn) if self.is_certain else None
        return self.table.can_play(tile, usable)

    def open_to(self, seat: int | None) -> list[Slot]:
        """The slots that this player may use now."""
        if duty := self.table.duty:
            return duty
        if seat is None or not self.rules.is_refereed:
            return list(self.table.slots)
        return self._open_by_right(seat)

    def is_locked(self) -> Answer:
        """Is every tile that would fit an end already on the table?"""
        ends = sorted(set(self.table.ends))
        if not self.table.is_locked:
            return Answer(False, because("not-locked", ends=ends) if ends else because("no-chain"))
        if self.boneyard and not self.rules.stop_at_lock:
            return Answer(True, because("locked-draw", count=self.boneyard))
        return Answer(True, because("locked", ends=ends))

    def apply(self, event_id: int, event: Event) -> None:
        """Takes the round's next event. Raises Refusal."""
        seat = getattr(event, "player", None)
        if seat is not None and seat not in self.setup.order:
            if seat in self.setup.columns:
                raise Refusal("has-left", player=self.setup.players[seat])
            raise Refusal("no-such-seat", seat=seat)
        match event:
            case Play():
                self._play(event_id, event)
            case Draw():
                self._draw(event_id, event)
            case Pass():
                self._pass(event_id, event)
            case Holds():
                self._show_hand(event_id, event)
            case Scores():
                self._score(event_id, event)
            case Blocks():
                self.blocker = event.player
            case Bonus():
                self._declare_bonus(event)
            case Penalty():
                check_points(event.points or 0)
                self.declared.append(event)
            case Ruling():
                self.rulings[event.player] = event.remedy
            case Swept():
                self.is_swept = True

    # Plays

    def _play(self, event_id: int, play: Play) -> None:
        if play.train not in (None, SHARED, *self.setup.order):
            raise Refusal("no-such-seat", seat=play.train)
        ends_before = tuple(self.table.ends)
        duty_before = self.table.duty
        faults_before = len(self.faults)
        has_right_of_way = self.rules.shape.has_engine and self.rules.is_refereed
        usable = self.open_to(play.player) if has_right_of_way else []

        placed = self.table.place(event_id, play, self._is_strict, self._preferred_slots(play, usable))

        if placed.slot is None:
            self._open(event_id, play)
        else:
            extends_first_turn = play.player is not None and play.player == placed.train == self._in_first_turn
            self._check_turn(event_id, play, extends_first_turn)
        self._check_tile(event_id, play, placed)
        if has_right_of_way and placed.slot and not placed.slot.is_branch and placed.slot not in usable:
            self._blame_for_closed_slot(event_id, play, placed.slot, duty_before)

        spelled_out = self.table.spelled_out(play, placed)
        is_clean = len(self.faults) == faults_before
        self.steps.append(MadeMove(event_id, spelled_out, ends_before, end_sum=self.table.end_sum, is_clean=is_clean))
        self._passes_in_a_row = 0
        if play.player is None:
            self.turn = None
        else:
            self._after_play(play.player, placed)

    def _open_by_right(self, seat: int) -> list[Slot]:
        """The slots that this player could use if no double had to be covered."""
        return self.rules.shape.open_to(seat, self.table.placed, self.table.slots, self.marked)

    def _preferred_slots(self, play: Play, usable: list[Slot]) -> list[Slot]:
        """Where a play could mean several slots, a legal one is meant; failing that, one on the player's own train."""
        if not self.rules.shape.has_owners:
            return usable
        if self.rules.is_refereed:
            by_right = [] if play.player is None else self._open_by_right(play.player)
            off_the_engine = [slot for slot in self.table.slots if not slot.is_on_first_tile]
            for slots in (usable, by_right, off_the_engine):
                on_the_train = [slot for slot in slots if play.train is None or slot.train in (None, play.train)]
                if self.table.meant(play, on_the_train):
                    return on_the_train
        if play.train is None:
            return []
        return [slot for slot in self.table.slots if slot.train == play.train]

    def _open(self, event_id: int, play: Play) -> None:
        was_set_aside = play.player is None and self.rules.shape.has_engine and play.tile == self.opening_tile
        if was_set_aside and self.rules.is_refereed:
            self._take_from_boneyard()
        else:
            self._note_certainty(play)
        # With no known player there is no fault: a camera that joins mid-round does not know which tile came first.
        if (opener := _known_player(play)) is not None:
            self._check_opening(event_id, play.tile, opener)

    def _check_opening(self, event_id: int, tile: Tile, opener: int) -> None:
        if self.opening_tile not in (None, tile):
            self._blame(FaultKind.WRONG_OPENING, event_id, opener, because("must-open-with", tile=self.opening_tile))
        elif self.openers and opener not in self.openers:
            reason = because("wrong-opener", player=self.setup.players[opener], right=self.setup.names(self.openers))
            self._blame(FaultKind.WRONG_OPENING, event_id, opener, reason)

    def _check_tile(self, event_id: int, play: Play, placed: Placed) -> None:
        for kind, reason in self.table.faults_of(placed):
            proof = () if kind is FaultKind.BRANCH else (play.tile,)
            self._blame(kind, event_id, _known_player(play), reason, *proof)

    def _blame_for_closed_slot(self, event_id: int, play: Play, slot: Slot, duty: list[Slot]) -> None:
        """Notes the fault of a play in a slot that was not open to its player."""
        if play.player is None or not self.is_certain:
            return
        player = self.setup.players[play.player]
        if duty:
            reason = because("must-cover", player=player, tile=self.table.tile_showing(duty[0]))
            self._blame(FaultKind.MUST_COVER, event_id, play.player, reason, play.tile)
        elif slot.is_on_first_tile and play.train in (None, SHARED, play.player):
            self._blame(FaultKind.BRANCH, event_id, play.player, because("branch", tile=self.table.tile_showing(slot)))
        else:
            reason = because("closed-train", player=player, owner=self.setup.players[slot.train or 0])
            self._blame(FaultKind.CLOSED_TRAIN, event_id, play.player, reason, play.tile)

    def _after_play(self, seat: int, placed: Placed) -> None:
        self.counts[seat] -= 1
        if self.is_counted and self.counts[seat] == 0 and self.out is None:
            self.out = seat
        is_on_own_train = placed.train == seat
        if is_on_own_train:
            self.marked.discard(seat)
        self.turn = seat if self._must_be_covered_at_once(placed) else self.setup.after(seat)
        first_turn_goes_on = is_on_own_train and self.rules.long_first_turn and self._was_first_turn_of(seat)
        self._in_first_turn = seat if first_turn_goes_on else None

    def _must_be_covered_at_once(self, placed: Placed) -> bool:
        """Whether this tile is a double on a train, whose player goes again."""
        if not self.rules.shape.has_owners:
            return False
        return any(self.table.placed[slot.parent] is placed for slot in self.table.duty)

    def _was_first_turn_of(self, seat: int) -> bool:
        """Whether the play just made belongs to this player's first turn. Laying the engine is no such turn."""
        if self._in_first_turn == seat:
            return True
        since_the_engine = (step.move for step in self.steps[1:-1])
        return not any(move.player == seat and not isinstance(move, Draw) for move in since_the_engine)

    # Draws and passes

    def _draw(self, event_id: int, draw: Draw) -> None:
        self._claim_that_nothing_fits(event_id, draw)
        if draw.player != self._in_first_turn:
            self._in_first_turn = None
        self._passes_in_a_row = 0
        self._take_from_boneyard()
        if draw.player is not None:
            self.counts[draw.player] += 1
        keeps_turn = self.rules.stuck in (Stuck.DRAW_UNTIL_ABLE, Stuck.DRAW_ONE_AND_PLAY)
        self.turn = self._turn_after_claim(draw.player, keeps_turn)

    def _pass(self, event_id: int, pass_: Pass) -> None:
        self._claim_that_nothing_fits(event_id, pass_)
        self._in_first_turn = None
        if pass_.player is not None and self.table.placed:
            self.marked.add(pass_.player)
        self._passes_in_a_row = 0 if self.boneyard else self._passes_in_a_row + 1
        self.turn = self._turn_after_claim(pass_.player, keeps_turn=False)

    def _claim_that_nothing_fits(self, event_id: int, move: Draw | Pass) -> None:
        """Notes a draw or a pass. If it was in good order, the tiles that its player shows later can disprove it."""
        is_in_turn = self._check_turn(event_id, move)
        is_right_choice = self._check_draw_or_pass(event_id, move)
        # Which trains were open is known only if every pass is.
        are_ends_known = self.is_certain or not self.rules.shape.has_owners
        is_claim = self.rules.is_refereed and is_in_turn and is_right_choice and are_ends_known
        self.steps.append(MadeMove(event_id, move, self._claimed_ends(move.player), is_claim))

    def _check_draw_or_pass(self, event_id: int, move: Draw | Pass) -> bool:
        """Whether a player with no tile that fits had to do this, and not the other. Notes the fault if not."""
        is_draw = isinstance(move, Draw)
        if not self.rules.is_refereed or is_draw == self._must_draw(move):
            return True
        if self.is_certain and move.player is not None:
            player = self.setup.players[move.player]
            if is_draw:
                self._blame(FaultKind.FALSE_DRAW, event_id, move.player, because("nothing-to-draw", player=player))
            elif not (self.rules.stop_at_lock and self.table.is_locked):
                reason = because("must-draw", player=player, count=self.boneyard)
                self._blame(FaultKind.MUST_DRAW, event_id, move.player, reason)
        return False

    def _must_draw(self, move: Draw | Pass) -> bool:
        last = self.steps[-1].move if self.steps else None
        has_had_its_draw = self.rules.stuck == Stuck.DRAW_ONE_AND_PLAY and last == Draw(move.player, move.assumed)
        return self.boneyard > 0 and not has_had_its_draw

    def _claimed_ends(self, seat: int | None) -> tuple[int, ...]:
        """The ends that a draw or a pass claims no tile for. A foot that cannot be completed is no end."""
        table = self.table
        lapsed = [] if table.duty else self.rules.shape.unfinished(table.placed, table.slots)
        return tuple(slot.value for slot in self.open_to(seat) if slot not in lapsed)

    def _turn_after_claim(self, seat: int | None, keeps_turn: bool) -> int | None:
        is_opener_unknown = not self.table.placed and not self.openers
        if seat is None or is_opener_unknown:
            return None
        return seat if keeps_turn else self.setup.after(seat)

    def _take_from_boneyard(self) -> None:
        self.boneyard = max(0, self.boneyard - 1)

    # Every move

    def _note_certainty(self, move: Move) -> None:
        if move.player is None or move.assumed:
            self.is_certain = False
        if move.player is None:
            self.is_counted = False

    def _check_turn(self, event_id: int, move: Move, extends_first_turn: bool = False) -> bool:
        """Whether the move was in turn, as far as anyone knows. Notes the fault if not."""
        self._note_certainty(move)
        seat = _known_player(move)
        follows_unknown_player = bool(self.steps) and _known_player(self.steps[-1].move) is None
        if seat is None or follows_unknown_player or not self.rules.is_refereed:
            return True
        players = self.setup.players
        if self.out is not None and self.is_certain:
            reason = because("after-the-end", player=players[seat], out=players[self.out])
        elif self.turn is not None and self.turn != seat and not extends_first_turn:
            reason = because("out-of-turn", player=players[seat], right=players[self.turn])
        else:
            return True
        self._blame(FaultKind.OUT_OF_TURN, event_id, seat, reason)
        return False

    def _blame(self, kind: FaultKind, event_id: int, seat: int | None, reason: Reason, *proof: Tile) -> None:
        self.faults.append(Fault(kind, event_id, seat, reason, proof))

    # The count

    def _score(self, event_id: int, scores: Scores) -> None:
        if self.rules.low_wins:
            raise Refusal("scores-where-low-wins")
        check_points(scores.points)
        has_counted_a_hand = any(not hand.is_empty for _, hand in self.hands.values())
        if self.scored or has_counted_a_hand:
            self._conflict(event_id, because("scored-twice"))
        self.scored = (event_id, scores)

    def _show_hand(self, event_id: int, hand: Holds) -> None:
        self._check_hand(event_id, hand)
        self.zeros = [seat for seat in self.zeros if seat != hand.player]
        if hand.pips == 0:
            self.zeros.append(hand.player)
            hand = replace(hand, tiles=(Tile(0, 0),), pips=None)
        self.hands[hand.player] = (event_id, hand)

    def _check_hand(self, event_id: int, hand: Holds) -> None:
        if self.scored and not hand.is_empty:
            self._conflict(event_id, because("scored-twice"))
        most = self.rules.heaviest()
        if hand.pips is not None and not 0 <= hand.pips <= most:
            raise Refusal("impossible-pips", pips=hand.pips, most=most)
        if hand.pooled and not self.rules.pairs:
            raise Refusal("no-partner")
        if hand.player in self.hands:
            self._conflict(event_id, because("hand-twice", player=self.setup.players[hand.player]))
        if hand.is_empty:
            for seat, (_, other) in self.hands.items():
                if other.is_empty and seat not in self.setup.side(hand.player):
                    self._conflict(event_id, because("two-out", players=self.setup.names((seat, hand.player))))

    def _conflict(self, event_id: int, reason: Reason) -> None:
        """Refuses an event that contradicts an earlier one. A round that is not strict only notes it."""
        if self._is_strict:
            raise Refusal.of(reason)
        self.conflicts.setdefault(event_id, reason)

    def _declare_bonus(self, bonus: Bonus) -> None:
        if bonus.points is not None:
            check_signed_points(bonus.points)
        elif bonus.name not in self.rules.bonuses:
            raise Refusal("no-such-bonus", name=bonus.name.replace("_", "-"))
        self.declared.append(bonus)


def _known_player(move: Move) -> int | None:
    """Who made a move, unless that is only assumed."""
    return None if move.assumed else move.player


def _with_its_own_collections(original: T) -> T:
    """A copy that shares no list, set or dict with the original. What they hold is frozen, and is shared."""
    other = copy(original)
    for name, value in vars(original).items():
        if isinstance(value, list | dict | set):
            setattr(other, name, value.copy())
    return other
