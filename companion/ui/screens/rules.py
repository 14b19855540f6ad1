"""The game in force, explained."""

from typing import TYPE_CHECKING

from kivy.metrics import dp

from companion.ui import theme, words
from companion.ui.screens.base import Parts, Screen
from companion.ui.screens.new_match import Plan
from companion.ui.widgets.basics import Text, card, row

if TYPE_CHECKING:
    from companion.ui.app import DominoApp


class RulesPage(Screen):
    def __init__(self, app: "DominoApp", of_plan: bool = False) -> None:
        super().__init__(app)
        self._setup = Plan.load(app.store).setup() if of_plan else self.keeper.setup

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
