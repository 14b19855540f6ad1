"""Writes a match as a record that reads back to the same result."""

import json
import re
from collections.abc import Iterable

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
    Ruling,
    Scores,
    SetsRule,
    Swept,
)
from companion.game.matches.match import Match, PlayedRound
from companion.game.names import tidy_name
from companion.game.seating import Setup
from companion.storage.records import words
from companion.storage.records.names import NOBODY, plain
from companion.storage.records.text import lines

_PLAIN_NAME = re.compile(r"\w[\w .'-]*(?<!\.)")
_KEYWORDS = {
    *words.AND, *words.HEADER_OF, *(form.split()[-1] for form in words.VERB_OF),
    "set", "round", "ronda", "team", "equipo", "pareja", "after", "tras", "despues", "for", "para",
}  # fmt: skip


def format_record(match: Match) -> str:
    """The record of a match, in English, with each play spelled out."""
    everyone = match.setup.players
    names = [_written_name(name, everyone) for name in everyone]
    written = _setup_lines(match.first_setup, names)
    for played in match.rounds:
        written.append("")
        written += [_change_line(change, names, everyone) for change in played.changes.values()]
        written.append("round")
        written += _round_lines(played, names)
    if match.changes:
        written.append("")
        written += [_change_line(change, names, everyone) for change in match.changes.values()]
    return "\n".join(written) + "\n"


def _written_name(name: str, everyone: tuple[str, ...]) -> str:
    """A name as the record has it: in quotes wherever it could be read as something else."""
    starts_another_name = sum(plain(other).startswith(plain(name)) for other in everyone) > 1
    has_a_keyword = not _KEYWORDS.isdisjoint(plain(name).split())
    if _PLAIN_NAME.fullmatch(name) and not starts_another_name and not has_a_keyword:
        return name
    would_be_read_otherwise = lines(name) != [name]
    return json.dumps(name, ensure_ascii=would_be_read_otherwise)


def _listed(seats: Iterable[int], names: list[str]) -> str:
    return ", ".join(names[seat] for seat in seats)


def _setup_lines(setup: Setup, names: list[str]) -> list[str]:
    written = [f"rules: {setup.rules.preset}"]
    written += [f"set {name} {value}" for name, value in setup.rules.settings().items()]
    written.append(f"players: {_listed(setup.columns, names)}")
    for side in setup.sides:
        team = setup.teams[side[0]]
        if team and len(side) > 1:
            written.append(f"team {_written_name(team, ())}: {_listed(side, names)}")
    written += [f"{names[seat]} starts {start}" for seat, start in enumerate(setup.starts) if start]
    return written


def _change_line(change: RosterChange, names: list[str], everyone: tuple[str, ...]) -> str:
    match change:
        case Joins():
            seat = [player.casefold() for player in everyone].index(tidy_name(change.name).casefold())
            return f"{names[seat]} {_joining_words(change, names)}"
        case Leaves():
            return f"{names[change.player]} leaves"
        case Reseats():
            return f"seats: {_listed(change.order, names)}"
        case SetsRule():
            return f"set {change.name.replace('_', '-')} {change.value}"
        case EndsMatch():
            return "end"


def _joining_words(joins: Joins, names: list[str]) -> str:
    if joins.replaces is not None:
        return f"replaces {names[joins.replaces]}"
    said = _with_number("joins", joins.total)
    if joins.after is not None:
        said += f" after {names[joins.after]}"
    return said


def _round_lines(played: PlayedRound, names: list[str]) -> list[str]:
    state = played.state
    spelled_out = {step.event: step.move for step in state.steps}
    # A correction may have left an earlier word on the same hand, or on the round's score.
    in_force = {state.scored[0]} if state.scored else {event_id for event_id, _ in state.hands.values()}
    written = []
    for event_id, event in played.events.items():
        is_overruled = isinstance(event, Holds | Scores) and event_id not in in_force
        if is_overruled or isinstance(event, NewRound | RosterChange):
            continue
        if isinstance(event, Swept):
            written.append("swept")
        else:
            name = NOBODY if event.player is None else names[event.player]
            written.append(f"{name} {_predicate(spelled_out.get(event_id, event), names)}")
    return written


def _predicate(event: Event, names: list[str]) -> str:
    """The words that follow a player's name."""
    match event:
        case Play():
            return _play_words(event, names)
        case Draw():
            return "draws assumed" if event.assumed else "draws"
        case Pass():
            return "passes assumed" if event.assumed else "passes"
        case Holds():
            return _with_partner(f"holds {_held(event)}", event.pooled)
        case Scores():
            return _with_partner(f"scores {event.points}", event.pooled)
        case Blocks():
            return "blocks"
        case Bonus():
            return _with_number(f"bonus {event.name.replace('_', '-')}", event.points)
        case Penalty():
            return _with_number("penalty", event.points)
        case Ruling():
            return f"ruling {event.remedy}"
    raise ValueError(f"not a player's act: {event}")


def _play_words(play: Play, names: list[str]) -> str:
    first, second = play.pips
    said = [f"plays {first}-{second}"]
    if play.on is not None:
        said.append(f"on {play.on} of {play.of}")
    if play.backwards:
        said.append("backwards")
    if play.assumed:
        said.append("assumed")
    if play.stands:
        said.append("stands")
    if play.train == SHARED:
        said.append("shared")
    elif play.train is not None:
        said.append(f"for {names[play.train]}")
    return " ".join(said)


def _held(hand: Holds) -> str:
    if hand.tiles:
        return " ".join(map(str, hand.tiles))
    return "nothing" if hand.pips is None else str(hand.pips)


def _with_number(said: str, number: int | None) -> str:
    return said if number is None else f"{said} {number}"


def _with_partner(said: str, is_pooled: bool) -> str:
    return f"{said} with partner" if is_pooled else said
