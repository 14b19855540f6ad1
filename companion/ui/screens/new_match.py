"""Who plays, and under which rules."""

from dataclasses import replace
from functools import partial

from kivy.metrics import dp

from companion.game import PRESETS, Rules, Setup
from companion.game.choices import Direction
from companion.i18n import words
from companion.i18n.language import _
from companion.storage.settings import Plan
from companion.ui import theme
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, row
from companion.ui.widgets.ring import Ring


class NewMatch(Screen):
    def title(self) -> str:
        return _("New match")

    def body(self) -> Parts:
        planning = self.flows.planning
        plan = planning.plan
        yield row(
            TextButton(self._rules_name(plan.rules), self._choose_game),
            TextButton(_("House rules"), partial(self.app.go, "house_rules"), width=dp(104)),
        )
        seats = [self._seat(plan, seat) for seat in range(plan.count)]
        hint = _("Partners sit opposite") if plan.rules.pairs else _("Tap a name to change it")
        middle = Text(hint, theme.SMALL, theme.MUTED, halign="center", size_hint_x=None)
        middle.width = dp(96)
        yield Ring(seats, plan.rules.direction == Direction.LEFT, middle)
        if planning.may_add or planning.may_remove:
            yield row(
                TextButton(_("Remove a player"), planning.remove_player if planning.may_remove else None),
                TextButton(_("Add a player"), planning.add_player if planning.may_add else None),
            )
        aim = words.goal(Setup(replace(plan.rules, deal=1), tuple(map(str, range(plan.count)))))
        yield Text(aim, colour=theme.MUTED, halign="center")
        yield TextButton(_("How to play"), self._show_rules, "quiet")

    def foot(self) -> Parts:
        yield TextButton(_("Start"), self._start, "primary", height=dp(58), font_size=theme.TITLE)

    def _seat(self, plan: Plan, seat: int) -> TextButton:
        name = self.flows.planning.name(seat)
        label = (name if len(name) < 20 else name[:17] + "…") + (f" · {plan.starts[seat]}" if plan.starts[seat] else "")
        look = "plain" if plan.rules.pairs and seat % 2 else "chosen"
        return TextButton(label, partial(self._edit_seat, seat), look, width=dp(104 if plan.count < 6 else 88))

    def _rules_name(self, rules: Rules) -> str:
        saved = (name for name, house in self.flows.planning.house_rules().items() if house == rules)
        return next(saved, words.game_name(rules))

    def _choose_game(self) -> None:
        games = [
            *self.flows.planning.house_rules().items(),
            *((words.game_name(rules), rules) for rules in PRESETS.values()),
        ]
        options = [(name, partial(self.flows.planning.choose_rules, rules)) for name, rules in games]
        sheets.choose(_("Which game?"), options, chosen=self._rules_name(self.flows.planning.rules))

    def _edit_seat(self, seat: int) -> None:
        planning = self.flows.planning
        ask_total = partial(sheets.keypad, _("Starting total"), partial(planning.start_from, seat))
        sheets.ask_text(
            _("Name"), planning.name(seat), partial(planning.rename, seat), (_("Starting total"), ask_total)
        )

    def _show_rules(self) -> None:
        self.app.go("rules", of_plan=True)

    def _start(self) -> None:
        self.flows.start_planned()
        self.app.show_match()


SCREEN = NewMatch
