"""One tile; and the line of play, drawn as it lies."""

import math
from collections.abc import Sequence

from kivy.graphics import Canvas, PopMatrix, PushMatrix, Rotate, Translate

from companion.fronts.kivy.drawing.drawn import Prominence, Setting
from companion.fronts.kivy.theme import Colour, theme
from companion.fronts.kivy.widgets.boxes import Surface
from companion.fronts.kivy.widgets.buttons import Tappable
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.fronts.kivy.widgets.text import WrappedText, note
from companion.fronts.kivy.widgets.tiles import TileView, draw_tile
from companion.table.pictures import DrawnTile, Tone
from companion.views.blocks import Line, TileFace

_REACH = 1.15  # tile widths from a tile's middle to beyond its corners
_SLIMMED = 0.93  # of its true size, so that neighbours show apart
_LINE_HEIGHT = 1.5  # of a close-up's side, where the line may not stretch
_LARGEST_HALF = 1.3  # of the theme's large tile, for a line of few tiles


def ring_of(tone: Tone) -> Colour | None:
    return None if tone is Tone.PLAIN else theme.signal(tone)


class TileBlock(Tappable):
    """A tile, perhaps with a caption above it."""

    def __init__(self, _block: TileFace, setting: Setting) -> None:
        super().__init__(size_hint=(None, None), pos_hint={"center_y": 0.5})
        self._setting = setting
        is_in_a_hand = setting.role is Prominence.IN_ITEM
        self.tile = TileView(theme.tile_small if is_in_a_hand else theme.tile)
        self._caption: WrappedText | None = None  # made when it is first needed
        self.add_widget(self.tile)
        self.bind(pos=self._arrange, size=self._arrange)

    def show(self, face: TileFace) -> None:
        self.label = "-".join(map(str, face.pips))
        self.action = self._setting.action(face.tap)
        self.tile.lay(face.pips, ring_of(face.tone), face.has_numerals)
        self._show_caption(face.caption)
        width, height = self.tile.size
        if self._caption and face.caption:
            caption_width = min(self._caption.natural_width + theme.tight, theme.close_up)
            width = max(width, caption_width)
            height += self._caption.height
        if face.tap:
            width = max(theme.touch, width + theme.tight)
            height = max(theme.touch, height)
        self.size = (width, height)
        self.size_hint_min_y = height
        self._arrange()

    def _show_caption(self, text: str) -> None:
        if text and self._caption is None:
            self._caption = note("", theme.text, lines=1, bold=True, halign="center")
            self.add_widget(self._caption)
        if self._caption:
            self._caption.text = text

    def _arrange(self, *_: object) -> None:
        caption = self._caption
        middle_x = self.x + self.width / 2
        if caption and caption.text:
            self.tile.center = (middle_x, self.y + (self.height - caption.height) / 2)
            caption.pos = (self.x, self.tile.top)
            caption.width = self.width
        else:
            self.tile.center = (middle_x, self.y + self.height / 2)


class LineBlock(Surface):
    """The line of play, drawn as it lies and as large as it fits."""

    def __init__(self, _block: Line, setting: Setting) -> None:
        super().__init__(size_hint_y=1 if setting.may_stretch else None)
        self.need_height(theme.touch if setting.may_stretch else _LINE_HEIGHT * theme.close_up)
        self.paint(setting.fill)
        self.tiles: tuple[DrawnTile, ...] = ()
        self._drawing = Canvas()
        self.canvas.add(self._drawing)
        self._redraw = once_a_frame(self._draw)
        self.bind(pos=self._redraw, size=self._redraw)

    def show(self, line: Line) -> None:
        self.tiles = line.tiles
        self._redraw()

    def _draw(self, *_: object) -> None:
        self._drawing.clear()
        if not self.tiles:
            return
        xs, ys = zip(*(tile.at for tile in self.tiles), strict=True)
        half = min(_LARGEST_HALF * theme.tile_large, _half_that_fits(xs, self.width), _half_that_fits(ys, self.height))
        if half <= 0:
            return
        middle_x = (max(xs) + min(xs)) / 2
        middle_y = (max(ys) + min(ys)) / 2
        ringed_last = sorted(self.tiles, key=lambda tile: tile.tone is not Tone.PLAIN)  # so that no ring is covered
        with self._drawing:
            for tile in ringed_last:
                x, y = tile.at
                rightwards = (x - middle_x) * half
                upwards = (middle_y - y) * half  # the table's y runs down the picture, and Kivy's runs up
                self._draw_turned(tile, rightwards, upwards, half * _SLIMMED)

    def _draw_turned(self, tile: DrawnTile, rightwards: float, upwards: float, half: float) -> None:
        """Draws a tile at its angle, that far from the middle of the block."""
        PushMatrix()
        Translate(self.x + self.width / 2 + rightwards, self.y + self.height / 2 + upwards)
        Rotate(angle=-math.degrees(tile.angle))
        draw_tile(tile.pips, -half, -half / 2, half, ring_of(tile.tone))
        PopMatrix()


def _half_that_fits(places: Sequence[float], room: float) -> float:
    """The side of a half, in pixels, at which tiles at these places along one axis just fit in the room."""
    span = max(places) - min(places) + 2 * _REACH
    return (room - theme.gap) / span
