"""A watched round, from perfect readings."""

import math
from dataclasses import replace

import numpy as np
import pytest

from companion.club.commands import SetSwitch, Switch
from companion.game import Tile
from companion.views.blocks import TileFace
from tests.playing import say_the_cameras_seat
from tests.scenes import perfect_reading
from vision.reading import Doubt, DoubtKind
from vision.synthetic.filming.matches import filmed_round, match_camera
from vision.synthetic.filming.trains import TrainPlay, train_camera
from vision.synthetic.laying.arrangements import standing_row
from vision.synthetic.laying.games import Deal, TrainGame
from vision.synthetic.rendering.pieces import Posture

ROUND = filmed_round(1, Deal())
POINTS = tuple(sum(map(sum, hand)) for hand in ROUND.hands)


def show(watched, pieces, camera=None, **options):
    if not watched.line:
        say_the_cameras_seat(watched.table)
    watched.show(pieces, camera or match_camera(300), **options)


@pytest.fixture
def played_out(watched):
    watched.start(players=tuple("SWNE"))
    for beat in ROUND.beats:
        if beat.name == "play":
            show(watched, beat.pieces)
    return watched


def test_the_points_are_said_and_written_after_five_seconds(played_out):
    show(played_out, ROUND.beats[-1].pieces)
    played_out.wait(4.5)
    assert played_out.book.match.totals == (0, 0, 0, 0)
    assert played_out.spoken == ["N went out. S: 4 tiles, 16 pips. W: 2 tiles, 15 pips. E: 1 tile, 11 pips."]
    played_out.wait(0.6)
    assert played_out.book.match.totals == POINTS and "Totals" in played_out.spoken[-1]
    show(played_out, ROUND.beats[-1].pieces)
    played_out.wait(20)
    assert len(played_out.book.match.rounds) == 1


def test_a_camera_whose_seat_nothing_has_shown_asks_for_it_before_it_scores(watched):
    watched.start(players=tuple("SWNE"))
    for beat in [*(beat for beat in ROUND.beats if beat.name == "play"), ROUND.beats[-1]]:
        watched.show(beat.pieces, match_camera(300))
    watched.wait(20)
    assert (watched.book.match.totals, watched.spoken[-1]) == ((0, 0, 0, 0), "From whose seat does the camera look?")
    watched.host.press("W")
    watched.show(ROUND.beats[-1].pieces, match_camera(300))
    watched.wait(6)
    assert watched.book.match.totals == (*POINTS[-1:], *POINTS[:-1])


def test_an_objection_leaves_the_count_to_the_review(played_out):
    show(played_out, ROUND.beats[-1].pieces)
    played_out.host.tap("Wait, that is wrong")
    assert played_out.host.place == "Review"
    played_out.host.back()
    show(played_out, ROUND.beats[-1].pieces)
    played_out.wait(20)
    assert played_out.book.match.totals == (0, 0, 0, 0) and played_out.table.count.is_begun


def in_doubt(reading):
    index = max(range(len(reading.tiles)), key=lambda i: math.dist(reading.tiles[i].center, (225, 150)))
    tiles = [replace(tile, sure=False) if i == index else tile for i, tile in enumerate(reading.tiles)]
    return replace(reading, tiles=tuple(tiles), doubts=(Doubt(DoubtKind.GLARE, (index,)),))


@pytest.mark.parametrize("case", ["a hand is still standing", "a tile is in doubt"])
def test_it_says_what_it_needs_and_writes_nothing(played_out, case):
    turned_up = [beat.pieces for beat in ROUND.beats if beat.name == "turn-up"]
    show(played_out, turned_up[-2]) if "standing" in case else show(played_out, turned_up[-1], spoil=in_doubt)
    played_out.wait(12)
    assert played_out.book.match.totals == (0, 0, 0, 0) and played_out.live.need


def test_hands_that_it_cannot_make_sense_of_are_not_waited_on_in_silence(watched):
    watched.start(players=tuple("SWNE"))
    plays = [beat.pieces for beat in ROUND.beats if beat.name == "play"]
    held = [piece for piece in ROUND.beats[-1].pieces if piece not in plays[-1]]
    for pieces in plays:
        show(watched, [*pieces, held[0]])  # as in a game that is played with open hands
    show(watched, [piece for piece in plays[-1] if not piece.posture.is_on_edge] + held)
    watched.wait(4)
    assert watched.spoken[-1:] == ["Tiles lie face up. If the round is over, tap “End round”."]


def test_a_need_that_keeps_changing_is_still_said(played_out):
    turned_up = [beat.pieces for beat in ROUND.beats if beat.name == "turn-up"]
    for _ in range(3):
        show(played_out, turned_up[-2])
        played_out.wait(1)
        show(played_out, turned_up[-1], spoil=in_doubt)
        played_out.wait(1)
    assert played_out.spoken


def with_a_doubt_at(place):
    return lambda reading: replace(reading, doubts=(Doubt(DoubtKind.MISSED, at=place),))


@pytest.mark.parametrize(
    ("is_old", "is_beside_a_hand", "is_written"), [(True, False, True), (False, False, False), (True, True, False)]
)
def test_a_doubt_is_passed_over_only_if_it_is_old_and_far_from_the_hands(watched, is_old, is_beside_a_hand, is_written):
    watched.start(players=tuple("SWNE"))
    held = next(
        piece for piece in ROUND.beats[-1].pieces if set(piece.pips) in [set(t) for h in ROUND.hands for t in h]
    )
    beside = perfect_reading([held.moved(0, 2)], match_camera(300)).tiles[0].center
    spoil = with_a_doubt_at(beside if is_beside_a_hand else (440, 290))
    for beat in (beat for beat in ROUND.beats if beat.name == "play"):
        show(watched, beat.pieces, spoil=spoil) if is_old else show(watched, beat.pieces)
    show(watched, ROUND.beats[-1].pieces, spoil=spoil)
    watched.wait(6)
    assert watched.book.match.totals == (POINTS if is_written else (0, 0, 0, 0))


@pytest.mark.parametrize("is_one_hidden", [False, True])
def test_no_doubt_counts_once_every_dealt_tile_is_sure(watched, is_one_hidden):
    watched.start("block", tuple("SWN"))
    played = filmed_round(2, Deal(3, 5, False))
    for beat in (beat for beat in played.beats if beat.name == "play"):
        show(watched, beat.pieces)
    hidden = set(max(played.hands, key=len)[0]) if is_one_hidden else None
    pieces = [piece for piece in played.beats[-1].pieces if set(piece.pips) != hidden]
    show(watched, pieces, spoil=with_a_doubt_at((440, 290)))
    watched.wait(6)
    assert bool(watched.book.match.rounds[0].outcome.is_scored) != is_one_hidden


@pytest.mark.parametrize("may_go_on", [False, True])
def test_a_block_by_tiles_that_sleep_is_proved_by_the_hands(watched, may_go_on):
    watched.start("block", tuple("SWN"))
    played = filmed_round(10303, Deal(3, 5, False))  # ends 1 and 2, which only tiles that were not dealt fit
    for beat in (beat for beat in played.beats if beat.name == "play"):
        show(watched, beat.pieces)
    assert not watched.book.round.table.is_locked
    swapped = {(3, 3): (3, 1)} if may_go_on else {}
    show(watched, [replace(piece, pips=swapped.get(piece.pips, piece.pips)) for piece in played.beats[-1].pieces])
    watched.wait(6)
    assert any(watched.book.match.totals) != may_go_on


def test_the_faces_of_a_standing_hand_open_no_line_even_if_taken_for_flat(watched):
    def flat(reading):
        return replace(reading, tiles=tuple(replace(tile, standing=0.05) for tile in reading.tiles[:2]))

    watched.start(players=tuple("SWNE"))
    row = standing_row(np.random.default_rng(0), [(6, 6), (5, 5)], (0, 0), 0, 0.1, Posture.STANDING)
    show(watched, row, match_camera(300, tilt=68), spoil=flat)  # as foreshortened as a standing face from above
    assert (watched.line, watched.alarms) == ([], 0)


def test_speech_has_a_switch(played_out):
    played_out.host.send((SetSwitch(Switch.SPEAKS, False),))
    show(played_out, ROUND.beats[-1].pieces)
    assert played_out.spoken == []


@pytest.mark.parametrize(("preset", "game"), [("mexican-train", TrainGame()), ("chicken-foot", TrainGame(9, 9, True))])
def test_trains_from_a_hub_and_slanted_toes_are_followed(watched, preset, game):
    watched.start(preset, tuple("ABCDE"))
    play = TrainPlay(3, game, fouls=0)
    for beat in play.beats(16):
        show(watched, beat.pieces, train_camera(360))
    assert watched.book.round.table.tiles == {Tile(*piece.pips) for piece in play.table.pieces}
    assert (watched.live.foul, watched.alarms) == (None, 0)
    firsts = [placed.tile for placed in watched.book.round.table.placed if placed.slot and not placed.slot.parent]
    for tile, owner in zip(() if game.has_feet else firsts, (*"ABCDE", "Shared"), strict=False):
        assert "Whose train" not in watched.host.text
        unowned = [train.first.tile for train in watched.live.trains.begun if train.owner is None]
        watched.host.send([face.tap for face in watched.host.all(TileFace) if face.tap][unowned.index(tile)])
        assert f"Whose train begins with {tile}?" in watched.host.text
        watched.host.tap(owner)
    assert "Whose train" not in watched.host.text
    assert {train.owner for train in watched.live.trains.begun} == set(() if game.has_feet else range(len(firsts)))


@pytest.mark.parametrize("is_order_known", [True, False])
def test_who_blocked_is_worked_out_only_from_tiles_seen_one_by_one(watched, is_order_known):
    watched.start("dominican", tuple("SWNE"))
    blocked = filmed_round(6, Deal(4, 7, False, False))  # only one seat can have played last
    plays = [beat for beat in blocked.beats if beat.name == "play"]
    for beat in plays if is_order_known else plays[:5] + plays[6:]:
        show(watched, beat.pieces)
    show(watched, blocked.beats[-1].pieces)
    watched.wait(6)
    assert any(watched.book.match.totals) == is_order_known
    assert is_order_known or watched.live.need.code == "blocker-missing"
