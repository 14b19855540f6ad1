"""A bonus that the table declares while a round goes on."""

from companion.game import Bonus, Reason, Refusal
from companion.game.reasons import because
from companion.game.rounds.bonuses import ONCE_A_ROUND
from companion.scorekeeper import Scorekeeper


def give_bonus(keeper: Scorekeeper, bonus: Bonus) -> Reason:
    """Returns what it has paid. One that would pay nothing raises Refusal, by which its table rolls it back."""
    if bonus.name == "fives" and (not bonus.points or bonus.points < 0 or bonus.points % 5):
        raise Refusal("not-fives")
    match = keeper.match
    paid = [award.name for award in match.open_round.outcome.awards] if match.open_round else []
    if bonus.name in ONCE_A_ROUND and bonus.name in paid:
        raise Refusal("bonus-is-paid")
    keeper.record_in_round(bonus)
    points = keeper.match.running_totals[bonus.player] - match.running_totals[bonus.player]
    if not points:
        raise Refusal("bonus-cannot-win" if keeper.match.rounds[-1].outcome.withheld else "bonus-is-paid")
    setup, seat = match.setup, bonus.player
    return because("bonus-given", points=points, players=setup.teams[seat] or setup.names(setup.side(seat)))
