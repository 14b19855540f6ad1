"""The stored form of setups and log entries. Its names are part of the file format."""

import json
from dataclasses import fields
from typing import Any

from companion.game.events import Blocks, Bonus, Draw, Event, Holds, NewRound, Pass, Penalty, Play
from companion.game.log import Edit, Entry
from companion.game.rules import Rules
from companion.game.seating import Setup
from companion.game.tiles import Tile

_KINDS: dict[str, type[Event]] = {
    "round": NewRound, "play": Play, "draw": Draw, "pass": Pass, "holds": Holds, "blocks": Blocks, "bonus": Bonus,
    "penalty": Penalty,
}  # fmt: skip
_NAMES = {kind: name for name, kind in _KINDS.items()}


def dump(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), default=lambda tile: [tile.high, tile.low])


def rules_to_json(rules: Rules) -> dict[str, Any]:
    """Every value, so that a stored match keeps its score if a preset is ever revised."""
    return {field.name: getattr(rules, field.name) for field in fields(rules)}


def rules_from_json(stored: dict[str, Any]) -> Rules:
    values: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in stored.items()}
    return Rules(**values)


def setup_to_text(setup: Setup) -> str:
    return dump({"rules": rules_to_json(setup.rules), "players": setup.players, "starts": setup.starts})


def setup_from_text(text: str) -> Setup:
    stored = json.loads(text)
    return Setup(rules_from_json(stored["rules"]), tuple(stored["players"]), tuple(stored["starts"]))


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
    return kind(**values)
