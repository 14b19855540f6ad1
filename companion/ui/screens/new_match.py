"""Who plays, and under which rules."""

from dataclasses import dataclass, replace
from functools import partial

from kivy.metrics import dp

from companion.game import PRESETS, Rules, Setup
from companion.game.seating import LONGEST_NAME, tidy_name
from companion.i18n.language import _
from companion.storage import Store, codec
from companion.ui import theme, words
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, row
from companion.ui.widgets.ring import Ring


@dataclass
class Plan:
    """The next match as it is being set up; kept, so that it is filled in the next time."""

    rules: Rules
    names: list[str]  # perhaps more than play now; empty for one not yet named
    count: int
    starts: list[int]

    @classmethod
    def load(cls, store: Store) -> "Plan":
        stored = store.preference("plan")
        if not stored:
            return cls(Rules(), [""] * 8, 2, [0] * 8)
        return cls(codec.rules_from_json(stored["rules"]), stored["names"], stored["count"], stored["starts"])

    def save(self, store: Store) -> None:
        fewest, most = self.seats
        self.count = min(most, max(fewest, self.count))
        store.set_preference("plan", vars(self) | {"rules": codec.rules_to_json(self.rules)})

    @property
    def seats(self) -> tuple[int, int]:
        return (4, 4) if self.rules.pairs else self.rules.seats

    def name(self, seat: int) -> str:
        return self.names[seat] or _("Player {number}").format(number=seat + 1)

    def setup(self) -> Setup:
        return Setup(self.rules, tuple(map(self.name, range(self.count))), tuple(self.starts[: self.count]))


class NewMatch(Screen):
    @property
    def _plan(self) -> Plan:
        return Plan.load(self.app.store)

    def title(self) -> str:
        return _("New match")

    def body(self) -> Parts:
        plan = self._plan
        yield row(
            TextButton(self._rules_name(plan.rules), self._choose_game),
            TextButton(_("House rules"), partial(self.app.go, "house_rules"), width=dp(104)),
        )
        seats = [self._seat(plan, seat) for seat in range(plan.count)]
        hint = _("Partners sit opposite") if plan.rules.pairs else _("Tap a name to change it")
        middle = Text(hint, theme.SMALL, theme.MUTED, halign="center", size_hint_x=None)
        middle.width = dp(96)
        yield Ring(seats, plan.rules.direction == "left", middle)
        if plan.seats[0] < plan.seats[1]:
            yield row(
                TextButton(
                    _("Remove a player"),
                    partial(self._change, count=plan.count - 1) if plan.count > plan.seats[0] else None,
                ),
                TextButton(
                    _("Add a player"),
                    partial(self._change, count=plan.count + 1) if plan.count < plan.seats[1] else None,
                ),
            )
        aim = words.goal(Setup(replace(plan.rules, deal=1), tuple(map(str, range(plan.count)))))
        yield Text(aim, colour=theme.MUTED, halign="center")
        yield TextButton(_("How to play"), self._show_rules, "quiet")

    def foot(self) -> Parts:
        yield TextButton(_("Start"), self._start, "primary", height=dp(58), font_size=theme.TITLE)

    def _seat(self, plan: Plan, seat: int) -> TextButton:
        name = plan.name(seat)
        label = (name if len(name) < 20 else name[:17] + "…") + (f" · {plan.starts[seat]}" if plan.starts[seat] else "")
        look = "plain" if plan.rules.pairs and seat % 2 else "chosen"
        return TextButton(label, partial(self._edit_seat, seat), look, width=dp(104 if plan.count < 6 else 88))

    def _rules_name(self, rules: Rules) -> str:
        saved = (name for name, house in self.app.store.house_rules().items() if house == rules)
        return next(saved, words.game_name(rules))

    def _change(self, **values: object) -> None:
        plan = self._plan
        vars(plan).update(values)
        plan.save(self.app.store)
        self.refresh()

    def _choose_game(self) -> None:
        games = [
            *self.app.store.house_rules().items(),
            *((words.game_name(rules), rules) for rules in PRESETS.values()),
        ]
        options = [(name, partial(self._change, rules=rules)) for name, rules in games]
        sheets.choose(_("Which game?"), options, chosen=self._rules_name(self._plan.rules))

    def _edit_seat(self, seat: int) -> None:
        def rename(text: str) -> None:
            names = self._plan.names
            names[seat] = tidy_name(text)[:LONGEST_NAME]
            self._change(names=names)

        def start_from(total: int) -> None:
            plan = self._plan
            sharing = (seat % 2, seat % 2 + 2) if plan.rules.pairs else (seat,)
            self._change(starts=[total if other in sharing else start for other, start in enumerate(plan.starts)])

        ask_total = partial(sheets.keypad, _("Starting total"), start_from)
        sheets.ask_text(_("Name"), self._plan.name(seat), rename, (_("Starting total"), ask_total))

    def _show_rules(self) -> None:
        self._plan.setup()
        self.app.go("rules", of_plan=True)

    def _start(self) -> None:
        plan = self._plan
        self.app.start_match(plan.setup())
        replace(plan, starts=[0] * len(plan.starts), rules=replace(plan.rules, first_round=1)).save(self.app.store)


SCREEN = NewMatch
