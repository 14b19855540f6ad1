import random
from dataclasses import replace

import pytest

from companion.game import Holds, Tile
from companion.table.commands import ConfirmPlayers
from companion.table.live import commands as do
from companion.views import places
from tests.players import tiles
from tests.playing import show
from tests.scenes import perfect_reading, straight
from tests.watched import CAMERA, arm

LINE = straight((6, 6), (6, 3), (3, 1), (1, 4), (4, 2))
FOUL = [*LINE[:2], replace(LINE[2], pips=(4, 1)), replace(LINE[3], pips=(1, 5))]


def with_turns(watched):
    watched.menu("Follow turns too")
    watched.host.tap("Ana")


def test_without_turns_it_records_tiles_and_names_nobody(watched):
    watched.start()
    watched.show(LINE[:3])
    watched.show(LINE[:2])
    assert (watched.line, watched.players, watched.book.match.faults) == (["6-6", "6-3"], [None, None], [])


def test_a_restart_mid_round_repeats_nothing(watched):
    watched.start()
    watched.show(LINE[1:3])
    watched.show(LINE[:3])
    watched.restart()
    watched.show([piece.moved(1, 2) for piece in LINE[:4]])
    assert watched.line == ["6-3", "3-1", "6-6", "4-1"]
    assert (sorted(watched.book.round.table.ends), watched.book.match.faults) == ([4, 6], [])


def test_rereading_puts_a_misread_tile_right_and_keeps_its_player(watched):
    with_turns(watched.start())
    watched.show(LINE[:3], read_as=[LINE[0], replace(LINE[1], pips=(6, 5)), LINE[2]])
    watched.show(LINE[:3])
    assert watched.live.worry.code == "line-differs"
    watched.host.send((do.Reread(watched.table.id),))
    watched.show(LINE[:3])
    assert (watched.line, watched.players, watched.book.match.faults) == (["6-6", "6-3", "3-1"], [0, 1, 0], [])


def test_rereading_drops_an_end_that_went_while_nobody_watched(watched):
    watched.start()
    watched.show(LINE[:4])
    watched.restart()
    watched.show(LINE[:3])
    assert (len(watched.line), watched.live.worry.code) == (4, "end-hidden")
    watched.menu("Re-read the table")
    watched.show(LINE[:3])
    assert (len(watched.line), watched.live.worry) == (3, None)


@pytest.mark.parametrize("restarts", [False, True])
def test_the_tables_word_on_a_tile_outlasts_the_cameras(watched, restarts):
    watched.start()
    watched.show(FOUL[:2])
    watched.show(FOUL[:3])
    watched.host.tap("You misread it")
    watched.host.enter((1, 3))
    if restarts:
        watched.restart()
    watched.show(FOUL[:3])
    watched.show(FOUL)
    assert (watched.line, watched.book.match.faults, watched.alarms) == (["6-6", "6-3", "3-1", "5-1"], [], 1)


def test_a_foul_waits_for_an_answer_through_a_restart_and_sounds_once(watched):
    watched.start()
    watched.show(FOUL[:2])
    watched.show(FOUL[:3])
    watched.restart()
    watched.show(FOUL[:3])
    assert "The 4-1 does not fit there: a 4 touches a 3." in watched.host.text and watched.alarms == 1
    watched.host.tap("Penalty")
    charge = watched.host.control("Beto").tap
    watched.host.send(charge, pause=1)
    watched.host.send(charge)
    assert (watched.live.foul, watched.book.match.running_totals) == (None, (0, 10))


def test_a_foul_that_was_taken_back_is_not_played_again_until_it_is_moved(watched):
    watched.start()
    watched.show(FOUL[:2])
    watched.show(FOUL[:3])
    watched.host.tap("Take it back")
    watched.show(FOUL[:3])
    assert (watched.line, watched.live.worry.code, watched.alarms) == (["6-6", "6-3"], "struck-tile", 1)
    watched.show(FOUL[:2])
    watched.show(FOUL[:3])
    assert (len(watched.line), watched.alarms) == (3, 2)


@pytest.mark.parametrize(("blamed", "kept"), [("6-3", "4-1"), ("4-1", "6-3")])
def test_two_tiles_first_seen_together_leave_it_to_the_table_which_is_wrong(watched, blamed, kept):
    watched.start()
    watched.show(FOUL[1:3])
    assert "Which came last was not seen" in watched.host.text
    watched.host.tap("Take it back", blamed)
    assert watched.line == [kept]


@pytest.mark.parametrize("is_tapped", [True, False])
def test_a_proof_needs_every_tap_and_the_tables_confirmation(watched, is_tapped):
    with_turns(watched.start(deal="3"))
    watched.show(LINE[:1])
    if is_tapped:
        watched.host.tap("Draws / passes")
    watched.show(LINE[:4])
    assert watched.players == ([0, 0, 1, 0] if is_tapped else [0, 1, 0, 1])
    watched.table.record(Holds(0), Holds(1, tiles("6-0 6-1 2-2")))
    assert watched.book.match.faults == []
    watched.host.send((ConfirmPlayers(watched.table.id, watched.table.entries, 0),))
    assert (("false-draw", 1) in [(fault.kind, fault.player) for fault in watched.book.match.faults]) == is_tapped


def test_it_notices_a_player_going_out_and_play_going_on(watched):
    with_turns(watched.start(deal="2"))
    watched.show(LINE[:3])
    assert "Ana went out." in watched.host.text
    watched.show(LINE[:4])
    assert "The turn was lost" in watched.host.text and watched.book.match.faults == []


def test_fives_are_scored_as_they_happen(watched):
    watched.start("all-fives")
    watched.show(straight((5, 5)))
    assert "Who scored 10?" in watched.host.text
    watched.host.tap("Beto")
    assert watched.book.match.running_totals == (0, 10)


def test_a_new_deal_starts_a_new_round_and_keeps_the_unscored_one(watched):
    watched.start()
    for pieces in (LINE, [], straight((5, 5))):
        watched.show(pieces)
    assert [len(played.state.steps) for played in watched.book.match.rounds] == [5, 1]


def test_a_tile_that_lay_alone_for_a_moment_leaves_no_round_behind(watched):
    watched.start()
    watched.show(LINE[:1])
    watched.show([])
    assert watched.book.match.rounds == []


@pytest.mark.parametrize("restarts", [False, True])
def test_the_line_of_a_scored_round_starts_no_other_as_it_is_taken_apart(watched, restarts):
    watched.start()
    watched.show(LINE)
    watched.table.record(Holds(0), Holds(1, pips=4))
    if restarts:
        watched.restart()
    for pieces in (LINE, LINE[:4], [*LINE[:3], LINE[3].moved(0, 4)], LINE[:2]):
        watched.show(pieces)
        assert (len(watched.book.match.rounds), watched.book.match.running_totals) == (1, (0, 4))
    watched.show([])
    watched.show([piece.moved(0, 2) for piece in LINE[:1]])
    watched.show([piece.moved(0, 2) for piece in LINE[:2]])
    assert (len(watched.book.match.rounds), watched.line) == (2, ["6-6", "6-3"])


def test_a_wrong_opening_is_a_foul_although_no_player_is_known(watched):
    watched.start("chicken-foot")
    watched.show(straight((4, 2)))
    assert "This round must open with 9-9." in watched.host.text and watched.alarms == 1
    watched.host.tap("Take it back")
    watched.show([])
    watched.show(straight((9, 9)))
    assert "All is well" in watched.host.text and (watched.line, watched.alarms) == (["9-9"], 1)


def test_a_wrong_opening_stays_one_when_the_right_tile_follows(watched):
    watched.start(deal="14")
    watched.show(LINE[1:2])
    watched.show(LINE[:2])
    assert "must open with 6-6" in watched.host.text and watched.alarms == 1


@pytest.mark.parametrize("is_let_stand", [False, True])
def test_a_photo_shows_the_same_wrong_opening_as_the_referee(watched, is_let_stand):
    watched.start(deal="14")
    watched.show(LINE[1:2])
    if is_let_stand:
        watched.host.tap("Let it stand")
        assert watched.live.foul is None
    watched.host.send((places.Scoreboard(watched.table.id),))
    watched.host.tap("More", "Check the table")
    show(watched.host, perfect_reading(LINE[1:3]))
    assert ("must open with 6-6" in watched.host.text) != is_let_stand


@pytest.mark.parametrize("has_the_opening", [True, False])
def test_a_line_that_is_first_seen_whole_only_needs_its_opening_somewhere(watched, has_the_opening):
    watched.start(deal="14")
    watched.show(LINE if has_the_opening else LINE[1:])
    assert (watched.live.foul is None, watched.book.match.faults) == (has_the_opening, [])


LONG = straight((0, 5), (5, 6), (6, 6), (6, 3), (3, 1), (1, 4), (4, 2), (2, 2))


@pytest.mark.parametrize("seed", range(8))
def test_through_moves_corrections_undos_and_restarts_the_line_shown_is_the_logs(watched, seed):
    rng, low, high = random.Random(seed), 3, 4
    watched.start()
    for _ in range(30):
        action, plays = rng.choice(["lay"] * 4 + ["lift", "correct", "undo", "redo", "restart"]), watched.book.plays
        if action == "lay":
            low, high = (max(0, low - 1), high) if rng.random() < 0.5 else (low, min(len(LONG), high + 1))
        elif action == "lift" and high - low > 1:
            low, high = (low + 1, high) if rng.random() < 0.5 else (low, high - 1)
        elif action == "correct" and plays:
            pips = (rng.randrange(7), rng.randrange(7))
            placed = watched.book.round.table.find(rng.choice(list(plays)))
            watched.host.send((do.CorrectLine(watched.table.id, placed.event, placed.pips, pips),))
        elif action in ("undo", "redo") and (command := getattr(watched.table, action)):
            watched.host.send((command,))
        elif action == "restart":
            watched.restart()
        watched.show(LONG[low:high])
        shown = [Tile(*tile.pips) for tile in watched.live.drawn]
        stored = watched.host.club.store.load_match(watched.table.id, watched.book.people).book
        assert sorted(shown) == sorted(play.tile for play in stored.plays.values())
        # The log differs from the table only by the table's own word, and then the referee says so.
        assert len(shown) == high - low or watched.live.worry or not shown
    watched.host.send((do.Reread(watched.table.id),))
    watched.show(LONG[low:high])
    assert watched.book.round.table.tiles == {Tile(*piece.pips) for piece in LONG[low:high]}
    assert watched.book.round.faults == []


BACKWARDS = [*LINE[:2], LINE[2].turned_round(), *LINE[3:]]


@pytest.mark.parametrize("first_seen", [1, 5])
def test_one_backwards_tile_in_the_middle_is_one_foul_and_one_penalty(watched, first_seen):
    watched.start()
    for length in range(first_seen, 6):
        watched.show(BACKWARDS[:length])
    assert [str(placed.tile) for placed in watched.live.foul.suspects] == ["3-1"]
    assert "The 3-1 is the wrong way round." in watched.host.text and watched.alarms == 1
    watched.host.tap("Penalty", "Beto")
    assert (watched.live.foul, watched.book.match.running_totals, len(watched.book.match.faults)) == (None, (0, 10), 1)


def test_a_tile_that_is_found_in_mid_line_and_fits_neither_side_is_one_foul(watched):
    watched.start().show(straight((6, 6), (6, 3), (5, 0), (1, 4), (4, 2)))
    assert [str(placed.tile) for placed in watched.live.foul.suspects] == ["5-0"]
    assert "The 5-0 matches neither of its neighbours." in watched.host.text
    watched.host.tap("Penalty", "Beto")
    assert (watched.live.foul, watched.book.match.running_totals, watched.alarms) == (None, (0, 10), 1)


@pytest.mark.parametrize("is_choosing_a_penalty", [False, True])
def test_a_foul_that_is_turned_round_closes_its_question_and_stays_its_players_move(watched, is_choosing_a_penalty):
    with_turns(watched.start())
    for length in range(1, 5):
        watched.show(BACKWARDS[:length])
    if is_choosing_a_penalty:
        watched.host.tap("Penalty")
    watched.show(LINE[:4])
    if is_choosing_a_penalty:
        watched.host.tap("OK")
    assert "All is well" in watched.host.text and "Take it back" not in watched.host.text
    assert (watched.line, watched.players, watched.book.match.faults) == (
        ["6-6", "6-3", "3-1", "4-1"],
        [0, 1, 0, 1],
        [],
    )


@pytest.mark.parametrize("index", [1, 4])
def test_a_tile_that_is_turned_the_wrong_way_is_rung_alone_and_still_after_a_restart(watched, index):
    watched.start()
    watched.show(LINE[1:])
    spoiled = [piece.turned_round() if piece is LINE[index] else piece for piece in LINE[1:]]
    watched.show(spoiled)
    watched.restart()
    watched.show(spoiled)
    assert [placed.tile for placed in watched.live.foul.suspects] == [Tile(*LINE[index].pips)]
    assert "is the wrong way round" in watched.host.text and watched.alarms == 1


def test_no_draw_is_made_of_an_arm_that_moves_a_tile_of_the_line_or_comes_while_the_line_is_out_of_view(watched):
    watched.start()
    for length, piece in enumerate(LINE[:3], 1):
        watched.show(LINE[:length], arms=[arm(90 if length % 2 else 270, piece.centre)])
    watched.show([*LINE[:2], LINE[2].moved(2, 6)], arms=[arm(270, LINE[2].centre + (1, 1))])
    watched.show(LINE[:3], arms=[arm(270, LINE[2].centre + (2, 6))])
    watched.show([], camera=CAMERA)
    watched.show(LINE[:3], arms=[arm(270, (-10, -5))])
    assert len(watched.book.round.steps) == 3
    watched.show(LINE[:3], arms=[arm(270, (-10, -5))])
    assert len(watched.book.round.steps) == 4
