"""What the live referee takes for the table at rest, and for a tile that lies flat."""

from dataclasses import replace

import pytest

from companion.game import Rules
from companion.referee.live.judging import judge
from companion.referee.live.memory import Logged, Memory
from companion.runtime.cameras.watcher import Watcher
from tests.scenes import perfect_reading, straight
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet
from vision.tracking.sight import Sight

CAMERA = Pinhole(800, 450, 36, 30, distance=36)
STAGE = FilmSet(CAMERA)
LINE = straight((6, 6), (6, 2), (2, 1), gap=0.15)


def frame(pieces, time, weight=1.0, **changes):
    """A frame of these pieces, with the same changes to the reading of each."""
    reading = perfect_reading(pieces, CAMERA)
    reading = replace(reading, tiles=tuple(replace(tile, **changes) for tile in reading.tiles))
    return replace(Sight.of(reading, STAGE.picture(pieces).image, time), weight=weight)


def test_an_opening_is_called_where_the_same_tile_lay_before_many_quick_looks_at_a_bare_table():
    watcher = Watcher(Rules())
    watcher.see(frame(LINE[:1], 0.0, weight=0.0))
    for time in (2.0, 2.6, 3.2, 3.8):
        watcher.see(frame([], time))
    calls = [call for time in (4.4, 4.6) for call in watcher.see(frame(LINE[:1], time, confidence=0.986))]
    assert [(call.kind, call.pips) for call in calls] == [("play", (6, 6))]


@pytest.mark.parametrize(("weights", "wanted"), [((1, 1, 1), 2.0), ((1, 0.6, 1), 0.0), ((0.6, 1, 1), 0.0)])
def test_the_table_is_at_rest_only_through_calm_looks_in_a_row(weights, wanted):
    logged = Logged(Watcher(Rules()).table)
    memory = judge(frame([], 0.0), logged, Memory()).memory
    for time, weight in zip((2.0, 2.5, 3.0), weights, strict=True):
        memory = judge(frame([], time, weight), logged, memory).memory
    lasting, _ = memory.earlier.lasting
    assert lasting.time == wanted


@pytest.fixture
def opened():
    watcher = Watcher(Rules())
    watcher.see(frame(LINE[:1], None, weight=2.0))
    return watcher


def photo(pieces, standing, scale=(1, 1)):
    """The opening, and other pieces that have these chances of standing. Their outlines are scaled along x and y."""
    reading = perfect_reading([LINE[0], *pieces], CAMERA)
    opening, *others = reading.tiles
    tiles = [opening]
    for tile, chance in zip(others, standing, strict=True):
        corners = (tile.outline - tile.center) * scale + tile.center
        tiles.append(replace(tile, corners=tuple(map(tuple, corners)), standing=chance))
    return Sight.of(replace(reading, tiles=tuple(tiles)), STAGE.picture([LINE[0], *pieces]).image)


@pytest.mark.parametrize(("pips", "is_legal"), [((6, 2), True), ((5, 2), False)])
def test_a_tile_that_seems_to_stand_is_played_if_it_joins_the_line_and_has_its_shape(opened, pips, is_legal):
    sight = photo([replace(LINE[1], pips=pips)], standing=[0.7])
    assert [(call.pips, call.is_legal) for call in opened.see(sight)] == [(pips, is_legal)]
    assert not opened.see(sight)


def test_a_run_of_matching_tiles_that_seem_to_stand_is_played(opened):
    assert [call.pips for call in opened.see(photo(LINE[1:], standing=[0.7, 0.6]))] == [(6, 2), (2, 1)]


HANDS = {
    "surely stands": ([LINE[1]], [0.97], (1, 1)),
    "is foreshortened": ([LINE[1]], [0.7], (1, 0.6)),
    "is larger": ([LINE[1]], [0.7], (1.25, 1.25)),
    "is apart from the line": ([LINE[1].moved(0.5, 0)], [0.7], (1, 1)),
    "is beside one that surely stands": (LINE[1:], [0.7, 0.99], (1, 1)),
    "begins a row that does not match": ([LINE[1], replace(LINE[2], pips=(4, 1))], [0.7, 0.7], (1, 1)),
}


@pytest.mark.parametrize("case", HANDS)
def test_a_tile_of_a_standing_hand_is_neither_played_nor_pointed_at(opened, case):
    findings = judge(photo(*HANDS[case]), Logged(opened.table, next_id=99), Memory())
    assert (findings.calls, findings.doubted, findings.memory.faces) == ((), set(), ())
