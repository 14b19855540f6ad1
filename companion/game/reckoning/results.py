"""Settles who played, once points turn on it: every history of the round is scored, and the results are weighed.

Histories that come to the same points, and prove the same false passes, need no question. Where a rival result is
near, the question is the one play whose player best tells them apart.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from companion.game.choices import Stuck
from companion.game.events import Blocks, Bonus, Event, Holds, Move, Pass, Penalty, Play
from companion.game.matches.book import Rewriting
from companion.game.matches.match import Match
from companion.game.reckoning.evidence import INFERRED, ArmEvidence, Observed
from companion.game.reckoning.histories import History, histories, round_from
from companion.game.reckoning.turns import UNSEEN_DRAW
from companion.game.rounds.round import Round
from companion.game.rounds.scoring import score
from companion.game.seating import Setup

# Odds.
_FALSE_PASS = 0.02  # for each offender
_FACE_DOWN = 0.02  # for each tile that a hand lacks, in a game with draws
_MISCOUNT = 0.01  # for each tile too many or too few, in a game without
_ARMS_SAY_NOTHING = 1e-3  # as when one person lays every tile; a history that the arms bear out weighs more than 1

_SETTLED = 0.95  # the share of the weight with which one result needs no question
_WORTH_STOPPING = 0.3  # the share with which a match may be over; with less, the next arms will settle it
_WORTH_ASKING = 0.01  # the share by which an answer must be expected to help


@dataclass(frozen=True)
class Reckoning:
    """What the histories of a round come to."""

    moves: tuple[tuple[int, Move], ...]  # the likeliest, each with its event
    question: int | None = None  # the play whose player would settle the points, or a proof
    is_lost: bool = False  # the arms explain neither the round nor its hands, and the moves are those of the log
    face_down: int = 0  # the tiles that were dealt or drawn, and most likely are missing from the hands
    may_lack_a_tile: bool = False  # an arm that seemed to draw is better explained by no draw, but not much better
    may_win_the_match: bool = False  # by points that are won in play

    def rewriting(self, events: Mapping[int, Event]) -> Rewriting:
        """What makes the moves among these events of the round into those of the reckoning."""
        logged = {event: move for event, move in events.items() if isinstance(move, Move)}
        kept = {event: move for event, move in self.moves if event != INFERRED}
        changes: dict[int, Event | None] = {event: kept.get(event) for event in logged}
        inserted: list[tuple[Event, int | None]] = []
        unwritten = list(logged)
        for place, (event, move) in enumerate(self.moves):
            if event != INFERRED:
                unwritten = unwritten[unwritten.index(event) + 1 :]
            elif unwritten and unwritten[0] not in kept:
                changes[unwritten.pop(0)] = move
            else:
                following = next((later for later, _ in self.moves[place:] if later != INFERRED), None)
                inserted.append((move, following))
        return Rewriting({event: move for event, move in changes.items() if move != logged[event]}, inserted)


@dataclass(frozen=True)
class _Case:
    """All that a reckoning depends on."""

    setup: Setup
    number: int
    openers: tuple[int, ...]
    totals: tuple[int, ...]  # before the round
    logged: tuple[tuple[int, Move], ...]
    observed: tuple[Observed, ...]
    declared: tuple[Event, ...]
    hands: tuple[Holds, ...]

    @property
    def sizes(self) -> dict[int, int]:
        """How many tiles each hand has, unless it was given as a total or in one pile with another."""
        return {hand.player: len(hand.tiles) for hand in self.hands if hand.pips is None and not hand.pooled}

    @property
    def plays(self) -> list[Observed]:
        return [each for each in self.observed if isinstance(each.move, Play)]

    @property
    def seen_together(self) -> list[int]:
        """The places among the plays of those that were first seen with the one before, and so in no known order."""
        photos = [each.move.photo for each in self.observed if isinstance(each.move, Play)]
        return [place for place in range(1, len(photos)) if photos[place] and photos[place] == photos[place - 1]]

    @property
    def is_mostly_unseen(self) -> bool:
        """Whether most plays had no arm, or the camera came when the line was already begun."""
        with_an_arm = sum(bool(each.sighting or each.is_told) for each in self.plays)
        return 2 * with_an_arm < len(self.plays) or 1 in self.seen_together

    def as_lost(self) -> Reckoning:
        return Reckoning(tuple((event, _assumed(move)) for event, move in self.logged), is_lost=True)


@dataclass(frozen=True)
class _Scored:
    """A history with its hands, and what it comes to."""

    history: History
    weight: float
    points: tuple[int, ...]
    offenders: frozenset[int]
    missing: int  # tiles that its hands should have, and do not

    @property
    def result(self) -> tuple[tuple[int, ...], frozenset[int]]:
        return (self.points, self.offenders)


def reckon(match: Match, evidence: ArmEvidence, hands: Iterable[Holds] = ()) -> Reckoning | None:
    """Weighs the last round of the match, with its hands if they are shown. None if no arm was seen in it."""
    played = match.rounds[-1]
    if evidence.sightings.keys().isdisjoint(placed.event for placed in played.state.table.placed):
        return None
    logged = tuple((event, move) for event, move in played.events.items() if isinstance(move, Move))
    observed = tuple(evidence.observed(logged))
    declared = tuple(event for event in played.events.values() if isinstance(event, Bonus | Penalty | Blocks))
    bare_hands = tuple(replace(hand, tiles=tuple(sorted(hand.tiles)), photo=None) for hand in hands)
    state = played.state
    case = _Case(state.setup, state.number, state.openers, played.totals_before, logged, observed, declared, bare_hands)
    return _reckoned(case)


@lru_cache(maxsize=4)  # each look at the same hands asks again, and so does each view of their count
def _reckoned(case: _Case) -> Reckoning:
    start = Round(case.setup, case.number, case.openers, is_strict=False)
    scored = [_scored(history, case) for history in histories(start, case.observed, case.sizes)]
    total = _weight(scored)
    short = [each for each in scored if each.missing]
    may_be_short = _weight(short) > (1 - _SETTLED) * total
    has_draws = case.setup.rules.stuck != Stuck.PASS
    if case.is_mostly_unseen or total < _ARMS_SAY_NOTHING or (may_be_short and not has_draws):
        return case.as_lost()

    by_result = _by_result(scored)
    agreeing = max(by_result, key=_weight)
    best = max(agreeing, key=lambda each: each.weight)
    if best.offenders and case.seen_together:
        return case.as_lost()  # a proof rests on the order of the plays
    is_settled = _weight(agreeing) >= _SETTLED * total
    question = None if is_settled else _question(scored, [each.event for each in case.plays if not each.is_told])
    is_certain = best.weight >= _SETTLED * total or (is_settled and bool(best.offenders))
    winning = (each for each in scored if _reaches_the_limit(case, each.points))
    return Reckoning(
        tuple((event, move if is_certain else _assumed(move)) for event, move in best.history.moves),
        question,
        face_down=max(short, key=lambda each: each.weight).missing if 2 * _weight(short) > total else 0,
        may_lack_a_tile=may_be_short,
        may_win_the_match=_weight(winning) > _WORTH_STOPPING * total,
    )


def _scored(history: History, case: _Case) -> _Scored:
    history = _with_the_last_passes(history, case.hands)
    state = history.state.copy()
    for event in (*case.declared, *case.hands):
        state.apply(INFERRED, event)
    outcome = score(state, case.totals)
    offenders = frozenset(outcome.offenders)
    differences = [state.counts[seat] - size for seat, size in case.sizes.items()]
    missing = sum(difference for difference in differences if difference > 0)
    unexplained = -sum(difference for difference in differences if difference < 0)
    odds = _FALSE_PASS ** len(offenders)
    if state.rules.stuck == Stuck.PASS:
        odds *= _MISCOUNT ** (missing + unexplained)
    else:
        odds *= _FACE_DOWN**missing * UNSEEN_DRAW**unexplained
    points = tuple(paid + pending for paid, pending in zip(outcome.points, outcome.pending, strict=True))
    return _Scored(history, history.weight * odds, points, offenders, missing)


def _with_the_last_passes(history: History, hands: Sequence[Holds]) -> History:
    """A round that nobody went out of has ended with everyone passing. That is written where a hand disproves it."""
    state = history.state
    is_blocked = len(hands) == len(state.setup.order) and not any(hand.is_empty for hand in hands)
    could_go_on = any(state.table.fits(tile) for hand in hands for tile in hand.tiles)
    if state.rules.stuck != Stuck.PASS or state.turn is None or not (is_blocked and could_go_on):
        return history
    return history.then([(INFERRED, Pass(seat)) for seat in round_from(state.turn, state.setup)], odds=1)


def _question(scored: Sequence[_Scored], plays: Sequence[int]) -> int | None:
    """The play whose player, once known, most often leaves the likeliest result the right one."""

    def weight_made_right(event: int) -> float:
        by_answer = defaultdict[int | None, list[_Scored]](list)
        for each in scored:
            by_answer[each.history.player_of(event)].append(each)
        return sum(max(map(_weight, _by_result(same))) for same in by_answer.values())

    # A later play is better remembered.
    best = max(reversed(plays), key=weight_made_right, default=None)
    without_asking = max(map(_weight, _by_result(scored)))
    is_worth_asking = best is not None and weight_made_right(best) - without_asking > _WORTH_ASKING * _weight(scored)
    return best if is_worth_asking else None


def _by_result(scored: Iterable[_Scored]) -> list[list[_Scored]]:
    groups = defaultdict[object, list[_Scored]](list)
    for each in scored:
        groups[each.result].append(each)
    return list(groups.values())


def _weight(scored: Iterable[_Scored]) -> float:
    return sum(each.weight for each in scored)


def _reaches_the_limit(case: _Case, points: Sequence[int]) -> bool:
    return case.setup.is_at_limit([total + gain for total, gain in zip(case.totals, points, strict=True)])


def _assumed(move: Move) -> Move:
    return replace(move, assumed=move.player is not None)
