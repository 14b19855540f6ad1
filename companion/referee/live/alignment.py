"""Finds the log's tiles in a sight.

A tile is found where it was, after the motion that explains most of the line; or nearby, if it was nudged; or by its
value, against the neighbour that the log gives it. The last way needs no memory, and is how the follower starts.
"""

from collections.abc import Callable, Iterator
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
    """The tile in view that is one of the log's."""

    index: int  # in the sight's reading
    is_turned: bool  # the reading names its halves the other way round

    def oriented(self, geometry: SightGeometry) -> SeenTile:
        """The tile in view, with its halves in the log's order."""
        tile = geometry.tiles[self.index]
        return tile.turned() if self.is_turned else tile

    def counterpart(self, half: int) -> int:
        """The reading's number for a half of the log's tile, or the log's for a half of the reading's."""
        return 1 - half if self.is_turned else half


@dataclass
class Alignment:
    """Where the log's tiles are in one sight. Each is known by the id of its event."""

    motion: Floats  # of the line, in the picture, since the last sight
    places: dict[int, LinePlace]  # moved to this sight
    found: dict[int, Found] = field(default_factory=dict)
    replaced: dict[int, Found] = field(default_factory=dict)  # another tile clearly lies in that one's place


def align(geometry: SightGeometry, logged: Logged, memory: Memory) -> Alignment:
    """Finds as many of the log's tiles as it can, first where they were and then elsewhere."""
    remembered = [placed for placed in logged.table.placed if placed.event in memory.places]
    as_they_lay = [memory.places[placed.event].seen for placed in remembered]
    registration = register(as_they_lay, [geometry.tiles[index] for index in geometry.flat])
    places = {event: place.moved(registration.matrix) for event, place in memory.places.items()}
    alignment = Alignment(registration.matrix, places)
    for among_remembered, (among_flat, is_turned) in registration.places.items():
        placed = remembered[among_remembered]
        found = Found(geometry.flat[among_flat], is_turned)
        tile = found.oriented(geometry)
        is_another_tile = tile.sure and tile.pips not in (placed.pips, places[placed.event].seen.pips)
        if is_another_tile:
            alignment.replaced[placed.event] = found
        else:
            alignment.found[placed.event] = found
    _Search(geometry, logged, alignment).run(takes_any_value=memory.trusts_the_camera)
    return alignment


_Way = Callable[[Placed], Found | None]


class _Search:
    """Looks for the tiles that are not where they were, and adds each that it finds to the alignment."""

    def __init__(self, geometry: SightGeometry, logged: Logged, alignment: Alignment) -> None:
        self._geometry = geometry
        self._tableau = logged.table
        self._misread = logged.misread
        self._alignment = alignment

    def run(self, takes_any_value: bool) -> None:
        surest_first: list[_Way] = [self._against_a_neighbour, self._nudged, self._with_a_neighbour]
        if takes_any_value:
            surest_first.append(self._in_its_slot)
        # A tile that is found may lead to its neighbour by a surer way, so each find starts the search again.
        while self._find_one(surest_first):
            pass

    def _find_one(self, ways: list[_Way]) -> bool:
        """Returns whether any of these ways found one more tile."""
        missing = [placed for placed in self._tableau.placed if self._is_missing(placed)]
        for way in ways:
            for placed in missing:
                if found := way(placed):
                    self._alignment.found[placed.event] = found
                    self._alignment.replaced.pop(placed.event, None)
                    return True
        return False

    def _against_a_neighbour(self, placed: Placed) -> Found | None:
        """The tile, where it lies against a neighbour that is already found."""
        return next((found for found in self._beside_found_ones(placed) if self._reads_as(placed, found)), None)

    def _nudged(self, placed: Placed) -> Found | None:
        """The tile, near its place and the same way round. The only tile of a line may have gone anywhere."""
        place = self._alignment.places.get(placed.event)
        expected_pips = place.seen.pips if place else placed.pips
        for index in self._twins(placed):
            tile = self._geometry.tiles[index]
            found = Found(index, is_turned=tile.pips != expected_pips)
            if len(self._tableau.placed) == 1:
                return found
            if place and is_unmoved(tile, place.seen, _NUDGED):
                is_reversed = not tile.is_double and found.oriented(self._geometry).is_opposed_to(place.seen)
                if not is_reversed:
                    return found
        return None

    def _with_a_neighbour(self, placed: Placed) -> Found | None:
        """The tile, joined to another missing one as the log says: a piece that has moved, or a first sight."""
        missing = [neighbour for neighbour in self._tableau.neighbours(placed) if self._is_missing(neighbour)]
        for index in self._twins(placed):
            for found in (Found(index, is_turned=False), Found(index, is_turned=True)):
                if not self._reads_as(placed, found):
                    continue
                for neighbour in missing:
                    if any(self._reads_as(neighbour, there) for there in self._joined_to(placed, found, neighbour)):
                        return found
        return None

    def _in_its_slot(self, placed: Placed) -> Found | None:
        """Whatever clearly lies where the log has this tile, unless it is another of the log's tiles."""
        other_logged_tiles = self._tableau.tiles - {placed.tile}
        taken = self._taken()
        for found in self._beside_found_ones(placed):
            tile = self._geometry.tiles[found.index]
            if tile.sure and found.index not in taken and Tile(*tile.pips) not in other_logged_tiles:
                return found
        return None

    def _is_missing(self, placed: Placed) -> bool:
        return placed.event not in self._alignment.found

    def _taken(self) -> set[int]:
        return {found.index for found in self._alignment.found.values()}

    def _twins(self, placed: Placed) -> list[int]:
        """The unclaimed tiles that read as this one does, or did before it was corrected."""
        readings = {placed.tile, *self._misread.get(placed.event, ())}
        taken = self._taken()
        unclaimed = (index for index in self._geometry.flat if index not in taken)
        return [index for index in unclaimed if Tile(*self._geometry.tiles[index].pips) in readings]

    def _reads_as(self, placed: Placed, found: Found) -> bool:
        """Whether the tile in view is this one of the log. One that was corrected may lie either way round."""
        if found.index not in self._twins(placed):
            return False
        return placed.event in self._misread or found.oriented(self._geometry).pips == placed.pips

    def _half_towards(self, placed: Placed, neighbour: Placed) -> int:
        """Which half of a tile touches its neighbour, in the log's order."""
        return 0 if self._tableau.shown(placed, neighbour) == placed.touching else 1

    def _joined_to(self, anchor: Placed, anchor_in_view: Found, placed: Placed) -> Iterator[Found]:
        """The tiles that lie where the log has `placed`: against the right half of its neighbour, the `anchor`."""
        at = anchor_in_view.index
        wanted_half = anchor_in_view.counterpart(self._half_towards(anchor, placed))
        takes_either_half = anchor.tile.is_double or self._geometry.tiles[at].is_double
        for joint in self._geometry.joints[at]:
            is_on_that_half = takes_either_half or joint.half_of(at) == wanted_half
            if is_on_that_half and joint.looseness < ASKEW:
                index = joint.beyond(at)
                yield Found(index, is_turned=joint.half_of(index) != self._half_towards(placed, anchor))

    def _beside_found_ones(self, placed: Placed) -> Iterator[Found]:
        """The tiles that lie where the log has this one, going by those of its neighbours that are found."""
        for neighbour in self._tableau.neighbours(placed):
            if neighbour_in_view := self._alignment.found.get(neighbour.event):
                yield from self._joined_to(neighbour, neighbour_in_view, placed)
