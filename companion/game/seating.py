"""Who plays, under which rules, from which totals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from companion.game.choices import TieBreak
from companion.game.names import checked_name, tidy_name
from companion.game.reasons import Refusal
from companion.game.rules import LARGEST_NUMBER, Rules, check_signed_points

MOST_COLUMNS = 40  # people in one match, counting those who have left


def seat_called(name: str, players: Sequence[str]) -> int | None:
    wanted = tidy_name(name).casefold()
    return next((seat for seat, player in enumerate(players) if player.casefold() == wanted), None)


@dataclass(frozen=True)
class Setup:
    """A player is an index into `players`, which never changes. At the start, that is also the order of turns."""

    rules: Rules
    players: tuple[str, ...]  # everyone who has played, in the order in which they came
    starts: tuple[int, ...] = ()  # totals carried over from paper
    teams: tuple[str, ...] = ()  # the name of each player's pair, if it has one
    order: tuple[int, ...] = ()  # those at the table, in the order of turns
    least_limit: int = 0  # the limit follows the number of players, but never falls
    chairs: tuple[int, ...] = ()  # `order` with the leavers still in it, while a pair waits for a substitute

    def __post_init__(self) -> None:
        is_first, count = not self.order, len(self.players)
        object.__setattr__(self, "order", tuple(self.order or range(count)))
        if is_first:
            self.check_playable()
        object.__setattr__(self, "players", tuple(map(checked_name, self.players)))
        object.__setattr__(self, "starts", tuple(self.starts) or (0,) * count)
        folded = [name.casefold() for name in self.players]
        if repeated := next((name for name in self.players if folded.count(name.casefold()) > 1), None):
            raise Refusal("same-name", name=repeated)
        if count > MOST_COLUMNS:
            raise Refusal("too-many-people", most=MOST_COLUMNS)
        if len(self.starts) != count:
            raise Refusal("bad-points", most=LARGEST_NUMBER)
        for start in self.starts:
            check_signed_points(start)
        teams = [checked_name(team) if team.strip() else "" for team in self.teams] + [""] * (count - len(self.teams))
        object.__setattr__(self, "teams", tuple(max(teams[s] for s in self.side(seat)) for seat in self.columns))
        if is_first:
            object.__setattr__(self, "starts", tuple(map(self._start_of_side, self.columns)))

    def _start_of_side(self, seat: int) -> int:
        """A pair's start may be written for either partner."""
        return max((self.starts[partner] for partner in self.side(seat) if self.starts[partner]), default=0)

    def check_playable(self) -> None:
        """Raises Refusal unless a round can be dealt to those at the table."""
        count, (fewest, most) = len(self.order), self.rules.player_range
        if not fewest <= count <= most:
            if fewest == most:
                raise Refusal("player-count-exact", wanted=most, count=count)
            raise Refusal("player-count", fewest=fewest, most=most, count=count)
        if self.undealt < 0:
            raise Refusal("deal-too-large", deal=self.hand_size, count=count, tiles=len(self.rules.tiles))

    @property
    def columns(self) -> range:
        return range(len(self.players))

    @cached_property
    def seats(self) -> tuple[int, ...]:
        """Those at the table, by index."""
        return tuple(sorted(self.order))

    @property
    def hand_size(self) -> int:
        return self.rules.hand_size(len(self.order))

    @property
    def undealt(self) -> int:
        return len(self.rules.tiles) - self.hand_size * len(self.order)

    @property
    def limit(self) -> int | None:
        return self.rules.limit(len(self.order), self.least_limit)

    @property
    def penalty(self) -> int:
        return self.rules.penalty_points(len(self.order), self.least_limit)

    def is_at_limit(self, totals: Sequence[int]) -> bool:
        return self.limit is not None and any(totals[seat] >= self.limit for seat in self.order)

    def is_past_limit_on_a_tie(self, totals: Sequence[int]) -> bool:
        """Whether a round that starts from these totals is one more, to break a tie. It is played to its end."""
        return self.rules.tie_break == TieBreak.EXTRA_ROUND and self.is_at_limit(totals)

    @property
    def sides(self) -> list[tuple[int, ...]]:
        """Those at the table."""
        return sorted({self.side(seat) for seat in self.order})

    def side(self, seat: int) -> tuple[int, ...]:
        """The seats that share this one's score."""
        if self.rules.pairs and seat in self.order:
            chairs = self.chairs or self.order
            return tuple(sorted(other for other in chairs[chairs.index(seat) % 2 :: 2] if other in self.order))
        return (seat,)

    def after(self, seat: int) -> int:
        return self.order[(self.order.index(seat) + 1) % len(self.order)]

    def seat_called(self, name: str) -> int | None:
        """The seat of whoever has that name in this match, also if they have left."""
        return seat_called(name, self.players)

    def names(self, seats: tuple[int, ...]) -> list[str]:
        return [self.players[seat] for seat in seats]
