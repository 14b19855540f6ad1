"""The game in force, explained."""

from companion.game import Refusal
from companion.i18n import language, say, words
from companion.i18n.language import _
from companion.views import places
from companion.views.blocks import Ink, Screen, Size, Text
from companion.views.parts import card, game_card, present
from companion.views.ui import Ui

_ICONS = {"The deal": "pile", "Play": "tile", "Scoring": "keypad", "The match": "trophy"}


def screen(ui: Ui, place: places.HowToPlay) -> Screen:
    title = _("How to play")
    if place.match is not None:
        setup = ui.club.table(place.match).setup
    else:
        try:
            setup = ui.planning.setups()[0]
        except Refusal as refusal:
            return Screen(title, body=(Text(say(refusal.reason), ink=Ink.DOUBT),))
    with language.playing(setup.rules):
        topics = [
            card(Text(_(topic), Size.TITLE, Ink.HIGHLIGHT, is_bold=True, icon=_ICONS[topic]), *map(Text, paragraphs))
            for topic, paragraphs in words.rules_by_topic(setup).items()
        ]
    return Screen(title, lead=(game_card(words.game_name(setup.rules), setup.rules),), body=present(*topics))
