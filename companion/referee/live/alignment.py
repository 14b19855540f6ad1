"""Finds the log's tiles in a sight.

A tile is found where it was, after the motion that explains most of the line; or nearby, if it was nudged; or by its
value, against the neighbour that the log gives it. The last way needs no memory, and is how the follower starts.
A tile that is found may lie the other way round. Whether its joints hold is for the evidence to say.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from companion.game.rounds.tableau import Tableau
from companion.game.slots import Placed
from companion.game.tiles import Tile
from companion.referee.live.geometry import ASKEW, SightGeometry
from companion.referee.live.memory import LinePlace, Logged, Memory, is_unmoved
from vision.arrays import Floats
from vision.reading import SeenTile
from vision.tracking.registration import Registration, register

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
    in_place: set[int] = field(default_factory=set)  # those that are found where they were, and the same way round


def align(geometry: SightGeometry, logged: Logged, memory: Memory) -> Alignment:
    """Finds as many of the log's tiles as it can, first where they were and then elsewhere."""
    remembered = [placed for placed in logged.table.placed if placed.event in memory.places]
    as_they_lay = [memory.places[placed.event].seen for placed in remembered]
    flat = [geometry.tiles[index] for index in geometry.flat]
    registration = _registered(as_they_lay, flat, memory.camera_motion(geometry.sight))
    places = {event: place.moved(registration.matrix) for event, place in memory.places.items()}
    alignment = Alignment(registration.matrix, places)
    for among_remembered, (among_flat, is_turned) in registration.places.items():
        placed = remembered[among_remembered]
        found = Found(geometry.flat[among_flat], is_turned)
        tile = found.oriented(geometry)
        known_readings = (placed.pips, places[placed.event].seen.pips)
        is_as_known = tile.pips in known_readings
        if not is_as_known and tile.pips[::-1] in known_readings:
            alignment.found[placed.event] = Found(found.index, not is_turned)
        elif not is_as_known and tile.sure:
            alignment.replaced[placed.event] = found
        else:
            alignment.found[placed.event] = found
            alignment.in_place.add(placed.event)
    _Search(geometry, logged, alignment, memory).run(takes_any_value=memory.trusts_the_camera)
    return alignment


def half_towards(tableau: Tableau, placed: Placed, neighbour: Placed) -> int:
    """Which half of a tile touches its neighbour, in the log's order."""
    return 0 if tableau.shown(placed, neighbour) == placed.touching else 1


def _registered(known: list[SeenTile], seen: list[SeenTile], camera_motion: Floats) -> Registration:
    """The motion that the tiles bear out. Where they show none, they are taken to have moved with the picture."""
    registration = register(known, seen)
    if registration.places or not known:
        return registration
    carried = register([tile.moved(camera_motion) for tile in known], seen)
    return replace(carried, matrix=carried.matrix @ camera_motion)


_Way = Callable[[Placed], Found | None]


class _Search:
    """Looks for the tiles that are not where they were, and adds each that it finds to the alignment."""

    def __init__(self, geometry: SightGeometry, logged: Logged, alignment: Alignment, memory: Memory) -> None:
        self._as_they_lay = memory.places
        self._geometry = geometry
        self._tableau = logged.table
        self._misread = logged.misread
        self._alignment = alignment

    def run(self, takes_any_value: bool) -> None:
        surest_first: list[_Way] = [self._against_a_neighbour, self._nudged, self._with_a_neighbour]
        surest_first.append(self._in_its_slot if takes_any_value else self._turned_at_a_neighbour)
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
        """The tile, near its place, or left behind by the line. The only tile of a line may have gone anywhere."""
        place = self._alignment.places.get(placed.event)
        expected = (place.seen, self._as_they_lay[placed.event].seen) if place else ()
        for index in self._twins(placed):
            is_near = any(is_unmoved(self._geometry.tiles[index], there, _NUDGED) for there in expected)
            if is_near or len(self._tableau.placed) == 1:
                return self._by_its_pips(placed, index)
        return None

    def _turned_at_a_neighbour(self, placed: Placed) -> Found | None:
        """The tile, where it lies against a neighbour that is already found, but with its other half."""
        twins = self._twins(placed)
        there = (found.index for found in self._beside_found_ones(placed) if found.index in twins)
        return next((self._by_its_pips(placed, index) for index in there), None)

    def _by_its_pips(self, placed: Placed, index: int) -> Found:
        """This twin of the tile, with its halves in the order in which the camera has read them before."""
        place = self._alignment.places.get(placed.event)
        expected_pips = place.seen.pips if place else placed.pips
        return Found(index, is_turned=self._geometry.tiles[index].pips != expected_pips)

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
        """Whether the tile in view is this one of the log, and this way round."""
        if found.index not in self._twins(placed):
            return False
        tile = found.oriented(self._geometry)
        place = self._alignment.places.get(placed.event)
        if place and place.seen.key == tile.key:
            return tile.pips in (placed.pips, place.seen.pips)
        # Nothing says which way round the camera reads a tile that was corrected.
        return placed.event in self._misread or tile.pips == placed.pips

    def _joined_to(self, anchor: Placed, anchor_in_view: Found, placed: Placed) -> Iterator[Found]:
        """The tiles that lie where the log has `placed`: against the right half of its neighbour, the `anchor`."""
        at = anchor_in_view.index
        wanted_half = anchor_in_view.counterpart(half_towards(self._tableau, anchor, placed))
        takes_either_half = anchor.tile.is_double or self._geometry.tiles[at].is_double
        for joint in self._geometry.joints[at]:
            is_on_that_half = takes_either_half or joint.half_of(at) == wanted_half
            if is_on_that_half and joint.looseness < ASKEW:
                index = joint.beyond(at)
                yield Found(index, is_turned=joint.half_of(index) != half_towards(self._tableau, placed, anchor))

    def _beside_found_ones(self, placed: Placed) -> Iterator[Found]:
        """The tiles that lie where the log has this one, going by those of its neighbours that are found."""
        for neighbour in self._tableau.neighbours(placed):
            if neighbour_in_view := self._alignment.found.get(neighbour.event):
                yield from self._joined_to(neighbour, neighbour_in_view, placed)
