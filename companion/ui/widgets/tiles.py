"""A tile drawn as a tile."""

import math
from functools import cache

from kivy.graphics import Color, Rectangle, RoundedRectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.widgets.basics import Action, Tappable
from vision.pips import PATTERNS

_DISC = 32


def _fill_disc(texture: Texture) -> None:
    middle = (_DISC - 1) / 2
    cover = (middle - math.hypot(x - middle, y - middle) for y in range(_DISC) for x in range(_DISC))
    pixels = b"".join(bytes((255, 255, 255, int(255 * min(1, max(0, share / 1.6))))) for share in cover)
    texture.blit_buffer(pixels, colorfmt="rgba")


@cache
def disc() -> Texture:
    """Kivy's own ellipses have jagged edges."""
    texture = Texture.create((_DISC, _DISC))
    texture.add_reload_observer(_fill_disc)  # Android may drop textures while the app is paused
    _fill_disc(texture)
    return texture


class TileView(Widget):
    """One value draws a single half."""

    def __init__(self, pips: tuple[int, ...], half: float = dp(30), ring: theme.Colour | None = None) -> None:
        super().__init__(size_hint=(None, None), size=(half * len(pips), half), pos_hint={"center_y": 0.5})
        self.pips, self.ring, self._half = pips, ring, half
        self.fbind("pos", self.draw)
        self.draw()

    def draw(self, *_: object) -> None:
        half = self._half
        width = half * len(self.pips)
        left, bottom = self.x + (self.width - width) / 2, self.y + (self.height - half) / 2
        self.canvas.clear()
        with self.canvas:
            if self.ring:
                Color(*self.ring)
                RoundedRectangle(
                    pos=(left - dp(3), bottom - dp(3)), size=(width + dp(6), half + dp(6)), radius=[half / 5]
                )
            Color(*theme.IVORY)
            RoundedRectangle(pos=(left, bottom), size=(width, half), radius=[half / 7], segments=4)
            if len(self.pips) == 2:
                Color(*theme.INK)
                Rectangle(pos=(left + half * 0.975, bottom + half * 0.12), size=(max(1, half * 0.05), half * 0.76))
            for place, value in enumerate(self.pips):
                size = half * (0.23 if value < 10 else 0.18)
                Color(*theme.PIPS[value % len(theme.PIPS)])
                for along, across in PATTERNS.get(value, ((),))[0]:
                    x, y = left + half * (place + 0.5 + along * 0.27), bottom + half * (0.5 + across * 0.27)
                    Rectangle(texture=disc(), pos=(x - size / 2, y - size / 2), size=(size, size))


class TileButton(Tappable, TileView):
    def __init__(
        self, pips: tuple[int, ...], action: Action, ring: theme.Colour | None = None, half: float = dp(34)
    ) -> None:
        super().__init__(pips=pips, half=half, ring=ring)
        self.size = (max(theme.TOUCH, self.width + dp(4)), max(theme.TOUCH, self.height))
        self.action = action
        self.draw()
