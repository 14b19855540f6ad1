"""How a round ended, who won it, and what it is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from companion.game.choices import Block, Remedy, Scoring
from companion.game.events import Holds, Penalty, Play, Scores
from companion.game.reasons import Answer, Fault, Reason, because
from companion.game.rounds.audit import proved_faults
from companion.game.rounds.bonuses import Award, awards, awards_for_penalty
from companion.game.rounds.hands import final_hands, pip_faults, pips_in, set_faults, unseen_seats
from companion.game.rounds.round import Round
from companion.game.rounds.rulings import false_claims, rulings_in_force
from companion.game.rules import Rules
from companion.game.seating import Setup

_WON_DURING_PLAY = ("fives", "pase_corrido", "pase_de_salida", "penalty")
_FOR_THE_ENDING = ("pips", "round")
_NOT_BONUSES = ("fives", "penalty", "pips")


class Ending(StrEnum):
    OUT = "out"
    BLOCKED = "blocked"


@dataclass(frozen=True)
class Outcome:
    """What a round has come to so far."""

    ended: Ending | None  # None while the round goes on, and where a ruling has overturned it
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
    rulings: Mapping[int, Remedy] = field(default_factory=dict)  # by the offender's seat

    @property
    def offenders(self) -> dict[int, list[Fault]]:
        """The passes and draws that shown tiles disprove, by the seat that made them."""
        return false_claims(self.faults)

    @property
    def unruled(self) -> list[int]:
        """The offenders on whom neither the table nor a house rule has ruled."""
        return [seat for seat in self.offenders if seat not in self.rulings]

    @property
    def is_void(self) -> bool:
        """Whether the round is to be played again."""
        return Remedy.REPLAY in self.rulings.values()

    @property
    def is_decided_by_a_ruling(self) -> bool:
        """Whether a ruling, and not the play, says who won."""
        return self.is_void or Remedy.FORFEIT in self.rulings.values()

    @property
    def awaiting_a_ruling(self) -> list[int]:
        """The offenders on whom the table must still rule before the round is scored."""
        return [] if self.is_void else [seat for seat, remedy in self.rulings.items() if remedy is Remedy.ASK]

    def is_over(self) -> Answer:
        return Answer(self.ended is not None or self.is_scored, self.reason)


@dataclass(frozen=True)
class _RoundEnd:
    """How a round ended and who won it, before any points are given."""

    ended: Ending | None
    reason: Reason
    leaders: tuple[int, ...] = ()
    can_be_scored: bool = True

    def winners(self, setup: Setup) -> tuple[int, ...]:
        return tuple(sorted({seat for leader in self.leaders for seat in setup.side(leader)}))


@dataclass
class _Payout:
    """The awards of a round, sorted into those that are paid and those that are not."""

    gains: list[int]  # by seat
    paid: list[Award] = field(default_factory=list)
    withheld: list[Award] = field(default_factory=list)


def score(round_: Round, totals: tuple[int, ...]) -> Outcome:
    """The outcome of a round as it stands. `totals` are those before the round."""
    setup = round_.setup
    hands = final_hands(round_)
    pips = [pips_in(hands[seat], round_.rules) if seat in hands else 0 for seat in setup.columns]
    end = _declared_end(round_, round_.scored[1]) if round_.scored else _end_by_hands(round_, hands, pips)
    faults = (*round_.faults, *set_faults(round_), *pip_faults(round_), *proved_faults(round_, hands))
    due = _awards_due(round_, end, pips)
    offenders = false_claims(faults)
    if offenders and not (end.can_be_scored or _ends_the_match(setup, totals, tuple(gains_from(setup, totals, due)))):
        offenders = {}  # a house rule acts only once play has stopped
    rulings = rulings_in_force(round_, offenders)
    end, due = _as_ruled(round_, end, due, pips, rulings)

    payout = _pay(setup, totals, due)
    gains = tuple(payout.gains)
    nothing = (0,) * len(totals)
    counts_now = end.can_be_scored or round_.is_swept or _ends_the_match(setup, totals, gains)
    return Outcome(
        ended=end.ended,
        winners=end.winners(setup),
        leaders=end.leaders,
        is_scored=end.can_be_scored,
        reason=end.reason,
        hands=hands,
        awards=tuple(payout.paid),
        points=gains if counts_now else nothing,
        pending=nothing if counts_now else gains,
        faults=faults,
        notes=tuple(because("zero-is-double-blank", player=setup.players[seat]) for seat in round_.zeros),
        withheld=tuple(payout.withheld),
        rulings=rulings,
    )


def points_for_hands(rules: Rules, all_pips: int, winners_pips: int) -> int:
    """What the winners get for the hands that are left, where the highest total wins."""
    rivals_pips = all_pips - winners_pips
    match rules.scoring:
        case Scoring.OPPONENTS:
            pips = rivals_pips
        case Scoring.DIFFERENCE:
            pips = max(0, rivals_pips - winners_pips)
        case _:
            pips = all_pips
    return rules.rounded(pips)


def block_leaders(setup: Setup, pips: Sequence[int], blocker: int | None) -> tuple[int, ...]:
    """Who wins a blocked round with these pips in each seat's hand. Where high wins, a tie between rivals is nobody's.

    The blocker must be known where the rules compare that hand with the next player's. That tie goes to the blocker.
    """
    if setup.rules.block == Block.BLOCKER and blocker is not None:
        rival = setup.after(blocker)
        return (blocker,) if pips[blocker] <= pips[rival] else (rival,)
    weights = _weights_in_a_block(setup, pips)
    fewest = min(weights.values())
    lightest = tuple(seat for seat in setup.seats if weights[seat] == fewest)
    is_tied = setup.count_sides(lightest) > 1 and not setup.rules.low_wins
    return () if is_tied else lightest


def awards_for_hands(
    setup: Setup, number: int, winners: tuple[int, ...], pips: Sequence[int], declared: int | None = None
) -> list[Award]:
    """The points for the hands that are left, unless they are `declared`; and the bonus for winning an early round."""
    rules = setup.rules
    if rules.low_wins:
        return [Award(seat, "pips", pips[seat]) for seat in setup.seats]
    if setup.count_sides(winners) != 1:
        return []
    counted = points_for_hands(rules, sum(pips), sum(pips[seat] for seat in winners))
    won = [Award(winners[0], "pips", counted if declared is None else declared)]
    if 1 <= number <= len(rules.round_bonuses):
        won.append(Award(winners[0], "round", rules.round_bonuses[number - 1]))
    return won


def gains_from(setup: Setup, totals: tuple[int, ...], due: list[Award]) -> list[int]:
    """What each seat gets of these awards, from these totals."""
    return _pay(setup, totals, due).gains


def _declared_end(round_: Round, scores: Scores) -> _RoundEnd:
    """The end of a round for which the table gave one number."""
    setup = round_.setup
    leaders = setup.side(scores.player) if scores.pooled else (scores.player,)
    ended = Ending.OUT if round_.blocker is None else Ending.BLOCKED
    return _RoundEnd(ended, because("round-scored", players=setup.names(leaders), points=scores.points), leaders)


def _end_by_hands(round_: Round, hands: dict[int, Holds], pips: list[int]) -> _RoundEnd:
    """The end of a round, as its moves and the hands that are left show it."""
    setup = round_.setup
    unseen = unseen_seats(round_, hands)
    out = tuple(seat for seat, hand in hands.items() if hand.is_empty)
    if not unseen:
        if out:
            return _RoundEnd(Ending.OUT, because("round-out", player=setup.players[out[0]]), out)
        return _end_by_block(round_, hands, pips)

    if not out and round_.out is not None:
        out = (round_.out,)
    hands_missing = because("hands-missing", players=setup.names(tuple(unseen)))
    if out:
        return _RoundEnd(Ending.OUT, hands_missing, out, can_be_scored=False)
    if round_.is_blocked:
        return _RoundEnd(Ending.BLOCKED, hands_missing, can_be_scored=False)
    return _RoundEnd(None, because("round-goes-on"), can_be_scored=False)


def _end_by_block(round_: Round, hands: dict[int, Holds], pips: list[int]) -> _RoundEnd:
    block = round_.rules.block
    if block != Block.PAIR_TOTAL and any(hand.pooled for hand in hands.values()):
        return _RoundEnd(Ending.BLOCKED, because("hands-apart"), can_be_scored=False)
    if block == Block.BLOCKER:
        return _blocker_against_next(round_, pips)
    return _lightest_wins(round_.setup, pips)


def _blocker_against_next(round_: Round, pips: list[int]) -> _RoundEnd:
    blocker = round_.blocker
    if blocker is None:
        blocker = next((step.move.player for step in reversed(round_.steps) if isinstance(step.move, Play)), None)
    if blocker is None:
        return _RoundEnd(Ending.BLOCKED, because("blocker-missing"), can_be_scored=False)
    rival = round_.setup.after(blocker)
    (winner,) = block_leaders(round_.setup, pips, blocker)
    names = round_.setup.players
    reason = because("round-duel", blocker=names[blocker], rival=names[rival], winner=names[winner])
    return _RoundEnd(Ending.BLOCKED, reason, (winner,))


def _lightest_wins(setup: Setup, pips: list[int]) -> _RoundEnd:
    lightest = block_leaders(setup, pips, blocker=None)
    if not lightest:
        return _RoundEnd(Ending.BLOCKED, because("round-tied"))
    fewest = _weights_in_a_block(setup, pips)[lightest[0]]
    return _RoundEnd(Ending.BLOCKED, because("round-blocked", players=setup.names(lightest), pips=fewest), lightest)


def _weights_in_a_block(setup: Setup, pips: Sequence[int]) -> dict[int, int]:
    """The pips by which each seat is compared: those of its own hand, or of its pair's."""
    if setup.rules.block == Block.PAIR_TOTAL:
        return {seat: sum(pips[partner] for partner in setup.side(seat)) for seat in setup.seats}
    return {seat: pips[seat] for seat in setup.seats}


def _awards_due(round_: Round, end: _RoundEnd, pips: list[int]) -> list[Award]:
    """The round's awards in the order in which they are won, which decides who is first to the limit."""
    out = end.leaders[0] if end.ended is Ending.OUT else None
    won = awards(round_, out)
    during_play = [award for award in won if award.name in _WON_DURING_PLAY]
    for_the_hands = _awards_for_ending(round_, end, pips) if end.can_be_scored else []
    at_the_end = [award for award in won if award.name not in _WON_DURING_PLAY]
    return during_play + for_the_hands + at_the_end


def _awards_for_ending(round_: Round, end: _RoundEnd, pips: list[int]) -> list[Award]:
    declared = round_.scored[1].points if round_.scored else None
    return awards_for_hands(round_.setup, round_.number, end.winners(round_.setup), pips, declared)


def _as_ruled(
    round_: Round, end: _RoundEnd, due: list[Award], pips: list[int], rulings: Mapping[int, Remedy]
) -> tuple[_RoundEnd, list[Award]]:
    """The round's end and its awards, once the rulings are applied to those that were won."""
    if not rulings:
        return end, due
    setup = round_.setup
    against = {remedy: tuple(seat for seat in rulings if rulings[seat] is remedy) for remedy in Remedy}
    penalties = [award for seat in against[Remedy.PENALTY] for award in awards_for_penalty(setup, Penalty(seat))]
    if offenders := against[Remedy.REPLAY]:
        end = _RoundEnd(None, because("round-void", players=setup.names(offenders)))
        due = [award for award in due if award.name == "penalty"]
    elif offenders := against[Remedy.ASK]:
        # Nothing is paid, since any award may be one that the ruling takes away, and might win the match first.
        return _RoundEnd(end.ended, because("ruling-waits", players=setup.names(offenders)), can_be_scored=False), []
    elif offenders := against[Remedy.FORFEIT]:
        end, due = _forfeited(round_, end, due, pips, offenders)
    return end, penalties + due


def _forfeited(
    round_: Round, played: _RoundEnd, due: list[Award], pips: list[int], offenders: tuple[int, ...]
) -> tuple[_RoundEnd, list[Award]]:
    """The round goes to the other side. Of several, that is the one that won it, or else the lightest hand."""
    setup = round_.setup
    losers = sorted({seat for offender in offenders for seat in setup.side(offender)})
    rivals = [seat for seat in setup.order if seat not in losers]
    kept = [award for award in due if award.name == "penalty" or award.seat in rivals]
    kept = [award for award in kept if award.name not in _FOR_THE_ENDING]
    if not played.can_be_scored:
        return played, kept
    if not rivals:
        return _RoundEnd(None, because("round-forfeited-by-all")), kept
    leaders = tuple(seat for seat in played.leaders if seat in rivals) or (min(rivals, key=pips.__getitem__),)
    winners = tuple(seat for seat in rivals if not set(leaders).isdisjoint(setup.side(seat)))
    reason = because("round-forfeited", players=setup.names(offenders), winners=setup.names(winners))
    end = _RoundEnd(played.ended if leaders == played.leaders else None, reason, leaders)
    if setup.rules.low_wins:
        rivals_pips = sum(pips[seat] for seat in rivals)
        own = [Award(seat, "pips", pips[seat]) for seat in losers]
        return end, [*kept, *own, *(Award(seat, "pips", rivals_pips) for seat in offenders)]
    # An offender who went out has no pips to lose, so the hands are worth no less than they were as played.
    as_played = sum(award.points for award in due if award.name == "pips")
    for_the_hands, *round_bonus = _awards_for_ending(round_, end, pips)
    return end, [*kept, replace(for_the_hands, points=max(for_the_hands.points, as_played)), *round_bonus]


def _pay(setup: Setup, totals: tuple[int, ...], due: list[Award]) -> _Payout:
    payout = _Payout(gains=[0] * len(totals))
    for award in due:
        if _is_withheld(setup, award, totals[award.seat] + payout.gains[award.seat]):
            payout.withheld.append(award)
            continue
        payout.paid.append(award)
        for seat in setup.side(award.seat):
            payout.gains[seat] += award.points
    return payout


def _is_withheld(setup: Setup, award: Award, total: int) -> bool:
    """Whether this is a bonus that would take `total` to the limit, under rules by which no bonus may."""
    if setup.rules.bonus_can_win or award.name in _NOT_BONUSES:
        return False
    return setup.limit is not None and total < setup.limit <= total + award.points


def _ends_the_match(setup: Setup, totals: tuple[int, ...], gains: tuple[int, ...]) -> bool:
    after = [total + gain for total, gain in zip(totals, gains, strict=True)]
    return setup.is_at_limit(after) and not setup.is_past_limit_on_a_tie(totals)
