"""A screen: its title bar, a hero, a scrolling body, and its actions at the foot."""

from types import UnionType

from kivy.clock import Clock
from kivy.uix.boxlayout import BoxLayout

from companion.fronts.kivy.drawing.drawn import Drawn, Prominence, Setting
from companion.fronts.kivy.drawing.groups import Stack
from companion.fronts.kivy.drawing.scores import ScoresBlock
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Column, Row, Scroll
from companion.fronts.kivy.widgets.buttons import Action, IconButton
from companion.fronts.kivy.widgets.confetti import Confetti
from companion.fronts.kivy.widgets.motion import Arriving
from companion.fronts.kivy.widgets.text import WrappedText
from companion.i18n.language import _
from companion.views.blocks import Blocks, Chart, Line, Photo, Scores, ScoreSheet, Screen

_MOST_COLUMNS_IN_A_PANE = 4  # of a whole sheet
_MOST_SQUEEZED = 0.75  # a title, before it takes a second line


def _whole_sheet(screen: Screen) -> ScoreSheet | None:
    return next((block for block in screen.body if isinstance(block, ScoreSheet) and block.is_whole), None)


def _has(blocks: Blocks, kind: type | UnionType) -> bool:
    return any(isinstance(block, kind) for block in blocks)


def _parted(screen: Screen) -> tuple[Blocks, Blocks, Blocks]:
    """What has a place of its own, what scrolls, and the foot."""
    hero, lead, body, foot = screen.hero, screen.lead, screen.body, screen.foot
    if not theme.is_wide:
        return (hero, lead + body, foot) if _has(hero, Photo | Line) else ((), hero + lead + body, foot)
    sheet = _whole_sheet(screen)
    if sheet and (theme.is_short or len(sheet.columns) > _MOST_COLUMNS_IN_A_PANE):
        others = (block for block in hero + lead + body if block is not sheet)
        return (), (sheet, *others), foot  # it needs all the room, to be seen at once
    if theme.is_short and len(hero) == 1 and _has(hero, Photo):
        return hero + foot, lead + body, ()  # a photo gives up room more easily than the hands do
    return (hero, lead + body, foot) if hero else (lead, body, foot)


class _Pane(Row):
    def need_height(self, height: float) -> None:
        """It gets the room that there is."""


class ScreenFrame(Arriving, BoxLayout):
    """It lasts for as long as the place and the theme do."""

    def __init__(self, setting: Setting, back: Action | None) -> None:
        super().__init__(orientation="vertical", spacing=theme.tight if theme.is_cramped else theme.gap)
        self._setting, self._screen = setting, Screen("")
        self._back = IconButton().offer(_("Back"), back, "back") if back else None
        self._title = WrappedText("", theme.title, lines=1, bold=True)
        self._title.height = theme.touch
        self._title.bind(width=self._fit_title)
        self._tools, self._actions, self._main = Drawn(), Drawn(), Drawn()
        self._bar, self._action_row = Row(spacing=0), Row(is_even=True, spacing=self.spacing)
        self._hero = Stack(setting.but(may_stretch=True), size_hint_y=1)
        self._body, self._foot, self._under = Stack(setting), Stack(setting), Column(spacing=self.spacing)
        self._hero_scroll, self.scroll = Scroll(self._hero), Scroll(Column(spacing=self.spacing))
        self._pane = _Pane(size_hint_y=1, spacing=self.spacing, orientation="vertical")
        self._panes = _Pane(size_hint_y=1, spacing=theme.gap if theme.is_cramped else theme.margin)
        self.add_widget(self._bar)
        self.add_widget(self._panes)
        self._is_split = False
        self._share_soon = Clock.create_trigger(self._share_room, -1)
        self.bind(width=self._pad)
        self._hero.bind(minimum_height=self._share_soon)
        for part in (self._pane, self._under, self.scroll, self.scroll.content):
            part.bind(height=self._share_soon)

    def show(self, screen: Screen) -> None:
        if screen.celebrates and not self._screen.celebrates and theme.celebration:
            self.add_widget(Confetti(self))
        if screen.title != self._screen.title:  # the next round, or the result
            self.scroll.scroll_y = 1
        self._screen, self._title.text, setting = screen, screen.title, self._setting
        self._bar.hold([self._back, self._title, *self._tools.update(screen.tools, setting.but(role=Prominence.TOOL))])
        self._fit_title()
        hero, body, foot_blocks = _parted(screen)
        self._hero.stack(hero)
        self._body.stack(body)
        self._foot.stack(foot_blocks)
        self._action_row.hold(self._actions.update(screen.actions, setting.but(role=Prominence.ACTION)))
        foot, actions = self._foot if foot_blocks else None, self._action_row if screen.actions else None
        main = self._main.update([screen.main] if screen.main else [], setting.but(role=Prominence.MAIN))
        # A phone that lies sideways has room at its foot for one row only.
        scrolling = [self._body, foot] if _whole_sheet(screen) else [foot, self._body]
        scrolling.insert(1 if _has(hero, Scores) else 2, actions if main else None)
        self.scroll.content.hold(scrolling if theme.is_short else [self._body])
        self._under.hold(main or [actions] if theme.is_short else [foot, actions, *main])

        self._is_split = theme.is_wide and bool(hero)
        above = self._hero_scroll if hero and not self._is_split else None
        self._pane.hold([above, self.scroll, self._under if self._under.children else None])
        self._panes.hold([self._hero_scroll if self._is_split else None, self._pane])
        stretches = _has(hero, Photo | Line | Scores | Chart)
        self._hero.size_hint_y = 1 if stretches else None
        self._hero.need_height(self._hero.minimum_height)
        self._hero_scroll.size_hint = (1.25 if stretches and not (above or theme.is_short) else 1, None if above else 1)
        self._pad()
        self._share_soon()

    def default(self) -> Action | None:
        """What Enter does."""
        return next((button.action for button in self._main.widgets), None)

    def _share_room(self, *_args: object) -> None:
        """Upright, the hero has its share, and whatever more the body can spare."""
        if self._hero_scroll.parent is self._pane:
            room = self._pane.height - self._under.height - self._pane.spacing * (len(self._pane.children) - 1)
            share = self._screen.hero_share
            wanted = max(self._hero.minimum_height, room * share * (share < 1), room - self.scroll.content.height)
            self._hero_scroll.height = int(min(wanted, room - min(theme.list_row, self.scroll.content.height)))
        elif not theme.is_wide and _has(self._screen.hero, Scores):
            parts = self._body.drawn.widgets[: len(self._screen.hero)]
            others = sum(part.height + self._body.spacing for part in parts if not isinstance(part, ScoresBlock))
            next(part for part in parts if isinstance(part, ScoresBlock)).fit(self.scroll.height - others)

    def _fit_title(self, *_args: object) -> None:
        self._title.lines = 1 if self._title.natural_width * _MOST_SQUEEZED < self._title.width else 2

    def _pad(self, *_args: object) -> None:
        is_full = self._is_split or self._screen.is_full_width or _whole_sheet(self._screen)
        side = theme.margin if is_full else max(theme.margin, (self.width - theme.column) / 2)
        self.padding = (side, theme.tight, side, theme.gap if theme.is_cramped else theme.margin)
