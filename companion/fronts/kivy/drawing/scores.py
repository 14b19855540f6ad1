"""Totals, as large as the room allows."""

import math

from kivy.clock import Clock
from kivy.graphics import Color, RoundedRectangle

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Grid, Surface
from companion.fronts.kivy.widgets.buttons import Tappable
from companion.fronts.kivy.widgets.icons import Icon
from companion.fronts.kivy.widgets.text import LINE_HEIGHT, Number, WrappedText, note, width_of
from companion.views.blocks import Score, Scores

# As shares of a card's height.
_DIGITS, _NAME = 0.74, 0.3
_DIGIT_WIDTH = 0.6  # of the font's size
_MOST_IN_A_COLUMN = 4
_WORTH_SHOWING = 1.9  # fingertips of what lies under the scores
_HEIGHTS = {1: 2.5, 2: 2.5, 3: 1.8, 4: 1.45}  # of each of so many cards on an upright phone, in fingertips


class ScoresBlock(Grid):
    def __init__(self, block: Scores, setting: Setting) -> None:
        count, is_tight = len(block.sides), block.is_compact or theme.is_cramped
        self._cards = [SideCard(side, setting) for side in block.sides]
        is_many = count > _MOST_IN_A_COLUMN
        spacing = theme.tight if is_tight or is_many else theme.gap
        super().__init__(2 if is_many else 1, spacing=spacing)
        self._is_compact = block.is_compact and not (theme.is_tablet and theme.is_wide)
        is_stretched = setting.may_stretch and not block.is_compact
        self.size_hint_y = 1 if is_stretched else None
        two_lines = (theme.body + theme.small) * LINE_HEIGHT + theme.margin + spacing
        roomy = theme.touch * (1.45 if block.is_compact else 0 if is_stretched else _HEIGHTS.get(count, 1.4))
        compact = max(theme.touch, (theme.small + theme.title) * LINE_HEIGHT + theme.tight)
        self._least, self._roomy = (compact, compact) if self._is_compact else (two_lines, max(two_lines, roomy))
        self.fit(math.inf)
        self.hold(self._cards)
        self.fbind("width", self._count_columns)

    def show(self, block: Scores) -> None:
        figures = max((len(str(side.total)) for side in block.sides), default=0)
        for card, side in zip(self._cards, block.sides, strict=True):
            card.show(side, max(2, figures))

    def fit(self, room: float) -> None:
        """Every side is in sight; and what follows them shows either enough to be read, or nothing."""
        rows, spacing = math.ceil(len(self._cards) / self.cols), self.spacing[1]
        filling = (room + spacing) / rows - spacing
        has_room_to_spare = (filling - self._roomy) * rows > _WORTH_SHOWING * theme.touch
        for card in self._cards:
            card.need_height(self._roomy if has_room_to_spare else max(self._least, math.floor(filling)))

    def _count_columns(self, *_: object) -> None:
        count = len(self._cards)
        if self._is_compact:
            most = min(4, max(2, int(self.width / (1.6 * theme.touch)))) if count > _MOST_IN_A_COLUMN else 3
            self.cols = math.ceil(count / math.ceil(count / most)) if count else 1


class SideCard(Tappable, Surface):
    def __init__(self, side: Score, setting: Setting) -> None:
        super().__init__()
        self.paint(setting.fill)
        self._setting, self.label, colour = setting, side.name, theme.player(side.seat)
        self._name, self._remark = WrappedText(side.name, colour=colour, lines=1, bold=True), note("", lines=1)
        self._total, self._emblem = Number(setting.totals.get(side.name, side.total)), Icon("", theme.highlight)
        with self.canvas:
            self._bar_colours = [Color(*theme.line)]
            self._track = RoundedRectangle(radius=[theme.tight / 2])
            self._bar_colours.append(Color(*colour))
            self._bar = RoundedRectangle(radius=[theme.tight / 2])
        for child in (self._name, self._remark, self._total, self._emblem):
            self.add_widget(child)
        self._arrange_soon = Clock.create_trigger(self._arrange, -1)
        self.bind(pos=self._arrange_soon, size=self._arrange_soon)

    def show(self, side: Score, figures: int) -> None:
        """All the totals of a table have the size that suits so many `figures`."""
        self._side, self._figures, self.action = side, "0" * figures, self._setting.action(side.tap)
        self._remark.text, self._emblem.name = side.remark, side.icon
        self._total.count_to(side.total)
        self._setting.totals[side.name] = side.total
        self._arrange_soon()

    def _arrange(self, *_args: object) -> None:
        bar = 0 if self._side.progress is None else max(theme.tight, self.height * 0.05)
        is_narrow = self.width < max(4 * theme.touch, 2.2 * self.height)
        left, bottom, room = (self._name_over_total if is_narrow else self._name_beside_total)(1.6 * bar)
        # In the narrowest cards, the name and the total come first.
        remark = self._remark
        length = remark.width * (1.5 if remark.lines > 1 else 0.96)  # words never fill both lines
        word = max((width_of(word, theme.smallest, False) for word in remark.text.split()), default=0)
        remark.opacity = float(width_of(remark.text, theme.smallest, False) < length and word < remark.width)
        self._track.pos = self._bar.pos = (left, bottom)
        done = room * min(1, self._side.progress or 0)
        self._track.size, self._bar.size = (room, bar), (max(bar, done) if done else 0, bar)
        for colour in self._bar_colours:
            colour.a = float(bar > 0)

    def _name_beside_total(self, bar: float) -> tuple[float, float, float]:
        """Both arrangements return where the bar starts, and its length."""
        name, remark = self._name, self._remark
        left, right = self.x + theme.margin, self.right - theme.margin
        self._size_total(min(self.height * _DIGITS, (right - left) * 0.45 / (_DIGIT_WIDTH * len(self._figures))))
        self._total.pos = (right - self._total.width, self.y + (self.height - self._total.height) / 2)
        room = max(1, self._total.x - left - theme.gap)
        name.wanted_size = round(max(theme.body, min(self.height * _NAME, room / 5.2)))
        remark.lines, remark.wanted_size = 1, round(max(theme.small, name.wanted_size * 0.55))
        remark.height = remark.wanted_size * LINE_HEIGHT if remark.text or self._emblem.name else 0
        spare = self.height - theme.gap - remark.height - bar
        name.lines = 2 if name.natural_width > 1.1 * room and spare > 2 * theme.body * LINE_HEIGHT else 1
        name.size = (room, min(spare, name.lines * name.wanted_size * LINE_HEIGHT))
        bottom = self.y + (self.height - name.height - remark.height - bar) / 2
        self._place_after_emblem(remark, left, bottom + bar, room)
        name.pos = (left, remark.top)
        return (left, bottom, room)

    def _name_over_total(self, bar: float) -> tuple[float, float, float]:
        name, remark = self._name, self._remark
        edge = theme.gap if self.width > 2 * theme.touch else theme.tight
        left, room, bottom = self.x + edge, self.width - 2 * edge, self.y + (theme.tight if bar else 0) + theme.hair
        name.lines, name.wanted_size = 1, round(max(theme.small, min(self.height * 0.26, room / 6)))
        name.height = name.wanted_size * LINE_HEIGHT
        self._place_after_emblem(name, left, self.top - name.height - theme.tight * 0.75, room)
        widest = room * (0.5 if remark.text else 0.75) / (_DIGIT_WIDTH * len(self._figures))
        self._size_total(min((name.y - bottom - bar) / LINE_HEIGHT, widest))
        self._total.pos = (left + room - self._total.width, (bottom + bar + name.y - self._total.height) / 2)
        remark.wanted_size = round(max(theme.small, name.wanted_size * 0.6))
        remark.lines = 2 if self._total.height >= 2 * theme.smallest * LINE_HEIGHT else 1
        remark.height = self._total.height if remark.lines > 1 else remark.wanted_size * LINE_HEIGHT
        remark.pos = (left, self._total.y + (self._total.height - remark.height) / 2)
        remark.width = max(1, self._total.x - left)
        return (left, bottom, room)

    def _size_total(self, size: float) -> None:
        total = self._total
        total.wanted_size = size = max(1, int(size))
        widest = max(self._figures, "0" * len(total.text), key=len)  # it may be counting down from a longer one
        total.size = (width_of(widest, size, True) + theme.tight, min(self.height, size * LINE_HEIGHT))

    def _place_after_emblem(self, text: WrappedText, left: float, bottom: float, room: float) -> None:
        emblem = self._emblem
        emblem.pos, emblem.size = (left, bottom), (text.height * bool(emblem.name),) * 2
        indent = emblem.width + theme.tight * bool(emblem.name)
        text.pos, text.width = (left + indent, bottom), max(1, room - indent)
