"""The players around a table, with arrows for the direction of play."""

import math
from collections.abc import Sequence

from kivy.graphics import Color, Line, Triangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.ui import theme


class Ring(Widget):
    def __init__(self, seats: Sequence[Widget], is_to_the_left: bool, middle: Widget) -> None:
        super().__init__(size_hint_y=None, height=dp(236 if len(seats) < 7 else 290))
        self._seats, self._middle = seats, middle
        self._step = math.tau / len(seats) * (-1 if is_to_the_left else 1)
        for child in (*seats, middle):
            self.add_widget(child)
        middle.fbind("size", self._arrange)
        self.bind(pos=self._arrange, size=self._arrange)

    def _arrange(self, *_: object) -> None:
        across = min(self.width - self._seats[0].width, dp(330)) / 2
        down = (self.height - self._seats[0].height) / 2

        x_middle, y_middle = self.x + self.width / 2, self.y + self.height / 2  # `center` lags behind in a size event

        def at(place: float) -> tuple[float, float]:
            angle = -math.pi / 2 + self._step * place
            return x_middle + across * math.cos(angle), y_middle + down * math.sin(angle)

        self._middle.center = (x_middle, y_middle)
        self.canvas.before.clear()
        with self.canvas.before:
            Color(*theme.RAISED)
            Line(ellipse=(x_middle - across, y_middle - down, 2 * across, 2 * down), width=dp(1.5))
            Color(*theme.GOLD)
            for place, seat in enumerate(self._seats):
                seat.center = at(place)
                (x, y), (ahead_x, ahead_y) = at(place + 0.5), at(place + 0.51)
                heading = math.atan2(ahead_y - y, ahead_x - x)
                tips = [(heading + turn, dp(10)) for turn in (0, 2.4, -2.4)]
                Triangle(points=[c for a, r in tips for c in (x + r * math.cos(a), y + r * math.sin(a))])
