"""A screen: its title bar, a hero, a scrolling body, and its actions at the foot."""

from types import UnionType
from typing import NamedTuple

from kivy.clock import Clock
from kivy.uix.boxlayout import BoxLayout

from companion.fronts.kivy.drawing.drawn import Drawn, Prominence, Setting
from companion.fronts.kivy.drawing.groups import Stack
from companion.fronts.kivy.drawing.scores import ScoresBlock
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Column, Part, Row, Scroll
from companion.fronts.kivy.widgets.buttons import Action, IconButton
from companion.fronts.kivy.widgets.confetti import Confetti
from companion.fronts.kivy.widgets.motion import Arriving, once_a_frame
from companion.fronts.kivy.widgets.text import WrappedText
from companion.i18n.language import _
from companion.views.blocks import (
    Band,
    Block,
    Blocks,
    Chart,
    DrawnTable,
    Line,
    Photo,
    ScoreSheet,
    Screen,
    Seating,
    Totals,
)

_MOST_COLUMNS_IN_A_PANE = 4  # of a whole sheet
_MOST_SQUEEZED = 0.75  # of its width, to which a title shrinks before it takes a second line
_ROOMY_SCORES = 8  # fingertips of height, which scores take before anything follows them
_STRETCHING = Photo | Line | DrawnTable | Totals | Chart
_WIDE_HERO = 1.4  # of the other pane's width, for a hero that can use the room


def _whole_sheet(screen: Screen) -> ScoreSheet | None:
    """The screen's score sheet, if it shows every round."""
    sheets = (block for block in screen.body if isinstance(block, ScoreSheet) and block.is_whole)
    return next(sheets, None)


def _has(blocks: Blocks, kind: type | UnionType) -> bool:
    return any(isinstance(block, kind) for block in blocks)


class _Parts(NamedTuple):
    """A screen's blocks, by where they stand in this window."""

    apart: Blocks  # above what scrolls, or beside it
    top: Blocks  # of what scrolls
    body: Blocks
    foot: Blocks
    filler: Block | None = None


def _parted(screen: Screen) -> _Parts:
    hero, lead, body, foot, filler = screen.hero, screen.lead, screen.body, screen.foot, screen.filler
    if not theme.is_wide:
        if _has(hero, Seating):  # it leaves no room for a filler
            return _Parts((), hero + lead, body, foot)
        if _has(hero, Photo | Line | DrawnTable):
            return _Parts(hero, lead, body, foot, filler)
        return _Parts((), hero + lead, body, foot, filler)
    sheet = _whole_sheet(screen)
    if sheet and (theme.is_short or len(sheet.columns) > _MOST_COLUMNS_IN_A_PANE):
        others = (block for block in hero + lead + body if block is not sheet)
        return _Parts((), (sheet, *others), (), foot, filler)  # it needs all the room, to be seen at once
    if theme.is_short and _has(body[:1], Seating):  # all the hands in sight matter more than their photo
        return _Parts(body[:1], lead, body[1:] + hero, foot, filler)
    is_only_a_photo = len(hero) == 1 and _has(hero, Photo)
    if theme.is_short and is_only_a_photo:
        return _Parts(hero + foot, lead, body, (), filler)  # a photo gives up room more easily than the hands do
    if _has(hero, Seating):
        bands = tuple(block for block in hero if isinstance(block, Band))
        return _Parts(tuple(block for block in hero if block not in bands), bands + lead, body, foot, filler)
    if hero:
        return _Parts(hero, lead, body, foot, filler)
    if filler and not lead and theme.is_tablet and not screen.is_full_width:
        return _Parts((filler,), (), body, foot)
    return _Parts(lead, (), body, foot, filler)


class _Pane(Row):
    """A box that gets the room that there is, however much its parts would like."""

    def need_height(self, height: float) -> None:
        pass


class ScreenFrame(Arriving, BoxLayout):
    """One screen, which lasts for as long as the place and the theme do.

    Under the title bar is a pane, with the part that scrolls and the part that is pinned beneath it. The hero stands at
    the top of that pane in an upright window, and beside it in a wide one.
    """

    def __init__(self, setting: Setting, back: Action | None) -> None:
        super().__init__(orientation="vertical", spacing=theme.spacing)
        self._setting = setting
        self._screen = Screen("")
        self._is_split = False  # the hero stands beside the pane

        self._back = IconButton().offer(_("Back"), back, "back") if back else None
        self._title = WrappedText("", theme.title, lines=1, bold=True)
        self._title.height = theme.touch
        self._title.bind(width=self._fit_title)
        self._tools = Drawn()
        self._bar = Row(spacing=0)

        self._actions = Drawn()
        self._main_button = Drawn()
        self._action_row = Row(is_even=True, spacing=theme.spacing)
        self._hero = Stack(setting.but(may_stretch=True), size_hint_y=1)
        self._top = Stack(setting)
        self._body = Stack(setting)
        self._filler = Stack(setting.but(may_stretch=True))
        self._parts = _Parts((), (), (), ())
        self._scrolling: list[Part] = []  # all but the filler
        self._foot = Stack(setting)
        self._pinned = Column(spacing=theme.spacing)
        self._hero_scroll = Scroll(self._hero)
        self.scroll = Scroll(Column(spacing=theme.spacing))
        self._pane = _Pane(size_hint_y=1, spacing=theme.spacing, orientation="vertical")
        self._panes = _Pane(size_hint_y=1, spacing=theme.wide_spacing)
        self.add_widget(self._bar)
        self.add_widget(self._panes)

        self._share_soon = once_a_frame(self._share_room)
        self._fill_soon = Clock.create_trigger(self._fill)  # in the next frame, when the rest has found its size
        self._filler.bind(minimum_height=self._fill_soon)
        self.bind(width=self._pad)
        self._hero.bind(minimum_height=self._share_soon)
        for part in (self._pane, self._pinned, self.scroll, self._top, self._body, self._foot):
            part.bind(height=self._share_soon)

    def show(self, screen: Screen) -> None:
        starts_celebrating = screen.celebrates and not self._screen.celebrates
        if starts_celebrating and theme.celebration:
            self.add_widget(Confetti(self))
        if screen.title != self._screen.title:  # the next round, or the result
            self.scroll.scroll_y = 1
        self._screen = screen
        self._show_title_bar()
        self._parts = parts = _parted(screen)
        self._hero.stack(parts.apart)
        self._top.stack(parts.top)
        self._body.stack(parts.body)
        self._foot.stack(parts.foot)
        self._show_pane()
        self._place_hero(parts.apart)
        self._pad()
        self._share_soon()

    def default(self) -> Action | None:
        """What Enter does: the action of the main button."""
        return next((button.action for button in self._main_button.widgets), None)

    def _show_title_bar(self) -> None:
        self._title.text = self._screen.title
        tools = self._tools.update(self._screen.tools, self._setting.but(role=Prominence.TOOL))
        self._bar.hold([self._back, self._title, *tools])
        self._fit_title()

    def _show_pane(self) -> None:
        """Shares out the body, the foot and the buttons between what scrolls and what is pinned."""
        screen, parts = self._screen, self._parts
        self._action_row.hold(self._actions.update(screen.actions, self._setting.but(role=Prominence.ACTION)))
        main_blocks = [screen.main] if screen.main else []
        main = self._main_button.update(main_blocks, self._setting.but(role=Prominence.MAIN))
        top = self._top if parts.top else None
        body = self._body if parts.body else None
        foot = self._foot if parts.foot else None
        actions = self._action_row if screen.actions else None
        if not theme.has_few_lines:
            self._scrolling = [top, body]
            pinned = [foot, actions, *main]
        elif not theme.is_short:
            self._scrolling = [top, foot, body]
            pinned = [actions, *main]
        elif not main:  # a phone that lies sideways has room to pin one row only
            self._scrolling = [top, foot, body]
            pinned = [actions]
        elif _has(parts.apart, Totals | DrawnTable):
            self._scrolling = [top, foot, actions, body]
            pinned = [*main]
        else:
            self._scrolling = [top, foot, body, actions]
            pinned = [*main]
        is_still_filled = parts.filler and self._filler.parent
        self.scroll.content.hold([*self._scrolling, self._filler if is_still_filled else None])
        self._pinned.hold(pinned)

    def _place_hero(self, hero: Blocks) -> None:
        self._is_split = theme.is_wide and bool(hero)
        is_above = bool(hero) and not theme.is_wide
        self.scroll.gives_way = is_above
        above = self._hero_scroll if is_above else None
        beside = self._hero_scroll if self._is_split else None
        pinned = self._pinned if self._pinned.children else None
        self._pane.hold([above, self.scroll, pinned])
        self._panes.hold([beside, self._pane])
        stretches = _has(hero, _STRETCHING)
        self._hero.size_hint_y = 1 if stretches else None
        self._hero.need_height(self._hero.minimum_height)
        if is_above:
            self._hero_scroll.size_hint = (1, None)
        elif (stretches or _has(hero, Seating)) and not theme.is_short:
            self._hero_scroll.size_hint = (_WIDE_HERO, 1)
        else:
            self._hero_scroll.size_hint = (1, 1)

    def _share_room(self, *_args: object) -> None:
        if self._hero_scroll.parent is self._pane:
            self._fit_hero_above()
        elif not theme.is_wide and _has(self._screen.hero, Totals):
            self._fit_scores()
        self._fill_soon()

    def _height_of(self, parts: list[Part]) -> float:
        """With a space after each."""
        return float(sum(part.height + self.scroll.content.spacing for part in parts if part))

    def _fill(self, *_args: object) -> None:
        """Gives the filler what the body leaves of the room, if that is enough for it."""
        filler, block = self._filler, self._parts.filler
        spare = int(self.scroll.height - self._height_of(self._scrolling))
        is_shown = block is not None and spare >= theme.least_filler
        if block and is_shown:
            filler.width = self.scroll.width
            filler.stack([block])
            filler.least_height = spare if isinstance(block, _STRETCHING) else 0
            filler.need_height(filler.minimum_height)
            is_shown = filler.minimum_height <= spare
        self.scroll.content.hold([*self._scrolling, filler if is_shown else None])

    def _fit_hero_above(self) -> None:
        """Gives the hero its share of the height, and whatever more the body can spare."""
        gaps = self._pane.spacing * (len(self._pane.children) - 1)
        room = self._pane.height - self._pinned.height - gaps
        if table := next((block for block in self._screen.hero if isinstance(block, DrawnTable)), None):
            width, height = table.scene.size
            self._hero_scroll.height = int(min(room * self._screen.hero_share, self._pane.width * height / width))
            return
        # A table in the body takes what the hero leaves. If that counted here, the two would never settle.
        own_heights = [getattr(part, "own_height", part.height) + self._body.spacing for part in self._body.children]
        others = self._height_of([part for part in self._scrolling if part is not self._body])
        body_height = max(0, others + sum(own_heights) - self._body.spacing)
        wanted = max(self._hero.minimum_height, room - body_height)
        if self._screen.hero_share < 1:
            wanted = max(wanted, room * self._screen.hero_share)
        least_of_body = min(theme.list_row, body_height)
        self._hero_scroll.height = int(min(wanted, room - least_of_body))

    def _fit_scores(self) -> None:
        """Gives scores that scroll with the body their share of the height, and whatever more nothing else can use."""
        top = self._top.drawn.widgets
        scores = next(part for part in top if isinstance(part, ScoresBlock))
        foot = [part for part in self._scrolling if part not in (self._top, self._body)]
        others = self._height_of([*(part for part in top if part is not scores), *foot])
        room = self.scroll.height - others
        share = max(self.scroll.height * self._screen.hero_share, _ROOMY_SCORES * theme.touch)
        wanted = min(room, share - others)
        beside_the_body = room - self._height_of([self._body if self._parts.body else None])
        is_filled = self._parts.filler and beside_the_body - wanted > theme.least_filler + theme.spacing
        scores.fit(wanted if is_filled else max(wanted, beside_the_body))

    def _fit_title(self, *_args: object) -> None:
        fits_on_a_line = self._title.natural_width * _MOST_SQUEEZED < self._title.width
        self._title.lines = 1 if fits_on_a_line else 2

    def _pad(self, *_args: object) -> None:
        side = theme.margin
        is_full_width = self._is_split or self._screen.is_full_width or _whole_sheet(self._screen)
        if not is_full_width:
            side = max(side, (self.width - theme.column) / 2)
        self.padding = (side, theme.tight, side, theme.wide_spacing)
