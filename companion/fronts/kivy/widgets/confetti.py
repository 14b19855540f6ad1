"""A moment of celebration."""

import math
import random
from dataclasses import dataclass

from kivy.animation import Animation
from kivy.graphics import Color, Rectangle
from kivy.properties import NumericProperty
from kivy.uix.widget import Widget

from companion.fronts.kivy.theme import theme

_FLAKES = 70
_SPEEDS = (1.1, 2.2)  # heights of the area in the whole fall, so that even the slowest flake leaves it
_SPINS = (8, 20)  # radians in the whole fall


@dataclass(frozen=True)
class _Flake:
    shape: Rectangle
    across: float  # where it falls, as a share of the width
    speed: float
    spin: float


class Confetti(Widget):
    """Falls over an area once, and takes no touches."""

    fallen = NumericProperty(0)  # from 0 to 1

    def __init__(self, area: Widget) -> None:
        super().__init__(size_hint=(None, None), size=(0, 0))
        self._area = area
        self._flakes: list[_Flake] = []
        chance = random.Random(0)
        with self.canvas:
            for number in range(_FLAKES):
                Color(*theme.player_on_photo(number))
                shape = Rectangle(size=(0, 0))
                self._flakes.append(_Flake(shape, chance.random(), chance.uniform(*_SPEEDS), chance.uniform(*_SPINS)))
        falling = Animation(fallen=1, duration=theme.celebration)
        falling.bind(on_complete=lambda *_: self.canvas.clear())
        falling.start(self)

    def on_fallen(self, *_: object) -> None:
        area = self._area
        for flake in self._flakes:
            sway = math.sin(flake.spin * self.fallen)
            x = area.x + flake.across * area.width + sway * theme.margin
            y = area.top - flake.speed * self.fallen * area.height
            flake.shape.pos = (x, y)
            flake.shape.size = (theme.gap, theme.margin * abs(sway))
