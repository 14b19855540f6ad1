"""What a match came to, and what many of them add up to."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from companion.game.matches.match import Match

Player = TypeVar("Player", int, str)  # a person's id, or their label
Other = TypeVar("Other", int, str)


@dataclass(frozen=True)
class Side(Generic[Player]):
    players: tuple[Player, ...]
    total: int
    has_won: bool = False
    team: str = ""

    def renamed(self, names: Mapping[Player, Other]) -> "Side[Other]":
        return Side(tuple(names[player] for player in self.players), self.total, self.has_won, self.team)


@dataclass(frozen=True)
class Summary(Generic[Player]):
    preset: str
    low_wins: bool
    rounds: int
    sides: tuple[Side[Player], ...]  # those at the table in the end
    left: tuple[Side[Player], ...] = ()  # each player who went home, with their total

    @property
    def is_over(self) -> bool:
        return any(side.has_won for side in self.sides)

    @property
    def is_decided(self) -> bool:
        """Whether it is over, and was not given up with everyone level."""
        return self.is_over and not all(side.has_won for side in self.sides)

    @property
    def is_in_pairs(self) -> bool:
        return len(self.sides[0].players) == 2

    @property
    def players(self) -> list[Player]:
        return [player for side in self.sides + self.left for player in side.players]

    @property
    def seating(self) -> tuple[Player, ...]:
        """Those at the table in the end, in an order in which partners sit opposite."""
        abreast = zip(*(side.players for side in self.sides), strict=False)
        return tuple(player for players in abreast for player in players)

    @property
    def ranked(self) -> list[Side[Player]]:
        return sorted(self.sides, key=lambda side: (not side.has_won, side.total if self.low_wins else -side.total))

    @property
    def shut_out(self) -> list[Side[Player]]:
        """Where high wins, the sides that lost with no points."""
        is_possible = self.is_decided and not self.low_wins
        return [side for side in self.sides if is_possible and not side.has_won and not side.total]

    def margin(self, side: Side[Player]) -> int:
        """How far a side is ahead of its best rival, in the direction that wins."""
        rivals = [other.total for other in self.sides if other is not side] or [side.total]
        return min(rivals) - side.total if self.low_wins else side.total - max(rivals)

    def renamed(self, names: Mapping[Player, Other]) -> "Summary[Other]":
        sides = tuple(side.renamed(names) for side in self.sides)
        left = tuple(side.renamed(names) for side in self.left)
        return Summary(self.preset, self.low_wins, self.rounds, sides, left)


def summarise(match: Match) -> Summary[str]:
    setup, totals = match.setup, match.running_totals

    def side_of(seats: tuple[int, ...]) -> Side[str]:
        first = seats[0]
        return Side(tuple(setup.names(seats)), totals[first], first in match.winners, setup.teams[first])

    sides = tuple(map(side_of, setup.sides))
    left = tuple(Side((setup.players[seat],), totals[seat]) for seat in setup.columns if seat not in setup.order)
    return Summary(setup.rules.preset, setup.rules.low_wins, len(match.rounds), sides, left)


@dataclass
class Standing:
    players: tuple[str, ...]  # one, or a pair
    played: int = 0
    won: int = 0
    margin: int = 0
    shutouts: int = 0  # given
    shut_out: int = 0  # suffered
    rank: int = 1  # equal records share one, and the next is then skipped


def standings(
    summaries: Iterable[Summary[Player]], labels: Mapping[Player, str], of_pairs: bool = False
) -> list[Standing]:
    """Of the players who have `labels`: by matches won, then by the summed margin. A leaver has played, and not won."""
    table: dict[tuple[str, ...], Standing] = {}

    def rows(side: Side[Player]) -> list[Standing]:
        names = [labels[player] for player in side.players if player in labels]
        pair = [tuple(sorted(names))] if len(names) == 2 else []
        keys = pair if of_pairs else [(name,) for name in names]
        return [table.get(key) or table.setdefault(key, Standing(key)) for key in keys]

    for summary in (summary for summary in summaries if summary.is_decided):
        beaten = summary.shut_out
        for side in summary.sides:
            margin = summary.margin(side)
            for row in rows(side):
                row.played += 1
                row.won += side.has_won
                row.margin += margin
                row.shutouts += side.has_won and bool(beaten)
                row.shut_out += side in beaten
        for row in (row for side in summary.left for row in rows(side)):
            row.played += 1
    ranked = sorted(table.values(), key=lambda row: (-row.won, -row.margin, [name.casefold() for name in row.players]))
    ranks: dict[tuple[int, int], int] = {}
    for place, row in enumerate(ranked, 1):
        row.rank = ranks.setdefault((row.won, row.margin), place)
    return ranked


def tally(summaries: Iterable[Summary[int]], sides: Sequence[Side[int]]) -> list[int]:
    """How many matches each of these sides has won against exactly these others: the running score."""
    rivals = [frozenset(side.players) for side in sides]
    between = (s for s in summaries if s.is_decided and {frozenset(side.players) for side in s.sides} == set(rivals))
    wins = Counter(frozenset(side.players) for summary in between for side in summary.sides if side.has_won)
    return [wins[rival] for rival in rivals]


def sheet_columns(match: Match) -> list[tuple[int, ...]]:
    """The sides at the table, and then those who left. In pairs a substitute carries a leaver's column on."""
    setup = match.setup
    return setup.sides + [(seat,) for seat in setup.columns if seat not in setup.order and not setup.rules.pairs]


def totals_by_round(match: Match, side: tuple[int, ...]) -> list[int | None]:
    """From the start to now, pending points included. None until the side has joined."""
    past = [match.first_setup.starts, *(played.totals for played in match.rounds[:-1])][: len(match.rounds)]
    return [totals[side[0]] if side[0] < len(totals) else None for totals in (*past, match.running_totals)]
