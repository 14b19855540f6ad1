"""domino count: what the app shows after "End round", by the same functions, and with nothing stored."""

import argparse
from dataclasses import replace
from typing import Any

from companion.fronts.cli.output import emit
from companion.fronts.cli.photos import chosen_rules, load_detector, report_unreadable
from companion.game import NewRound, Refusal, Setup, replay
from companion.game.rounds.facts import RoundFacts
from companion.game.seating import tidy_name
from companion.i18n import results, say
from companion.i18n.language import _
from companion.table.actors import HOST
from companion.table.aims import Aim, Shot, Subject
from companion.table.count.count import UNCLAIMED, Count
from companion.table.count.counting import Counting
from companion.table.count.photos import with_photo
from companion.table.count.secrecy import VisibleCount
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
    before = Counting(match, match.rounds[-1].state, Count(order=setup.order))
    count = with_photo(VisibleCount(before, HOST), Shot(Aim(Subject.HANDS), reading), args.photo, facts)
    counting = replace(before, count=count)
    if args.json:
        emit({"photo": args.photo} | _as_json(counting))
    else:
        print(_as_text(counting))
    return 0


def _seat_of(name: str | None, setup: Setup) -> int:
    names = [player.casefold() for player in setup.players]
    wanted = names[0] if name is None else tidy_name(name).casefold()
    if wanted not in names:
        raise Refusal("not-a-player", name=name, players=setup.players)
    return names.index(wanted)


def _points(counting: Counting, seat: int) -> int:
    """While a hand is missing, only a game in which each takes their own pips has any."""
    if counting.outcome.is_scored:
        return counting.outcome.points[seat]
    return counting.total(seat) if counting.rules.low_wins else 0


def _as_json(counting: Counting) -> dict[str, Any]:
    def tiles(seat: int) -> list[tuple[int, int]]:
        return [(each.tile.high, each.tile.low) for each in counting.count.hand(seat)]

    players = counting.setup.players
    return {
        "hands": {name: tiles(seat) for seat, name in enumerate(players)},
        "points": {name: _points(counting, seat) for seat, name in enumerate(players)},
        "out": None if counting.out is None else players[counting.out],
        "uncounted": counting.setup.names(tuple(counting.unknown_seats)),
        "unclaimed": tiles(UNCLAIMED),
        "sure": not counting.obstacles,
        "questions": [{"kind": each.code.removeprefix("doubt-"), "message": say(each)} for each in counting.obstacles],
    }


def _as_text(counting: Counting) -> str:
    doubted = [tile for question in counting.questions for tile in question.tiles]
    lines = []
    for seat, name in enumerate(counting.setup.players):
        tiles = " ".join(f"{each.tile}{'?' if each in doubted else ''}" for each in counting.count.hand(seat))
        if seat == counting.out:
            lines.append(f"{name}: {_('Went out')}")
        else:
            lines.append(f"{name}: {tiles} = {counting.total(seat)}" if tiles else f"{name}: ?")
    ending = [*map(say, counting.obstacles)] or [results.about_to_get(counting.setup, counting.outcome)]
    return "\n".join([*lines, *dict.fromkeys(ending)])
