"""The solver beside its peer, the PyPI package `dominoes`; and the analysis of whole rounds. All in CPU time."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import dominoes

from companion.game import PRESETS, Setup, replay
from companion.game.analysis.analysis import analyse
from companion.game.analysis.course import course_of
from tools.benchmark.measuring import report
from tools.trials import solver
from tools.trials.dealing import PLAYERS, careless_round

_POSITIONS, _ROUNDS = 12, 30


def measure(_folder: Path, _photo: Path) -> None:
    _beside_the_peer()
    for preset in ("partners", "dominican", "cuban"):
        _whole_rounds(Setup(PRESETS[preset], PLAYERS))


def _beside_the_peer() -> None:
    """The peer gives the best play's value alone. The solver gives that of every play."""
    searches: dict[str, Callable[[object], int]] = {
        "own": solver.own_value,
        "as it comes": partial(solver.peers_value, order=dominoes.players.identity),
        "heavy tiles first": solver.peers_value,
    }
    seconds = dict.fromkeys(searches, 0.0)
    for seed in range(_POSITIONS):
        game = solver.position(seed, solver.AFTER_THE_OPENING)
        for name, search in searches.items():
            seconds[name] += _seconds_of(partial(search, game)) / _POSITIONS
    own = seconds.pop("own")
    report("every play's value after the opening, mean", 1000 * own, "ms")
    for name, peers in seconds.items():
        report(f"against the peer, {name} ({peers:.2f} s)", peers / own, "times", "over 25")


def _seconds_of(action: Callable[[], object]) -> float:
    started = time.process_time()
    action()
    return time.process_time() - started


def _whole_rounds(setup: Setup) -> None:
    stages: dict[str, list[float]] = {"exact values": [], "turning move": []}
    pieces = []
    for seed in range(_ROUNDS):
        course = course_of(replay(setup, careless_round(setup, seed)).rounds[0])
        started = last = time.process_time()
        for known in analyse(course):
            now = time.process_time()
            pieces.append(now - last)
            last = now
            reached = (known.valued, known.is_turning_settled)
            for times, is_reached in zip(stages.values(), reached, strict=True):
                if is_reached and len(times) == seed:
                    times.append(now - started)
            if known.is_turning_settled:
                break
    for stage, times in stages.items():
        goal = "under 1" if stage == "exact values" else ""
        report(f"{setup.rules.preset}: {stage}, slowest (median {statistics.median(times):.2f})", max(times), "s", goal)
    report(f"{setup.rules.preset}: the longest piece", 1000 * max(pieces), "ms")
