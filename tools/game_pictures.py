"""A picture for each game, of what sets it apart from the others. Lengths are in widths of a tile."""

import math
from collections.abc import Callable, Sequence

from PIL import Image, ImageDraw, ImageFilter

from companion.look import PICTURES, lettering, palettes
from companion.look.icons import rastered
from companion.look.table.scene import Box, Point
from vision.pips import PATTERNS

_SIZE = (10, 6)
_UNIT = 180  # pixels, before the picture is reduced, since Pillow draws jagged edges
_REDUCTION = 3
_SHADOW_DROP, _SHADOW_BLUR, _SHADOW_DEPTH = 0.09, 0.07, 0.45
_RED, _BLUE, _SKY, _WHITE = "#CE2B37", "#123F8C", "#2F7FD6", "#FFFFFF"


def _in_pixels(*lengths: float) -> list[int]:
    return [round(length * _UNIT) for length in lengths]


def _from(start: Point, degrees: float, distance: float) -> Point:
    """Angles run clockwise from the right."""
    x, y = start
    return (x + distance * math.cos(math.radians(degrees)), y + distance * math.sin(math.radians(degrees)))


class _Easel:
    def __init__(self, felt: str) -> None:
        width, height = _in_pixels(*_SIZE)
        self.image = Image.new("RGB", (width, height), felt)
        self._pen = ImageDraw.Draw(self.image)

    def box(self, box: Box, colour: str, radius: float = 0) -> None:
        self._pen.rounded_rectangle(_in_pixels(*box), radius * _UNIT, colour)

    def disc(self, at: Point, radius: float, colour: str) -> None:
        self._pen.circle(_in_pixels(*at), radius * _UNIT, colour)

    def polygon(self, corners: Sequence[Point], colour: str) -> None:
        self._pen.polygon([length for corner in corners for length in _in_pixels(*corner)], colour)

    def star(self, at: Point, radius: float) -> None:
        self.polygon([_from(at, 36 * step - 90, radius * (0.38 if step % 2 else 1)) for step in range(10)], _WHITE)

    def icon(self, name: str, at: Point, side: float, colour: str) -> None:
        drawn = rastered(name, round(side * _UNIT))
        left, top, *_rest = _in_pixels(*Box.around(at, side, side))
        self.image.paste(colour, (left, top), drawn)

    def coin(self, text: str, at: Point, radius: float = 1.05) -> None:
        """A score, on a disc."""
        self.disc(at, radius, palettes.AMBER)
        size = round(0.92 * radius * _UNIT)
        width = round(lettering.width_of(text, size, True))
        written = Image.new("RGBA", (width, round(size * lettering.LINE_HEIGHT)))
        lettering.draw(written, (0, 0), text, size, (255, 255, 255, 255), True)
        x, y = _in_pixels(*at)
        self.image.paste(palettes.INK, (x - written.width // 2, y - written.height // 2), written)

    def tile(self, pips: tuple[int, int] | None, at: Point, degrees: float = 0, half: float = 1) -> None:
        """Its second half lies in that direction from its first. With no pips, it is face down."""
        side = round(2.6 * half * _UNIT)
        layer = Image.new("RGBA", (side, side))
        _draw_face(ImageDraw.Draw(layer), pips, side / 2, 0.96 * half * _UNIT)
        layer = layer.rotate(-degrees, Image.Resampling.BICUBIC)
        shadow = layer.getchannel("A").filter(ImageFilter.GaussianBlur(_SHADOW_BLUR * _UNIT))
        x, y, drop = _in_pixels(*at, _SHADOW_DROP)
        left, top = x - side // 2, y - side // 2
        self.image.paste("#000000", (left, top + drop), shadow.point(lambda level: level * _SHADOW_DEPTH))
        self.image.paste(layer, (left, top), layer)

    def arm(self, tiles: Sequence[tuple[int, int]], start: Point, degrees: float, half: float = 1) -> None:
        """Tiles end to end from a point, with the doubles crosswise."""
        for first, second in tiles:
            length = half if first == second else 2 * half
            self.tile((first, second), _from(start, degrees, length / 2), degrees + 90 * (first == second), half)
            start = _from(start, degrees, length)


def _draw_face(pen: ImageDraw.ImageDraw, pips: tuple[int, int] | None, middle: float, half: float) -> None:
    centre = (middle, middle)
    pen.rounded_rectangle(Box.around(centre, 2 * half, half), half / 7, palettes.IVORY if pips else palettes.TILE_BACK)
    if pips is None:
        return
    pen.rectangle(Box.around(centre, half / 22, 0.76 * half), palettes.INK)
    for side, value in zip((-0.5, 0.5), pips, strict=True):
        for along, across in PATTERNS[value][0]:
            at = (middle + (side + 0.27 * along) * half, middle + 0.27 * across * half)
            pen.circle(at, half * (0.115 if value < 10 else 0.08), palettes.PIPS[value])


def _color_dot() -> _Easel:
    easel = _Easel("#17806F")
    for place, pips in enumerate([(1, 2), (2, 5), (4, 6), (6, 3), (3, 5)]):
        degrees = -90 + 15 * (place - 2)
        easel.tile(pips, _from((5, 9.3), degrees, 6.7), degrees, half=1.5)
    return easel


def _block() -> _Easel:
    easel = _Easel("#3C4F63")
    easel.arm([(5, 3), (3, 3), (3, 1)], (1.9, 3), 0, half=1.24)
    for x in (0.98, 9.02):
        easel.disc((x, 3), 0.74, _RED)
        easel.box(Box.around((x, 3), 0.96, 0.26), _WHITE, radius=0.06)
    return easel


def _draw() -> _Easel:
    easel = _Easel("#7A4E2D")
    for at, degrees in [((1.7, 1.5), 15), ((1.4, 4), 100), ((3.2, 4.7), -20), ((3.1, 2.9), 10), ((4, 1.2), -25)]:
        easel.tile(None, at, degrees, half=1.05)
    easel.icon("next", (5.45, 3.1), 1.7, palettes.AMBER)
    easel.tile((2, 6), (7.7, 3), 102, half=1.95)
    return easel


def _partners() -> _Easel:
    easel = _Easel("#22408A")
    easel.box(Box.around((5, 3), 6.4, 3.9), palettes.WOOD, radius=0.7)
    easel.box(Box.around((5, 3), 6, 3.5), palettes.FELT, radius=0.5)
    for seat, at in enumerate([(5, 5.03), (1.65, 3), (5, 0.97), (8.35, 3)]):
        easel.disc(at, 0.8, palettes.DARK.players[seat % 2])
        easel.icon("person", at, 1.1, palettes.INK)
    easel.tile((6, 6), (5, 3), -8, half=1.45)
    return easel


def _dominican() -> _Easel:
    easel = _Easel(_WHITE)
    for left, top, colour in [(0, 0, _BLUE), (5.55, 0, _RED), (0, 3.55, _RED), (5.55, 3.55, _BLUE)]:
        easel.box(Box(left, top, left + 4.45, top + 2.45), colour)
    easel.disc((5, 3), 2.35, palettes.FELT)
    easel.tile((6, 6), (5, 3), -28, half=1.8)
    easel.coin("200", (8.6, 4.65))
    return easel


def _striped(stripes: str, hoist: str) -> _Easel:
    easel = _Easel(_WHITE)
    for stripe in (0, 2, 4):
        easel.box(Box(0, 1.2 * stripe, 10, 1.2 * stripe + 1.2), stripes)
    easel.polygon([(0, 0), (4.6, 3), (0, 6)], hoist)
    easel.star((1.55, 3), 1.05)
    return easel


def _puerto_rican() -> _Easel:
    easel = _striped(_RED, _SKY)
    easel.disc((6.2, 3), 2.2, palettes.FELT)
    easel.tile((0, 0), (6.2, 3), -28, half=1.7)
    easel.coin("500", (8.6, 4.65))
    return easel


def _cuban() -> _Easel:
    easel = _striped(_BLUE, _RED)
    easel.disc((6.9, 3), 2.55, palettes.FELT)
    easel.tile((9, 9), (6.9, 3), -28, half=2)
    return easel


def _all_fives() -> _Easel:
    easel, middle, half = _Easel("#5E3A8C"), (4.1, 3), 1.2
    easel.tile((5, 5), middle, 90, half)
    for degrees, pips in [(0, (5, 4)), (90, (5, 2)), (180, (5, 6)), (270, (5, 3))]:
        easel.arm([pips], _from(middle, degrees, half if degrees % 180 else half / 2), degrees, half)
    easel.coin("15", (8.4, 1.6), radius=1.15)
    return easel


def _mexican_train() -> _Easel:
    easel, hub = _Easel("#B5481F"), (3, 3)
    easel.disc(hub, 1.55, "#7C2A10")
    easel.tile((12, 12), hub, 90, half=1.2)
    easel.arm([(12, 3), (3, 3), (3, 9), (9, 1)], _from(hub, 12, 1.6), 12, half=1.1)
    for degrees, pips in [(-58, (12, 5)), (72, (12, 8)), (150, (12, 7)), (222, (12, 2))]:
        easel.arm([pips], _from(hub, degrees, 1.6), degrees, half=1.1)
    easel.icon("train", (7.6, 1.6), 2.4, palettes.AMBER)
    return easel


def _chicken_foot() -> _Easel:
    easel, double = _Easel("#B88410"), (4.3, 3)
    easel.arm([(1, 6), (6, 4), (4, 4)], (-1.1, 3), 0, half=1.2)
    for degrees, tiles in [(-45, [(4, 2)]), (0, [(4, 5), (5, 1)]), (45, [(4, 3)])]:
        easel.arm(tiles, _from(double, degrees, 1.45 if degrees else 0.6), degrees, half=1.2)
    return easel


_PAINTERS: dict[str, Callable[[], _Easel]] = {
    "color-dot": _color_dot,
    "block": _block,
    "draw": _draw,
    "partners": _partners,
    "dominican": _dominican,
    "puerto-rican": _puerto_rican,
    "cuban": _cuban,
    "all-fives": _all_fives,
    "mexican-train": _mexican_train,
    "chicken-foot": _chicken_foot,
}


def draw_games() -> None:
    for preset, paint in _PAINTERS.items():
        picture = paint().image.reduce(_REDUCTION).quantize(128, Image.Quantize.MAXCOVERAGE)
        picture.save(PICTURES / f"game-{preset}.png", optimize=True)
