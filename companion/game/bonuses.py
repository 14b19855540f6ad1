"""Points that are won along the way: fives, the Latin bonuses, and what the table declares."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from companion.game.events import Bonus, Pass, Penalty, Play
from companion.game.round import Round
from companion.game.tiles import Tile


@dataclass(frozen=True)
class Award:
    """Points for a seat and its partner. `name` is "pips", "round", "penalty", "fives" or a bonus."""

    seat: int
    name: str
    points: int


def awards(round_: Round) -> Iterator[Award]:
    setup, rules = round_.setup, round_.rules
    seen = list(_seen_in_play(round_))
    yield from seen
    # A bonus that the moves show, and that the table also declares, counts once.
    already = Counter((setup.side(award.seat), award.name) for award in seen if award.name != "fives")
    for declared in round_.declared:
        side = setup.side(declared.player)
        match declared:
            case Bonus(name=name) if already[side, name]:
                already[side, name] -= 1
            case Bonus(name=name, points=points):
                yield Award(declared.player, name, rules.bonuses[name] if points is None else points)
            case Penalty(points=points):
                points = rules.penalty_points(len(setup.players)) if points is None else points
                receivers = [side] if rules.low_wins else [other for other in setup.sides if other != side]
                yield from (Award(receiver[0], "penalty", points) for receiver in receivers)


def _seen_in_play(round_: Round) -> Iterator[Award]:
    rules, steps, others = round_.rules, round_.steps, len(round_.counts) - 1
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
            fits_both = len(step.ends) == 2 and all(end in play.tile for end in step.ends) and not play.tile.is_double
            if rules.capicua and fits_both and not (rules.strict_capicua and step.ends[0] == step.ends[1]):
                yield Award(seat, "capicua", rules.capicua)
            if rules.double_blank_out and play.tile == Tile(0, 0):
                yield Award(seat, "double_blank_out", rules.double_blank_out)
