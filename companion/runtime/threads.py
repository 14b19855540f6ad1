"""The loop of a computer or a phone: one thread for the core, which may be a front's own, and one for slow work."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import TypeVar

from companion.runtime.loop import run_job
from companion.runtime.timers import Call, Timers

T = TypeVar("T")
_FINISH_SECONDS = 10


class ThreadLoop:
    def __init__(self, post: Callable[[Callable[[], None]], object] | None = None) -> None:
        """`post` may be called on any thread, and hands a call to the front's. With none, the core gets its own."""
        self._post = post
        self._timers = Timers(self.now)
        self._has_news = threading.Event()  # for the thread that keeps the time
        self._due: SimpleQueue[Call] = SimpleQueue()
        self._jobs: SimpleQueue[Call | None] = SimpleQueue()
        self._is_closed = False
        # Not an executor: Python waits for those at exit, and a camera ends only when told to.
        threading.Thread(target=self._work, name="inference", daemon=True).start()
        threading.Thread(target=self._keep_time, name="core" if post is None else "timers", daemon=True).start()

    def now(self) -> float:
        return time.monotonic()

    def later(self, delay: float, call: Call) -> None:
        self._timers.add(delay, call)
        self._has_news.set()

    def work(self, job: Callable[[], T], done: Callable[[T], object], failed: Callable[[Exception], object]) -> None:
        def run() -> None:
            self._due.put(run_job(job, done, failed))
            self.later(0, lambda: None)

        self._jobs.put(run)

    def call(self, action: Callable[[], T]) -> Future[T]:
        """From any thread."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(action())
                except Exception as error:
                    future.set_exception(error)

        self.later(0, run)
        return future

    def finish(self) -> None:
        reached = threading.Event()
        self._jobs.put(reached.set)
        reached.wait(_FINISH_SECONDS)
        self._run_due()

    def close(self) -> None:
        self._jobs.put(None)
        self._is_closed = True
        self._has_news.set()

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def _keep_time(self) -> None:
        while not self._is_closed:
            self._has_news.clear()
            for call in self._timers.take_due():
                self._due.put(call)
                if self._post:
                    self._post(self._run_due)
                else:
                    self._run_due()
            self._has_news.wait(min(self._timers.next_time - self.now(), threading.TIMEOUT_MAX))

    def _run_due(self) -> None:
        for _ in range(self._due.qsize()):
            try:
                self._due.get_nowait()()
            except Empty:  # `finish` has taken them meanwhile
                return
            except Exception as error:
                logging.getLogger("domino").error("unexpected error", exc_info=error)
