"""Items drawn as cards, and a gallery of them."""

import math
from functools import cached_property

from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.drawn import Drawn, Setting
from companion.fronts.kivy.drawing.items import ItemBlock
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.badges import BadgeDisc
from companion.fronts.kivy.widgets.boxes import Column, Grid, Part, Ringed, Row
from companion.fronts.kivy.widgets.buttons import Tappable, Toggle
from companion.fronts.kivy.widgets.icons import Icon, PictureView
from companion.fronts.kivy.widgets.text import WrappedText, note
from companion.views.blocks import Accessory, Gallery, Item

# The least width of a card, and of one with a badge: in sizes of the usual text, and of the window's short side.
_CARD_WIDTH, _BADGE_CARD_WIDTH = (8.2, 0.28), (5.4, 0.17)
_FEW_LETTERS = 5  # of a value that is a figure, and not a word


def draw_item(item: Item, setting: Setting) -> Widget:
    """A row; or, for an item with a picture, a card where it has a pane or a tablet to itself."""
    has_room = setting.may_stretch or (theme.is_tablet and not setting.is_on_card)
    return CardBlock(item, setting) if item.picture and has_room else ItemBlock(item, setting)


class CardBlock(Tappable, Ringed, Column):
    """A picture, a badge or an icon, over its words. Each part is made when first needed."""

    def __init__(self, _block: Item, setting: Setting) -> None:
        super().__init__(fill=setting.fill, spacing=0)
        self._setting = setting
        self.least_height = theme.touch
        self.need_height(0)
        self._title = WrappedText(bold=True)
        self._words = Column(spacing=theme.hair, padding=(theme.margin, theme.gap))
        self._spare_room = Widget(size_hint_min_y=0)

    def show(self, item: Item) -> None:
        self.label = item.title
        self.action = self._setting.action(item.tap, item.pick)
        self.ring = theme.highlight if item.ending is Accessory.CHECK else theme.clear
        is_picked = item.ending is Accessory.PICKER  # what has been chosen matters more than what it is
        title, detail = (item.detail, item.title) if is_picked else (item.title, item.detail)
        self._title.text = title
        self._title.wanted_size = theme.large if is_picked and len(title) <= _FEW_LETTERS else theme.body
        self._title.halign = "center" if item.badge else "left"
        words: list[Part] = [self._title, self._show_detail(detail, item)]
        self._words.padding = (theme.tight if item.badge else theme.margin, theme.gap)
        self._words.hold([self._show_top(item), *(reversed(words) if is_picked else words)])
        foot = self._words
        if item.picture and item.ending in (Accessory.PICKER, Accessory.NEXT):
            foot = self._foot
            foot.hold([self._words, self._show_accessory(item.ending)])
        self.hold([self._picture.show(item.picture) if item.picture else None, foot, self._spare_room])

    def _show_detail(self, text: str, item: Item) -> Part:
        if not text:
            return None
        self._detail.text = text
        self._detail.halign = self._title.halign
        return self._detail

    def _show_top(self, item: Item) -> Part:
        if item.badge:
            return self._badge.show(item.badge)
        if not item.icon:
            return None
        self._icon.name = item.icon
        self._top.hold([self._icon, self._between, self._show_accessory(item.ending)])
        return self._top

    def _show_accessory(self, ending: Accessory) -> Part:
        if ending in (Accessory.ON, Accessory.OFF):
            self._switch.is_on = ending is Accessory.ON
            return self._switch
        self._accessory.name = "" if ending is Accessory.NONE else str(ending)
        return self._accessory

    @cached_property
    def _picture(self) -> PictureView:
        return PictureView(corners=(theme.radius, theme.radius, 0, 0))

    @cached_property
    def _detail(self) -> WrappedText:
        return note("")

    @cached_property
    def _badge(self) -> BadgeDisc:
        return BadgeDisc(theme.emblem, pos_hint={"center_x": 0.5})

    @cached_property
    def _top(self) -> Row:
        return Row(padding=(0, 0, 0, theme.tight))

    @cached_property
    def _foot(self) -> Row:
        return Row(padding=(0, 0, theme.margin, 0))

    @cached_property
    def _between(self) -> Widget:
        return Widget()

    @cached_property
    def _icon(self) -> Icon:
        return Icon(colour=theme.highlight, side=theme.icon + theme.gap)

    @cached_property
    def _accessory(self) -> Icon:
        return Icon(colour=theme.muted)

    @cached_property
    def _switch(self) -> Toggle:
        return Toggle()


class GalleryBlock(Grid):
    """Cards, in as many columns as there is room for."""

    def __init__(self, _block: Gallery, setting: Setting) -> None:
        super().__init__(columns=2)
        self._setting = setting.but(drawers={Item: CardBlock}, may_stretch=False)
        self._drawn = Drawn()
        self._least_width = _CARD_WIDTH
        self.bind(width=self._fit_columns)

    def show(self, gallery: Gallery) -> None:
        self._least_width = _BADGE_CARD_WIDTH if any(item.badge for item in gallery.items) else _CARD_WIDTH
        self.hold(self._drawn.update(gallery.items, self._setting))
        self._fit_columns()

    def _fit_columns(self, *_: object) -> None:
        of_the_text, of_the_window = self._least_width
        least = max(of_the_text * theme.body, of_the_window * theme.short_side)
        self.cols = max(1, math.floor((self.width + theme.gap) / (least + theme.gap)))
        self.col_default_width = (self.width + theme.gap) / self.cols - theme.gap
        for card in self.children:
            card.size_hint_x = None
            card.width = self.col_default_width
