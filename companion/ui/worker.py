"""The one thread that owns the networks, and the camera sessions that run on it."""

import logging
import threading
from collections.abc import Callable
from functools import cached_property, partial
from queue import SimpleQueue

from kivy.clock import Clock

from companion.game.reasons import Reason, Refusal, because
from vision import Detector, PhotoError
from vision.arrays import Image
from vision.capture.feed import Feed
from vision.capture.sources import Frame, Source, SourceError

_STILL_SECONDS = 8


def reason_for(error: Exception) -> Reason:
    if isinstance(error, Refusal):
        return error.reason
    if isinstance(error, SourceError | PhotoError):
        return because(f"{'source' if isinstance(error, SourceError) else 'photo'}-{error.kind}")
    logging.getLogger("domino").error("unexpected error", exc_info=error)
    return because("internal-error", cause=str(error) or type(error).__name__)


class Worker:
    def __init__(self, guarded: Callable[[Callable[[], object]], None]) -> None:
        self._guarded = guarded
        self._jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        # Not an executor: Python waits for those at exit, and a camera session ends only when told to.
        self._thread = threading.Thread(target=self._work, name="inference", daemon=True)
        self._thread.start()
        self.last_feed: Feed | None = None

    @cached_property
    def detector(self) -> Detector:
        return Detector()

    def post(self, action: Callable[[], object]) -> None:
        """Run on Kivy's thread."""
        Clock.schedule_once(lambda _: self._guarded(action))

    def submit(self, job: Callable[[], object], failed: Callable[[Reason], object]) -> None:
        def run() -> None:
            try:
                job()
            except Exception as error:
                self.post(partial(failed, reason_for(error)))

        self._jobs.put(run)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def stop(self) -> None:
        self._jobs.put(None)
        self._thread.join(_STILL_SECONDS)
        if self.last_feed:
            self.last_feed.wait_until_released(1)


class Session:
    """Hands each frame of a source to `step`, on the worker's thread, until it is stopped."""

    def __init__(
        self,
        worker: Worker,
        source: Callable[[], Source],
        step: Callable[["Session", Frame], None],
        trouble: Callable[[Reason | None], object],
    ) -> None:
        self._worker, self._step, self._trouble = worker, step, trouble
        self._stopped = threading.Event()
        self._errands: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._newest: Callable[[], object] | None = None
        self.feed: Feed | None = None
        worker.submit(partial(self._run, source), self._report)

    def stop(self) -> None:
        self._stopped.set()
        if self.feed:
            self.feed.close()

    def do(self, errand: Callable[[], object]) -> None:
        """Run on the worker's thread, between frames."""
        self._errands.put(errand)

    def post(self, action: Callable[[], object]) -> None:
        """Run on Kivy's thread, unless the session has been stopped by then."""
        self._worker.post(lambda: self._stopped.is_set() or action())

    def preview(self, action: Callable[[], object]) -> None:
        """The same, but a newer preview takes the place of one not yet shown."""
        self._newest = action
        self.post(lambda: self._newest is action and action())

    def sharp_still(self) -> Image | None:
        if self.feed is None or not self.feed.source.is_live:
            return None
        try:
            still: Image | None = self.feed.ask(self.feed.source.sharp_still).result(_STILL_SECONDS)
        except TimeoutError:
            return None
        return still

    def _report(self, reason: Reason | None) -> None:
        self.post(partial(self._trouble, reason))

    def _run(self, source: Callable[[], Source]) -> None:
        if self._stopped.is_set():
            return
        self.feed = self._worker.last_feed = feed = Feed(source(), self._worker.last_feed)
        trouble = None
        try:
            while not self._stopped.is_set():
                while not self._errands.empty():
                    self._errands.get()()
                item = feed.take(0.05)
                if item and (kind := item.kind if isinstance(item, SourceError) else None) != trouble:
                    trouble = kind
                    self._report(because(f"source-{kind}") if kind else None)
                if isinstance(item, Frame):
                    self._step(self, item)
        finally:
            feed.close()
