"""A picture with its tiles outlined, and labels beside them."""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from kivy.graphics import Canvas, Color, Line, Rectangle, RoundedRectangle
from kivy.graphics.texture import Texture
from kivy.uix.stencilview import StencilView

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.theme import Colour, theme
from companion.fronts.kivy.widgets.boxes import Surface
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.fronts.kivy.widgets.text import lettered
from companion.look.labels import free_place
from companion.table.pictures import Outline, Picture, Point
from companion.views.blocks import Photo
from vision.arrays import Floats, Image

_HEIGHT = 1.2  # of a close-up's side, where it may not stretch
_TOP_ROW_FIRST = (0, 1, 1, 1, 1, 0, 0, 0)  # the texture's corners: OpenGL expects the bottom row first
_OUTLINE_WIDTH, _RING_WIDTH = 1.1, 2  # hairs
_SPOT_EXTENT = 1 / 8  # of the picture's long side, for an outline that is a single point
# As shares of a tile's extent.
_MARGIN_OF_ONE_TILE = 0.3  # in a close-up of it alone; several have a whole tile's margin, as a rule
_MARGIN_TO_TAP = 1.3  # round a tile that was too small to tap
_REACH = 0.6  # from its middle, within which a tap means that tile


def _colour(outline: Outline) -> Colour:
    if outline.seat is None:
        return theme.signal(outline.tone)
    return theme.player_on_photo(outline.seat)


def _extent(points: Sequence[Point] | Floats) -> float:
    """The longer side of the box round some points."""
    return float(np.ptp(points, axis=0).max())


def _size_of(image: Image) -> tuple[int, int]:
    height, width = image.shape[:2]
    return (width, height)


class PhotoBlock(Surface, StencilView):
    """A photo or a frame, or the part of it that matters. A tap near a tile is that tile's."""

    def __init__(self, _block: Photo, setting: Setting) -> None:
        super().__init__(size_hint_y=1 if setting.may_stretch else None)
        self.need_height(theme.touch if setting.may_stretch else _HEIGHT * theme.close_up)
        self.paint(theme.card)
        self._setting = setting
        self._photo = Photo(None)
        self._drawing = Canvas()
        self.canvas.add(self._drawing)
        self.image: Image | None = None
        self.outlines: Sequence[Outline] = ()
        self.label_boxes: list[Floats] = []
        self._texture: Texture | None = None
        self._redraw = once_a_frame(self._draw)
        self.bind(pos=self._redraw, size=self._redraw)

    def show(self, photo: Photo) -> None:
        picture, before = photo.picture, self._photo.picture
        self._photo = photo
        if picture is None:
            self.image = None
        elif before is None or picture.key != before.key:
            self._take_image(self._setting.pixels(picture))
        if picture and picture != before and self.image is not None:
            self._take_outlines(picture, self.image)
        self._redraw()

    def _take_image(self, image: Image | None) -> None:
        self.image = image
        if image is None:
            return
        if self._texture is None or tuple(self._texture.size) != _size_of(image):
            self._texture = Texture.create(_size_of(image), "rgba")
            self._texture.add_reload_observer(self._upload)  # Android may drop textures while the app is paused
        self._upload(self._texture)

    def _upload(self, texture: Texture) -> None:
        if self.image is not None:
            rgba = cv2.cvtColor(self.image, cv2.COLOR_BGR2RGBA)  # OpenGL ES has no BGR, and pads rows of three bytes
            texture.blit_buffer(rgba.reshape(-1).data, colorfmt="rgba")

    def _take_outlines(self, picture: Picture, image: Image) -> None:
        """Takes a picture's outlines, and chooses the part that is shown: its top left and bottom right corners."""
        self.outlines = picture.outlines
        self._picture_size = np.array(picture.size or _size_of(image), float)
        self._whole_part = (np.zeros(2), self._picture_size)
        shapes = [outline.points for outline in self.outlines if not outline.is_caption]
        if self._photo.zooms and shapes:
            margin = max(map(_extent, shapes)) or self._picture_size.max() * _SPOT_EXTENT
            if len(shapes) == 1 or self._photo.is_close:
                margin *= _MARGIN_OF_ONE_TILE
            self._whole_part = self._part_round(np.concatenate(shapes), margin)
        self._shown_part = self._whole_part

    def _part_round(self, points: Floats, margin: float) -> tuple[Floats, Floats]:
        """The corners of the part of the picture that holds some points, which are (n, 2), with a margin."""
        top_left = np.clip(points.min(0) - margin, 0, self._picture_size - 1)
        bottom_right = np.clip(points.max(0) + margin, top_left + 1, self._picture_size)
        return (top_left, bottom_right)

    def on_screen(self, points: Sequence[Point] | Floats) -> Floats:
        """Where points of the picture are drawn. Both are (n, 2); the picture's y runs down, and Kivy's runs up."""
        top_left, bottom_right = self._shown_part
        scale = (np.array(self.size) / (bottom_right - top_left)).min()
        from_middle = np.array(points) - (top_left + bottom_right) / 2
        placed: Floats = from_middle * (scale, -scale) + self.center
        return placed

    def _draw(self, *_: object) -> None:
        self._drawing.clear()
        if self.image is None:
            return
        with self._drawing:
            self._draw_image()
            for outline in self.outlines:
                self._draw_outline(outline)
            self._draw_labels()

    def _draw_image(self) -> None:
        """Draws all of it, for the view to cut off, so that a close-up fills the view whatever its shape."""
        corners = np.array([(0, 0), self._picture_size])
        (left, top), (right, bottom) = self.on_screen(corners).tolist()
        size = (right - left, top - bottom)
        Color(*theme.white)
        Rectangle(texture=self._texture, pos=(left, bottom), size=size, tex_coords=_TOP_ROW_FIRST)

    def _draw_outline(self, outline: Outline) -> None:
        points = self.on_screen(outline.points)
        Color(*_colour(outline))
        if outline.is_ring:
            middle = points.mean(0)
            farthest = float(np.linalg.norm(points - middle, axis=1).max())
            radius = max(theme.big_icon / 2, farthest)
            Line(circle=(*middle.tolist(), radius), width=_RING_WIDTH * theme.hair)
        elif not outline.is_caption:
            Line(points=points.ravel().tolist(), close=True, width=_OUTLINE_WIDTH * theme.hair, joint="bevel")

    def _box(self, outline: Outline) -> Floats:
        """The left, bottom, right and top of an outline on the screen."""
        points = self.on_screen(outline.points)
        return np.concatenate([points.min(0), points.max(0)])

    def _draw_labels(self) -> None:
        """Draws each label that can stand clear of the tiles and of the others. Captions have the first choice."""
        captions = [outline for outline in self.outlines if outline.is_caption]
        tiles = [outline for outline in self.outlines if not outline.is_caption]
        tile_boxes = [self._box(tile) for tile in tiles]
        self.label_boxes = []
        for outline in captions + tiles:
            if outline.label:
                self._draw_label(outline, tile_boxes + self.label_boxes)

    def _draw_label(self, outline: Outline, taken: list[Floats]) -> None:
        texture = lettered(outline.label, theme.small).texture
        width = texture.width + theme.gap
        height = texture.height
        room = (self.x, self.y, self.right, self.top)
        corner = free_place(self._box(outline), (width, height), taken, room)
        if corner is None:
            return
        left, bottom = corner
        self.label_boxes.append(np.array([left, bottom, left + width, bottom + height]))
        Color(*_colour(outline))
        RoundedRectangle(pos=corner, size=(width, height), radius=[theme.tight], segments=3)
        Color(*theme.ink)
        Rectangle(texture=texture, pos=(int(left + theme.tight), int(bottom)), size=texture.size)

    def on_touch_down(self, touch: Any) -> bool:
        if self.image is None or not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        tappable = [(outline, tap) for outline, tap in zip(self.outlines, self._photo.taps, strict=False) if tap]
        if not tappable:
            return False
        distances = [math.dist(self.on_screen(outline.points).mean(0), touch.pos) for outline, _tap in tappable]
        distance = min(distances)
        outline, tap = tappable[distances.index(distance)]
        extent = _extent(self.on_screen(outline.points))
        is_beside_the_tiles = distance > max(theme.touch, extent) * _REACH
        is_too_small_for_a_finger = 0 < extent < theme.big_icon
        if is_beside_the_tiles:
            self._shown_part = self._whole_part
        elif is_too_small_for_a_finger and self._shown_part is self._whole_part:
            self._shown_part = self._part_round(np.array(outline.points), _MARGIN_TO_TAP * _extent(outline.points))
        else:
            self._setting.send(tap)
        self._redraw()
        return True
