"""Small arrangements of blocks that many screens use."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from companion.game.names import LONGEST_NAME
from companion.game.rules import Rules
from companion.game.seating import Setup
from companion.i18n.language import _
from companion.table.command import Command
from companion.table.pictures import Pips, Tone
from companion.views.blocks import (
    Accessory,
    Arrangement,
    Block,
    Button,
    Group,
    Ink,
    Item,
    Keypad,
    Look,
    Sheet,
    Size,
    Tap,
    Text,
    TextEntry,
    TileFace,
    TilePicker,
)
from companion.views.places import Dismiss

T = TypeVar("T")
CLOSE: Tap = (Dismiss(),)
_LARGEST_EASY_SET = 6  # above it, pips are hard to check at a glance
_NAMES_IN_A_ROW, _LONGEST_LABEL = 4, 16


def present(*things: T | None) -> tuple[T, ...]:
    return tuple(thing for thing in things if thing is not None)


def group(arrangement: Arrangement, *blocks: Block | None) -> Group | None:
    return Group(arrangement, present(*blocks)) if present(*blocks) else None


def card(*blocks: Block | None) -> Group | None:
    return group(Arrangement.CARD, *blocks)


def row(*blocks: Block | None) -> Group | None:
    return group(Arrangement.ROW, *blocks)


def flow(*blocks: Block | None) -> Group | None:
    return group(Arrangement.FLOW, *blocks)


def name_buttons(buttons: Sequence[Button]) -> Group:
    """One for each player, in as few rows as will hold them."""
    short = [replace(button, label=button.label[:_LONGEST_LABEL]) for button in buttons]
    width = math.ceil(len(short) / math.ceil(len(short) / _NAMES_IN_A_ROW))
    rows = (Group(Arrangement.ROW, tuple(short[at : at + width])) for at in range(0, len(short), width))
    return Group(Arrangement.COLUMN, tuple(rows))


def seat_picker(setup: Setup, chosen: int | None, tap: Callable[[int], Tap]) -> Group:
    looks = {seat: Look.CHOSEN if seat == chosen else Look.PLAIN for seat in setup.order}
    return name_buttons([Button(setup.players[seat], tap(seat), look=look) for seat, look in looks.items()])


def seat_of_the_photo(setup: Setup, seat: int, tap: Callable[[int], Tap]) -> tuple[Block, ...]:
    return Text(_("The photo is from the seat of:"), ink=Ink.MUTED), seat_picker(setup, seat, tap)


def note(text: str, ink: Ink = Ink.MUTED, icon: str = "") -> Text | None:
    return Text(text, Size.SMALL, ink, icon=icon) if text else None


def loud(text: str, ink: Ink = Ink.HIGHLIGHT) -> Text | None:
    return Text(text, ink=ink, is_bold=True) if text else None


def main(label: str, tap: Tap, icon: str = "") -> Button:
    return Button(label, tap, icon, Look.MAIN)


def option(label: str, tap: Tap, icon: str = "", detail: str = "", is_chosen: bool = False) -> Item:
    return Item(label, tap, detail, icon=icon, ending=Accessory.CHECK if is_chosen else Accessory.NONE)


def link(label: str, tap: Tap, icon: str = "", detail: str = "") -> Item:
    return Item(label, tap, detail, icon=icon, ending=Accessory.NEXT)


def picker(label: str, shown: str, tap: Tap, icon: str = "") -> Item:
    return Item(label, tap, shown, icon=icon, ending=Accessory.PICKER)


def switch(label: str, is_on: bool, tap: Tap, icon: str = "", detail: str = "") -> Item:
    return Item(label, tap, detail, icon=icon, ending=Accessory.ON if is_on else Accessory.OFF)


def toggle(label: str, is_on: bool, tap: Tap) -> Button:
    return Button(label, tap, "check" if is_on else "plus", Look.CHOSEN if is_on else Look.PLAIN)


def choices(labels: Mapping[T, str], chosen: T, command: Callable[[T], Command]) -> Group | None:
    looks = {value: Look.CHOSEN if value == chosen else Look.PLAIN for value in labels}
    return row(*(Button(label, (command(value),), look=looks[value]) for value, label in labels.items()))


def face(pips: tuple[int, ...], rules: Rules, tap: Tap = (), tone: Tone = Tone.PLAIN, caption: str = "") -> TileFace:
    return TileFace(pips, tap, tone, caption, rules.highest > _LARGEST_EASY_SET)


def choose(title: str, options: Iterable[Item | None], text: str = "") -> Sheet:
    return Sheet(title, present(Text(text, ink=Ink.MUTED) if text else None, *options))


def each_player(setup: Setup, tap: Callable[[int], Tap]) -> list[Item]:
    return [Item(setup.players[seat], tap(seat), icon="person", seat=seat) for seat in setup.order]


def tell(title: str, text: str = "") -> Sheet:
    return Sheet(title, (Text(text),) if text else (), (main(_("OK"), CLOSE),))


def confirm(title: str, text: str, label: str, tap: Tap, way_out: Button | None = None) -> Sheet:
    """For what cannot be undone."""
    answers = row(way_out or Button(_("Keep it"), CLOSE), Button(label, tap, look=Look.DANGER))
    return Sheet(title, (Text(text),), present(answers))


def ask_text(title: str, tap: Tap, text: str = "", hint: str = "", longest: int = LONGEST_NAME) -> Sheet:
    return Sheet(title, present(note(hint), TextEntry(main(_("OK"), tap), text, longest)))


def ask_number(title: str, tap: Tap, *others: Button | None, digits: int = 3, may_be_negative: bool = False) -> Sheet:
    return Sheet(title, (), present(row(*others), Keypad((main(_("OK"), tap, "check"),), digits, may_be_negative)))


def ask_tile(
    title: str, rules: Rules, tap: Tap, pips: Pips | None = None, *others: Button | None, above: Block | None = None
) -> Sheet:
    return Sheet(title, present(above), present(TilePicker(tap, rules.highest, pips), row(*others)))


def ask_penalty(setup: Setup, tap: Callable[[int], Tap]) -> Sheet:
    added, given = _("{points} points are added to that player."), _("The others get {points} points.")
    effect = (added if setup.rules.low_wins else given).format(points=setup.penalty)
    return choose(_("Who made the mistake?"), each_player(setup, tap), effect)


def penalty_label(setup: Setup) -> str:
    return _("Penalty: {points}").format(points=setup.penalty)
