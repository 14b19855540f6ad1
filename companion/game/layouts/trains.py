"""Mexican Train: every train leaves the engine, which is the first double."""

from collections.abc import Mapping

from companion.game.layouts.line import Layout
from companion.game.tiles import Tile


class Trains(Layout):
    most_arms = first_arms = 9  # eight players, and the shared train
    follows_turns = False

    def hubs(self, arms: Mapping[Tile, int]) -> list[Tile]:
        # Engines count down from the top, so of doubles with no more than two arms the highest is the likeliest.
        return sorted(arms, key=lambda double: (max(2, arms[double]), double))[-1:]
