"""The players on their chairs round a table, where the core's plan puts them."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from kivy.core.window import Window
from kivy.graphics import Color, RoundedRectangle
from kivy.uix.layout import Layout
from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.drawn import Drawn, Prominence, Setting
from companion.fronts.kivy.drawing.tiles import ring_of
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.badges import BadgeDisc
from companion.fronts.kivy.widgets.boxes import Column, Container, Flow, Part, Ringed, Row, Scroll, ancestors, scroll_of
from companion.fronts.kivy.widgets.buttons import Tappable
from companion.fronts.kivy.widgets.icons import Icon
from companion.fronts.kivy.widgets.text import LINE_HEIGHT, WrappedText, note
from companion.fronts.kivy.widgets.tiles import TileView
from companion.look.table.seats import COLUMNS, Form, Furnishing, SeatingPlan, Spot
from companion.views.blocks import Button, Item, Seating

_TILE_SIDE = 0.074  # of the table's width, for a half of a tile in a hand
_HAND_SHARE = 1.25  # of the words' width, for the tiles beside them


class _DraggedBadge(BadgeDisc):
    """A badge that can be dragged to another chair. A finger that stays where it is taps the badge's own."""

    takes_drags = True

    def __init__(self, side: float, dropped: Callable[[float, float], object]) -> None:
        super().__init__(side)
        self._dropped = dropped

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        touch.grab(self)
        self._ghost = BadgeDisc(self.width).show(self.badge)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        if self._ghost.parent is None:
            Window.add_widget(self._ghost)
        self._ghost.center = self.to_window(*touch.pos)
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        Window.remove_widget(self._ghost)
        self._dropped(*self.to_window(*touch.pos))
        return True


def _name_size(furnishing: Furnishing) -> float:
    on_a_phone, on_a_tablet = {
        Furnishing.NAMES: (theme.body, theme.title),
        Furnishing.HANDS: (theme.body, theme.body),
        Furnishing.LINE: (theme.small, theme.body),
    }[furnishing]
    return on_a_tablet if theme.is_tablet else on_a_phone


def _least_height_of_a_hand(form: Form) -> float:
    """That of a name, points and a row of tiles; so that no chair moves as the hands come in."""
    head: float = (theme.body + theme.large) * LINE_HEIGHT + 2 * theme.tight + 2 * theme.hair
    return head if form is Form.WIDE else head + 2 * theme.icon + theme.tight


class Chair(Tappable, Ringed, Column):
    """One player: a badge and a name, and perhaps points and a hand. Each part is made when first needed."""

    def __init__(self, setting: Setting, form: Form, furnishing: Furnishing) -> None:
        is_narrow = form is Form.NARROW
        sideways = theme.hair * 2 if is_narrow else theme.tight + 2 * theme.hair
        padding = (sideways, theme.gap if furnishing is Furnishing.NAMES else theme.tight)
        super().__init__(fill=theme.card, spacing=0, padding=padding, size_hint_x=None, pos_hint={})
        self._setting, self._form, self._furnishing = setting, form, furnishing
        self.least_height = _least_height_of_a_hand(form) if furnishing is Furnishing.HANDS else theme.touch
        self.item = Item("")
        self._alignment = "center" if is_narrow else "left"
        self._name = WrappedText(
            "", _name_size(furnishing), lines=0 if is_narrow else 1, bold=True, halign=self._alignment
        )
        self._tiles: list[TileView] = []
        self._half = theme.tile_small
        self._buttons = Drawn()

    def show(self, item: Item) -> None:
        self.item, self.label = item, item.title
        self.action = self._setting.action(item.tap)
        colour = theme.player(item.seat or 0)
        self.ring = theme.player_on_photo(item.seat or 0) if item.icon else theme.clear
        self._name.text, self._name.color = item.title, colour
        badge = self._badge.show(item.badge) if item.badge else None
        held = self._show_buttons(item) or self._show_tiles(item)
        figures = self._show_figures(item)
        if self._form is Form.NARROW:
            self.hold([badge, self._name, *figures, held])
            return
        self._figures.hold(figures)
        self._words.hold([self._name, self._figures if figures else None])
        is_wide = self._form is Form.WIDE
        if held and is_wide:
            held.size_hint_x = _HAND_SHARE
        self._head.hold([badge, self._words, held if is_wide else None])
        above, below = self._spare_room
        self.hold([above, self._head, None if is_wide else held, below])

    def size_tiles(self, half: float) -> None:
        if half != self._half:
            self._half = half
            self._show_tiles(self.item)

    def _show_figures(self, item: Item) -> list[Widget]:
        parts: list[Widget] = []
        if item.value:
            self._value.text = item.value
            parts.append(self._value)
        if item.detail:
            self._detail.text = item.detail
            parts.append(self._detail)
        if item.icon:
            self._sign.name = item.icon
            parts.append(self._sign)
        return parts

    def _show_tiles(self, item: Item) -> Part:
        if not item.tiles:
            return None
        self._tiles += [TileView(is_upright=True) for _tile in item.tiles[len(self._tiles) :]]
        for view, face in zip(self._tiles, item.tiles, strict=False):
            view.half = self._half
            view.lay(face.pips, ring_of(face.tone), face.has_numerals)
        self._hand.hold(self._tiles[: len(item.tiles)])
        return self._hand

    def _show_buttons(self, item: Item) -> Part:
        if not item.buttons:
            return None
        buttons = self._buttons.update(item.buttons, self._setting.but(role=Prominence.IN_ITEM, may_stretch=False))
        for button in buttons:
            button.size_hint_x = 1
        self._button_row.hold(buttons)
        return self._button_row

    def _drop(self, x: float, y: float) -> None:
        """Tells which of the screen's chairs a badge was dropped on."""
        screen = scroll_of(self) or self.parent
        chairs = [chair for chair in screen.walk(restrict=True) if isinstance(chair, Chair)]
        under = next((chair for chair in chairs if chair.collide_point(*chair.to_widget(x, y))), None)
        if under is self and self.action:
            self.action()
        elif under:
            self._setting.send(self.item.drag, chairs.index(under))

    @cached_property
    def _badge(self) -> BadgeDisc:
        side = theme.icon + theme.tight
        if self._furnishing is Furnishing.NAMES:
            side = theme.touch + theme.icon if theme.is_tablet else theme.touch
        badge = _DraggedBadge(side, self._drop) if self.item.drag else BadgeDisc(side)
        badge.pos_hint = {"center_x": 0.5} if self._form is Form.NARROW else {"center_y": 0.5}
        return badge

    @cached_property
    def _value(self) -> WrappedText:
        size = theme.large if self._furnishing is Furnishing.HANDS else theme.title
        return WrappedText("", size, lines=1, bold=True, halign=self._alignment)

    @cached_property
    def _detail(self) -> WrappedText:
        return note("", halign=self._alignment)

    @cached_property
    def _sign(self) -> Icon:
        return Icon(colour=theme.highlight, side=theme.mark, pos_hint={"center_x": 0.5})

    @cached_property
    def _figures(self) -> Flow:
        return Flow()

    @cached_property
    def _spare_room(self) -> tuple[Widget, Widget]:
        return Widget(), Widget()

    @cached_property
    def _words(self) -> Column:
        return Column(spacing=0)

    @cached_property
    def _head(self) -> Row:
        return Row(spacing=theme.tight + 2 * theme.hair)

    @cached_property
    def _hand(self) -> Flow:
        return Flow(spacing=0)

    @cached_property
    def _button_row(self) -> Row:
        return Row(spacing=0)


class SeatingBlock(Container, Layout):
    """A felt in a wooden rim, with its chairs and what lies between them. It takes the height that is left in sight."""

    def __init__(self, block: Seating, setting: Setting) -> None:
        super().__init__(size_hint_y=None, height=0)
        self._plan = block.plan
        self._setting = setting.but(role=Prominence.ACTION, is_on_felt=True, may_stretch=True)
        self._chairs = [Chair(setting, spot.form, block.plan.furnishing) for spot in block.plan.chairs]
        self._middle = Drawn()
        self._scroll: Scroll | None = None
        self.own_height = 0.0  # without what it takes of the room that is left
        self.paint(theme.wood, theme.radius + theme.gap)
        with self.canvas.before:
            Color(*theme.felt)
            self._felt = RoundedRectangle(radius=[theme.radius + theme.tight])
        self.bind(pos=self._trigger_layout, size=self._trigger_layout, children=self._trigger_layout)

    def show(self, seating: Seating) -> None:
        for chair, item in zip(self._chairs, seating.items, strict=True):
            if chair.item != item:
                chair.show(item)
        self._fills_the_middle = not isinstance(seating.middle, Button)
        middle = self._middle.update([seating.middle] if seating.middle else [], self._setting)
        self.hold([*self._chairs, *middle])
        self._trigger_layout()

    def do_layout(self, *_: object) -> None:
        rim, plan = theme.tight + theme.hair, self._plan
        self._felt.pos = (self.x + rim, self.y + rim)
        self._felt.size = (self.width - 2 * rim, self.height - 2 * rim)
        inset = rim + theme.tight / 2
        half = round(min(theme.tile_large, max(theme.icon - 2 * theme.hair, _TILE_SIDE * self.width)))
        for chair, spot in zip(self._chairs, plan.chairs, strict=True):
            chair.x, chair.width = self._span(spot, inset)
            chair.size_tiles(half)
        heights = _row_heights(plan, [chair.height + theme.tight for chair in self._chairs], self._least_middle())
        self.own_height = sum(heights) + 2 * inset
        self.need_height(max(self.own_height, self._height_left()))
        spare = (self.height - 2 * inset - sum(heights)) / (plan.rows - 2)
        heights[1:-1] = [height + spare for height in heights[1:-1]]
        levels = [self.top - inset - depth for depth in accumulate(heights, initial=0)]
        for middle in self._middle.widgets:
            self._size_middle(middle, inset, height=levels[plan.middle.rows[0]] - levels[plan.middle.rows[1]])
        for part, spot in zip((*self._chairs, *self._middle.widgets), (*plan.chairs, plan.middle), strict=False):
            part.y = round((sum(levels[row] for row in spot.rows) - part.height) / 2)

    def _span(self, spot: Spot, inset: float) -> tuple[float, float]:
        """The left and the width of what stands on a spot."""
        left, right = (round(self.x + inset + (self.width - 2 * inset) * column / COLUMNS) for column in spot.columns)
        return (left + theme.tight / 2, max(1, right - left - theme.tight))

    def _least_middle(self) -> float:
        least = theme.close_up if self._plan.furnishing is Furnishing.LINE and not theme.is_cramped else 0
        return max([least, *(part.size_hint_min_y + theme.tight for part in self._middle.widgets)])

    def _size_middle(self, middle: Widget, inset: float, height: float) -> None:
        left, room = self._span(self._plan.middle, inset)
        middle.width = room if self._fills_the_middle else min(room, theme.close_up)
        middle.x = left + (room - middle.width) / 2
        if self._fills_the_middle:
            middle.height = math.floor(height - theme.tight)

    def _height_left(self) -> float:
        """What the other blocks leave in sight of the view that it scrolls in. Several tables leave each other none."""
        if self._scroll is None and (scroll := scroll_of(self)):
            self._scroll = scroll
            scroll.bind(height=self._trigger_layout)
            scroll.content.bind(height=self._trigger_layout)
        neighbours = self.parent.children if self.parent else ()
        is_alone = sum(isinstance(part, SeatingBlock) for part in neighbours) == 1
        if self._scroll is None or self._scroll.gives_way or not is_alone:
            return 0
        left, inner = self._scroll.height, self
        for holder in ancestors(self):
            if holder is self._scroll:
                break
            left -= sum(part.height + holder.spacing for part in holder.children if part is not inner)
            inner = holder
        return float(math.floor(left))


def _row_heights(plan: SeatingPlan, chair_heights: Sequence[float], least_middle: float) -> list[float]:
    heights = [0, *[least_middle / (plan.rows - 2)] * (plan.rows - 2), 0]
    for spot, height in zip(plan.chairs, chair_heights, strict=True):
        row, _end = spot.rows
        heights[row] = max(heights[row], height)
    return heights
