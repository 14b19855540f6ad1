"""Clocks, memory, and the line that reports them."""

import resource
import statistics
import sys
import time
from collections.abc import Callable


def report(name: str, value: float, unit: str, goal: str = "") -> None:
    print(f"  {name:<60}{value:>9.3g} {unit:<6}{goal}", flush=True)


def milliseconds(*actions: Callable[[], object], repeats: int = 15) -> list[float]:
    """Medians. The actions take turns, so that a busy spell of the machine falls on all alike."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(repeats + 1):
        for action, taken in zip(actions, times, strict=True):
            started = time.perf_counter()
            action()
            taken.append(1000 * (time.perf_counter() - started))
    return [statistics.median(taken[1:]) for taken in times]


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
