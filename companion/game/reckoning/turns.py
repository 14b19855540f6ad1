"""The explanations of an arm: for each seat, what else must have happened unseen if the arm was theirs."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from companion.game.choices import Stuck
from companion.game.events import Draw, Pass, Play
from companion.game.rounds.round import Round

# Odds, each against a move by the player whose turn it is.
_PASS = 0.3
_PASS_AFTER_A_DRAW = 1.0
UNSEEN_DRAW = 0.04
NO_DRAW_AFTER_ALL = 0.1
_LONG_FIRST_TURN = 0.3
_OUT_OF_TURN = 0.002


@dataclass(frozen=True)
class Turn:
    """One way for it to be a seat's turn."""

    seat: int
    odds: float
    unseen: tuple[Draw | Pass, ...] = ()  # the moves that lead up to it
    mistaken: tuple[int, ...] = ()  # the events of the last draws, which were none
    is_in_order: bool = True


def turn_of(seat: int, state: Round, due: int | None, may_undo_draws: bool = True) -> Turn:
    """The likeliest way for this seat to be moving now. `due` is whose turn it is, if that is known."""
    if due is None or due == seat:
        return Turn(seat, 1.0)
    turns = [Turn(seat, _OUT_OF_TURN, is_in_order=False)]
    if state.table.placed:
        turns.append(_after_stuck_players(seat, state, due))
    mistaken = _since_own_draw(seat, state)
    if mistaken and may_undo_draws:
        turns.append(Turn(seat, NO_DRAW_AFTER_ALL ** len(mistaken), mistaken=mistaken))
    if state.rules.long_first_turn and _is_in_first_turn(seat, state):
        turns.append(Turn(seat, _LONG_FIRST_TURN))
    return max(turns, key=lambda turn: turn.odds)


def _since_own_draw(seat: int, state: Round) -> tuple[int, ...]:
    """The events from this seat's last draw on, if no tile has been played since."""
    events: tuple[int, ...] = ()
    for step in reversed(state.steps):
        if isinstance(step.move, Play):
            break
        events = (step.event, *events)
        if isinstance(step.move, Draw) and step.move.player == seat:
            return events
    return ()


def _is_in_first_turn(seat: int, state: Round) -> bool:
    """Whether this seat has moved since the opening, and nobody else has since its first move."""
    players = [step.move.player for step in state.steps[1:]]
    if seat not in players:
        return False
    since_its_first_move = players[players.index(seat) :]
    return set(since_its_first_move) == {seat}


def _after_stuck_players(seat: int, state: Round, due: int) -> Turn:
    """The turn that comes to `seat` because everyone from `due` on had to draw or pass."""
    stuck, boneyard = state.rules.stuck, state.boneyard
    last_move = state.steps[-1].move
    has_drawn = isinstance(last_move, Draw) and last_move.player == due
    unseen: list[Draw | Pass] = []
    odds = 1.0
    while due != seat:
        has_had_the_one_draw = has_drawn and stuck == Stuck.DRAW_ONE_AND_PLAY
        if boneyard > 0 and not has_had_the_one_draw:
            unseen.append(Draw(due, assumed=True))
            odds *= UNSEEN_DRAW
            boneyard -= 1
            keeps_the_turn = stuck != Stuck.DRAW_ONE
        else:
            unseen.append(Pass(due, assumed=True))
            odds *= _PASS_AFTER_A_DRAW if has_drawn else max(_PASS, _chance_that_nothing_fits(due, state))
            keeps_the_turn = False
        has_drawn = keeps_the_turn
        if not keeps_the_turn:
            due = state.setup.after(due)
    return Turn(seat, odds, tuple(unseen))


def _chance_that_nothing_fits(seat: int, state: Round) -> float:
    """The chance of a pass, were the hand dealt afresh from the unplayed tiles. Late on, passes come in runs."""
    ends = {slot.value for slot in state.open_to(seat)}
    unplayed = state.rules.tiles - state.table.tiles
    useless = sum(ends.isdisjoint((tile.high, tile.low)) for tile in unplayed)
    held = min(max(0, state.counts[seat]), len(unplayed))
    return math.comb(useless, held) / math.comb(len(unplayed), held)


def likeliest(state: Round, due: int | None, given: Mapping[int, float]) -> tuple[Turn, float]:
    """The likeliest turn, and the chance that it is the right one. `given` is by seat, from the arms."""
    turns = [turn_of(seat, state, due) for seat in given]
    weights = {turn: turn.odds * given[turn.seat] for turn in turns}
    best = max(weights, key=weights.__getitem__)
    return best, weights[best] / sum(weights.values())
