"""Who played, drew and passed, from arms that the test places."""

import math
from dataclasses import replace

import pytest

from companion.game import SHARED, Draw, Pass, Play
from companion.i18n import say
from tests.playing import FOUR, say_the_cameras_seat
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


def test_naming_the_cameras_seat_mends_the_moves_before_it(watched):
    lay(watched.start("block", FOUR), ANA, CARLA)
    say_the_cameras_seat(watched.table, 1)
    lay(watched, DANI)
    assert (watched.players, stuck(watched), watched.table.nearest) == ([1, 3, 0], [(Pass, 2)], 1)


def test_the_seat_that_was_tapped_while_propping_names_the_arms(watched):
    watched.start("block", FOUR).host.press("Carla")
    lay(watched, ANA, BETO)
    assert (watched.players, watched.book.round.is_certain) == ([2, 3], True)


@pytest.mark.parametrize("preset", ["color-dot", "draw", "dominican", "all-fives"])
def test_nothing_is_asked_while_play_goes_on_and_an_arm_out_of_turn_is_no_foul(watched, preset):
    lay(watched.start(preset, FOUR), ANA, None, DANI, None)
    assert "?" not in watched.host.text
    assert (watched.spoken, watched.live.foul, watched.book.match.faults, watched.alarms) == ([], None, [], 0)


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
    assert watched.players == [0, None]


def test_a_train_belongs_to_whoever_begins_it(watched):
    watched.start("mexican-train", ("Ana", "Beto"))
    trains = [Piece((12, 12), 0, 0, ACROSS), Piece((12, 1), 1.55, 0), Piece((12, 2), -1.55, 0, math.pi)]
    lay(watched, ANA, ANA, CARLA, ANA, line=[*trains, Piece((12, 3), 0, 2.05, ACROSS)])
    assert [play.train for play in watched.book.plays.values()] == [None, 0, 1, SHARED]


def play_out(watched, filmed, deal, seat_of=lambda truth: truth.seat):
    """`seat_of` says from where the arm of each play comes, or None for one that is not seen."""
    camera, step = match_camera(300), 360 / deal.players * (1 if deal.is_to_the_left else -1)
    watched.host.press("Ana")
    for beat in (beat for beat in filmed.beats if beat.name == "play"):
        seat = seat_of(beat.truths[-1])
        watched.show(beat.pieces, camera, arms=[] if seat is None else [arm(90 + step * seat, beat.reach, camera)])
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


def true_players(filmed):
    return [truth.seat for beat in filmed.beats for truth in beat.truths if truth.pips]


@pytest.mark.parametrize("wrong", [3, 11, -1])
def test_the_hands_mend_an_arm_that_was_taken_for_the_next_players(watched, wrong):
    filmed = filmed_round(6, BLOCKED)
    mistaken = [beat.truths[-1] for beat in filmed.beats if beat.name == "play"][wrong]
    watched.start("dominican", FOUR)
    camera = play_out(watched, filmed, BLOCKED, lambda truth: truth.seat + (truth is mistaken))
    watched.show(filmed.beats[-1].pieces, camera)
    watched.wait(6)
    (played,) = watched.book.match.rounds
    assert [step.move.player for step in played.state.steps if isinstance(step.move, Play)] == true_players(filmed)
    assert played.outcome.is_scored and not played.outcome.faults
    assert not any("?" in words for words in watched.spoken) and "round 1" in say(watched.book.to_undo.what)


def test_one_answer_settles_a_match_that_a_bonus_may_have_won(watched):
    camera = match_camera(300)
    watched.start("all-fives", ("Ana", "Beto"), target="5").host.press("Ana")
    lay(watched, DANI, line=straight((4, 1)), camera=camera)
    assert (watched.book.match.winners, watched.spoken) == ((), ["Who played the 4 1?"])
    watched.restart()
    assert "Who played the 4-1?" in watched.host.text
    watched.host.press("Beto")
    assert watched.book.match.winners == (1,)


def block_in_doubt(watched, preset, camera=CAMERA):
    """Two players lay four tiles in turn and block, and each arm comes from halfway between them."""
    line = straight((4, 1), (1, 3), (3, 2), (2, 4))
    watched.start(preset, ("Ana", "Beto"), deal="3", stuck="pass", opening="any").host.press("Ana")
    lay(watched, DANI, DANI, DANI, DANI, line=line)
    watched.show([*line, Piece((6, 6), 0, 8, ACROSS), Piece((6, 5), 0, -8, ACROSS)], camera)
    watched.wait(10)


def test_a_doubt_that_changes_no_points_is_no_question(watched):
    block_in_doubt(watched, "block")
    assert watched.book.match.totals == (0, 1) and not any("?" in words for words in watched.spoken)


@pytest.mark.parametrize("where", ["the referee", "the review, after a restart"])
def test_a_doubt_that_changes_the_points_is_asked_about_once_at_the_end(watched, where):
    block_in_doubt(watched, "all-fives")
    assert (watched.spoken, watched.book.match.totals) == (["Who played the 4 1?"], (0, 0))
    if where == "the referee":
        watched.host.press("Beto")
        watched.wait(6)
    else:
        watched.restart()
        watched.host.tap("Finish counting")
        watched.host.press("Beto")
        watched.host.tap("Accept")
    assert watched.book.match.totals == (0, 15)  # Beto opened with the five, and has the lighter hand


def test_a_question_that_is_shuffled_away_loses_no_hands_and_says_what_was_assumed(watched):
    block_in_doubt(watched, "all-fives", camera=None)
    for _look in range(2):
        watched.show([])
    watched.show(straight((5, 5), (5, 0), y=3))
    assert watched.book.match.rounds[0].outcome.is_scored and "Nobody said who played" in watched.spoken[1]


def test_a_round_with_bonuses_is_not_written_once_the_arms_have_lost_track(watched):
    filmed = filmed_round(6, BLOCKED)
    camera = play_out(watched.start("dominican", FOUR, block="lightest"), filmed, BLOCKED, lambda _: 0)
    watched.show(filmed.beats[-1].pieces, camera)
    watched.wait(10)
    assert "Check the moves" in watched.host.text and not watched.book.match.rounds[0].outcome.is_scored


@pytest.mark.parametrize("is_one_face_down", [False, True])
def test_a_tile_left_face_down_is_noticed_in_a_game_with_draws(watched, is_one_face_down):
    camera = match_camera(300)
    watched.start(deal="2").host.press("Ana")
    lay(watched, ANA, camera=camera)
    watched.show(LINE[:1], camera, arms=[arm(CARLA, BONEYARD, camera)])
    lay(watched, ANA, camera=camera)
    hand = [Piece(pips, x, -8, ACROSS) for pips, x in (((1, 1), -1.2), ((5, 0), 0), ((2, 2), 1.2))]
    watched.show([*LINE[:2], *hand[is_one_face_down:]], camera)
    watched.wait(6)
    assert watched.book.match.totals == ((0, 0) if is_one_face_down else (0, 11))
    assert (watched.live.need is not None) == is_one_face_down


def test_a_second_arm_at_the_boneyard_is_a_draw_if_the_hands_bear_it_out(watched):
    camera = match_camera(300)
    watched.start(deal="3").host.press("Ana")
    lay(watched, ANA, camera=camera)
    for _draw in range(2):  # Ana's draw between Beto's two goes unseen
        watched.show(LINE[:1], camera, arms=[arm(CARLA, BONEYARD, camera)])
    lay(watched, ANA, CARLA, ANA, CARLA, ANA, camera=camera)
    hand = [Piece(pips, x, -8, ACROSS) for pips, x in (((1, 1), -1.2), ((5, 0), 0), ((2, 2), 1.2))]
    watched.show([*LINE, *hand], camera)
    watched.wait(6)
    moves = [type(step.move) for step in watched.book.match.rounds[0].state.steps]
    assert (moves, watched.book.match.totals) == ([Play, Draw, Draw, Draw, *[Play] * 5], (0, 11))


@pytest.mark.parametrize("is_then_turned_up", [False, True])
def test_a_standing_hand_that_passes_for_flat_ends_no_round_until_it_is_turned_up(watched, is_then_turned_up):
    camera, standing = match_camera(300), Piece((5, 0), 0, 8)
    watched.start(deal="2").host.press("Ana")
    lay(watched, CARLA, camera=camera)
    for count, bearing in ((2, ANA), (3, CARLA)):  # Beto is out, unless he has drawn unseen
        watched.show([*LINE[:count], standing], camera, arms=[arm(bearing, (LINE[count - 1].x, 0), camera)])
    watched.wait(10)
    assert watched.book.match.totals == (0, 0) and "Lay each hand face up" in watched.spoken[-1]
    watched.show([*LINE[:3], replace(standing, angle=ACROSS) if is_then_turned_up else standing.moved(1, 0)], camera)
    watched.wait(6)
    assert watched.book.match.totals == ((5, 0) if is_then_turned_up else (0, 0))


def test_a_round_with_open_hands_ends_when_one_is_empty(watched):
    camera, anas, betos = match_camera(300), Piece((5, 0), 0, 8), Piece((3, 1), 0, -8)
    watched.start(deal="2").host.press("Ana")
    lay(watched, CARLA, camera=camera)
    watched.show([*LINE[:1], anas, betos], camera)
    watched.show([*LINE[:2], anas, betos], camera, arms=[arm(ANA, (LINE[1].x, 0), camera)])
    watched.show([*LINE[:3], anas], camera, arms=[arm(CARLA, (LINE[2].x, 0), camera)])
    watched.wait(6)
    assert watched.book.match.totals == (5, 0)
