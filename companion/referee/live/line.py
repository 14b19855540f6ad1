"""The line while one sight is judged: the log's table, where its tiles are in view, and what has changed so far."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from companion.game.reasons import because
from companion.game.rounds.tableau import Tableau
from companion.game.slots import Placed
from companion.referee.live.alignment import Alignment, Found
from companion.referee.live.findings import Call, CallKind
from companion.referee.live.geometry import SightGeometry
from companion.referee.live.memory import LinePlace, Logged, LooseFace
from vision.reading import SeenTile


class JudgedLine:
    def __init__(self, view: SightGeometry, logged: Logged, alignment: Alignment) -> None:
        self.view, self.logged, self.table = view, logged, logged.table.revised()
        events = {placed.event for placed in logged.table.placed}
        self.found, self.replaced = dict(alignment.found), alignment.replaced
        self.places = {event: place for event, place in alignment.places.items() if event in events}
        self.struck = alignment.places.keys() - events  # they have a place, and have left the log
        self.supplanted = defaultdict[int, float](float)  # as `Place.gone`, for tiles that have no place
        self.faces: dict[int, LooseFace] = {}  # by index in the view
        self.calls: list[Call] = []
        self.is_new = False  # the logged line is gone, and `table` is what came after it
        self._next_id, self._is_first_sight = logged.next_id, False
        for event, found in self.found.items():
            self._note_place(event, found.oriented(view))

    @property
    def taken(self) -> set[int]:
        return {found.index for found in self.found.values()}

    @property
    def unseen(self) -> list[Placed]:
        return [placed for placed in self.table.placed if placed.event not in self.found]

    @property
    def is_lost(self) -> bool:
        """Too little of it is found to go on with."""
        return len(self.table.placed) > 1 and len(self.found) * 3 <= len(self.table.placed)

    def is_end(self, placed: Placed) -> bool:
        return len(self.table.neighbours(placed)) < 2

    def lay(self, tile: SeenTile, found: Found, parent: Placed | None = None, on: int = 0) -> None:
        """`tile` has its touching half first. With no parent, it begins a new line."""
        if parent is None and self.table.placed:
            self.clear()
        event, table = self._next_id, self.table
        placed = table.lay(event, tile.pips, parent.event if parent else None, on)
        self.found[event], self._next_id = found, event + 1
        self._is_first_sight |= parent is None
        self._note_place(event, tile)
        del self.faces[found.index]
        faults = [reason for _, reason in table.faults_of(placed)]
        reason = faults[-1] if faults else because("played", tile=placed.tile)
        call = Call(CallKind.PLAY, reason, tuple(table.ends), placed.pips, not faults)
        if parent and placed.is_mismatch and self._is_first_sight:
            reason = because("mismatch-unordered", tiles=[parent.tile, placed.tile], **reason.values)
            call = replace(call, reason=reason, other=parent.pips)
        self.calls.append(call)

    def take_back(self, events: Collection[int]) -> None:
        """From the ends inwards. A gap in the middle is for the table to explain."""
        while placed := next((p for p in reversed(self.table.placed) if p.event in events and self.is_end(p)), None):
            self.table = self.table.revised({placed.event})
            self.places.pop(placed.event, None)
            self.found.pop(placed.event, None)
            reason = because("taken-back", tile=placed.tile)
            self.calls.append(Call(CallKind.REMOVED, reason, tuple(self.table.ends), placed.pips))

    def clear(self, is_news: bool = True) -> None:
        self.calls += [Call(CallKind.CLEARED, because("table-cleared"))] * is_news
        self.table, self.found, self.places, self.struck, self.is_new = Tableau(self.table.rules), {}, {}, set(), True

    def take_the_cameras_word(self) -> None:
        """Keeps the largest piece of the logged line that is in view, as it reads now. The rest is laid afresh."""
        pieces: list[set[int]] = []
        for placed in (placed for placed in self.table.placed if placed.event in self.found):
            parent = self.table.parent(placed)
            piece = next((piece for piece in pieces if parent and parent.event in piece), None)
            piece.add(placed.event) if piece else pieces.append({placed.event})
        kept = max(pieces, key=len, default=set())
        self.take_back({placed.event for placed in self.table.placed} - kept)
        tiles = {event: self.found[event].oriented(self.view) for event in kept}
        self.table = self.table.revised(reread={event: tile.pips for event, tile in tiles.items() if tile.sure})

    def _note_place(self, event: int, tile: SeenTile) -> None:
        self.places[event] = self.places.get(event, LinePlace(tile)).refreshed(tile, self.view.sight)
