"""The stored form of setups and log entries. Its names are part of the file format."""

import json
from dataclasses import fields
from typing import Any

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
from companion.game.log import Edit, Entry
from companion.game.results import Side, Summary
from companion.game.rules import CHOICES, Rules
from companion.game.seating import Setup
from companion.game.tiles import Tile

_KINDS: dict[str, type[Event]] = {
    "round": NewRound, "play": Play, "draw": Draw, "pass": Pass, "holds": Holds, "blocks": Blocks, "bonus": Bonus,
    "penalty": Penalty, "scores": Scores, "joins": Joins, "leaves": Leaves, "seats": Reseats, "set": SetsRule,
    "end": EndsMatch,
}  # fmt: skip
_NAMES = {kind: name for name, kind in _KINDS.items()}


def dump(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=lambda tile: [tile.high, tile.low])


def rules_to_json(rules: Rules) -> dict[str, Any]:
    """Every value, so that a stored match keeps its score if a preset is ever revised."""
    return {field.name: getattr(rules, field.name) for field in fields(rules)}


def rules_from_json(stored: dict[str, Any]) -> Rules:
    values: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in stored.items()}
    kinds = {key: type(choices[0]) for key, choices in CHOICES.items()}
    return Rules(**{key: kinds[key](value) if key in kinds else value for key, value in values.items()})


def setup_to_text(setup: Setup) -> str:
    people = {"players": setup.players, "starts": setup.starts, "teams": setup.teams}
    return dump({"rules": rules_to_json(setup.rules), **people})


def setup_from_text(text: str) -> Setup:
    stored = json.loads(text)
    return Setup(
        rules_from_json(stored["rules"]),
        tuple(stored["players"]),
        tuple(stored["starts"]),
        tuple(stored.get("teams", ())),
    )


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


def _event_to_json(event: Event | None) -> dict[str, Any] | None:
    if event is None:
        return None
    values = {
        field.name: value for field in fields(event) if (value := getattr(event, field.name)) is not field.default
    }
    return {"kind": _NAMES[type(event)], **values}


def _event_from_json(stored: dict[str, Any] | None) -> Event | None:
    if stored is None:
        return None
    values = dict(stored)
    kind = _KINDS[values.pop("kind")]
    if kind is Play:
        values.update(pips=tuple(values["pips"]), of=Tile(*values["of"]) if "of" in values else None)
    if kind is Holds:
        values["tiles"] = tuple(Tile(*tile) for tile in values.get("tiles", ()))
    if kind is Reseats:
        values["order"] = tuple(values["order"])
    return kind(**values)
