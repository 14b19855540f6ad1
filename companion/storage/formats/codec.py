"""The stored form of setups and log entries. Its names are part of the file format."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from cattrs.gen import make_dict_unstructure_fn

from companion.converter import converter, from_an_object
from companion.game.events import (
    Blocks,
    Bonus,
    Draw,
    EndsMatch,
    Event,
    Holds,
    Joins,
    Leaves,
    NewRound,
    Pass,
    Penalty,
    Play,
    Reseats,
    Ruling,
    Scores,
    SetsRule,
    Swept,
)
from companion.game.matches.log import Edit, Entry, Pardon, RedoEntry, Step, UndoEntry
from companion.game.matches.results import Player, Side, Summary
from companion.game.rules import Rules
from companion.game.seating import Setup

_KINDS: dict[str, type[Event]] = {
    "round": NewRound, "play": Play, "draw": Draw, "pass": Pass, "holds": Holds, "blocks": Blocks, "bonus": Bonus,
    "penalty": Penalty, "scores": Scores, "joins": Joins, "leaves": Leaves, "seats": Reseats, "set": SetsRule,
    "end": EndsMatch, "swept": Swept, "ruling": Ruling,
}  # fmt: skip
_NAMES = {kind: name for name, kind in _KINDS.items()}
_TURNS: dict[str, type[UndoEntry | RedoEntry]] = {"undo": UndoEntry, "redo": RedoEntry}


# A value that only a later release knows could change a score, so it is never passed over.
converter.register_structure_hook_factory(
    lambda kind: kind is Rules or kind in _NAMES,
    lambda kind: from_an_object(kind, forbids_other_keys=True),
)


def dump(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=converter.unstructure)


def setup_to_text(setup: Setup) -> str:
    """Every value of the rules is stored, so that a match keeps its score if a preset is ever revised."""
    return dump({"rules": setup.rules, "players": setup.players, "starts": setup.starts, "teams": setup.teams})


def setup_from_text(text: str) -> Setup:
    return converter.structure(json.loads(text), Setup)


def summary_to_text(summary: Summary[Player]) -> str:
    def rows(sides: tuple[Side[Player], ...]) -> list[list[object]]:
        return [[side.players, side.total, side.has_won, side.team] for side in sides]

    return dump([summary.preset, summary.low_wins, summary.rounds, rows(summary.sides), rows(summary.left)])


def summary_from_text(text: str) -> Summary[int]:
    """Without the converter, since History reads thousands at once."""

    def sides(rows: list[Any]) -> tuple[Side[int], ...]:
        return tuple(Side(tuple(players), total, has_won, team) for players, total, has_won, team in rows)

    preset, low_wins, rounds, seated, left = json.loads(text)
    return Summary(preset, low_wins, rounds, sides(seated), sides(left))


def entry_to_text(entry: Entry) -> str:
    if isinstance(entry, Step):
        edits = [{"id": edit.id, "event": _event_to_json(edit.event), "before": edit.before} for edit in entry.edits]
        return dump({"kind": "step", "by": entry.author, "edits": edits, "pardons": entry.pardons})
    return dump({"kind": "undo" if isinstance(entry, UndoEntry) else "redo", "by": entry.author})


def entry_from_text(text: str) -> Entry:
    return entry_from_json(json.loads(text))


def entry_from_json(stored: dict[str, Any]) -> Entry:
    if stored["kind"] != "step":
        return _TURNS[stored["kind"]](stored["by"])
    edits = tuple(Edit(edit["id"], _event_from_json(edit["event"]), edit["before"]) for edit in stored["edits"])
    pardons = tuple(converter.structure(pardon, Pardon) for pardon in stored["pardons"])
    return Step(edits, pardons, stored["by"])


@cache
def _without_defaults(name: str) -> Callable[[Event], dict[str, Any]]:
    return make_dict_unstructure_fn(_KINDS[name], converter, _cattrs_omit_if_default=True)


def _event_to_json(event: Event | None) -> dict[str, Any] | None:
    if event is None:
        return None
    name = _NAMES[type(event)]
    return {"kind": name, **_without_defaults(name)(event)}


def _event_from_json(stored: dict[str, Any] | None) -> Event | None:
    if stored is None:
        return None
    values = dict(stored)
    kind = _KINDS[values.pop("kind")]
    event: Event = converter.structure(values, kind)
    return event
