"""The verdict on the table, and the questions that the same shot can answer."""

from dataclasses import replace
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.flows.pictures import Tone
from companion.game import Reason
from companion.i18n import say, words
from companion.i18n.language import _
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, flow, grid, row
from companion.ui.widgets.photo import TONES, PhotoView, mark_of
from companion.ui.widgets.tiles import TileButton, TileView


class DisputeScreen(Screen):
    def __init__(self, app: Host, in_match: bool = False) -> None:
        super().__init__(app)
        self._in_match = in_match
        self._dispute = (app.flows.playing() if in_match else app.flows).dispute()

    def title(self) -> str:
        return _("Check the table")

    def tools(self) -> Parts:
        yield TextButton(
            _("Again"),
            partial(self.app.replace, "capture", mode="check", in_match=self._in_match),
            "quiet",
            width=dp(80),
        )

    def _colour(self, index: int) -> theme.Colour | None:
        tone = self._dispute.tone(index)
        return None if tone is Tone.GOOD else TONES[tone]

    def hero(self) -> Widget | None:
        if (picture := self._dispute.picture) is None:
            return None
        marks = [
            mark_of(outline, None if outline.is_ring else partial(self._correct, index))
            for index, outline in enumerate(picture.outlines)
        ]
        return PhotoView().show(picture.image, marks, picture.size, zoom=True)

    def body(self) -> Parts:
        verdict = self._dispute.verdict
        word, colour = {
            "legal": (_("Legal"), theme.GOOD),
            "illegal": (_("Illegal"), theme.BAD),
            "unsure": (_("Not sure"), theme.GOLD),
            "empty": (_("No line"), theme.MUTED),
        }[verdict.verdict]
        rule = words.FAULT_RULES[verdict.faults[0].kind if verdict.faults else "mismatch"]
        yield card(
            Text(f"{word}. {say(verdict.reason)}", theme.TITLE, colour, bold=True),
            *(Text(say(fault.reason), colour=colour) for fault in verdict.faults[1:]),
            Text(_(rule), theme.SMALL, theme.MUTED) if verdict.verdict in ("legal", "illegal") else None,
            Text(_("Reminder: doubles lie crosswise."), theme.SMALL, theme.MUTED)
            if verdict.has_lengthwise_double
            else None,
            TextButton(_("Let it stand"), self._dispute.let_stand) if self._dispute.may_let_stand else None,
        )
        if not verdict.chain:
            return
        ends = [TileView((end,), dp(36)) for end in words.ends_shown(verdict.open_ends)]
        total = (
            Text(_("Sum: {total}").format(total=verdict.end_sum), theme.TITLE, bold=True)
            if self._dispute.rules.fives
            else Widget()
        )
        yield row(Text(_("Open ends"), colour=theme.MUTED), *ends, total)
        laid = zip(verdict.chain, verdict.laid, strict=True)
        yield flow(
            [TileButton(pips, partial(self._correct, index), self._colour(index), dp(29)) for index, pips in laid],
            dp(2),
        )

    def foot(self) -> Parts:
        verdict = self._dispute.verdict
        if verdict.chain:
            play = partial(
                sheets.pick_tile,
                _("Can this tile be played?"),
                self._dispute.rules.highest,
                lambda pips: self._answer(self._dispute.can_play(pips)),
            )
            small = {"font_size": theme.SMALL, "height": dp(58), "max_lines": 3}
            yield row(
                TextButton(_("Can this tile be played?"), play, **small),
                TextButton(_("Is the game blocked?"), lambda: self._answer(self._dispute.is_locked()), **small),
                TextButton(
                    _("You could have played!"),
                    partial(self._accuse, set(verdict.open_ends), int(self._dispute.has_draws)),
                    **small,
                ),
                spacing=dp(6),
            )

    def _answer(self, reasons: list[Reason]) -> None:
        sheets.tell(say(reasons[0]), " ".join(map(say, reasons[1:])))

    def _correct(self, index: int) -> None:
        put, shown, picture = partial(self._dispute.correct, index), self._dispute.as_laid(index), self._dispute.picture
        close_up = PhotoView(size_hint_y=None, height=dp(104))
        close_up.present(picture and replace(picture, outlines=[picture.outlines[index]]), zoom=True)
        sheets.pick_tile(
            _("Which tile is it?"),
            self._dispute.rules.highest,
            put,
            shown,
            [(_("Delete"), partial(put, None))],
            close_up,
        )

    def _accuse(self, ends: set[int], drawn: int) -> None:
        values = [
            TileButton((value,), partial(self._accuse, ends ^ {value}, drawn), theme.GOLD if value in ends else None)
            for value in range(self._dispute.rules.highest + 1)
        ]
        scan = partial(self.app.go, "capture", mode="accused", in_match=self._in_match, ends=sorted(ends), drawn=drawn)
        sheets.Sheet(
            _("You could have played!"),
            Text(
                _("The ends when they passed or drew: {ends}").format(ends=", ".join(map(str, sorted(ends)))),
                colour=theme.MUTED,
            ),
            grid(5, values, dp(4)),
            None
            if not self._dispute.has_draws
            else row(
                Text(_("Tiles drawn since, that draw included: {count}").format(count=drawn), colour=theme.MUTED),
                TextButton("−", partial(self._accuse, ends, drawn - 1) if drawn else None, width=theme.TOUCH),
                TextButton("+", partial(self._accuse, ends, drawn + 1), width=theme.TOUCH),
            ),
            row(
                TextButton(_("Cancel"), sheets.close, "quiet"),
                TextButton(_("Scan your own hand"), scan if ends else None, "primary"),
            ),
        )


SCREEN = DisputeScreen
