"""Totals, as large as the room allows."""

import math
from typing import NamedTuple

from kivy.graphics import Color, RoundedRectangle

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Grid, Surface
from companion.fronts.kivy.widgets.buttons import Tappable
from companion.fronts.kivy.widgets.icons import Icon
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.fronts.kivy.widgets.text import LINE_HEIGHT, Number, WrappedText, note, width_of
from companion.views.blocks import Score, Totals

# How the cards share the room.
_MOST_IN_A_COLUMN = 4
_COMPACT_ABREAST, _MOST_COMPACT_ABREAST = 3, 4  # the second, where there are more than a column holds
_LEAST_FIGURES = 2  # that a total has room for, so that it keeps its size from 0 on
# In fingertips.
_HEIGHTS = {1: 2.5, 2: 2.5, 3: 1.8, 4: 1.45}  # of each of so many cards on an upright phone
_HEIGHT_OF_MANY = 1.4
_COMPACT_TABLET_HEIGHT = 1.45
_LEAST_COMPACT_WIDTH = 1.6
_WORTH_SHOWING = 1.9  # of what lies under the scores
_WIDE_CARD = 4  # from this width on, a name may stand beside its total
_SLIM_CARD = 2  # up to this width, a card has hardly any margin

# Within a card.
_WIDE_SHAPE = 2.2  # width over height, from which a name may stand beside its total
_DIGIT_WIDTH = 0.6  # of the font's size
_BAR_THICKNESS = 0.05  # of the card's height
_BAR_ROOM = 1.6  # of the bar's thickness, with the space above it
_ONE_LINE_FILLED, _TWO_LINES_FILLED = 0.96, 1.5  # of a remark's width: words never fill both lines

# The name beside the total.
_BESIDE_TOTAL_SIZE, _BESIDE_NAME_SIZE = 0.74, 0.3  # of the card's height
_BESIDE_TOTAL_WIDTH = 0.45  # of the card's width, within its margins
_BESIDE_NAME_LENGTH = 5.2  # of the font's size: the width that a usual name needs
_BESIDE_REMARK_SIZE = 0.55  # of the name's
_MOST_SQUEEZED_NAME = 1.1  # of its room, beyond which a name takes a second line

# The name over the total.
_OVER_NAME_SIZE = 0.26  # of the card's height
_OVER_NAME_LENGTH = 6
_OVER_NAME_INSET = 0.75  # of a tight space, under the card's top
_OVER_TOTAL_WIDTH, _OVER_TOTAL_WIDTH_WITH_REMARK = 0.75, 0.5
_OVER_REMARK_SIZE = 0.6


class ScoresBlock(Grid):
    """A card for each side."""

    def __init__(self, block: Totals, setting: Setting) -> None:
        self._cards = [SideCard(side, setting) for side in block.sides]
        has_many = len(self._cards) > _MOST_IN_A_COLUMN
        spacing = theme.tight if block.is_compact or has_many else theme.spacing
        super().__init__(columns=2 if has_many else 1, spacing=spacing)
        has_room_anyway = theme.is_tablet and theme.is_wide
        self._is_compact = block.is_compact and not has_room_anyway
        is_stretched = setting.may_stretch and not block.is_compact
        self.size_hint_y = 1 if is_stretched else None
        if self._is_compact:
            name_over_total = (theme.small + theme.title) * LINE_HEIGHT + theme.tight
            self._least_card = self._roomy_card = max(theme.touch, name_over_total)
        else:
            self._least_card = (theme.body + theme.small) * LINE_HEIGHT + theme.margin + spacing
            self._roomy_card = max(self._least_card, theme.touch * _fingertips_of_height(block, is_stretched))
        self.fit(math.inf)
        self.hold(self._cards)
        self.fbind("width", self._count_columns)

    def show(self, block: Totals) -> None:
        most_figures = max((len(str(side.total)) for side in block.sides), default=0)
        for card, side in zip(self._cards, block.sides, strict=True):
            card.show(side, max(_LEAST_FIGURES, most_figures))

    def fit(self, room: float) -> None:
        """Sizes the cards so that all are in sight, and what follows them shows either enough to be read or nothing."""
        rows = math.ceil(len(self._cards) / self.cols)
        _across, spacing = self.spacing
        filling_height = (room + spacing) / rows - spacing
        room_to_spare = (filling_height - self._roomy_card) * rows
        if room_to_spare > _WORTH_SHOWING * theme.touch:
            height = self._roomy_card
        else:
            height = max(self._least_card, math.floor(filling_height))
        for card in self._cards:
            card.need_height(height)

    def _count_columns(self, *_: object) -> None:
        """Spreads compact cards evenly over as few rows as hold them."""
        count = len(self._cards)
        if not self._is_compact or not count:
            return
        most_abreast = _COMPACT_ABREAST
        if count > _MOST_IN_A_COLUMN:
            fitting = int(self.width / (_LEAST_COMPACT_WIDTH * theme.touch))
            most_abreast = min(_MOST_COMPACT_ABREAST, max(2, fitting))
        rows = math.ceil(count / most_abreast)
        self.cols = math.ceil(count / rows)


def _fingertips_of_height(block: Totals, is_stretched: bool) -> float:
    """The height that each card would like, where there is room."""
    if block.is_compact:
        return _COMPACT_TABLET_HEIGHT
    if is_stretched:
        return 0  # it is given its share
    return _HEIGHTS.get(len(block.sides), _HEIGHT_OF_MANY)


class _BarPlace(NamedTuple):
    """Where a card has room for its bar."""

    left: float
    bottom: float
    length: float


class SideCard(Tappable, Surface):
    """A side's name and total, perhaps with a remark, an emblem, and a bar that shows how far it has come."""

    def __init__(self, side: Score, setting: Setting) -> None:
        super().__init__()
        self.paint(setting.fill)
        self._setting = setting
        self.label = side.name
        colour = theme.player(side.seat)
        self._name = WrappedText(side.name, colour=colour, lines=1, bold=True)
        self._remark = note("", lines=1)
        self._total = Number(setting.totals.get(side.name, side.total))
        self._emblem = Icon("", theme.highlight)
        with self.canvas:
            self._track_colour = Color(*theme.line)
            self._track = RoundedRectangle(radius=[theme.tight / 2])
            self._bar_colour = Color(*colour)
            self._bar = RoundedRectangle(radius=[theme.tight / 2])
        for child in (self._name, self._remark, self._total, self._emblem):
            self.add_widget(child)
        self._arrange_soon = once_a_frame(self._arrange)
        self.bind(pos=self._arrange_soon, size=self._arrange_soon)

    def show(self, side: Score, figures: int) -> None:
        """Shows a side, with its total in the size that suits so many `figures`, which all the cards share."""
        self._side, self._figures = side, figures
        self.action = self._setting.action(side.tap)
        self._remark.text = side.remark
        self._emblem.name = side.icon
        self._total.count_to(side.total)
        self._setting.totals[side.name] = side.total
        self._arrange_soon()

    def _arrange(self, *_args: object) -> None:
        thickness = 0.0
        if self._side.progress is not None:
            thickness = max(theme.tight, self.height * _BAR_THICKNESS)
        is_wide = self.width >= _WIDE_CARD * theme.touch and self.width >= _WIDE_SHAPE * self.height
        arrange_words = self._name_beside_total if is_wide else self._name_over_total
        place = arrange_words(_BAR_ROOM * thickness)
        self._remark.opacity = 1 if self._remark_fits() else 0  # the name and the total come first
        self._draw_bar(place, thickness)

    def _remark_fits(self) -> bool:
        """Whether the remark can be read whole, in the smallest letters."""
        remark = self._remark
        filled = _TWO_LINES_FILLED if remark.lines > 1 else _ONE_LINE_FILLED
        length = width_of(remark.text, theme.smallest, False)
        widest_word = max((width_of(word, theme.smallest, False) for word in remark.text.split()), default=0)
        return bool(length < remark.width * filled and widest_word < remark.width)

    def _draw_bar(self, place: _BarPlace, thickness: float) -> None:
        done = place.length * min(1, self._side.progress or 0)
        if done:
            done = max(thickness, done)  # at least a dot
        self._track.pos = self._bar.pos = (place.left, place.bottom)
        self._track.size = (place.length, thickness)
        self._bar.size = (done, thickness)
        self._track_colour.a = self._bar_colour.a = 1 if thickness else 0

    def _name_beside_total(self, bar_room: float) -> _BarPlace:
        """Puts the total at the right, and at its left the name over the remark over the bar."""
        name, remark, total = self._name, self._remark, self._total
        left = self.x + theme.margin
        right = self.right - theme.margin
        self._size_total(self.height * _BESIDE_TOTAL_SIZE, (right - left) * _BESIDE_TOTAL_WIDTH)
        total.pos = (right - total.width, self.y + (self.height - total.height) / 2)

        room = max(1, total.x - left - theme.gap)
        fitting_size = min(self.height * _BESIDE_NAME_SIZE, room / _BESIDE_NAME_LENGTH)
        name.wanted_size = round(max(theme.body, fitting_size))
        remark.lines = 1
        remark.wanted_size = round(max(theme.small, name.wanted_size * _BESIDE_REMARK_SIZE))
        has_second_line = remark.text or self._emblem.name
        remark.height = remark.wanted_size * LINE_HEIGHT if has_second_line else 0

        height_for_name = self.height - theme.gap - remark.height - bar_room
        is_long = name.natural_width > _MOST_SQUEEZED_NAME * room
        has_room_to_wrap = height_for_name > 2 * theme.body * LINE_HEIGHT
        name.lines = 2 if is_long and has_room_to_wrap else 1
        name.size = (room, min(height_for_name, name.lines * name.wanted_size * LINE_HEIGHT))

        bottom = self.y + (self.height - name.height - remark.height - bar_room) / 2
        self._place_after_emblem(remark, left, bottom + bar_room, room)
        name.pos = (left, remark.top)
        return _BarPlace(left, bottom, room)

    def _name_over_total(self, bar_room: float) -> _BarPlace:
        """Puts the name at the top, the bar at the bottom, and between them the remark beside the total."""
        name, remark, total = self._name, self._remark, self._total
        edge = theme.gap if self.width > _SLIM_CARD * theme.touch else theme.tight
        left = self.x + edge
        room = self.width - 2 * edge
        bottom = self.y + theme.hair
        if bar_room:
            bottom += theme.tight

        fitting_size = min(self.height * _OVER_NAME_SIZE, room / _OVER_NAME_LENGTH)
        name.lines = 1
        name.wanted_size = round(max(theme.small, fitting_size))
        name.height = name.wanted_size * LINE_HEIGHT
        self._place_after_emblem(name, left, self.top - name.height - theme.tight * _OVER_NAME_INSET, room)

        share_of_width = _OVER_TOTAL_WIDTH_WITH_REMARK if remark.text else _OVER_TOTAL_WIDTH
        self._size_total((name.y - bottom - bar_room) / LINE_HEIGHT, room * share_of_width)
        total.pos = (left + room - total.width, (bottom + bar_room + name.y - total.height) / 2)

        remark.wanted_size = round(max(theme.small, name.wanted_size * _OVER_REMARK_SIZE))
        if total.height >= 2 * theme.smallest * LINE_HEIGHT:
            remark.lines = 2
            remark.height = total.height
        else:
            remark.lines = 1
            remark.height = remark.wanted_size * LINE_HEIGHT
        remark.pos = (left, total.y + (total.height - remark.height) / 2)
        remark.width = max(1, total.x - left)
        return _BarPlace(left, bottom, room)

    def _size_total(self, largest_size: float, most_width: float) -> None:
        total = self._total
        fitting_size = most_width / (_DIGIT_WIDTH * self._figures)
        size = max(1, int(min(largest_size, fitting_size)))
        total.wanted_size = size
        figures = max(self._figures, len(total.text))  # it may be counting down from a longer one
        width = width_of("0" * figures, size, True) + theme.tight
        total.size = (width, min(self.height, size * LINE_HEIGHT))

    def _place_after_emblem(self, text: WrappedText, left: float, bottom: float, room: float) -> None:
        side = indent = 0.0
        if self._emblem.name:
            side = text.height
            indent = side + theme.tight
        self._emblem.pos = (left, bottom)
        self._emblem.size = (side, side)
        text.pos = (left + indent, bottom)
        text.width = max(1, room - indent)
