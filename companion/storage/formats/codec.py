"""The stored form of setups and log entries. Its names are part of the file format."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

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
    Scores,
    SetsRule,
)
from companion.game.matches.log import Edit, Entry
from companion.game.matches.results import Side, Summary
from companion.game.rules import Rules
from companion.game.seating import Setup
from companion.storage.formats.converter import UNDECODABLE, converter

__all__ = ["UNDECODABLE", "converter"]

_KINDS: dict[str, type[Event]] = {
    "round": NewRound, "play": Play, "draw": Draw, "pass": Pass, "holds": Holds, "blocks": Blocks, "bonus": Bonus,
    "penalty": Penalty, "scores": Scores, "joins": Joins, "leaves": Leaves, "seats": Reseats, "set": SetsRule,
    "end": EndsMatch,
}  # fmt: skip
_NAMES = {kind: name for name, kind in _KINDS.items()}


# Every value of the rules is stored, so that a match keeps its score if a preset is ever revised. The newer rules are
# left out while they are unused, so that a release that knows none of them can still open the match.
_NEWER_RULES: dict[str, Any] = dict.fromkeys(("tie_break", "off_for_going_out"), override(omit_if_default=True))
converter.register_unstructure_hook_factory(
    lambda kind: kind is Rules,
    lambda kind: make_dict_unstructure_fn(kind, converter, **_NEWER_RULES),
)
# A value that only a later release knows could change a score, so it is never passed over.
converter.register_structure_hook_factory(
    lambda kind: kind is Rules or kind in _NAMES,
    lambda kind: make_dict_structure_fn(kind, converter, _cattrs_forbid_extra_keys=True),
)


def dump(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=converter.unstructure)


def rules_to_json(rules: Rules) -> dict[str, Any]:
    return dict(converter.unstructure(rules))


def rules_from_json(stored: dict[str, Any]) -> Rules:
    return converter.structure(stored, Rules)


def setup_to_text(setup: Setup) -> str:
    people = {"players": setup.players, "starts": setup.starts, "teams": setup.teams}
    return dump({"rules": rules_to_json(setup.rules), **people})


def setup_from_text(text: str) -> Setup:
    return converter.structure(json.loads(text), Setup)


def summary_to_text(summary: Summary) -> str:
    sides, left = ([[s.players, s.total, s.has_won, s.team] for s in each] for each in (summary.sides, summary.left))
    return dump([summary.preset, summary.low_wins, summary.rounds, sides, left])


def summary_from_text(text: str) -> Summary:
    preset, low_wins, rounds, *groups = json.loads(text)
    sides, left = (tuple(Side(tuple(players), *rest) for players, *rest in group) for group in groups)
    return Summary(preset, low_wins, rounds, sides, left)


def entry_to_text(entry: Entry) -> str:
    if isinstance(entry, str):
        return dump(entry)
    return dump([{"id": edit.id, "event": _event_to_json(edit.event), "before": edit.before} for edit in entry])


def entry_from_text(text: str) -> Entry:
    stored = json.loads(text)
    if stored in ("undo", "redo"):
        return "undo" if stored == "undo" else "redo"
    return tuple(Edit(edit["id"], _event_from_json(edit["event"]), edit["before"]) for edit in stored)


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
