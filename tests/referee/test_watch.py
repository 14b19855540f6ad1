from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.game import Rules, Setup
from companion.referee.live.judging import judge
from companion.referee.live.memory import Logged, Memory
from companion.runtime.cameras.watcher import Watcher
from tests.scenes import ACROSS, perfect_reading, straight
from tools.trials.films import watch
from vision import Doubt
from vision.capture.sources import VideoFile
from vision.synthetic.filming.films import Film
from vision.synthetic.filming.screenplay import Beat
from vision.synthetic.painting import tabletops as tables
from vision.synthetic.painting.noise import flat, scaled
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.clutter import draw_arm
from vision.synthetic.rendering.pieces import Piece, Posture
from vision.synthetic.rendering.stage import FilmSet
from vision.tracking.lookout import Lookout
from vision.tracking.occlusion import Change
from vision.tracking.registration import register
from vision.tracking.sight import Sight

CAMERA = Pinhole(800, 450, 36, 30, distance=36)
STAGE = FilmSet(CAMERA)
LINE = straight((1, 6), (6, 6), (6, 3), (3, 2), (2, 4))
UNSURE = ("unsure", None, True)


@pytest.fixture
def follower():
    following = Watcher(Rules())
    see(following, LINE[:4])
    return following


def see(follower, pieces, image=None, reading=None):
    picture = STAGE.picture(pieces).image if image is None else image
    events = follower.see(Sight.of(reading or perfect_reading(pieces, CAMERA), picture))
    return [(event.kind, event.pips and tuple(sorted(event.pips)), event.is_legal) for event in events]


def test_a_hidden_end_is_not_a_removed_one(follower):
    image = STAGE.picture(LINE[:4]).image
    draw_arm(
        image, np.zeros((1, 1), np.uint8), CAMERA.project(np.array([LINE[3].x, -4, 0])), ACROSS, 36, (120, 150, 200)
    )
    assert see(follower, LINE[:3], image) == [UNSURE]
    assert see(follower, LINE[:3]) == [("removed", (2, 3), True)]


def test_a_tile_that_the_detector_misses_is_not_removed(follower):
    assert see(follower, LINE[:4], reading=perfect_reading(LINE[:3], CAMERA)) == [UNSURE]


def test_sliding_or_nudging_the_line_is_no_move(follower):
    assert see(follower, [piece.moved(-2.05, 1) for piece in LINE[:4]]) == []
    bent = [*(piece.moved(-2.05, 1) for piece in LINE[:3]), replace(LINE[3], angle=0.6).moved(-1.9, 1.5)]
    assert see(follower, bent) == []


def test_a_tile_moved_to_the_other_end_is_removed_and_played():
    follower, line = Watcher(Rules()), straight((2, 3), (3, 4), (4, 5), (5, 2), (2, 3))
    see(follower, line[1:])
    assert see(follower, line[:4]) == [("removed", (2, 3), True), ("play", (2, 3), True)]
    assert follower.table.ends == [2, 2]


def test_a_foul_turned_round_becomes_a_legal_play(follower):
    assert see(follower, [*LINE[:4], replace(LINE[4], pips=(4, 2))]) == [("play", (2, 4), False)]
    assert see(follower, LINE) == [("removed", (2, 4), True), ("play", (2, 4), True)]


def test_a_winning_tile_laid_across_both_ends_is_one_legal_play():
    follower = Watcher(Rules())
    horseshoe = [
        Piece((1, 2), -1.05, 0, ACROSS),
        Piece((2, 3), -0.55, 1.55),
        Piece((3, 4), 1.0, 1.05, -ACROSS),
        Piece((4, 5), 1.5, -0.5),
    ]
    see(follower, horseshoe[:3])
    assert see(follower, [*horseshoe[:3], Piece((1, 4), 0, -1.3, 0.45)]) == [("play", (1, 4), True)]


def test_a_loose_tile_that_the_line_grows_up_to_is_not_played():
    follower, loose = Watcher(Rules()), Piece((5, 0), LINE[4].x + 2.2, 0)
    see(follower, [*LINE[:4], loose])
    assert see(follower, [*LINE, loose]) == [("play", (2, 4), True)]


@pytest.mark.parametrize(("chance", "wanted"), [(0.48, ("play", (2, 4), True)), (0.02, UNSURE)])
def test_the_line_settles_a_doubtful_tile_but_never_a_clear_one(follower, chance, wanted):
    reading, chances = perfect_reading(LINE, CAMERA), np.zeros((2, 13))
    chances[0, [3, 2]], chances[1, 4] = (1 - chance, chance), 1
    tile = replace(reading.tiles[4], pips=(3, 4), sure=False, confidence=1 - chance, chances=chances)
    reading = replace(reading, tiles=(*reading.tiles[:4], tile), doubts=(Doubt("unclear", (4,)),))
    assert see(follower, LINE, reading=reading) == [wanted]


def test_an_end_out_of_the_picture_is_said_once(follower):
    slid = [piece.moved(10, 0) for piece in LINE[:3]]
    assert [see(follower, slid), see(follower, slid)] == [[UNSURE], []]


def test_a_shuffled_table_is_cleared(follower):
    assert see(follower, [replace(piece, posture=Posture.DOWN, angle=1, y=2.5) for piece in LINE]) == [
        ("cleared", None, True)
    ]


def test_a_tile_beyond_a_doubtful_one_is_announced_and_looked_at_again(follower):
    line = [*LINE, Piece((4, 0), LINE[4].x + 2.3, 0)]
    reading = perfect_reading(line, CAMERA)
    covered = (*reading.tiles[:4], replace(reading.tiles[4], sure=False), reading.tiles[5])
    assert see(follower, line, reading=replace(reading, tiles=covered, doubts=(Doubt("covered", (4,)),))) == [UNSURE]
    assert see(follower, line) == [("play", (2, 4), True), ("play", (0, 4), True)]


def test_a_tile_played_against_one_that_is_missed_just_then_counts(follower):
    reading = replace(perfect_reading([*LINE[:3], LINE[4]], CAMERA), doubts=())
    assert see(follower, LINE, reading=reading) == [("play", (2, 4), True)]


def test_a_tile_near_an_end_is_in_doubt_and_one_far_off_is_not(follower):
    near, far = Piece((5, 0), LINE[3].x + 2.6, 0), Piece((4, 4), 0, 4)
    pieces = [*LINE[:4], near, far]
    findings = judge(
        Sight.of(perfect_reading(pieces, CAMERA), STAGE.picture(pieces).image), Logged(follower.table), Memory()
    )
    assert (set(findings.faces.values()), findings.doubted) == ({0, 1, 2, 3}, {4})


@pytest.mark.parametrize(("is_sure", "size"), [(False, 1), (True, 2), (False, 2)])
def test_only_a_sure_tile_of_the_sets_size_draws_a_foul(follower, is_sure, size):
    reading = perfect_reading([*LINE[:4], Piece((6, 0), LINE[1].x, 1.05 + size, ACROSS)], CAMERA)
    patch = reading.tiles[4]
    corners = tuple(map(tuple, (patch.outline - patch.center) * size + patch.center))
    chances = np.eye(13)[[6, 0]]
    tiles = (*reading.tiles[:4], replace(patch, corners=corners, sure=is_sure, confidence=0.6, chances=chances))
    calls = see(follower, LINE[:4], reading=replace(reading, tiles=tiles))
    assert all(call == UNSURE for call in calls) and len(follower.table.placed) == 4


def test_a_mismatch_in_the_first_view_is_the_joints_fault():
    pieces = straight((5, 4), (3, 3), (3, 1))
    calls = Watcher(Rules()).see(Sight.of(perfect_reading(pieces, CAMERA), STAGE.picture(pieces).image))
    (foul,) = (call for call in calls if not call.is_legal)
    assert (sorted(foul.pips), foul.reason.code, foul.other) == ([4, 5], "mismatch-unordered", calls[0].pips)


@pytest.mark.parametrize("quality", [35, 70, 95])
@pytest.mark.parametrize("table", [tables.plain, tables.wood, tables.board, tables.floral])
def test_a_take_back_is_seen_on_any_table_from_a_camera_that_has_moved(table, quality):
    follower, top = Watcher(Rules()), table(np.random.default_rng(quality))
    for pieces, camera, gain in ((LINE, CAMERA, 1), (LINE[:4], replace(CAMERA, yaw=4, target=(0.5, 0.3)), 0.8)):
        image = cv2.convertScaleAbs(FilmSet(camera, top=top).picture(pieces).image, alpha=gain)
        image = cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)
        calls = see(follower, pieces, image, perfect_reading(pieces, camera))
    assert calls == [("removed", (2, 4), True)]


def test_a_cup_on_an_end_hides_it(follower):
    image = cv2.circle(
        STAGE.picture(LINE[:4]).image,
        CAMERA.project(np.array([LINE[3].x + 0.3, 0, 0])).astype(int),
        50,
        (40, 40, 170),
        -1,
    )
    assert see(follower, LINE[:3], image) == [UNSURE]


def test_a_shaking_still_table_is_read_no_more_than_a_steady_one(detector):
    film = Film([Beat("idle", tuple(LINE))], STAGE, rest=3.5, shake=6)
    lookout = Lookout(detector)
    assert sum(lookout.feed(frame.image, frame.time) is not None for frame in film.frames()) == 1


def test_an_idle_table_is_seldom_read_but_a_change_far_from_the_line_is_seen(detector):
    watcher, lookout = Watcher(Rules()), Lookout(detector)
    idle, turned_up = (STAGE.picture(pieces).image for pieces in (LINE, [*LINE, Piece((5, 5), 0, 6)]))
    watcher.feed(lookout, idle, 0)
    for step in range(1, 5):
        watcher.feed(lookout, idle, step / 5)
    sights = {time: lookout.feed(idle if time < 10 else turned_up, time) for time in np.arange(1, 12, 0.25)}
    seen = [(time, len(sight.reading.tiles)) for time, sight in sights.items() if sight]
    assert len(seen) == 1 and 10 <= seen[0][0] < 11 and seen[0][1] == 6


def test_a_film_passes_over_unwanted_frames_but_never_its_last(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "film.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for level in range(0, 200, 20):
        writer.write(np.full((48, 64, 3), level, np.uint8))
    writer.release()
    frames = VideoFile(tmp_path / "film.avi", lambda time: 0.15 < time < 0.35).frames()
    assert [round(frame.image.mean() / 20) for frame in frames] == [2, 3, 9]


def test_a_last_frame_that_came_too_soon_to_be_checked_is_read(detector):
    watcher, lookout = Watcher(Rules()), Lookout(detector)
    before = STAGE.picture(LINE[:4]).image
    for step in range(6):
        watcher.feed(lookout, before, step / 5)
    assert not lookout.wants(1.03) and not watcher.feed(lookout, STAGE.picture(LINE).image, 1.03)
    assert len(lookout.finish().reading.tiles) == 5


@pytest.mark.parametrize("trouble", ["hand", "blizzard"])
def test_what_keeps_it_from_judging_is_announced_within_a_second_and_a_half(detector, trouble):
    watcher, lookout, rng = Watcher(Rules()), Lookout(detector), np.random.default_rng(0)
    calls, still = [], STAGE.picture(LINE).image
    for frame in range(45):
        image = still.copy()
        if frame >= 15 and trouble == "hand":
            tip = CAMERA.project(np.array([LINE[4].x, -3, 0])) + rng.normal(0, 5, 2)
            draw_arm(image, np.zeros((1, 1), np.uint8), tip, ACROSS, 36, (120, 150, 200))
        elif frame >= 15:
            image = cv2.add(image // 2, cv2.resize(rng.integers(0, 128, (9, 16, 3), np.uint8), image.shape[1::-1]))
        calls += [(frame / 15, call.kind) for call in watcher.feed(lookout, image, frame / 15)]
    times = [time for time, kind in calls if kind == "unsure"]
    assert times and 1.5 < times[0] <= 2.5 and len(watcher.table.placed) == 5


@pytest.mark.parametrize("seed", [0, 1])
def test_a_filmed_game_is_followed_through_its_disturbances(detector, seed):
    film = Film.random(seed, rounds=2 - seed, moves=7 + 4 * seed, rate=10, shake=3 * seed)
    counts, misses, _ = watch(detector, film, Setup(Rules(), ("A", "B")))
    assert (misses, counts["moves"] >= 10) == ([], True)


def test_a_shuffle_that_reaches_the_edge_still_ends_the_line(follower):
    heap = [Piece((0, 0), x * 2.02, y * 1.02, posture=Posture.DOWN) for x in range(-8, 4) for y in range(-1, 2)]
    assert see(follower, heap) == [UNSURE]
    assert see(follower, [Piece((6, 3), 0, 3)]) == [("cleared", None, True), ("play", (3, 6), True)]


def test_a_line_that_was_wholly_hidden_is_taken_up_again(follower):
    assert see(follower, [], np.full((450, 800, 3), 200, np.uint8)) == [UNSURE]
    assert see(follower, LINE) == [("play", (2, 4), True)]


@pytest.mark.parametrize("has_changed_there", [False, True])
def test_print_that_passes_for_a_missed_tile_is_a_doubt_only_where_the_picture_has_changed(follower, has_changed_there):
    reading = perfect_reading(LINE, CAMERA)
    reading = replace(reading, tiles=reading.tiles[:4], doubts=(Doubt("missed", at=reading.tiles[4].center),))
    assert see(follower, LINE if has_changed_there else LINE[:4], reading=reading) == [UNSURE] * has_changed_there


def test_a_square_tile_whose_wrong_half_is_flush_is_a_foul_although_its_other_half_is_near():
    follower, first = Watcher(Rules()), Piece((3, 5), 0, 0)
    see(follower, [first])
    assert see(follower, [first, Piece((4, 5), 1.7, 0.48, ACROSS)]) == [("play", (4, 5), False)]


def test_a_phone_turned_aside_until_one_tile_shows_changes_nothing(follower):
    aside = [piece.moved(10.2 - LINE[0].x, 0) for piece in LINE[:4]]
    image = STAGE.picture(aside).image
    assert see(follower, aside[:1], image) == [UNSURE]
    assert (see(follower, LINE[:4]), len(follower.table.placed)) == ([], 4)


@pytest.mark.parametrize("is_arm_there_now", [True, False])
def test_a_new_tile_is_held_only_by_an_arm_that_is_there_now(is_arm_there_now):
    images = [STAGE.picture(pieces).image for pieces in (LINE[:4], LINE)]
    tip = CAMERA.project(np.array([LINE[4].x, 0, 0]))
    draw_arm(images[is_arm_there_now], np.zeros((1, 1), np.uint8), tip, ACROSS, 36, (120, 150, 200))
    before, now = (
        Sight.of(perfect_reading(pieces, CAMERA), image) for pieces, image in zip((LINE[:4], LINE), images, strict=True)
    )
    assert Change(before, now, np.eye(3), CAMERA.half).is_held(now.reading.tiles[-1].outline) == is_arm_there_now


def test_the_soft_shadow_of_a_new_tile_at_the_edge_is_no_hand():
    stage, at_the_edge = FilmSet(CAMERA, top=flat((150, 160, 90), tables.SIDE, tables.SIDE)), Piece((2, 4), 9.5, 0)
    before, now = stage.picture(LINE[:4]).image, stage.picture([*LINE[:4], at_the_edge]).image
    shadow = np.zeros(now.shape[:2], np.float32)
    cv2.circle(shadow, CAMERA.project(np.array([9.5, 0, 0])).astype(int).tolist(), 2 * CAMERA.half, 1, -1)
    now = scaled(now, 1 - 0.12 * cv2.GaussianBlur(shadow, (0, 0), 4))
    sights = [
        Sight.of(perfect_reading(pieces, CAMERA), image)
        for pieces, image in ((LINE[:4], before), ([*LINE[:4], at_the_edge], now))
    ]
    change, outline = Change(*sights, np.eye(3), CAMERA.half), sights[1].reading.tiles[-1].outline
    assert (change.is_reached(outline), change.is_held(outline)) == (True, False)


def test_a_move_is_called_although_something_fidgets_between_short_lulls(detector):
    watcher, lookout, calls = Watcher(Rules()), Lookout(detector), []
    before, after = STAGE.picture(LINE[:4]).image, STAGE.picture(LINE).image
    x, y = CAMERA.project(np.array([0, 2, 0])).astype(int).tolist()
    for frame in range(35):
        image = (before if frame < 12 else after).copy()
        if frame >= 12:
            cv2.circle(image, (x + frame // 3 % 2 * 30, y), 12, (20, 20, 200), -1)
        calls += [call.pips for call in watcher.feed(lookout, image, frame / 15) if frame >= 12]
    assert calls == [(2, 4)]


def test_an_end_that_is_moved_to_the_other_while_its_place_is_hidden_is_no_duplicate():
    follower, line = Watcher(Rules()), straight((2, 3), (2, 6), (6, 6), (6, 3), (3, 2))
    moved = [replace(line[0], pips=(3, 2)), *line[1:4]]
    see(follower, line[1:])
    image = STAGE.picture(moved).image
    tip = CAMERA.project(np.array([line[4].x, 0, 0]))
    draw_arm(image, np.zeros((1, 1), np.uint8), tip, ACROSS, 36, (120, 150, 200))
    assert see(follower, moved, image) == [UNSURE]
    assert see(follower, moved) == [("removed", (2, 3), True), ("play", (2, 3), True)]


def look(follower, pieces, time, reading=None):
    """One frame of a film, which counts for less than a photo."""
    sight = Sight.of(reading or perfect_reading(pieces, CAMERA), STAGE.picture(pieces).image, time)
    return [(call.kind, call.pips) for call in follower.see(sight) if call.kind != "unsure"]


@pytest.mark.parametrize("are_backs_about", [False, True])
def test_a_blank_opens_a_line_only_if_it_is_the_only_blank(are_backs_about):
    follower, backs = Watcher(Rules()), [Piece((0, 0), -7, 3 - 2.5 * row) for row in range(3 * are_backs_about)]
    look(follower, backs, 0.0)
    pieces = [*backs, Piece((0, 0), 0, 0)]
    reading = perfect_reading(pieces, CAMERA)
    reading = replace(reading, tiles=tuple(replace(tile, confidence=0.97) for tile in reading.tiles))
    calls = [call for time in (2.0, 2.2, 2.4) for call in look(follower, pieces, time, reading)]
    assert calls == ([] if are_backs_about else [("play", (0, 0))])


@pytest.mark.parametrize(("pips", "is_sure"), [([(11, 11)], True), ([(1, 0)], False), ([(6, 0), (0, 4)], False)])
def test_tiles_that_are_doubtful_or_not_of_the_set_begin_no_line_but_are_announced(pips, is_sure):
    reading = perfect_reading(straight(*pips), CAMERA)
    reading = replace(reading, tiles=tuple(replace(tile, sure=is_sure, confidence=0.99) for tile in reading.tiles))
    assert see(Watcher(Rules()), straight(*pips), reading=reading) == [UNSURE]


@pytest.mark.parametrize(("was_out_of_sight", "wanted"), [(False, (5, 0)), (True, (1, 1))])
def test_a_loose_tile_is_remembered_through_a_misreading_unless_it_may_have_gone(follower, was_out_of_sight, wanted):
    logged, loose = Logged(follower.table, next_id=99), Piece((5, 0), 0, 3)
    before, now = (perfect_reading([*LINE[:4], replace(loose, pips=pips)], CAMERA) for pips in ((5, 0), (1, 1)))
    without = replace(now, tiles=now.tiles[:-1])
    misread = replace(now, tiles=(*without.tiles, replace(now.tiles[-1], sure=False, confidence=0.7)))
    image, memory = STAGE.picture([*LINE[:4], loose]).image, Memory()
    for reading in (before, *[without] * was_out_of_sight, misread):
        memory = judge(Sight.of(reading, image), logged, memory).memory
    assert memory.faces[0].seen.key == wanted


def test_an_unread_tile_that_turns_a_corner_at_an_end_is_a_doubt(follower):
    corner = Piece((2, 4), LINE[3].x + 0.4, 1.7, ACROSS)
    reading = perfect_reading([*LINE[:4], corner], CAMERA)
    reading = replace(reading, tiles=reading.tiles[:4], doubts=(Doubt("missed", at=reading.tiles[4].center),))
    assert see(follower, [*LINE[:4], corner], reading=reading) == [UNSURE]


@pytest.mark.parametrize(("confidence", "has_moved"), [(0.99, True), (0.05, False)])
def test_a_faint_likeness_elsewhere_does_not_move_a_hidden_line(confidence, has_moved):
    known = perfect_reading(LINE[:2], CAMERA).tiles
    (elsewhere,) = perfect_reading([LINE[0].moved(3, 4)], CAMERA).tiles
    assert bool(register(known, [replace(elsewhere, confidence=confidence)]).places) == has_moved
