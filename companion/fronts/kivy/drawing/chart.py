"""Each side's total, round by round."""

from collections.abc import Sequence
from operator import itemgetter

from kivy.graphics import Canvas, Color, Line

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Surface
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.fronts.kivy.widgets.text import note
from companion.views.blocks import Chart

_WIDEST_LEGEND = 0.45  # of the width
_MOST_POINTS = 60  # on a line; more could not be told apart, and are slow to draw
_LINE_WIDTH = 1.3  # hairs
_DASH = 4  # pixels, of the line that marks the limit

_Series = list[tuple[int, int]]  # a side's total after each round in which it has one


def _series_of(totals: Sequence[int | None]) -> _Series:
    return [(number, total) for number, total in enumerate(totals) if total is not None]


def _thinned(series: _Series) -> _Series:
    """Every so many of its points, and always the last."""
    stride = 1 + len(series) // _MOST_POINTS
    return series[:-1:stride] + series[-1:]


class ChartBlock(Surface):
    """A line for each side. Each ends in its name, so that colour is not needed to tell them apart."""

    def __init__(self, block: Chart, setting: Setting) -> None:
        super().__init__(size_hint_y=1 if setting.may_stretch else None)
        self._names = [note(name, theme.player(seat), lines=1) for name, seat in block.sides]
        height_of_names = sum(name.height for name in self._names)
        self.need_height(max(theme.close_up, height_of_names + theme.margin))
        self.paint(setting.fill)
        self._drawing = Canvas()
        self.canvas.add(self._drawing)
        for name in self._names:
            self.add_widget(name)
        self._redraw = once_a_frame(self._draw)
        self.bind(pos=self._redraw, size=self._redraw)

    def show(self, chart: Chart) -> None:
        self._limit = chart.limit
        self._all_series = [_series_of(totals) for totals in chart.totals]
        self._rounds = max(2, *map(len, chart.totals)) - 1
        totals = [total for series in self._all_series for _number, total in series]
        self._lowest = min(0, chart.limit or 0, *totals)
        self._highest = max(1, chart.limit or 0, *totals)
        self._redraw()

    def _level_of(self, total: int) -> float:
        """The height in the window at which a total is drawn."""
        room = self.height - 2 * theme.margin
        rise = room * (total - self._lowest) / (self._highest - self._lowest)
        return float(self.y + theme.margin + rise)

    def _draw(self, *_: object) -> None:
        widest_name = max(name.natural_width for name in self._names)
        legend_width = min(self.width * _WIDEST_LEGEND, widest_name)
        left = self.x + theme.margin
        width = self.width - legend_width - 2 * theme.margin - theme.tight
        self._drawing.clear()
        with self._drawing:
            if self._limit:
                level = self._level_of(self._limit)
                Color(*theme.muted)
                Line(points=[left, level, left + width, level], dash_length=_DASH, dash_offset=_DASH)
            for series, name in zip(self._all_series, self._names, strict=True):
                points = [
                    (left + width * number / self._rounds, self._level_of(total)) for number, total in _thinned(series)
                ]
                Color(*name.color)
                Line(points=points, width=_LINE_WIDTH * theme.hair)
        self._place_names(left + width + theme.gap, legend_width)

    def _place_names(self, left: float, width: float) -> None:
        """Puts each name as near to the end of its line as the others leave room for, from the lowest up."""
        last_totals = [series[-1][1] if series else 0 for series in self._all_series]
        ends = zip(map(self._level_of, last_totals), self._names, strict=True)
        floor = self.y + theme.tight
        for rank, (level, name) in enumerate(sorted(ends, key=itemgetter(0))):
            names_left = len(self._names) - rank
            ceiling = self.top - theme.tight - name.height * names_left
            bottom = max(floor, level - name.height / 2)
            name.pos = (left, min(ceiling, bottom))
            name.width = width
            floor = name.top
