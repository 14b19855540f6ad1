"""Rows, columns and cards. Each is as tall as its parts, some of which may come and go."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, TypeAlias

from kivy.clock import Clock
from kivy.graphics import Canvas, Color, Line, RoundedRectangle
from kivy.properties import ColorProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.layout import Layout
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion.fronts.kivy.theme import Colour, theme

Part: TypeAlias = Widget | None  # None is a part that is absent for now


def ancestors(widget: Widget) -> Iterator[Any]:
    """The widgets that hold one, from its parent outwards."""
    holder = widget.parent
    while isinstance(holder, Widget):
        yield holder
        holder = holder.parent


def natural_width(widget: Widget) -> float:
    """The width that a widget would take, if it had all the room."""
    return float(getattr(widget, "natural_width", widget.width))


class Surface(Widget):
    """A widget that may have a filled background, and that asks for the height it needs."""

    fill = ColorProperty((0, 0, 0, 0))
    least_height = 0.0

    def paint(self, fill: Colour, radius: float | None = None) -> None:
        """Gives it a background with round corners, which follows its place, its size and its `fill`."""
        if radius is None:
            radius = theme.radius
        self.fill = fill
        with self.canvas.before:
            colour = Color(*fill)
            shape = RoundedRectangle(pos=self.pos, size=self.size, radius=[radius])
        self.fbind("pos", lambda _, value: setattr(shape, "pos", value))
        self.fbind("size", lambda _, value: setattr(shape, "size", value))
        self.fbind("fill", lambda _, value: setattr(colour, "rgba", value))

    def need_height(self, height: float) -> None:
        """Takes at least that height. It may still be stretched, to match its neighbours in a row."""
        self.size_hint_min_y = max(height, self.least_height)
        if self.size_hint_y is None:
            self.height = self.size_hint_min_y


class Ringed(Surface):
    """A card that can stand out by a line round it, which is drawn over its parts."""

    ring = ColorProperty((0, 0, 0, 0))
    _ring_drawing: Canvas | None = None

    def on_ring(self, *_: object) -> None:
        if self._ring_drawing is None:
            self._ring_drawing = Canvas()
            self.bind(pos=self.on_ring, size=self.on_ring, children=self.on_ring)
        else:
            self.canvas.remove(self._ring_drawing)
        self.canvas.add(self._ring_drawing)
        self._ring_drawing.clear()
        inset = 1.5 * theme.hair
        box = (self.x + inset, self.y + inset, self.width - 2 * inset, self.height - 2 * inset)
        with self._ring_drawing:
            Color(*self.ring)
            Line(rounded_rectangle=(*box, theme.radius - inset), width=inset)


class Container(Surface):
    """A surface that is as tall as the parts that it holds."""

    is_even = False  # its parts are stretched to one height

    def hold(self, parts: Iterable[Part]) -> None:
        """Holds just these parts. If it does already, they stay as they are, with any finger that is on them."""
        wanted = [part for part in parts if part is not None]
        held = self.children[::-1]  # Kivy lists the last first
        if wanted == held:
            return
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
    """Parts, side by side. With a `fill`, it is a card."""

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
        gaps = self.spacing * (len(widths) - 1)
        inner = sum(widths) + gaps if self.orientation == "horizontal" else max(widths)
        left, _top, right, _bottom = self.padding
        return float(inner + left + right)


class Column(Row):
    """Parts, one under another."""

    def __init__(self, *parts: Part, **more: Any) -> None:
        super().__init__(*parts, orientation="vertical", **more)


class Grid(Container, GridLayout):
    """Parts in so many columns, row after row."""

    is_even = True

    def __init__(self, columns: int, *parts: Part, **more: Any) -> None:
        defaults = {"spacing": theme.gap, "size_hint_y": None, "height": 0}
        super().__init__(cols=columns, **defaults | more)
        self.hold(parts)


class Flow(Container, Layout):
    """Parts that wrap like text. Kivy's StackLayout neither asks a part for its width nor centres it on its line."""

    def __init__(self, *parts: Part, spacing: float | None = None) -> None:
        super().__init__(size_hint_y=None, height=0, pos_hint={"center_y": 0.5})
        self._spacing = theme.tight if spacing is None else spacing
        self.bind(pos=self._trigger_layout, size=self._trigger_layout, children=self._trigger_layout)
        self.hold(parts)

    def do_layout(self, *_: object) -> None:
        lines = self._wrap()
        heights = [max(part.height for part in line) for line in lines]
        self.need_height(sum(heights) + self._spacing * (len(lines) - 1))
        top = self.top
        for line, height in zip(lines, heights, strict=True):
            for part in line:
                part.y = top - (height + part.height) / 2
            top -= height + self._spacing

    def _wrap(self) -> list[list[Widget]]:
        """Gives each part its width and its place along a line. Returns the lines."""
        lines: list[list[Widget]] = []
        taken = 0.0  # of the last line's width
        for part in reversed(self.children):
            if part.size_hint_x is not None:
                wanted_width = getattr(part, "natural_width", math.inf)
                part.width = min(wanted_width, self.width)
            if not lines or taken + part.width > self.width:
                lines.append([])
                taken = 0
            lines[-1].append(part)
            part.x = self.x + taken
            taken = taken + part.width + self._spacing
        return lines


def _within_0_and_1(share: float) -> float:
    return min(1, max(0, share))


class Scroll(ScrollView):
    """Scrolls up and down, keeps its place as its content grows, and hands taps on at once."""

    gives_way = False  # something beside it takes the height that its content leaves

    def __init__(self, content: Widget, **more: Any) -> None:
        super().__init__(
            bar_width=3 * theme.hair,
            bar_margin=-6 * theme.hair,  # in the margin beside it, where it covers nothing
            bar_color=theme.muted,
            bar_inactive_color=theme.line,
            do_scroll_x=False,
            always_overscroll=False,
            scroll_wheel_distance=theme.list_row,
            **more,
        )
        self.content = content
        self._scrolled_past = 0.0  # pixels of the content that lie above the view
        self.add_widget(content)
        content.fbind("height", self._hold_place)
        self.fbind("height", self._hold_place)
        self.fbind("scroll_y", self._note_place)

    @property
    def hidden(self) -> float:
        """How many pixels of the content's height are out of sight."""
        return float(max(0, self.content.height - self.height))

    @property
    def sight(self) -> tuple[float, float]:
        """The lowest and the highest level of its content that can be seen."""
        top = self.content.height - (1 - self.scroll_y) * self.hidden
        return (top - self.height, top)

    def _note_place(self, *_: object) -> None:
        self._scrolled_past = (1 - self.scroll_y) * self.hidden

    def _hold_place(self, *_: object) -> None:
        """Keeps the same rows in sight. Kivy keeps the share that is scrolled, which moves them when one is added."""
        if self.hidden:
            self.scroll_y = 1 - _within_0_and_1(self._scrolled_past / self.hidden)
        else:
            self.scroll_y = 1

    def bring_into_view(self, widget: Widget) -> None:
        """Scrolls until a widget shows, with a neighbour on either side. Kivy's `scroll_to` leaves no room for one."""
        if not self.hidden:
            return
        room_on_each_side = (self.height - widget.height) / 2
        padding = max(0, min(widget.height, room_on_each_side))
        _, widget_level = widget.to_window(*widget.pos)
        _, own_level = self.to_window(*self.pos)
        bottom = widget_level - own_level
        too_low = max(0, padding - bottom)
        too_high = max(0, bottom + widget.height + padding - self.height)
        self.scroll_y = _within_0_and_1(self.scroll_y + (too_high - too_low) / self.hidden)
        self.update_from_scroll()

    def on_touch_down(self, touch: Any) -> Any:
        # A scrolling view holds a touch back to see whether it is a swipe, which some touches cannot be.
        if self.collide_point(*touch.pos) and (not self.hidden or self._is_on_a_grip(touch)):
            return self.simulate_touch_down(touch)
        return super().on_touch_down(touch)

    def _is_on_a_grip(self, touch: Any) -> bool:
        in_window = self.to_window(*touch.pos)
        grips = (widget for widget in self.walk(restrict=True) if getattr(widget, "takes_drags", False))
        return any(grip.collide_point(*grip.to_widget(*in_window)) for grip in grips)

    def on_scroll_stop(self, touch: Any, check_children: bool = True) -> Any:
        was_a_tap = touch.ud.get(self._get_uid(), {}).get("mode") == "unknown"
        if was_a_tap:  # which Kivy would hold down for a fifth of a second more
            Clock.schedule_once(partial(self._do_touch_up, touch))
        return super().on_scroll_stop(touch, check_children)


def scroll_of(widget: Widget) -> Scroll | None:
    """The nearest scrolling view that holds a widget."""
    return next((holder for holder in ancestors(widget) if isinstance(holder, Scroll)), None)


def bring_into_view(widget: Widget) -> None:
    """Scrolls every view that holds a widget until it shows."""
    for holder in ancestors(widget):
        if isinstance(holder, Scroll):
            holder.bring_into_view(widget)
