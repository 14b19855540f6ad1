"""A round in full swing, for a screen that has no match to show yet."""

from companion.look import palettes
from companion.look.badges import colour_of
from companion.look.table.scene import Box, Patch, Scene, SceneTile

_SIZE = (16.0, 11.4)
_RIM = 0.25
_SLIMMED = 0.93  # of their true size, so that neighbours show apart
# Each tile's pips, its middle, and whether it stands upright.
_LINE = (
    ((1, 4), (3.5, 7.2), True), ((1, 2), (4.0, 5.7), False), ((2, 6), (6.0, 5.7), False), ((6, 6), (7.5, 5.7), True),
    ((6, 3), (9.0, 5.7), False), ((3, 5), (11.0, 5.7), False), ((4, 5), (12.5, 5.2), True),
    ((2, 4), (12.0, 3.7), False), ((4, 3), (5.0, 7.7), False),
)  # fmt: skip
# Where each player's first tile stands on its edge, the step to the next, and how many there are.
_HANDS = (((6.6, 10.2), (1.1, 0), 5), ((1.2, 4.1), (0, 1.1), 5), ((5.6, 1.2), (1.1, 0), 4), ((14.8, 5.1), (0, 1.1), 5))
_ON_EDGE = (0.95, 0.55)  # the width and the thickness of such a tile


def welcome() -> Scene:
    table = Box(0, 0, *_SIZE)
    patches = [Patch(table, 1, palettes.WOOD), Patch(table.grown(-_RIM), 1 - _RIM, palettes.FELT)]
    for seat, ((x, y), (right, down), count) in enumerate(_HANDS):
        size = _ON_EDGE if right else _ON_EDGE[::-1]
        patches.append(Patch(Box.around((x - 1.2 * right, y - 1.2 * down), 1.1, 1.1), 0.55, colour_of(seat)))
        held = (Box.around((x + place * right, y + place * down), *size) for place in range(count))
        patches += [Patch(box, 0.12, palettes.IVORY) for box in held]
    tiles = tuple(SceneTile(pips, at, is_upright, _SLIMMED) for pips, at, is_upright in _LINE)
    return Scene(_SIZE, tuple(patches), tiles, ())
