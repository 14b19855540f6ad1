"""The ways in which a round may have gone, given the arms that were seen: who played each tile, and what lay between.

It is a beam search. Each move that was seen extends every history in each way that `turn_of` allows, and the likeliest
are kept. So an arm that was in doubt is settled by those that came after it. If the likeliest history does not end with
the hands that were shown, a second search keeps those that are on their way to them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

from companion.game.choices import Stuck
from companion.game.events import Draw, Move, Pass, Play
from companion.game.reckoning.evidence import INFERRED, Observed
from companion.game.reckoning.turns import NO_DRAW_AFTER_ALL, UNSEEN_DRAW, turn_of
from companion.game.rounds.round import Round
from companion.game.seating import Setup

_MOST_KEPT = 48
_NEGLIGIBLE = 1e-7  # beside the likeliest history
_ASTRAY = 0.05  # the share of arms at the boneyard that show too little, in a corner of the picture, to tell a seat
# Odds.
_WRONG_OPENER = 0.05
_OTHER_NAMES = 0.3  # that the camera is not at the seat that was assumed
_TIDYING = 3.0  # against a draw, of an arm that moved something in front of its own player
_A_TILE_OFF = 0.05  # about what it costs to explain a tile more or less in a hand
_AFTER_THE_END = 1e-6  # of a play once somebody is out


@dataclass(frozen=True)
class History:
    """One way in which the round has gone so far."""

    state: Round
    moves: tuple[tuple[int, Move], ...] = ()  # each with its event
    weight: float = 1.0
    turned_by: int = 0  # the places by which the names of the sightings that have none are off
    sizes: tuple[Sequence[int], ...] = ()  # of the hands by seat, after each move that was seen

    def player_of(self, event: int) -> int | None:
        return next(move.player for own, move in self.moves if own == event)

    def then(self, moves: Sequence[tuple[int, Move]], odds: float) -> "History":
        state = self.state.copy()
        for event, move in moves:
            state.apply(event, move)
        return History(state, (*self.moves, *moves), self.weight * odds, self.turned_by, (*self.sizes, state.counts))


@dataclass(frozen=True)
class _Extension:
    """Moves that may follow a history. They are made only if it stays among the likeliest."""

    history: History
    moves: Sequence[tuple[int, Move]]
    odds: float

    @property
    def weight(self) -> float:
        return self.history.weight * self.odds

    def promise(self, due: Mapping[int, int]) -> float:
        """Its weight, less what it will cost to mend the hands that are not of the size that is `due` by now."""
        off = {seat: self.history.state.counts[seat] - size for seat, size in due.items()}
        for _event, move in self.moves:
            if move.player in off and not isinstance(move, Pass):
                off[move.player] += 1 if isinstance(move, Draw) else -1
        return float(self.weight * _A_TILE_OFF ** sum(map(abs, off.values())))


def histories(start: Round, observed: Sequence[Observed], sizes: Mapping[int, int]) -> list[History]:
    """The likeliest histories, from a round in which nothing has happened. `sizes` are those of the hands left."""
    holders = {seat for seat, size in sizes.items() if size}
    found = _search(start, observed, holders, [{}] * len(observed))
    lacking = {seat: size - found[0].state.counts[seat] for seat, size in sizes.items()}
    if not any(lacking.values()):
        return found
    due = [{seat: then[seat] + lack for seat, lack in lacking.items()} for then in found[0].sizes]
    known = {(each.moves, each.turned_by) for each in found}
    return found + [
        each for each in _search(start, observed, holders, due) if (each.moves, each.turned_by) not in known
    ]


def _search(
    start: Round, observed: Sequence[Observed], holders: set[int], due: Sequence[Mapping[int, int]]
) -> list[History]:
    """The most promising histories, the best first. `holders` have tiles left in the end."""
    beam = [History(start)]
    if any(each.sighting and not each.sighting.is_named for each in observed):
        beam += [History(start, (), _OTHER_NAMES, places) for places in range(1, len(start.setup.order))]
    last_play = [each for each in observed if isinstance(each.move, Play)][-1]
    for each, sizes in zip(observed, due, strict=True):
        still_holding = holders if each is last_play else set(start.setup.order)
        extensions = [extension for history in beam for extension in _extensions(history, each, still_holding)]
        ranked = sorted(((one.promise(sizes), one) for one in extensions), key=itemgetter(0), reverse=True)
        least = ranked[0][0] * _NEGLIGIBLE
        kept = (extension for promise, extension in ranked[:_MOST_KEPT] if promise >= least)
        beam = [extension.history.then(extension.moves, extension.odds) for extension in kept]
    return beam


def _extensions(history: History, seen: Observed, still_holding: set[int]) -> Iterator[_Extension]:
    given = _likelihoods(history, seen)
    state, move = history.state, seen.move
    if isinstance(move, Play) and not state.table.placed:
        yield from _openings(history, seen.event, move, given, may_be_set_aside=not seen.is_told)
        return
    if seen.event == INFERRED:
        yield _Extension(history, (), 1.0)
        given = {seat: likelihood / max(given.values()) / _TIDYING for seat, likelihood in given.items()}
    elif not (isinstance(move, Play) or seen.is_told):
        yield _Extension(history, (), NO_DRAW_AFTER_ALL * max(given.values()))
    for seat, likelihood in given.items():
        turn = turn_of(seat, state, state.turn, may_undo_draws=False)
        before = list(turn.unseen)
        odds = turn.odds * likelihood
        if state.out is not None:
            odds *= _AFTER_THE_END
        if isinstance(move, Draw) and not (seen.is_told or may_draw(seat, state, turn.unseen)):
            continue
        is_out_too_soon = isinstance(move, Play) and state.counts[seat] == 1 and seat in still_holding
        if is_out_too_soon and may_draw(seat, state, turn.unseen):
            draws = _draws_that_keep_the_turn(seat, state)
            before += draws
            odds *= UNSEEN_DRAW ** len(draws)
        is_assumed = state.rules.stuck != Stuck.PASS or not turn.is_in_order
        unseen = [(INFERRED, replace(each, assumed=is_assumed)) for each in before]
        yield _Extension(history, [*unseen, (seen.event, _credited(move, seat, is_assumed))], odds)


def _draws_that_keep_the_turn(seat: int, state: Round) -> list[Draw]:
    """The fewest draws that give this player a tile more, and after which it is their turn again."""
    if state.rules.stuck != Stuck.DRAW_ONE:
        return [Draw(seat)]
    return [Draw(each) for each in round_from(seat, state.setup)]


def _openings(
    history: History, event: int, play: Play, given: Mapping[int, float], may_be_set_aside: bool
) -> Iterator[_Extension]:
    state = history.state
    if state.rules.shape.has_engine and may_be_set_aside:
        yield _Extension(history, [(event, replace(play, player=None, assumed=False))], max(given.values()))
    for seat, likelihood in given.items():
        may_open = seat in state.openers or not state.openers
        is_assumed = state.rules.stuck != Stuck.PASS or not may_open
        odds = likelihood if may_open else likelihood * _WRONG_OPENER
        yield _Extension(history, [(event, _credited(play, seat, is_assumed))], odds)


def _likelihoods(history: History, seen: Observed) -> dict[int, float]:
    """How well it explains the evidence for this move that each seat made it."""
    order, sighting = history.state.setup.order, seen.sighting
    if sighting and not sighting.is_named:
        sighting = sighting.turned(history.turned_by)
    given = dict(zip(order, sighting.likelihoods, strict=True)) if sighting else dict.fromkeys(order, 1.0)
    if isinstance(seen.move, Draw):
        given = {seat: (1 - _ASTRAY) * likelihood + _ASTRAY for seat, likelihood in given.items()}
    if seen.is_told and seen.move.player is not None:
        return {seen.move.player: given[seen.move.player]}
    return given


def _credited(move: Move, seat: int, is_assumed: bool) -> Move:
    """A train that was taken to be begun by another player goes back to being worked out from this one."""
    if isinstance(move, Play) and move.player != seat:
        move = replace(move, train=None)
    return replace(move, player=seat, assumed=is_assumed)


def may_draw(seat: int, state: Round, unseen: Sequence[Draw | Pass]) -> bool:
    """Whether a tile is left for this player once the `unseen` moves are made, and the rules let them take it."""
    last = [*(step.move for step in state.steps[-1:]), *unseen][-1]
    has_just_drawn = isinstance(last, Draw) and last.player == seat
    if has_just_drawn and state.rules.stuck == Stuck.DRAW_ONE_AND_PLAY:
        return False
    return state.boneyard > sum(isinstance(move, Draw) for move in unseen)


def round_from(seat: int, setup: Setup) -> tuple[int, ...]:
    """Every seat in the order of turns, beginning with this one."""
    first = setup.order.index(seat)
    return setup.order[first:] + setup.order[:first]
