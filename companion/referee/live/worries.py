"""What keeps the referee from seeing the ends of the line, and when to say so."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from companion.game.reasons import Reason, because
from companion.game.slots import Placed
from companion.game.table import Table
from companion.referee.live.alignment import Found
from companion.referee.live.findings import Worry
from companion.referee.live.memory import Place
from companion.referee.live.view import View
from companion.referee.verdict import doubt_reason
from vision.arrays import Floats
from vision.geometry import on_tile
from vision.reading import DoubtKind
from vision.tracking.lookout import ROUTINE_LOOK

_ROOM = 0.3  # tile widths that must show beyond the middle of an end's edge
_AT_AN_END = 1.6
# Seconds. An arm that passes leaves its worry for less than _PATIENCE.
_PATIENCE = 0.38
_SPOT_MEMORY = 60
_LOOK_AGAIN, _LOOK_AGAIN_ONCE_SAID = 0.19, 0.7


def about_the_ends(
    view: View, table: Table, found: Mapping[int, Found], places: Mapping[int, Place]
) -> Iterator[Worry]:
    for placed in table.placed:
        if table.open_values(placed):
            worry = _about_an_end(view, table, placed, found.get(placed.event), places.get(placed.event))
            yield from [worry] if worry else ()


def _about_an_end(view: View, table: Table, placed: Placed, found: Found | None, place: Place | None) -> Worry | None:
    if place is None:
        return Worry(because("end-hidden"))
    halves = _open_halves(table, placed)
    along = [0.0 if placed.tile.is_double else half * 2 - 1 for half in halves]
    tips = on_tile(place.seen.outline, np.array([(x, 0) for x in along]))
    if not all(view.contains(tip, _ROOM * place.seen.half) for tip in tips):
        return Worry(because("end-out-of-view"))
    flaw = view.reading.flaw(found.index) if found else None
    if flaw and flaw.kind is DoubtKind.MOVING:
        return Worry(because("restless"))
    names = (placed.pips, place.seen.pips)
    is_unlike = found and flaw and any(all(found.oriented(view).pips[h] != pips[h] for pips in names) for h in halves)
    # A train's marker may stand on its end for as long as it likes.
    if found is None or (is_unlike and not table.rules.shape.has_owners):
        return Worry(because("end-hidden"))
    return _unread_near(view, tips, _AT_AN_END * place.seen.half)


def _unread_near(view: View, tips: Floats, reach: float) -> Worry | None:
    for doubt in view.reading.doubts:
        if doubt.at and any(math.dist(doubt.at, tip) < reach for tip in tips):
            reason = because("end-out-of-view") if doubt.edge else doubt_reason(doubt)
            return Worry(reason, spot=(*doubt.at, reach) if doubt.kind is DoubtKind.MISSED else None)
    return None


def _open_halves(table: Table, placed: Placed) -> list[int]:
    return [half for half in (0, 1) if placed.pips[half] in table.open_values(placed)]


class Patience:
    """Holds a worry back until it has lasted, and says it once. One that takes in another tile is a new one."""

    def __init__(self) -> None:
        self._since: dict[tuple[str, int], float] = {}
        self._said: set[tuple[str, int]] = set()
        self._spots: list[tuple[float, float, float]] = []  # that were spoken of, each with when
        self.current: Reason | None = None  # the worry to show

    @property
    def look_again_after(self) -> float:
        if not self._since:
            return ROUTINE_LOOK
        return _LOOK_AGAIN_ONCE_SAID if self._said >= self._since.keys() else _LOOK_AGAIN

    def due(self, worries: Sequence[Worry], time: float | None) -> Reason | None:
        """The worry to announce now, if any. A photo has no time, and no later look to wait for."""
        by_key = {(worry.reason.code, len(worry.faces)): worry for worry in reversed(worries)}
        reasons = {key: worry.reason for key, worry in by_key.items()}
        now = time or 0.0
        # A worry that changes its form before it was said has lasted all the same.
        unsaid_since = min((since for key, since in self._since.items() if key not in self._said), default=now)
        self._since = {key: self._since.get(key, unsaid_since) for key in reversed(reasons)}
        self._said &= reasons.keys()
        ripe = [key for key, since in self._since.items() if time is None or abs(now - since) >= _PATIENCE]
        fresh = [key for key in ripe if key not in self._said and self._is_news(by_key[key], time)]
        self._said.update(ripe)
        self.current = reasons[ripe[0]] if ripe else None
        return reasons[fresh[0]] if fresh else None

    def _is_news(self, worry: Worry, time: float | None) -> bool:
        """Print on the cloth comes and goes as a missed tile. It is shown each time, and spoken of once a minute."""
        if worry.spot is None or time is None:
            return True
        x, y, reach = worry.spot
        self._spots = [spot for spot in self._spots if abs(time - spot[2]) < _SPOT_MEMORY]
        is_news = all(math.dist((x, y), spot[:2]) > reach for spot in self._spots)
        self._spots += [(x, y, time)] * is_news
        return is_news
