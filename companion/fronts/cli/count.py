"""domino count: what the app shows after "End round", by the same functions, and with nothing stored."""

import argparse
from dataclasses import replace
from typing import Any

from companion.fronts.cli.output import emit
from companion.fronts.cli.photos import chosen_rules, load_detector, report_unreadable
from companion.game import NewRound, Refusal, Setup, replay
from companion.game.rounds.facts import RoundFacts
from companion.i18n import results, say
from companion.i18n.language import _
from companion.table.actors import HOST
from companion.table.aims import Aim, Shot, Subject
from companion.table.count.count import UNCLAIMED, Count
from companion.table.count.review import CountReview
from companion.table.count.secrecy import VisibleCount
from companion.table.counting.photos import with_photo
from vision import PhotoError


def run(args: argparse.Namespace) -> int:
    rules, _highest = chosen_rules(args)
    setup = Setup(rules, tuple(args.players.split(",")))
    facts = RoundFacts(setup, taken_from=_seat_of(args.taken_from, setup))
    try:
        _photo, reading = load_detector().load_and_read(args.photo, rules.highest, is_of_a_table=True)
    except PhotoError as error:
        return report_unreadable(args.photo, error, args.json)
    match = replay(setup, [NewRound()])
    before = CountReview(match, match.rounds[-1].state, Count(order=setup.order))
    count = with_photo(VisibleCount(before, HOST), Shot(Aim(Subject.HANDS), reading), args.photo, facts)
    review = replace(before, count=count)
    if args.json:
        emit({"photo": args.photo} | _as_json(review))
    else:
        print(_as_text(review))
    return 0


def _seat_of(name: str | None, setup: Setup) -> int:
    seat = 0 if name is None else setup.seat_called(name)
    if seat is None:
        raise Refusal("not-a-player", name=name, players=setup.players)
    return seat


def _points(review: CountReview, seat: int) -> int:
    """While a hand is missing, only a game in which each takes their own pips has any."""
    if review.outcome.is_scored:
        return review.outcome.points[seat]
    return review.total(seat) if review.rules.low_wins else 0


def _as_json(review: CountReview) -> dict[str, Any]:
    def tiles(seat: int) -> list[tuple[int, int]]:
        return [(each.tile.high, each.tile.low) for each in review.count.hand(seat)]

    players = review.setup.players
    return {
        "hands": {name: tiles(seat) for seat, name in enumerate(players)},
        "points": {name: _points(review, seat) for seat, name in enumerate(players)},
        "out": None if review.out is None else players[review.out],
        "uncounted": review.setup.names(tuple(review.unknown_seats)),
        "unclaimed": tiles(UNCLAIMED),
        "sure": not review.obstacles,
        "questions": [{"kind": each.code.removeprefix("doubt-"), "message": say(each)} for each in review.obstacles],
    }


def _as_text(review: CountReview) -> str:
    doubted = [tile for question in review.questions for tile in question.tiles]
    lines = []
    for seat, name in enumerate(review.setup.players):
        tiles = " ".join(f"{each.tile}{'?' if each in doubted else ''}" for each in review.count.hand(seat))
        if seat == review.out:
            lines.append(f"{name}: {_('Went out')}")
        else:
            lines.append(f"{name}: {tiles} = {review.total(seat)}" if tiles else f"{name}: ?")
    ending = [*map(say, review.obstacles)] or [results.about_to_get(review.setup, review.outcome)]
    return "\n".join([*lines, *dict.fromkeys(ending)])
