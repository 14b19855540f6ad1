"""Blocks that hold blocks."""

from collections.abc import Sequence
from typing import Any

from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.drawn import Drawn, Setting
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Column, Flow, Grid, Row
from companion.views.blocks import Arrangement, Block, Group, Item, TileFace


class Stack(Column):
    """Blocks, one under another."""

    def __init__(self, setting: Setting, **more: Any) -> None:
        super().__init__(**more)
        self.setting = setting
        self.drawn = Drawn()

    def stack(self, blocks: Sequence[Block]) -> None:
        """Shows these blocks. Where most are the rows of a list, they stand closer."""
        items = [block for block in blocks if isinstance(block, Item)]
        is_a_list = len(items) > len(blocks) / 2
        self.spacing = theme.tight if is_a_list else theme.spacing
        self.hold(self.drawn.update(blocks, self.setting))


class _ColumnBlock(Stack):
    def show(self, group: Group) -> None:
        self.stack(group.blocks)


class _RowBlock(Row):
    def __init__(self, setting: Setting) -> None:
        super().__init__(is_even=True, spacing=theme.tight)
        self._setting = setting
        self._drawn = Drawn()

    def show(self, group: Group) -> None:
        abreast = len(group.blocks)
        self.spacing = theme.tight if abreast > 2 else theme.gap
        self.hold(self._drawn.update(group.blocks, self._setting.but(abreast=abreast)))


class _GridBlock(Grid):
    def __init__(self, setting: Setting) -> None:
        super().__init__(columns=2, spacing=theme.spacing)
        self._setting = setting.but(abreast=2)
        self._drawn = Drawn()

    def show(self, group: Group) -> None:
        self.hold(self._drawn.update(group.blocks, self._setting))


class _FlowBlock(Flow):
    def __init__(self, group: Group, setting: Setting) -> None:
        have_own_margins = all(isinstance(block, TileFace) and block.tap for block in group.blocks)
        super().__init__(spacing=0 if have_own_margins else theme.tight)
        self._setting = setting.but(abreast=0)
        self._drawn = Drawn()

    def show(self, group: Group) -> None:
        self.hold(self._drawn.update(group.blocks, self._setting))
        self._trigger_layout()  # a word may have become longer


def draw_group(group: Group, setting: Setting) -> Widget:
    """Makes the widget that suits a group's arrangement."""
    inside = setting.but(may_stretch=False)
    match group.arrangement:
        case Arrangement.COLUMN:
            return _ColumnBlock(inside)
        case Arrangement.CARD:
            return _ColumnBlock(inside.but(is_on_card=True), fill=theme.card, padding=(theme.margin, theme.gap))
        case Arrangement.ROW:
            return _RowBlock(inside)
        case Arrangement.GRID:
            return _GridBlock(inside)
        case Arrangement.FLOW:
            return _FlowBlock(group, inside)
