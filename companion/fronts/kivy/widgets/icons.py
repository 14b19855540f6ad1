"""Icons and illustrations, drawn sharp at whatever size they are shown."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from kivy.graphics import Color, Rectangle, RoundedRectangle
from kivy.graphics.texture import Texture
from kivy.properties import ColorProperty, StringProperty
from kivy.uix.image import Image as KivyImage
from kivy.uix.widget import Widget
from PIL import Image

from companion.fronts.kivy.theme import Colour, theme
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.look import PICTURES
from companion.look.icons import rastered

_PICTURE_WIDTH, _PICTURE_SHAPE = 600, 0.6  # of a game's: in pixels, and its height as a share of that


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


def _reduced_picture(name: str, reduction: int) -> Image.Image:
    with Image.open(PICTURES / f"{name}.png") as image:
        return image.convert("RGB").reduce(reduction).convert("RGBA")


def illustration(name: str) -> Widget:
    """A widget that shows one of the app's own pictures."""
    texture, _refill = _texture(_resized_picture, name, round(theme.illustration))
    return KivyImage(texture=texture, size_hint=(None, None), size=texture.size, pos_hint={"center_y": 0.5})


class PictureView(Widget):
    """The picture of a game, as wide as it is made."""

    def __init__(self, corners: Sequence[float], **more: Any) -> None:
        """`corners` are their radii, clockwise from the top left."""
        super().__init__(size_hint_y=None, pos_hint={"center_y": 0.5}, **more)
        with self.canvas:
            Color(*theme.white)
            self._shape = RoundedRectangle(radius=list(corners))
        self._name = ""
        self._draw_soon = once_a_frame(self._draw)
        self.bind(pos=self._draw_soon, size=self._draw_soon, width=self._keep_shape)

    def show(self, name: str) -> "PictureView":
        """Returns the view."""
        self._name = name
        self._draw_soon()
        return self

    def _keep_shape(self, *_: object) -> None:
        self.height = round(self.width * _PICTURE_SHAPE)

    def _draw(self, *_: object) -> None:
        # A texture is smooth only down to half its size.
        reduction = 2 if self.width < _PICTURE_WIDTH / 2 else 1
        self._shape.texture, _refill = _texture(_reduced_picture, self._name, reduction)
        self._shape.pos, self._shape.size = self.pos, self.size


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
