"""domino replay."""

import argparse
from collections.abc import Iterable, Iterator
from typing import Any

from companion.fronts.cli.output import complain, emit
from companion.game import Fault, Match, Setup
from companion.game.matches.match import PlayedRound
from companion.game.reasons import because
from companion.i18n import say
from companion.i18n.language import _, playing
from companion.storage import RecordError, read_record


def run(args: argparse.Namespace) -> int:
    try:
        match = read_record(args.record).replay()
    except RecordError as error:
        return refuse_record(args, error)
    with playing(match.setup.rules):
        if args.json:
            emit(as_json(match))
        else:
            print("\n".join(_as_text(match)))
    return 0


def refuse_record(args: argparse.Namespace, error: RecordError) -> int:
    """Says why the record cannot be read, and returns the exit status."""
    message = say(error.reason_with_line)
    if args.json:
        emit({"record": args.record, "error": message, "line": error.line})
    return complain(f"{args.record}: {message}")


def as_json(match: Match) -> dict[str, Any]:
    setup = match.setup
    return {
        "rounds": [_round_json(setup, played) for played in match.rounds],
        "totals": _by_name(setup, match.totals),
        "players": setup.names(setup.order),
        "over": bool(match.winners),
        "winners": setup.names(match.winners),
        "faults": [_fault_json(setup, fault) for fault in match.faults],
    }


def _round_json(setup: Setup, played: PlayedRound) -> dict[str, Any]:
    return {
        "ended": played.outcome.ended,
        "winners": setup.names(played.outcome.winners),
        "points": _by_name(setup, played.outcome.points),
        "pending": _by_name(setup, played.outcome.pending),
        "scored": played.outcome.is_scored,
        "counts": played.counts,
        "message": _message(played),
        "players": setup.names(played.state.setup.order),
    }


def _fault_json(setup: Setup, fault: Fault) -> dict[str, Any]:
    return {
        "line": fault.event,
        "kind": fault.kind,
        "player": None if fault.player is None else setup.players[fault.player],
        "message": say(fault.reason),
        "proof": [[tile.high, tile.low] for tile in fault.proof],
    }


def _by_name(setup: Setup, points: tuple[int, ...]) -> dict[str, int]:
    """Everyone's points by their name. One who had not yet joined has 0."""
    return dict.fromkeys(setup.players, 0) | dict(zip(setup.players, points, strict=False))


def _message(played: PlayedRound) -> str:
    return " ".join(map(say, (played.outcome.reason, *played.outcome.notes)))


def at_line(line: int, message: str) -> str:
    return say(because("at-line", line=line, message=message))


def _as_text(match: Match) -> Iterator[str]:
    def scores(values: tuple[int, ...], seats: Iterable[int] = match.setup.columns) -> str:
        return ", ".join(f"{match.setup.players[seat]} {values[seat]}" for seat in seats)

    for played in match.rounds:
        title = _("Round {number}").format(number=played.state.number)
        if played.counts:
            points = scores(played.outcome.points, played.state.setup.seats)
        else:
            points = _("Played after the match was over; not counted.")
        yield f"{title}: {_message(played)} {points}"
    yield from (at_line(fault.event, say(fault.reason)) for fault in match.faults)
    yield f"{_('Total')}: {scores(match.totals)}"
    yield say(match.is_over().reason)
