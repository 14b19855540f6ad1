"""The line while one sight is judged: the log's tableau, where its tiles are in view, and what has changed so far."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from companion.game.reasons import because
from companion.game.rounds.tableau import Tableau
from companion.game.slots import Placed
from companion.referee.joints import Joint
from companion.referee.live.alignment import Alignment, Found, half_towards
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
        self.has_a_tile_in_place = bool(alignment.in_place)
        events = {placed.event for placed in logged.table.placed}
        self.places = {event: place for event, place in alignment.places.items() if event in events}
        self.struck = alignment.places.keys() - events  # they have a place, and have left the log
        self.supplanted = defaultdict[int, float](float)  # as `LinePlace.gone`, for tiles that have no place
        self.faces: dict[int, LooseFace] = {}  # by index in the sight's reading
        self.broken: set[frozenset[int]] = set()  # the logged joints whose two tiles are in view, and lie otherwise
        self.strays: dict[int, int] = {}  # the event of each face that is a tile of the line, and has come away
        self.calls: list[Call] = []
        self.is_new = False  # the logged line is gone, and `tableau` is what came after it
        self._next_id = logged.next_id
        self._was_begun_in_this_sight = False
        for event, found in self.found.items():
            self._note_place(event, found.oriented(geometry), has_moved=event not in alignment.in_place)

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

    def is_stray(self, placed: Placed) -> bool:
        return placed.event in self.strays.values()

    def weight_gone(self, placed: Placed) -> float:
        """The weight of the frames in a row that show this tile gone."""
        place = self.places.get(placed.event)
        return place.gone if place else self.supplanted[placed.event]

    def is_parted(self, placed: Placed, neighbour: Placed) -> bool:
        """Whether two neighbours of the log are seen not to be joined: they lie otherwise, or one has gone."""
        is_broken = frozenset((placed.event, neighbour.event)) in self.broken
        return is_broken or self.weight_gone(placed) > 0 or self.weight_gone(neighbour) > 0

    def joints_between(self, placed: Placed, other: Placed) -> list[Joint]:
        """The ways in which two tiles that are found may be joined, the likeliest first."""
        index, other_index = self.found[placed.event].index, self.found[other.event].index
        return [joint for joint in self.geometry.joints[index] if joint.beyond(index) == other_index]

    def is_on_the_logged_half(self, joint: Joint, placed: Placed, neighbour: Placed) -> bool:
        """Whether this joint is at the half of a tile with which the log has it touch its neighbour."""
        found = self.found[placed.event]
        if placed.tile.is_double or self.geometry.tiles[found.index].is_double:
            return True
        return found.counterpart(joint.half_of(found.index)) == half_towards(self.tableau, placed, neighbour)

    def find_elsewhere(self, event: int, found: Found) -> None:
        """Takes this tile in view for one of the line that has been moved."""
        self.found[event] = found
        self.replaced.pop(event, None)
        self._note_place(event, found.oriented(self.geometry), has_moved=True)

    def lay(
        self, tile: SeenTile, found: Found, parent: Placed | None = None, on: int = 0, leaving: Collection[int] = ()
    ) -> None:
        """Plays a tile, its touching half first, against the number `on` of `parent`. With none, it begins a line.

        Play goes on without the tiles that are `leaving`.
        """
        self.take_back(leaving)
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
        self.calls.append(self._call_of_a_play(placed))
        if parent and self._was_begun_in_this_sight:
            self._call_again(self.tableau.find(parent.event))

    def turn(self, event: int) -> None:
        """Turns a stray round in the line. It is still the same play, though it is called as taken back and laid."""
        placed, found = self.tableau.find(event), self.found[event]
        self.calls.append(self._call_of_a_take_back(placed, self.without({event})))
        self.tableau = self.tableau.turned(event)
        self.found[event] = Found(found.index, not found.is_turned)
        self.places[event] = replace(self.places[event], seen=self.places[event].seen.turned(), is_disturbed=False)
        self._forget_its_disorder(event)
        del self.faces[found.index]
        self.calls.append(self._call_of_a_play(self.tableau.find(event)))

    def without(self, events: Collection[int]) -> Tableau:
        """The line as it would be if these tiles were taken back."""
        tableau = self.tableau
        while placed := _latest_end_among(tableau, events):
            tableau = tableau.revised({placed.event})
        return tableau

    def take_back(self, events: Collection[int]) -> None:
        """Takes these tiles off, from the ends inwards. A gap in the middle is for the players to explain."""
        while placed := _latest_end_among(self.tableau, events):
            self.tableau = self.tableau.revised({placed.event})
            self.places.pop(placed.event, None)
            self.found.pop(placed.event, None)
            self._forget_its_disorder(placed.event)
            self.calls.append(self._call_of_a_take_back(placed, self.tableau))

    def clear(self, is_news: bool = True) -> None:
        """Takes the whole line off, and calls that if it `is_news`."""
        if is_news:
            self.calls.append(Call(CallKind.CLEARED, because("table-cleared")))
        self.tableau = Tableau(self.tableau.rules)
        self.found = {}
        self.places = {}
        self.struck = set()
        self.broken = set()
        self.strays = {}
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

    def _forget_its_disorder(self, event: int) -> None:
        self.broken = {joint for joint in self.broken if event not in joint}
        self.strays = {index: stray for index, stray in self.strays.items() if stray != event}

    def _call_of_a_take_back(self, placed: Placed, rest: Tableau) -> Call:
        return Call(CallKind.REMOVED, because("taken-back", tile=placed.tile), tuple(rest.ends), placed.pips)

    def _call_of_a_play(self, placed: Placed) -> Call:
        faults = [reason for _, reason in self.tableau.faults_of(placed)]
        reason = faults[-1] if faults else because("played", tile=placed.tile)
        call = Call(CallKind.PLAY, reason, tuple(self.tableau.ends), placed.pips, is_legal=not faults)
        # Tiles that are first seen together have no order, so a mismatch is no more one's than the other's.
        parent = self.tableau.parent(placed)
        if parent and reason.code == "mismatch" and self._was_begun_in_this_sight:
            unordered = because("mismatch-unordered", tiles=[parent.tile, placed.tile], **reason.values)
            return replace(call, reason=unordered, other=parent.pips)
        return call

    def _call_again(self, placed: Placed) -> None:
        """A tile that spoils the joints at both its halves is alone to blame, whichever came first."""
        if not self.tableau.spoiled_by(placed):
            return
        reason = because("wrong-way-round", tile=placed.tile)
        self.calls = [
            replace(call, reason=reason, other=None) if call.other and call.pips == placed.pips else call
            for call in self.calls
        ]

    def _note_place(self, event: int, tile: SeenTile, has_moved: bool = False) -> None:
        place = self.places.get(event, LinePlace(tile))
        self.places[event] = place.refreshed(tile, self.geometry.sight, has_moved)


def _latest_end_among(tableau: Tableau, events: Collection[int]) -> Placed | None:
    among = (placed for placed in reversed(tableau.placed) if placed.event in events)
    return next((placed for placed in among if len(tableau.neighbours(placed)) < 2), None)
