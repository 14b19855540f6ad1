"""Points that are won along the way: fives, the Latin bonuses, and what the table declares."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.game.events import Bonus, Pass, Penalty, Play
from companion.game.rounds.round import Round
from companion.game.tiles import Tile

OUT = "out"  # the bonus for going out where the lowest total wins, which is below zero
FOR_GOING_OUT = ("capicua", "double_blank_out")
ONCE_A_ROUND = (*FOR_GOING_OUT, "pase_de_salida")


@dataclass(frozen=True)
class Award:
    """Points for a seat and its partner. `name` is "pips", "round", "penalty", "fives" or a bonus."""

    seat: int
    name: str
    points: int
    charged: int | None = None  # for a penalty, the offender


def awards(round_: Round, out: int | None) -> list[Award]:
    """`out` is who went out, once that is known."""
    setup, rules = round_.setup, round_.rules
    won = list(seen_in_play(round_))
    # A bonus that the moves show, and that the table also declares, counts once.
    unclaimed = [award for award in won if award.name != "fives"]
    spelled_out = {bonus.name for bonus in round_.declared if isinstance(bonus, Bonus) and bonus.points is not None}
    for declared in round_.declared:
        side = setup.side(declared.player)
        if isinstance(declared, Penalty):
            receivers = [side] if rules.low_wins else [other for other in setup.sides if other != side]
            points = setup.penalty if declared.points is None else declared.points
            won += [Award(receiver[0], "penalty", points, declared.player) for receiver in receivers]
        elif shown := next((award for award in unclaimed if award.name == declared.name and award.seat in side), None):
            unclaimed.remove(shown)
            won[won.index(shown)] = shown if declared.points is None else replace(shown, points=declared.points)
        elif declared.points is not None:
            won.append(Award(declared.player, declared.name, declared.points))
        else:
            is_paid = declared.name in spelled_out or any(award.name == declared.name for award in won)
            if not (declared.name in ONCE_A_ROUND and is_paid) and (declared.name not in FOR_GOING_OUT or out in side):
                won.append(Award(declared.player, declared.name, rules.bonuses[declared.name]))
    if rules.low_wins and rules.off_for_going_out and out is not None and OUT not in spelled_out:
        won.append(Award(out, OUT, -rules.off_for_going_out))
    return won


def seen_in_play(round_: Round) -> Iterator[Award]:
    rules, steps, others = round_.rules, round_.steps, len(round_.setup.order) - 1
    last_play = max((index for index, step in enumerate(steps) if isinstance(step.move, Play)), default=None)
    for index, step in enumerate(steps):
        play, seat = step.move, step.move.player
        if not isinstance(play, Play) or seat is None:
            continue
        if rules.fives and step.end_sum and step.end_sum % 5 == 0:
            yield Award(seat, "fives", step.end_sum)
        passed = [isinstance(later.move, Pass) for later in steps[index + 1 : index + 1 + others]]
        if rules.pase_de_salida and not step.ends and passed[:1] == [True]:
            is_doubled = rules.double_pase_de_salida and not play.tile.is_double
            yield Award(seat, "pase_de_salida", rules.pase_de_salida * (2 if is_doubled else 1))
        if rules.pase_corrido and passed == [True] * others and not (index == last_play and round_.is_blocked):
            yield Award(seat, "pase_corrido", rules.pase_corrido)
        if index == last_play and seat == round_.out:
            yield from (Award(seat, name, rules.bonuses[name]) for name in earned_by_going_out(round_))


def earned_by_going_out(round_: Round) -> Iterator[str]:
    """The bonuses of the last tile, if it was its player's last."""
    rules = round_.rules
    for step, play in [(step, step.move) for step in round_.steps if isinstance(step.move, Play)][-1:]:
        fits_both = len(step.ends) == 2 and all(end in play.tile for end in step.ends) and not play.tile.is_double
        if rules.capicua and fits_both and not (rules.strict_capicua and step.ends[0] == step.ends[1]):
            yield "capicua"
        if rules.double_blank_out and play.tile == Tile(0, 0):
            yield "double_blank_out"
