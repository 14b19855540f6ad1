"""A bonus that the table declares while a round goes on."""

from companion.game import Bonus, Refusal
from companion.game.reasons import because
from companion.game.rounds.bonuses import ONCE_A_ROUND
from companion.table.change import TableChange


def give_bonus(change: TableChange, bonus: Bonus) -> None:
    """A bonus that would pay nothing is refused."""
    if bonus.name == "fives" and (not bonus.points or bonus.points < 0 or bonus.points % 5):
        raise Refusal("not-fives")
    before, seat = change.book.match, bonus.player
    paid = [award.name for award in before.open_round.outcome.awards] if before.open_round else []
    if bonus.name in ONCE_A_ROUND and bonus.name in paid:
        raise Refusal("bonus-is-paid")
    change.record_in_round(bonus)
    after = change.book.match
    points = after.running_totals[seat] - before.running_totals[seat]
    if not points:
        raise Refusal("bonus-cannot-win" if after.rounds[-1].outcome.withheld else "bonus-is-paid")
    change.confirm(because("bonus-given", points=points, players=before.setup.side_label(seat)))
