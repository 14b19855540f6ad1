"""python -m tools.trials.solver: the solver's values against those of the PyPI package `dominoes`."""

import argparse
import copy
import random
import sys
from dataclasses import replace
from typing import Any

import dominoes

from companion.game import PRESETS, Setup, Tile
from companion.game.analysis.masks import Choice, choice_of
from companion.game.analysis.solver import Effort, Solver, finished
from companion.game.analysis.stakes import Stakes
from tools.trials.samples import sample_size

# The one game that the peer knows: the winners take all the pips, and the lower pair total wins a block.
PEERS_GAME = Setup(replace(PRESETS["partners"], scoring="all", opening="any"), ("N", "E", "S", "W"))  # type: ignore[arg-type]
AFTER_THE_OPENING = 27  # tiles in the hands


def position(seed: int, tiles: int) -> Any:
    """The peer's game after random plays, with so many tiles left in the hands; or the last before it ends."""
    random.seed(seed)  # which is what the peer shuffles by
    game = dominoes.Game.new(starting_player=seed % 4)
    while sum(map(len, game.hands)) > tiles:
        played_on = copy.deepcopy(game)
        if played_on.make_move(*random.choice(game.valid_moves)):
            break
        game = played_on
    return game


def peers_value(game: Any, order: Any = dominoes.players.bota_gorda) -> int:
    """To the side of the first seat. Heavy tiles first is the fastest of the orders that the peer offers."""
    _moves, value = dominoes.search.alphabeta(copy.deepcopy(game), player=order)
    return int(value)


def own_values(game: Any) -> dict[Choice, int]:
    """The value of each play, to the side of the first seat."""
    stakes = Stakes(PEERS_GAME, 1, (0,) * 4)
    masks = stakes.masks
    hands = {seat: masks.of(Tile(*tile) for tile in hand) for seat, hand in enumerate(game.hands)}
    solver, left = Solver(stakes, hands, Effort()), sum(hands.values())
    options = masks.options((game.board.left_end(), game.board.right_end()), hands[game.turn])
    sign = -1 if game.turn % 2 else 1
    return {choice_of(option): sign * finished(solver.value(game.turn, option, left)) for option in options}


def own_value(game: Any) -> int:
    best = min if game.turn % 2 else max
    return best(own_values(game).values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=sample_size, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--most-tiles", type=int, default=AFTER_THE_OPENING, help="in the hands; from 4 up, in turn")
    args = parser.parse_args()
    sizes = range(4, args.most_tiles + 1)
    different = 0
    for seed in range(args.first_seed, args.first_seed + args.positions):
        game = position(seed, sizes[seed % len(sizes)])
        own, peers = own_value(game), peers_value(game)
        if own != peers:
            different += 1
            print(f"seed {seed}: {own}, and the peer has {peers}")
    print(f"positions={args.positions} different={different}")
    sys.exit(different > 0)


if __name__ == "__main__":
    main()
