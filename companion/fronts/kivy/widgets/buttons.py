"""Everything that can be tapped."""

from collections.abc import Callable
from typing import Any

from kivy.graphics import Color, Line, RoundedRectangle
from kivy.properties import BooleanProperty
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.widget import Widget

from companion.fronts.kivy.theme import Colour, theme
from companion.fronts.kivy.widgets.boxes import Surface
from companion.fronts.kivy.widgets.icons import Icon
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.fronts.kivy.widgets.text import WrappedText
from companion.views.blocks import Look

Action = Callable[[], object]

_FOCUS_LINE = 1.2  # hairs of width
_TICK = 0.7  # of the side of a toggle's knob


def _colours(look: Look) -> tuple[Colour, Colour]:
    """The fill and the ink of a button with that look."""
    return {
        Look.MAIN: (theme.accent, theme.on_accent),
        Look.PLAIN: (theme.raised, theme.text),
        Look.CARD: (theme.card, theme.text),
        Look.QUIET: (theme.clear, theme.highlight),
        Look.CHOSEN: (theme.text, theme.background),
        Look.DANGER: (theme.raised, theme.fault),
    }[look]


class Tappable(ButtonBehavior, Widget):
    """A widget that does its `action` when it is tapped. With no action, it lets a touch through."""

    label = ""  # names it, also where it shows no word
    action: Action | None = None
    has_focus = BooleanProperty(False)

    def __init__(self, **more: Any) -> None:
        super().__init__(**more)
        for name in ("state", "has_focus", "pos", "size"):
            self.fbind(name, self._draw_state)

    def on_touch_down(self, touch: Any) -> Any:
        if self.action:
            return super().on_touch_down(touch)
        return Widget.on_touch_down(self, touch)

    def on_press(self) -> None:
        # A tap means what the finger came down on, whatever that has become by the time it is lifted.
        self._meant = self.action

    def on_release(self) -> None:
        if self._meant:
            self._meant()

    def _draw_state(self, *_: object) -> None:
        """Shades it while it is pressed, and rings it while it has the keyboard's focus."""
        is_pressed = self.state == "down"
        was_ever_marked = self.canvas.has_after
        if not (is_pressed or self.has_focus or was_ever_marked):
            return
        self.canvas.after.clear()
        radius = min(theme.radius, self.height / 2)
        with self.canvas.after:
            if is_pressed:
                Color(*theme.pressed)
                RoundedRectangle(pos=self.pos, size=self.size, radius=[radius])
            if self.has_focus:  # in two colours, so that one shows on any fill
                self._draw_ring(theme.text, radius, inset=theme.hair)
                self._draw_ring(theme.background, radius, inset=3 * theme.hair)

    def _draw_ring(self, colour: Colour, radius: float, inset: float) -> None:
        corner = (self.x + inset, self.y + inset)
        size = (self.width - 2 * inset, self.height - 2 * inset)
        Color(*colour)
        Line(rounded_rectangle=(*corner, *size, radius - inset), width=_FOCUS_LINE * theme.hair)


class WordButton(Tappable, Surface):
    """A word, with an icon before it or, if `is_stacked`, above it. It grows rather than cut the word."""

    def __init__(self, text_size: float = 0, is_stacked: bool = False, least_height: float = 0, lines: int = 0) -> None:
        super().__init__(size_hint_y=None, pos_hint={"center_y": 0.5})
        self._is_stacked = is_stacked
        self.least_height = least_height or theme.touch
        self.look = Look.PLAIN
        self.seat: int | None = None  # whose colour fills it
        usual_size = theme.small if is_stacked else theme.body
        self._text = WrappedText("", text_size or usual_size, lines=lines, bold=True, halign="center")
        self._icon = Icon()
        self.add_widget(self._icon)
        self.add_widget(self._text)
        self.paint(theme.clear)
        self._arrange_soon = once_a_frame(self._arrange)
        self.bind(pos=self._arrange_soon, size=self._arrange_soon)
        self._text.bind(height=self._arrange_soon)
        self.need_height(0)

    def offer(self, label: str, action: Action | None, look: Look = Look.PLAIN, icon: str = "") -> "WordButton":
        """Gives it its word and its action, without which it is disabled. Returns the button."""
        self.label = self._text.text = label
        self.action, self.look = action, look
        self.disabled = action is None
        self._icon.name = icon
        self._take_colours()
        if self.size_hint_x is None:
            self.width = self.natural_width
        self._arrange_soon()
        return self

    def _take_colours(self) -> None:
        is_greyed = self.disabled and self.look not in (Look.QUIET, Look.CHOSEN)
        fill, ink = _colours(Look.CARD if is_greyed else self.look)
        if self.seat is not None and not self.disabled:
            fill, ink = theme.player_on_photo(self.seat), theme.ink
        self.fill = fill
        self._text.color = ink
        self._text.disabled_color = ink if self.look is Look.CHOSEN else theme.muted
        has_bright_icon = self._is_stacked and fill in (theme.raised, theme.card)
        self._icon.colour = theme.highlight if has_bright_icon else ink

    @property
    def _icon_room(self) -> tuple[float, float]:
        """The room that the icon takes beside the word, and above it."""
        if not self._icon.name:
            return (0, 0)
        if self._is_stacked:
            return (0, self._icon.width + theme.tight)
        return (self._icon.width + theme.gap, 0)

    @property
    def natural_width(self) -> float:
        beside, _above = self._icon_room
        padding = theme.tight if self._is_stacked else theme.margin
        return float(max(theme.touch, self._text.natural_width + beside + 2 * padding))

    def _arrange(self, *_: object) -> None:
        text, icon = self._text, self._icon
        beside, above = self._icon_room
        is_slim = self._is_stacked or self.width < 2 * theme.touch
        edge = theme.tight if is_slim else theme.gap
        room_for_word = self.width - beside - 2 * edge
        text.width = max(1, min(text.natural_width, room_for_word))
        self.need_height(text.height + above + 2 * theme.gap)
        left = self.x + (self.width - text.width - beside) / 2
        middle = self.y + self.height / 2
        if above:
            # The icons of a row stay level, however many lines the words take.
            icon.pos = (self.x + (self.width - icon.width) / 2, self.top - theme.gap - icon.height)
            text.pos = (left, middle - (text.height + above) / 2)
        else:
            icon.pos = (left, middle - icon.height / 2)
            text.pos = (left + beside, middle - text.height / 2)


class IconButton(Tappable, Icon):
    """An icon with no word, and a fingertip's room round it."""

    def __init__(self) -> None:
        super().__init__(side=theme.touch, drawn_side=theme.icon)

    def offer(self, label: str, action: Action | None, icon: str) -> "IconButton":
        """Gives it its icon and its action, without which it is disabled. Returns the button."""
        self.label, self.action = label, action
        self.disabled = action is None
        self.name = icon
        return self


class Toggle(Surface):
    """A switch that only shows its state: the row that it stands in takes the tap."""

    is_on = BooleanProperty(False)

    def __init__(self) -> None:
        size = (theme.touch + theme.tight, theme.icon + theme.gap)
        super().__init__(size_hint=(None, None), size=size, pos_hint={"center_y": 0.5})
        self.paint(theme.line, self.height / 2)
        self._knob = Surface(size=(theme.icon, theme.icon))
        self._knob.paint(theme.muted, theme.icon / 2)
        self._tick = Icon("", theme.accent, theme.icon * _TICK)
        self.add_widget(self._knob)
        self.add_widget(self._tick)
        self.bind(pos=self._arrange, is_on=self._arrange)

    def _arrange(self, *_: object) -> None:
        if self.is_on:
            self.fill, self._knob.fill = theme.accent, theme.on_accent
            self._tick.name = "check"
            along = self.width - theme.tight - theme.icon
        else:
            self.fill, self._knob.fill = theme.line, theme.muted
            self._tick.name = ""
            along = theme.tight
        self._knob.pos = (self.x + along, self.y + theme.tight)
        self._tick.center = self._knob.center
