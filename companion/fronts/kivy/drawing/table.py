"""A table with its players, as the core has laid it out."""

from functools import cache

from kivy.graphics import Canvas, Color, Rectangle, RoundedRectangle
from kivy.utils import get_color_from_hex

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Surface
from companion.fronts.kivy.widgets.buttons import Tappable
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.fronts.kivy.widgets.text import lettered
from companion.fronts.kivy.widgets.tiles import draw_bare_tile
from companion.look.table.scene import Caption, Patch
from companion.views.blocks import DrawnTable

_colour = cache(get_color_from_hex)


class DrawnTableBlock(Tappable, Surface):
    def __init__(self, _block: DrawnTable, setting: Setting) -> None:
        super().__init__(size_hint_y=1 if setting.may_stretch else None)
        self._setting = setting
        self.need_height(theme.least_filler)
        self._drawing = Canvas()
        self.canvas.add(self._drawing)
        self._redraw = once_a_frame(self._draw)
        self.bind(pos=self._redraw, size=self._redraw)

    def show(self, table: DrawnTable) -> None:
        self.scene = table.scene
        self.label = table.label
        self.action = self._setting.action(table.tap)
        self._redraw()

    def _draw(self, *_: object) -> None:
        scene = self.scene
        width, height = scene.size
        if not self._setting.may_stretch:
            self.need_height(round(self.width * height / width))  # or the text under it would blur
        self._scale = max(1, min(self.width / width, self.height / height))
        self._drawing.clear()
        with self._drawing:
            for patch in scene.patches:
                self._draw_patch(patch)
            for tile in scene.tiles:
                draw_bare_tile(
                    tile.pips, self._at(*tile.at), tile.half * self._scale, tile.is_upright, scene.has_numerals
                )
            for caption in scene.captions:
                self._draw_caption(caption)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the scene is in the window. The scene's y runs down, and Kivy's runs up."""
        width, height = self.scene.size
        middle_x, middle_y = self.x + self.width / 2, self.y + self.height / 2
        return (middle_x + (x - width / 2) * self._scale, middle_y - (y - height / 2) * self._scale)

    def _draw_patch(self, patch: Patch) -> None:
        box, scale = patch.box, self._scale
        Color(*_colour(patch.colour))
        size = (box.width * scale, box.height * scale)
        RoundedRectangle(pos=self._at(box.left, box.bottom), size=size, radius=[patch.radius * scale])

    def _draw_caption(self, caption: Caption) -> None:
        texture = lettered(caption.text, max(1, round(caption.size * self._scale))).texture
        x, y = self._at(*caption.at)
        Color(*_colour(caption.colour))
        Rectangle(texture=texture, pos=(round(x - texture.width / 2), round(y - texture.height / 2)), size=texture.size)
