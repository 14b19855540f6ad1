"""A finished round as an analysis needs it: the deal, and each play with what the table knew before it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from companion.game.analysis.masks import Choice
from companion.game.choices import Opening, Shape, Stuck
from companion.game.events import Holds, Play
from companion.game.matches.match import PlayedRound
from companion.game.reasons import FaultKind, Refusal
from companion.game.rounds.retelling import apply_as_if_certain, unplayed
from companion.game.rounds.round import MadeMove, Round
from companion.game.rounds.scoring import Outcome, score
from companion.game.seating import Setup
from companion.game.tiles import Tile

Tiles = frozenset[Tile]
_TILES_IN_A_SMALL_TURN, _LARGEST_SMALL_HAND = 27, 9
_IMPOSSIBLE = (FaultKind.MISMATCH, FaultKind.BRANCH, FaultKind.DUPLICATE, FaultKind.NOT_IN_SET)


@dataclass(frozen=True)
class Turn:
    """A play after the opening. All of it was plain to everyone at the table."""

    step: int  # its place among the round's moves, from 0
    event: int
    seat: int
    played: Choice
    ends: tuple[int, ...]
    laid: Tiles  # before it
    counts: tuple[int, ...]  # of the tiles in each seat's hand
    denied: tuple[Tiles, ...]  # for each seat, the tiles that a pass or the opening says it does not hold
    totals: tuple[int, ...]  # with what the round had brought so far

    @property
    def is_small(self) -> bool:
        """Whether a position of this size is always solved, and quickly enough to be solved in many deals."""
        return sum(self.counts) <= _TILES_IN_A_SMALL_TURN and max(self.counts) <= _LARGEST_SMALL_HAND


@dataclass(frozen=True)
class Course:
    """A value that changes with any correction of its round, so an analysis can be kept under it."""

    setup: Setup
    number: int
    dealt: tuple[Tiles, ...]  # by seat
    turns: tuple[Turn, ...]


def has_two_sides_and_no_draws(setup: Setup) -> bool:
    """Whether rounds of this game can be analysed: a plain line, with no chance left after the deal."""
    rules = setup.rules
    has_draws = rules.stuck != Stuck.PASS and setup.undealt > 0
    return len(setup.sides) == 2 and rules.layout == Shape.LINE and not (has_draws or rules.fives)


def course_of(played: PlayedRound) -> Course:
    """Raises Refusal, with the reason, for a round that cannot be analysed."""
    return _course_of(played.state, played.totals_before)


@lru_cache(4)  # a replay asks at each of its steps
def _course_of(state: Round, totals: tuple[int, ...]) -> Course:
    if not has_two_sides_and_no_draws(state.setup):
        raise Refusal("review-other-game")
    if not state.table.placed:
        raise Refusal("review-no-plays")
    if not state.is_counted:
        raise Refusal("review-no-players")
    outcome = score(state, totals)
    if impossible := [fault for fault in outcome.faults if fault.kind in _IMPOSSIBLE]:
        raise Refusal("review-foul", foul=impossible[0].reason)
    dealt = tuple(_dealt_to(seat, state, outcome.hands.get(seat)) for seat in state.setup.columns)
    if not (state.is_certain or _are_guesses_sound(state, outcome)):
        raise Refusal("review-guessed-players")
    return Course(state.setup, state.number, dealt, tuple(_turns(state, totals)))


def _dealt_to(seat: int, state: Round, hand: Holds | None) -> Tiles:
    if seat not in state.setup.order:
        return frozenset()
    plays = (step.move for step in state.steps if isinstance(step.move, Play))
    laid = [play.tile for play in plays if play.player == seat]
    has_laid_them_all = len(laid) == state.setup.hand_size
    if has_laid_them_all and (hand is None or hand.pooled):
        return frozenset(laid)
    player = state.setup.players[seat]
    if hand is None or hand.pips is not None or hand.pooled:
        raise Refusal("review-no-tiles", player=player)
    if len(laid) + len(hand.tiles) != state.setup.hand_size:
        raise Refusal("review-hand-size", player=player)
    return frozenset((*laid, *hand.tiles))


def _are_guesses_sound(played: Round, outcome: Outcome) -> bool:
    """Whether the players who are only assumed would have made no foul. A foul is likelier a wrong guess."""
    state = unplayed(played)
    for step in played.steps:
        apply_as_if_certain(state, step)
    for event, hand in played.hands.values():
        state.apply(event, hand)
    known = {fault.event for fault in outcome.faults}
    return all(fault.event in known for fault in score(state, played.setup.starts).faults)


def _turns(played: Round, totals: tuple[int, ...]) -> Iterator[Turn]:
    state = unplayed(played)
    for place, step in enumerate(played.steps):
        play = step.move
        if isinstance(play, Play) and play.player is not None and play.on is not None:
            yield Turn(
                step=place,
                event=step.event,
                seat=play.player,
                played=Choice(play.tile, play.on),
                ends=step.ends,
                laid=frozenset(state.table.tiles),
                counts=tuple(state.counts),
                denied=tuple(_denied_by(seat, state) for seat in state.setup.columns),
                totals=_totals_so_far(state, totals),
            )
        apply_as_if_certain(state, step)


def _denied_by(seat: int, state: Round) -> Tiles:
    """The tiles that this player is understood not to hold. A pass that their later play has disproved says nothing."""
    denied: set[Tile] = set()
    played_since: set[Tile] = set()
    for step in reversed(state.steps):
        claimed = _claim_of(step, seat, state)
        if claimed.isdisjoint(played_since):
            denied |= claimed
        if isinstance(step.move, Play) and step.move.player == seat:
            played_since.add(step.move.tile)
    return frozenset(denied)


def _claim_of(step: MadeMove, seat: int, state: Round) -> set[Tile]:
    """The tiles that this move says the seat does not hold: those that fit a pass, or that outrank the opening."""
    move, tiles = step.move, state.rules.tiles
    if not isinstance(move, Play):
        is_own = move.player == seat and step.is_claim
        return {tile for tile in tiles if tile.high in step.ends or tile.low in step.ends} if is_own else set()
    if not step.ends and state.opening in (Opening.HIGHEST_DOUBLE, Opening.TOP_DOUBLE):
        return {tile for tile in tiles if tile.opening_rank > move.tile.opening_rank}
    return set()


def _totals_so_far(state: Round, before: tuple[int, ...]) -> tuple[int, ...]:
    """Only a bonus that may not win the match depends on them, so elsewhere they are left as they were."""
    if state.rules.bonus_can_win:
        return before
    outcome = score(state, before)
    return tuple(map(sum, zip(before, outcome.points, outcome.pending, strict=True)))
