"""The total of one shot, with no match."""

from functools import partial
from typing import TYPE_CHECKING

from kivy.metrics import dp

from companion.i18n.language import _, ngettext
from companion.scorekeeper.draft import Draft
from companion.ui import theme
from companion.ui.screens.base import Parts
from companion.ui.screens.draft_screen import DraftScreen
from companion.ui.shots import ANY_SET
from companion.ui.widgets.basics import Text, TextButton, card, row

if TYPE_CHECKING:
    from companion.ui.app import DominoApp


class Count(DraftScreen):
    hero_share = 0.48

    def __init__(self, app: "DominoApp") -> None:
        super().__init__(app)
        self._stored = app.store.preference("count")
        self.draft, self.rules = Draft.from_json(self._stored["draft"]), ANY_SET

    def save(self) -> None:
        self.app.store.set_preference("count", self._stored | {"draft": self.draft.to_json()})

    def title(self) -> str:
        return _("Just count")

    def body(self) -> Parts:
        is_sure, count = not self.doubts() and not self.draft.spots, len(self.draft.tiles)
        tiles = ngettext("{count} tile", "{count} tiles", count).format(count=count)
        total = f"{self.draft.total(0, self.rules)}{'' if is_sure else '?'}"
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
