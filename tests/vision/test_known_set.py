"""The colours of the set in hand settle a doubt, and never overrule a clear reading."""

from dataclasses import replace

import numpy as np
import pytest

from tests.playing import hand, show, start
from tests.scenes import hand_picture, keys, perfect_reading
from vision.known_set import KnownSet, samples_of
from vision.reading import Doubt, DoubtKind
from vision.synthetic.rendering.pieces import Piece

FACE = (230, 235, 235)
INKS = {1: (200, 170, 40), 2: (60, 160, 40), 3: (50, 40, 210), 4: (30, 70, 110), 5: (170, 60, 20), 6: (30, 190, 230)}
HOME = KnownSet().learn((value, (*FACE, *ink)) for value, ink in INKS.items())


def five_or_six(ink, chance_of_five=0.6, face=FACE, kind=DoubtKind.UNCLEAR):
    """One tile: a clear 2, and a half that is read as 5 and may be 6."""
    chances = np.zeros((2, 16))
    chances[0, 2], chances[1, 5:7] = 1, (chance_of_five, 1 - chance_of_five)
    reading, colours = perfect_reading([Piece((2, 5), 0, 0)]), np.array([(face, INKS[2]), (face, ink)], float)
    tile = replace(reading.tiles[0], confidence=chance_of_five, sure=False, chances=chances, colours=colours)
    return replace(reading, tiles=(replace(tile, rival=(2, 6)),), doubts=(Doubt(kind, (0,)),))


@pytest.mark.parametrize("value", [5, 6])
@pytest.mark.parametrize("light", [1, 0.5])
def test_the_colour_of_the_pips_settles_a_doubt(value, light):
    settled = HOME.settle(five_or_six(np.multiply(INKS[value], light), face=np.multiply(FACE, light)))
    assert (settled.sure, settled.tiles[0].pips, settled.tiles[0].rival) == (True, (2, value), None)


@pytest.mark.parametrize(
    ("known", "reading"),
    [
        (HOME, five_or_six(INKS[6], chance_of_five=0.97)),
        (HOME, five_or_six(INKS[3])),
        (HOME, five_or_six(INKS[6], face=(90, 200, 90))),
        (HOME, five_or_six(INKS[6], kind=DoubtKind.COVERED)),
        (KnownSet().learn(sample for sample in HOME.samples if sample[0] != 6), five_or_six(INKS[6])),
        (KnownSet().learn((value, (*FACE, 20, 20, 20)) for value in INKS), five_or_six((20, 20, 20))),
        (KnownSet(), five_or_six(INKS[6])),
    ],
    ids=["nearly clear", "neither's colour", "another set", "covered", "never seen", "all black", "nothing known"],
)
def test_the_doubt_stays_where_colour_proves_nothing(known, reading):
    assert known.settle(reading) == reading


def test_a_match_learns_its_set_from_an_accepted_round_and_keeps_it(host):
    def show_a_hand(reading):
        host.tap("End round")
        show(host, reading)
        host.tap("Ana")

    table, clear = start(host, players=("Ana", "Beto")), hand((5, 1), (6, 2))
    coloured = (replace(tile, colours=np.array([(FACE, INKS[n]) for n in tile.pips], float)) for tile in clear.tiles)
    show_a_hand(replace(clear, tiles=tuple(coloured)))
    host.tap("Went out")
    assert not table.notes.known_set
    host.tap("Accept")
    host.restart()
    show_a_hand(five_or_six(INKS[6]))
    counting = host.table_of().review
    assert ([tile.pips for tile in counting.count.tiles], counting.questions) == ([(2, 6)], [])


def test_only_the_latest_samples_are_kept():
    known = HOME.learn((5, (*FACE, level, 0, 0)) for level in range(100))
    assert [colours[3] for value, colours in known.samples if value == 5] == list(range(94, 100))


def test_the_colours_that_are_read_tell_the_values_of_a_rendered_set_apart(detector):
    first = detector.read_image(hand_picture([(1, 2), (3, 4), (5, 6)]))
    known = KnownSet().learn(half for tile in first.tiles for half in samples_of(tile))
    reading = detector.read_image(hand_picture([(6, 2)], seed=3))
    chances = reading.tiles[0].chances.copy()
    chances[reading.tiles[0].pips.index(6), 5:7] = 0.5
    tile = replace(reading.tiles[0], chances=chances, confidence=0.5, sure=False)
    settled = known.settle(replace(reading, tiles=(tile,), doubts=(Doubt(DoubtKind.GLARE, (0,)),)))
    assert (settled.sure, keys(settled.tiles)) == (True, [(2, 6)])
