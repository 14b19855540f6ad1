"""Everything that can be tapped."""

from collections.abc import Callable
from typing import Any

from kivy.clock import Clock
from kivy.graphics import Color, Line, RoundedRectangle
from kivy.properties import BooleanProperty
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.widget import Widget

from companion.fronts.kivy.theme import Colour, theme
from companion.fronts.kivy.widgets.boxes import Surface
from companion.fronts.kivy.widgets.icons import Icon
from companion.fronts.kivy.widgets.text import WrappedText
from companion.views.blocks import Look

Action = Callable[[], object]


def _colours(look: Look) -> tuple[Colour, Colour]:
    """Its fill, and its ink."""
    return {
        Look.MAIN: (theme.accent, theme.on_accent),
        Look.PLAIN: (theme.raised, theme.text),
        Look.CARD: (theme.card, theme.text),
        Look.QUIET: (theme.clear, theme.highlight),
        Look.CHOSEN: (theme.text, theme.background),
        Look.DANGER: (theme.raised, theme.fault),
    }[look]


class Tappable(ButtonBehavior, Widget):
    """With no action, it lets a touch through."""

    label = ""  # names it, also where it shows no word
    action: Action | None = None
    has_focus = BooleanProperty(False)

    def __init__(self, **more: Any) -> None:
        super().__init__(**more)
        for name in ("state", "has_focus", "pos", "size"):
            self.fbind(name, self._mark)

    def on_touch_down(self, touch: Any) -> Any:
        return super().on_touch_down(touch) if self.action else Widget.on_touch_down(self, touch)

    def on_press(self) -> None:
        # A tap means what the finger came down on, whatever that has become by the time it is lifted.
        self._meant = self.action

    def on_release(self) -> None:
        if self._meant:
            self._meant()

    def _mark(self, *_: object) -> None:
        if self.state == "down" or self.has_focus or self.canvas.has_after:
            self.canvas.after.clear()
            radius = min(theme.radius, self.height / 2)
            with self.canvas.after:
                if self.state == "down":
                    Color(*theme.pressed)
                    RoundedRectangle(pos=self.pos, size=self.size, radius=[radius])
                for colour, inset in ((theme.text, theme.hair), (theme.background, 3 * theme.hair)) * self.has_focus:
                    Color(*colour)
                    box = (self.x + inset, self.y + inset, self.width - 2 * inset, self.height - 2 * inset)
                    Line(rounded_rectangle=(*box, radius - inset), width=1.2 * theme.hair)


class WordButton(Tappable, Surface):
    """A word, with an icon before it or, if `is_stacked`, above it. It grows rather than cut the word."""

    def __init__(self, text_size: float = 0, is_stacked: bool = False, least: float = 0, lines: int = 0) -> None:
        super().__init__(size_hint_y=None, pos_hint={"center_y": 0.5})
        self._is_stacked, self.least_height, self.look = is_stacked, least or theme.touch, Look.PLAIN
        size = text_size or (theme.small if is_stacked else theme.body)
        self._text, self._icon = WrappedText("", size, lines=lines, bold=True, halign="center"), Icon()
        self.add_widget(self._icon)
        self.add_widget(self._text)
        self.paint(theme.clear)
        self._arrange_soon = Clock.create_trigger(self._arrange, -1)
        self.bind(pos=self._arrange_soon, size=self._arrange_soon)
        self._text.bind(height=self._arrange_soon)
        self.need_height(0)

    def offer(self, label: str, action: Action | None, look: Look = Look.PLAIN, icon: str = "") -> "WordButton":
        self.label = self._text.text = label
        self.action, self.look, self.disabled, self._icon.name = action, look, action is None, icon
        is_greyed = self.disabled and look not in (Look.QUIET, Look.CHOSEN)
        self.fill, self._text.color = fill, ink = _colours(Look.CARD if is_greyed else look)
        self._text.disabled_color = ink if look is Look.CHOSEN else theme.muted
        self._icon.colour = theme.highlight if self._is_stacked and fill in (theme.raised, theme.card) else ink
        if self.size_hint_x is None:
            self.width = self.natural_width
        self._arrange_soon()
        return self

    @property
    def _icon_room(self) -> tuple[float, float]:
        """Beside the word, and above it."""
        room = self._icon.width + theme.tight * (1 if self._is_stacked else 2) if self._icon.name else 0
        return (0, room) if self._is_stacked else (room, 0)

    @property
    def natural_width(self) -> float:
        padding = theme.tight if self._is_stacked else theme.margin
        return float(max(theme.touch, self._text.natural_width + self._icon_room[0] + 2 * padding))

    def _arrange(self, *_: object) -> None:
        text, icon, (beside, above) = self._text, self._icon, self._icon_room
        edge = theme.tight if self._is_stacked else theme.gap
        text.width = max(1, min(text.natural_width, self.width - beside - 2 * edge))
        self.need_height(text.height + above + 2 * theme.gap)
        left, middle = self.x + (self.width - text.width - beside) / 2, self.y + self.height / 2
        if above:
            # The icons of a row stay level, however many lines the words take.
            icon.pos = (self.x + (self.width - icon.width) / 2, self.top - theme.gap - icon.height)
            text.pos = (left, middle - (text.height + above) / 2)
        else:
            icon.pos, text.pos = (left, middle - icon.height / 2), (left + beside, middle - text.height / 2)


class IconButton(Tappable, Icon):
    def __init__(self) -> None:
        super().__init__(side=theme.touch, drawn=theme.icon)

    def offer(self, label: str, action: Action | None, icon: str) -> "IconButton":
        self.label, self.action, self.disabled, self.name = label, action, action is None, icon
        return self


class Toggle(Surface):
    """Only shows: the row that it stands in takes the tap."""

    is_on = BooleanProperty(False)

    def __init__(self) -> None:
        size = (theme.touch + theme.tight, theme.icon + theme.gap)
        super().__init__(size_hint=(None, None), size=size, pos_hint={"center_y": 0.5})
        self.paint(theme.line, self.height / 2)
        self._knob, self._tick = Surface(size=(theme.icon,) * 2), Icon("", theme.accent, theme.icon * 0.7)
        self._knob.paint(theme.muted, theme.icon / 2)
        self.add_widget(self._knob)
        self.add_widget(self._tick)
        self.bind(pos=self._arrange, is_on=self._arrange)

    def _arrange(self, *_: object) -> None:
        self.fill, self._knob.fill = (theme.accent, theme.on_accent) if self.is_on else (theme.line, theme.muted)
        along = self.width - theme.tight - theme.icon if self.is_on else theme.tight
        self._knob.pos = (self.x + along, self.y + theme.tight)
        self._tick.center, self._tick.name = self._knob.center, "check" * self.is_on
