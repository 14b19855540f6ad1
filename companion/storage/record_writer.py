"""Writes a match as a record that reads back to the same result."""

import json
import re

from companion.game.events import Blocks, Bonus, Draw, Event, Holds, NewRound, Pass, Penalty, Play
from companion.game.match import Match, PlayedRound
from companion.storage.record_reader import NOBODY
from companion.storage.text import folded, lines

_PLAIN_NAME = re.compile(r"(?!(?:set|round|rules|players)\b)\w[\w .'-]*", re.IGNORECASE)


def format_record(match: Match) -> str:
    setup = match.setup
    names = [_written(name, setup.players) for name in setup.players]
    written = [f"rules: {setup.rules.preset}"]
    written += [f"set {name} {value}" for name, value in setup.rules.settings().items()]
    written.append(f"players: {', '.join(names)}")
    written += [f"{name} starts {start}" for name, start in zip(names, setup.starts, strict=True) if start]
    for played in match.rounds:
        written += ["", "round", *_round_lines(played, names)]
    return "\n".join(written) + "\n"


def _written(name: str, everyone: tuple[str, ...]) -> str:
    has_lookalike = sum(folded(other).startswith(folded(name)) for other in everyone) > 1
    if _PLAIN_NAME.fullmatch(name) and not has_lookalike:
        return name
    return json.dumps(name, ensure_ascii=lines(name) != [name])


def _round_lines(played: PlayedRound, names: list[str]) -> list[str]:
    moves = {step.event: step.move for step in played.state.steps}
    shown = {event_id for event_id, _ in played.state.hands.values()}
    written = []
    for event_id, event in played.events.items():
        if isinstance(event, NewRound) or (isinstance(event, Holds) and event_id not in shown):
            continue
        name = NOBODY if event.player is None else names[event.player]
        written.append(" ".join([name, *_words(moves.get(event_id, event))]))
    return written


def _words(event: Event) -> list[str]:
    match event:
        case Play(pips=(first, second)):
            place = [] if event.on is None else [f"on {event.on} of {event.of}"]
            flags = [flag for flag in ("backwards", "assumed", "stands") if getattr(event, flag)]
            return [f"plays {first}-{second}", *place, *flags]
        case Draw() | Pass():
            return ["draws" if isinstance(event, Draw) else "passes", *["assumed"] * event.assumed]
        case Holds():
            held = " ".join(map(str, event.tiles)) or ("nothing" if event.pips is None else str(event.pips))
            return ["holds", held, *["with partner"] * event.pooled]
        case Blocks():
            return ["blocks"]
        case Bonus():
            return ["bonus", event.name.replace("_", "-"), *([] if event.points is None else [str(event.points)])]
        case Penalty():
            return ["penalty", *([] if event.points is None else [str(event.points)])]
    raise ValueError(f"not a player's act: {event}")
