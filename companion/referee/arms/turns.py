"""The explanations of an arm: for each seat, what else must have happened unseen if the arm was theirs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.game.choices import Stuck
from companion.game.events import Draw, Pass, Play
from companion.game.rounds.round import Round
from companion.referee.arms.reaches import Visit
from companion.referee.arms.seats import SeatBearings

# Each against a move by the player whose turn it is.
_PASS, _PASS_AFTER_A_DRAW = 0.3, 1.0
_UNSEEN_DRAW = 0.04
_NO_DRAW_AFTER_ALL = 0.1
_LONG_FIRST_TURN = 0.3
_OUT_OF_TURN = 0.002

_UNSEEN_ARM = 0.01  # against one that came right up to the tile


@dataclass(frozen=True)
class Turn:
    seat: int
    odds: float
    unseen: tuple[Draw | Pass, ...] = ()  # the moves that lead up to it
    mistaken: tuple[int, ...] = ()  # the events of the last draws, which were none
    is_in_order: bool = True


def turn_of(seat: int, state: Round, due: int | None) -> Turn:
    """`due` is whose turn it is, if that is known."""
    if due in (None, seat):
        return Turn(seat, 1.0)
    turns = [Turn(seat, _OUT_OF_TURN, is_in_order=False)]
    if state.table.placed and due is not None:
        turns.append(_after_stuck_players(seat, state, due))
    since_a_play = state.steps[
        max((at + 1 for at, s in enumerate(state.steps) if isinstance(s.move, Play)), default=0) :
    ]
    own = [at for at, step in enumerate(since_a_play) if isinstance(step.move, Draw) and step.move.player == seat]
    if own:
        mistaken = tuple(step.event for step in since_a_play[own[-1] :])
        turns.append(Turn(seat, _NO_DRAW_AFTER_ALL ** len(mistaken), mistaken=mistaken))
    players = [step.move.player for step in state.steps[1:]]
    is_first_turn = players[-1:] == [seat] and set(players[players.index(seat) :]) == {seat}
    if state.rules.long_first_turn and is_first_turn:
        turns.append(Turn(seat, _LONG_FIRST_TURN))
    return max(turns, key=lambda turn: turn.odds)


def _after_stuck_players(seat: int, state: Round, due: int) -> Turn:
    stuck, boneyard, odds, unseen = state.rules.stuck, state.boneyard, [], list[Draw | Pass]()
    last = state.steps[-1].move
    has_drawn = isinstance(last, Draw) and last.player == due
    while due != seat:
        must_draw = boneyard > 0 and not (has_drawn and stuck == Stuck.DRAW_ONE_AND_PLAY)
        unseen.append((Draw if must_draw else Pass)(due, assumed=True))
        if must_draw:
            odds.append(_UNSEEN_DRAW)
        else:
            odds.append(_PASS_AFTER_A_DRAW if has_drawn else max(_PASS, _chance_that_nothing_fits(due, state)))
        boneyard, has_drawn = boneyard - must_draw, must_draw and stuck != Stuck.DRAW_ONE
        due = due if has_drawn else state.setup.after(due)
    return Turn(seat, math.prod(odds), tuple(unseen))


def _chance_that_nothing_fits(seat: int, state: Round) -> float:
    """If the hand were dealt afresh from the tiles that are not on the table. Late in a round, passes come in runs."""
    ends, unplayed = {slot.value for slot in state.open_to(seat)}, state.rules.tiles - state.table.tiles
    useless = sum(ends.isdisjoint((tile.high, tile.low)) for tile in unplayed)
    held = min(max(0, state.counts[seat]), len(unplayed))
    return math.comb(useless, held) / math.comb(len(unplayed), held)


def likelihoods(visits: Sequence[Visit], seats: SeatBearings) -> dict[int, float]:
    """That each seat laid a tile, to which these arms came."""
    each = [(visit.weight, seats.likelihoods(visit.bearing)) for visit in visits]
    return {seat: _UNSEEN_ARM + sum(weight * given[seat] for weight, given in each) for seat in seats.order}


def likeliest(state: Round, due: int | None, given: Mapping[int, float]) -> tuple[Turn, float]:
    """With the chance that it is right."""
    weights = {turn: turn.odds * given[turn.seat] for turn in (turn_of(seat, state, due) for seat in given)}
    best = max(weights, key=weights.__getitem__)
    return best, weights[best] / sum(weights.values())
