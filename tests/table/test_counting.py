from dataclasses import replace

import numpy as np
import pytest

from companion.table.count.commands import NameSeat
from companion.views.blocks import Band
from tests.playing import FOUR, doubted, film, hand, hands, scores, show, sit, start, type_round
from tests.scenes import perfect_reading, straight
from tests.tables import pips
from vision.synthetic.laying.endings import ending_camera, random_ending
from vision.synthetic.rendering.camera import Pinhole


def end_round(person, reading):
    person.tap("End round") if person.place == "Scoreboard" else person.tap("More", "Count all the hands")
    show(person, reading)
    if obstacle(person.host.table_of(person)) in ("who-went-out", "whose-seat"):
        person.send((NameSeat(person.host.table_of(person).id, 1, 0),))


def shown(ending):
    return perfect_reading(ending.pieces, ending_camera())


def obstacle(table):
    return getattr(table.review.obstacle, "code", None)


def test_a_doubt_about_a_hand_holds_the_score_up_and_one_about_the_line_does_not(host):
    ending = random_ending(1, 4)
    start(host)
    end_round(host, doubted(shown(ending), 0))
    assert host.control("Accept").tap
    end_round(host, doubted(shown(ending), len(ending.line)))
    host.restart()
    assert not host.control("Accept").tap
    host.tap("It is right", "Accept")
    assert (scores(host), host.table_of().count.is_begun) == (pips(ending), False)


@pytest.mark.parametrize(("preset", "waits_for"), [("partners", None), ("cuban", "hands-apart")])
def test_a_pair_may_pile_its_tiles_unless_the_block_rule_needs_them_apart(host, preset, waits_for):
    table = start(host, preset)
    type_round(host, 9, 20)
    host.back()
    host.tap("Ana", "It is the pair's pile", "Beto", "It is the pair's pile")
    assert obstacle(table) == waits_for
    if not waits_for:
        host.tap("Accept")
        assert scores(host) == [20, 0]


def test_a_dominican_block_asks_who_blocked(host):
    table = start(host, "dominican")
    type_round(host, 9, 4, 7, 8)
    assert obstacle(table) == "blocker-missing"
    host.tap("Who blocked", "Carla", "Accept")
    assert scores(host) == [28, 0]


def test_the_photographed_line_of_a_scored_round_is_not_taken_for_the_next(host):
    ending, table = random_ending(1, 2), start(host, players=FOUR[:2])
    end_round(host, shown(ending))
    host.tap("Accept", "Referee")
    film(host, ending.line[:-1], Pinhole(480, 270, 18, 25, distance=40))
    assert (len(table.match.rounds), table.book.plays) == (1, {})


def test_a_tile_just_off_the_end_of_the_line_is_not_silently_counted(host):
    line, table = straight((1, 6), (6, 6), (6, 3), (3, 2), (2, 4)), start(host)
    end_round(host, perfect_reading([*line[:4], line[4].moved(0.7, 0)]))
    assert "doubt-maybe-played" in [each.code for each in table.review.obstacles]


@pytest.mark.parametrize(
    ("is_sure", "elsewhere", "is_settled"), [(False, (5, 2), True), (False, (1, 1), False), (True, (5, 2), False)]
)
def test_another_hand_settles_a_doubtful_half_but_never_a_clear_one(host, is_sure, elsewhere, is_settled):
    table, reading, chances = start(host, players=FOUR[:2]), hand((5, 2)), np.zeros((2, 16))
    chances[0, 5], chances[1, [2, 3]] = 1, (1, 0) if is_sure else (0.6, 0.4)
    reading = reading if is_sure else doubted(reading, 0)
    host.tap("End round", "Hand by hand")
    show(host, hand(elsewhere))
    show(host, replace(reading, tiles=(replace(reading.tiles[0], chances=chances, confidence=chances[1, 2]),)))
    assert (obstacle(table) is None, hands(host)["Beto"][0]) == (is_settled, [(5, 3) if is_settled else (5, 2)])


@pytest.mark.parametrize(("total", "answer"), [(0, "Holds the 0-0"), (150, "It is right")])
def test_a_typed_number_is_questioned_when_it_is_zero_or_impossible(host, total, answer):
    table = start(host, "block", FOUR[:2])
    type_round(host, total)
    assert not table.count.is_begun
    host.tap(answer)
    assert table.count.has_hand(0) and "Beto" in host.view.sheet.title


def test_a_count_that_was_thrown_away_comes_back_with_undo(host):
    start(host, players=FOUR[:2])
    type_round(host, None, 9)
    host.tap("More", "Start over")
    assert hands(host)["Beto"] == ([], "")
    host.tap("Undo", "Accept")
    assert scores(host) == [0, 9]


def test_two_who_accept_at_once_score_one_round_and_a_late_photo_stays_out_of_the_next(host):
    table = start(host, players=FOUR[:2])
    ana, beto = sit(table, host, "Ana"), sit(table, host, "Beto")
    type_round(host, None, 9)
    ana.tap("Finish counting")
    beto.tap("Finish counting", "Beto", "Photo")
    host.loop.holds_jobs = True
    show(beto, hand((6, 6)))
    for person, accept in [(person, person.control("Accept").tap) for person in (host, ana)]:
        person.send(accept)
    host.loop.holds_jobs = False
    host.loop.wait()
    assert (table.match.totals, len(table.match.rounds), table.count.is_begun) == ((0, 9), 1, False)
    assert "scored" in beto.view.sheet.title


def test_a_count_that_changed_under_a_finger_is_not_accepted(host):
    table = start(host, players=FOUR[:2])
    ana, beto = sit(table, host, "Ana"), sit(table, host, "Beto")
    ana.tap("Keypad", "Went out")
    beto.tap("Keypad")
    beto.enter(9)
    accept = ana.control("Accept").tap
    beto.tap("Beto", "Type")
    beto.enter(29)
    ana.send(accept)
    assert table.match.rounds == []


def test_a_check_follows_corrections_and_forgets_what_was_let_stand(host):
    def check(*tiles):
        host.tap("More", "Check the table")
        show(host, perfect_reading(straight(*tiles)))
        return host.all(Band)[0].word

    start(host)
    assert check((1, 6), (6, 3), (4, 2)) == "Illegal"
    host.tap("You misread it", "4-2")
    host.enter((3, 2))
    assert host.all(Band)[0].word == "Legal"
    host.back()
    check((1, 6), (6, 3), (4, 2))
    host.tap("Let it stand")
    host.back()
    assert check((1, 6), (6, 3), (4, 2), (2, 5)) == "It was let stand"
