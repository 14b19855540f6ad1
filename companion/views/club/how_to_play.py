"""The game in force, explained."""

from companion.game import Refusal
from companion.i18n import language, say, words
from companion.i18n.language import _
from companion.views import places
from companion.views.blocks import Ink, Screen, Text
from companion.views.parts import card, loud, present
from companion.views.ui import Ui


def screen(ui: Ui, place: places.HowToPlay) -> Screen:
    if place.match is not None:
        setup = ui.club.table(place.match).setup
    else:
        try:
            setup = ui.planning.setups()[0]
        except Refusal as refusal:
            return Screen(_("How to play"), body=(Text(say(refusal.reason), ink=Ink.DOUBT),))
    with language.playing(setup.rules):
        rules = [card(Text(f"{number}. {sentence}")) for number, sentence in enumerate(words.rules_text(setup), 1)]
    return Screen(words.game_name(setup.rules), body=present(loud(_(words.ABOUT[setup.rules.preset])), *rules))
