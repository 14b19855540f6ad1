"""Text. No label uses markup, so what users type shows as typed."""

import math
from functools import lru_cache
from typing import Any

from kivy.animation import Animation
from kivy.core.image import ImageData
from kivy.core.text import Label as CoreLabel
from kivy.core.text import LabelBase
from kivy.graphics import Color, Rectangle
from kivy.properties import NumericProperty
from kivy.uix.label import Label
from kivy.uix.widget import Widget
from PIL import Image

from companion.fronts.kivy.theme import Colour, theme
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.look import lettering
from companion.look.fonts import needs_fallback

LINE_HEIGHT = 1.22  # of the font's size
_MOST_SHRINKING = 0.55  # of the size that was wanted
_SHRINKING_STEP = 0.9  # at each try, for text that is too tall
_FIGURE_WIDTH, _FIGURE_HEIGHT = 0.59, 0.711  # of the font's size, in Roboto's bold
_FIGURES_FILL = 0.8  # of the height that a score is given
_WORDS_MEASURED = 3  # the widest word is among those with the most letters


class _MixedLabel(LabelBase):
    """Draws text that Roboto cannot draw alone. Kivy's own labels have one font each."""

    def get_extents(self, text: str) -> tuple[int, int]:
        size = int(self.options["font_size"])
        width = lettering.width_of(text, size, self.options["bold"])
        return (width, int(size * lettering.LINE_HEIGHT))

    def get_cached_extents(self) -> Any:
        return self.get_extents

    def _render_begin(self) -> None:
        self._colour = tuple(int(255 * level) for level in self.options["color"])
        self._image = Image.new("RGBA", tuple(self._size), (*self._colour[:3], 0))

    def _render_text(self, text: str, x: float, y: float) -> None:
        lettering.draw(self._image, (x, y), text, int(self.options["font_size"]), self._colour, self.options["bold"])

    def _render_end(self) -> ImageData:
        return ImageData(*self._image.size, "rgba", self._image.tobytes())


def core_label(text: str, **options: Any) -> LabelBase:
    """What draws a text: Kivy's own label if Roboto has all its letters."""
    kind = _MixedLabel if needs_fallback(text) else CoreLabel
    return kind(text=text, **options)


@lru_cache(256)
def lettered(text: str, size: float) -> LabelBase:
    """A text in bold white, for drawing straight on a canvas. Its texture lasts for as long as the label does."""
    label = core_label(text, font_size=size, bold=True)
    label.refresh()
    return label


@lru_cache(4096)
def width_of(text: str, size: float, is_bold: bool) -> float:
    """The width of a line of text, in pixels."""
    label = core_label(text, font_size=size, bold=is_bold)
    label.resolve_font_name()
    width, _height = label.get_extents(text)
    return float(width)


class WrappedText(Label):
    """Text that wraps and grows. With `lines`, it has room for just so many, and shrinks before it is cut short."""

    wanted_size = NumericProperty(0)
    lines = NumericProperty(0)
    _label: LabelBase

    def __init__(
        self,
        text: str = "",
        size: float | None = None,
        colour: Colour | None = None,
        lines: int = 0,
        **more: Any,
    ) -> None:
        defaults = {"halign": "left", "valign": "middle", "size_hint_y": None, "pos_hint": {"center_y": 0.5}}
        super().__init__(shorten_from="right", disabled_color=theme.muted, **defaults | more)
        self.lines = lines
        self.wanted_size = size or theme.body
        self.text = text
        self.color = colour or theme.text
        self.height = self.wanted_size * LINE_HEIGHT * max(1, lines)
        redrawn_by = ["width", "wanted_size", "lines"]
        if lines:  # otherwise the height follows the text
            redrawn_by.append("height")
        for name in redrawn_by:
            self.fbind(name, lambda *_: self._trigger_texture())

    @property
    def natural_width(self) -> float:
        return self._widest(self.text.split("\n"), self.wanted_size) + 2 * theme.hair

    def hug(self) -> "WrappedText":
        """Makes it take only the width that it needs, from now on. Returns the text."""
        self.size_hint_x = None
        self.width = self.natural_width
        for name in ("text", "wanted_size"):
            self.fbind(name, lambda *_: setattr(self, "width", self.natural_width))
        return self

    def texture_update(self, *_: object) -> None:
        self._choose_label()
        room = max(1, self.width)
        size = self._size_that_fits(room)
        may_be_cut = self.lines == 1 and size <= self._least_size
        self._label.options.update(font_size=size, shorten=may_be_cut, max_lines=0)
        self._label.usersize = (room, None)
        self._label.resolve_font_name()
        while self.lines > 1 and size > theme.smallest and self._is_too_tall():
            size = max(theme.smallest, size * _SHRINKING_STEP)
            self._label.options["font_size"] = size
        self.drawn_size = size
        super().texture_update()
        if not self.lines:
            self.height = self.texture_size[1]

    def _choose_label(self) -> None:
        """Changes between Kivy's label and the mixed one, when the letters call for the other."""
        is_mixed = isinstance(self._label, _MixedLabel)
        if is_mixed != needs_fallback(self.text):
            options = {name: getattr(self, name) for name in self._font_properties if name != "text"}
            self._label = core_label(self.text, **options)

    def _is_too_tall(self) -> bool:
        _width, height = self._label.render()
        return bool(height > self.height + 1)

    @property
    def _least_size(self) -> float:
        most_shrunk = max(theme.smallest, self.wanted_size * _MOST_SHRINKING)
        return float(min(self.wanted_size, most_shrunk))

    def _size_that_fits(self, room: float) -> float:
        """The size of font at which no word is broken in that width; nor the line, where there is only one."""
        unbreakable = [self.text] if self.lines == 1 else self.text.split()
        longest = sorted(unbreakable, key=len)[-_WORDS_MEASURED:]
        size = self.wanted_size
        # Letters do not shrink quite in proportion, so each size is measured.
        while size > self._least_size and (widest := self._widest(longest, size)) >= room:
            size = min(math.ceil(size) - 1, int(size * room / widest))
        return float(max(self._least_size, size))

    def _widest(self, pieces: list[str], size: float) -> float:
        return max((width_of(piece, size, self.bold) for piece in pieces), default=0)


def note(text: str, colour: Colour | None = None, **more: Any) -> WrappedText:
    """Small text, muted unless it is given a colour."""
    return WrappedText(text, theme.small, colour or theme.muted, **more)


class Figures(Widget):
    """A score, as large as its widget, which counts up to each new value.

    It is put together from pictures of single figures, since drawing so large a text anew would hold up each frame.
    """

    shown = NumericProperty(0)

    def __init__(self, first: int, colour: Colour) -> None:
        super().__init__()
        self.shown, self._colour = first, colour
        self.font_size = 0
        self._labels: list[LabelBase] = []  # whose textures are on the canvas
        self._draw_soon = once_a_frame(self._draw)
        self.bind(shown=self._draw_soon, pos=self._draw_soon, size=self._draw_soon)

    @property
    def text(self) -> str:
        return str(round(self.shown))

    def fit(self, figures: int) -> None:
        """Takes the size of letters at which so many figures fill it."""
        by_height = self.height * _FIGURES_FILL / _FIGURE_HEIGHT
        self.font_size = max(1, int(min(by_height, self.width / (figures * _FIGURE_WIDTH))))
        self._draw_soon()

    def count_to(self, target: int) -> None:
        Animation.cancel_all(self)
        is_a_new_match = target == 0
        if theme.count_up and not is_a_new_match and target != self.shown:
            Animation(shown=target, duration=theme.count_up, transition="out_quad").start(self)
        else:
            self.shown = target

    def _draw(self, *_: object) -> None:
        if not self.font_size:
            return
        self._labels = [lettered(figure, self.font_size) for figure in self.text]
        textures = [label.texture for label in self._labels]
        left = round(self.center_x - sum(texture.width for texture in textures) / 2)
        self.canvas.clear()
        with self.canvas:
            Color(*self._colour)
            for texture in textures:
                Rectangle(texture=texture, pos=(left, round(self.center_y - texture.height / 2)), size=texture.size)
                left += texture.width
