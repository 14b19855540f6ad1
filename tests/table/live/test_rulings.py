"""A false pass that the hands prove is brought to a ruling."""

import pytest

from companion.game import Remedy
from companion.storage.records.reader import parse_record
from companion.storage.records.writer import format_record
from companion.table.count.commands import AddTile
from companion.table.pictures import Tone
from companion.views import places
from companion.views.blocks import Band, Button, Look, TileFace
from tests.playing import sit
from tests.scenes import ACROSS, straight
from tests.watched import CAMERA, arm
from vision.synthetic.rendering.pieces import Piece

LINE = straight((6, 6), (6, 3), (3, 1), (1, 4))
ANA, BETO = 90, 270
BETOS_HAND = [Piece((1, 1), -0.6, -8, ACROSS), Piece((5, 0), 0.6, -8, ACROSS)]
FOUL = "Beto passed on 1 and 6 while holding 1-1."


def play(watched, arms=(ANA, BETO, ANA, ANA), hands=BETOS_HAND, is_named=True, **settings):
    """By default Ana goes out, after Beto has passed on a 1 with the 1-1 in his hand."""
    watched.start("block", ("Ana", "Beto"), deal="3", **settings)
    if is_named:
        watched.host.press("Ana")
    for count, bearing in enumerate(arms, 1):
        watched.show(LINE[:count], CAMERA, arms=[arm(bearing, (LINE[count - 1].x, 0))])
    watched.show([*LINE[: len(arms)], *hands], CAMERA)
    return watched.host


def chosen(person):
    return [button.label for button in person.all(Button) if button.look is Look.CHOSEN]


def test_it_stops_turns_red_rings_and_shows_the_ends_beside_the_tile(watched):
    host = play(watched)
    watched.wait(60)
    assert (host.all(Band), watched.alarms) == ([Band(Tone.FAULT, "Foul!", FOUL)], 1)
    faces = {(face.pips, face.tone) for face in host.all(TileFace)}
    assert faces == {((6,), Tone.PLAIN), ((1,), Tone.FAULT), ((1, 1), Tone.FAULT)}
    assert (watched.book.match.running_totals, watched.table.round) == ((0, 0), 1)


def test_the_replay_is_one_tap_from_the_referee_once_the_table_has_ruled(watched):
    host = play(watched)
    assert "Replay" not in host.text
    host.tap("It costs nothing", "Replay", "Previous")
    assert "The ruling: it costs Beto nothing." in host.text
    host.tap("Previous")
    assert "The proof against move 4: 1-1" in host.text
    host.back()
    assert host.place == "Referee"


@pytest.mark.parametrize(
    ("choice", "totals", "next_round"),
    [
        ("Penalty: 20", (27, 0), 2),
        ("Round to the other side", (7, 0), 2),
        ("Play the round again", (0, 0), 1),
        ("It costs nothing", (7, 0), 2),
    ],
)
def test_the_table_chooses_and_undo_asks_again(watched, choice, totals, next_round):
    host = play(watched)
    host.tap(choice)
    match = watched.book.match
    assert (match.totals, watched.table.round, match.open_round) == (totals, next_round, None)
    replayed = parse_record(format_record(match)).replay()
    assert (replayed.totals, replayed.next_number) == (totals, next_round)
    watched.show([*LINE, *BETOS_HAND], CAMERA)
    watched.wait(10)
    assert len(watched.book.match.rounds) == 1
    watched.menu("Undo")
    assert (watched.book.match.totals, host.all(Band)[0].sentence) == ((0, 0), FOUL)


def test_the_ruling_waits_through_a_restart_and_a_second_phone_gives_it_once(watched):
    host = play(watched)
    watched.restart()
    stale = host.control("Play the round again").tap
    guest = sit(watched.table, host, "Beto")
    assert guest.all(Band)[0].sentence == FOUL
    guest.tap("Choose what it costs", "Penalty")
    host.send(stale)
    assert watched.book.match.totals == (27, 0) and not guest.all(Band)


def test_the_rounds_page_has_the_same_choice_afterwards(watched):
    host = play(watched)
    host.tap("Penalty")
    host.send((places.RoundDetail(watched.table.id, 0),))
    assert chosen(host)[0] == "Penalty: 20" and host.text.count(FOUL) == 1
    host.tap("Play the round again")
    assert (chosen(host)[0], watched.book.match.totals, watched.table.round) == ("Play the round again", (0, 0), 1)
    host.tap("Undo")
    assert watched.book.match.totals == (27, 0)


def test_a_house_rule_chooses_but_still_rings(watched):
    host = play(watched, false_pass="penalty")
    (band,) = host.all(Band)
    assert (band.tone, band.word, watched.alarms) == (Tone.FAULT, "Writing in 5…", 1) and FOUL in band.sentence
    watched.wait(6)
    assert (watched.book.match.totals, watched.alarms) == ((27, 0), 1)
    assert watched.book.match.rounds[0].outcome.rulings == {1: Remedy.PENALTY}


def test_correcting_the_misread_tile_drops_the_charge(watched):
    host = play(watched)
    host.tap("You misread it", "Beto", "1-1")
    host.enter((2, 2))
    assert (watched.book.match.totals, watched.book.match.faults) == ((9, 0), [])


def test_the_next_round_may_begin_before_the_ruling(watched):
    host = play(watched)
    for pieces in ([*LINE, *BETOS_HAND], [], [], straight((5, 5), (5, 0), y=3)):
        watched.show(pieces)
    host.tap("Penalty")
    assert (watched.book.match.totals, len(watched.line)) == ((27, 0), 2)


def test_a_block_that_a_hand_disproves_is_a_false_pass(watched):
    host = play(watched, arms=(ANA, BETO, ANA), hands=[*BETOS_HAND, Piece((2, 2), 0, 8, ACROSS)])
    assert host.all(Band) == [Band(Tone.FAULT, "Foul!", FOUL)]


def test_nobody_is_accused_until_the_seats_have_their_names(watched):
    host = play(watched, is_named=False)
    watched.wait(4)
    assert (watched.alarms, watched.spoken) == (0, ["From whose seat does the camera look?"])
    host.press("Beto")
    watched.show([*LINE, *BETOS_HAND], CAMERA)
    assert host.all(Band)[0].sentence == FOUL.replace("Beto", "Ana")


def test_tiles_whose_order_was_not_seen_prove_nothing(watched):
    watched.start("block", ("Ana", "Beto"), deal="3").host.press("Ana")
    for count, bearing in ((1, ANA), (3, BETO), (4, ANA)):
        watched.show(
            LINE[:count], CAMERA, arms=[arm(bearing, (piece.x, 0)) for piece in LINE[min(count, 2) - 1 : count]]
        )
    watched.show([*LINE, *BETOS_HAND], CAMERA)
    watched.wait(6)
    assert (watched.book.match.totals, watched.book.match.faults, watched.alarms) == ((7, 0), [], 0)


def test_a_count_by_hand_is_brought_to_the_same_ruling(watched):
    host = play(watched, hands=[])
    host.back()
    host.tap("Keypad", "Each hand", "Went out")
    host.back()
    table = watched.table
    host.send(tuple(AddTile(table.id, table.round, 1, None, piece.pips) for piece in BETOS_HAND))
    assert FOUL in host.text
    host.tap("Accept")
    assert (watched.book.match.totals, watched.alarms) == ((0, 0), 1)
    host.tap("Penalty")
    assert watched.book.match.totals == (27, 0)


def test_a_match_that_is_won_in_play_waits_for_the_ruling_on_a_pass_that_a_later_tile_disproves(watched):
    watched.start("block", ("Ana", "Beto"), target="5", fives="yes").host.press("Ana")
    line = straight((4, 6), (6, 6), (6, 1))
    for pieces, laid, bearing in ((line[1:2], 1, ANA), (line[1:], 2, ANA), (line, 0, BETO)):
        watched.show(pieces, CAMERA, arms=[arm(bearing, (line[laid].x, 0))])
    assert watched.spoken == ["Who played the 6 6?"]  # one misjudged arm would clear him
    watched.host.press("Ana")
    assert watched.spoken[1:] == ["Who played the 6 1?"] and watched.host.text.count("?") == 1
    watched.host.press("Ana")
    assert (watched.book.match.winners, watched.alarms) == ((), 1)
    watched.host.tap("It costs nothing")
    assert watched.book.match.winners == (1,)
