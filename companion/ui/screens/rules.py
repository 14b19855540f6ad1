"""The game in force, explained."""

from kivy.metrics import dp

from companion.i18n import words
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets.basics import Text, card, row


class RulesPage(Screen):
    def __init__(self, app: Host, of_plan: bool = False) -> None:
        super().__init__(app)
        self._setup = app.flows.planning.setup() if of_plan else self.keeper.setup

    def title(self) -> str:
        return words.game_name(self._setup.rules)

    def body(self) -> Parts:
        for number, sentence in enumerate(words.rules_text(self._setup), 1):
            yield card(
                row(
                    Text(str(number), theme.TITLE, theme.GOLD, bold=True, size_hint_x=None, width=dp(26)),
                    Text(sentence),
                )
            )


SCREEN = RulesPage
