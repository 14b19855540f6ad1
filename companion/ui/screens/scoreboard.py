"""The totals, large enough to read from across the table, and everything that changes them."""

from functools import partial

from kivy.core.window import Window
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.game.choices import Opening
from companion.i18n import say, words
from companion.i18n.language import _
from companion.ui import theme
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import TapRow, Text, TextButton, card, column, grid, heading, paint, row, scrolling
from companion.ui.widgets.chart import Chart


class Scoreboard(Screen):
    def title(self) -> str:
        match = self.keeper.match
        return _("Result") if match.winners else _("Round {number}").format(number=self.keeper.round.number)

    def tools(self) -> Parts:
        playing, keeper = self.flows.playing(), self.keeper
        yield TextButton(_("Undo"), playing.undo if keeper.can_undo else None, "quiet", width=dp(84))
        yield TextButton(_("Redo"), playing.redo if keeper.can_redo else None, "quiet", width=dp(76))

    def hero(self) -> Widget | None:
        return scrolling(column(*self._standings())) if self.is_wide else None

    def body(self) -> Parts:
        match, go = self.keeper.match, self.app.go
        if not self.is_wide:
            yield from self._standings()
        if not match.winners:
            yield row(
                TextButton(_("Watch the table"), partial(go, "live")),
                TextButton(_("Check the table"), partial(go, "capture", mode="check", in_match=True)),
            )
            yield grid(3, self._extras())
        if match.rounds:
            yield heading(_("Tap a score to see its sum or correct it"))
            yield self._sheet()
            sides = match.setup.sides
            totals = [match.setup.starts, *(played.totals for played in match.rounds)]
            yield Chart(
                [(words.side_name(match.setup, s[0]), [t[s[0]] for t in totals]) for s in sides], match.setup.limit
            )

    def foot(self) -> Parts:
        big = {"height": dp(58), "font_size": theme.TITLE}
        if self.keeper.match.winners:
            share = TextButton(_("Share"), self.flows.exports(self.keeper).share_result, width=dp(104), height=dp(58))
            yield row(share, TextButton(_("Play again"), self._play_again, "primary", **big))
            return
        keypad = TextButton(_("Keypad"), partial(self.app.go, "review", typing=True), width=dp(104), height=dp(58))
        if self.flows.playing().counting.is_begun:
            yield row(keypad, TextButton(_("Finish counting"), partial(self.app.go, "review"), "primary", **big))
        else:
            yield row(
                keypad,
                TextButton(
                    _("End round"), partial(self.app.go, "capture", mode="all", in_match=True), "primary", **big
                ),
            )

    def _standings(self) -> Parts:
        match, setup = self.keeper.match, self.keeper.setup
        if match.winners:
            yield card(
                Text(say(match.is_over().reason), theme.TITLE, theme.INK, bold=True, halign="center"), colour=theme.GOLD
            )
        else:
            yield Text(f"{words.goal(setup)}. {self._who_opens()}", theme.SMALL, theme.MUTED)
        has_leader = len(match.leaders) < len(setup.players)
        size = theme.HUGE * (1.6 if self.is_wide and Window.height > dp(600) else 1 if len(setup.sides) < 5 else 0.8)
        for colour, (seat, *_partner) in zip(theme.PLAYERS, setup.sides, strict=False):
            total, is_leading = match.running_totals[seat], has_leader and seat in match.leaders
            notes = [(_("Winner") if match.winners else _("Leads"))] * is_leading
            if setup.limit and not match.winners:
                distance = _("{points} from the limit") if setup.rules.low_wins else _("{points} to win")
                notes.append(distance.format(points=setup.limit - total))
            name = column(
                Text(words.side_name(setup, seat), size * 0.4, colour, bold=True, height=size * 0.55),
                Text(" · ".join(notes), theme.SMALL, theme.GOLD if is_leading else theme.MUTED, height=dp(18)),
                spacing=0,
                pos_hint={"center_y": 0.5},
            )
            digits = {"halign": "right", "height": size * 1.25, "size_hint_x": None, "bold": True}
            number = Text(str(total), size, theme.GOLD if is_leading else theme.IVORY, **digits)
            number.width = size * 0.62 * len(str(total)) + dp(4)
            explain = partial(self.app.go, "round_detail", index=len(match.rounds) - 1, seat=seat)
            line = TapRow(explain if match.rounds else None, name, number, padding=(theme.MARGIN, 0))
            paint(line, theme.CARD)
            yield line

    def _who_opens(self) -> str:
        state = self.keeper.round
        if state.table.placed:
            return ""
        if state.openers:
            return _("Opens: {player}.").format(player=" / ".join(state.setup.names(state.openers)))
        if state.opening_tile:
            return _("{tile} opens.").format(tile=state.opening_tile)
        return _("Any tile may open.") if state.opening == Opening.ANY else _("The highest double opens.")

    def _extras(self) -> list[TextButton]:
        rules = self.keeper.setup.rules
        names = [*rules.bonuses, *["fives"] * rules.fives, "penalty"]
        buttons = [TextButton(words.award_name(name), partial(self._award, name), "cell") for name in names]
        return [*buttons, TextButton(_("Rules"), partial(self.app.go, "rules"), "cell")]

    def _award(self, name: str) -> None:
        playing = self.flows.playing()

        def give(seat: int) -> None:
            if name == "fives":
                sheets.keypad(words.award_name(name), partial(playing.give_bonus, seat, name))
            else:
                playing.give_penalty(seat) if name == "penalty" else playing.give_bonus(seat, name)

        question = _("Who made the mistake?") if name == "penalty" else _("Who earned it?")
        sheets.choose(
            question, [(player, partial(give, seat)) for seat, player in enumerate(self.keeper.setup.players)]
        )

    def _sheet(self) -> Widget:
        match, setup = self.keeper.match, self.keeper.setup
        seats = [side[0] for side in setup.sides]
        # More than five columns would be too narrow for a thumb.
        blocks = [seats] if len(seats) <= 5 else [seats[:4], seats[4:]]
        lines = []
        for block in blocks:
            names = (Text(words.side_name(setup, seat), theme.SMALL, halign="center", height=dp(20)) for seat in block)
            lines.append(row(Widget(size_hint_x=None, width=dp(24)), *names, spacing=dp(4)))
            for index, played in reversed(list(enumerate(match.rounds))):
                outcome, cells = played.outcome, []
                for seat in block:
                    points = outcome.points[seat] + outcome.pending[seat]
                    text = (
                        f"({points})" if not played.counts else str(points) if outcome.is_scored else f"{points or ''}…"
                    )
                    cells.append(TextButton(text, partial(self.app.go, "round_detail", index=index, seat=seat), "cell"))
                label = f"{played.state.number}{'!' * bool(outcome.faults)}"
                number = Text(label, theme.SMALL, theme.MUTED, size_hint_x=None, width=dp(24), height=theme.TOUCH)
                lines.append(row(number, *cells, spacing=dp(4)))
        return column(*lines, spacing=dp(4))

    def _play_again(self) -> None:
        self.flows.play_again()
        self.app.show_match()


SCREEN = Scoreboard
