"""The total of one shot, with no match."""

from functools import partial

from kivy.metrics import dp

from companion.i18n.language import _, ngettext
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.screens.base import Parts
from companion.ui.screens.draft_screen import DraftScreen
from companion.ui.widgets.basics import Text, TextButton, card, row


class Count(DraftScreen):
    hero_share = 0.48

    def __init__(self, app: Host) -> None:
        self._tally = app.flows.tally()
        super().__init__(app, self._tally)

    def title(self) -> str:
        return _("Just count")

    def body(self) -> Parts:
        is_sure, count = self._tally.is_sure, len(self.draft.tiles)
        tiles = ngettext("{count} tile", "{count} tiles", count).format(count=count)
        total = f"{self._tally.total()}{'' if is_sure else '?'}"
        yield row(
            Text(tiles if is_sure else f"{tiles} · {_('Not sure')}", theme.TITLE, theme.MUTED),
            Text(total, theme.HUGE, theme.IVORY if is_sure else theme.GOLD, bold=True, halign="right"),
        )
        yield from self.doubt_cards()
        yield card(self.hand_tiles(0))

    def foot(self) -> Parts:
        again = partial(self.app.replace, "capture", mode="count")
        yield TextButton(_("Count another"), again, "primary", height=dp(58), font_size=theme.TITLE)


SCREEN = Count
