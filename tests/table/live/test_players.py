"""Who played, drew and passed, from arms that the test places."""

import math
from dataclasses import replace

import pytest

from companion.game import SHARED, Draw, Pass
from companion.table.live import commands as do
from tests.playing import FOUR
from tests.scenes import ACROSS, straight
from tests.watched import CAMERA, arm
from vision.synthetic.filming.matches import filmed_round, match_camera
from vision.synthetic.laying.games import Deal
from vision.synthetic.rendering.pieces import Piece

LINE = straight((6, 6), (6, 3), (3, 1), (1, 4), (4, 2), (2, 5))
ANA, BETO, CARLA, DANI = 90, 180, 270, 0  # where they sit, when play goes to the left
BONEYARD = (-10, -7)


def lay(watched, *bearings, line=LINE, camera=CAMERA):
    for bearing in bearings:
        pieces = line[: len(watched.line) + 1]
        arms = [] if bearing is None else [arm(bearing, (pieces[-1].x, pieces[-1].y), camera)]
        watched.show(pieces, camera, arms=arms)


def stuck(watched):
    moves = (step.move for step in watched.book.round.steps)
    return [(type(move), move.player) for move in moves if isinstance(move, Draw | Pass)]


def test_turns_hand_sizes_and_passes_need_no_tap(watched):
    lay(watched.start("block", FOUR), BETO, CARLA + 12, ANA - 12, BETO)
    assert (watched.players, stuck(watched)) == ([1, 2, 0, 1], [(Pass, 3)])
    assert (watched.book.round.counts, watched.live.turns.turn) == ([4, 3, 4, 5], 2)
    assert "3 tiles" in watched.host.text


def test_one_tap_names_every_seat_and_mends_the_moves_before_it(watched):
    lay(watched.start("block", FOUR), ANA, CARLA)
    assert "Was it Ana who played 6-6?" in watched.host.text
    watched.host.tap("Beto")
    lay(watched, DANI)
    assert (watched.players, stuck(watched), watched.table.nearest) == ([1, 3, 0], [(Pass, 2)], 1)
    assert "Was it" not in watched.host.text


def test_a_question_waits_for_its_answer_through_later_moves_and_a_restart(watched):
    lay(watched.start("block", FOUR), ANA)
    watched.host.tap("Yes")
    lay(watched, None, None)
    watched.restart()
    assert "Was it Beto who played 6-3?" in watched.host.text
    answer = watched.host.control("Carla").tap
    watched.host.send(answer, pause=1)
    watched.host.send(answer)
    assert (watched.players[1], stuck(watched)[0]) == (2, (Pass, 1))
    assert "who played 3-1?" in watched.host.text


def test_an_arm_out_of_turn_is_asked_about_and_is_no_foul(watched):
    lay(watched.start("draw", FOUR), ANA)
    watched.host.tap("Yes")
    lay(watched, CARLA)
    assert "who played 6-3?" in watched.host.text
    assert (watched.live.foul, watched.book.match.faults, watched.alarms) == (None, [], 0)


def test_a_draw_is_seen_and_is_withdrawn_if_the_same_hand_then_plays(watched):
    lay(watched.start(players=FOUR), ANA)
    watched.show(LINE[:1], CAMERA, arms=[arm(BETO, BONEYARD)])
    watched.show(LINE[:1], CAMERA, arms=[arm(CARLA, BONEYARD)])
    assert stuck(watched) == [(Draw, 1), (Draw, 2)]
    lay(watched, CARLA)
    assert (watched.players, stuck(watched)) == ([0, 2], [(Draw, 1)])


def test_tidying_ones_own_tiles_out_of_turn_is_no_draw(watched):
    lay(watched.start(players=FOUR), ANA)
    watched.show(LINE[:1], CAMERA, arms=[arm(CARLA, (0, -8))])
    assert stuck(watched) == []


def test_the_seats_follow_a_phone_that_is_moved_to_another_side(watched):
    lay(watched.start("block", FOUR), ANA, BETO, CARLA)
    turned = [replace(piece, x=0, y=piece.x, angle=piece.angle + math.pi / 2) for piece in LINE]
    watched.show(turned[:3], CAMERA)
    lay(watched, DANI + 90, ANA + 90, line=turned)
    assert (watched.players, stuck(watched), watched.table.nearest) == ([0, 1, 2, 3, 0], [], 3)


def test_where_one_person_lays_every_tile_it_gives_up_and_awards_nothing(watched):
    lay(watched.start("dominican", FOUR), *[ANA] * 6)
    assert (watched.players[-1], stuck(watched), watched.book.match.running_totals) == (None, [], (0, 0, 0, 0))
    assert not watched.live.turns.is_on


def test_arms_can_be_switched_off(watched):
    lay(watched.start("block", FOUR), ANA)
    watched.menu("Stop following turns")
    lay(watched, BETO)
    assert watched.players == [0, None] and "Was it" not in watched.host.text


def test_a_train_belongs_to_whoever_begins_it(watched):
    watched.start("mexican-train", ("Ana", "Beto"))
    trains = [Piece((12, 12), 0, 0, ACROSS), Piece((12, 1), 1.55, 0), Piece((12, 2), -1.55, 0, math.pi)]
    lay(watched, ANA, ANA, CARLA, ANA, line=[*trains, Piece((12, 3), 0, 2.05, ACROSS)])
    assert [play.train for play in watched.book.plays.values()] == [None, 0, 1, SHARED]


def play_out(watched, filmed, deal, seat_of=lambda truth: truth.seat):
    camera, step = match_camera(300), 360 / deal.players * (1 if deal.is_to_the_left else -1)
    for beat in (beat for beat in filmed.beats if beat.name == "play"):
        watched.show(beat.pieces, camera, arms=[arm(90 + step * seat_of(beat.truths[-1]), beat.reach, camera)])
        if len(watched.line) == 1:
            watched.host.send((do.NamePlayer(watched.table.id, watched.table.entries, watched.players[0]),))
    return camera


BLOCKED = Deal(4, 7, False, False)


def test_the_arms_say_who_blocked(watched):
    filmed = filmed_round(6, BLOCKED)
    camera = play_out(watched.start("dominican", FOUR), filmed, BLOCKED)
    watched.wait(4)
    assert "Lay each hand face up" in watched.host.text
    watched.show(filmed.beats[-1].pieces, camera)
    watched.wait(6)
    blocker = [truth.seat for beat in filmed.beats for truth in beat.truths][-1]
    assert watched.book.match.rounds[0].outcome.reason.values["blocker"] == FOUR[blocker]


def test_points_that_rest_on_players_are_not_written_if_the_hands_disagree(watched):
    filmed = filmed_round(6, BLOCKED)
    last = [truth for beat in filmed.beats for truth in beat.truths][-1]
    camera = play_out(watched.start("dominican", FOUR), filmed, BLOCKED, lambda truth: truth.seat + (truth is last))
    watched.show(filmed.beats[-1].pieces, camera)
    watched.wait(10)
    assert "do not agree" in watched.host.text and not watched.book.match.rounds[0].outcome.is_scored


def test_a_round_with_bonuses_is_not_written_once_the_arms_have_lost_track(watched):
    filmed = filmed_round(6, BLOCKED)
    camera = play_out(watched.start("dominican", FOUR, block="lightest"), filmed, BLOCKED, lambda _: 0)
    watched.show(filmed.beats[-1].pieces, camera)
    watched.wait(10)
    assert "Check the moves" in watched.host.text and not watched.book.match.rounds[0].outcome.is_scored


@pytest.mark.parametrize("is_named", [True, False])
def test_the_hands_prove_a_false_pass_once_the_seats_have_their_names(watched, is_named):
    camera = match_camera(300)
    lay(watched.start("block", ("Ana", "Beto"), deal="3"), ANA, camera=camera)
    if is_named:
        watched.host.tap("Yes")
    lay(watched, CARLA, ANA, ANA, camera=camera)
    watched.show([*LINE[:4], Piece((1, 1), -0.6, -8, ACROSS), Piece((5, 0), 0.6, -8, ACROSS)], camera)
    assert ("Beto passed on 1 and 6 while holding 1 1." in " ".join(watched.spoken)) == is_named
    assert bool(watched.live.countdown) == is_named


@pytest.mark.parametrize("is_one_face_down", [False, True])
def test_a_tile_left_face_down_is_noticed_in_a_game_with_draws(watched, is_one_face_down):
    camera = match_camera(300)
    lay(watched.start(deal="2"), ANA, camera=camera)
    watched.host.tap("Yes")
    watched.show(LINE[:1], camera, arms=[arm(CARLA, BONEYARD, camera)])
    lay(watched, ANA, camera=camera)
    hand = [Piece(pips, x, -8, ACROSS) for pips, x in (((1, 1), -1.2), ((5, 0), 0), ((2, 2), 1.2))]
    watched.show([*LINE[:2], *hand[is_one_face_down:]], camera)
    watched.wait(6)
    assert watched.book.match.totals == ((0, 0) if is_one_face_down else (0, 11))
    assert (watched.live.need is not None) == is_one_face_down
