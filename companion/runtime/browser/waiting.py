"""A job can wait for a promise where the browser has JSPI, which switches WebAssembly's stacks.

It then pauses for taps, much as a thread gives way. In other browsers a tap waits until the job is over.
`pyodide` and the worker's module are imported where they are used, since the tests import this module elsewhere.
"""

import time
from typing import Any

_SECONDS_BETWEEN_PAUSES = 0.02
_next_pause = 0.0


def can_wait() -> bool:
    """Only a job can, and never the core itself."""
    from pyodide.ffi import can_run_sync

    return bool(can_run_sync())


def wait_for(promise: Any) -> Any:
    from pyodide.ffi import run_sync

    return run_sync(promise)


def pause_if_due() -> None:
    """Lets the worker take the taps that have come, if a job has run for long enough without doing so."""
    global _next_pause
    if time.monotonic() < _next_pause:
        return
    if can_wait():
        import worker_turns

        wait_for(worker_turns.takeWhatHasCome())
    _next_pause = time.monotonic() + _SECONDS_BETWEEN_PAUSES
