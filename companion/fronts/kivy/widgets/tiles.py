"""A tile drawn as a tile."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product

from kivy.graphics import Color, PopMatrix, PushMatrix, Rectangle, Rotate, RoundedRectangle
from kivy.graphics.texture import Texture
from kivy.uix.widget import Widget

from companion.fronts.kivy.theme import Colour, theme
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.fronts.kivy.widgets.text import lettered
from vision.pips import PATTERNS

_DISC_SIDE = 32  # pixels of the texture from which every pip is drawn
_DISC_BLUR = 1.6  # pixels over which its edge fades
# As shares of a half's side.
_RING_WIDTH = 0.1
_BAR_WIDTH, _BAR_INSET, _BAR_LENGTH = 0.05, 0.12, 0.76
_PIP_REACH = 0.27  # from the middle to the outer pips
_NUMERAL_SIZE = 0.68


def _fill_disc(texture: Texture) -> None:
    middle = (_DISC_SIDE - 1) / 2
    pixels = bytearray()
    for y, x in product(range(_DISC_SIDE), repeat=2):
        depth = middle - math.hypot(x - middle, y - middle)
        opacity = min(1, max(0, depth / _DISC_BLUR))
        pixels.extend((255, 255, 255, int(255 * opacity)))
    texture.blit_buffer(bytes(pixels), colorfmt="rgba")


@cache
def _disc() -> Texture:
    """A white disc with a smooth edge. Kivy's own ellipses have jagged ones."""
    texture = Texture.create((_DISC_SIDE, _DISC_SIDE))
    texture.add_reload_observer(_fill_disc)  # Android may drop textures while the app is paused
    _fill_disc(texture)
    return texture


def draw_tile(
    pips: Sequence[int], left: float, bottom: float, half: float, ring: Colour | None = None, has_numerals: bool = False
) -> None:
    """Draws a tile on the canvas that is open, with halves whose side is `half`. One value draws a single half."""
    width = half * len(pips)
    _draw_rim(left, bottom, (width, half), ring)
    Color(*theme.ivory)
    RoundedRectangle(pos=(left, bottom), size=(width, half), radius=[half / 7], segments=4)
    if len(pips) == 2:
        _draw_bar(left, bottom, half)
    draw_half = _draw_numeral if has_numerals else _draw_pips
    for place, value in enumerate(pips):
        draw_half(value, left + half * (place + 0.5), bottom + half / 2, half)


def draw_bare_tile(
    pips: Sequence[int], middle: tuple[float, float], half: float, is_upright: bool, has_numerals: bool
) -> None:
    """Draws a tile with no rim. Its first half is at the left or at the top, and its numerals stay the right way up."""
    x, y = middle
    PushMatrix()
    Rotate(angle=-90 if is_upright else 0, origin=middle)
    Color(*theme.ivory)
    RoundedRectangle(pos=(x - half, y - half / 2), size=(2 * half, half), radius=[half / 7], segments=4)
    _draw_bar(x - half, y - half / 2, half)
    halves = list(zip(pips, (-half / 2, half / 2), strict=True))
    for value, along in () if has_numerals else halves:
        _draw_pips(value, x + along, y, half)
    PopMatrix()
    for value, along in halves if has_numerals else ():
        _draw_numeral(value, *((x, y - along) if is_upright else (x + along, y)), half)


def _draw_rim(left: float, bottom: float, size: tuple[float, float], ring: Colour | None) -> None:
    half = min(size)
    rim = max(2 * theme.hair, half * _RING_WIDTH) if ring else theme.hair
    outer_size = [side + 2 * rim for side in size]
    Color(*(ring or theme.line))
    RoundedRectangle(pos=(left - rim, bottom - rim), size=outer_size, radius=[half / 7 + rim], segments=4)


def _draw_bar(left: float, bottom: float, half: float) -> None:
    """Draws the line between the halves of a tile whose corner is there."""
    corner = (left + half * (1 - _BAR_WIDTH / 2), bottom + half * _BAR_INSET)
    Color(*theme.ink)
    Rectangle(pos=corner, size=(max(1, half * _BAR_WIDTH), half * _BAR_LENGTH))


def _pip_share(value: int) -> float:
    """A pip's width, as a share of the half's side. The more there are, the smaller they must be."""
    if value <= 9:
        return 0.24
    if value <= 12:
        return 0.18
    return 0.16


def _draw_pips(value: int, middle_x: float, middle_y: float, half: float) -> None:
    size = half * _pip_share(value)
    Color(*theme.pips[value])
    for along, across in PATTERNS[value][0]:
        left = middle_x + half * along * _PIP_REACH - size / 2
        bottom = middle_y + half * across * _PIP_REACH - size / 2
        Rectangle(texture=_disc(), pos=(left, bottom), size=(size, size))


def _draw_numeral(value: int, middle_x: float, middle_y: float, half: float) -> None:
    texture = lettered(str(value), round(half * _NUMERAL_SIZE)).texture
    corner = (round(middle_x - texture.width / 2), round(middle_y - texture.height / 2))
    Color(*theme.ink)
    Rectangle(texture=texture, pos=corner, size=texture.size)


class TileView(Widget):
    """A tile, or one half of it, with room round it for a ring."""

    def __init__(self, half: float = 0, is_upright: bool = False) -> None:
        super().__init__(size_hint=(None, None), pos_hint={"center_y": 0.5})
        self.half = half or theme.tile
        self._is_upright = is_upright
        self.pips: tuple[int, ...] = ()
        self._draw_soon = once_a_frame(self._draw)
        self.bind(pos=self._draw_soon)

    def lay(self, pips: tuple[int, ...], ring: Colour | None = None, has_numerals: bool = False) -> None:
        """Shows these values, and takes the size that they need."""
        self.pips, self.ring, self.has_numerals = pips, ring, has_numerals
        sides = (self.half * len(pips) + theme.tight, self.half + theme.tight)
        self.size = sides[::-1] if self._is_upright else sides
        self._draw_soon()

    def _draw(self, *_: object) -> None:
        left = round(self.x + theme.tight / 2)
        bottom = round(self.y + theme.tight / 2)
        self.canvas.clear()
        with self.canvas:
            if self._is_upright:
                _draw_rim(left, bottom, (self.half, 2 * self.half), self.ring)
                middle = (left + self.half / 2, bottom + self.half)
                draw_bare_tile(self.pips, middle, self.half, is_upright=True, has_numerals=self.has_numerals)
            else:
                draw_tile(self.pips, left, bottom, self.half, self.ring, self.has_numerals)
