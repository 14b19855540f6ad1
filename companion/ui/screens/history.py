"""Past matches, and each player's wins."""

from collections import Counter
from functools import cached_property, partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.game import Refusal
from companion.i18n import say
from companion.i18n.language import _
from companion.scorekeeper import Scorekeeper
from companion.storage import format_record, score_sheet_csv
from companion.ui import theme, words
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, heading, row

_PAGE = 10


class History(Screen):
    _shown = _PAGE

    @cached_property
    def _matches(self) -> dict[int, Scorekeeper | Refusal]:
        matches: dict[int, Scorekeeper | Refusal] = {}
        for match_id in self.app.store.match_ids():
            try:
                matches[match_id] = Scorekeeper(self.app.store, match_id)
            except Refusal as refusal:
                matches[match_id] = refusal
        return matches

    def title(self) -> str:
        return _("History")

    def body(self) -> Parts:
        store = self.app.store
        real = [
            m
            for m in self._matches.values()
            if isinstance(m, Scorekeeper) and not store.preference(m.note_name("demo"))
        ]
        wins = Counter(name for keeper in real for name in keeper.setup.names(keeper.match.winners))
        if not self._matches:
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
        for keeper in list(self._matches.values())[: self._shown]:
            yield (
                self._entry(keeper)
                if isinstance(keeper, Scorekeeper)
                else card(Text(say(keeper.reason), colour=theme.BAD))
            )
        if len(self._matches) > self._shown:
            yield TextButton(
                _("More"), self.then_refresh(lambda: setattr(self, "_shown", self._shown + _PAGE)), "quiet"
            )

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
                TextButton(_("Open"), partial(self.app.open_match, keeper.id)),
                TextButton(_("Export"), partial(self._export, keeper)),
                TextButton(_("Delete"), partial(self._ask_to_delete, keeper), "danger"),
            ),
        )

    def _export(self, keeper: Scorekeeper) -> None:
        name, save = f"domino-{keeper.started:%Y-%m-%d-%H%M}", self.app.platform.save_file
        record, sheet = (
            format_record(keeper.match),
            score_sheet_csv(keeper.match, (_("Round"), _("Starting total"), _("Total"))),
        )
        sheets.choose(
            _("Export"),
            [
                (_("Score sheet (CSV)"), partial(save, f"{name}.csv", "text/csv", sheet)),
                (_("Full record (text)"), partial(save, f"{name}.txt", "text/plain", record.encode())),
                (_("Share"), partial(self.app.platform.share, record)),
            ],
        )

    def _ask_to_delete(self, keeper: Scorekeeper) -> None:
        def delete() -> None:
            if self.app.keeper and self.app.keeper.id == keeper.id:
                self.app.open_match(None)
            self.app.store.delete_match(keeper.id)
            del self._matches[keeper.id]

        sheets.choose(
            _("Delete this match?"),
            [(_("Delete for good"), self.then_refresh(delete))],
            _("Its photos go too. This cannot be undone."),
        )


SCREEN = History
