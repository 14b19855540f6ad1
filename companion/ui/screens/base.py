"""What every screen shares: a title bar, an optional picture, a scrolling body and buttons at the foot."""

from collections.abc import Iterable
from pathlib import Path

from kivy.core.window import Window
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from companion.scorekeeper import Scorekeeper
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.widgets.basics import BackButton, Text, column, row, scrolling

Parts = Iterable[Widget | None]


class Screen(BoxLayout):
    has_back = True
    hero_share = 0.36  # of the height, upright

    def __init__(self, app: Host) -> None:
        super().__init__(orientation="vertical", spacing=theme.GAP)
        self.app, self.flows = app, app.flows
        self._scroll: Widget | None = None

    @property
    def keeper(self) -> Scorekeeper:
        return self.flows.playing().keeper

    @property
    def is_wide(self) -> bool:
        return bool(Window.width > Window.height)

    def title(self) -> str:
        return ""

    def tools(self) -> Parts:
        return ()

    def hero(self) -> Widget | None:
        """Above the body when upright, beside it when wide."""
        return None

    def body(self) -> Parts:
        return ()

    def foot(self) -> Parts:
        return ()

    def enter(self) -> None:
        """Called when it comes into view, and again after a pause."""

    def leave(self) -> None:
        """Called when it goes out of view, or the app is paused."""

    def take_file(self, path: Path) -> None:
        """A file was dropped on the window."""
        self.app.count_file(path)

    def open_match(self, match_id: int) -> None:
        self.flows.open_match(match_id)
        self.app.show_match()

    def start_demo(self) -> None:
        self.flows.start_demo()
        self.app.show_match()

    def sheet_changed(self) -> None:
        """A sheet has opened over it, or closed."""

    def refresh(self) -> None:
        hero, position = self.hero(), self._scroll.scroll_y if self._scroll else 1
        if hero and hero.parent:
            hero.parent.remove_widget(hero)
        self.clear_widgets()
        is_split = self.is_wide and hero is not None
        side = theme.MARGIN if is_split else max(theme.MARGIN, (Window.width - theme.COLUMN) / 2)
        self.padding = (side, dp(4), side, theme.MARGIN)
        if self.has_back:
            title = Text(self.title(), theme.TITLE, bold=True, height=theme.TOUCH)
            self.add_widget(row(BackButton(self.app.back), title, *self.tools(), spacing=0))
        self._scroll = scrolling(column(*self.body()), scroll_y=position, size_hint_y=1 - self.hero_share * bool(hero))
        pane = BoxLayout(orientation="vertical", spacing=theme.GAP)
        panes = BoxLayout(spacing=theme.MARGIN)
        if hero:
            hero.size_hint = (1.4, 1) if is_split else (1, self.hero_share)
            (panes if is_split else pane).add_widget(hero)
        pane.add_widget(self._scroll)
        pane.add_widget(column(*self.foot()))
        panes.add_widget(pane)
        self.add_widget(panes)
