"""Deals and plays rounds with no draws, for the trials of the analysis."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from companion.game import Event, Holds, NewRound, Pass, Play, Setup, Tile
from companion.game.analysis.masks import Choice
from companion.game.rounds.round import Round

PLAYERS = ("Ana", "Beto", "Carla", "Dani")
Hands = dict[int, set[Tile]]


@dataclass
class Playing:
    """A round in progress, with every hand."""

    state: Round
    hands: Hands
    events: list[Event]

    @classmethod
    def dealt(cls, setup: Setup, random: Random) -> "Playing":
        """Just after the highest tile has opened."""
        tiles = random.sample(sorted(setup.rules.tiles), setup.hand_size * len(setup.order))
        hands = {seat: set(tiles[seat :: len(setup.order)]) for seat in setup.order}
        game = cls(Round(setup), hands, [NewRound()])
        first = max(tiles, key=lambda tile: tile.opening_rank)
        game.move(Play(tiles.index(first) % len(setup.order), (first.high, first.low)))
        return game

    @property
    def seat(self) -> int:
        assert self.state.turn is not None
        return self.state.turn

    def move(self, move: Play | Pass) -> None:
        self.state.apply(len(self.events), move)
        self.events.append(move)
        if isinstance(move, Play) and move.player is not None:
            self.hands[move.player].remove(move.tile)

    def play_out(self, choose: Callable[[list[Choice]], Choice]) -> list[Event]:
        while self.state.out is None and not self.state.is_blocked:
            ends = sorted(set(self.state.table.ends))
            choices = [Choice(tile, end) for tile in sorted(self.hands[self.seat]) for end in ends if end in tile]
            if choices:
                tile, on = choose(choices) if len(choices) > 1 else choices[0]
                self.move(Play(self.seat, (tile.high, tile.low), on))
            else:
                self.move(Pass(self.seat))
        return self.events + [Holds(seat, tuple(sorted(hand))) for seat, hand in self.hands.items()]


def careless_round(setup: Setup, seed: int) -> list[Event]:
    """A round of random plays."""
    random = Random(seed)
    return Playing.dealt(setup, random).play_out(random.choice)
