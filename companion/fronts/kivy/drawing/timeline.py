"""A slider over the steps of a replay, with bars for the side that stood to win."""

from typing import Any

from kivy.graphics import Canvas, Color, Rectangle, RoundedRectangle

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.theme import Colour, theme
from companion.fronts.kivy.widgets.boxes import Surface
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.fronts.kivy.widgets.text import WrappedText
from companion.table.pictures import Tone
from companion.views.blocks import Timeline

_BAR_WIDTH = 0.72  # of a step's
_HEIGHT_OF_A_GRAPH = 1.4  # fingertips


class TimelineBlock(Surface):
    """The first side's name stands above the bars that rise, and the second's under those that fall."""

    takes_drags = True  # so a view that scrolls hands it a touch at once

    def __init__(self, block: Timeline, setting: Setting) -> None:
        super().__init__(size_hint_y=None)
        self._send = setting.send
        self._names = [
            WrappedText(name, theme.smallest, theme.player(seat), 1, bold=True) for name, seat in block.sides
        ]
        self.need_height(theme.touch * (_HEIGHT_OF_A_GRAPH if block.sides else 1))
        self.paint(setting.fill)
        self._drawing = Canvas()
        self.canvas.add(self._drawing)
        for name in self._names:
            self.add_widget(name)
        self._redraw = once_a_frame(self._draw)
        self.bind(pos=self._redraw, size=self._redraw)

    def show(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._redraw()

    @property
    def _pitch(self) -> float:
        return float((self.width - 2 * theme.margin) / (self.timeline.last + 1))

    def x_of(self, step: int) -> float:
        return float(self.x + theme.margin + (step + 0.5) * self._pitch)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        touch.grab(self)
        self._slide_to(touch.x)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is self:
            self._slide_to(touch.x)
        return touch.grab_current is self

    def on_touch_up(self, touch: Any) -> bool:
        touch.ungrab(self)
        return False

    def _slide_to(self, x: float) -> None:
        step = max(0, min(self.timeline.last, round((x - self.x_of(0)) / self._pitch)))
        if step != self.timeline.at:
            self._send(self.timeline.tap, step)

    def _draw(self, *_: object) -> None:
        timeline, track = self.timeline, self.y + self.height / 2
        name_height = max((name.height for name in self._names), default=0)
        for name, bottom in zip(self._names, (self.top - name_height, self.y), strict=False):
            name.pos = (self.x + theme.margin, bottom)
            name.width = self.width - 2 * theme.margin
        tallest = self.height / 2 - name_height
        self._drawing.clear()
        with self._drawing:
            for step, level in enumerate(timeline.levels):
                _name, seat = timeline.sides[0 if level > 0 else 1]
                Color(*theme.player(seat))
                width = _BAR_WIDTH * self._pitch
                bottom = min(track, track + level * tallest)
                Rectangle(pos=(self.x_of(step) - width / 2, bottom), size=(width, abs(level) * tallest))
            self._draw_pill(theme.muted, self.x + self.width / 2, self.width - 2 * theme.margin, 2 * theme.hair)
            self._draw_knob(self.x_of(timeline.at), max(theme.icon, 2 * tallest - theme.margin))
            for mark in timeline.marks:
                side = theme.gap + theme.tight / 2
                is_square = mark.tone is Tone.FAULT
                self._draw_pill(theme.ink, self.x_of(mark.at), side + 3 * theme.hair, side + 3 * theme.hair, is_square)
                self._draw_pill(theme.signal(mark.tone), self.x_of(mark.at), side, side, is_square)

    def _draw_knob(self, x: float, height: float) -> None:
        self._draw_pill(self.fill, x, theme.mark + theme.tight, height + theme.gap + theme.tight)
        self._draw_pill(theme.text, x, theme.mark, height + theme.gap)

    def _draw_pill(self, colour: Colour, x: float, width: float, height: float, is_square: bool = False) -> None:
        """Draws a box on the track, with its middle at x."""
        Color(*colour)
        corner = (x - width / 2, self.y + (self.height - height) / 2)
        RoundedRectangle(pos=corner, size=(width, height), radius=[0 if is_square else min(width, height) / 2])
