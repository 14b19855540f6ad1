"""python -m tools.trials.hands_free: rendered matches, from the first deal to the winner, scored with no tap."""

import argparse
import sys
from collections import Counter
from itertools import count

import cv2

from companion.game import PRESETS, Blocks, Holds, NewRound, Setup, Tile
from companion.game.choices import Direction, Stuck
from tools.trials.spectator import Spectator, spectator
from vision import Detector
from vision.synthetic.films import Film
from vision.synthetic.games import Deal
from vision.synthetic.matches import filmed_round, match_camera
from vision.synthetic.stage import Stage

# With short targets, so that a match takes a few rounds.
_GAMES = (("color-dot", 4, 30), ("dominican", 4, 50), ("color-dot", 2, 20), ("block", 3, 40), ("color-dot", 3, 25))


def _play(table: Spectator, seed: int) -> Counter[str]:
    keeper, counts = table.playing.keeper, Counter[str]()
    setup, stage = keeper.setup, Stage.random(seed, match_camera(tilt=15 + seed % 3 * 5))
    deal = Deal(
        len(setup.order), setup.hand_size, setup.rules.stuck != Stuck.PASS, setup.rules.direction == Direction.LEFT
    )
    for number in count():
        if keeper.match.winners:
            break
        filmed = filmed_round(100 * seed + number, deal)
        hands = [Holds(seat, tuple(Tile(*pips) for pips in hand)) for seat, hand in enumerate(filmed.hands)]
        table.watch(Film(filmed.beats, stage, rate=8, rest=1.0, shake=seed % 2 * 2).frames())
        table.let_the_countdown_end()
        counts.update(rounds=1)
        scored = [played for played in keeper.match.rounds if played.outcome.is_scored]
        if len(scored) <= number:
            print(f"seed {seed}, round {number}: needs a tap: {table.playing.watching.message}", flush=True)
            counts.update(asked_who_blocked=table.playing.counting.needs_blocker)
            table.playing.watching.hands_free.stop()
            table.playing.counting.discard()
            keeper.record(*([] if keeper.match.open_round else [NewRound()]), *hands, *[Blocks(0)] * all(filmed.hands))
            continue
        written = scored[-1].outcome.hands
        is_right = all({*hand.tiles} == {*written.get(hand.player, Holds(hand.player)).tiles} for hand in hands)
        is_right = is_right and len(keeper.match.rounds) == number + 1
        counts.update(no_tap=is_right, wrong=not is_right)
        if not is_right:
            print(f"seed {seed}, round {number}: wrote {written} for {hands}", flush=True)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--matches", type=int, default=20)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector, totals = Detector(), Counter(wrong=0)
    for seed in range(args.first_seed, args.first_seed + args.matches):
        preset, players, target = _GAMES[seed % len(_GAMES)]
        setup = Setup(PRESETS[preset].with_setting("target", str(target)), tuple("SWNE"[:players]))
        with spectator(detector, setup) as table:
            totals.update(_play(table, seed))
    share = 100 * totals["no_tap"] / totals["rounds"]
    print(*(f"{key}={int(value)}" for key, value in totals.items()), f"\nno_tap={share:.1f}% (rendered films)")
    sys.exit(share < 95 or totals["wrong"] > 0)


if __name__ == "__main__":
    main()
