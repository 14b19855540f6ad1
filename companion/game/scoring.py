"""How a round ended, who won it, and what it is worth."""

from dataclasses import dataclass, replace
from enum import StrEnum

from companion.game.audit import proved_faults
from companion.game.bonuses import Award, awards
from companion.game.choices import Block, Scoring
from companion.game.events import Holds, Play
from companion.game.hands import final_hands, set_faults, unseen_seats
from companion.game.reasons import Answer, Fault, Reason, because
from companion.game.round import Round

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

    def is_over(self) -> Answer:
        return Answer(self.ended is not None, self.reason)


def score(round_: Round, totals: tuple[int, ...]) -> Outcome:
    """`totals` are those before the round."""
    setup = round_.setup
    hands = final_hands(round_)
    unseen = unseen_seats(round_, hands)
    empty = tuple(seat for seat, hand in hands.items() if hand.is_empty)
    if not empty and unseen and round_.out is not None:
        empty = (round_.out,)
    ended = Ending.OUT if empty else Ending.BLOCKED if round_.is_blocked or not unseen else None
    pips = [_pips(round_, hands.get(seat)) for seat in setup.seats]
    leaders, reason, is_scored = empty, because("round-goes-on"), False
    if ended and unseen:
        reason = because("hands-missing", players=setup.names(tuple(unseen)))
    elif empty:
        reason, is_scored = because("round-out", player=setup.players[empty[0]]), True
    elif ended:
        leaders, reason, is_scored = _blocked(round_, hands, pips)
    winners = tuple(sorted({seat for leader in leaders for seat in setup.side(leader)}))
    won = list(awards(round_))
    early = [award for award in won if award.name in _DURING_PLAY]
    late = [award for award in won if award.name not in _DURING_PLAY]
    taken, gains = _tally(round_, totals, early + (_leftovers(round_, winners, pips) if is_scored else []) + late)
    nothing = (0,) * len(totals)
    faults = (*round_.faults, *set_faults(round_), *proved_faults(round_, hands))
    outcome = Outcome(ended, winners, leaders, is_scored, reason, hands, taken, nothing, gains, faults)
    reaches_limit = setup.limit and any(total + gain >= setup.limit for total, gain in zip(totals, gains, strict=True))
    return replace(outcome, points=gains, pending=nothing) if is_scored or reaches_limit else outcome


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
    weights = [sum(pips[s] for s in setup.side(seat)) if is_by_side else pips[seat] for seat in setup.seats]
    lightest = tuple(seat for seat in setup.seats if weights[seat] == min(weights))
    if len({setup.side(seat) for seat in lightest}) > 1 and not rules.low_wins:
        return (), because("round-tied"), True
    return lightest, because("round-blocked", players=setup.names(lightest), pips=min(weights)), True


def _leftovers(round_: Round, winners: tuple[int, ...], pips: list[int]) -> list[Award]:
    rules = round_.rules
    if rules.low_wins:
        return [Award(seat, "pips", held) for seat, held in enumerate(pips)]
    if len({round_.setup.side(seat) for seat in winners}) != 1:
        return []
    own = sum(pips[seat] for seat in winners)
    points = max(0, sum(pips) - own * {Scoring.ALL: 0, Scoring.OPPONENTS: 1, Scoring.DIFFERENCE: 2}[rules.scoring])
    bonus = rules.round_bonuses[round_.number - 1 : round_.number]
    rounded = (points + 2) // 5 * 5 if rules.fives else points
    return [Award(winners[0], "pips", rounded), *(Award(winners[0], "round", extra) for extra in bonus)]


def _tally(round_: Round, totals: tuple[int, ...], won: list[Award]) -> tuple[tuple[Award, ...], tuple[int, ...]]:
    setup, gains, taken = round_.setup, [0] * len(totals), []
    for award in won:
        before = totals[award.seat] + gains[award.seat]
        would_win = setup.limit is not None and before < setup.limit <= before + award.points
        if setup.rules.bonus_can_win or award.name in _NOT_BONUSES or not would_win:
            taken.append(award)
            for seat in setup.side(award.seat):
                gains[seat] += award.points
    return tuple(taken), tuple(gains)
