"""What a match came to, and what many of them add up to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from companion.game.matches.match import Match

Player = TypeVar("Player", int, str)  # a person's id, or their label
Other = TypeVar("Other", int, str)


@dataclass(frozen=True)
class Side(Generic[Player]):
    """A player or a pair, and how they stand in one match."""

    players: tuple[Player, ...]
    total: int
    has_won: bool = False
    team: str = ""
    unnamed_pair: int | None = None  # 0 or 1, where nobody in it has a name. It goes with the labels, not with the ids

    def renamed(self, names: Mapping[Player, Other]) -> "Side[Other]":
        return Side(tuple(names[player] for player in self.players), self.total, self.has_won, self.team)


@dataclass(frozen=True)
class Summary(Generic[Player]):
    """How a match stands, without its rounds."""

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
        """The players at the table in the end, in an order in which partners sit opposite."""
        abreast = zip(*(side.players for side in self.sides), strict=False)
        return tuple(player for players in abreast for player in players)

    @property
    def ranked(self) -> list[Side[Player]]:
        """The sides at the table: the winners first, and then from the best total to the worst."""
        return sorted(self.sides, key=lambda side: (not side.has_won, side.total if self.low_wins else -side.total))

    @property
    def shut_out(self) -> list[Side[Player]]:
        """Where high wins, the sides that lost with no points."""
        if self.low_wins or not self.is_decided:
            return []
        return [side for side in self.sides if not side.has_won and not side.total]

    def margin(self, side: Side[Player]) -> int:
        """How far a side is ahead of its best rival, in the direction that wins."""
        rivals = [other.total for other in self.sides if other is not side] or [side.total]
        return min(rivals) - side.total if self.low_wins else side.total - max(rivals)

    def renamed(self, names: Mapping[Player, Other]) -> "Summary[Other]":
        sides = tuple(side.renamed(names) for side in self.sides)
        left = tuple(side.renamed(names) for side in self.left)
        return Summary(self.preset, self.low_wins, self.rounds, sides, left)


def summarise(match: Match) -> Summary[str]:
    setup = match.setup
    totals = match.running_totals

    def side_of(seats: tuple[int, ...]) -> Side[str]:
        first = seats[0]
        names = tuple(setup.names(seats))
        return Side(names, totals[first], first in match.winners, setup.teams[first], setup.unnamed_pair(first))

    sides = tuple(map(side_of, setup.sides))
    left = tuple(Side((setup.players[seat],), totals[seat]) for seat in setup.columns if seat not in setup.order)
    return Summary(setup.rules.preset, setup.rules.low_wins, len(match.rounds), sides, left)


@dataclass
class Standing:
    """The record of a player or a pair over several matches."""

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
    """The ranked records of the players who have `labels`, or of their pairs. A leaver has played, and not won."""
    by_players: dict[tuple[str, ...], Standing] = {}

    def standings_of(side: Side[Player]) -> Iterator[Standing]:
        for players in _ranked_as(side, labels, of_pairs):
            if players not in by_players:
                by_players[players] = Standing(players)
            yield by_players[players]

    for summary in summaries:
        if not summary.is_decided:
            continue
        shut_out = summary.shut_out
        for side in summary.sides:
            margin = summary.margin(side)
            for standing in standings_of(side):
                _add_match(standing, side, margin, shut_out)
        for leaver in summary.left:
            for standing in standings_of(leaver):
                standing.played += 1
    return _ranked(by_players.values())


def _ranked_as(side: Side[Player], labels: Mapping[Player, str], of_pairs: bool) -> list[tuple[str, ...]]:
    """The names under which a side stands in the ranking: as a pair, or each player alone."""
    names = [labels[player] for player in side.players if player in labels]
    if not of_pairs:
        return [(name,) for name in names]
    return [tuple(sorted(names))] if len(names) == 2 else []


def _add_match(standing: Standing, side: Side[Player], margin: int, shut_out: list[Side[Player]]) -> None:
    standing.played += 1
    standing.margin += margin
    if side.has_won:
        standing.won += 1
        if shut_out:
            standing.shutouts += 1
    elif side in shut_out:
        standing.shut_out += 1


def _ranked(unranked: Iterable[Standing]) -> list[Standing]:
    """Sorts by matches won, then by the summed margin, then by name, and gives each standing its rank."""

    def order(standing: Standing) -> tuple[int, int, list[str]]:
        return (-standing.won, -standing.margin, [name.casefold() for name in standing.players])

    ranked = sorted(unranked, key=order)
    rank_of_record: dict[tuple[int, int], int] = {}
    for place, standing in enumerate(ranked, 1):
        standing.rank = rank_of_record.setdefault((standing.won, standing.margin), place)
    return ranked


def tally(summaries: Iterable[Summary[int]], sides: Sequence[Side[int]]) -> list[int]:
    """How many matches each of these sides has won against exactly these others: the running score."""
    rivals = [frozenset(side.players) for side in sides]
    wins = Counter[frozenset[int]]()
    for summary in summaries:
        is_between_the_rivals = {frozenset(side.players) for side in summary.sides} == set(rivals)
        if is_between_the_rivals and summary.is_decided:
            wins.update(frozenset(side.players) for side in summary.sides if side.has_won)
    return [wins[rival] for rival in rivals]


def totals_by_round(match: Match, side: tuple[int, ...]) -> list[int | None]:
    """A side's total at the start and after each round, pending points included. None until the side has joined."""
    history = [match.first_setup.starts, *(played.totals for played in match.rounds)]
    history[-1] = match.running_totals
    seat = side[0]
    return [totals[seat] if seat < len(totals) else None for totals in history]
