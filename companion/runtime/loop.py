"""All that waits. The core has one thread, and whoever runs it supplies the clock and the place for slow work."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from companion.game.reasons import Reason, Refusal, because
from companion.runtime.timers import Call
from vision.capture.photo import PhotoError

T = TypeVar("T")


class Loop(Protocol):
    def now(self) -> float:
        """Seconds, which never go back."""

    def later(self, delay: float, call: Callable[[], object]) -> None: ...

    def work(self, job: Callable[[], T], done: Callable[[T], object], failed: Callable[[Exception], object]) -> None:
        """For all that needs numpy. Jobs run one at a time, in order; `done` or `failed` then on the core's thread."""

    def finish(self) -> None:
        """Returns once the jobs that were given have been run and answered."""


def run_job(job: Callable[[], T], done: Callable[[T], object], failed: Callable[[Exception], object]) -> Call:
    """Runs the job, and returns the call that answers it on the core's thread."""
    try:
        return partial(done, job())
    except Exception as error:
        return partial(failed, error)


def reason_for(error: Exception) -> Reason:
    if isinstance(error, Refusal):
        return error.reason
    if isinstance(error, PhotoError):
        return because(f"photo-{error.kind}")
    logging.getLogger("domino").error("unexpected error", exc_info=error)
    return because("internal-error", cause=str(error) or type(error).__name__)
