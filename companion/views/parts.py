"""Small arrangements of blocks that many screens use."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from companion.game.names import LONGEST_NAME
from companion.game.rules import Rules
from companion.game.seating import Setup
from companion.i18n.language import _
from companion.i18n.words import ABOUT, side_name
from companion.look.badges import Badge, badges
from companion.look.table.welcome import welcome
from companion.table.command import Command
from companion.table.pictures import Pips, Tone
from companion.views.blocks import (
    Accessory,
    Arrangement,
    Block,
    Button,
    DrawnTable,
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
_NAMES_IN_A_ROW = 4
_LONGEST_LABEL = 16


def present(*things: T | None) -> tuple[T, ...]:
    """The things that are not None."""
    return tuple(thing for thing in things if thing is not None)


def group(arrangement: Arrangement, *blocks: Block | None) -> Group | None:
    """The blocks that are not None, so arranged. With none there is no group."""
    shown = present(*blocks)
    return Group(arrangement, shown) if shown else None


def card(*blocks: Block | None) -> Group | None:
    return group(Arrangement.CARD, *blocks)


def row(*blocks: Block | None) -> Group | None:
    return group(Arrangement.ROW, *blocks)


def flow(*blocks: Block | None) -> Group | None:
    return group(Arrangement.FLOW, *blocks)


def name_buttons(buttons: Sequence[Button]) -> Group:
    """Lays out the players' buttons evenly, in as few rows as will hold them."""
    short = [replace(button, label=button.label[:_LONGEST_LABEL]) for button in buttons]
    row_count = math.ceil(len(short) / _NAMES_IN_A_ROW)
    width = math.ceil(len(short) / row_count)
    rows = (Group(Arrangement.ROW, tuple(short[at : at + width])) for at in range(0, len(short), width))
    return Group(Arrangement.COLUMN, tuple(rows))


def seat_picker(setup: Setup, chosen: int | None, tap: Callable[[int], Tap]) -> Group:
    looks = {seat: Look.CHOSEN if seat == chosen else Look.PLAIN for seat in setup.order}
    return name_buttons([Button(setup.players[seat], tap(seat), look=look) for seat, look in looks.items()])


def seat_of_the_photo(setup: Setup, seat: int, tap: Callable[[int], Tap]) -> tuple[Block, ...]:
    return Text(_("The photo is from the seat of:"), Size.SMALL, Ink.MUTED), seat_picker(setup, seat, tap)


def note(text: str, ink: Ink = Ink.MUTED, icon: str = "") -> Text | None:
    """A remark in small type, or None if the text is empty."""
    return Text(text, Size.SMALL, ink, icon=icon) if text else None


def loud(text: str, ink: Ink = Ink.HIGHLIGHT) -> Text | None:
    """A sentence in bold, or None if the text is empty."""
    return Text(text, ink=ink, is_bold=True) if text else None


def main(label: str, tap: Tap, icon: str = "") -> Button:
    """A button that looks like a screen's main one."""
    return Button(label, tap, icon, Look.MAIN)


def option(label: str, tap: Tap, icon: str = "", detail: str = "", is_chosen: bool = False) -> Item:
    return Item(label, tap, detail=detail, icon=icon, ending=Accessory.CHECK if is_chosen else Accessory.NONE)


def as_option(button: Button) -> Item:
    """A line of a menu that does what the button does."""
    return Item(button.label, button.tap, icon=button.icon, pick=button.pick)


def link(label: str, tap: Tap, icon: str = "", detail: str = "") -> Item:
    return Item(label, tap, detail=detail, icon=icon, ending=Accessory.NEXT)


def picker(label: str, shown: str, tap: Tap, icon: str = "") -> Item:
    """An item that shows a setting's value, and whose tap asks for another."""
    return Item(label, tap, detail=shown, icon=icon, ending=Accessory.PICKER)


def switch(label: str, is_on: bool, tap: Tap, icon: str = "", detail: str = "") -> Item:
    return Item(label, tap, detail=detail, icon=icon, ending=Accessory.ON if is_on else Accessory.OFF)


def toggle(label: str, is_on: bool, tap: Tap) -> Button:
    return Button(label, tap, "check" if is_on else "plus", Look.CHOSEN if is_on else Look.PLAIN)


def choices(labels: Mapping[T, str], chosen: T, command: Callable[[T], Command]) -> Group | None:
    """A row of buttons, one for each value, with the chosen one marked."""
    looks = {value: Look.CHOSEN if value == chosen else Look.PLAIN for value in labels}
    return row(*(Button(label, (command(value),), look=looks[value]) for value, label in labels.items()))


def has_numerals(rules: Rules) -> bool:
    return rules.highest > _LARGEST_EASY_SET


def face(pips: tuple[int, ...], rules: Rules, tap: Tap = (), tone: Tone = Tone.PLAIN, caption: str = "") -> TileFace:
    return TileFace(pips, tap, tone=tone, caption=caption, has_numerals=has_numerals(rules))


def table_in_play() -> DrawnTable:
    """A picture for a screen that has nothing of its own to show yet."""
    return DrawnTable(welcome(), _("A game of dominoes"))


def picture_of(rules: Rules) -> str:
    return f"game-{rules.preset}"


def game_card(name: str, rules: Rules, tap: Tap = (), detail: str = "") -> Item:
    return Item(name, tap, detail=detail or _(ABOUT[rules.preset]), picture=picture_of(rules))


def choose(title: str, options: Iterable[Item | None], text: str = "") -> Sheet:
    """A sheet that asks for one of the options."""
    return Sheet(title, present(Text(text, ink=Ink.MUTED) if text else None, *options))


def badge(setup: Setup, seat: int) -> Badge:
    return badges(setup.players)[seat]


def side_badges(setup: Setup, seat: int) -> tuple[Badge, ...]:
    return tuple(badge(setup, partner) for partner in setup.side(seat))


def side_button(setup: Setup, seat: int, tap: Tap) -> Button:
    """A side's name on its colour."""
    return Button(side_name(setup, seat), tap, look=Look.MAIN, seat=seat)


def each_player(setup: Setup, tap: Callable[[int], Tap]) -> list[Item]:
    return [Item(setup.players[seat], tap(seat), seat=seat, badge=badge(setup, seat)) for seat in setup.order]


def tell(title: str, text: str = "") -> Sheet:
    """A sheet that only says something."""
    return Sheet(title, (Text(text),) if text else (), controls=(main(_("OK"), CLOSE),))


def confirm(title: str, text: str, label: str, tap: Tap, way_out: Button | None = None) -> Sheet:
    """A sheet that asks before something is done which cannot be undone."""
    answers = row(way_out or Button(_("Keep it"), CLOSE), Button(label, tap, look=Look.DANGER))
    return Sheet(title, (Text(text),), controls=present(answers))


def ask_text(title: str, tap: Tap, text: str = "", hint: str = "", longest: int = LONGEST_NAME) -> Sheet:
    return Sheet(title, present(note(hint), TextEntry(main(_("OK"), tap), text=text, longest=longest)))


def ask_number(title: str, tap: Tap, *others: Button | None, digits: int = 3, may_be_negative: bool = False) -> Sheet:
    return Sheet(
        title,
        controls=present(
            row(*others), Keypad((main(_("OK"), tap, "check"),), digits=digits, may_be_negative=may_be_negative)
        ),
    )


def ask_tile(
    title: str, rules: Rules, tap: Tap, pips: Pips | None = None, *others: Button | None, above: Block | None = None
) -> Sheet:
    return Sheet(title, present(above), controls=present(TilePicker(tap, rules.highest, pips), row(*others)))


def ask_penalty(setup: Setup, tap: Callable[[int], Tap]) -> Sheet:
    if setup.rules.low_wins:
        effect = _("{points} points are added to that player.")
    else:
        effect = _("The others get {points} points.")
    return choose(_("Who made the mistake?"), each_player(setup, tap), text=effect.format(points=setup.penalty))


def penalty_label(setup: Setup) -> str:
    return _("Penalty: {points}").format(points=setup.penalty)
