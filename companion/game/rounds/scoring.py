"""How a round ended, who won it, and what it is worth."""

from dataclasses import dataclass, replace
from enum import StrEnum

from companion.game.choices import Block, Scoring
from companion.game.events import Holds, Play
from companion.game.reasons import Answer, Fault, Reason, because
from companion.game.rounds.audit import proved_faults
from companion.game.rounds.bonuses import Award, awards
from companion.game.rounds.hands import final_hands, pip_faults, set_faults, unseen_seats
from companion.game.rounds.round import Round
from companion.game.rules import Rules

_DURING_PLAY = ("fives", "pase_corrido", "pase_de_salida", "penalty")
_NOT_BONUSES = ("fives", "penalty", "pips")


class Ending(StrEnum):
    OUT = "out"
    BLOCKED = "blocked"


@dataclass(frozen=True)
class Outcome:
    ended: Ending | None
    winners: tuple[int, ...]
    leaders: tuple[int, ...]  # the winners who may open the next round
    is_scored: bool
    reason: Reason
    hands: dict[int, Holds]
    awards: tuple[Award, ...]  # in the order in which they were won
    points: tuple[int, ...]  # by seat; all 0 until the round is scored
    pending: tuple[int, ...]  # by seat; what an unfinished round has brought so far
    faults: tuple[Fault, ...]
    notes: tuple[Reason, ...] = ()  # how something ambiguous was taken
    is_cut_short: bool = False  # the match was won in the middle of it
    withheld: tuple[Award, ...] = ()  # bonuses that were not paid, because they would have won the match

    def is_over(self) -> Answer:
        return Answer(self.ended is not None, self.reason)


def score(round_: Round, totals: tuple[int, ...]) -> Outcome:
    """`totals` are those before the round."""
    setup, hands = round_.setup, final_hands(round_)
    pips = [_pips(round_, hands.get(seat)) for seat in setup.columns]
    ended, leaders, reason, is_scored = _declared_end(round_) or _end(round_, hands, pips)
    winners = tuple(sorted({seat for leader in leaders for seat in setup.side(leader)}))
    won = awards(round_, leaders[0] if ended is Ending.OUT else None)
    early = [award for award in won if award.name in _DURING_PLAY]
    late = [award for award in won if award.name not in _DURING_PLAY]
    due = early + (_leftovers(round_, winners, pips) if is_scored else []) + late
    taken, withheld, gains = _tally(round_, totals, due)
    nothing = (0,) * len(totals)
    faults = (*round_.faults, *set_faults(round_), *pip_faults(round_), *proved_faults(round_, hands))
    notes = tuple(because("zero-is-double-blank", player=setup.players[seat]) for seat in round_.zeros)
    outcome = Outcome(
        ended, winners, leaders, is_scored, reason, hands, taken, nothing, gains, faults, notes, withheld=withheld
    )
    after = [total + gain for total, gain in zip(totals, gains, strict=True)]
    reaches_limit = setup.is_at_limit(after) and not setup.is_past_limit_on_a_tie(totals)
    if is_scored or reaches_limit or round_.is_swept:
        return replace(outcome, points=gains, pending=nothing)
    return outcome


def points_for_hands(rules: Rules, all_pips: int, winners_pips: int) -> int:
    """What the winners get for the hands that are left, where the highest total wins."""
    match rules.scoring:
        case Scoring.OPPONENTS:
            pips = all_pips - winners_pips
        case Scoring.DIFFERENCE:
            pips = max(0, all_pips - 2 * winners_pips)
        case _:
            pips = all_pips
    return rules.rounded(pips)


_End = tuple[Ending | None, tuple[int, ...], Reason, bool]  # and the leaders, why, and whether it can be scored


def _declared_end(round_: Round) -> _End | None:
    if round_.scored is None:
        return None
    scores, setup = round_.scored[1], round_.setup
    leaders = setup.side(scores.player) if scores.pooled else (scores.player,)
    ended = Ending.OUT if round_.blocker is None else Ending.BLOCKED
    return ended, leaders, because("round-scored", players=setup.names(leaders), points=scores.points), True


def _end(round_: Round, hands: dict[int, Holds], pips: list[int]) -> _End:
    setup, unseen = round_.setup, unseen_seats(round_, hands)
    empty = tuple(seat for seat, hand in hands.items() if hand.is_empty)
    if not empty and unseen and round_.out is not None:
        empty = (round_.out,)
    ended = Ending.OUT if empty else Ending.BLOCKED if round_.is_blocked or not unseen else None
    if ended is None:
        return None, (), because("round-goes-on"), False
    if unseen:
        return ended, empty, because("hands-missing", players=setup.names(tuple(unseen))), False
    if empty:
        return ended, empty, because("round-out", player=setup.players[empty[0]]), True
    return ended, *_blocked(round_, hands, pips)


def _pips(round_: Round, hand: Holds | None) -> int:
    return 0 if hand is None else hand.pips or sum(map(round_.rules.worth, hand.tiles))


def _blocked(round_: Round, hands: dict[int, Holds], pips: list[int]) -> tuple[tuple[int, ...], Reason, bool]:
    setup, rules = round_.setup, round_.rules
    if rules.block != Block.PAIR_TOTAL and any(hand.pooled for hand in hands.values()):
        return (), because("hands-apart"), False
    if rules.block == Block.BLOCKER:
        plays = (step.move.player for step in reversed(round_.steps) if isinstance(step.move, Play))
        blocker = next(plays, None) if round_.blocker is None else round_.blocker
        if blocker is None:
            return (), because("blocker-missing"), False
        rival = setup.after(blocker)
        winner = blocker if pips[blocker] <= pips[rival] else rival
        names = setup.players
        return (winner,), because("round-duel", blocker=names[blocker], rival=names[rival], winner=names[winner]), True
    is_by_side = rules.block == Block.PAIR_TOTAL
    weights = {seat: sum(pips[s] for s in setup.side(seat)) if is_by_side else pips[seat] for seat in setup.seats}
    lightest = tuple(seat for seat in setup.seats if weights[seat] == min(weights.values()))
    if len({setup.side(seat) for seat in lightest}) > 1 and not rules.low_wins:
        return (), because("round-tied"), True
    return lightest, because("round-blocked", players=setup.names(lightest), pips=weights[lightest[0]]), True


def _leftovers(round_: Round, winners: tuple[int, ...], pips: list[int]) -> list[Award]:
    rules = round_.rules
    if rules.low_wins:
        return [Award(seat, "pips", pips[seat]) for seat in round_.setup.seats]
    if len({round_.setup.side(seat) for seat in winners}) != 1:
        return []
    if round_.scored:
        points = round_.scored[1].points
    else:
        points = points_for_hands(rules, sum(pips), sum(pips[seat] for seat in winners))
    bonus = rules.round_bonuses[round_.number - 1 : round_.number]
    return [Award(winners[0], "pips", points), *(Award(winners[0], "round", extra) for extra in bonus)]


def _tally(
    round_: Round, totals: tuple[int, ...], won: list[Award]
) -> tuple[tuple[Award, ...], tuple[Award, ...], tuple[int, ...]]:
    """What is paid, what is withheld, and the gain of each seat."""
    setup, gains, taken, withheld = round_.setup, [0] * len(totals), [], []
    for award in won:
        before = totals[award.seat] + gains[award.seat]
        would_win = setup.limit is not None and before < setup.limit <= before + award.points
        if setup.rules.bonus_can_win or award.name in _NOT_BONUSES or not would_win:
            taken.append(award)
            for seat in setup.side(award.seat):
                gains[seat] += award.points
        else:
            withheld.append(award)
    return tuple(taken), tuple(withheld), tuple(gains)
