"""Disputes are fair."""

import math

import pytest

from companion.table.count.commands import ScoreSide
from companion.table.pictures import Tone
from companion.views.blocks import Band, Seating, TileFace
from tests.playing import FOUR, film, scores, show, start
from tests.scenes import ACROSS, perfect_reading, straight
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece

LINE = ((2, 1), (1, 1), (1, 3), (3, 5), (5, 4), (4, 0), (0, 6))  # with the ends 2 and 6
ABOVE = Pinhole(1600, 1200, 50, 10, distance=35)


def check(person, tiles=LINE):
    person.reach("Check the table")
    show(person, perfect_reading(straight(*tiles)))


def band(person):
    (shown,) = person.all(Band)
    return shown


def open_ends(person):
    return sorted(face.pips[0] for face in person.all(TileFace) if len(face.pips) == 1)


def accuse(person, *tiles, is_beside_the_line=False):
    held = [Piece(pips, 1.6 * place - 1, 4, math.pi / 2) for place, pips in enumerate(tiles)]
    person.tap("You could have played!", "Scan your own hand")
    show(person, perfect_reading(held + straight(*LINE) * is_beside_the_line))


def test_the_line_beside_a_hand_does_not_convict_it(host):
    start(host, "block")
    check(host)
    accuse(host, (4, 3), (5, 0), is_beside_the_line=True)
    assert host.view.sheet.title.startswith("No:") and "2 tiles were checked." in host.text


def test_a_tile_that_may_have_been_drawn_since_is_excused(host):
    start(host)
    check(host)
    accuse(host, (4, 3), (6, 5))
    assert "a tile in this hand fits, but it may have been drawn since" in host.text and "Penalty" not in host.text


@pytest.mark.parametrize(("answer", "totals"), [("Beto", [0, 20, 0, 0]), ("No penalty", [0, 0, 0, 0])])
def test_whoever_could_have_played_gets_the_penalty_on_the_spot(host, answer, totals):
    start(host)
    check(host)
    accuse(host, (2, 2), (6, 5), is_beside_the_line=True)
    assert host.view.sheet.title.startswith("Yes:") and not host.all(TileFace)
    host.tap(answer)
    assert ("Penalty recorded: Beto +20" in host.text) == any(totals)
    host.back()
    assert scores(host) == totals


def as_read(person):
    """The tiles that "You misread it" shows."""
    person.tap("You misread it")
    faces = person.all(TileFace)
    person.back()
    return faces


def delete(person, pips):
    person.send(next(face.tap for face in as_read(person) if sorted(face.pips) == sorted(pips)))
    person.tap("Delete")


@pytest.mark.parametrize(("tiles", "word"), [(LINE, "Legal"), ((*LINE, (5, 2)), "Illegal")])
def test_a_verdict_keeps_its_tiles_its_rule_and_the_word_on_doubles_for_whoever_disputes_it(host, tiles, word):
    start(host, "block")
    host.tap("More", "Check the table")
    lengthwise = [Piece(pips, 2.05 * place - 7, 0, 0) for place, pips in enumerate(tiles)]
    show(host, perfect_reading(lengthwise))
    assert band(host).word == word and "Rule:" not in host.text and "crosswise" not in host.text
    assert all(len(face.pips) == 1 for face in host.all(TileFace))
    host.tap("You misread it")
    assert "Rule:" in host.text and "crosswise" in host.text and len(host.all(TileFace)) == len(tiles)


def test_a_tile_deleted_from_the_middle_leaves_two_pieces_and_an_undo(host):
    start(host, "block")
    check(host)
    delete(host, (3, 5))
    assert band(host).tone is Tone.DOUBT and "The line is in two pieces" in band(host).sentence
    assert len(as_read(host)) == len(LINE) - 1
    assert open_ends(host) == [2, 6]
    host.loop.wait(60)  # the notice has gone
    host.tap("Undo")
    assert band(host).word == "Legal"


def test_a_penalty_is_said_and_not_called_legal(host):
    start(host, players=("Pepe", *FOUR[1:]))
    check(host, (*LINE, (5, 2)))
    assert band(host).tone is Tone.FAULT
    host.tap("Penalty: 20", "Pepe")
    assert band(host).word == "Penalty recorded: Pepe +20" and band(host).tone is not Tone.GOOD


def watch(person, *tiles):
    """The tiles are laid one by one."""
    pieces = straight(*tiles)
    for count in range(len(pieces) + 1):
        film(person, pieces[:count], ABOVE)


def test_the_referee_shows_a_pairs_total_once_and_a_tap_on_a_player_changes_the_name(host):
    table = start(host, "dominican")
    host.send((ScoreSide(table.id, 1, 0, (), 38),))
    host.tap("More", "Referee")
    watch(host, (6, 6))
    assert scores(host) == [38, 0] and host.text.split().count("38") == 1
    host.tap("Carla")
    host.enter("Carlota")
    assert [item.title for item in host.all(Seating)[0].items] == ["Ana", "Beto", "Carlota", "Dani"]


def test_the_referee_shows_the_open_ends_and_a_foul_over_them(host):
    start(host, "block")
    host.tap("Referee")
    watch(host, (6, 6), (6, 3), (3, 1))
    assert [face.pips for face in host.all(TileFace)] in ([(6,), (1,)], [(1,), (6,)])
    pieces = straight((6, 6), (6, 3), (3, 1))
    film(host, [*pieces, Piece((4, 2), pieces[-1].x + 2.05, 0, 0)], ABOVE)
    assert host.view.sheet.insists and "4-2" in band(host).sentence


def test_the_referee_shows_a_double_to_cover(host):
    start(host, "mexican-train", (*FOUR, "Eva", "Félix"))
    host.tap("Referee")
    watch(host, (12, 12), (12, 5), (5, 5))
    assert "5-5 must be covered." in host.text


@pytest.mark.parametrize(("game", "word"), [("All Fives", "Legal"), ("Color Dot", "Illegal")])
def test_outside_a_match_a_spinner_is_judged_only_once_the_game_is_named(host, game, word):
    line = straight((1, 6), (6, 6), (6, 3), (3, 2))
    host.reach("Check the table")
    show(host, perfect_reading([*line, Piece((6, 5), line[1].x, 2.05, ACROSS)]))
    assert (host.all(Band)[0].word, "Which game is it?" in host.text) == ("Not sure", True)
    host.tap(game)
    assert host.all(Band)[0].word == word


def rings(person):
    (photo,) = person.view.screen.hero
    return [outline.points for outline in photo.picture.outlines if outline.is_ring]


@pytest.mark.parametrize(("laid", "words"), [((5, 3), "is the wrong way round"), ((6, 2), "matches neither")])
def test_one_wrong_tile_in_mid_line_is_one_foul_and_the_ring_is_on_that_tile(host, laid, words):
    table = start(host)
    tiles = (*LINE[:3], laid, *LINE[4:])
    check(host, tiles)
    assert words in band(host).sentence
    assert rings(host) == [perfect_reading(straight(*tiles)).tiles[3].corners]
    assert [sorted(face.pips) for face in as_read(host) if face.tone is Tone.FAULT] == [sorted(laid)]
    host.tap("Penalty", "Beto")
    assert (band(host).word, table.match.running_totals) == ("Penalty recorded: Beto +20", (0, 20, 0, 0))


@pytest.mark.parametrize(
    ("first", "totals"),
    [(("Penalty", "Ana"), (20, 20, 0, 0)), (("Let it stand",), (0, 20, 0, 0)), (("Take it back",), (0, 20, 0, 0))],
)
def test_two_fouls_in_one_photo_are_asked_about_one_by_one(host, first, totals):
    table = start(host)
    check(host, ((2, 2), (1, 4), (4, 3), (3, 5), (5, 0), (6, 1)))
    asked = band(host).sentence
    host.tap(*first)
    assert (band(host).word, len(rings(host))) == ("Illegal", 1) and band(host).sentence != asked
    host.tap("Penalty", "Beto")
    assert band(host).tone is not Tone.FAULT and table.match.running_totals == totals


@pytest.mark.parametrize("deleted", [(1, 2), (1, 3), (1, 5), (2, 4), (3, 5), (4, 5)])
def test_two_tiles_deleted_from_within_leave_a_line_in_pieces_with_its_own_ends(host, deleted):
    start(host, "block")
    check(host)
    for place in deleted:
        delete(host, LINE[place])
    assert (band(host).word, open_ends(host)) == ("Not sure", [2, 6])
    assert len(as_read(host)) == len(LINE) - 2
