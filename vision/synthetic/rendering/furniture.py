"""What tiles stand in or lie against: a rack, and the hub of a train game. Both are drawn before the tiles."""

import math
from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats, Image
from vision.synthetic.painting.faces import rounded_outline
from vision.synthetic.painting.noise import Colour, polygon, shade
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece, frame, heading

_HUB_RADIUS = 3.0
HUB_SLOTS = 8
SLOT_START = 2.1  # from the hub's middle to where a train's first tile begins


def _draw(table: Image, camera: Pinhole, outline: Floats, colour: Colour) -> None:
    """Fills an outline that lies flat on the table."""
    in_space = np.column_stack([outline, np.zeros(len(outline))])
    polygon(table, camera.project(in_space), colour)


def draw_rack(table: Image, camera: Pinhole, hand: Sequence[Piece], colour: Colour) -> None:
    """Draws the rack in which this hand leans."""
    first, last = hand[0], hand[-1]
    middle = (first.centre + last.centre) / 2
    axes = frame(first.angle)
    length = math.dist(first.centre, last.centre) + 4
    base = (-0.3, 2.4, 1.0)
    rear_groove = (-0.9, 0.12, 0.55)
    groove = (0.3, 0.5, 0.6)
    lip = (0.75, 0.3, 1.15)
    for offset, width, gain in (base, rear_groove, groove, lip):
        strip = rounded_outline(length, width, 0.05) + (0, offset)
        _draw(table, camera, middle + strip @ axes, shade(colour, gain))


def draw_hub(table: Image, camera: Pinhole, engine: Piece, colour: Colour) -> None:
    """Draws a plastic station, with a well for the engine and a slot for each train."""
    bearings = engine.angle + np.arange(HUB_SLOTS) * math.tau / HUB_SLOTS
    rim = np.array([heading(bearing + math.pi / HUB_SLOTS) for bearing in bearings]) * _HUB_RADIUS
    well = rounded_outline(2.25, 1.25, 0.1)
    slot = rounded_outline(0.8, 1.15, 0.05) + (SLOT_START + 0.33, 0)
    _draw(table, camera, engine.centre + rim, shade(colour, 0.75))
    _draw(table, camera, engine.centre + rim * 0.96, colour)
    _draw(table, camera, engine.centre + well @ frame(engine.angle), shade(colour, 0.5))
    for bearing in bearings:
        _draw(table, camera, engine.centre + slot @ frame(bearing), shade(colour, 0.5))
