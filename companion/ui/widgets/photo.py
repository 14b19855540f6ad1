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
from kivy.graphics import Color, Line, Rectangle, RoundedRectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.widgets.basics import Action, paint
from vision.arrays import Floats, Image
from vision.reading import Point

SHOWN_SIDE = 1280


@dataclass(frozen=True)
class Mark:
    points: Sequence[Point]  # an outline, or one place
    colour: theme.Colour
    label: str = ""
    is_ringed: bool = False
    action: Action | None = None
    is_caption: bool = False  # only the label, above the points


@lru_cache(256)
def _lettering(text: str, size: int) -> CoreLabel:
    label = CoreLabel(text=text, font_size=size, bold=True)
    label.refresh()
    return label


class PhotoView(Widget):
    def __init__(self, **more: Any) -> None:
        super().__init__(**more)
        paint(self, theme.CARD)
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
                margin = self._size.max() * 0.07
                self._low = np.clip(points.min(0) - margin, 0, self._size - 1)
                self._high = np.clip(points.max(0) + margin, self._low + 1, self._size)
            if self._texture is None or tuple(self._texture.size) != image.shape[1::-1]:
                self._texture = Texture.create(image.shape[1::-1], "rgba")
                self._texture.add_reload_observer(self._upload)
            self._upload(self._texture)
        self._redraw()
        return self

    def _upload(self, texture: Texture) -> None:
        if self.image is not None:
            # Four bytes a pixel: OpenGL ES has no BGR, and pads rows of three.
            texture.blit_buffer(cv2.cvtColor(self.image, cv2.COLOR_BGR2RGBA).reshape(-1).data, colorfmt="rgba")

    def on_screen(self, points: Sequence[Point] | Floats) -> Floats:
        scale = (np.array(self.size) / (self._high - self._low)).min()
        placed: Floats = (np.array(points) - (self._low + self._high) / 2) * (scale, -scale) + self.center
        return placed

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        if self.image is None:
            return
        (left, top), (right, bottom) = self.on_screen([self._low, self._high]).tolist()
        (u0, v0), (u1, v1) = self._low / self._size, self._high / self._size
        with self.canvas:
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
        if not mark.label:
            return
        points = self.on_screen(mark.points)
        size = (
            dp(13) if mark.is_caption or mark.is_ringed else min(dp(17), max(dp(9), np.ptp(points, axis=0).max() / 5))
        )
        texture = _lettering(mark.label, int(size)).texture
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
        placed = [(self.on_screen(mark.points), mark.action) for mark in self.marks if mark.action]
        reach = [(math.dist(p.mean(0), touch.pos), max(theme.TOUCH, np.ptp(p, axis=0).max()) / 2, a) for p, a in placed]
        hits = [(distance, action) for distance, radius, action in reach if distance <= radius]
        if hits:
            App.get_running_app().guarded(min(hits, key=lambda hit: hit[0])[1])
        return bool(hits)
