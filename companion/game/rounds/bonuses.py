"""Points that are won along the way: fives, the Latin bonuses, and what the table declares."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.game.events import Bonus, Pass, Penalty, Play
from companion.game.rounds.round import Round
from companion.game.rules import Rules
from companion.game.seating import Setup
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
    """All that a round has brought but the points for its hands. `out` is who went out, once that is known."""
    rules = round_.rules
    won = list(seen_in_play(round_))
    # A bonus that the moves show, and that the table also declares, counts once.
    undeclared = [award for award in won if award.name != "fives"]
    for declared in round_.declared:
        side = round_.setup.side(declared.player)
        if isinstance(declared, Penalty):
            won += awards_for_penalty(round_.setup, declared)
        elif seen := next((award for award in undeclared if award.name == declared.name and award.seat in side), None):
            undeclared.remove(seen)
            if declared.points is not None:
                won[won.index(seen)] = replace(seen, points=declared.points)
        elif declared.points is not None:
            won.append(Award(declared.player, declared.name, declared.points))
        elif _is_still_due(round_, declared.name, won, has_gone_out=out in side):
            won.append(Award(declared.player, declared.name, rules.bonuses[declared.name]))
    if out is not None and not _is_declared_with_points(round_, OUT):
        won += points_off_for_going_out(rules, out)
    return won


def seen_in_play(round_: Round) -> Iterator[Award]:
    """The awards that the moves themselves show, in the order of play."""
    rules = round_.rules
    rivals_and_partner = len(round_.setup.order) - 1
    last_play = max((index for index, step in enumerate(round_.steps) if isinstance(step.move, Play)), default=None)
    for index, step in enumerate(round_.steps):
        play = step.move
        if not isinstance(play, Play) or play.player is None:
            continue
        is_opening = not step.ends
        is_last = index == last_play
        if rules.fives and step.end_sum and step.end_sum % 5 == 0:
            yield Award(play.player, "fives", step.end_sum)
        if rules.pase_de_salida and is_opening and _is_followed_by_passes(round_, index, 1):
            yield Award(play.player, "pase_de_salida", _points_for_pase_de_salida(rules, play.tile))
        if rules.pase_corrido and _is_followed_by_passes(round_, index, rivals_and_partner):
            has_blocked = is_last and round_.is_blocked
            if not has_blocked:
                yield Award(play.player, "pase_corrido", rules.pase_corrido)
        if is_last and play.player == round_.out:
            for name in earned_by_going_out(round_):
                yield Award(play.player, name, rules.bonuses[name])


def earned_by_going_out(round_: Round) -> Iterator[str]:
    """The bonuses that the last tile on the table earns, if its player went out with it."""
    for step in reversed(round_.steps):
        if isinstance(step.move, Play):
            yield from bonuses_for_last_tile(round_.rules, step.move.tile, step.ends)
            return


def bonuses_for_last_tile(rules: Rules, tile: Tile, ends: tuple[int, ...]) -> Iterator[str]:
    """The bonuses for going out with this tile, while the line showed these ends."""
    if rules.capicua and _is_capicua(rules, tile, ends):
        yield "capicua"
    if rules.double_blank_out and tile == Tile(0, 0):
        yield "double_blank_out"


def points_off_for_going_out(rules: Rules, seat: int) -> list[Award]:
    """Where the lowest total wins, the rules may take points off whoever goes out."""
    return [Award(seat, OUT, -rules.off_for_going_out)] if rules.low_wins and rules.off_for_going_out else []


def _is_capicua(rules: Rules, tile: Tile, ends: tuple[int, ...]) -> bool:
    if len(ends) != 2 or tile.is_double:
        return False
    if rules.strict_capicua and ends[0] == ends[1]:
        return False
    return all(end in tile for end in ends)


def _is_followed_by_passes(round_: Round, index: int, count: int) -> bool:
    following = round_.steps[index + 1 : index + 1 + count]
    return len(following) == count and all(isinstance(step.move, Pass) for step in following)


def _points_for_pase_de_salida(rules: Rules, opening: Tile) -> int:
    if rules.double_pase_de_salida and not opening.is_double:
        return 2 * rules.pase_de_salida
    return rules.pase_de_salida


def awards_for_penalty(setup: Setup, penalty: Penalty) -> list[Award]:
    """Where low wins, the offender's side gets the points. Elsewhere, each of its rivals does."""
    offenders = setup.side(penalty.player)
    receivers = [offenders] if setup.rules.low_wins else [side for side in setup.sides if side != offenders]
    points = setup.penalty if penalty.points is None else penalty.points
    return [Award(side[0], "penalty", points, charged=penalty.player) for side in receivers]


def _is_still_due(round_: Round, name: str, won: list[Award], has_gone_out: bool) -> bool:
    """Whether a bonus that was declared by name alone is paid, on top of what is already `won`."""
    if name in FOR_GOING_OUT and not has_gone_out:
        return False
    is_paid = _is_declared_with_points(round_, name) or any(award.name == name for award in won)
    return not (name in ONCE_A_ROUND and is_paid)


def _is_declared_with_points(round_: Round, name: str) -> bool:
    bonuses = (declared for declared in round_.declared if isinstance(declared, Bonus))
    return any(bonus.name == name and bonus.points is not None for bonus in bonuses)
