"""The first three of a ranking, each on a tile that shows their place in pips, and their figure."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.look import palettes
from companion.look.badges import Badge, colour_of
from companion.look.table.scene import Box, Caption, Patch, Point, Scene, width_of

_SIZE = (16.0, 11.4)
_RIM = 0.25
_FLOOR = 10.6
_TILE = (4.6, 2.2)
_SLAB = 0.5  # the thickness of a tile that lies under it
_SLABS = {1: 4, 2: 2, 3: 0}  # by place
_PIPS = {1: (0,), 2: (-1, 1), 3: (-1, 0, 1)}  # along the diagonal of a half
_PIP, _PIP_REACH = 0.46, 0.52
_PIP_HALF = 1.9  # the width of the half that has them; the figure needs more
_BADGE = 1.6
_NAME_SIZE, _FIGURE_SIZE, _TITLE_SIZE = 0.9, 1.4, 0.75
_FLAKES = 34
# Where so many stand, from the first down; and how wide their names may be.
_STANDS = {1: ((8.0,), 12.0), 2: ((4.9, 11.1), 6.0), 3: ((8.0, 3.0, 13.0), 4.8)}


@dataclass(frozen=True)
class Placing:
    """A player or a pair on the podium."""

    rank: int  # equal ones share it
    names: tuple[str, ...]  # a line each
    badges: tuple[Badge, ...]
    figure: str


def podium(ranked: Sequence[Placing], title: str = "") -> Scene:
    """There must be at least one in the ranking."""
    table = Box(0, 0, *_SIZE)
    stands, width = _STANDS[min(3, len(ranked))]
    painter = _Painter()
    for placing, x in zip(ranked, stands, strict=False):
        painter.paint(placing, x, width)
    if title:
        painter.captions.append(Caption.within(13, title, (8, 0.9), _TITLE_SIZE, palettes.DARK.text))
    felt = (Patch(table, 1, palettes.WOOD), Patch(table.grown(-_RIM), 1 - _RIM, palettes.FELT))
    taken = [*(patch.box for patch in painter.patches), *map(_box_of, painter.captions)]
    return Scene(_SIZE, (*felt, *_confetti(taken), *painter.patches), (), tuple(painter.captions))


def _box_of(caption: Caption) -> Box:
    return Box.around(caption.at, width_of(caption.text) * caption.size, caption.size)


def _disc(middle: Point, side: float, colour: str) -> Patch:
    return Patch(Box.around(middle, side, side), side / 2, colour)


def _confetti(taken: Sequence[Box]) -> Iterator[Patch]:
    """Flakes in the players' colours, clear of all that is read."""
    chance = random.Random(4)
    clear = [box.grown(0.35) for box in taken]
    for number in range(_FLAKES):
        x = chance.uniform(0.9, _SIZE[0] - 0.9)
        y = chance.uniform(0.9, _SIZE[1] * 0.6)
        if not any(box.left < x < box.right and box.top < y < box.bottom for box in clear):
            yield _disc((x, y), chance.uniform(0.16, 0.32), colour_of(number))


class _Painter:
    """Paints from the floor up. Each step returns the level that it has reached."""

    def __init__(self) -> None:
        self.patches: list[Patch] = []
        self.captions: list[Caption] = []

    def paint(self, placing: Placing, x: float, name_width: float) -> None:
        level = self._paint_tiles(placing, x) - 0.2
        for name in reversed(placing.names):
            at = (x, level - _NAME_SIZE / 2)
            self.captions.append(Caption.within(name_width, name, at, _NAME_SIZE, palettes.DARK.text))
            level -= 1.1 * _NAME_SIZE
        level = self._paint_badges(placing.badges, x, level - 0.1)
        if placing.rank == 1:
            self._paint_crown(x, level - 0.15)

    def _paint_tiles(self, placing: Placing, x: float) -> float:
        width, height = _TILE
        left = x - width / 2
        right = x + width / 2
        level = _FLOOR
        for _slab in range(_SLABS[placing.rank]):
            self.patches.append(Patch(Box(left, level - _SLAB + 0.07, right, level), 0.14, palettes.TILE_EDGE))
            level -= _SLAB
        face = Box(left, level - height, right, level)
        _x, y = face.middle
        divider = left + _PIP_HALF
        self.patches.append(Patch(face, 0.3, palettes.AMBER if placing.rank == 1 else palettes.IVORY))
        self.patches.append(Patch(Box.around((divider, y), 0.08, 0.76 * height), 0, palettes.INK))
        for along in _PIPS[placing.rank]:
            at = (left + _PIP_HALF / 2 + along * _PIP_REACH, y + along * _PIP_REACH)
            self.patches.append(_disc(at, _PIP, palettes.INK))
        size = min(_FIGURE_SIZE, (right - divider - 0.5) / width_of(placing.figure))
        self.captions.append(Caption(placing.figure, ((divider + right) / 2, y), size, palettes.INK))
        return face.top

    def _paint_badges(self, badges: Sequence[Badge], x: float, level: float) -> float:
        for place, badge in enumerate(badges):
            middle = (x + (place - (len(badges) - 1) / 2) * 1.08 * _BADGE, level - _BADGE / 2)
            self.patches.append(_disc(middle, _BADGE, colour_of(badge.seat)))
            size = min(0.62, 0.72 / width_of(badge.initial)) * _BADGE
            self.captions.append(Caption(badge.initial, middle, size, palettes.INK))
        return level - _BADGE

    def _paint_crown(self, x: float, level: float) -> None:
        self.patches.append(Patch(Box(x - 0.75, level - 0.4, x + 0.75, level), 0.12, palettes.AMBER))
        for along, height in ((-0.62, 0.75), (0, 0.95), (0.62, 0.75)):
            point = Box(x + along - 0.13, level - height, x + along + 0.13, level - 0.2)
            self.patches += [Patch(point, 0, palettes.AMBER), _disc((x + along, point.top), 0.42, palettes.AMBER)]
