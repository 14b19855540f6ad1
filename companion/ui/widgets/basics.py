"""Text, buttons and boxes. No label uses markup, so what users type shows as typed."""

from collections.abc import Callable, Iterable
from typing import Any

from kivy.app import App
from kivy.graphics import Color, Line, RoundedRectangle
from kivy.metrics import dp
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.label import Label
from kivy.uix.scrollview import ScrollView
from kivy.uix.stacklayout import StackLayout
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.theme import Colour

Action = Callable[[], object]

_LOOKS = {
    "plain": (theme.RAISED, theme.IVORY),
    "primary": (theme.GOLD, theme.INK),
    "chosen": (theme.IVORY, theme.INK),
    "quiet": (theme.CLEAR, theme.GOLD),
    "cell": (theme.CARD, theme.IVORY),
    "danger": (theme.RAISED, theme.BAD),
}


def paint(widget: Widget, colour: Colour, radius: float = theme.RADIUS) -> Color:
    with widget.canvas.before:
        fill = Color(*colour)
        shape = RoundedRectangle(pos=widget.pos, size=widget.size, radius=[radius])
    widget.fbind("pos", lambda _, value: setattr(shape, "pos", value))
    widget.fbind("size", lambda _, value: setattr(shape, "size", value))
    return fill


class Text(Label):
    """Wraps and grows; or, with a `height`, keeps to one line."""

    def __init__(self, text: str = "", size: float = theme.BODY, colour: Colour = theme.IVORY, **more: Any) -> None:
        self._is_one_line = "height" in more
        defaults = {"halign": "left", "valign": "middle", "shorten": self._is_one_line, "shorten_from": "right"}
        super().__init__(text=text, font_size=size, color=colour, size_hint_y=None, **defaults | more)
        self.pos_hint = {"center_y": 0.5}
        self.fbind("width", self._fit)
        if not self._is_one_line:
            self.height = size * 1.2
            self.fbind("texture_size", lambda _, value: setattr(self, "height", value[1]))

    def _fit(self, *_: object) -> None:
        self.text_size = (self.width, self.height if self._is_one_line else None)


class Tappable(ButtonBehavior):
    action: Action | None = None

    def on_release(self) -> None:
        if self.action:
            App.get_running_app().guarded(self.action)


class TextButton(Tappable, Label):
    """Kivy styles a widget by its class name, so a class called Button would get the stock look."""

    def __init__(self, text: str, action: Action | None, look: str = "plain", **more: Any) -> None:
        """With no action it is disabled."""
        fill, ink = _LOOKS[look if action or look != "primary" else "plain"]
        defaults = {"height": theme.TOUCH, "font_size": theme.BODY, "halign": "center", "max_lines": 2}
        defaults |= {"size_hint_x": None} if "width" in more else {}
        super().__init__(text=text, color=ink, bold=True, valign="middle", size_hint_y=None, **defaults | more)
        self.action, self.disabled, self.disabled_color = action, action is None, (*theme.MUTED[:3], 0.55)
        self.pos_hint = {"center_y": 0.5}
        self._fill = paint(self, fill)
        self._rest = fill
        self.fbind("size", self._fit)
        self._fit()

    def _fit(self, *_: object) -> None:
        self.text_size = (self.width - dp(24 if self.halign == "left" else 10), self.height)

    def on_state(self, _: Widget, state: str) -> None:
        self._fill.rgba = theme.MUTED if state == "down" else self._rest


class BackButton(Tappable, Widget):
    def __init__(self, action: Action) -> None:
        super().__init__(size_hint=(None, None), size=(theme.TOUCH, theme.TOUCH))
        self.action = action
        with self.canvas:
            Color(*theme.IVORY)
            self._arrow = Line(width=dp(1.4))
        self.fbind("pos", self._draw)

    def _draw(self, *_: object) -> None:
        x, y = self.x + theme.TOUCH / 2, self.y + theme.TOUCH / 2
        self._arrow.points = [x + dp(3), y + dp(9), x - dp(6), y, x + dp(3), y - dp(9)]


class TapRow(Tappable, BoxLayout):
    def __init__(self, action: Action | None, *children: Widget, **more: Any) -> None:
        super().__init__(spacing=theme.GAP, size_hint_y=None, height=0, **more)
        self.action = action
        _filled(self, children)


def _filled(layout: Any, children: Iterable[Widget | None]) -> Any:
    layout.fbind("minimum_height", lambda _, value: setattr(layout, "height", value))
    for child in children:
        if child is not None:
            layout.add_widget(child)
    return layout


def column(*children: Widget | None, spacing: float = theme.GAP, **more: Any) -> BoxLayout:
    return _filled(BoxLayout(orientation="vertical", spacing=spacing, size_hint_y=None, height=0, **more), children)


def row(*children: Widget | None, spacing: float = theme.GAP, **more: Any) -> BoxLayout:
    return _filled(BoxLayout(spacing=spacing, size_hint_y=None, height=0, **more), children)


def grid(columns: int, children: Iterable[Widget], spacing: float = dp(6)) -> GridLayout:
    return _filled(GridLayout(cols=columns, spacing=spacing, size_hint_y=None, height=0), children)


def flow(children: Iterable[Widget], spacing: float = dp(6)) -> StackLayout:
    return _filled(StackLayout(spacing=spacing, size_hint_y=None, height=0), children)


def card(*children: Widget | None, colour: Colour = theme.CARD) -> BoxLayout:
    box = column(*children, padding=theme.MARGIN)
    paint(box, colour)
    return box


def heading(text: str) -> Text:
    return Text(text, theme.SMALL, theme.MUTED, bold=True)


def scrolling(content: Widget, **more: Any) -> ScrollView:
    view = ScrollView(
        do_scroll_x=False,
        bar_width=dp(2),
        bar_color=theme.MUTED,
        bar_inactive_color=theme.RAISED,
        always_overscroll=False,
        **more,
    )
    view.add_widget(content)
    return view
