"""Films a round whose plays are given, at a table with seated players."""

from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.random import Generator

from companion.game import Event, Holds, Pass, Play, Setup
from companion.game.choices import Direction
from vision.synthetic.filming.films import Film
from vision.synthetic.filming.matches import match_camera
from vision.synthetic.filming.screenplay import Truth
from vision.synthetic.filming.seated import MIDDLE, FilmedRound, Furnishing, SeatedTable
from vision.synthetic.laying.games import Deal
from vision.synthetic.laying.lines import Habits, LineBuilder
from vision.synthetic.rendering.pieces import Piece, Pips, touching_first
from vision.synthetic.rendering.stage import FilmSet

_FRAMES_A_SECOND = 5  # as a browser manages
_LINE_ROOM = (8.0, 4.2)


def film_of(setup: Setup, events: Sequence[Event], seed: int) -> Film:
    """`events` are those of a double-six round with no draws, and end with its hands."""
    attempts = (_planned(setup, events, np.random.default_rng([seed, attempt]), seed) for attempt in count())
    filmed = next(filter(None, attempts))
    return Film(filmed.beats, FilmSet.random(seed, match_camera(tilt=15 + seed % 3 * 5)), _FRAMES_A_SECOND, rest=1.0)


def _planned(setup: Setup, events: Sequence[Event], rng: Generator, company: int) -> FilmedRound | None:
    """None if the line runs out of room."""
    is_to_the_left = setup.rules.direction == Direction.LEFT
    table = SeatedTable(rng, Deal(len(setup.order), setup.hand_size, False, is_to_the_left), company, Furnishing())
    table.hands = [_dealt_to(seat, events) for seat in setup.order]  # they stand with their backs to the camera
    line = None
    for move in (event for event in events if isinstance(event, Play | Pass)):
        seat = move.player or 0
        if isinstance(move, Pass):
            table.let_pass(seat)
        elif line is None:
            habits = Habits(gap=rng.uniform(0.04, 0.2), wobble=rng.uniform(1, 3), turns=0.03, reach=_LINE_ROOM)
            line = LineBuilder(rng, habits, Piece(move.pips, 0.0, 0.0, rng.normal(0, 0.1)))
            table.hands[seat].remove(move.pips)
            table.add_beat("play", line.pieces, MIDDLE, seat, Truth("play", move.pips, seat=seat))
        else:
            side, end = next((side, end) for side, end in enumerate(line.ends) if end.value == move.on)
            piece = line.extend(side, touching_first(move.pips, end.value))
            if piece is None:
                return None
            table.play(seat, line.pieces, piece, against=end.piece)
    return table.ended(line.pieces) if line else None


def _dealt_to(seat: int, events: Sequence[Event]) -> list[Pips]:
    played = [event.pips for event in events if isinstance(event, Play) and event.player == seat]
    kept = [tile for event in events if isinstance(event, Holds) and event.player == seat for tile in event.tiles]
    return played + [(tile.high, tile.low) for tile in kept]
