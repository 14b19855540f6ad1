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
    """The seat of the player of that name; with no name, the first."""
    seat = 0 if name is None else setup.seat_called(name)
    if seat is None:
        raise Refusal("not-a-player", name=name, players=setup.players)
    return seat


def _points(review: CountReview, seat: int) -> int:
    """A player's points. While a hand is missing, only a game in which each takes their own pips has any."""
    if review.outcome.is_scored:
        return review.outcome.points[seat]
    return review.total(seat) if review.rules.low_wins else 0


def _as_json(review: CountReview) -> dict[str, Any]:
    def tiles(seat: int) -> list[tuple[int, int]]:
        return [(held.tile.high, held.tile.low) for held in review.count.hand(seat)]

    players = review.setup.players
    return {
        "hands": {name: tiles(seat) for seat, name in enumerate(players)},
        "points": {name: _points(review, seat) for seat, name in enumerate(players)},
        "out": None if review.out is None else players[review.out],
        "uncounted": review.setup.names(tuple(review.unknown_seats)),
        "unclaimed": tiles(UNCLAIMED),
        "sure": not review.obstacles,
        "questions": [
            {"kind": obstacle.code.removeprefix("doubt-"), "message": say(obstacle)} for obstacle in review.obstacles
        ],
    }


def _as_text(review: CountReview) -> str:
    hands = [f"{name}: {_hand_as_text(review, seat)}" for seat, name in enumerate(review.setup.players)]
    if review.obstacles:
        ending = list(dict.fromkeys(map(say, review.obstacles)))
    else:
        ending = [results.about_to_get(review.setup, review.outcome)]
    return "\n".join(hands + ending)


def _hand_as_text(review: CountReview, seat: int) -> str:
    """Such as "6-3 5-5? = 19", where a tile in doubt has a question mark."""
    if seat == review.out:
        return _("Went out")
    hand = review.count.hand(seat)
    if not hand:
        return "?"
    doubted = [tile for question in review.questions for tile in question.tiles]
    tiles = " ".join(f"{held.tile}?" if held in doubted else str(held.tile) for held in hand)
    return f"{tiles} = {review.total(seat)}"
