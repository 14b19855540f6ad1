"""Who plays, under which rules, from which totals."""

import unicodedata
from dataclasses import dataclass

from companion.game.reasons import Refusal
from companion.game.rules import LARGEST_NUMBER, Rules

LONGEST_NAME = 60


def tidy_name(name: str) -> str:
    visible = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in name)
    return " ".join(unicodedata.normalize("NFC", visible).split())


@dataclass(frozen=True)
class Setup:
    rules: Rules
    players: tuple[str, ...]  # in the order of turns
    starts: tuple[int, ...] = ()  # totals carried over from paper

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", tuple(map(tidy_name, self.players)))
        object.__setattr__(self, "starts", tuple(self.starts) or (0,) * len(self.players))
        count, (fewest, most) = len(self.players), self.rules.player_range
        if not fewest <= count <= most:
            if fewest == most:
                raise Refusal("player-count-exact", wanted=most, count=count)
            raise Refusal("player-count", fewest=fewest, most=most, count=count)
        folded = [name.casefold() for name in self.players]
        for name in self.players:
            if not 0 < len(name) <= LONGEST_NAME:
                raise Refusal("bad-name", longest=LONGEST_NAME)
            if folded.count(name.casefold()) > 1:
                raise Refusal("same-name", name=name)
        if self.undealt < 0:
            raise Refusal("deal-too-large", deal=self.hand_size, count=count, tiles=len(self.rules.tiles))
        if len(self.starts) != count or not all(0 <= start <= LARGEST_NUMBER for start in self.starts):
            raise Refusal("bad-points", most=LARGEST_NUMBER)
        object.__setattr__(self, "starts", tuple(max(self.starts[s] for s in self.side(seat)) for seat in self.seats))

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def hand_size(self) -> int:
        return self.rules.hand_size(len(self.players))

    @property
    def undealt(self) -> int:
        return len(self.rules.tiles) - self.hand_size * len(self.players)

    @property
    def limit(self) -> int | None:
        return self.rules.limit(len(self.players))

    @property
    def sides(self) -> list[tuple[int, ...]]:
        return sorted({self.side(seat) for seat in self.seats})

    def side(self, seat: int) -> tuple[int, ...]:
        """The seats that share this one's score."""
        return (seat % 2, seat % 2 + 2) if self.rules.pairs else (seat,)

    def after(self, seat: int) -> int:
        return (seat + 1) % len(self.players)

    def names(self, seats: tuple[int, ...]) -> list[str]:
        return [self.players[seat] for seat in seats]
