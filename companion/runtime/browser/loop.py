"""A loop with no thread. The worker turns it, and takes any tap that has come in between two turns."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from companion.runtime.loop import run_job
from companion.runtime.timers import Call, Timers

T = TypeVar("T")


class WorkerLoop:
    def __init__(self, explain: Callable[[Exception], Exception] = lambda error: error) -> None:
        """`explain` gives the error that is told for the one that a job has raised."""
        self._explain = explain
        self._timers = Timers(self.now)
        self._jobs: deque[Callable[[], Call]] = deque()
        self._answers: deque[Call] = deque()

    def now(self) -> float:
        return time.monotonic()

    def later(self, delay: float, call: Call) -> None:
        self._timers.add(delay, call)

    def work(self, job: Callable[[], T], done: Callable[[T], object], failed: Callable[[Exception], object]) -> None:
        self._jobs.append(partial(run_job, job, done, lambda error: failed(self._explain(error))))

    def finish(self) -> None:
        while self._jobs:
            self.run_job()
            self.answer()

    @property
    def waiting_jobs(self) -> int:
        """With the one that has paused."""
        return len(self._jobs)

    @property
    def seconds_to_timer(self) -> float:
        return self._timers.next_time - self.now()

    def run_timers(self) -> None:
        for call in self._timers.take_due():
            call()

    def run_job(self) -> None:
        """Runs the next job, which may pause. Its answer is apart, since the core must not."""
        self._answers.append(self._jobs[0]())
        self._jobs.popleft()

    def answer(self) -> None:
        while self._answers:
            self._answers.popleft()()
