"""Finds the log's tiles in a view.

A tile is found where it was, after the motion that explains most of the line; or nearby, if it was nudged; or by its
value, against the neighbour that the log gives it. The last way needs no memory, and is how the follower starts.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.game.slots import Placed
from companion.game.tiles import Tile
from companion.referee.live.geometry import ASKEW, SightGeometry
from companion.referee.live.memory import LinePlace, Logged, Memory, is_unmoved
from vision.arrays import Floats
from vision.reading import SeenTile
from vision.tracking.registration import register

_NUDGED = 1.0  # tile widths


@dataclass(frozen=True)
class Found:
    index: int  # in the view
    is_turned: bool  # the view names its halves the other way round

    def oriented(self, view: SightGeometry) -> SeenTile:
        return view.tiles[self.index].turned() if self.is_turned else view.tiles[self.index]


@dataclass
class Alignment:
    motion: Floats
    places: dict[int, LinePlace]  # moved to this view
    found: dict[int, Found] = field(default_factory=dict)  # by event id
    replaced: dict[int, Found] = field(default_factory=dict)  # another tile clearly lies in that one's place


def align(view: SightGeometry, logged: Logged, memory: Memory) -> Alignment:
    known = [placed for placed in logged.table.placed if placed.event in memory.places]
    registered = register([memory.places[placed.event].seen for placed in known], [view.tiles[i] for i in view.flat])
    places = {event: place.moved(registered.matrix) for event, place in memory.places.items()}
    alignment = Alignment(registered.matrix, places)
    for number, (flat_index, is_turned) in registered.places.items():
        placed, found = known[number], Found(view.flat[flat_index], is_turned)
        tile = found.oriented(view)
        is_other = tile.sure and tile.pips not in (placed.pips, places[placed.event].seen.pips)
        (alignment.replaced if is_other else alignment.found)[placed.event] = found
    _Search(view, logged, alignment).run(memory.trusts_the_camera)
    return alignment


class _Search:
    """For the tiles that are not where they were."""

    def __init__(self, view: SightGeometry, logged: Logged, alignment: Alignment) -> None:
        self._view, self._logged, self._table, self._alignment = view, logged, logged.table, alignment

    def run(self, takes_any_value: bool) -> None:
        ways = [self._against_a_neighbour, self._nudged, self._with_a_neighbour]
        ways += [self._in_its_slot] if takes_any_value else []
        while found := next((pair for way in ways for placed in self._missing() for pair in way(placed)), None):
            self._alignment.found[found[0].event] = found[1]
            self._alignment.replaced.pop(found[0].event, None)

    def _missing(self) -> list[Placed]:
        return [placed for placed in self._table.placed if placed.event not in self._alignment.found]

    def _twins(self, placed: Placed) -> list[int]:
        """The unclaimed tiles that read as this one does, or did before it was corrected."""
        names = {placed.tile, *self._logged.misread.get(placed.event, ())}
        taken = {found.index for found in self._alignment.found.values()}
        return [i for i in self._view.flat if Tile(*self._view.tiles[i].pips) in names and i not in taken]

    def _half(self, placed: Placed, neighbour: Placed) -> int:
        """Which of its halves touches the neighbour."""
        return int(self._table.shown(placed, neighbour) != placed.touching)

    def _joined_to(self, neighbour: Placed, at: Found, placed: Placed) -> Iterator[Found]:
        """The tiles that lie where the log has `placed`: against the right half of its neighbour."""
        wanted = self._half(neighbour, placed) ^ at.is_turned
        is_either = neighbour.tile.is_double or self._view.tiles[at.index].is_double
        for joint in self._view.joints[at.index]:
            index = joint.beyond(at.index)
            if joint.looseness < ASKEW and (is_either or joint.half_of(at.index) == wanted):
                yield Found(index, joint.half_of(index) != self._half(placed, neighbour))

    def _beside_found_ones(self, placed: Placed) -> Iterator[Found]:
        for neighbour in self._table.neighbours(placed):
            if at := self._alignment.found.get(neighbour.event):
                yield from self._joined_to(neighbour, at, placed)

    def _is_it(self, placed: Placed, found: Found) -> bool:
        """A tile that was corrected may lie either way round, for all that the log can tell."""
        pips = found.oriented(self._view).pips
        return found.index in self._twins(placed) and (pips == placed.pips or placed.event in self._logged.misread)

    def _against_a_neighbour(self, placed: Placed) -> Iterator[tuple[Placed, Found]]:
        return ((placed, found) for found in self._beside_found_ones(placed) if self._is_it(placed, found))

    def _nudged(self, placed: Placed) -> Iterator[tuple[Placed, Found]]:
        place, is_alone = self._alignment.places.get(placed.event), len(self._table.placed) == 1
        for index in self._twins(placed):
            tile = self._view.tiles[index]
            found = Found(index, tile.pips != (place.seen.pips if place else placed.pips))
            is_reversed = place and not tile.is_double and found.oriented(self._view).is_opposed_to(place.seen)
            if is_alone or (place and is_unmoved(tile, place.seen, _NUDGED) and not is_reversed):
                yield placed, found

    def _with_a_neighbour(self, placed: Placed) -> Iterator[tuple[Placed, Found]]:
        """Two tiles of the log that lie joined as it says: a piece of the line that has moved, or a first sight."""
        missing = [other for other in self._table.neighbours(placed) if other.event not in self._alignment.found]
        for index in self._twins(placed):
            for found in (Found(index, False), Found(index, True)):
                pairs = ((other, there) for other in missing for there in self._joined_to(placed, found, other))
                if self._is_it(placed, found) and any(self._is_it(other, there) for other, there in pairs):
                    yield placed, found

    def _in_its_slot(self, placed: Placed) -> Iterator[tuple[Placed, Found]]:
        """Whatever clearly lies there, unless it is another of the log's tiles."""
        for found in self._beside_found_ones(placed):
            tile = self._view.tiles[found.index]
            is_taken = any(found.index == other.index for other in self._alignment.found.values())
            if tile.sure and not is_taken and Tile(*tile.pips) not in self._table.tiles - {placed.tile}:
                yield placed, found
