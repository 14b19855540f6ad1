"""The line while one sight is judged: the log's tableau, where its tiles are in view, and what has changed so far."""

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
    """A working copy of the logged line, on which explanations act. A tile of it is known by the id of its event."""

    def __init__(self, geometry: SightGeometry, logged: Logged, alignment: Alignment) -> None:
        self.geometry = geometry
        self.logged = logged
        self.tableau = logged.table.revised()
        self.found = dict(alignment.found)
        self.replaced = alignment.replaced
        events = {placed.event for placed in logged.table.placed}
        self.places = {event: place for event, place in alignment.places.items() if event in events}
        self.struck = alignment.places.keys() - events  # they have a place, and have left the log
        self.supplanted = defaultdict[int, float](float)  # as `LinePlace.gone`, for tiles that have no place
        self.faces: dict[int, LooseFace] = {}  # by index in the sight's reading
        self.calls: list[Call] = []
        self.is_new = False  # the logged line is gone, and `tableau` is what came after it
        self._next_id = logged.next_id
        self._was_begun_in_this_sight = False
        for event, found in self.found.items():
            self._note_place(event, found.oriented(geometry))

    @property
    def taken(self) -> set[int]:
        """The tiles in view that are the line's."""
        return {found.index for found in self.found.values()}

    @property
    def unseen(self) -> list[Placed]:
        """The tiles of the line that are not found."""
        return [placed for placed in self.tableau.placed if placed.event not in self.found]

    @property
    def is_lost(self) -> bool:
        """Whether a third of the line or less is found, which is too little to go on with."""
        length = len(self.tableau.placed)
        return length > 1 and len(self.found) <= length / 3

    @property
    def is_mostly_found(self) -> bool:
        """Whether more than two thirds of the line are found."""
        return len(self.found) > len(self.tableau.placed) * 2 / 3

    def is_end(self, placed: Placed) -> bool:
        return len(self.tableau.neighbours(placed)) < 2

    def lay(self, tile: SeenTile, found: Found, parent: Placed | None = None, on: int = 0) -> None:
        """Plays a tile, its touching half first, against the number `on` of `parent`. With none, it begins a line."""
        if parent is None:
            if self.tableau.placed:
                self.clear()
            self._was_begun_in_this_sight = True
        event = self._next_id
        self._next_id += 1
        is_backwards = parent is not None and tile.pips[0] != on == tile.pips[1]
        placed = self.tableau.lay(event, tile.pips, parent.event if parent else None, on, is_backwards)
        self.found[event] = found
        self._note_place(event, tile)
        del self.faces[found.index]
        self.calls.append(self._call_of_a_play(placed, parent))

    def take_back(self, events: Collection[int]) -> None:
        """Takes these tiles off, from the ends inwards. A gap in the middle is for the players to explain."""
        while placed := self._latest_end_among(events):
            self.tableau = self.tableau.revised({placed.event})
            self.places.pop(placed.event, None)
            self.found.pop(placed.event, None)
            reason = because("taken-back", tile=placed.tile)
            self.calls.append(Call(CallKind.REMOVED, reason, tuple(self.tableau.ends), placed.pips))

    def clear(self, is_news: bool = True) -> None:
        """Takes the whole line off, and calls that if it `is_news`."""
        if is_news:
            self.calls.append(Call(CallKind.CLEARED, because("table-cleared")))
        self.tableau = Tableau(self.tableau.rules)
        self.found = {}
        self.places = {}
        self.struck = set()
        self.is_new = True

    def take_the_cameras_word(self) -> None:
        """Keeps the largest piece of the logged line that is in view, as it reads now. The rest is laid afresh."""
        kept = max(self._pieces_in_view(), key=len, default=set())
        self.take_back({placed.event for placed in self.tableau.placed} - kept)
        as_seen = {event: self.found[event].oriented(self.geometry) for event in kept}
        self.tableau = self.tableau.revised(reread={event: tile.pips for event, tile in as_seen.items() if tile.sure})

    def _pieces_in_view(self) -> list[set[int]]:
        """The tiles that are found, in the groups that the log has joined together."""
        pieces: list[set[int]] = []
        for placed in self.tableau.placed:
            if placed.event not in self.found:
                continue
            parent = self.tableau.parent(placed)
            parents_piece = next((piece for piece in pieces if parent and parent.event in piece), None)
            if parents_piece:
                parents_piece.add(placed.event)
            else:
                pieces.append({placed.event})
        return pieces

    def _latest_end_among(self, events: Collection[int]) -> Placed | None:
        latest_first = reversed(self.tableau.placed)
        return next((placed for placed in latest_first if placed.event in events and self.is_end(placed)), None)

    def _call_of_a_play(self, placed: Placed, parent: Placed | None) -> Call:
        faults = [reason for _, reason in self.tableau.faults_of(placed)]
        reason = faults[-1] if faults else because("played", tile=placed.tile)
        call = Call(CallKind.PLAY, reason, tuple(self.tableau.ends), placed.pips, is_legal=not faults)
        # Tiles that are first seen together have no order, so a mismatch is no more one's than the other's.
        if parent and placed.is_mismatch and self._was_begun_in_this_sight:
            unordered = because("mismatch-unordered", tiles=[parent.tile, placed.tile], **reason.values)
            return replace(call, reason=unordered, other=parent.pips)
        return call

    def _note_place(self, event: int, tile: SeenTile) -> None:
        place = self.places.get(event, LinePlace(tile))
        self.places[event] = place.refreshed(tile, self.geometry.sight)
