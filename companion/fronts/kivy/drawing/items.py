"""Buttons, and the rows of lists."""

from dataclasses import replace
from functools import cached_property

from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.drawn import Drawn, Prominence, Setting
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.badges import BadgeDisc
from companion.fronts.kivy.widgets.boxes import Column, Flow, Part, Row
from companion.fronts.kivy.widgets.buttons import IconButton, Tappable, Toggle, WordButton
from companion.fronts.kivy.widgets.icons import Icon, PictureView
from companion.fronts.kivy.widgets.lists import Grip, LongList
from companion.fronts.kivy.widgets.text import LINE_HEIGHT, WrappedText, note
from companion.views.blocks import Accessory, Button, Item, Listing, Look

_FEW_LETTERS = 5  # of a value that is a figure, and not a word
_PICTURE_SHARE = 0.65  # of the words' width
_USUAL_LOOKS = {
    Prominence.MAIN: Look.MAIN,
    Prominence.ACTION: Look.CARD,
    Prominence.TOOL: Look.QUIET,
    Prominence.IN_ITEM: Look.QUIET,
}  # of a button that asks for none


def draw_button(block: Button, setting: Setting) -> Widget:
    """Makes a button's widget, with its word or with its icon alone."""
    if block.is_icon_only:
        return _IconButtonBlock(setting)
    return _ButtonBlock(block, setting)


class _IconButtonBlock(IconButton):
    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self._setting = setting

    def show(self, block: Button) -> None:
        self.offer(block.label, self._setting.action(block.tap, block.pick), block.icon)


class _ButtonBlock(WordButton):
    def __init__(self, block: Button, setting: Setting) -> None:
        match setting.role:
            case Prominence.MAIN:
                height = theme.touch if theme.is_cramped else theme.main_button
                super().__init__(theme.title, least_height=height, lines=1)
            case Prominence.ACTION:
                super().__init__(is_stacked=True)
            case Prominence.IN_ITEM:
                super().__init__(is_stacked=True, lines=1)
            case Prominence.TOOL:
                super().__init__(min(theme.small, theme.mark), lines=1)  # the title needs the room
            case Prominence.USUAL if setting.abreast > 2:
                super().__init__(theme.small, is_stacked=bool(block.icon))
            case Prominence.USUAL if setting.abreast == 2 and block.icon:
                super().__init__(theme.small)
            case Prominence.USUAL:
                super().__init__(theme.body)
        self._setting = setting
        if setting.role in (Prominence.TOOL, Prominence.IN_ITEM):
            self.size_hint_x = None

    def show(self, block: Button) -> None:
        look = block.look
        if look is Look.PLAIN:
            look = _USUAL_LOOKS.get(self._setting.role, look)
        self.seat = block.seat
        has_no_room = self._setting.role is Prominence.TOOL and theme.is_narrow  # the word says more than the icon
        self.offer(block.label, self._setting.action(block.tap, block.pick), look, "" if has_no_room else block.icon)


class _Figure(Row):
    """A line of an item: a name, and a number at its right."""

    def __init__(self, size: float) -> None:
        self.name = WrappedText()
        self.figure = WrappedText("", size, theme.highlight, lines=1, bold=True).hug()
        super().__init__(self.name, self.figure)


class ItemBlock(Tappable, Row):
    """A row of a list: an emblem, then its words, then its value and controls. Each part is made when first needed."""

    def __init__(self, block: Item | None, setting: Setting) -> None:
        """With no block, it is a row of a long list."""
        super().__init__(fill=setting.fill)
        self._setting = setting
        self._inside = setting.but(role=Prominence.IN_ITEM)
        self._title = WrappedText()
        self._words = Column(spacing=0, padding=(0, theme.tight))
        self._emblem = Drawn()
        self._tiles = Drawn()
        self._buttons = Drawn()
        self._figures: list[_Figure] = []
        self._figure_size = theme.title if block else theme.body

    def show(self, item: Item) -> None:
        self._item = item
        self.label = item.title
        self.action = self._setting.action(item.tap, item.pick)
        self._show_words(item)
        self.hold([*self._show_start(item), self._words, *self._show_end(item)])
        self.spacing = theme.tight if item.buttons else theme.wide_spacing
        ends_in_a_control = item.drag or item.buttons  # which has a margin of its own
        right = 0 if ends_in_a_control else theme.margin
        above_and_below = theme.tight if item.lines or item.picture else 0
        self.padding = (theme.tight if item.picture else theme.margin, above_and_below, right, above_and_below)
        self.least_height = self._least_height_for(item)
        self.need_height(self.minimum_height)

    def _least_height_for(self, item: Item) -> float:
        is_a_hand = item.seat is not None and (item.value or item.buttons)
        if is_a_hand:  # it keeps the height of its buttons, also while it has a remark or tiles in their place
            return theme.icon + theme.tight + theme.small * LINE_HEIGHT + 2 * theme.gap
        return theme.list_row if self.action else theme.touch

    def _show_words(self, item: Item) -> None:
        if item.ending is Accessory.PICKER and item.detail:  # what has been chosen matters more than what it is
            particulars = self._show_particulars(replace(item, detail=item.title))
            title = self._show_title(replace(item, title=item.detail))
            self._words.hold([*particulars, title])
        else:
            self._words.hold([self._show_title(item), *self._show_particulars(item)])

    def _show_title(self, item: Item) -> Widget:
        title = self._title
        is_a_player = item.seat is not None
        has_particulars = bool(item.detail or item.value or item.tiles or item.lines)
        title.text = item.title
        title.color = theme.text if item.seat is None else theme.player(item.seat)
        title.bold = has_particulars or is_a_player
        title.wanted_size = theme.title if item.emblem and item.detail else theme.body
        if is_a_player and item.buttons:
            title.lines = 1
            title.height = title.wanted_size * LINE_HEIGHT
        else:
            title.lines = 0
        return title

    def _show_particulars(self, item: Item) -> list[Part]:
        """Fills in and returns what stands under the title."""
        parts: list[Part] = []
        if item.detail:
            self._detail.text = item.detail
            parts.append(self._detail)
        if item.tiles:
            self._hand.hold(self._tiles.update(item.tiles, self._inside))
            parts.append(self._hand)
        while len(self._figures) < len(item.lines):
            self._figures.append(_Figure(self._figure_size))
        for row, (name, figure) in zip(self._figures, item.lines, strict=False):
            row.name.text = name
            row.figure.text = figure
            parts.append(row)
        return parts

    def _show_start(self, item: Item) -> list[Widget]:
        """Fills in and returns what stands before the words."""
        if item.emblem:
            return self._emblem.update([item.emblem], self._setting)
        if item.picture:
            return [self._picture.show(item.picture)]
        if item.badge:
            return [self._badge.show(item.badge)]
        if not item.icon:
            return []
        self._icon.name = item.icon
        self._icon.colour = theme.highlight if item.seat is None else self._title.color
        return [self._icon]

    def _show_end(self, item: Item) -> list[Part]:
        """Fills in and returns what stands after the words."""
        parts: list[Part] = []
        if item.value:
            is_a_figure = len(item.value) <= _FEW_LETTERS and any(map(str.isdigit, item.value))
            self._value.wanted_size = theme.large if is_a_figure else theme.body
            self._value.text = item.value
            self._value.width = min(self._value.natural_width, theme.close_up)
            parts.append(self._value)
        if item.buttons:
            self._button_row.hold(self._buttons.update(item.buttons, self._inside))
            self._button_row.width = self._button_row.natural_width
            parts.append(self._button_row)
        if item.ending in (Accessory.ON, Accessory.OFF):
            self._switch.is_on = item.ending is Accessory.ON
            parts.append(self._switch)
        elif item.ending is not Accessory.NONE:
            self._accessory.name = str(item.ending)
            self._accessory.colour = theme.highlight if item.ending is Accessory.CHECK else theme.muted
            parts.append(self._accessory)
        if item.drag:
            parts.append(self._grip)
        return parts

    @cached_property
    def _detail(self) -> WrappedText:
        return note("")

    @cached_property
    def _hand(self) -> Flow:
        return Flow(spacing=0)

    @cached_property
    def _picture(self) -> PictureView:
        return PictureView(corners=[theme.gap] * 4, size_hint_x=_PICTURE_SHARE)

    @cached_property
    def _badge(self) -> BadgeDisc:
        return BadgeDisc()

    @cached_property
    def _icon(self) -> Icon:
        return Icon()

    @cached_property
    def _value(self) -> WrappedText:
        return WrappedText(bold=True, halign="right", size_hint_x=None)

    @cached_property
    def _button_row(self) -> Row:
        return Row(spacing=0 if theme.is_cramped else theme.tight, size_hint_x=None)

    @cached_property
    def _switch(self) -> Toggle:
        return Toggle()

    @cached_property
    def _accessory(self) -> Icon:
        return Icon()

    @cached_property
    def _grip(self) -> Grip:
        return Grip(lambda place: self._setting.send(self._item.drag, place))


class ListingBlock(LongList[Item]):
    """Items, of which there may be thousands."""

    def __init__(self, _block: Listing, setting: Setting) -> None:
        super().__init__()
        self._setting = setting

    def show(self, listing: Listing) -> None:
        likely_height = theme.list_row
        if listing.items:
            likely_height += len(listing.items[0].lines) * theme.body * LINE_HEIGHT
        self.enlist(listing.items, likely_height)

    def new_row(self) -> Widget:
        return ItemBlock(None, self._setting)

    def fill_row(self, row: ItemBlock, entry: Item) -> None:
        row.show(entry)
