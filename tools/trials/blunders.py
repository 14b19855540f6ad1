"""python -m tools.trials.blunders: rounds with one planted blunder among sound plays. Does the replay name that play?

With --filmed, each round is rendered, and the live referee follows and scores it. Otherwise its moves are written into
a match. Either way, the trial taps Replay and reads the screen. `planting.py` says what is sound, and what a blunder.

It counts the blunders that are `named` as the turning move, and those that are `marked` as a mistake. Where the side
that blundered `came_back` and won, the round turned on a later play. Of the `sound` choices, it counts those `blamed`.
"""

import argparse
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count, islice
from pathlib import Path

from companion.game import PRESETS, Play, Setup, replay
from companion.table.live.commands import NameCameraSeat
from companion.views import places
from companion.views.blocks import Item
from tools.headless import Host
from tools.trials.dealing import PLAYERS
from tools.trials.planting import Planted, planted_round
from tools.trials.samples import sample_size
from tools.trials.scripted_films import film_of
from tools.trials.spectator import spectator
from vision import Detector

GAMES = (
    *(Setup(PRESETS[preset], PLAYERS) for preset in ("partners", "dominican", "puerto-rican")),
    Setup(PRESETS["block"], PLAYERS[:2]),
)
_LEAST_NAMED, _MOST_BLAMED = 0.9, 0.02
_COUNTDOWN = 8  # seconds, after which a hands-free round is written


@contextmanager
def _written(setup: Setup, planted: Planted) -> Iterator[Host]:
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder))
        with closing(host.runtime):
            host.send((places.Scoreboard(host.club.start_match(setup)),))
            host.table_of().record(*planted.events)
            yield host


@contextmanager
def _filmed(setup: Setup, planted: Planted, seed: int, detector: Detector) -> Iterator[Host]:
    with spectator(detector, setup) as watching:
        host = watching.host
        host.send((NameCameraSeat(watching.table.id, 0),))
        for _call in watching.watch(film_of(setup, planted.events, seed)):
            pass
        host.loop.wait(_COUNTDOWN)
        yield host


def _tally(host: Host, setup: Setup, planted: Planted) -> Counter[str]:
    """Plays are known by their tiles, since a referee may have noted other passes."""
    blunder = planted.events[planted.blunder or 0]
    assert isinstance(blunder, Play)
    has_come_back = blunder.player in replay(setup, planted.events).rounds[0].outcome.winners
    counts = Counter({"came_back" if has_come_back else "lost_by_it": 1})
    if "Replay" not in host.text:
        return counts + Counter(not_scored=1)
    host.tap("Replay")
    items = host.all(Item)
    blamed = {item.emblem.pips for item in items if item.detail == "A mistake" and item.emblem}
    is_named = any(re.match(rf"Move \d+: the (round turned on the )?{blunder.tile}\b", item.title) for item in items)
    is_marked = (blunder.tile.high, blunder.tile.low) in blamed
    analyses = host.runtime.facts.analyses.values()
    choices = [valued.turn.played for each in analyses for valued in each.valued.values() if len(valued.values) > 1]
    counts.update(
        named=is_named and not has_come_back,
        marked=is_marked,
        not_judged=not analyses,
        sound=sum(choice.tile != blunder.tile for choice in choices),
        blamed=len(blamed) - is_marked,
    )
    return counts


def trial(
    first_seed: int, rounds: int, is_filmed: bool, plant: Callable[[Setup, int], Planted] = planted_round
) -> Counter[str]:
    detector, totals = Detector() if is_filmed else None, Counter[str]()
    tried = ((seed, plant(GAMES[seed % len(GAMES)], seed)) for seed in count(first_seed))
    for seed, planted in islice((each for each in tried if each[1].blunder), rounds):
        setup = GAMES[seed % len(GAMES)]
        with _filmed(setup, planted, seed, detector) if detector else _written(setup, planted) as host:
            counts = _tally(host, setup, planted)
        if counts["named"] < counts["lost_by_it"] or counts["blamed"] or not counts["marked"]:
            print(f"seed {seed}, blunder at move {planted.blunder}: {dict(+counts)}", flush=True)
        totals.update(counts)
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=sample_size, default=100, help="in which a blunder could be planted")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--filmed", action="store_true")
    args = parser.parse_args()
    totals = trial(args.first_seed, args.rounds, args.filmed)
    print(*(f"{name}={value}" for name, value in totals.items()))
    names_enough = totals["named"] >= _LEAST_NAMED * totals["lost_by_it"] > 0
    sys.exit(not names_enough or totals["blamed"] > _MOST_BLAMED * totals["sound"])


if __name__ == "__main__":
    main()
