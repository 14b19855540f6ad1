"""Icons and illustrations, drawn sharp at whatever size they are shown."""

from collections.abc import Callable
from functools import cache
from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.properties import ColorProperty, StringProperty
from kivy.uix.image import Image as KivyImage
from kivy.uix.widget import Widget
from PIL import Image

from companion.fronts.kivy.theme import Colour, theme
from companion.look import PICTURES
from companion.look.icons import rastered


@cache
def _texture(draw: Callable[[str, int], Image.Image], name: str, width: int) -> tuple[Texture, object]:
    """A picture's texture; and what refills it, which the cache keeps alive since Kivy holds it only weakly."""
    image = draw(name, width)

    def fill(texture: Texture) -> None:
        texture.blit_buffer(image.tobytes(), colorfmt="rgba")

    texture = Texture.create(image.size)
    texture.flip_vertical()
    texture.add_reload_observer(fill)  # Android may drop textures while the app is paused
    fill(texture)
    return texture, fill


def _resized_picture(name: str, width: int) -> Image.Image:
    with Image.open(PICTURES / f"{name}.png") as image:
        height = round(width * image.height / image.width)
        return image.convert("RGBA").resize((width, height))


def illustration(name: str) -> Widget:
    """A widget that shows one of the app's own pictures."""
    texture, _refill = _texture(_resized_picture, name, round(theme.illustration))
    return KivyImage(texture=texture, size_hint=(None, None), size=texture.size, pos_hint={"center_y": 0.5})


class Icon(Widget):
    """An icon in one colour. With no name, it takes its room and shows nothing."""

    name = StringProperty("")
    colour = ColorProperty()

    def __init__(
        self, name: str = "", colour: Colour | None = None, side: float = 0, drawn_side: float = 0, **more: Any
    ) -> None:
        """`drawn_side` is for an icon that is smaller than the room that it takes."""
        self._drawn_side = drawn_side
        side = side or theme.icon
        defaults = {"size": (side, side), "size_hint": (None, None), "pos_hint": {"center_y": 0.5}}
        super().__init__(**defaults | more)
        with self.canvas:
            self._tint = Color()
            self._shape = Rectangle()
        self.name = name
        self.colour = colour or theme.text
        self.bind(name=self._draw, colour=self._draw, pos=self._draw, size=self._draw, disabled=self._draw)
        self._draw()

    def _draw(self, *_: object) -> None:
        side = max(1, round(self._drawn_side or min(self.size)))
        if self.name:
            self._tint.rgba = theme.line if self.disabled else self.colour
            self._shape.texture, _refill = _texture(rastered, self.name, side)
        else:
            self._tint.rgba = theme.clear
            self._shape.texture = None
        # On whole pixels, or it would blur.
        left = round(self.x + (self.width - side) / 2)
        bottom = round(self.y + (self.height - side) / 2)
        self._shape.pos = (left, bottom)
        self._shape.size = (side, side)
