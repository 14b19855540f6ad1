"""Changes the rules of the next match, or of one in hand between its rounds."""

from collections.abc import Callable
from functools import partial

from companion.club import rule_book
from companion.club.commands import ChangePlannedRule, ResetPlannedRules, SaveHouseRules
from companion.game.rules import CHOICES, Rules
from companion.i18n import language, words
from companion.i18n.language import _
from companion.table.command import Command
from companion.table.commands import ChangeRule, ResetRules
from companion.views import places
from companion.views.blocks import Block, Button, Heading, Item, Screen, Sheet
from companion.views.parts import ask_number, ask_text, choose, main, note, option, picker, present, switch
from companion.views.ui import Ui

Change = Callable[[str, int | str], Command]


def screen(ui: Ui, place: places.HouseRules) -> Screen:
    rules = ui.planning.rules if place.match is None else ui.table(place.match).setup.rules
    with language.playing(rules):
        return _screen(ui, place)


def _screen(ui: Ui, place: places.HouseRules) -> Screen:
    change: Change
    reset: Command
    if place.match is None:
        planning = ui.planning
        rules, players, least_limit = planning.rules, planning.player_count, 0
        change, reset = ChangePlannedRule, ResetPlannedRules()
    else:
        table = ui.table(place.match)
        setup = table.setup
        rules, players, least_limit = setup.rules, len(setup.order), setup.least_limit
        change, reset = partial(ChangeRule, table.id, table.entries), ResetRules(table.id, table.entries)

    def rule(name: str) -> Item:
        label = _(words.SETTINGS[name])
        if rule_book.is_a_switch(name, rules):
            return switch(label, bool(getattr(rules, name)), (change(name, rule_book.switched(name, rules)),))
        ask = partial(_ask, label, name, rules, change, partial(words.unset_shown, rules, name, players, least_limit))
        return picker(label, words.setting_shown(rules, name, players, least_limit), ui.sheet(name, ask))

    def menu() -> tuple[Item | None, ...]:
        ask = partial(ask_text, _("A name for these rules"), (SaveHouseRules(), *ui.back))
        save = option(_("Save as…"), ui.sheet("save", ask), "save") if place.match is None else None
        return option(_("Back to the usual rules"), (reset,), "again"), save

    body: list[Block | None] = [None if place.match is None else note(_("A change holds from the next round on."))]
    for heading, names in rule_book.GROUPS.items():
        if applying := [name for name in names if rule_book.applies(name, rules, has_begun=place.match is not None)]:
            body += [Heading(_(heading)), *map(rule, applying)]
    title = _("House rules")
    return Screen(title, tools=(ui.menu(title, menu),), body=present(*body), main=main(_("Done"), ui.back, "check"))


def _ask(label: str, name: str, rules: Rules, change: Change, unset: Callable[[], str]) -> Sheet:
    if name not in CHOICES:
        as_usual = None if name == "first_round" else Button(unset(), (change(name, 0),))
        return ask_number(label, (change(name, 0),), as_usual, digits=4)
    options = (
        option(words.setting_value(name, value), (change(name, str(value)),), is_chosen=value == getattr(rules, name))
        for value in CHOICES[name]
    )
    return choose(label, options)
