"""Every round is quick. The digits of a number are not counted as taps."""

from contextlib import contextmanager

import pytest

from companion.views.blocks import Gallery, Keypad, TileFace
from tests.playing import FOUR, doubted, hand, hands, scores, show, start

SIX = (*FOUR, "Eva", "Félix")
HANDS = [((12, 3), (1, 1)), ((9, 9), (4, 0)), ((7, 2),), ((11, 10), (5, 3)), ((8, 6), (2, 0))]


@contextmanager
def taking(person, taps):
    before = person.taps
    yield
    assert person.taps - before == taps


@pytest.mark.parametrize(
    ("preset", "first", "second"),
    [
        ("color-dot", "5 tiles. Whoever holds the highest double opens", "5 tiles. Whoever holds the highest double"),
        ("dominican", "7 tiles. Whoever holds 6-6 opens", "7 tiles. Beto opens, with any tile."),
        ("mexican-train", "15 tiles. The round opens on 12-12.", "15 tiles. The round opens on 11-11."),
    ],
)
def test_the_board_says_how_the_round_starts(host, preset, first, second):
    start(host, preset)
    assert f"Each takes {first}" in host.text
    host.tap("Keypad", *["Each hand"] * (preset == "dominican"))
    for pips in (5, None, 6, 7):
        host.enter(pips) if pips else host.tap("Went out")
    host.tap("Accept")
    assert f"Each takes {second}" in host.text


def test_a_side_is_scored_and_a_pass_bonus_given_in_two_taps(host):
    start(host, "dominican")
    with taking(host, 2):
        host.tap("Bonus", "Beto and Dani")
    with taking(host, 2):
        host.tap("Ana and Carla")
        host.enter(38)
    assert scores(host) == [38, 25]


def test_where_each_adds_their_own_a_tap_on_a_player_asks_for_their_pips(host):
    start(host)
    host.tap("Carla")
    host.enter(12)
    assert hands(host)["Carla"] == ([], "+12")


@pytest.mark.parametrize(
    ("preset", "taker", "totals"),
    [
        ("partners", None, [0, 30]),
        ("puerto-rican", None, [0, 150]),
        ("dominican", "Won by Ana", [50, 0]),
        ("cuban", "Won by Ana", [20, 0]),
    ],
)
def test_a_block_in_pairs_takes_two_numbers(host, preset, taker, totals):
    start(host, preset)
    with taking(host, 4):
        host.tap("Keypad", "Blocked round")
        host.enter(30)
        host.enter(20, taker)
    assert scores(host) == totals


def test_the_camera_goes_from_hand_to_hand_and_five_take_two_taps(host):
    start(host, "mexican-train", SIX)
    host.tap("End round", "Hand by hand")
    host.back()  # the table's choice is remembered
    with taking(host, 2):
        host.tap("End round")
        for name, tiles in zip(SIX, [*HANDS[:2], None, *HANDS[2:]], strict=True):
            assert (host.place, host.view.screen.title) == ("Camera", name)
            show(host, hand(*tiles)) if tiles else host.tap("Went out")
    host.tap("Accept")
    assert scores(host) == [17, 22, 0, 9, 29, 16]


def test_a_close_up_asks_whose_hand_it_is(host):
    start(host)
    host.tap("End round")
    show(host, hand((6, 1), (2, 2)))
    assert host.view.sheet.title == "Whose hand is it?"
    host.tap("Dani")
    assert [name for name, (tiles, _total) in hands(host).items() if tiles] == ["Dani"]


def show_twice(person, again):
    start(person, players=FOUR[:3])
    person.tap("End round", "Hand by hand")
    show(person, hand((6, 1), (2, 2), (5, 0), (3, 1)))
    show(person, again)
    person.tap("Went out")


@pytest.mark.parametrize("last", [(3, 1), (4, 0)], ids=["read alike", "one tile read otherwise"])
@pytest.mark.parametrize(("answer", "second"), [("Yes, leave it out", ""), ("No, it is right", "+20")])
def test_the_same_hand_twice_is_one_question(host, last, answer, second):
    show_twice(host, hand(last, (5, 0), (2, 2), (6, 1)))
    assert "Same hand again?" in host.text and "more to check" not in host.text
    host.tap(answer)
    assert "Same hand again?" not in host.text and "twice" not in host.text
    assert [total for _tiles, total in hands(host).values()][:2] == ["+20", second]


def test_to_say_that_it_is_another_hand_settles_no_doubt_about_a_tile(host):
    show_twice(host, doubted(hand((6, 1), (2, 2), (5, 0), (4, 0)), 3))
    host.tap("No, it is right")
    assert "hard to read" in host.text and not host.control("Accept").tap


def test_a_doubt_follows_its_hand_to_a_new_owner(host):
    start(host)
    host.tap("End round")
    show(host, doubted(hand((6, 1), (2, 2)), 1))
    host.tap("Ana", "Ana", "It is someone else's", "Carla")
    assert [(face.pips, face.caption) for face in host.all(TileFace) if face.caption] == [((2, 2), "Carla")]


@pytest.mark.parametrize(("preset", "has_numerals"), [("color-dot", False), ("cuban", True), ("mexican-train", True)])
def test_tiles_of_a_set_above_six_have_numerals(host, preset, has_numerals):
    start(host, preset)
    host.tap("End round")
    show(host, hand((6, 1), (2, 2)))
    host.tap("Ana")
    assert [face.has_numerals for face in host.all(TileFace)] == [has_numerals] * 2


def test_a_new_match_says_who_partners_whom_and_who_is_left_out(host):
    host.tap("New match")
    host.seat(*FOUR[:3])
    host.tap("Game", "Dominican")
    assert "Ana and Carla against Beto and Player 4" in host.text
    host.seat(*SIX[3:], "Gil")
    assert "These wait for the next match:" in host.text
    waiting = [(item.title, item.detail) for item in host.all(Gallery)[0].items]
    assert waiting == [("Eva", "with Félix"), ("Félix", "with Eva"), ("Gil", "")]


@pytest.mark.parametrize("typed", ["JOSÉ", " José\u00a0", "Jose\u0301", "\u202aJosé\u202c", "\ufeffJosé\u200b"])
def test_a_name_that_is_typed_or_pasted_another_way_makes_no_twin(host, typed):
    host.tap("New match", "Add a player")
    host.enter("José")
    host.enter(typed)
    assert host.view.sheet.title.startswith("Two players are called")


@pytest.mark.parametrize(("preset", "points"), [("color-dot", 20), ("dominican", 40), ("puerto-rican", 100)])
def test_a_penalty_has_one_value_and_as_usual_shows_it(host, preset, points):
    start(host, preset)
    host.tap("More")
    assert f"Penalty: {points}" in host.text
    host.tap("This match", "House rules", "More rules")
    assert host.control("Penalty").detail == str(points)
    host.tap("Penalty")
    assert f"As usual: {points}" in host.text
    host.enter(15)
    host.tap("Done", "More")
    assert "Penalty: 15" in host.text


def test_a_number_typed_twice_by_a_shaky_finger_scores_one_round(host):
    start(host, "dominican")
    host.tap("Ana and Carla")
    (ok,) = host.all(Keypad)[0].takers
    host.send(ok.tap, 38, pause=0.2)
    host.send(ok.tap, 38, pause=2)
    assert scores(host) == [38, 0] and not host.view.sheet
