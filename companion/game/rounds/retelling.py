"""A finished round step by step, with every hand as it then was. The tiles that a player showed later make the hand."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from companion.game.events import Draw, Holds, Pass, Play
from companion.game.reasons import Fault, FaultKind
from companion.game.rounds.audit import DEAL, HandHistory
from companion.game.rounds.round import MadeMove, Round
from companion.game.rounds.scoring import score
from companion.game.tiles import Tile

_PROVED_LATER = (FaultKind.FALSE_PASS, FaultKind.FALSE_DRAW, FaultKind.WRONG_OPENING)


class Phase(Enum):
    DEAL = auto()
    MOVE = auto()
    PROOF = auto()  # a tile comes to light that disproves an earlier move
    RULING = auto()  # on a player whose false pass or draw is proved
    END = auto()


@dataclass(frozen=True)
class HeldHand:
    tiles: tuple[Tile, ...]
    unsure: frozenset[Tile]  # of these, the ones that may have been drawn only later
    face_down: int  # tiles that were never shown
    passed_on: tuple[int, ...]  # the numbers, since the player last drew


@dataclass(frozen=True)
class ReplayStep:
    """The table just after something happened."""

    phase: Phase
    made: int  # how many moves have been made
    laid: int  # and how many of them were plays
    hands: Mapping[int, HeldHand]
    move: MadeMove | None = None  # that was made, or that is disproved
    others: tuple[tuple[Tile, int], ...] = ()  # the other tiles that could have been played, each with its end
    faults: tuple[Fault, ...] = ()
    proof: tuple[Tile, ...] = ()  # of those faults
    accused: int | None = None  # the seat that a ruling is about


def unplayed(state: Round) -> Round:
    """The same round, before its first move."""
    return Round(state.setup, state.number, state.openers, is_strict=False)


def apply_as_if_certain(state: Round, step: MadeMove) -> None:
    state.apply(step.event, replace(step.move, assumed=False))


@lru_cache(4)  # a replay asks at each of its steps
def retold(played: Round) -> tuple[ReplayStep, ...]:
    """The steps of a round that will change no more, from the deal to the end."""
    return tuple(_Retelling(played).steps())


class _Holdings:
    """What one player held after any number of moves."""

    def __init__(self, played: Round, seat: int, left: Holds | None, faulty: set[int]) -> None:
        self._moves = [(time, step) for time, step in enumerate(played.steps) if step.move.player == seat]
        self._shown = {step.move.tile: time for time, step in self._moves if isinstance(step.move, Play)}
        if left and not left.pooled:
            self._shown |= dict.fromkeys(left.tiles, len(played.steps))
        self._draws = [time for time, step in self._moves if isinstance(step.move, Draw)]
        self._dealt = played.setup.hand_size if played.is_counted else 0  # no count says how many are face down
        self._history = HandHistory([DEAL] * played.setup.hand_size + self._draws, self._shown)
        has_a_boneyard = unplayed(played).boneyard > 0
        self._has_unnoted_draws = has_a_boneyard and not (played.is_counted and self._history.is_possible())
        for time, step in self._moves:
            if not isinstance(step.move, Play) and step.event not in faulty:
                self._believe(time, step.ends)
        self._came = self._history.arrival_times() or dict.fromkeys(self._shown, DEAL)

    def _believe(self, time: int, ends: tuple[int, ...]) -> None:
        def fits(tile: Tile) -> bool:
            return tile.high in ends or tile.low in ends

        if not self._history.disproof(time, fits):
            self._history.believe(time, fits)

    def shown_at(self, tile: Tile) -> int | None:
        return self._shown.get(tile)

    def after(self, made: int) -> HeldHand:
        tiles = sorted((tile for tile, came in self._came.items() if came < made <= self._shown[tile]), reverse=True)
        moves = [step for time, step in self._moves if time < made]
        kinds = Counter(type(step.move) for step in moves)
        count = self._dealt + kinds[Draw] - kinds[Play]
        passed_on: set[int] = set()
        for step in moves:
            if isinstance(step.move, Draw):
                passed_on.clear()
            elif isinstance(step.move, Pass):
                passed_on.update(step.ends)
        unsure = frozenset(tile for tile in tiles if self._may_come_later(tile, made))
        return HeldHand(tuple(tiles), unsure, max(0, count - len(tiles)), tuple(sorted(passed_on)))

    def _may_come_later(self, tile: Tile, made: int) -> bool:
        if self._has_unnoted_draws:
            return made < self._shown[tile]
        draws_again = any(made <= time < self._shown[tile] for time in self._draws)
        return draws_again and not self._history.disproof(made, tile.__eq__)


class _Retelling:
    def __init__(self, played: Round) -> None:
        self._played = played
        outcome = score(played, played.setup.starts)
        self._faults = outcome.faults
        self._false_claims = {seat: list[Fault]() for seat in outcome.rulings} | outcome.offenders
        faulty = {fault.event for fault in outcome.faults}
        self._holdings = {seat: _Holdings(played, seat, outcome.hands.get(seat), faulty) for seat in played.setup.order}

    def steps(self) -> Iterator[ReplayStep]:
        state = unplayed(self._played)
        latest = ReplayStep(Phase.DEAL, 0, 0, self._hands_after(0))
        yield latest
        for time, step in enumerate(self._played.steps):
            others = tuple(_other_plays(state, step, latest.hands))
            apply_as_if_certain(state, step)
            faults = tuple(fault for fault in self._faults if fault.event == step.event)
            proof = tuple(tile for fault in faults for tile in fault.proof)
            hands = self._hands_after(time + 1)
            latest = ReplayStep(Phase.MOVE, time + 1, len(state.table.placed), hands, step, others, faults, proof)
            yield latest
            yield from self._proofs(time, latest)
        yield from self._proofs(latest.made, latest)
        yield from self._rulings(latest)
        of_moves = {step.event for step in self._played.steps}
        of_hands = tuple(fault for fault in self._faults if fault.event not in of_moves)
        proof = tuple(tile for fault in of_hands for tile in fault.proof)
        yield ReplayStep(Phase.END, latest.made, latest.laid, latest.hands, faults=of_hands, proof=proof)

    def _hands_after(self, made: int) -> dict[int, HeldHand]:
        return {seat: holdings.after(made) for seat, holdings in self._holdings.items()}

    def _proofs(self, time: int, table: ReplayStep) -> Iterator[ReplayStep]:
        """A step for each earlier foul that the tiles shown at this time prove."""
        for fault in self._faults:
            disproved = next((step for step in self._played.steps if step.event == fault.event), None)
            if fault.kind in _PROVED_LATER and fault.proof and disproved and self._proved_at(fault) == time:
                proof = tuple(tile for tile in fault.proof if self._shown_at(tile) <= time)
                yield replace(table, phase=Phase.PROOF, move=disproved, others=(), faults=(fault,), proof=proof)

    def _rulings(self, table: ReplayStep) -> Iterator[ReplayStep]:
        for seat, claims in self._false_claims.items():
            proof = tuple(tile for claim in claims for tile in claim.proof)
            yield ReplayStep(
                Phase.RULING, table.made, table.laid, table.hands, faults=tuple(claims), proof=proof, accused=seat
            )

    def _proved_at(self, fault: Fault) -> int:
        """Any one of the tiles is proof, unless a later draw could account for it."""
        times = map(self._shown_at, fault.proof)
        return max(times) if fault.reason.code.endswith("one-of") else min(times)

    def _shown_at(self, tile: Tile) -> int:
        times = (holdings.shown_at(tile) for holdings in self._holdings.values())
        return next((time for time in times if time is not None), len(self._played.steps))


def _other_plays(state: Round, step: MadeMove, hands: Mapping[int, HeldHand]) -> Iterator[tuple[Tile, int]]:
    """What else the player of this move could have laid, of the tiles that they surely held."""
    move = step.move
    if move.player is None:
        return
    hand = hands[move.player]
    ends = sorted({slot.value for slot in state.open_to(move.player)})
    made = (move.tile, move.on) if isinstance(move, Play) else None
    for tile in hand.tiles:
        if tile not in hand.unsure:
            yield from ((tile, end) for end in ends if end in tile and (tile, end) != made)
