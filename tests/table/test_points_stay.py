"""Points that were shown stay on the sheet, a ruling is a step of its own, and the demo reaches no real match."""

from contextlib import closing

import pytest

from companion.club.commands import StartDemo
from companion.game import Play
from companion.storage import format_record, parse_record
from companion.storage.database import FILE_NAME
from companion.views import places
from companion.views.blocks import Band
from tests.playing import FOUR, film, scores, show, start, type_round
from tests.scenes import perfect_reading, straight
from tools.headless import Host
from vision.synthetic.laying.endings import with_mismatch
from vision.synthetic.rendering.camera import Pinhole

CAMERA = Pinhole(480, 270, 18, 25, distance=40)
FOULED = with_mismatch(straight((1, 6), (6, 6), (6, 3), (3, 2)))


def test_letting_a_photographed_foul_stand_is_a_step_that_undo_takes_back(host):
    table = start(host)
    host.tap("More", "Penalty", "Ana", "More", "Check the table")
    show(host, perfect_reading(FOULED, CAMERA))
    host.tap("Let it stand")
    host.back()
    host.restart()
    host.tap("Undo")
    assert host.view.notice.text.startswith("Undone: letting") and scores(host) == [20, 0, 0, 0]
    host.send((places.LineCheck(table.id),))
    assert host.all(Band)[0].word == "Illegal"
    host.send((table.redo,))
    assert host.all(Band)[0].word == "It was let stand"


@pytest.mark.parametrize("tiles", [2, 3])
def test_fives_stay_when_the_table_is_swept_before_the_round_is_scored(host, tiles):
    table = start(host, "all-fives", FOUR[:2])
    host.tap("More", "Referee", "More", "Follow turns", "Ana")
    line = straight((5, 5), (5, 0), (0, 3))[:tiles]
    for count in range(1, tiles + 1):
        film(host, line[:count], CAMERA)
    assert table.match.running_totals == (10, 10)
    for pieces in ([], [], [], straight((6, 2)), straight((6, 2))):
        film(host, pieces, CAMERA)
    assert (table.round, [play.pips for play in table.book.plays.values()]) in ((2, [(6, 2)]), (2, [(2, 6)]))
    assert table.match.running_totals == parse_record(format_record(table.match)).replay().running_totals == (10, 10)

    host.send((places.RoundDetail(table.id, 0),))
    host.tap("More", "Type one number")
    host.enter(15, "Beto")
    assert table.match.running_totals == (10, 25)


@pytest.mark.parametrize("how", ["one number", "each hand"])
def test_a_capicua_goes_with_its_round_to_the_other_pair(host, how):
    table = start(host, "dominican")
    if how == "one number":
        host.tap("Ana and Carla", "Capicúa")
        host.enter(30)
    else:
        type_round(host, None, 10, 5, 15)
        host.tap("Capicúa", "Accept")
    assert scores(host) == [55, 0]
    host.send((places.RoundDetail(table.id, 0),))
    if how == "one number":
        host.tap("Points")
        host.enter(30, "Beto and Dani")
    else:
        host.tap("Beto", "Went out", "Ana")
        host.enter(10)
    assert table.match.totals == (0, 55, 0, 55)
    for _correction in range(1 if how == "one number" else 2):
        host.send((table.undo,), pause=1)
    assert table.match.totals == (55, 0, 55, 0)


def test_a_count_takes_the_place_of_hands_that_were_put_into_an_unfinished_round(host):
    table = start(host, players=FOUR[:3])
    table.record_in_round(Play(None, (6, 6)))
    host.send((places.RoundDetail(table.id, 0),))
    host.tap("Beto", "Went out")
    host.back()
    type_round(host, None, 9, 4)
    host.tap("Accept")
    assert table.match.totals == (0, 9, 4)


@pytest.mark.parametrize(("reply", "is_over"), [("End the match now", True), ("Leave it as it is", False)])
def test_a_target_that_would_end_the_match_at_once_is_asked_about(host, reply, is_over):
    table = start(host, "block", FOUR[:2])
    host.tap("Ana")
    host.enter(60)
    host.tap("More", "This match", "House rules", "Target")
    host.enter(50)
    assert host.view.sheet.title.startswith("With that change the match is over at once.") and not table.match.winners
    host.tap(reply)
    assert (bool(table.match.winners), table.setup.limit) == (is_over, 50 if is_over else 100)


class TestTheDemo:
    def test_from_the_card_of_a_refused_camera_it_leaves_the_real_match_alone(self, tmp_path, detector):
        with closing((host := Host(tmp_path, detector)).runtime):
            real = start(host)
            host.tap("End round")
            host.runtime.report_camera(host.actor, failure="denied")
            host.tap("Try the demo table", "Color Dot", "End round")
            host.wait_for(lambda: host.place == "Review")
            host.tap("Accept", "More", "Penalty", "West")
            assert any(scores(host))
            host.back()
            host.tap("Continue")
            assert (host.table_of().id, real.entries, real.count.is_begun) == (real.id, 0, False)
            assert (host.club.store.match_ids(), host.club.state.photos) == ([real.id], set())

    def test_nothing_of_it_reaches_the_file(self, host, tmp_path):
        host.send((StartDemo("color-dot"),))
        type_round(host, None, 1, 2, 3)
        host.tap("Accept", "More", "Players and seats", "Someone joins")
        host.enter("Zacarías")
        host.tap("With", "Done", "Check the table")
        show(host, perfect_reading(FOULED, CAMERA))
        assert len(host.table_of().setup.players) == 5 and host.club.open.clubhouse.writes_of_play == 0
        host.restart()
        assert (host.place, host.view.sheet) == ("Home", None)
        host.runtime.close()
        assert b"Zacar" not in (tmp_path / "data" / FILE_NAME).read_bytes()
