"""Each side's total, round by round."""

from collections.abc import Sequence

from kivy.graphics import Color, Line
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.widgets.basics import Text, paint

_LEGEND = dp(84)


class Chart(Widget):
    """Each line ends in its name, so that colour is not needed to tell them apart."""

    def __init__(self, series: Sequence[tuple[str, Sequence[int]]], limit: int | None) -> None:
        super().__init__(size_hint_y=None, height=max(dp(130), dp(18) * len(series) + dp(24)))
        paint(self, theme.CARD)
        self._series, self._limit = [totals for _, totals in series], limit
        self._drawing = Widget()
        self.add_widget(self._drawing)
        self._names = [
            Text(name, theme.SMALL, colour, height=dp(16), width=_LEGEND - dp(10))
            for (name, _), colour in zip(series, theme.PLAYERS, strict=False)
        ]
        for name in self._names:
            name.text_size = name.size
            self.add_widget(name)
        self.bind(pos=self._draw, size=self._draw)

    def _draw(self, *_: object) -> None:
        left, bottom = self.x + theme.MARGIN, self.y + theme.MARGIN
        width, height = self.width - theme.MARGIN - _LEGEND, self.height - 2 * theme.MARGIN
        most = max(1, self._limit or 0, *(totals[-1] for totals in self._series))
        self._drawing.canvas.clear()
        with self._drawing.canvas:
            if self._limit:
                Color(*theme.MUTED)
                level = bottom + height * self._limit / most
                Line(points=[left, level, left + width, level], dash_length=4, dash_offset=4)
            for totals, colour in zip(self._series, theme.PLAYERS, strict=False):
                Color(*colour)
                steps = max(1, len(totals) - 1)
                points = [
                    (left + width * step / steps, bottom + height * total / most) for step, total in enumerate(totals)
                ]
                Line(points=[value for point in points for value in point], width=dp(1.3))
        floor, order = self.y + dp(4), sorted(range(len(self._names)), key=lambda index: self._series[index][-1])
        for rank, index in enumerate(order):
            ceiling = self.top - dp(4) - dp(16) * (len(order) - rank)
            level = min(ceiling, max(floor, bottom + height * self._series[index][-1] / most - dp(8)))
            self._names[index].pos, floor = (left + width + dp(6), level), level + dp(16)
