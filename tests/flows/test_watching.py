import random
from dataclasses import replace

import pytest

from companion.game import Holds, Tile
from companion.i18n import say
from tests.players import tiles
from tests.scenes import straight

LINE = straight((6, 6), (6, 3), (3, 1), (1, 4), (4, 2))
FOUL = [*LINE[:2], replace(LINE[2], pips=(4, 1)), replace(LINE[3], pips=(1, 5))]


def players(front):
    return [play.player for play in front.keeper.plays.values()]


def with_turns(front):
    front.watching.turns.switch()
    front.watching.turns.name(0)


def test_without_turns_it_records_tiles_and_names_nobody(front):
    front.start()
    front.show(LINE[:3])
    front.show(LINE[:2])
    assert (front.line, players(front), front.keeper.match.faults) == (["6-6", "6-3"], [None, None], [])


def test_a_restart_mid_round_repeats_nothing(front):
    front.start()
    front.show(LINE[1:3])
    front.show(LINE[:3])
    front.restart()
    front.show([piece.moved(1, 2) for piece in LINE[:4]])
    assert front.line == ["6-3", "3-1", "6-6", "4-1"]
    assert (sorted(front.watching.table.ends), front.keeper.match.faults) == ([4, 6], [])


def test_rereading_puts_a_misread_tile_right_and_keeps_its_player(front):
    front.start()
    with_turns(front)
    front.show(LINE[:3], read_as=[LINE[0], replace(LINE[1], pips=(6, 5)), LINE[2]])
    front.show(LINE[:3])
    assert front.watching.worry.code == "line-differs"
    front.watching.reread()
    front.show(LINE[:3])
    assert (front.line, players(front), front.keeper.match.faults) == (["6-6", "6-3", "3-1"], [0, 1, 0], [])


def test_rereading_drops_an_end_that_went_while_nobody_watched(front):
    front.start()
    front.show(LINE[:4])
    front.restart()
    front.show(LINE[:3])
    assert (len(front.line), front.watching.worry.code) == (4, "end-hidden")
    front.watching.reread()
    front.show(LINE[:3])
    assert (len(front.line), front.watching.worry) == (3, None)


@pytest.mark.parametrize("restarts", [False, True])
def test_the_tables_word_on_a_tile_outlasts_the_cameras(front, restarts):
    front.start()
    front.show(FOUL[:2])
    front.show(FOUL[:3])
    front.watching.correct(front.watching.foul.event, (1, 3))
    if restarts:
        front.restart()
    front.show(FOUL[:3])
    front.show(FOUL)
    assert (front.line, front.keeper.match.faults, front.platform.alarms) == (["6-6", "6-3", "3-1", "5-1"], [], 1)


def test_a_foul_waits_for_an_answer_through_a_restart_and_sounds_once(front):
    front.start()
    front.show(FOUL[:2])
    front.show(FOUL[:3])
    front.restart()
    front.show(FOUL[:3])
    assert (say(front.watching.foul.reason), front.platform.alarms) == (
        "The 4-1 does not fit there: a 4 touches a 3.",
        1,
    )
    front.watching.let_stand(penalty_for=1)
    front.watching.let_stand(penalty_for=1)
    assert (front.watching.foul, front.keeper.match.running_totals) == (None, (0, 10))


def test_a_foul_that_was_taken_back_is_not_played_again_until_it_is_moved(front):
    front.start()
    front.show(FOUL[:2])
    front.show(FOUL[:3])
    front.watching.take_back()
    front.show(FOUL[:3])
    assert (front.line, front.watching.worry.code, front.platform.alarms) == (["6-6", "6-3"], "struck-tile", 1)
    front.show(FOUL[:2])
    front.show(FOUL[:3])
    assert (len(front.line), front.platform.alarms) == (3, 2)


@pytest.mark.parametrize("blamed", [0, 1])
def test_two_tiles_first_seen_together_leave_it_to_the_table_which_is_wrong(front, blamed):
    front.start()
    front.show(FOUL[1:3])
    foul = front.watching.foul
    assert "Which came last was not seen" in say(foul.reason)
    front.watching.take_back(foul.suspects[blamed].event)
    assert front.line == [str(foul.suspects[1 - blamed].tile)]


@pytest.mark.parametrize("is_tapped", [True, False])
def test_a_proof_needs_every_tap_and_the_tables_confirmation(front, is_tapped):
    front.start(deal="3")
    with_turns(front)
    front.show(LINE[:1])
    if is_tapped:
        front.watching.turns.draw_or_pass()
    front.show(LINE[:4])
    front.keeper.record(Holds(0), Holds(1, tiles("6-0 6-1 2-2")))
    assert front.keeper.match.faults == []
    assert front.playing.sheet(0).turn_is_sound == is_tapped
    if is_tapped:
        front.playing.sheet(0).confirm_players()
        assert [(fault.kind, fault.player) for fault in front.keeper.match.faults] == [("false-draw", 1)]


def test_it_notices_a_player_going_out_and_play_going_on(front):
    front.start(deal="2")
    with_turns(front)
    front.show(LINE[:3])
    assert (front.watching.turns.ending().code, front.watching.turns.is_lost) == ("round-out", False)
    front.show(LINE[:4])
    assert (front.watching.turns.is_lost, front.keeper.match.faults) == (True, [])


def test_fives_are_scored_as_they_happen(front):
    front.start("all-fives")
    front.show(straight((5, 5)))
    front.watching.turns.name(1)
    assert front.keeper.match.running_totals == (0, 10)


def test_a_new_deal_starts_a_new_round_and_keeps_the_unscored_one(front):
    front.start()
    for pieces in (LINE, [], straight((5, 5))):
        front.show(pieces)
    assert [len(played.state.steps) for played in front.keeper.match.rounds] == [5, 1]


def test_a_tile_that_lay_alone_for_a_moment_leaves_no_round_behind(front):
    front.start()
    front.show(LINE[:1])
    front.show([])
    assert front.keeper.match.rounds == []


@pytest.mark.parametrize("restarts", [False, True])
def test_the_line_of_a_scored_round_starts_no_other_as_it_is_taken_apart(front, restarts):
    front.start()
    front.show(LINE)
    front.keeper.record(Holds(0), Holds(1, pips=4))
    if restarts:
        front.restart()
    for pieces in (LINE, LINE[:4], [*LINE[:3], LINE[3].moved(0, 4)], LINE[:2]):
        front.show(pieces)
        assert (len(front.keeper.match.rounds), front.keeper.match.running_totals) == (1, (0, 4))
    front.show([])
    front.show([piece.moved(0, 2) for piece in LINE[:1]])
    front.show([piece.moved(0, 2) for piece in LINE[:2]])
    assert (len(front.keeper.match.rounds), front.line) == (2, ["6-6", "6-3"])


def test_joining_mid_round_claims_no_wrong_opening(front):
    front.start(deal="14")
    front.show(LINE[1:])
    assert (len(front.line), front.keeper.match.faults) == (4, [])


LONG = straight((0, 5), (5, 6), (6, 6), (6, 3), (3, 1), (1, 4), (4, 2), (2, 2))


@pytest.mark.parametrize("seed", range(12))
def test_through_moves_corrections_undos_and_restarts_the_line_shown_is_the_logs(front, seed):
    rng, low, high = random.Random(seed), 3, 4
    front.start()
    for _ in range(30):
        action, plays = rng.choice(["lay"] * 4 + ["lift", "correct", "undo", "redo", "restart"]), front.keeper.plays
        if action == "lay":
            low, high = (max(0, low - 1), high) if rng.random() < 0.5 else (low, min(len(LONG), high + 1))
        elif action == "lift" and high - low > 1:
            low, high = (low + 1, high) if rng.random() < 0.5 else (low, high - 1)
        elif action == "correct" and plays:
            front.watching.correct(rng.choice(list(plays)), (rng.randrange(7), rng.randrange(7)))
        elif action in ("undo", "redo"):
            getattr(front.playing, action)()
        elif action == "restart":
            front.restart()
        front.show(LONG[low:high])
        shown = [placed.tile for placed, _ in front.watching.table.end_to_end()]
        stored = type(front.keeper)(front.flows.store, front.keeper.id)
        assert sorted(shown) == sorted(play.tile for play in stored.plays.values())
        # The log differs from the table only by the table's own word, and then the referee says so.
        assert len(shown) == high - low or front.watching.worry or not shown
    front.watching.reread()
    front.show(LONG[low:high])
    assert front.watching.table.tiles == {Tile(*piece.pips) for piece in LONG[low:high]}
    assert front.keeper.round.faults == []
