"""python -m tools.trials.train_rules: seeded train and foot games, honest and with one fault planted."""

import argparse
import sys
from collections import Counter

from companion.game import replay
from tools.trials.samples import sample_size
from tools.trials.train_games import PLANTS, play


def trial(seeds: range) -> Counter[str]:
    counts = Counter(accused=0, missed=0)
    for seed in seeds:
        honest = play(seed)
        if faults := replay(honest.setup, honest.events).faults:
            counts.update(accused=1)
            print(f"seed {seed}: honest play drew {faults[0]}")
        plant = PLANTS[seed % len(PLANTS)]
        if (game := play(seed, plant, rounds=1 + seed % 5 // 4)).planted:
            kinds = ("false-draw", "false-pass") if plant == "false-claim" else (plant,)
            faults = replay(game.setup, game.events).faults
            counts.update({plant: 1})
            if not any(fault.kind in kinds and fault.event in game.planted for fault in faults):
                counts.update(missed=1)
                print(f"seed {seed}: {plant} at {game.planted} was missed; found {faults}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=sample_size, default=20_000)
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    counts = trial(range(args.first_seed, args.first_seed + args.games))
    print(f"honest={args.games}", *(f"{key}={count}" for key, count in counts.items()))
    sys.exit(counts["accused"] + counts["missed"] > 0)


if __name__ == "__main__":
    main()
