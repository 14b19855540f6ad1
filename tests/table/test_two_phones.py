"""Two phones at one table: neither overwrites the other in silence, and each is told what the other has done."""

import pytest

from companion.club import commands as club
from companion.views import places
from tests.playing import FOUR, hand, hands, scores, show, sit, start, type_round
from tests.scenes import perfect_reading
from vision.synthetic.laying.endings import ending_camera, random_ending

TABLE = perfect_reading(random_ending(1, 4, went_out=2).pieces, ending_camera())


def at_the_review(table, *people):
    for person in people:
        person.send((places.Review(table.id, table.round),))


class TestAnUndoByAnotherPhone:
    @pytest.fixture
    def about_to_accept(self, host):
        """Round 1 is written, and three phones have sent their hands of round 2."""
        table = start(host)
        type_round(host, None, 1, 2, 3)
        host.tap("Accept")
        phones = [sit(table, host, name) for name in FOUR]
        phones[3].tap("Keypad", "Went out")
        phones[3].back()
        for phone, pips in zip(phones, (10, 20, 30), strict=False):
            phone.tap("Keypad")
            phone.enter(pips)
        assert all(phone.control("Accept").tap for phone in phones[:3])
        return table, phones

    def test_those_who_are_sent_back_a_round_are_told_by_whom(self, about_to_accept):
        _table, (*three, dani) = about_to_accept
        dani.tap("Undo")
        for phone in three:
            assert (phone.place, phone.view.sheet.title) == ("Scoreboard", "Undone: round 1.")
            assert "the phone of Dani" in phone.text

    def test_a_phone_that_slept_meanwhile_is_told_when_it_wakes(self, host, about_to_accept):
        _table, (ana, _beto, _carla, dani) = about_to_accept
        host.runtime.leave(ana.actor)
        dani.tap("Undo")
        host.loop.wait(60)
        assert ana.view.sheet.title == "Undone: round 1."

    def test_the_one_whose_step_it_was_is_told_too(self, host, about_to_accept):
        about_to_accept[1][3].tap("Undo")
        assert host.view.sheet.title == "Undone: round 1."

    def test_a_count_that_is_sent_again_is_not_scored_twice(self, host, about_to_accept):
        table, phones = about_to_accept
        phones[3].tap("Undo")
        host.tap("OK")
        type_round(host, 10, 20, 30, None)
        host.tap("Accept")
        assert (table.match.totals, table.count.is_begun) == ((10, 20, 30, 0), False)

    def test_the_count_that_waited_can_be_brought_back_once_the_undone_round_is_typed_anew(self, host, about_to_accept):
        table, phones = about_to_accept
        phones[3].tap("Undo")
        host.tap("OK")
        type_round(host, None, 1, 2, 4)
        host.tap("Accept")
        host.send(host.view.notice.button.tap)
        host.tap("Finish counting", "Accept")
        assert table.match.totals == (10, 21, 32, 4)

    def test_an_accept_by_another_phone_is_told_in_passing_and_needs_no_tap(self, about_to_accept):
        _table, (ana, beto, *_others) = about_to_accept
        ana.tap("Accept")
        assert (beto.view.sheet, beto.view.notice.text) == (None, "Recorded: round 2. (the phone of Ana)")
        assert scores(beto) == [10, 21, 32, 3]


class TestOneCorrectionAtATime:
    def test_of_a_counted_tile(self, host):
        table = start(host)
        other = sit(table, host, "Beto")
        host.press("Carla")
        show(host, TABLE)
        at_the_review(table, other)
        tile = "-".join(map(str, hands(host)["Ana"][0][0]))
        for person in (host, other):
            person.tap("Ana", tile)
        (late,) = (part.tap for part in other.parts if hasattr(part, "highest"))
        host.enter((0, 0))
        assert other.view.sheet.title == "The count has changed."
        other.send(late, (1, 1))
        assert "Someone else has just corrected" in other.view.sheet.title
        assert hands(host)["Ana"][0][0] == (0, 0)

    def test_of_a_written_hand(self, host):
        table = start(host, players=FOUR[:2])
        type_round(host, None, 9)
        host.tap("Accept")
        other = sit(table, host, "Beto")
        for person in (host, other):
            person.send((places.RoundDetail(table.id, 0),))
            person.tap("Beto")
        late = other.control("OK").tap
        host.enter(12)
        assert other.view.sheet.title == "Recorded: the correction of round 1."
        other.send(late, 15)
        assert (table.match.totals, "changed meanwhile" in other.view.sheet.title) == ((0, 12), True)

    def test_two_hands_of_one_written_round_can_be_corrected_side_by_side(self, host):
        table = start(host, players=FOUR[:3])
        type_round(host, None, 9, 4)
        host.tap("Accept")
        other = sit(table, host, "Beto")
        for person, name in ((host, "Carla"), (other, "Beto")):
            person.send((places.RoundDetail(table.id, 0),))
            person.tap(name)
        host.enter(5)
        other.enter(10)
        assert table.match.totals == (0, 10, 5)


class TestAPhotoOverAnothers:
    @pytest.mark.parametrize(("reply", "total"), [("Replace it with mine", 11), ("Leave it as it is", 9)])
    def test_of_one_hand_it_asks_first(self, host, reply, total):
        table = start(host)
        ana = sit(table, host, "Ana")
        ana.tap("Count my hand")
        show(ana, hand((6, 3)))
        photos = host.club.store.photos.names()
        at_the_review(table, host)
        host.tap("Ana", "Photo")
        show(host, hand((6, 5)))
        assert host.view.sheet.title == "Another device has already answered for Ana."
        assert (table.review.total(0), host.club.store.photos.names()) == (9, photos)
        host.tap(reply)
        assert (table.review.total(0), host.place, bool(ana.view.sheet)) == (total, "Review", total == 11)

    def test_of_the_whole_table_it_asks_first_but_not_of_whoever_took_the_last(self, host):
        table = start(host)
        other = host.guest("other")
        other.send((places.Scoreboard(table.id), club.SitAs(None)))
        for person in (host, other):
            person.press("Carla")
        show(host, TABLE)
        first = table.count
        show(other, TABLE)
        assert "Another device has already answered" in other.view.sheet.title and table.count == first
        host.tap("More", "Count all the hands")
        show(host, TABLE)
        assert host.view.sheet is None and table.count.photos != first.photos


def test_a_change_that_leaves_a_screen_as_it_was_is_not_told_there(host):
    table = start(host)
    elsewhere = host.guest("elsewhere")
    elsewhere.send((places.Settings(),))
    at_home = host.guest("at home")
    assert at_home.place == "Home"
    type_round(host, None, 1, 2, 3)
    assert at_home.view.notice is None
    host.tap("Accept")
    assert (elsewhere.view.notice, at_home.view.notice.text) == (None, "Recorded: round 1. (the scorekeeper)")
    assert table.book.to_undo.author == "host"
