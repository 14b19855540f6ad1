"""domino review."""

import argparse
from collections.abc import Iterator
from typing import Any

from companion.fronts.cli.output import emit
from companion.fronts.cli.replay import at_line, refuse_record
from companion.game import Refusal
from companion.game.analysis.analysis import MOST_POSITIONS, shortfall
from companion.game.analysis.course import Course, Turn, course_of
from companion.game.analysis.masks import Choice
from companion.game.analysis.values import SolvedRound, Valued
from companion.game.matches.match import PlayedRound
from companion.i18n import say
from companion.i18n.language import _, playing
from companion.storage import RecordError, read_record

_MOST_POSITIONS = 30 * MOST_POSITIONS  # nobody waits at a table for this, and a computer has the memory


def run(args: argparse.Namespace) -> int:
    try:
        match = read_record(args.record).replay()
    except RecordError as error:
        return refuse_record(args, error)
    with playing(match.setup.rules):
        for played in match.rounds:
            review = as_json(played)
            if args.json:
                emit(review)
            else:
                print("\n".join(_as_text(review)), flush=True)
    return 0


def as_json(played: PlayedRound) -> dict[str, Any]:
    number = played.state.number
    try:
        course = course_of(played)
    except Refusal as refusal:
        return {"round": number, "moves": [], "message": say(refusal.reason)}
    solved = {valued.turn.step: valued for valued in SolvedRound(course).values(_MOST_POSITIONS) if valued}
    review = {"round": number, "moves": [_move_json(course, turn, solved.get(turn.step)) for turn in course.turns]}
    if unsolved := shortfall(course, solved):
        review["message"] = say(unsolved)
    return review


def _move_json(course: Course, turn: Turn, valued: Valued | None) -> dict[str, Any]:
    return {
        "line": turn.event,
        "player": course.setup.players[turn.seat],
        **_choice_json(turn.played, valued.value if valued else None),
        "best": _choice_json(valued.best, valued.values[valued.best]) if valued else None,
    }


def _choice_json(choice: Choice, value: int | None) -> dict[str, Any]:
    return {"tile": [choice.tile.high, choice.tile.low], "on": choice.on, "value": value}


def _as_text(review: dict[str, Any]) -> Iterator[str]:
    title = _("Round {number}").format(number=review["round"])
    yield f"{title}: {review['message']}" if "message" in review else title
    for move in (move for move in review["moves"] if move["best"]):
        sentences = [_("{player} plays {tile} on {on}: {value}.").format(**_worded(move))]
        if move["best"]["value"] > move["value"]:
            sentences.append(_("Best: {tile} on {on}, {value}.").format(**_worded(move["best"])))
        yield "  " + at_line(move["line"], " ".join(sentences))


def _worded(choice: dict[str, Any]) -> dict[str, Any]:
    return choice | {"tile": "-".join(map(str, choice["tile"]))}
