"""Totals, as large as the room allows."""

import math

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.drawing.score_tile import ScoreTile
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Grid
from companion.fronts.kivy.widgets.text import LINE_HEIGHT
from companion.views.blocks import Totals

_MOST_IN_A_COLUMN = 3
_COMPACT_ABREAST, _MOST_COMPACT_ABREAST = 3, 4  # the second, where there are more than four
_LEAST_FIGURES = 2  # that a total has room for, so that it keeps its size from 0 on
_LEAST_COMPACT_WIDTH = 1.6  # fingertips
_COMPACT_TABLET_HEIGHT = 1.7


class ScoresBlock(Grid):
    """A tile for each side."""

    def __init__(self, block: Totals, setting: Setting) -> None:
        if block.are_past:
            setting = setting.but(totals={})
        self._tiles = [ScoreTile(side, setting) for side in block.sides]
        columns = 1 if len(self._tiles) <= _MOST_IN_A_COLUMN else 2
        super().__init__(columns=columns, spacing=theme.tight if block.is_compact else theme.spacing)
        self._is_compact = block.is_compact
        self.size_hint_y = 1 if setting.may_stretch and not block.is_compact else None
        is_enlarged = theme.has_few_lines and not theme.is_short and not block.is_compact
        total_size = theme.huge if is_enlarged else theme.title
        name_over_total = (theme.small + total_size) * LINE_HEIGHT + theme.gap
        self._least_tile = max(theme.touch, name_over_total)
        if theme.is_tablet:
            self._least_tile = max(self._least_tile, _COMPACT_TABLET_HEIGHT * theme.touch)
        self.fit(0)
        self.hold(self._tiles)
        self.fbind("width", self._count_columns)

    def show(self, block: Totals) -> None:
        most_figures = max((len(str(side.total)) for side in block.sides), default=0)
        for tile, side in zip(self._tiles, block.sides, strict=True):
            tile.show(side, max(_LEAST_FIGURES, most_figures))

    def fit(self, room: float) -> None:
        """Sizes the tiles to fill that height, if they can still be read."""
        rows = math.ceil(len(self._tiles) / self.cols)
        _across, spacing = self.spacing
        filling_height = math.floor((room + spacing) / rows - spacing)
        for tile in self._tiles:
            tile.need_height(max(self._least_tile, filling_height))

    def _count_columns(self, *_: object) -> None:
        """Spreads compact tiles evenly over as few rows as hold them."""
        count = len(self._tiles)
        if not self._is_compact or not count:
            return
        most_abreast = _COMPACT_ABREAST
        if count > _MOST_COMPACT_ABREAST:
            fitting = int(self.width / (_LEAST_COMPACT_WIDTH * theme.touch))
            most_abreast = min(_MOST_COMPACT_ABREAST, max(2, fitting))
        rows = math.ceil(count / most_abreast)
        self.cols = math.ceil(count / rows)
