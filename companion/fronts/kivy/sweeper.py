"""A full collection of garbage drops several frames, so it waits until nothing moves."""

import gc

from kivy.clock import Clock

_QUIET_SECONDS = 2
_TIMES_RARER = 20  # Python's own full collections remain, for a table that is never left in peace


class Sweeper:
    """Collects the screens that were left, once nothing has been drawn for a while."""

    def __init__(self) -> None:
        self._usual_thresholds = gc.get_threshold()
        young, middle, old = self._usual_thresholds
        gc.set_threshold(young, middle, old * _TIMES_RARER)
        self._sweep = Clock.create_trigger(lambda _seconds: gc.collect(), _QUIET_SECONDS)

    def sweep_later(self) -> None:
        self._sweep.cancel()
        self._sweep()

    def put_off(self, *_: object) -> None:
        """Starts the wait again, if a sweep is waiting."""
        if self._sweep.is_triggered:
            self.sweep_later()

    def stop(self) -> None:
        self._sweep.cancel()
        gc.set_threshold(*self._usual_thresholds)
