from dataclasses import replace

import numpy as np
import pytest

from companion.game import Rules
from companion.referee.follower import Follower
from companion.referee.watcher import Watcher
from tests.scenes import ACROSS, perfect_reading, straight
from tools.film_trial import compare, watch
from vision import Doubt
from vision.synthetic.camera import Camera
from vision.synthetic.clutter import draw_arm
from vision.synthetic.films import Film
from vision.synthetic.pieces import Piece, Posture
from vision.synthetic.stage import Stage

CAMERA = Camera(800, 450, 36, 30, distance=36)
STAGE = Stage(CAMERA)
LINE = straight((1, 6), (6, 6), (6, 3), (3, 2), (2, 4))


@pytest.fixture
def follower():
    following = Follower(Rules())
    see(following, LINE[:4])
    return following


def see(follower, pieces, image=None, reading=None):
    events = follower.see(
        reading or perfect_reading(pieces, CAMERA), STAGE.picture(pieces).image if image is None else image
    )
    return [(event.kind, event.pips and tuple(sorted(event.pips)), event.is_legal) for event in events]


def test_a_hidden_end_is_not_a_removed_one(follower):
    image = STAGE.picture(LINE[:4]).image
    draw_arm(
        image, np.zeros((1, 1), np.uint8), CAMERA.project(np.array([LINE[3].x, -4, 0])), ACROSS, 36, (120, 150, 200)
    )
    assert see(follower, LINE[:3], image) == []
    assert see(follower, LINE[:3]) == [("removed", (2, 3), True)]


def test_a_tile_that_the_detector_misses_is_not_removed(follower):
    assert see(follower, LINE[:4], reading=perfect_reading(LINE[:3], CAMERA)) == []


def test_sliding_or_nudging_the_line_is_no_move(follower):
    assert see(follower, [piece.moved(-2.05, 1) for piece in LINE[:4]]) == []
    bent = [*(piece.moved(-2.05, 1) for piece in LINE[:3]), replace(LINE[3], angle=0.6).moved(-1.9, 1.5)]
    assert see(follower, bent) == []


def test_a_tile_moved_to_the_other_end_is_removed_and_played():
    follower, line = Follower(Rules()), straight((2, 3), (3, 4), (4, 5), (5, 2), (2, 3))
    see(follower, line[1:])
    assert see(follower, line[:4]) == [("removed", (2, 3), True), ("play", (2, 3), True)]
    assert follower.line.open_ends == (2, 2)


def test_a_foul_turned_round_becomes_a_legal_play(follower):
    assert see(follower, [*LINE[:4], replace(LINE[4], pips=(4, 2))]) == [("play", (2, 4), False)]
    assert see(follower, LINE) == [("removed", (2, 4), True), ("play", (2, 4), True)]


def test_a_winning_tile_laid_across_both_ends_is_one_legal_play():
    follower = Follower(Rules())
    horseshoe = [
        Piece((1, 2), -1.05, 0, ACROSS),
        Piece((2, 3), -0.55, 1.55),
        Piece((3, 4), 1.0, 1.05, -ACROSS),
        Piece((4, 5), 1.5, -0.5),
    ]
    see(follower, horseshoe[:3])
    assert see(follower, [*horseshoe[:3], Piece((1, 4), 0, -1.3, 0.45)]) == [("play", (1, 4), True)]


def test_a_loose_tile_that_the_line_grows_up_to_is_not_played():
    follower, loose = Follower(Rules()), Piece((5, 0), LINE[4].x + 2.2, 0)
    see(follower, [*LINE[:4], loose])
    assert see(follower, [*LINE, loose]) == [("play", (2, 4), True)]


@pytest.mark.parametrize(("chance", "wanted"), [(0.48, ("play", (2, 4), True)), (0.02, ("unsure", None, True))])
def test_the_line_settles_a_doubtful_tile_but_never_a_clear_one(follower, chance, wanted):
    reading, chances = perfect_reading(LINE, CAMERA), np.zeros((2, 13))
    chances[0, [3, 2]], chances[1, 4] = (1 - chance, chance), 1
    tile = replace(reading.tiles[4], pips=(3, 4), sure=False, confidence=1 - chance, chances=chances)
    reading = replace(reading, tiles=(*reading.tiles[:4], tile), doubts=(Doubt("unclear", (4,)),))
    assert see(follower, LINE, reading=reading) == [wanted]


def test_an_end_out_of_the_picture_is_said_once(follower):
    slid = [piece.moved(10, 0) for piece in LINE[:3]]
    assert [see(follower, slid), see(follower, slid)] == [[("unsure", None, True)], []]


def test_a_shuffled_table_is_cleared(follower):
    assert see(follower, [replace(piece, posture=Posture.DOWN, angle=1, y=2.5) for piece in LINE]) == [
        ("cleared", None, True)
    ]


def test_a_still_table_is_read_once(detector):
    watcher, image = Watcher(detector, Rules()), STAGE.picture(LINE).image
    events = [event for frame in range(60) for event in watcher.feed(image, frame / 10)]
    assert (len(events), watcher.views) == (5, 1)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_filmed_game_is_followed_through_its_disturbances(detector, seed):
    film = Film.random(seed, rounds=2 - seed, moves=7 + 4 * seed, rate=10)
    counts, misses, _ = compare(film.cues(), watch(detector, film.frames()))
    assert (misses, counts["moves"] >= 10) == ([], True)


def test_a_shuffle_that_reaches_the_edge_still_ends_the_line(follower):
    heap = [Piece((0, 0), x * 2.02, y * 1.02, posture=Posture.DOWN) for x in range(-8, 4) for y in range(-1, 2)]
    assert see(follower, heap) == []
    assert see(follower, [Piece((6, 3), 0, 3)]) == [("cleared", None, True), ("play", (3, 6), True)]


def test_a_line_that_was_wholly_hidden_is_taken_up_again(follower):
    assert see(follower, [], np.full((450, 800, 3), 200, np.uint8)) == []
    assert see(follower, LINE) == [("play", (2, 4), True)]
