"""The timers of every loop, whichever clock and whichever thread turn it."""

import math
import sched
from collections.abc import Callable

Call = Callable[[], object]


class Timers:
    """Any thread may add one."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._scheduler = sched.scheduler(now, delayfunc=lambda _seconds: None)
        self._due: list[Call] = []

    @property
    def next_time(self) -> float:
        """When the first is due. Infinity if there is none."""
        return next((event.time for event in self._scheduler.queue), math.inf)

    def add(self, delay: float, call: Call) -> None:
        self._scheduler.enter(max(0, delay), 0, self._due.append, (call,))

    def take_due(self) -> list[Call]:
        """In their order. They are handed out rather than run, so one that sets itself again cannot hold the loop."""
        self._scheduler.run(blocking=False)
        due = list(self._due)
        self._due.clear()
        return due
