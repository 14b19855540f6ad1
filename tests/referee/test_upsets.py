"""What people do to a line besides playing on it: they turn tiles, move them, cover them, and turn the phone away."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.game import Rules
from companion.runtime.cameras.watcher import Watcher
from tests.scenes import ACROSS, perfect_reading, straight
from vision.reading import Doubt, DoubtKind
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece
from vision.synthetic.rendering.stage import FilmSet
from vision.table.posture import with_postures
from vision.tracking.arms import Reach
from vision.tracking.sight import Sight

CAMERA = Pinhole(480, 320, 22, 20, distance=36)
STAGE = FilmSet(CAMERA)
LINE = straight((1, 6), (6, 5), (5, 3), (3, 2), (2, 4))
CORNER = Piece((3, 2), LINE[2].x + 1.55, -0.5, -ACROSS)
ASIDE = Piece((2, 4), 5, -4, 0.5)


class Table:
    """A line that is watched. A sight with no time is a photo."""

    def __init__(self, pieces, time=None):
        self.watcher = Watcher(Rules())
        self.see(pieces, time)

    def see(self, pieces, time=None, image=None, reaches=(), **changes):
        reading = perfect_reading(pieces, CAMERA)
        if changes:
            reading = replace(reading, tiles=(*reading.tiles[:-1], replace(reading.tiles[-1], **changes)))
        sight = Sight.of(reading, STAGE.picture(pieces).image if image is None else image, time)
        calls = self.watcher.see(replace(sight, weight=2 if time is None else 1, reaches=reaches))
        return [_in_words(call) for call in calls]

    def film(self, pieces, *times, **options):
        """The calls over these frames, less the doubts."""
        options.setdefault("image", STAGE.picture(pieces).image)
        return [call for time in times for call in self.see(pieces, time, **options) if not call.endswith("?")]


def _in_words(call):
    if call.kind == "unsure":
        return f"{call.reason.code}?"
    tile = "-".join(map(str, sorted(call.pips or (), reverse=True)))
    return f"{call.kind if call.is_legal else 'foul'} {tile}".strip()


def turned(pieces, index):
    return [piece.turned_round() if at == index else piece for at, piece in enumerate(pieces)]


def hand_at(piece, start, end=None):
    tip = CAMERA.project(np.array([piece.x, piece.y, 0]))
    return (Reach(0, start, np.array([[(tip[0], CAMERA.height), tip]]), end),)


def test_a_foul_at_a_corner_that_is_turned_where_it_lies_accuses_nobody_after_it():
    table, line = Table(LINE[:3]), [*LINE[:3], CORNER]
    assert table.see(turned(line, 3)) == ["foul 3-2"]
    assert table.see(line) == ["removed 3-2", "play 3-2"]
    assert table.see([*line, Piece((2, 4), CORNER.x, -2.55, -ACROSS)]) == ["play 4-2"]


@pytest.mark.parametrize(("index", "tile"), [(0, "6-1"), (1, "6-5"), (2, "5-3"), (3, "3-2"), (4, "4-2")])
def test_any_tile_that_is_turned_the_wrong_way_is_the_one_foul_until_it_is_turned_back(index, tile):
    table = Table(LINE)
    assert table.see(turned(LINE, index)) == [f"removed {tile}", f"foul {tile}"]
    tableau = table.watcher.table
    assert [str(placed.tile) for placed in tableau.placed if any(tableau.faults_of(placed))] == [tile]
    assert table.see(LINE) == [f"removed {tile}", f"play {tile}"]
    assert sorted(table.watcher.table.ends) == [1, 4]


def test_a_tile_that_is_laid_beyond_a_backwards_one_is_innocent():
    table = Table(LINE[:2])
    assert table.see(turned(LINE[:3], 2)) + table.see(turned(LINE[:4], 2)) == ["foul 5-3", "play 3-2"]


def test_tiles_that_are_put_aside_to_turn_a_corner_stay_played():
    table, other = Table(LINE), Piece((3, 2), 0, 4, 1)
    beyond = Piece((2, 4), CORNER.x, -2.55, -ACROSS)
    ends = ([LINE[3], ASIDE], [other, ASIDE], [CORNER, ASIDE], [CORNER, beyond])
    calls = [table.see([*LINE[:3], *end]) for end in ends]
    assert calls == [["tile-astray?"], ["tile-astray?"], [], []] and len(table.watcher.table.placed) == 5


@pytest.mark.parametrize("other", [replace(LINE[4], pips=(2, 2)), Piece((0, 1), LINE[0].x - 2.05, 0)])
def test_a_tile_that_lies_aside_has_left_once_play_goes_on_without_it(other):
    table = Table(LINE)
    table.see([*LINE[:4], ASIDE])
    assert table.see([*LINE[:4], ASIDE, other]) == ["removed 4-2", f"play {max(other.pips)}-{min(other.pips)}"]


def test_an_end_that_is_knocked_by_the_arm_that_plays_has_not_left():
    calls = Table(LINE).see([*LINE[:4], ASIDE, Piece((0, 1), LINE[0].x - 2.05, 0)])
    assert calls == ["play 1-0", "tile-astray?"]


def test_a_tile_that_lies_aside_has_left_once_it_leaves_the_table_or_joins_a_hand():
    hand = [Piece((0, 0), -4, 4, ACROSS), Piece((5, 5), -2.95, 4, ACROSS)]
    for later in (hand, [*hand, Piece((2, 4), -1.9, 4, ACROSS)]):
        table = Table(LINE)
        table.see([*LINE[:4], ASIDE, *hand])
        assert table.see([*LINE[:4], *later]) == ["removed 4-2"]


def test_a_foul_that_is_pulled_away_is_taken_back_although_it_lies_face_up():
    table = Table(LINE[:4])
    assert table.see(turned(LINE, 4)) + table.see([*LINE[:4], ASIDE]) == ["foul 4-2", "removed 4-2"]


def test_two_tiles_that_change_places_are_announced_and_change_nothing():
    table = Table(LINE)
    swapped = [LINE[0], replace(LINE[1], pips=(3, 2)), LINE[2], replace(LINE[3], pips=(6, 5)), LINE[4]]
    assert [table.see(swapped), table.see(LINE)] == [["tile-misplaced?"], []]


def test_a_worry_that_came_with_another_is_announced_once_it_is_left_alone():
    table = Table(LINE)
    halfway = [LINE[0], Piece((6, 5), -4, -4, 0.3), LINE[2], replace(LINE[1], pips=(3, 2)), LINE[4]]
    swapped = [LINE[0], replace(LINE[3], pips=(6, 5)), *halfway[2:]]
    assert [table.see(halfway), table.see(swapped), table.see(swapped)] == [["tile-astray?"], ["tile-misplaced?"], []]


def test_a_line_in_two_halves_is_played_on_at_its_ends_and_loses_a_half_that_is_replaced():
    table, halves = Table(LINE), [*LINE[:3], *(piece.moved(1, 3) for piece in LINE[3:])]
    assert table.see(halves) == ["line-apart?"]
    halves.append(Piece((0, 1), LINE[0].x - 2.05, 0))
    assert table.see(halves) == ["play 1-0"]
    assert table.see([*halves, replace(LINE[3], pips=(3, 0))]) == ["removed 4-2", "removed 3-2", "play 3-0"]


def test_a_tile_is_not_taken_back_while_the_hand_that_lifted_it_is_in_view():
    table = Table(LINE, 0)
    assert table.film(LINE[:4], 1, 1.5, 2, 4, reaches=hand_at(LINE[4], 0.5)) == []
    assert table.film(LINE[:4], 5, reaches=hand_at(LINE[4], 0.5, 4.5)) == ["removed 4-2"]


@pytest.mark.parametrize(("shade", "wanted"), [(1.0, []), (1.06, []), (None, ["removed 4-2"])])
def test_a_napkin_of_the_tables_own_colour_hides_an_end(shade, wanted):
    table, image = Table(LINE), STAGE.picture(LINE[:4]).image
    if shade:
        square = np.array([(LINE[4].x + x, y, 0) for x, y in ((-1, -2), (3, -2), (3, 2), (-1, 2))])
        colour = np.median(image[140:180, 380:420], axis=(0, 1)) * shade
        cv2.fillConvexPoly(image, CAMERA.project(square).astype(np.int32), colour.tolist())
    assert table.film(LINE[:4], None, image=image) == wanted


@pytest.mark.parametrize(
    ("is_elsewhere", "has_a_hand", "wanted"), [(1, 0, []), (1, 1, ["cleared"]), (0, 0, ["cleared"])]
)
def test_a_bare_table_is_cleared_only_if_it_is_the_same_table_or_a_hand_came(is_elsewhere, has_a_hand, wanted):
    table = Table(LINE, 0)
    image = FilmSet(replace(CAMERA, target=(0.7, 9))).picture([]).image if is_elsewhere else None
    assert table.film([], 1, 1.2, 2, image=image, reaches=hand_at(LINE[2], 0.4, 0.9) * has_a_hand) == wanted
    assert table.film(LINE, 3) == []


def test_a_hand_that_comes_while_the_camera_looks_elsewhere_clears_nothing():
    table, image = Table(LINE, 0), FilmSet(replace(CAMERA, target=(0.7, 9))).picture([]).image
    assert table.film([], 1, image=image) + table.film([], 3, 3.2, image=image, reaches=hand_at(LINE[2], 2, 2.8)) == []


def test_a_foul_with_a_tile_that_is_only_just_sure_is_called_once_it_has_read_so_for_a_while():
    table, fouled = Table(LINE[:4], 0), turned(LINE, 4)
    table.see(LINE[:4], 1)
    assert table.film(fouled, 2, 2.15, confidence=0.86) == []
    assert table.film(fouled, 2.5, 3, confidence=0.86) == ["foul 4-2"]


@pytest.mark.parametrize(("has_a_tile_on_it", "wanted"), [(False, []), (True, ["doubt-missed"])])
def test_print_at_an_end_is_no_missed_tile_when_the_exposure_swings(has_a_tile_on_it, wanted):
    x, y = CAMERA.project(np.array([LINE[4].x, LINE[4].y, 0])).astype(int).tolist()
    printed = cv2.putText(
        STAGE.picture(LINE[:4]).image, "Do", (x - 18, y + 10), cv2.FONT_HERSHEY_SIMPLEX, 1, (200,) * 3, 4
    )
    table = Table([])
    table.film(LINE[:4], None, None, image=printed)
    swung = cv2.convertScaleAbs(STAGE.picture(LINE).image if has_a_tile_on_it else printed, alpha=1.2, beta=-40)
    reading = replace(perfect_reading(LINE[:4], CAMERA), doubts=(Doubt(DoubtKind.MISSED, at=(x, y)),))
    assert [call.reason.code for call in table.watcher.see(Sight.of(reading, swung))] == wanted


def test_two_tiles_beyond_one_that_is_not_read_just_now_begin_no_other_line():
    table = Table(LINE[:2])
    beyond = [piece.moved(0.3, 0.8) for piece in LINE[2:]]
    assert "cleared" not in table.see([LINE[0], *beyond], image=STAGE.picture([*LINE[:2], *beyond]).image)


def test_a_loose_tile_is_a_play_once_the_next_is_laid_against_it():
    table, line = Table(LINE[:3]), [*LINE[:3], *(piece.moved(0.6, 0.25) for piece in LINE[3:])]
    table.see(LINE[:3])
    assert table.see(line[:4], confidence=0.9) == ["maybe-joined?"]
    assert table.see([*line[:3], line[4], line[3]], confidence=0.9) == ["play 3-2", "play 4-2"]


@pytest.mark.parametrize(("pips", "wanted"), [((4, 2), ["play 4-2"]), ((4, 4), []), ((1, 0), [])])
def test_a_faint_tile_with_clear_pips_opens_a_line_unless_it_may_be_a_back(pips, wanted):
    faint = {"sure": False, "confidence": 0.75, "chances": np.eye(7)[list(pips)]}
    assert Table([], 0).film([Piece(pips, 0, 0)], 1, 1.2, 1.4, 1.6, **faint) == wanted


def test_a_tile_that_goes_on_from_a_crosswise_double_lies_flat():
    double, beyond = perfect_reading(straight((6, 6), (6, 2), gap=0.18), Pinhole(800, 600, 50)).tiles
    assert not with_postures([double, replace(beyond, standing=0.7)])[1].is_standing
