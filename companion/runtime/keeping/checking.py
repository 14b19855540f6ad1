"""Reads a backup through in short pieces, so that taps are answered meanwhile."""

from collections.abc import Callable, Generator

from companion.runtime.loop import Loop
from companion.storage.restoring import Prepared

_SECONDS_A_PIECE = 0.02
_MOST_STEPS_A_PIECE = 25


class BackupCheck:
    """The pieces are timers and not jobs, because a rescue must not wait for the networks."""

    def __init__(
        self,
        loop: Loop,
        steps: Generator[float | Prepared, None, None],
        on_progress: Callable[[float], object],
        on_end: Callable[[Prepared | None], object],
    ) -> None:
        """`on_end` gets None if the backup is refused, or if the check is called off."""
        self._loop, self._steps = loop, steps
        self._on_progress, self._on_end = on_progress, on_end
        self._is_over = False

    def go_on(self) -> None:
        """Does one piece, and sets a timer for the next. Raises Refusal."""
        if self._is_over:
            return
        try:
            reached = self._piece()
        except Exception:
            self._end(None)
            raise
        if isinstance(reached, Prepared):
            self._end(reached)
        else:
            self._on_progress(reached)
            self._loop.later(0, self.go_on)

    def call_off(self) -> None:
        if not self._is_over:
            self._end(None)

    def _piece(self) -> float | Prepared:
        until = self._loop.now() + _SECONDS_A_PIECE
        for _step in range(_MOST_STEPS_A_PIECE):
            reached = next(self._steps)
            if isinstance(reached, Prepared) or self._loop.now() > until:
                break
        return reached

    def _end(self, prepared: Prepared | None) -> None:
        self._is_over = True
        self._steps.close()  # which closes the backup
        self._on_end(prepared)
