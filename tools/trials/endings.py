"""python -m tools.trials.endings: the solver's values against a plain search that knows nothing but `replay`."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.game import PRESETS, Event, Holds, Pass, Play, Setup, replay
from companion.game.analysis.course import Tiles, course_of
from companion.game.analysis.values import SolvedRound
from companion.game.rounds.round import Round
from companion.game.rounds.scoring import Outcome
from tools.trials.dealing import PLAYERS, careless_round
from tools.trials.samples import sample_size

_NO_BONUS_WINS = {"bonus-can-win": "no", "strict-capicua": "yes"}
_LOW_WINS = {"scoring": "own", "off-for-going-out": "10", "double-blank": "25", "pase-corrido": "5"}
GAMES = {
    "block": Setup(PRESETS["block"], PLAYERS[:2]),
    **{name: Setup(PRESETS[name], PLAYERS) for name in ("partners", "dominican", "puerto-rican", "cuban")},
    "no bonus wins": Setup(PRESETS["dominican"].with_settings(_NO_BONUS_WINS), PLAYERS, starts=(176, 160, 0, 0)),
    "low wins": Setup(PRESETS["block"].with_settings(_LOW_WINS), PLAYERS[:2]),
}
_MOST_TILES_A_PLAYER = 4  # on average, in a position that the plain search is given


def gain(setup: Setup, events: Sequence[Event], seat: int) -> tuple[int, Outcome]:
    """By how much that seat's side is ahead in the round so far; and the round's outcome."""
    outcome = replay(setup, events).rounds[0].outcome
    points = [paid + pending for paid, pending in zip(outcome.points, outcome.pending, strict=True)]
    ahead = points[seat] - points[setup.after(seat)]
    return -ahead if setup.rules.low_wins else ahead, outcome


def plain_search(setup: Setup, events: list[Event], dealt: Sequence[Tiles], seat: int, met: set[str]) -> int:
    """The round's end for that seat's side, by trying everything. The kinds of end and award are added to `met`."""
    state = replay(setup, events).rounds[0].state
    if state.out is not None or state.is_blocked:
        hands = [Holds(each, tuple(dealt[each] - state.table.tiles)) for each in setup.order]
        value, outcome = gain(setup, [*events, *hands], seat)
        met |= {outcome.reason.code, *(award.name for award in outcome.awards)}
        if outcome.withheld:
            met.add("withheld")
        return value
    moves: Sequence[Event] = _plays(state, dealt) or [Pass(state.turn)]
    best = max if state.turn in setup.side(seat) else min
    return best(plain_search(setup, [*events, move], dealt, seat, met) for move in moves)


def _plays(state: Round, dealt: Sequence[Tiles]) -> list[Play]:
    tiles = (tile for tile in dealt[state.turn or 0] if state.can_play(tile))
    plays = (Play(state.turn, (tile.high, tile.low), slot.value) for tile in tiles for slot in state.table.fits(tile))
    return list(dict.fromkeys(plays))


def both_values(setup: Setup, seed: int, turns: int, met: set[str]) -> Iterator[tuple[object, object]]:
    """For each of a round's last turns, the value of every play: by the solver, and by the plain search."""
    events = careless_round(setup, seed)
    course = course_of(replay(setup, events).rounds[0])
    last_turns = [turn for turn in course.turns[-turns:] if sum(turn.counts) <= _MOST_TILES_A_PLAYER * len(setup.order)]
    for valued in filter(None, SolvedRound(replace(course, turns=tuple(last_turns))).values(most_positions=0)):
        before, seat = events[: valued.turn.event], valued.turn.seat
        won_already, _outcome = gain(setup, before, seat)
        plain = {
            (play.tile, play.on): plain_search(setup, [*before, play], course.dealt, seat, met) - won_already
            for play in _plays(replay(setup, before).rounds[0].state, course.dealt)
        }
        yield valued.values, plain


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=sample_size, default=60, help="of each game")
    parser.add_argument("--turns", type=sample_size, default=6, help="at the end of each round")
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    has_failed = False
    for name, setup in GAMES.items():
        met: set[str] = set()
        seeds = range(args.first_seed, args.first_seed + args.rounds)
        compared = [pair for seed in seeds for pair in both_values(setup, seed, args.turns, met)]
        different = sum(own != plain for own, plain in compared)
        print(f"{name}: positions={len(compared)} different={different} met={','.join(sorted(met))}", flush=True)
        has_failed = has_failed or different > 0 or not compared
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
