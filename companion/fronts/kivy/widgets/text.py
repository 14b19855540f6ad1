"""Text. No label uses markup, so what users type shows as typed."""

from functools import lru_cache
from typing import Any

from kivy.animation import Animation
from kivy.core.image import ImageData
from kivy.core.text import Label as CoreLabel
from kivy.core.text import LabelBase
from kivy.properties import NumericProperty
from kivy.uix.label import Label
from PIL import Image

from companion.fronts.kivy.theme import Colour, theme
from companion.look import lettering
from companion.look.fonts import needs_fallback

LINE_HEIGHT = 1.22  # of the font's size
_MOST_SHRINKING = 0.55


class _MixedLabel(LabelBase):
    """For text that Roboto cannot draw alone. Kivy's own labels have one font each."""

    def get_extents(self, text: str) -> tuple[int, int]:
        size = int(self.options["font_size"])
        return lettering.width_of(text, size, self.options["bold"]), int(size * lettering.LINE_HEIGHT)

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
    return (_MixedLabel if needs_fallback(text) else CoreLabel)(text=text, **options)


@lru_cache(256)
def lettered(text: str, size: float) -> LabelBase:
    """Bold and white, for drawing straight on a canvas. Its texture lasts for as long as it does."""
    label = core_label(text, font_size=size, bold=True)
    label.refresh()
    return label


@lru_cache(4096)
def width_of(text: str, size: float, is_bold: bool) -> float:
    label = core_label(text, font_size=size, bold=is_bold)
    label.resolve_font_name()
    return float(label.get_extents(text)[0])


class WrappedText(Label):
    """Wraps and grows. With `lines`, it has room for just so many, and gets smaller before it is cut short."""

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
        self.text, self.color = text, colour or theme.text
        self.height = self.wanted_size * LINE_HEIGHT * max(1, lines)
        for name in ("width", "wanted_size", "lines", *["height"] * bool(lines)):
            self.fbind(name, lambda *_: self._trigger_texture())

    @property
    def natural_width(self) -> float:
        return max(width_of(line, self.wanted_size, self.bold) for line in self.text.split("\n")) + 2 * theme.hair

    def hug(self) -> "WrappedText":
        """Takes only the width that it needs."""
        self.size_hint_x, self.width = None, self.natural_width
        for name in ("text", "wanted_size"):
            self.fbind(name, lambda *_: setattr(self, "width", self.natural_width))
        return self

    def texture_update(self, *_: object) -> None:
        if isinstance(self._label, _MixedLabel) != needs_fallback(self.text):
            options = {name: getattr(self, name) for name in self._font_properties if name != "text"}
            self._label = core_label(self.text, **options)
        options, room = self._label.options, max(1, self.width)
        size = self._size_that_fits(room)
        options.update(font_size=size, shorten=self.lines == 1 and size <= self._least_size, max_lines=0)
        self._label.usersize = (room, None)
        self._label.resolve_font_name()
        while self.lines > 1 and size > theme.smallest and self._label.render()[1] > self.height + 1:
            options["font_size"] = size = max(theme.smallest, size * 0.9)
        self.drawn_size = size
        super().texture_update()
        if not self.lines:
            self.height = self.texture_size[1]

    @property
    def _least_size(self) -> float:
        return float(min(self.wanted_size, max(theme.smallest, self.wanted_size * _MOST_SHRINKING)))

    def _size_that_fits(self, room: float) -> float:
        """So that no word is broken; nor a line, where there is only one."""
        pieces = [self.text] if self.lines == 1 else self.text.split()
        longest = max(
            (width_of(piece, self.wanted_size, self.bold) for piece in sorted(pieces, key=len)[-3:]), default=0
        )
        fitted = self.wanted_size if longest < room else int(self.wanted_size * room / longest * 0.97)
        return float(max(self._least_size, fitted))


def note(text: str, colour: Colour | None = None, **more: Any) -> WrappedText:
    return WrappedText(text, theme.small, colour or theme.muted, **more)


class Number(WrappedText):
    """A score, which counts up to each new value."""

    shown = NumericProperty(0)

    def __init__(self, first: int) -> None:
        super().__init__(str(first), lines=1, bold=True, halign="right")
        self.shown = first
        self.fbind("shown", lambda _, shown: setattr(self, "text", str(round(shown))))

    def count_to(self, target: int) -> None:
        Animation.cancel_all(self)
        if theme.count_up and target and target != self.shown:  # a new match starts from 0 at once
            Animation(shown=target, duration=theme.count_up, transition="out_quad").start(self)
        else:
            self.shown = target
