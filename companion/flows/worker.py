"""The one thread that owns the networks, and the way back from it to the front's thread."""

import logging
import threading
from collections.abc import Callable
from functools import cached_property, partial
from queue import SimpleQueue

from companion.flows.signals import Signal
from companion.game.reasons import Reason, Refusal, because
from vision import Detector, PhotoError
from vision.capture.sources import SourceError

Action = Callable[[], object]
_STOP_SECONDS = 10


def reason_for(error: Exception) -> Reason:
    if isinstance(error, Refusal):
        return error.reason
    if isinstance(error, SourceError | PhotoError):
        return because(f"{'source' if isinstance(error, SourceError) else 'photo'}-{error.kind}")
    logging.getLogger("domino").error("unexpected error", exc_info=error)
    return because("internal-error", cause=str(error) or type(error).__name__)


class Worker:
    def __init__(self, wake: Action = lambda: None) -> None:
        """`wake` is called on any thread, and must bring the front's thread to `run_posted`."""
        self.failed: Signal[[Reason]] = Signal()  # a posted action did
        self._wake = wake
        self._jobs: SimpleQueue[Action | None] = SimpleQueue()
        self._posted: SimpleQueue[Action] = SimpleQueue()
        # Not an executor: Python waits for those at exit, and a camera session ends only when told to.
        self._thread = threading.Thread(target=self._work, name="inference", daemon=True)
        self._thread.start()

    @cached_property
    def detector(self) -> Detector:
        return Detector()

    def post(self, action: Action) -> None:
        """Run on the front's thread."""
        self._posted.put(action)
        self._wake()

    def run_posted(self) -> None:
        for _ in range(self._posted.qsize()):
            try:
                self._posted.get_nowait()()
            except Exception as error:
                self.failed(reason_for(error))

    def submit(self, job: Action, failed: Callable[[Reason], object]) -> None:
        """Run on the worker's thread. `failed` hears on the front's."""

        def run() -> None:
            try:
                job()
            except Exception as error:
                self.post(partial(failed, reason_for(error)))

        self._jobs.put(run)

    def stop(self) -> None:
        """Finishes what was submitted, and then what that posted."""
        self._jobs.put(None)
        self._thread.join(_STOP_SECONDS)
        self.run_posted()

    def _work(self) -> None:
        while job := self._jobs.get():
            job()
