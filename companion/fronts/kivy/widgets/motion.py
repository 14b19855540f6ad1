"""When widgets are laid out again, and how screens and sheets arrive."""

from collections.abc import Callable
from typing import Any

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.graphics import PopMatrix, PushMatrix, Translate
from kivy.properties import NumericProperty
from kivy.uix.widget import Widget

from companion.fronts.kivy.theme import theme

_BEFORE_THE_NEXT_FRAME = -1  # as a timeout of Kivy's clock


def once_a_frame(work: Callable[..., object]) -> Any:
    """A trigger for some work. However often it is called, the work is done once, before the next frame is drawn."""
    return Clock.create_trigger(work, _BEFORE_THE_NEXT_FRAME)


class Arriving(Widget):
    """A widget that slides and fades in. It takes no touch meanwhile, so a double tap's second does not land on it."""

    way_to_go = NumericProperty(0)  # from 1 as it sets out to 0 when it is there

    def arrive(self, moving: Widget, offset: tuple[float, float]) -> None:
        """Slides a part in from that far away. Only the drawing moves, and nothing is laid out again."""
        if not theme.transition:
            return
        shift = Translate()
        moving.canvas.before.insert(0, shift)
        moving.canvas.before.insert(0, PushMatrix())
        moving.canvas.after.add(PopMatrix())

        def show(_widget: Widget, way_to_go: float) -> None:
            shift.xy = (offset[0] * way_to_go, offset[1] * way_to_go)
            self.opacity = 1 - way_to_go

        self.fbind("way_to_go", show)
        self.way_to_go = 1
        Animation(way_to_go=0, duration=theme.transition, transition="out_quad").start(self)

    def on_touch_down(self, touch: Any) -> Any:
        if self.way_to_go:
            return True
        return super().on_touch_down(touch)
