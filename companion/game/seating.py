"""Who plays, under which rules, from which totals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from companion.game.choices import TieBreak
from companion.game.names import checked_name, tidy_name
from companion.game.reasons import Reason, Refusal, because
from companion.game.rules import LARGEST_NUMBER, Rules, check_signed_points

MOST_COLUMNS = 40  # people in one match, counting those who have left


def seat_called(name: str, players: Sequence[str]) -> int | None:
    """The place of this name among the players, whatever its case and spacing."""
    wanted = tidy_name(name).casefold()
    return next((seat for seat, player in enumerate(players) if player.casefold() == wanted), None)


@dataclass(frozen=True)
class Setup:
    """The rules and the players of a match, checked. Making one that cannot be raises Refusal.

    A player is an index into `players`, which never changes. At the start, that is also the order of turns.
    """

    rules: Rules
    players: tuple[str, ...]  # everyone who has played, in the order in which they came
    starts: tuple[int, ...] = ()  # totals carried over from paper
    teams: tuple[str, ...] = ()  # the name of each player's pair, if it has one
    order: tuple[int, ...] = ()  # those at the table, in the order of turns
    least_limit: int = 0  # the limit follows the number of players, but never falls
    chairs: tuple[int, ...] = ()  # `order` with the leavers still in it, while a pair waits for a substitute
    unnamed: frozenset[int] = field(default=frozenset(), compare=False)  # those who are only "Player 2"

    def __post_init__(self) -> None:
        is_start_of_match = not self.order
        self._settle("order", self.order or self.columns)
        if is_start_of_match:
            self.check_playable()
        self._settle("players", map(checked_name, self.players))
        self._check_players()
        self._settle("starts", tuple(self.starts) or (0,) * len(self.players))
        self._check_starts()
        self._settle("teams", self._team_of_each_player())
        if is_start_of_match:
            self._settle("starts", map(self._start_of_side, self.columns))

    def _settle(self, name: str, values: Iterable[object]) -> None:
        """Gives a field of this frozen class its final value."""
        object.__setattr__(self, name, tuple(values))

    def _check_players(self) -> None:
        folded = [name.casefold() for name in self.players]
        for name in self.players:
            if folded.count(name.casefold()) > 1:
                raise Refusal("same-name", name=name)
        if len(self.players) > MOST_COLUMNS:
            raise Refusal("too-many-people", most=MOST_COLUMNS)

    def _check_starts(self) -> None:
        if len(self.starts) != len(self.players):
            raise Refusal("bad-points", most=LARGEST_NUMBER)
        for start in self.starts:
            check_signed_points(start)

    def _team_of_each_player(self) -> list[str]:
        """The name of each player's pair, which may have been written for either partner."""
        written = [checked_name(team) if team.strip() else "" for team in self.teams]
        written += [""] * (len(self.players) - len(written))
        return [max(written[partner] for partner in self.side(seat)) for seat in self.columns]

    def _start_of_side(self, seat: int) -> int:
        """The start of this player's side, which may have been written for either partner."""
        return max((self.starts[partner] for partner in self.side(seat) if self.starts[partner]), default=0)

    def check_playable(self) -> None:
        """Raises Refusal unless a round can be dealt to those at the table."""
        count = len(self.order)
        fewest, most = self.rules.player_range
        if not fewest <= count <= most:
            if fewest == most:
                raise Refusal("player-count-exact", wanted=most, count=count)
            raise Refusal("player-count", fewest=fewest, most=most, count=count)
        if self.undealt < 0:
            raise Refusal("deal-too-large", deal=self.hand_size, count=count, tiles=len(self.rules.tiles))

    @property
    def columns(self) -> range:
        """Everyone who has played in the match, also those who have left."""
        return range(len(self.players))

    @cached_property
    def seats(self) -> tuple[int, ...]:
        """The players at the table, in the order in which they came."""
        return tuple(sorted(self.order))

    @property
    def hand_size(self) -> int:
        return self.rules.hand_size(len(self.order))

    @property
    def undealt(self) -> int:
        """How many tiles are left after the deal."""
        return len(self.rules.tiles) - self.hand_size * len(self.order)

    @property
    def limit(self) -> int | None:
        """The total that ends the match; None when only the count of rounds does."""
        return self.rules.limit(len(self.order), self.least_limit)

    @property
    def penalty(self) -> int:
        """The points of a penalty for which the table names none."""
        return self.rules.penalty_points(len(self.order), self.least_limit)

    def is_at_limit(self, totals: Sequence[int]) -> bool:
        return self.limit is not None and any(totals[seat] >= self.limit for seat in self.order)

    def is_past_limit_on_a_tie(self, totals: Sequence[int]) -> bool:
        """Whether a round that starts from these totals is one more, to break a tie. It is played to its end."""
        return self.rules.tie_break == TieBreak.EXTRA_ROUND and self.is_at_limit(totals)

    @property
    def sides(self) -> list[tuple[int, ...]]:
        """The pairs at the table, or each player alone."""
        return sorted({self.side(seat) for seat in self.order})

    def side(self, seat: int) -> tuple[int, ...]:
        """The seats that share this one's score."""
        return self._pair_of.get(seat) or (seat,)

    def unnamed_pair(self, seat: int) -> int | None:
        """0 or 1 for the first or the second pair, if neither it nor its players have a name."""
        side = self.side(seat)
        is_unnamed = len(side) == 2 and self.unnamed.issuperset(side) and not self.teams[seat]
        return self.sides.index(side) if is_unnamed else None

    def side_label(self, seat: int) -> str | Reason | Sequence[str]:
        """What a sentence calls this player's side: by its own name, by its players', or as on a paper sheet."""
        pair = self.unnamed_pair(seat)
        if pair is not None:
            return because("them") if pair else because("us")
        return self.teams[seat] or self.names(self.side(seat))

    @cached_property
    def _pair_of(self) -> dict[int, tuple[int, ...]]:
        """Each seat's pair, in a game of pairs. A solver asks for it at the end of every line of play."""
        if not self.rules.pairs:
            return {}
        chairs = self.chairs or self.order
        pairs = (tuple(sorted(seat for seat in chairs[first::2] if seat in self.order)) for first in (0, 1))
        return {seat: pair for pair in pairs for seat in pair}

    def count_sides(self, seats: Iterable[int]) -> int:
        """How many sides these players belong to."""
        return len({self.side(seat) for seat in seats})

    def after(self, seat: int) -> int:
        """Whose turn follows this player's."""
        return self.order[(self.order.index(seat) + 1) % len(self.order)]

    def seat_called(self, name: str) -> int | None:
        """The seat of whoever has that name in this match, also if they have left."""
        return seat_called(name, self.players)

    def names(self, seats: tuple[int, ...]) -> list[str]:
        return [self.players[seat] for seat in seats]
