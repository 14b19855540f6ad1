"""Changes the rules of the next match, or of one in hand between its rounds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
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


@dataclass(frozen=True)
class _OpenRules:
    """The rules that the screen shows, with the commands that change them: those of the plan, or of a table."""

    rules: Rules
    player_count: int
    least_limit: int
    change: Callable[[str, int | str], Command]  # takes a rule's name and its new value
    reset: Command
    has_begun: bool


def screen(ui: Ui, place: places.HouseRules) -> Screen:
    shown = _of_the_plan(ui) if place.match is None else _of_a_table(ui, place.match)
    with language.playing(shown.rules):
        title = _("House rules")
        return Screen(
            title,
            tools=(ui.menu(title, partial(_menu, ui, shown)),),
            body=present(*_rules_by_group(ui, shown)),
            main=main(_("Done"), ui.back, "check"),
        )


def _of_the_plan(ui: Ui) -> _OpenRules:
    planning = ui.planning
    return _OpenRules(
        planning.rules,
        planning.player_count,
        least_limit=0,
        change=ChangePlannedRule,
        reset=ResetPlannedRules(),
        has_begun=False,
    )


def _of_a_table(ui: Ui, match_id: int) -> _OpenRules:
    table = ui.table(match_id)
    return _OpenRules(
        table.setup.rules,
        player_count=len(table.setup.order),
        least_limit=table.setup.least_limit,
        change=partial(ChangeRule, table.id, table.entries),
        reset=ResetRules(table.id, table.entries),
        has_begun=True,
    )


def _menu(ui: Ui, shown: _OpenRules) -> Iterator[Item]:
    yield option(_("Back to the usual rules"), (shown.reset,), "again")
    if not shown.has_begun:
        ask = partial(ask_text, _("A name for these rules"), (SaveHouseRules(), *ui.back))
        yield option(_("Save as…"), ui.sheet("save", ask), "save")


def _rules_by_group(ui: Ui, shown: _OpenRules) -> Iterator[Block | None]:
    if shown.has_begun:
        yield note(_("A change holds from the next round on."))
    for heading, names in rule_book.GROUPS.items():
        applying = [name for name in names if rule_book.applies(name, shown.rules, has_begun=shown.has_begun)]
        if applying:
            yield Heading(_(heading))
            yield from (_rule_item(ui, shown, name) for name in applying)


def _rule_item(ui: Ui, shown: _OpenRules, name: str) -> Item:
    rules = shown.rules
    label = _(words.SETTINGS[name])
    if rule_book.is_a_switch(name, rules):
        flip = shown.change(name, rule_book.switched(name, rules))
        return switch(label, bool(getattr(rules, name)), (flip,))
    value = words.setting_shown(rules, name, shown.player_count, shown.least_limit)
    ask = _ask_choice if name in CHOICES else _ask_amount
    return picker(label, value, ui.sheet(name, partial(ask, shown, name, label)))


def _ask_amount(shown: _OpenRules, name: str, label: str) -> Sheet:
    change = (shown.change(name, 0),)  # the keypad puts its number in place of the 0, which alone means "unset"
    unset = None
    if name != "first_round":
        unset = Button(words.unset_shown(shown.rules, name, shown.player_count, shown.least_limit), change)
    return ask_number(label, change, unset, digits=4)


def _ask_choice(shown: _OpenRules, name: str, label: str) -> Sheet:
    chosen = getattr(shown.rules, name)
    options = (
        option(words.setting_value(name, value), (shown.change(name, str(value)),), is_chosen=value == chosen)
        for value in CHOICES[name]
    )
    return choose(label, options)
