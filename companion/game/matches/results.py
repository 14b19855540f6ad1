"""What a match came to, and what many of them add up to."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from companion.game.matches.match import Match


@dataclass(frozen=True)
class Side:
    players: tuple[str, ...]
    total: int
    has_won: bool = False
    team: str = ""


@dataclass(frozen=True)
class Summary:
    preset: str
    low_wins: bool
    rounds: int
    sides: tuple[Side, ...]  # those at the table in the end
    left: tuple[Side, ...] = ()  # each player who went home, with their total

    @property
    def is_over(self) -> bool:
        return any(side.has_won for side in self.sides)

    @property
    def is_decided(self) -> bool:
        """Over, and not given up with everyone level."""
        return self.is_over and not all(side.has_won for side in self.sides)

    @property
    def players(self) -> list[str]:
        return [name for side in (*self.sides, *self.left) for name in side.players]

    @property
    def ranked(self) -> list[Side]:
        return sorted(self.sides, key=lambda side: (not side.has_won, side.total if self.low_wins else -side.total))

    @property
    def shut_out(self) -> list[Side]:
        """Where high wins, the sides that lost with no points."""
        is_possible = self.is_decided and not self.low_wins
        return [side for side in self.sides if is_possible and not side.has_won and not side.total]

    def margin(self, side: Side) -> int:
        """Over the best rival, in the direction that wins."""
        rivals = [other.total for other in self.sides if other is not side] or [side.total]
        return min(rivals) - side.total if self.low_wins else side.total - max(rivals)

    def renamed(self, names: Mapping[str, str]) -> "Summary":
        def each(sides: tuple[Side, ...]) -> tuple[Side, ...]:
            return tuple(replace(side, players=tuple(names.get(name, name) for name in side.players)) for side in sides)

        return replace(self, sides=each(self.sides), left=each(self.left)) if names else self


def summarise(match: Match) -> Summary:
    setup, totals = match.setup, match.running_totals
    sides = (Side(tuple(setup.names(s)), totals[s[0]], s[0] in match.winners, setup.teams[s[0]]) for s in setup.sides)
    left = (Side((setup.players[seat],), totals[seat]) for seat in setup.columns if seat not in setup.order)
    return Summary(setup.rules.preset, setup.rules.low_wins, len(match.rounds), tuple(sides), tuple(left))


@dataclass
class Standing:
    players: tuple[str, ...]  # one, or a pair
    played: int = 0
    won: int = 0
    margin: int = 0
    shutouts: int = 0  # given
    shut_out: int = 0  # suffered
    rank: int = 1  # equal records share one, and the next is then skipped


def standings(summaries: Iterable[Summary], of_pairs: bool = False) -> list[Standing]:
    """By matches won, then by the summed margin. One who went home has played, and not won."""
    table: dict[tuple[str, ...], Standing] = {}

    def rows(side: Side) -> list[Standing]:
        pair = [tuple(sorted(side.players))] if len(side.players) == 2 else []
        keys = pair if of_pairs else [(name,) for name in side.players]
        return [table.get(key) or table.setdefault(key, Standing(key)) for key in keys]

    for summary in (summary for summary in summaries if summary.is_decided):
        beaten = summary.shut_out
        for side in summary.sides:
            margin = summary.margin(side)
            for row in rows(side):
                row.played, row.won, row.margin = row.played + 1, row.won + side.has_won, row.margin + margin
                row.shutouts += side.has_won and bool(beaten)
                row.shut_out += side in beaten
        for row in (row for side in summary.left for row in rows(side)):
            row.played += 1
    ranked = sorted(table.values(), key=lambda row: (-row.won, -row.margin, [name.casefold() for name in row.players]))
    ranks: dict[tuple[int, int], int] = {}
    for place, row in enumerate(ranked, 1):
        row.rank = ranks.setdefault((row.won, row.margin), place)
    return ranked


def tally(summaries: Iterable[Summary], sides: Sequence[Side]) -> list[int]:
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
