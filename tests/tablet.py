"""A 10-inch tablet that lies sideways, with the scoreboard of two sides on it."""

import math
from dataclasses import replace

from companion.club.commands import ChooseTextSize
from companion.table.count.commands import ScoreSide
from tests.playing import start

SIZE = (1280, 800)
MILLIMETRES = 254 / math.hypot(*SIZE)  # in a pixel


def scoreboard_of_two_sides(host, text_size):
    """With three figures, which are drawn smaller than two."""
    table = start(host, "dominican", target="500")
    host.send((ChooseTextSize(text_size),))
    for number, (seat, points) in enumerate(((0, 108), (1, 100)), 1):
        host.send((ScoreSide(table.id, number, seat, points=points, is_sure=True),))
    return replace(host.view, notice=None)
