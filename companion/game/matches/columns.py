"""The columns of the score sheet, and whose total each held in each round.

A player who plays alone keeps one column. A pair's score outlasts its players, who may be replaced or change partners,
so it is followed backwards through the match: by its total, and then by who stayed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations

from companion.game.matches.match import Match

_Sides = Sequence[tuple[int, ...]]  # the seats of each column


@dataclass(frozen=True)
class ColumnKeepers:
    """For each column, the seat whose total it held."""

    at_start: list[int]
    by_round: list[list[int]]
    now: list[int]


def sheet_columns(match: Match) -> list[tuple[int, ...]]:
    """The sides at the table, and then those who left. In pairs a substitute carries a leaver's column on."""
    setup = match.setup
    if setup.rules.pairs:
        return setup.sides
    return setup.sides + [(seat,) for seat in setup.columns if seat not in setup.order]


def keepers_of_columns(match: Match) -> ColumnKeepers:
    sides: _Sides = sheet_columns(match)
    now = _first_seats(sides)
    if not match.setup.rules.pairs:
        return ColumnKeepers(now, [now] * len(match.rounds), now)

    latest_first = []
    taken_up = match.totals
    for played in reversed(match.rounds):
        sides = _likeliest_order(played.state.setup.sides, played.totals, sides, taken_up)
        latest_first.append(_first_seats(sides))
        taken_up = played.totals_before
    at_start = _likeliest_order(match.first_setup.sides, match.first_setup.starts, sides, taken_up)
    return ColumnKeepers(_first_seats(at_start), latest_first[::-1], now)


def _likeliest_order(earlier: _Sides, left_with: Sequence[int], later: _Sides, taken_up: Sequence[int]) -> _Sides:
    """The `earlier` sides, each in the column of the `later` side that carried its score on."""
    likeness = partial(_likeness, left_with=left_with, later=later, taken_up=taken_up)
    return max(permutations(earlier, len(later)), key=likeness)


def _likeness(earlier: _Sides, left_with: Sequence[int], later: _Sides, taken_up: Sequence[int]) -> tuple[int, int]:
    """How many columns keep their total, and how many players keep their column."""
    columns = list(zip(earlier, later, strict=True))
    same_totals = sum(left_with[old[0]] == taken_up[new[0]] for old, new in columns)
    same_players = sum(len(set(old) & set(new)) for old, new in columns)
    return same_totals, same_players


def _first_seats(sides: _Sides) -> list[int]:
    return [side[0] for side in sides]
