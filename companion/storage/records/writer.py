"""Writes a match as a record that reads back to the same result."""

import json
import re

from companion.game.events import (
    SHARED,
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
    RosterChange,
    Scores,
    SetsRule,
    Swept,
)  # fmt: skip
from companion.game.matches.match import Match, PlayedRound
from companion.game.names import tidy_name
from companion.storage.records import words
from companion.storage.records.names import NOBODY, plain
from companion.storage.records.text import lines

_PLAIN_NAME = re.compile(r"\w[\w .'-]*(?<!\.)")
_KEYWORDS = {
    *words.AND, *words.HEADER_OF, *(form.split()[-1] for form in words.VERB_OF),
    "set", "round", "ronda", "team", "equipo", "pareja", "after", "tras", "despues", "for", "para",
}  # fmt: skip


def format_record(match: Match) -> str:
    setup, everyone = match.first_setup, match.setup.players
    names = [_written(name, everyone) for name in everyone]
    written = [f"rules: {setup.rules.preset}"]
    written += [f"set {name} {value}" for name, value in setup.rules.settings().items()]
    written.append(f"players: {', '.join(names[: len(setup.players)])}")
    for side in (side for side in setup.sides if len(side) > 1 and setup.teams[side[0]]):
        written.append(f"team {_written(setup.teams[side[0]], ())}: {', '.join(names[seat] for seat in side)}")
    written += [f"{names[seat]} starts {start}" for seat, start in enumerate(setup.starts) if start]
    for played in match.rounds:
        written += ["", *(_change(change, names, everyone) for change in played.changes.values())]
        written += ["round", *_round_lines(played, names)]
    written += [""] * bool(match.changes) + [_change(change, names, everyone) for change in match.changes.values()]
    return "\n".join(written) + "\n"


def _written(name: str, everyone: tuple[str, ...]) -> str:
    has_lookalike = sum(plain(other).startswith(plain(name)) for other in everyone) > 1
    if _PLAIN_NAME.fullmatch(name) and not has_lookalike and not _KEYWORDS.intersection(plain(name).split()):
        return name
    return json.dumps(name, ensure_ascii=lines(name) != [name])


def _change(change: RosterChange, names: list[str], everyone: tuple[str, ...]) -> str:
    match change:
        case Joins():
            name = names[[player.casefold() for player in everyone].index(tidy_name(change.name).casefold())]
            if change.replaces is not None:
                return f"{name} replaces {names[change.replaces]}"
            total = "" if change.total is None else f" {change.total}"
            return f"{name} joins{total}" + ("" if change.after is None else f" after {names[change.after]}")
        case Leaves():
            return f"{names[change.player]} leaves"
        case Reseats():
            return f"seats: {', '.join(names[seat] for seat in change.order)}"
        case SetsRule():
            return f"set {change.name.replace('_', '-')} {change.value}"
        case EndsMatch():
            return "end"


def _round_lines(played: PlayedRound, names: list[str]) -> list[str]:
    state = played.state
    moves = {step.event: step.move for step in state.steps}
    # A correction may have left an earlier word on the same hand, or on the round's score.
    current = {state.scored[0]} if state.scored else {event_id for event_id, _ in state.hands.values()}
    written = []
    for event_id, event in played.events.items():
        if isinstance(event, NewRound | RosterChange) or (
            isinstance(event, Holds | Scores) and event_id not in current
        ):
            continue
        if isinstance(event, Swept):
            written.append("swept")
            continue
        name = NOBODY if event.player is None else names[event.player]
        written.append(" ".join([name, *_words(moves.get(event_id, event), names)]))
    return written


def _words(event: Event, names: list[str]) -> list[str]:
    match event:
        case Play(pips=(first, second)):
            place = [] if event.on is None else [f"on {event.on} of {event.of}"]
            flags = [flag for flag in ("backwards", "assumed", "stands") if getattr(event, flag)]
            train = [] if event.train is None else ["shared" if event.train == SHARED else f"for {names[event.train]}"]
            return [f"plays {first}-{second}", *place, *flags, *train]
        case Draw() | Pass():
            return ["draws" if isinstance(event, Draw) else "passes", *["assumed"] * event.assumed]
        case Holds():
            held = " ".join(map(str, event.tiles)) or ("nothing" if event.pips is None else str(event.pips))
            return ["holds", held, *["with partner"] * event.pooled]
        case Scores():
            return ["scores", str(event.points), *["with partner"] * event.pooled]
        case Blocks():
            return ["blocks"]
        case Bonus():
            return ["bonus", event.name.replace("_", "-"), *([] if event.points is None else [str(event.points)])]
        case Penalty():
            return ["penalty", *([] if event.points is None else [str(event.points)])]
    raise ValueError(f"not a player's act: {event}")
