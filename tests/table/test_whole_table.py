"""One photo of a whole table, through a player's taps, with readings made from the truth."""

import math
from dataclasses import replace

import numpy as np
import pytest

from companion.game import Tile
from companion.table.count.count import LINE
from tests.playing import FOUR, doubted, hands, scores, show, sit, start
from tests.scenes import astray, perfect_reading, straight, turned_camera
from tests.tables import pips
from vision.reading import Doubt, DoubtKind
from vision.synthetic.laying.arrangements import block
from vision.synthetic.laying.endings import ending_camera, random_ending, seat_camera
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import heading

ENDING = random_ending(1, 4, went_out=2)
PAIRS = random_ending(2, 4, is_to_the_left=False, is_all_dealt=True, went_out=0)
LOCKED = straight((0, 1), (1, 2), (2, 0), (0, 0), (0, 3), (3, 4), (4, 0), (0, 5), (5, 6), (6, 0))
WIDE = Pinhole(1600, 1200, 36, 12, distance=45)


def in_view(pieces, camera):
    reading = perfect_reading(pieces, camera)
    return reading.only(
        i for i, tile in enumerate(reading.tiles) if (tile.outline > 0).all() and (tile.outline < reading.size).all()
    )


def hand_at(degrees, *tiles):
    x, y = heading(math.radians(degrees)) * 13
    return block(np.random.default_rng(0), tiles, (x, y), math.radians(degrees), 6, 0.1)


def asked(person):
    return [obstacle.code for obstacle in person.host.table_of(person).review.obstacles]


def photograph(person, label, reading):
    person.press(label)
    show(person, reading)


def with_a_doubt_at(reading, x, y, camera):
    at = tuple(camera.project(np.array([x, y, -0.33])).tolist())
    return replace(reading, doubts=(*reading.doubts, Doubt(DoubtKind.MISSED, at=at, chance=0.8)))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_photo_from_any_seat_gives_the_same_round_in_two_taps(host, players):
    names, line = (*FOUR, "Eva")[:players], straight((1, 6), (6, 6), (6, 3), (3, 2), (2, 4))
    held = [hand_at(90 + 360 * seat / players, (seat, seat), (seat, 5)) for seat in range(players) if seat != 1]
    for place in range(players):
        start(host, players=names)
        before = host.taps
        photograph(host, names[1], perfect_reading(sum(held, line), seat_camera(place, players)))
        assert host.table_of().count.sittings.best.taken_from == place
        host.tap("Accept")
        assert (scores(host), host.taps - before) == ([5, 0, 11, 14, 17][:players], 2)


def test_with_no_name_tapped_the_last_seat_is_only_a_guess_and_the_review_asks(host):
    start(host, target="500")
    for place in (0, 2):
        photograph(host, "End round", perfect_reading(ENDING.pieces, seat_camera(place, 4)))
        assert asked(host) == ["who-went-out"] and not host.control("Accept").tap
        host.press("Carla", "Accept")
    assert scores(host) == [2 * each for each in pips(ENDING)]


def test_a_players_own_phone_is_at_their_seat(host):
    carla = sit(start(host), host, "Carla")
    carla.tap("More", "Count all the hands")
    show(carla, perfect_reading(ENDING.pieces, seat_camera(2, 4)))
    carla.tap("Accept")
    assert scores(carla) == pips(ENDING)


def test_one_tap_changes_the_seat_before_accept_and_after_it_and_undo_takes_that_back(host):
    start(host)
    right, wrong = pips(ENDING), [*pips(ENDING)[-1:], *pips(ENDING)[:-1]]
    photograph(host, "Dani", perfect_reading(ENDING.pieces, seat_camera(0, 4)))
    assert [int(value) for _, value in hands(host).values()] == wrong
    host.restart()
    host.press("Ana", "Ana")
    assert [int(value) for _, value in hands(host).values()] == right
    host.tap("Accept", "1")
    host.press("Beto", "Beto")
    host.back()
    assert scores(host) == wrong
    host.tap("Undo", "1")
    assert (host.table_of().match.totals, host.control("Ana", -1).look) == (tuple(right), "chosen")


def test_a_capicua_goes_with_the_hands_when_the_seat_is_changed_after_accept(host):
    table = start(host, "dominican")
    photograph(host, "Ana", perfect_reading(PAIRS.pieces, ending_camera()))
    host.tap("Capicúa", "Accept", "1")
    host.press("Beto")
    assert table.match.totals[:2] == (0, sum(pips(PAIRS)) + 25)


def test_a_hand_outside_the_picture_has_not_gone_out(host):
    held = [hand_at(90, (1, 1)), hand_at(180, (2, 2), (3, 1)), hand_at(270, (6, 6)), hand_at(0, (5, 5), (4, 4))]
    start(host)
    photograph(host, "End round", in_view(sum(held, LOCKED), replace(WIDE, target=(-11, 0))))
    host.press("Ana")
    assert asked(host) == ["hands-not-seen"] and "Not in the photo: Dani." in host.text
    host.tap("Type")
    host.enter(18)
    host.tap("Accept")
    assert scores(host) == [2, 8, 12, 18]


def test_a_place_outside_the_picture_is_bare_if_a_tile_fits_so_that_the_round_was_no_block(host):
    line, held = (
        straight((1, 6), (6, 6), (6, 3), (3, 2), (2, 4)),
        [hand_at(90, (1, 1)), hand_at(180, (2, 2)), hand_at(270, (5, 5))],
    )
    start(host)
    photograph(host, "End round", in_view(sum(held, line), replace(WIDE, target=(-11, 0))))
    host.press("Dani", "Accept")
    assert scores(host) == [2, 4, 10, 0]


def test_where_all_were_dealt_a_hand_outside_the_picture_is_worked_out(host):
    start(host, "partners")
    photograph(host, "Ana", in_view(PAIRS.pieces, turned_camera(-7)))
    assert "Worked out from the other tiles" in host.text
    assert sorted(Tile(*each) for each in hands(host)["Beto"][0]) == sorted(Tile(*p.pips) for p in PAIRS.hands[1])
    host.tap("Accept")
    assert scores(host) == [pips(PAIRS)[1] + pips(PAIRS)[3], 0]


@pytest.mark.parametrize("answer", [("In a hand", "Beto"), ("In the line",)])
def test_a_tile_that_is_nowhere_holds_the_score_up(host, answer):
    start(host, "partners")
    lost = PAIRS.hands[1][0]
    photograph(host, "Ana", perfect_reading([piece for piece in PAIRS.pieces if piece != lost], ending_camera()))
    assert f"Not found anywhere: {Tile(*lost.pips)}." in host.text and not host.control("Accept").tap
    host.tap(*answer, "Accept")
    assert scores(host)[0] == pips(PAIRS)[1] + pips(PAIRS)[3] - (0 if len(answer) > 1 else sum(lost.pips))


def test_three_at_a_square_table_are_asked_where_two_seats_give_the_same_picture(host):
    line, (ana, beto, carla) = straight((1, 6), (6, 6), (6, 3), (3, 2), (2, 4)), ((1, 1), (4, 4), (5, 5))
    start(host, players=FOUR[:3])
    photograph(host, "Beto", perfect_reading([*line, *hand_at(90, ana), *hand_at(270, carla)], WIDE))
    assert asked(host) == ["whose-seat"]  # Beto may sit on the left, or on the right
    host.press("Ana", "Accept")
    photograph(host, "Ana", perfect_reading([*line, *hand_at(180, beto), *hand_at(270, carla)], WIDE))
    host.tap("Accept")
    assert scores(host) == [2, 8, 20]


def test_hands_that_lie_before_nobody_wait_until_the_names_are_checked(host):
    start(host)
    photograph(host, "End round", perfect_reading([*straight((6, 1), (1, 2), (2, 3), (3, 6)), *astray()], WIDE))
    host.press("Ana")
    assert asked(host) == ["check-the-names"]
    host.tap("They are right", "Accept")
    assert sorted(scores(host)) == [9, 11, 13, 15]


def test_a_name_tapped_for_a_table_with_no_bare_place_is_questioned(host):
    held = [hand_at(90, (1, 1)), hand_at(180, (2, 2)), hand_at(270, (6, 6)), hand_at(0, (5, 5))]
    start(host)
    photograph(host, "Beto", perfect_reading(sum(held, LOCKED), WIDE))
    assert asked(host) == ["whose-seat"]
    host.press("Ana", "Accept")
    assert scores(host) == [2, 4, 12, 10]


@pytest.mark.parametrize(
    ("ending", "preset", "where", "is_asked"),
    [(PAIRS, "partners", "hand", False), (ENDING, "color-dot", "hand", True), (ENDING, "color-dot", "line", False),
     (ENDING, "color-dot", "boneyard", False)],
)  # fmt: skip
def test_a_missed_tile_is_asked_about_only_where_it_could_change_the_score(host, ending, preset, where, is_asked):
    beside = {"hand": ending.hands[1], "line": ending.line, "boneyard": ending.boneyard}[where][0]
    start(host, preset)
    reading = with_a_doubt_at(
        perfect_reading(ending.pieces, ending_camera()), beside.x + 0.8, beside.y, ending_camera()
    )
    photograph(host, FOUR[ending.hands.index([])], reading)
    assert asked(host) == (["doubt-missed"] if is_asked else [])


@pytest.mark.parametrize("is_clear", [False, True])
def test_the_set_settles_a_doubtful_tile_and_never_a_clear_one(host, is_clear):
    reading, index = perfect_reading(PAIRS.pieces, ending_camera()), len(PAIRS.line)
    tile, chances = reading.tiles[index], np.full((2, 16), 1e-4)
    misread = (tile.pips[0], (tile.pips[1] + 1) % 7)
    chances[0, tile.pips[0]], chances[1, [misread[1], tile.pips[1]]] = 1, (0.99, 0.01) if is_clear else (0.7, 0.3)
    tiles = [*reading.tiles[:index], replace(tile, pips=misread, chances=chances), *reading.tiles[index + 1 :]]
    reading = replace(reading, tiles=tuple(tiles))
    table = start(host, "partners")
    photograph(host, "Ana", reading if is_clear else doubted(reading, index))
    held = [each.pips for each in table.count.tiles if each.owner != LINE]
    assert (held[0], bool(asked(host))) == (misread if is_clear else tile.pips, is_clear)


def test_a_line_with_a_tile_missing_is_no_hand(host):
    table = start(host)
    broken = [piece for piece in ENDING.pieces if piece != ENDING.line[2]]
    photograph(host, "Carla", perfect_reading(broken, ending_camera()))
    assert (asked(host), list(table.review.outcome.points)) == ([], pips(ENDING))


@pytest.mark.parametrize("end", [0, -1])
def test_an_end_of_the_line_that_seems_to_stand_on_edge_is_in_no_hand(host, end):
    reading, index = perfect_reading(PAIRS.pieces, ending_camera()), end % len(PAIRS.line)
    tiles = tuple(replace(tile, standing=float(at == index)) for at, tile in enumerate(reading.tiles))
    start(host, "partners")
    photograph(host, "Ana", replace(reading, tiles=tiles))
    host.tap("Accept")
    assert scores(host) == [pips(PAIRS)[1] + pips(PAIRS)[3], 0]


def test_a_hand_that_is_laid_out_as_a_train_is_no_line(host):
    line, train = (
        straight((1, 6), (6, 6), (6, 3), (3, 2), (2, 4), (4, 4)),
        straight((1, 5), (5, 0), (0, 3), (3, 4), y=13),
    )
    start(host, players=FOUR[:2])
    photograph(host, "Beto", perfect_reading([*line, *train], WIDE))
    host.tap("Accept")
    assert scores(host) == [21, 0]


def test_a_match_remembers_that_it_counts_one_pile(host):
    start(host, "dominican")
    host.tap("End round", "One pile")
    show(host, perfect_reading(hand_at(90, (6, 6), (5, 5)), WIDE))
    host.tap("Ana and Carla", "Accept")
    photograph(host, "Beto", perfect_reading(hand_at(90, (1, 2)), WIDE))
    host.tap("Accept")
    assert scores(host) == [22, 3]
    host.tap("End round", "All at once")
    assert host.view.screen.title == "End round"


@pytest.mark.parametrize(
    ("preset", "numbers", "question"),
    [
        ("partners", (100, 100), "The hands cannot have 200 in all: at most 168 is possible."),
        ("partners", (70, 60), "130 is a great many pips for one round."),
        ("dominican", (160,), "160 is a great many pips for Ana and Carla."),
        ("partners", (130,), "Ana and Carla cannot have 130: at most 118 is possible."),
    ],
)
def test_a_number_that_the_set_cannot_hold_is_questioned(host, preset, numbers, question):
    start(host, preset)
    host.tap(*(("Keypad", "Blocked round") if len(numbers) > 1 else ("Ana and Carla",)))
    for number in numbers:
        host.enter(number)
    assert (host.view.sheet.title, host.table_of().match.rounds) == (question, [])
