"""Views and commands as JSON. This is the one place where what a page sends becomes a command."""

from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any, get_type_hints

from companion.club import commands as club_commands
from companion.converter import UNDECODABLE, converter
from companion.game.names import as_seen
from companion.game.reasons import Refusal
from companion.table import commands as table_commands
from companion.table.aims import Aim
from companion.table.command import Command
from companion.table.count import commands as count_commands
from companion.table.dispute import commands as dispute_commands
from companion.table.live import commands as live_commands
from companion.table.pictures import Picture
from companion.views import device, findings, places
from companion.views.blocks import Pick, Tap, View

Entry = int | str | tuple[int, int] | None  # what a player has typed or picked
MOST_COMMANDS = 8  # in one tap
_LARGEST_NUMBER = 2**31
_LONGEST_TEXT = 2000
_PLAIN = frozenset((str, int, bool, type(None)))


@cache
def command_kinds() -> dict[str, type[Command]]:
    """The kinds of command that can be sent, by name. A kind that has subclasses only groups them."""
    of_a_table = (table_commands, count_commands, dispute_commands, live_commands)
    modules = (club_commands, *of_a_table, device, findings, places)
    classes = (each for module in modules for each in vars(module).values() if isinstance(each, type))
    return {kind.__name__: kind for kind in classes if issubclass(kind, Command) and not kind.__subclasses__()}


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if (kind, field.name) != (Picture, "pixels"))


def to_json(value: Any) -> Any:
    kind: Any = type(value)
    if kind in _PLAIN:  # most are, and a view is encoded for each phone at every change
        return value
    if isinstance(value, tuple):
        return [*map(to_json, value)]
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, float):
        return round(value, 2)
    if not is_dataclass(value):
        return value
    return {"type": kind.__name__} | {name: to_json(getattr(value, name)) for name in _field_names(kind)}


def view_to_json(view: View) -> dict[str, Any]:
    return dict(to_json(view))


def tap_from_json(sent: Any) -> Tap:
    if not isinstance(sent, list) or len(sent) > MOST_COMMANDS:
        raise Refusal("bad-request")
    return tuple(map(command_from_json, sent))


def command_from_json(sent: Any) -> Command:
    name = sent.get("type") if isinstance(sent, dict) else None
    if not isinstance(name, str) or name not in command_kinds():
        raise Refusal("bad-request")
    command: Command = _decoded(sent, command_kinds()[name])
    return command


def place_from_json(stored: Any) -> places.Place:
    if not isinstance(place := command_from_json(stored), places.Place):
        raise Refusal("bad-request")
    return place


def pick_from_json(sent: Any) -> Pick:
    pick: Pick = _decoded(sent, Pick)
    return pick


def aim_from_json(sent: Any) -> Aim | None:
    aim: Aim | None = _decoded(sent, Aim | None)
    return aim


def with_entry(tap: Tap, entry: Entry) -> Tap:
    """The tap, with what was typed or picked put into the first of its commands that takes an entry."""
    taker = next((command for command in tap if command.entered), None)
    if entry is None or taker is None:
        return tap
    entry = as_seen(entry) if isinstance(entry, str) else entry
    value = _decoded(to_json(entry), get_type_hints(type(taker))[taker.entered])
    filled = taker.but(**{taker.entered: value})
    return tuple(filled if command is taker else command for command in tap)


def _decoded(sent: Any, kind: Any) -> Any:
    try:
        if _is_within_limits(sent):
            return converter.structure(sent, kind)
    except (*UNDECODABLE, RecursionError):
        pass
    raise Refusal("bad-request")


def _is_within_limits(sent: Any) -> bool:
    if isinstance(sent, dict):
        return all(map(_is_within_limits, sent.values()))
    if isinstance(sent, list):
        return all(map(_is_within_limits, sent))
    if isinstance(sent, str):
        return len(sent) <= _LONGEST_TEXT
    return not isinstance(sent, int) or abs(sent) < _LARGEST_NUMBER
