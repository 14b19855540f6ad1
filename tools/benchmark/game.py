"""The rules, and a long match."""

import tempfile
from functools import partial
from pathlib import Path

from companion.game import Penalty, Play, Rules, Setup, Tile, replay
from companion.scorekeeper import Scorekeeper
from companion.storage import Store, parse_record
from tools.benchmark.measuring import milliseconds, report
from tools.trials.stored import add_matches


def measure(folder: Path, _photo: Path) -> None:
    _replaying()
    with Store(tempfile.mkdtemp(dir=folder)) as store:
        add_matches(store, 1, rounds=19)
        add_matches(store, 1, rounds=399)
        keepers = [Scorekeeper(store, match_id) for match_id in (1, 2)]
        early, late = milliseconds(*(partial(keeper.record_in_round, Penalty(0, 1)) for keeper in keepers), repeats=40)
    report(f"an event in round 400 against round 20 ({early:.2f} ms)", late / early, "times", "under 2")


def _replaying() -> None:
    moves = (
        "round;N plays 6-6;S plays 6-3;N plays 3-1;S draws;N plays 1-4;S plays 4-2;N plays 2-0;S plays 0-5;N plays 5-5;"
    )
    one = (moves + "N holds nothing;S holds 2-2 3-4 0-3;").replace(";", "\n")
    texts = [f"set target 9999\nplayers: N, S\n{one * rounds}" for rounds in (50, 500)]
    short, long = milliseconds(
        lambda: parse_record(texts[0]).replay(), lambda: parse_record(texts[1]).replay(), repeats=5
    )
    report(f"replay of 500 rounds against 50 ({short:.0f} ms)", long / short, "times", "about 10")
    setup, plays = Setup(Rules(), ("N", "S")), [Play(0, (6, 6)), Play(1, (6, 3))]
    judging = milliseconds(lambda: replay(setup, plays).rounds[0].state.can_play(Tile(3, 1)), repeats=500)[0]
    report("a move judged, with the replay of two before it", judging, "ms", "under 1")
