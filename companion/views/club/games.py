"""The games, each as a card with its picture and a line that says what it is."""

from dataclasses import replace

from companion.club.commands import ChooseGame
from companion.club.planning import Planning
from companion.game import PRESETS
from companion.i18n import words
from companion.i18n.language import _
from companion.views import places
from companion.views.blocks import Accessory, Gallery, Screen
from companion.views.parts import game_card
from companion.views.ui import Ui


def rules_name(planning: Planning) -> str:
    """The name under which the planned rules were saved, or else the name of their game."""
    saved = (name for name, rules in planning.games.items() if name not in PRESETS and rules == planning.rules)
    return next(saved, words.game_name(planning.rules))


def screen(ui: Ui, _place: places.Games) -> Screen:
    planning = ui.planning
    chosen = rules_name(planning)
    games = []
    for key, rules in planning.games.items():
        name = words.preset_name(key) if key in PRESETS else key
        card = game_card(name, rules, (ChooseGame(key), *ui.back))
        games.append(replace(card, ending=Accessory.CHECK) if name == chosen else card)
    return Screen(_("Which game?"), body=(Gallery(tuple(games)),), is_full_width=True)
