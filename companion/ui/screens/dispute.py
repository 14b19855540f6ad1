"""The verdict on the table, and the questions that the same shot can answer."""

from functools import partial
from typing import TYPE_CHECKING

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.game import Answer, Tile
from companion.i18n import say
from companion.i18n.language import _
from companion.scorekeeper.dispute import Dispute, reading_from_json, reading_to_json
from companion.ui import theme, words
from companion.ui.screens.base import Parts, Screen
from companion.ui.shots import ANY_SET
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, flow, grid, row
from companion.ui.widgets.photo import Mark, PhotoView
from companion.ui.widgets.tiles import TileButton, TileView
from vision.table.masking import from_jpeg

if TYPE_CHECKING:
    from companion.ui.app import DominoApp


class DisputeScreen(Screen):
    def __init__(self, app: "DominoApp", in_match: bool = False) -> None:
        super().__init__(app)
        self._in_match, self._stored = in_match, app.store.preference("dispute")
        reading = reading_from_json(self._stored["reading"])
        most = max((max(tile.pips) for tile in reading.tiles), default=0)
        smallest_set = ANY_SET.with_setting("highest", str(next(size for size in (6, 9, 12) if most <= size)))
        self._rules = self.keeper.setup.rules if in_match else smallest_set
        self._dispute = Dispute(reading, self._rules if in_match else ANY_SET, self.keeper if in_match else None)
        self._image = from_jpeg(app.store.photo(self._stored["photo"]))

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
        verdict = self._dispute.verdict
        if any(index in fault.tiles for fault in verdict.faults):
            return theme.BAD
        return theme.GOLD if index in verdict.suspects else None

    def hero(self) -> Widget | None:
        reading = self._dispute.reading
        marks = [
            Mark(
                tile.corners,
                self._colour(index) or theme.GOOD,
                "?" * (not tile.sure),
                action=partial(self._correct, index),
            )
            for index, tile in enumerate(reading.tiles)
        ]
        for fault in self._dispute.verdict.faults:
            groups = [fault.tiles] if fault.kind in ("mismatch", "branch") else [(index,) for index in fault.tiles]
            marks += [Mark([reading.tiles[i].center for i in group], theme.BAD, is_ringed=True) for group in groups]
        return PhotoView().show(self._image, marks, reading.size, zoom=True) if marks else None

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
            TextButton(_("Let it stand"), self.then_refresh(self._dispute.let_stand))
            if verdict.faults and self._in_match
            else None,
        )
        if not verdict.chain:
            return
        ends = [TileView((end,), dp(36)) for end in verdict.open_ends]
        total = (
            Text(_("Sum: {total}").format(total=verdict.end_sum), theme.TITLE, bold=True)
            if self._rules.fives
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
                self._rules.highest,
                lambda pips: self._answer(verdict.can_play(Tile(*pips))),
            )
            small = {"font_size": theme.SMALL, "height": dp(58), "max_lines": 3}
            yield row(
                TextButton(_("Can this tile be played?"), play, **small),
                TextButton(_("Is the game blocked?"), lambda: self._answer(verdict.is_locked(self._rules)), **small),
                TextButton(
                    _("You could have played!"),
                    partial(self._accuse, set(verdict.open_ends), int(self._rules.stuck != "pass")),
                    **small,
                ),
                spacing=dp(6),
            )

    def _answer(self, answer: Answer) -> None:
        notes = [_("The table was not read for sure: check it first.")] * (self._dispute.verdict.verdict == "unsure")
        if answer.reason.code == "locked" and self._rules.stuck != "pass" and not self._rules.stop_at_lock:
            notes.append(_("A line that nobody can extend does not end the round while the boneyard has tiles."))
        sheets.tell(say(answer.reason), " ".join(notes))

    def _correct(self, index: int) -> None:
        def put(pips: tuple[int, int] | None) -> None:
            self._dispute.correct(index, pips and pips[:: -1 if is_turned else 1])  # type: ignore[arg-type]
            self.app.store.set_preference("dispute", self._stored | {"reading": reading_to_json(self._dispute.reading)})
            self.refresh()

        verdict, tile = self._dispute.verdict, self._dispute.reading.tiles[index]
        shown = verdict.laid[verdict.chain.index(index)] if index in verdict.chain else tile.pips
        is_turned = shown != tile.pips
        close_up = PhotoView(size_hint_y=None, height=dp(104))
        close_up.show(self._image, [Mark(tile.corners, theme.GOLD)], self._dispute.reading.size, zoom=True)
        sheets.pick_tile(
            _("Which tile is it?"), self._rules.highest, put, shown, [(_("Delete"), partial(put, None))], close_up
        )

    def _accuse(self, ends: set[int], drawn: int) -> None:
        values = [
            TileButton((value,), partial(self._accuse, ends ^ {value}, drawn), theme.GOLD if value in ends else None)
            for value in range(self._rules.highest + 1)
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
            if self._rules.stuck == "pass"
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
