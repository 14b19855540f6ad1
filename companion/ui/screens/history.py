"""Past matches, and each player's wins."""

from functools import cached_property, partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.flows import history
from companion.i18n import say, words
from companion.i18n.language import _
from companion.scorekeeper import Scorekeeper
from companion.ui import theme
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, heading, row

_PAGE = 10


class History(Screen):
    _shown = _PAGE

    @cached_property
    def _history(self) -> history.History:
        return self.flows.history()

    def title(self) -> str:
        return _("History")

    def body(self) -> Parts:
        matches, wins = self._history.matches, self._history.wins
        if not matches:
            yield Text(_("No matches yet."), colour=theme.MUTED)
        if wins:
            yield heading(_("Matches won"))
            yield card(
                *(
                    row(
                        Text(name, height=dp(26)),
                        Text(str(count), theme.TITLE, theme.GOLD, bold=True, halign="right", size_hint_x=0.25),
                    )
                    for name, count in wins.most_common(12)
                )
            )
        for keeper in matches[: self._shown]:
            yield (
                self._entry(keeper)
                if isinstance(keeper, Scorekeeper)
                else card(Text(say(keeper.reason), colour=theme.BAD))
            )
        if len(matches) > self._shown:
            yield TextButton(_("More"), self._show_more, "quiet")

    def _entry(self, keeper: Scorekeeper) -> Widget:
        setup, match = keeper.setup, keeper.match
        return card(
            heading(f"{keeper.started:%Y-%m-%d %H:%M} · {words.game_name(setup.rules)}"),
            Text(
                " · ".join(f"{words.side_name(setup, side[0])} {match.totals[side[0]]}" for side in setup.sides),
                bold=True,
            ),
            Text(say(match.is_over().reason), theme.SMALL, theme.MUTED),
            row(
                TextButton(_("Open"), partial(self.open_match, keeper.id)),
                TextButton(_("Export"), partial(self._export, keeper)),
                TextButton(_("Delete"), partial(self._ask_to_delete, keeper), "danger"),
            ),
        )

    def _show_more(self) -> None:
        self._shown += _PAGE
        self.refresh()

    def _export(self, keeper: Scorekeeper) -> None:
        exports = self.flows.exports(keeper)
        options = [(_("Score sheet (CSV)"), exports.save_sheet), (_("Full record (text)"), exports.save_record)]
        sheets.choose(_("Export"), [*options, (_("Share"), exports.share_record)])

    def _ask_to_delete(self, keeper: Scorekeeper) -> None:
        sheets.choose(
            _("Delete this match?"),
            [(_("Delete for good"), partial(self.flows.delete_match, keeper.id))],
            _("Its photos go too. This cannot be undone."),
        )


SCREEN = History
