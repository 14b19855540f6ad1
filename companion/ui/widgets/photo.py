"""A picture with its tiles outlined and labelled."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from kivy.app import App
from kivy.clock import Clock
from kivy.core.text import Label as CoreLabel
from kivy.graphics import Canvas, Color, Line, Rectangle, RoundedRectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.stencilview import StencilView

from companion.flows.pictures import Outline, Picture, Tone
from companion.ui import theme
from companion.ui.widgets.basics import Action, paint
from vision.arrays import Floats, Image
from vision.reading import Point

_LEGIBLE = dp(40)


@dataclass(frozen=True)
class Mark:
    points: Sequence[Point]  # an outline, or one place
    colour: theme.Colour
    label: str = ""
    is_ringed: bool = False
    action: Action | None = None
    is_caption: bool = False  # only the label, above the points
    short_label: str = ""  # for a tile that shows too small for the label


TONES = {Tone.GOOD: theme.GOOD, Tone.DOUBT: theme.GOLD, Tone.FAULT: theme.BAD, Tone.PLAIN: theme.MUTED}


def mark_of(outline: Outline, action: Action | None = None) -> Mark:
    colour = TONES[outline.tone] if isinstance(outline.tone, Tone) else theme.PLAYERS[outline.tone]
    return Mark(outline.points, colour, outline.label, outline.is_ring, action, outline.is_caption)


@lru_cache(256)
def _lettering(text: str, size: int) -> CoreLabel:
    label = CoreLabel(text=text, font_size=size, bold=True)
    label.refresh()
    return label


class PhotoView(StencilView):
    def __init__(self, **more: Any) -> None:
        super().__init__(**more)
        paint(self, theme.CARD)
        self._drawing = Canvas()
        self.canvas.add(self._drawing)
        self.image: Image | None = None
        self.marks: Sequence[Mark] = ()
        self._texture: Texture | None = None
        self._redraw = Clock.create_trigger(self._draw, -1)
        self.bind(pos=self._redraw, size=self._redraw)

    def show(
        self, image: Image | None, marks: Sequence[Mark] = (), size: Sequence[int] | None = None, zoom: bool = False
    ) -> "PhotoView":
        """Marks are in the pixels of a picture of `size`. `zoom` closes in on them."""
        self.image, self.marks = image, marks
        if image is not None:
            self._size = np.array(size or image.shape[1::-1], float)
            self._low, self._high = np.zeros(2), self._size
            if zoom and marks:
                points = np.array([point for mark in marks for point in mark.points])
                self._frame(
                    points, 0.8 * max(np.ptp(mark.points, axis=0).max() for mark in marks if not mark.is_caption)
                )
            self._whole = (self._low, self._high)
            if self._texture is None or tuple(self._texture.size) != image.shape[1::-1]:
                self._texture = Texture.create(image.shape[1::-1], "rgba")
                self._texture.add_reload_observer(self._upload)
            self._upload(self._texture)
        self._redraw()
        return self

    def present(self, picture: Picture | None, zoom: bool = False) -> "PhotoView":
        if picture is None:
            return self.show(None)
        return self.show(picture.image, [mark_of(outline) for outline in picture.outlines], picture.size, zoom)

    def _frame(self, points: Floats, margin: float) -> None:
        self._low = np.clip(points.min(0) - margin, 0, self._size - 1)
        self._high = np.clip(points.max(0) + margin, self._low + 1, self._size)

    def _upload(self, texture: Texture) -> None:
        if self.image is not None:
            # Four bytes a pixel: OpenGL ES has no BGR, and pads rows of three.
            texture.blit_buffer(cv2.cvtColor(self.image, cv2.COLOR_BGR2RGBA).reshape(-1).data, colorfmt="rgba")

    def on_screen(self, points: Sequence[Point] | Floats) -> Floats:
        scale = (np.array(self.size) / (self._high - self._low)).min()
        placed: Floats = (np.array(points) - (self._low + self._high) / 2) * (scale, -scale) + self.center
        return placed

    def _draw(self, *_: object) -> None:
        self._drawing.clear()
        if self.image is None:
            return
        (left, top), (right, bottom) = self.on_screen(np.array([self._low, self._high])).tolist()
        (u0, v0), (u1, v1) = self._low / self._size, self._high / self._size
        with self._drawing:
            Color(1, 1, 1)
            corners = (u0, v1, u1, v1, u1, v0, u0, v0)
            Rectangle(texture=self._texture, pos=(left, bottom), size=(right - left, top - bottom), tex_coords=corners)
            for mark in self.marks:
                self._draw_outline(mark)
            for mark in self.marks:
                self._draw_label(mark)

    def _draw_outline(self, mark: Mark) -> None:
        points = self.on_screen(mark.points)
        Color(*mark.colour)
        if mark.is_ringed:
            radius = max(dp(18), float(np.linalg.norm(points - points.mean(0), axis=1).max()))
            Line(circle=(*points.mean(0).tolist(), radius), width=dp(2))
        elif not mark.is_caption:
            Line(points=points.ravel().tolist(), close=True, width=dp(1.1), joint="bevel")

    def _draw_label(self, mark: Mark) -> None:
        points = self.on_screen(mark.points)
        extent, is_free = np.ptp(points, axis=0).max(), mark.is_caption or mark.is_ringed
        label = mark.short_label if mark.short_label and extent < _LEGIBLE else mark.label
        if not label or not self.collide_point(*points.mean(0).tolist()):
            return
        texture = _lettering(label, int(dp(13) if is_free else min(dp(17), max(dp(9), extent / 5)))).texture
        x, y = (points.mean(0) - np.array(texture.size) / 2).tolist()
        if mark.is_caption:
            y = min(points[:, 1].max() + dp(3), self.top - texture.height)
        x = min(max(x, self.x + dp(3)), self.right - texture.width - dp(3))
        Color(*mark.colour)
        RoundedRectangle(pos=(x - dp(2), y), size=(texture.width + dp(4), texture.height), radius=[dp(4)], segments=3)
        Color(*theme.INK)
        Rectangle(texture=texture, pos=(int(x), int(y)), size=texture.size)

    def on_touch_down(self, touch: Any) -> bool:
        if self.image is None or not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        tappable = [(self.on_screen(mark.points), mark) for mark in self.marks if mark.action]
        if not tappable:
            return False
        points, mark = min(tappable, key=lambda pair: math.dist(pair[0].mean(0), touch.pos))
        extent, distance = np.ptp(points, axis=0).max(), math.dist(points.mean(0), touch.pos)
        if distance > max(theme.TOUCH, extent) * 0.6:
            self._low, self._high = self._whole
        elif extent < _LEGIBLE and self._low is self._whole[0]:
            # Too small to tell from its neighbours with a finger: close in first.
            self._frame(np.array(mark.points), 1.3 * np.ptp(mark.points, axis=0).max())
        else:
            App.get_running_app().guarded(mark.action)
        self._redraw()
        return True
