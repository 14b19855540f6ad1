"""An icon, drawn sharp at whatever size it is shown."""

from functools import cache, partial
from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.properties import ColorProperty, StringProperty
from kivy.uix.widget import Widget

from companion.look.icons import rastered
from companion.ui.theme import Colour, theme
from companion.ui.widgets.binding import Bound, Live


def _fill(name: str, texture: Texture) -> None:
    texture.blit_buffer(rastered(name, texture.width).tobytes(), colorfmt="rgba")


@cache
def _texture(name: str, side: int) -> tuple[Texture, object]:
    texture, refill = Texture.create((side, side)), partial(_fill, name)
    texture.flip_vertical()
    texture.add_reload_observer(refill)  # Android may drop textures while the app is paused
    refill(texture)
    return texture, refill  # Kivy holds an observer only weakly


class Icon(Bound, Widget):
    name = StringProperty("")
    colour = ColorProperty()

    def __init__(
        self, name: Live[str], colour: Live[Colour] | None = None, side: float = 0, drawn: float = 0, **more: Any
    ) -> None:
        """`drawn` is its size, where that is less than the room that it takes."""
        self._drawn = drawn
        defaults = {"size": (side or theme.icon,) * 2, "size_hint": (None, None), "pos_hint": {"center_y": 0.5}}
        super().__init__(**defaults | more)
        with self.canvas:
            self._tint, self._shape = Color(), Rectangle()
        self.follow(name=name, colour=colour or theme.text)
        self.bind(name=self._draw, colour=self._draw, pos=self._draw, size=self._draw, disabled=self._draw)
        self._draw()

    def _draw(self, *_: object) -> None:
        side = max(1, round(self._drawn or min(self.size)))
        self._tint.rgba = theme.clear if not self.name else theme.line if self.disabled else self.colour
        self._shape.texture = _texture(self.name, side)[0] if self.name else None
        self._shape.pos = (round(self.x + (self.width - side) / 2), round(self.y + (self.height - side) / 2))
        self._shape.size = (side, side)
