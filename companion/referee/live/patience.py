"""Holds a worry back until it has lasted, and says it once."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.game.reasons import Reason
from companion.referee.live.findings import Worry
from vision.tracking.lookout import ROUTINE_LOOK, SOONEST_LOOK

# Seconds.
_PATIENCE = 0.45  # an arm that passes leaves its worry for less
_LONGEST_STEP = 0.27  # that a worry ages between two looks; it may have lapsed in between
_RAREST_LOOK = 2.0


class _Key(NamedTuple):
    """What makes a worry the same from one look to the next. One that takes in another tile is a new one."""

    code: str
    tiles: int
    subject: int | None


class Patience:
    """The age of each worry, and which have been said."""

    def __init__(self) -> None:
        self._ages: dict[_Key, float] = {}
        self._last_time = 0.0
        self._said: dict[_Key, _Key] = {}  # each with the one that was announced for it, of those that ripened together
        self.current: Reason | None = None  # the worry to show
        self.look_again_after = ROUTINE_LOOK

    def due(self, worries: Sequence[Worry], time: float | None, has_acted: bool = False) -> Reason | None:
        """The worry to announce now, if any. A photo has no time, and no later look to wait for."""
        reasons = {_Key(worry.reason.code, len(worry.faces), worry.subject): worry.reason for worry in worries}
        self._grow_older(list(reasons), time or 0.0, has_acted)
        lasting = [key for key, age in self._ages.items() if time is None or age >= _PATIENCE]
        ripe = [key for key in lasting if key.code != "doubt-moving"]  # a hand soon lets go
        self._said = {key: announced for key, announced in self._said.items() if key in ripe and announced in ripe}
        unsaid = [key for key in ripe if key not in self._said]
        if unsaid:
            self._said |= dict.fromkeys(unsaid, unsaid[0])
        self.current = reasons[ripe[0]] if ripe else None
        self.look_again_after = self._wait_for_the_next_look()
        return reasons[unsaid[0]] if unsaid else None

    def _grow_older(self, present: Sequence[_Key], time: float, has_acted: bool) -> None:
        """Ages the worries that are still `present`, starts the new ones, and forgets the rest."""
        step = min(abs(time - self._last_time), _LONGEST_STEP)
        self._last_time = time
        older = {key: age + step for key, age in self._ages.items()}
        # A worry that changes its form before it was said has lasted all the same.
        inherited_age = 0.0
        if not has_acted:
            inherited_age = max((age for key, age in older.items() if key not in self._said), default=0.0)
        self._ages = {key: older.get(key, inherited_age) for key in present}

    def _wait_for_the_next_look(self) -> float:
        """The longer a worry has lasted, the less another look will help."""
        waits = []
        for key, age in self._ages.items():
            longest = _RAREST_LOOK if key in self._said else _PATIENCE / 2
            waits.append(min(age, longest))
        return max(SOONEST_LOOK, min(waits, default=ROUTINE_LOOK))
