"""Where each tile of a layout is drawn. Arms turn back and forth within a reach, so that the whole stays compact."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from companion.game.choices import Shape
from companion.game.rounds.tableau import Tableau
from companion.game.slots import Placed
from companion.look.table.scene import Box, Point, SceneTile

# A point or a direction is a complex number here: x is the real part, and y, which runs down, the imaginary.
_RIGHT, _DOWN, _LEFT, _UP = 1 + 0j, 1j, -1 + 0j, -1j
_REACHES = [3.5 + step / 2 for step in range(14)] + [12, 14, 17, 20, 24]  # of an arm, from the middle
_FORK_WIDTH = 1.3  # between a tile and the arms that fan out from it
_BAND_GAP = 0.35  # between two such arms
_LINK_WIDTH = 0.14

_Link = tuple[Placed, int]  # a tile of an arm, and the number with which it touches the one before


@dataclass
class Arranged:
    """A layout's tiles by the event of each play; and the strokes that lead to a tile from one that it cannot touch."""

    tiles: dict[int, SceneTile] = field(default_factory=dict)
    strokes: dict[int, list[Box]] = field(default_factory=dict)

    @property
    def box(self) -> Box:
        return Box.holding([tile.box for tile in self.tiles.values()])

    def add(self, other: "Arranged", right: float = 0, down: float = 0) -> None:
        for event, tile in other.tiles.items():
            self.tiles[event] = replace(tile, at=(tile.at[0] + right, tile.at[1] + down))
        for event, boxes in other.strokes.items():
            self.strokes[event] = [Box(a + right, b + down, c + right, d + down) for a, b, c, d in boxes]


@lru_cache(4)  # a replay asks at each of its steps
def arranged(tableau: Tableau, room: Point) -> Arranged:
    """The arrangement of a finished layout in which its tiles are largest in that room. No two tiles overlap."""
    arranger = _Arranger(tableau)

    def tightness(arrangement: Arranged) -> float:
        return max(1, arrangement.box.width / room[0], arrangement.box.height / room[1])

    return min(map(arranger.within, reversed(_REACHES)), key=tightness)


class _Arranger:
    def __init__(self, tableau: Tableau) -> None:
        self._tableau = tableau
        self._neighbours = {placed: tableau.neighbours(placed) for placed in tableau.placed}
        forks = [placed for placed, others in self._neighbours.items() if len(others) > 2]
        is_a_cross = len(forks) == 1 and len(self._neighbours[forks[0]]) <= 4 and tableau.rules.layout != Shape.LINE
        self._branches = {placed for placed in tableau.placed if placed.slot and placed.slot.is_branch}
        self._fans_out = tableau.rules.shape.has_engine or bool(self._branches) or (bool(forks) and not is_a_cross)
        self._hub = forks[0] if forks and not self._fans_out else tableau.placed[0]

    def within(self, reach: float) -> Arranged:
        if self._fans_out:
            return self._fan([(self._hub, self._hub.touching)], self._neighbours[self._hub], 2 * reach)
        return self._pinwheel(reach)

    def _arm(self, before: Placed, placed: Placed) -> tuple[list[_Link], list[Placed]]:
        """The tiles from this one on, up to an end or a fork; and those into which it forks."""
        arm = []
        while True:
            arm.append((placed, self._tableau.shown(placed, before)))
            onward = [other for other in self._neighbours[placed] if other is not before]
            if len(onward) != 1 or onward[0] in self._branches:
                return arm, onward
            before, placed = placed, onward[0]

    def _pinwheel(self, reach: float) -> Arranged:
        """Up to four arms round the hub. Each drifts clockwise: two share the table, and four keep to a quarter."""
        hub = self._hub
        arms = [self._arm(hub, placed)[0] for placed in self._neighbours[hub]]
        headings = [_RIGHT, _LEFT, _DOWN, _UP]
        if arms and self._tableau.shown(hub, arms[0][0][0]) != hub.free:
            headings = [_LEFT, _RIGHT]
        hub_heading = _DOWN if hub.tile.is_double else _RIGHT
        tiles = {hub.event: _tile(hub.pips, 0, hub_heading)}
        back = 1.2 if len(arms) > 2 else -reach
        for arm, heading in zip(arms, headings, strict=False):
            start = heading if _along(heading, hub_heading) else heading / 2
            tiles.update(_snake(arm, start, heading, back, reach))
        return Arranged(tiles)

    def _fan(self, arm: list[_Link], onward: list[Placed], reach: float) -> Arranged:
        """An arm that runs to the right, and the arms that leave its last tile, each in a band of its own."""
        if not onward:
            return Arranged(dict(_snake(arm, 0, _RIGHT, 0, max(6, reach))))
        fan = Arranged(dict(_snake(arm, 0, _RIGHT, 0, float("inf"))))
        start = fan.box.right + _FORK_WIDTH
        fork, _touching = arm[-1]
        bands = [self._fan(*self._arm(fork, placed), reach - start) for placed in onward]
        top = -(sum(band.box.height + _BAND_GAP for band in bands) - _BAND_GAP) / 2
        for placed, band in zip(onward, bands, strict=True):
            level = top - band.box.top
            fan.add(band, start, level)
            fan.strokes[placed.event] = _elbow(start - _FORK_WIDTH, start, level)
            top += band.box.height + _BAND_GAP
        return fan


def _snake(
    arm: Sequence[_Link], end: complex, heading: complex, back: float, reach: float
) -> Iterator[tuple[int, SceneTile]]:
    """Lays an arm from the middle of an open `end`. Along its first `heading`, it stays between `back` and `reach`."""
    outward, drift = heading, heading * 1j
    has_just_turned = False
    for place, (placed, touching) in enumerate(arm):
        pips = (touching, placed.tile.other(touching))
        is_crosswise = placed.tile.is_double and not has_just_turned
        length = 1 if is_crosswise else 2
        room_for_a_corner = 1 if place + 1 < len(arm) else 0
        furthest = _along(end + heading * (length + room_for_a_corner), outward)
        # An arm's first tile lies straight, since beside the hub it would touch another arm.
        is_beyond = furthest > reach if heading == outward else furthest < back
        has_just_turned = is_beyond and place > 0 and not has_just_turned
        if has_just_turned:
            yield placed.event, _tile(pips, end + (heading + drift) / 2, drift)
            end += heading + 2 * drift
            heading = -heading
        else:
            yield placed.event, _tile(pips, end + heading * length / 2, drift if is_crosswise else heading)
            end += heading * length


def _along(point: complex, direction: complex) -> float:
    return (point / direction).real


def _tile(pips: tuple[int, int], middle: complex, heading: complex) -> SceneTile:
    """A tile whose second half lies in that direction from its first."""
    first, second = pips
    in_reading_order = (first, second) if heading in (_RIGHT, _DOWN) else (second, first)
    return SceneTile(in_reading_order, (middle.real, middle.imag), is_upright=heading in (_DOWN, _UP), half=1)


def _elbow(left: float, right: float, level: float) -> list[Box]:
    """Strokes from a fork, which is at level 0, to an arm at that level."""
    bend = left + (right - left) / 4
    lines = (Box(left, 0, bend, 0), Box(bend, min(0, level), bend, max(0, level)), Box(bend, level, right, level))
    return [line.grown(_LINK_WIDTH / 2) for line in lines]
