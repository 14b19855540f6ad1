"""Buttons, and the rows of lists."""

from dataclasses import replace
from functools import cached_property

from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.drawn import Drawn, Prominence, Setting
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Column, Flow, Part, Row
from companion.fronts.kivy.widgets.buttons import IconButton, Tappable, Toggle, WordButton
from companion.fronts.kivy.widgets.icons import Icon
from companion.fronts.kivy.widgets.lists import Grip, LongList
from companion.fronts.kivy.widgets.text import LINE_HEIGHT, WrappedText, note
from companion.views.blocks import Accessory, Button, Item, Listing, Look

_FEW_LETTERS = 5  # of a value that is a figure, and not a word


def draw_button(block: Button, setting: Setting) -> Widget:
    return _IconButtonBlock(setting) if block.is_icon_only else _ButtonBlock(block, setting)


class _IconButtonBlock(IconButton):
    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self._setting = setting

    def show(self, block: Button) -> None:
        self.offer(block.label, self._setting.action(block.tap, block.pick), block.icon)


class _ButtonBlock(WordButton):
    def __init__(self, block: Button, setting: Setting) -> None:
        is_crowded = setting.abreast > 2 or (setting.abreast == 2 and bool(block.icon))
        match setting.role:
            case Prominence.MAIN:
                super().__init__(theme.title, least=theme.touch if theme.is_cramped else theme.main_button, lines=1)
            case Prominence.ACTION:
                super().__init__(is_stacked=True)
            case Prominence.IN_ITEM:
                super().__init__(is_stacked=True, lines=1)
            case Prominence.TOOL:
                super().__init__(theme.small, lines=1)
            case Prominence.USUAL:
                super().__init__(theme.small if is_crowded else theme.body, bool(block.icon) and setting.abreast > 2)
        self._setting = setting
        self.size_hint_x = None if setting.role in (Prominence.TOOL, Prominence.IN_ITEM) else 1

    def show(self, block: Button) -> None:
        by_role = {
            Prominence.MAIN: Look.MAIN,
            Prominence.ACTION: Look.CARD,
            Prominence.TOOL: Look.QUIET,
            Prominence.IN_ITEM: Look.QUIET,
        }
        look = by_role.get(self._setting.role, block.look) if block.look is Look.PLAIN else block.look
        self.offer(block.label, self._setting.action(block.tap, block.pick), look, block.icon)


class _Figure(Row):
    def __init__(self, size: float) -> None:
        self.name, self.figure = WrappedText(), WrappedText("", size, theme.highlight, 1, bold=True).hug()
        super().__init__(self.name, self.figure)


class ItemBlock(Tappable, Row):
    """Each of its parts is made when it is first needed."""

    def __init__(self, block: Item | None, setting: Setting) -> None:
        """With no block, it is a row of a long list."""
        super().__init__(fill=setting.fill)
        self._setting, self._inside = setting, setting.but(role=Prominence.IN_ITEM)
        self._title, self._words = WrappedText(), Column(spacing=0, padding=(0, theme.tight))
        self._emblem, self._tiles, self._buttons = Drawn(), Drawn(), Drawn()
        self._figures, self._figure_size = list[_Figure](), theme.title if block else theme.body

    def show(self, item: Item) -> None:
        self._item, self.label, self.action = item, item.title, self._setting.action(item.tap, item.pick)
        if item.ending is Accessory.PICKER and item.detail:  # what has been chosen matters more than what it is
            self._words.hold(
                [
                    *self._show_particulars(replace(item, detail=item.title)),
                    self._show_title(replace(item, title=item.detail)),
                ]
            )
        else:
            self._words.hold([self._show_title(item), *self._show_particulars(item)])
        self.hold([*self._show_start(item), self._words, *self._show_end(item)])
        self.spacing = theme.tight if item.buttons else theme.gap if theme.is_cramped else theme.margin
        edge = theme.tight if item.lines else 0
        self.padding = (theme.margin, edge, 0 if item.drag or item.buttons else theme.margin, edge)
        # A hand's row keeps its height, whether it has buttons, a remark or tiles.
        with_buttons = theme.icon + theme.tight + theme.small * LINE_HEIGHT + 2 * theme.gap
        is_a_hand = item.seat is not None and (item.value or item.buttons)
        self.least_height = with_buttons if is_a_hand else theme.list_row if self.action else theme.touch
        self.need_height(self.minimum_height)

    def _show_title(self, item: Item) -> Widget:
        title = self._title
        title.text, title.color = item.title, theme.text if item.seat is None else theme.player(item.seat)
        title.bold = bool(item.detail or item.value or item.tiles or item.lines) or item.seat is not None
        title.wanted_size = theme.title if item.emblem and item.detail else theme.body
        title.lines = int(bool(item.buttons) and item.seat is not None)
        if title.lines:
            title.height = title.wanted_size * LINE_HEIGHT
        return title

    def _show_particulars(self, item: Item) -> list[Part]:
        parts: list[Part] = []
        if item.detail:
            self._detail.text = item.detail
            parts.append(self._detail)
        if item.tiles:
            self._hand.hold(self._tiles.update(item.tiles, self._inside))
            parts.append(self._hand)
        self._figures += [_Figure(self._figure_size) for _line in item.lines[len(self._figures) :]]
        for row, line in zip(self._figures, item.lines, strict=False):
            row.name.text, row.figure.text = line
            parts.append(row)
        return parts

    def _show_start(self, item: Item) -> list[Widget]:
        if item.emblem:
            return self._emblem.update([item.emblem], self._setting)
        if not item.icon:
            return []
        self._icon.name, self._icon.colour = item.icon, theme.highlight if item.seat is None else self._title.color
        return [self._icon]

    def _show_end(self, item: Item) -> list[Part]:
        parts: list[Part] = []
        if item.value:
            is_a_figure = len(item.value) <= _FEW_LETTERS and any(map(str.isdigit, item.value))
            self._value.wanted_size, self._value.text = theme.large if is_a_figure else theme.body, item.value
            self._value.width = min(self._value.natural_width, theme.close_up)
            parts.append(self._value)
        if item.buttons:
            self._ways.hold(self._buttons.update(item.buttons, self._inside))
            self._ways.width = self._ways.natural_width
            parts.append(self._ways)
        if item.ending in (Accessory.ON, Accessory.OFF):
            self._switch.is_on = item.ending is Accessory.ON
            parts.append(self._switch)
        elif item.ending is not Accessory.NONE:
            self._ending.name = str(item.ending)
            self._ending.colour = theme.highlight if item.ending is Accessory.CHECK else theme.muted
            parts.append(self._ending)
        return [*parts, self._grip if item.drag else None]

    _detail = cached_property(lambda _self: note(""))
    _hand = cached_property(lambda _self: Flow(spacing=0))
    _icon = cached_property(lambda _self: Icon())
    _value = cached_property(lambda _self: WrappedText(bold=True, halign="right", size_hint_x=None))
    _ways = cached_property(lambda _self: Row(spacing=0 if theme.is_cramped else theme.tight, size_hint_x=None))
    _switch = cached_property(lambda _self: Toggle())
    _ending = cached_property(lambda _self: Icon())
    _grip = cached_property(lambda self: Grip(lambda place: self._setting.send(self._item.drag, place)))


class ListingBlock(LongList[Item]):
    def __init__(self, _block: Listing, setting: Setting) -> None:
        super().__init__()
        self._setting = setting

    def show(self, listing: Listing) -> None:
        lines = max((len(item.lines) for item in listing.items[:1]), default=0)
        self.enlist(listing.items, theme.list_row + lines * theme.body * LINE_HEIGHT)

    def new_row(self) -> Widget:
        return ItemBlock(None, self._setting)

    def fill_row(self, row: ItemBlock, entry: Item) -> None:
        row.show(entry)
