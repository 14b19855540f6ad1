"""Changes any value of the next match's rules, and saves the result under a name."""

from functools import partial

from kivy.metrics import dp

from companion.game import PRESETS, Rules
from companion.game.rules import BONUSES, CHOICES
from companion.i18n import words
from companion.i18n.language import _
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, row


class HouseRules(Screen):
    @property
    def _rules(self) -> Rules:
        return self.flows.planning.rules

    def title(self) -> str:
        return _("House rules")

    def body(self) -> Parts:
        rules = self._rules
        for key, label in words.SETTINGS.items():
            look = "plain" if getattr(rules, key) == getattr(PRESETS[rules.preset], key) else "chosen"
            yield row(
                Text(_(label)),
                TextButton(_shown(key, getattr(rules, key)), partial(self._edit, key), look, width=dp(150)),
            )

    def foot(self) -> Parts:
        save = partial(sheets.ask_text, _("A name for these rules"), "", self._save)
        yield row(
            TextButton(_("Reset"), self.flows.planning.reset_rules),
            TextButton(_("Save as…"), save),
            TextButton(_("Done"), self.app.back, "primary"),
        )

    def _edit(self, key: str) -> None:
        put = partial(self.flows.planning.change_rule, key)
        current, title = getattr(self._rules, key), _(words.SETTINGS[key])
        if isinstance(current, bool):
            put(not current)
        elif key in CHOICES:
            options = [(_shown(key, choice), partial(put, choice)) for choice in CHOICES[key]]
            sheets.choose(title, options, chosen=_shown(key, current))
        else:
            sheets.keypad(title, put, digits=4)

    def _save(self, name: str) -> None:
        self.flows.planning.save_rules(name)
        self.app.back()


def _shown(key: str, value: object) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, str):
        return _(words.CHOICES[key, value][0])
    return str(value) if value or key in (*BONUSES, "double_blank") else _("As usual")


SCREEN = HouseRules
