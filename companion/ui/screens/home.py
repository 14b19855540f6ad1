"""The first screen."""

from functools import partial

from kivy.core.window import Window
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.i18n import words
from companion.i18n.language import _, listed
from companion.ui import theme
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets.basics import Text, TextButton, row
from companion.ui.widgets.tiles import TileView


class Home(Screen):
    has_back = False

    def body(self) -> Parts:
        yield Widget(size_hint_y=None, height=dp(110 if self.is_wide and Window.height > dp(600) else 44))
        yield row(Widget(), *(TileView(pips, dp(46)) for pips in ((1, 6), (6, 3), (3, 5))), Widget(), spacing=dp(3))
        yield Widget(size_hint_y=None, height=dp(8))
        yield Text("Domino Companion", theme.LARGE, bold=True, halign="center")
        yield Text(_("Play with your own tiles. The camera does the counting."), colour=theme.MUTED, halign="center")

    def foot(self) -> Parts:
        go, playing = self.app.go, self.flows.to_continue()
        keeper = playing.keeper if playing else None
        if keeper:
            summary = f"{words.game_name(keeper.setup.rules)}: {listed(keeper.setup.players)}"
            yield Text(summary, theme.SMALL, theme.MUTED, halign="center", height=dp(20))
            yield TextButton(
                _("Continue"), partial(self.open_match, keeper.id), "primary", height=dp(58), font_size=theme.TITLE
            )
        look = "plain" if keeper else "primary"
        yield TextButton(_("New match"), partial(go, "new_match"), look, height=dp(58), font_size=theme.TITLE)
        yield row(
            TextButton(_("Just count"), partial(go, "capture", mode="count"), height=dp(58)),
            TextButton(_("Check the table"), partial(go, "capture", mode="check"), height=dp(58)),
        )
        if not self.flows.store.match_ids():
            yield TextButton(_("Try the demo table"), self.start_demo)
        yield row(
            TextButton(_("History"), partial(go, "history"), "quiet"),
            TextButton(_("Settings"), partial(go, "settings"), "quiet"),
        )


SCREEN = Home
