"""Ways in which tables, phones and undo once got in each other's way."""

from contextlib import closing

import cv2
import numpy as np
import pytest

from companion.referee.verdict import check
from companion.runtime.pictures import pictures_in
from companion.table.count.commands import PutTile
from companion.table.line.fouls import Fouls
from companion.views import places
from companion.views.blocks import Band, Item
from tests.playing import (
    FOUR,
    doubted,
    film,
    hand,
    hands,
    plan,
    say_the_cameras_seat,
    scores,
    show,
    sit,
    start,
    type_round,
)
from tests.scenes import perfect_reading, straight
from tools.headless import Host
from vision.synthetic.filming.matches import filmed_round, match_camera
from vision.synthetic.laying.arrangements import scatter
from vision.synthetic.laying.endings import shuffled, with_mismatch
from vision.synthetic.laying.games import Deal
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece
from vision.synthetic.rendering.stage import FilmSet

CAMERA = Pinhole(480, 270, 18, 25, distance=40)
LINE = straight((1, 6), (6, 6), (6, 3), (3, 2))
FOULED = with_mismatch(LINE)
ROUND = filmed_round(1, Deal())
POINTS = tuple(sum(map(sum, held)) for held in ROUND.hands)


def film_line(person, line):
    for count in range(1, len(line) + 1):
        film(person, line[:count], CAMERA)


def check_table(person, pieces):
    person.tap("More", "Check the table")
    show(person, perfect_reading(pieces, CAMERA))


def verdict(person):
    return person.all(Band)[0].word


@pytest.fixture
def counting_down(host):
    """A watched round whose hands have just been turned up."""
    table = start(host)
    host.tap("Referee")
    say_the_cameras_seat(table)
    for beat in [*(beat for beat in ROUND.beats if beat.name == "play"), ROUND.beats[-1]]:
        film(host, beat.pieces, match_camera(300))
    assert verdict(host).startswith("Writing in")
    return table


def test_a_guest_who_films_another_table_takes_nothing_from_the_host(host):
    guest = host.guest("guest")
    first, second = start(host), start(guest, players=("Eva", "Fito"))
    host.tap("Referee")
    guest.tap("The scorekeeper", "Referee")
    film_line(guest, LINE)
    film(host, straight((5, 5)), CAMERA)
    assert [(table.filmer, len(table.book.plays)) for table in (first, second)] == [("host", 1), ("guest", 4)]


def test_a_count_is_never_scored_as_an_earlier_round(host):
    table = start(host, players=FOUR[:2])
    type_round(host, None, 9)
    host.tap("Accept")
    type_round(host, 30, None)
    accept, other = host.control("Accept").tap, sit(table, host, "Beto")
    other.tap("Undo")
    host.send(accept)
    assert (table.match.rounds, "Accept" in host.text) == ([], False)
    other.tap("Redo")
    host.tap("OK", "Finish counting", "Accept")
    assert [played.outcome.points for played in table.match.rounds] == [(0, 9), (30, 0)]


def test_hands_free_does_not_write_again_what_was_undone(host, counting_down):
    host.loop.wait(6)
    assert counting_down.match.totals == POINTS
    host.tap("More", "Undo")
    for _look in range(3):
        film(host, ROUND.beats[-1].pieces, match_camera(300))
        host.loop.wait(6)
    assert counting_down.match.totals == (0, 0, 0, 0)


def test_a_correction_during_the_countdown_stops_it(host, counting_down):
    guest, table = host.guest("guest"), counting_down
    tile = next(tile for tile in table.count.tiles if tile.owner >= 0)
    guest.send((PutTile(table.id, table.round, tile.id, tile.pips, (0, 0)),))
    host.loop.wait(10)
    assert table.match.totals == (0, 0, 0, 0) and not verdict(host).startswith("Writing in")


def test_a_moved_tile_does_not_erase_a_total_typed_on_another_phone(host):
    table = start(host)
    ana, beto = sit(table, host, "Ana"), sit(table, host, "Beto")
    beto.tap("Keypad")
    beto.enter(21)
    ana.tap("Count my hand")
    show(ana, hand((6, 3), (1, 0)))
    ana.tap("Ana", "6-3", "Move to…", "Beto")
    assert "Beto" in ana.view.sheet.title and ana.view.sheet.controls
    assert [table.review.total(seat) for seat in (0, 1)] == [10, 21]


def test_the_phone_that_films_is_never_shown_a_hand(tmp_path, detector):
    held = [Piece((5, 5), -1.5, 3.2, 0), Piece((4, 5), 1.5, 3.2, 0)]
    stage, shown = FilmSet(Pinhole(800, 450, 46, 25)), []
    with closing((host := Host(tmp_path, detector)).runtime):
        table, phone = start(host), host.guest("phone")
        phone.send((places.Scoreboard(table.id),))
        phone.tap("The scorekeeper", "Referee")
        for pieces in ([], LINE[:2], LINE[:3], FOULED):
            frame = cv2.imencode(".jpg", stage.picture(pieces + held).image)[1].tobytes()
            for _frame in range(6):
                host.runtime.take_frame(phone.actor, frame)
                host.loop.wait(0.2)
                shown += [picture.pixels for picture in pictures_in(phone.view)]
        assert verdict(phone) == "Foul!" and len({image.shape for image in shown}) == 2  # the haze, and the foul
    raw = stage.picture(held)
    corners = np.concatenate([face.corners for face in raw.faces])

    def sharpness(image):
        left, top, width, height = cv2.boundingRect(corners.astype(np.float32))
        grey = cv2.cvtColor(cv2.resize(image, raw.image.shape[1::-1]), cv2.COLOR_BGR2GRAY)
        return cv2.Laplacian(grey[top : top + height, left : left + width], cv2.CV_32F).std()

    assert max(map(sharpness, shown)) < sharpness(raw.image) / 8


def test_three_groups_keep_three_tables_and_the_last_result_keeps_its_undo(host):
    phones = [host.guest(name) for name in "abc"]
    tables = [plan(phone, f"{phone.actor.id}1", f"{phone.actor.id}2") for phone in phones]
    assert sorted(table.number for table in tables) == [1, 2, 3]
    phones[1].tap("b1", "Keypad")
    phones[1].enter(60)
    phones[1].tap("b2", "Went out", "Accept")
    host.restart()
    newcomer = host.guest("d")
    reached = {each.match for item in newcomer.all(Item) for each in item.tap if isinstance(each, places.Scoreboard)}
    assert reached == {table.id for table in tables}
    newcomer.send((places.Scoreboard(tables[1].id),))
    newcomer.tap("Undo")
    assert len(newcomer.host.club.state.history.unfinished) == 3


@pytest.mark.parametrize("preset", ["color-dot", "dominican", "all-fives"])
def test_a_heap_that_the_command_is_unsure_of_is_not_accused_at_the_table(host, preset):
    start(host, preset)
    rng, heaps = np.random.default_rng(0), 0
    for count in [*range(5, 13)] * 3:
        reading = perfect_reading(scatter(rng, shuffled(rng)[:count], (0, 0), count**0.5, clearance=0))
        if check(reading).reason.code == "maybe-a-heap":
            heaps += 1
            host.tap("More", "Check the table")
            show(host, reading)
            assert (verdict(host), "Penalty" in host.text) == ("Not sure", False)
            host.back()
    assert heaps >= 2


class TestAFoulIsOneThing:
    def test_a_penalty_in_a_check_settles_it_for_the_live_referee(self, host):
        table = start(host)
        host.tap("Referee")
        film_line(host, FOULED)
        guest = sit(table, host, "Ana")
        check_table(guest, FOULED)
        guest.tap("Penalty", "Beto")
        film(host, FOULED, CAMERA)
        assert (host.view.sheet, table.match.running_totals) == (None, (0, 20, 0, 0))

    def test_a_penalty_in_a_check_holds_when_the_referee_first_sees_the_line(self, host):
        table = start(host)
        check_table(host, FOULED)
        host.tap("Penalty", "Beto")
        host.back()
        host.tap("Referee")
        film(host, FOULED, CAMERA)
        assert (len(table.book.plays), host.view.sheet) == (4, None)

    def test_a_check_ends_with_its_round(self, host):
        table = start(host, players=FOUR[:2])
        guest = sit(table, host, "Ana")
        check_table(guest, FOULED)
        guest.tap("Penalty")
        penalty = guest.control("Beto").tap
        guest.send(penalty)
        type_round(host, None, 9)
        host.tap("Accept")
        assert guest.place == "Scoreboard"
        guest.send(penalty)
        assert (table.match.running_totals, len(table.match.rounds)) == ((0, 9 + table.setup.penalty), 1)

    @pytest.mark.parametrize("is_logged", [False, True])
    def test_undo_takes_back_the_pardon_with_the_points(self, host, is_logged):
        table = start(host)
        if is_logged:
            host.tap("Referee")
            film_line(host, FOULED)
        guest, other = sit(table, host, "Ana"), sit(table, host, "Carla")
        check_table(guest, FOULED)
        guest.tap("Penalty", "Beto")
        assert verdict(guest) == "Penalty recorded: Beto +20"
        other.tap("Undo")
        assert guest.view.sheet.title == "Undone: the penalty for Beto." and "Carla" in guest.text
        guest.tap("OK")
        assert (verdict(guest), table.match.running_totals) == ("Illegal", (0, 0, 0, 0))
        assert bool(Fouls(table.book).open) == is_logged


def test_a_restart_during_a_count_leaves_each_phone_its_tiles_and_its_question(host):
    table = start(host, players=FOUR[:2])
    ana, beto = sit(table, host, "Ana"), sit(table, host, "Beto")
    ana.tap("Count my hand")
    show(ana, doubted(hand((6, 3), (5, 0)), 1, rival=(4, 0)))
    beto.tap("Keypad", "Went out")
    host.restart()
    assert hands(ana)["Ana"][0] == [(6, 3), (5, 0)] and "5 or 4?" in ana.text
    assert "Ana" in beto.view.screen.foot[-1].text and not beto.control("Accept").tap
    ana.tap("4-0")
    beto.tap("Accept")
    assert scores(ana) == [13, 0]


@pytest.mark.parametrize("first_word", ["a total", "I went out"])
def test_one_phone_replaces_the_word_of_another_only_after_asking_and_it_is_told(host, first_word):
    table = start(host)
    ana, other = sit(table, host, "Ana"), sit(table, host, "Ana", "another phone")
    ana.tap("Keypad")
    ana.enter(12) if first_word == "a total" else ana.tap("Went out")
    before = table.count
    other.tap("Keypad")
    other.enter(7)
    assert table.count == before
    other.tap("Replace it with mine")
    assert table.review.total(0) == 7 and "Ana" in ana.view.sheet.title


@pytest.mark.parametrize("sees_the_new_button", [False, True])
def test_a_double_tap_on_undo_takes_back_one_round_names_it_and_offers_redo(host, sees_the_new_button):
    table = start(host, "block", FOUR[:2])
    for points in (10, 20):
        host.tap("Ana")
        host.enter(points)
    first = host.control("Undo").tap
    host.send(first, pause=0.2)
    host.send(host.control("Undo").tap if sees_the_new_button else first)
    assert table.match.totals == (10, 0) and "round 2" in host.view.notice.text.lower()
    host.tap("Redo")
    assert table.match.totals == (30, 0)
