"""Changes the rules of the next match, or of one in hand between its rounds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from companion.club import rule_book
from companion.club.commands import ChangePlannedRule, ResetPlannedRules, SaveHouseRules
from companion.game.rules import CHOICES, Rules
from companion.i18n import language, words
from companion.i18n.language import _
from companion.table.command import Command
from companion.table.commands import ChangeRule, ResetRules
from companion.views import places
from companion.views.blocks import Accessory, Block, Button, Gallery, Heading, Ink, Item, Look, Screen, Sheet, Text
from companion.views.parts import (
    ask_number,
    ask_text,
    card,
    choose,
    game_card,
    main,
    note,
    option,
    picker,
    present,
    switch,
)
from companion.views.ui import Ui

# Of each rule but the bonuses, which have a star.
_ICONS = {
    "target": "trophy", "rounds": "clock", "first_round": "play", "pairs": "people", "tie_break": "scales",
    "highest": "tile", "deal": "pile", "opening": "flag", "later_opening": "flag", "direction": "again",
    "stuck": "plus", "stop_at_lock": "stop", "turns": "eye", "long_first_turn": "train", "penalty": "warning",
    "scoring": "keypad", "block": "stop", "fives": "keypad", "double_blank": "tile", "off_for_going_out": "minus",
}  # fmt: skip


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
        how_to_play = (places.HowToPlay(place.match),)
        game = game_card(words.game_name(shown.rules), shown.rules, how_to_play, detail=_("How to play"))
        return Screen(
            title,
            tools=(ui.menu(title, partial(_menu, ui, shown)),),
            lead=(replace(game, ending=Accessory.NEXT),),
            body=present(*_cards(ui, shown, place)),
            filler=_in_brief(shown),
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


def _cards(ui: Ui, shown: _OpenRules, place: places.HouseRules) -> Iterator[Block | None]:
    """The rules that the game uses, and those that were changed. The rest are folded away until they are asked for."""
    rules = shown.rules
    groups = {
        heading: [name for name in names if rule_book.applies(name, rules, has_begun=shown.has_begun)]
        for heading, names in rule_book.GROUPS.items()
    }
    applying = [name for names in groups.values() for name in names]
    used = [name for name in rule_book.used_in(rules.preset) if name in applying]

    def gallery(names: Iterable[str]) -> Gallery:
        return Gallery(tuple(_rule_card(ui, shown, name) for name in names))

    if shown.has_begun:
        yield note(_("A change holds from the next round on."))
    if not place.shows_all:
        yield gallery([*used, *(name for name in applying if name not in used and rule_book.is_changed(name, rules))])
        yield Button(_("More rules"), (replace(place, shows_all=True),), "picker", Look.CARD)
        return
    # A rule that is changed here stays in its group, so that no card moves under a finger.
    yield gallery(used)
    for heading, names in groups.items():
        if others := [name for name in names if name not in used]:
            yield Heading(_(heading))
            yield gallery(others)


def _in_brief(shown: _OpenRules) -> Block | None:
    """What the rules as they now stand come to."""
    return card(*(Text(sentence, ink=Ink.MUTED) for sentence in words.rules_in_brief(shown.rules)))


def _rule_card(ui: Ui, shown: _OpenRules, name: str) -> Item:
    rules = shown.rules
    label = _(words.SETTINGS[name])
    icon = _ICONS.get(name, "star")
    if rule_book.is_a_switch(name, rules):
        flip = shown.change(name, rule_book.switched(name, rules))
        return switch(label, bool(getattr(rules, name)), (flip,), icon)
    value = words.setting_shown(rules, name, shown.player_count, shown.least_limit)
    ask = _ask_choice if name in CHOICES else _ask_amount
    return picker(label, value, ui.sheet(name, partial(ask, shown, name, label)), icon)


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
