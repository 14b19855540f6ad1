"""Rows, columns and cards. Each is as tall as its parts, some of which may come and go."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, TypeAlias

from kivy.clock import Clock
from kivy.graphics import Color, RoundedRectangle
from kivy.properties import ColorProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.layout import Layout
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion.fronts.kivy.theme import Colour, theme

Part: TypeAlias = Widget | None


def ancestors(widget: Widget) -> Iterator[Any]:
    while isinstance(widget := widget.parent, Widget):
        yield widget


def natural_width(widget: Widget) -> float:
    """What it would take, if it had all the room."""
    return float(getattr(widget, "natural_width", widget.width))


class Surface(Widget):
    fill = ColorProperty((0, 0, 0, 0))
    least_height = 0.0

    def paint(self, fill: Colour, radius: float | None = None) -> None:
        self.fill = fill
        with self.canvas.before:
            colour = Color(*fill)
            shape = RoundedRectangle(pos=self.pos, size=self.size, radius=[theme.radius if radius is None else radius])
        self.fbind("pos", lambda _, value: setattr(shape, "pos", value))
        self.fbind("size", lambda _, value: setattr(shape, "size", value))
        self.fbind("fill", lambda _, value: setattr(colour, "rgba", value))

    def need_height(self, height: float) -> None:
        """It may still be stretched, to match its neighbours in a row."""
        self.size_hint_min_y = max(height, self.least_height)
        if self.size_hint_y is None:
            self.height = self.size_hint_min_y


class Container(Surface):
    is_even = False  # its parts are stretched to one height

    def hold(self, parts: Iterable[Part]) -> None:
        """Those that it holds already stay as they are, with any finger that is on them."""
        wanted = [part for part in parts if part is not None]
        if wanted != self.children[::-1]:
            self.clear_widgets()
            for widget in wanted:
                if widget.parent:
                    widget.parent.remove_widget(widget)
                if self.is_even and isinstance(widget, Surface) and widget.size_hint_min_y:
                    widget.size_hint_y = 1
                self.add_widget(widget)

    def on_minimum_height(self, _box: Widget, height: float) -> None:
        self.need_height(height)


class Row(Container, BoxLayout):
    def __init__(self, *parts: Part, fill: Colour | None = None, is_even: bool = False, **more: Any) -> None:
        defaults = {"spacing": theme.gap, "size_hint_y": None, "height": 0, "pos_hint": {"center_y": 0.5}}
        super().__init__(**defaults | more)
        self.is_even = is_even
        if fill is not None:
            self.paint(fill)
        self.hold(parts)

    @property
    def natural_width(self) -> float:
        widths = [natural_width(child) for child in self.children] or [0]
        inner = sum(widths) + self.spacing * (len(widths) - 1) if self.orientation == "horizontal" else max(widths)
        return float(inner + self.padding[0] + self.padding[2])


class Column(Row):
    def __init__(self, *parts: Part, **more: Any) -> None:
        super().__init__(*parts, orientation="vertical", **more)


class Grid(Container, GridLayout):
    is_even = True

    def __init__(self, columns: int, *parts: Part, **more: Any) -> None:
        super().__init__(cols=columns, **{"spacing": theme.gap, "size_hint_y": None, "height": 0} | more)
        self.hold(parts)


class Flow(Container, Layout):
    """Wraps like text. Kivy's StackLayout neither asks a part for its width nor centres it on its line."""

    def __init__(self, *parts: Part, spacing: float | None = None) -> None:
        super().__init__(size_hint_y=None, height=0, pos_hint={"center_y": 0.5})
        self._spacing = theme.tight if spacing is None else spacing
        self.bind(pos=self._trigger_layout, size=self._trigger_layout, children=self._trigger_layout)
        self.hold(parts)

    def do_layout(self, *_: object) -> None:
        lines: list[list[Widget]] = []
        left = self.width
        for part in reversed(self.children):
            if part.size_hint_x is not None:
                part.width = min(natural_width(part), self.width) if hasattr(part, "natural_width") else self.width
            if left + part.width > self.width or not lines:
                lines.append([])
                left = 0
            lines[-1].append(part)
            part.x, left = self.x + left, left + part.width + self._spacing
        heights = [max(part.height for part in line) for line in lines]
        self.need_height(sum(heights) + self._spacing * (len(lines) - 1))
        top = self.top
        for line, height in zip(lines, heights, strict=True):
            for part in line:
                part.y = top - (height + part.height) / 2
            top -= height + self._spacing


class Scroll(ScrollView):
    def __init__(self, content: Widget, **more: Any) -> None:
        super().__init__(
            bar_width=3 * theme.hair, bar_margin=-6 * theme.hair, bar_color=theme.muted, bar_inactive_color=theme.line,
            do_scroll_x=False, always_overscroll=False, scroll_wheel_distance=theme.list_row, **more,
        )  # fmt: skip
        self.content, self._above = content, 0.0
        self.add_widget(content)
        content.fbind("height", self._hold_place)
        self.fbind("height", self._hold_place)
        self.fbind("scroll_y", self._note_place)

    @property
    def hidden(self) -> float:
        return float(max(0, self.content.height - self.height))

    @property
    def sight(self) -> tuple[float, float]:
        """The lowest and the highest level of its content that can be seen."""
        top = self.content.height - (1 - self.scroll_y) * self.hidden
        return (top - self.height, top)

    def _note_place(self, *_: object) -> None:
        self._above = (1 - self.scroll_y) * self.hidden

    def _hold_place(self, *_: object) -> None:
        """Kivy keeps the share that is scrolled, which would move the rows whenever one is added below."""
        self.scroll_y = 1 - min(1, max(0, self._above / self.hidden)) if self.hidden else 1

    def bring_into_view(self, widget: Widget) -> None:
        """With a neighbour on either side, which Kivy's own `scroll_to` does not leave room for."""
        if self.hidden:
            padding = max(0, min(widget.height, (self.height - widget.height) / 2))
            bottom = widget.to_window(*widget.pos)[1] - self.to_window(*self.pos)[1]
            too_low, too_high = max(0, padding - bottom), max(0, bottom + widget.height + padding - self.height)
            self.scroll_y = min(1, max(0, self.scroll_y + (too_high - too_low) / self.hidden))
            self.update_from_scroll()

    def on_touch_down(self, touch: Any) -> Any:
        # A scrolling view holds a touch back to see whether it is a swipe; a drag by a grip is known to be none.
        grips = (widget for widget in self.walk(restrict=True) if getattr(widget, "takes_drags", False))
        is_on_a_grip = any(grip.collide_point(*grip.to_widget(*self.to_window(*touch.pos))) for grip in grips)
        if self.collide_point(*touch.pos) and (is_on_a_grip or not self.hidden):
            return self.simulate_touch_down(touch)
        return super().on_touch_down(touch)

    def on_scroll_stop(self, touch: Any, check_children: bool = True) -> Any:
        if touch.ud.get(self._get_uid(), {}).get("mode") == "unknown":
            # It was a tap, which Kivy would hold down for a fifth of a second more.
            Clock.schedule_once(partial(self._do_touch_up, touch))
        return super().on_scroll_stop(touch, check_children)


def scroll_of(widget: Widget) -> Scroll | None:
    return next((up for up in ancestors(widget) if isinstance(up, Scroll)), None)


def bring_into_view(widget: Widget) -> None:
    for up in ancestors(widget):
        if isinstance(up, Scroll):
            up.bring_into_view(widget)
