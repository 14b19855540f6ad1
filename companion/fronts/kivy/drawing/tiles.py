"""One tile; and the line of play, drawn as it lies."""

import math
from functools import cached_property

from kivy.clock import Clock
from kivy.graphics import Canvas, PopMatrix, PushMatrix, Rotate, Translate

from companion.fronts.kivy.drawing.drawn import Prominence, Setting
from companion.fronts.kivy.theme import Colour, theme
from companion.fronts.kivy.widgets.boxes import Surface
from companion.fronts.kivy.widgets.buttons import Tappable
from companion.fronts.kivy.widgets.text import WrappedText, note
from companion.fronts.kivy.widgets.tiles import TileView, draw_tile
from companion.table.pictures import DrawnTile, Tone
from companion.views.blocks import Line, TileFace

_REACH = 1.15  # tile widths from a tile's middle to beyond its corners
_SLIMMED = 0.93  # so that neighbours show apart


def _ring(tone: Tone) -> Colour | None:
    return None if tone is Tone.PLAIN else theme.signal(tone)


class TileBlock(Tappable):
    """Its caption stands above it."""

    def __init__(self, _block: TileFace, setting: Setting) -> None:
        super().__init__(size_hint=(None, None), pos_hint={"center_y": 0.5})
        self._setting, self.tile = (
            setting,
            TileView(theme.tile_small if setting.role is Prominence.IN_ITEM else theme.tile),
        )
        self._has_caption = False
        self.add_widget(self.tile)
        self.bind(pos=self._arrange, size=self._arrange)

    @cached_property
    def _caption(self) -> WrappedText:
        self.add_widget(caption := note("", theme.text, lines=1, bold=True, halign="center"))
        return caption

    def show(self, face: TileFace) -> None:
        self.label, self.action = "-".join(map(str, face.pips)), self._setting.action(face.tap)
        width, height = self.tile.lay(face.pips, _ring(face.tone), face.has_numerals).size
        self._has_caption |= bool(face.caption)
        if self._has_caption:
            self._caption.text = face.caption
        if face.caption:
            width = max(width, min(self._caption.natural_width + theme.tight, theme.close_up))
            height += self._caption.height
        self.size = (max(theme.touch, width + theme.tight), max(theme.touch, height)) if face.tap else (width, height)
        self.size_hint_min_y = self.height
        self._arrange()

    def _arrange(self, *_: object) -> None:
        above = self._caption.height if self._has_caption and self._caption.text else 0
        self.tile.center = (self.x + self.width / 2, self.y + (self.height - above) / 2)
        if above:
            self._caption.pos, self._caption.width = (self.x, self.tile.top), self.width


class LineBlock(Surface):
    def __init__(self, _block: Line, setting: Setting) -> None:
        super().__init__(size_hint_y=1 if setting.may_stretch else None)
        self.need_height(theme.touch if setting.may_stretch else 1.5 * theme.close_up)
        self.paint(setting.fill)
        self._drawing, self.tiles = Canvas(), tuple[DrawnTile, ...]()
        self.canvas.add(self._drawing)
        self._redraw = Clock.create_trigger(self._draw, -1)
        self.bind(pos=self._redraw, size=self._redraw)

    def show(self, line: Line) -> None:
        self.tiles = line.tiles
        self._redraw()

    def _draw(self, *_: object) -> None:
        self._drawing.clear()
        if not self.tiles:
            return
        xs, ys = zip(*(tile.at for tile in self.tiles), strict=True)
        spans = [max(along) - min(along) + 2 * _REACH for along in (xs, ys)]
        half = min(
            1.3 * theme.tile_large, *((room - theme.gap) / span for room, span in zip(self.size, spans, strict=True))
        )
        middle = ((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2)
        with self._drawing:
            for tile in sorted(self.tiles, key=lambda tile: tile.tone is not Tone.PLAIN) if half > 0 else ():
                PushMatrix()
                # The table's y runs down the picture, and Kivy's runs up.
                x, y = (tile.at[0] - middle[0]) * half, (middle[1] - tile.at[1]) * half
                Translate(self.x + self.width / 2 + x, self.y + self.height / 2 + y)
                Rotate(angle=-math.degrees(tile.angle))
                draw_tile(tile.pips, -half * _SLIMMED, -half * _SLIMMED / 2, half * _SLIMMED, _ring(tile.tone))
                PopMatrix()
