"""The players round a drawn table, as they sit."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.game.choices import Direction
from companion.game.rules import Rules
from companion.game.seating import Setup
from companion.look.badges import badges
from companion.look.table.seats import Furnishing, seating_plan
from companion.views.blocks import Button, Item, Line, Photo, Seating

Middle = Button | Line | Photo | None


def seated(
    items: Sequence[Item], rules: Rules, furnishing: Furnishing, middle: Middle = None, near: int = 0
) -> Seating:
    """`items` are in the order of turns, and `near` is the place among them of whoever sits at the near end."""
    plan = seating_plan(len(items), furnishing, is_clockwise=rules.direction == Direction.LEFT)
    chairs = tuple(plan.chairs[(place - near) % len(items)] for place in range(len(items)))
    return Seating(replace(plan, chairs=chairs), tuple(items), middle)


def at_the_table(
    setup: Setup, item: Callable[[int], Item], furnishing: Furnishing, nearest: int | None, middle: Middle = None
) -> Seating:
    """A match's players, as they are seen from the seat `nearest`. Each `item` gets its seat's colour and badge."""
    by_seat = badges(setup.players)
    items = [replace(item(seat), seat=seat, badge=by_seat[seat]) for seat in setup.order]
    near = setup.order.index(nearest) if nearest in setup.order else 0
    return seated(items, setup.rules, furnishing, middle, near)
