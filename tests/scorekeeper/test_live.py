import pytest

from companion.game import PRESETS, Holds, Setup, Tile
from companion.referee.follower import Follower
from companion.scorekeeper import Scorekeeper
from companion.scorekeeper.counting import turn_is_sound
from companion.scorekeeper.live import LineState, LiveRound
from tests.players import tiles
from tests.scenes import perfect_reading, straight
from vision.synthetic.camera import Camera
from vision.synthetic.stage import Stage

CAMERA = Camera(640, 360, 28, 25, distance=40)
LINE = straight((6, 6), (6, 3), (3, 1), (1, 4), (4, 2))


class Table:
    def __init__(self, store, preset="color-dot", **settings):
        self.keeper = Scorekeeper.start(store, Setup(PRESETS[preset].with_settings(settings), ("N", "S")))
        self.restart()

    def restart(self):
        self.live, self.follower = LiveRound(self.keeper), Follower(self.keeper.setup.rules)

    def show(self, pieces, is_reread=False):
        events = self.follower.see(perfect_reading(pieces, CAMERA), Stage(CAMERA).picture(pieces).image)
        self.live.follow(events, LineState.of(self.follower.line), None, is_reread)

    @property
    def played(self):
        return [(play.player, str(play.tile)) for play in self.live.plays.values()]


def test_without_turns_it_records_tiles_and_names_nobody(store):
    table = Table(store)
    table.show(LINE[:3])
    table.show(LINE[:2])
    assert (table.played, table.keeper.match.faults) == ([(None, "6-6"), (None, "6-3")], [])


def test_a_restart_mid_round_repeats_nothing(store):
    table = Table(store)
    table.show(LINE[1:3])
    table.show(LINE[:3])
    table.restart()
    table.show(LINE[:4])
    assert [tile for _, tile in table.played] == ["6-3", "3-1", "6-6", "4-1"]
    assert (sorted(table.keeper.round.table.ends), table.keeper.match.faults) == ([4, 6], [])


def test_rereading_puts_a_misread_tile_right_and_keeps_its_player(store):
    table = Table(store)
    table.live.set_turns(True)
    table.live.set_opener(0)
    table.show(straight((6, 6), (6, 5), (3, 1)))
    table.follower.forget()
    table.show(straight((6, 6), (6, 3), (3, 1)), is_reread=True)
    assert (table.played, table.keeper.match.faults) == ([(0, "6-6"), (1, "6-3"), (0, "3-1")], [])


def test_the_tables_word_on_a_tile_outlasts_the_cameras(store):
    table, misread = Table(store), straight((6, 6), (6, 3), (4, 1), (1, 5))
    table.show(misread[:3])
    table.follower.correct(Tile(4, 1), (3, 1))
    table.show(misread[:3], is_reread=True)
    table.show(misread)
    assert ([tile for _, tile in table.played], table.keeper.match.faults) == (["6-6", "6-3", "3-1", "5-1"], [])


@pytest.mark.parametrize("is_tapped", [True, False])
def test_a_proof_needs_every_tap_and_the_tables_confirmation(store, is_tapped):
    table = Table(store, deal="3")
    table.live.set_turns(True)
    table.live.set_opener(0)
    table.show(LINE[:1])
    if is_tapped:
        table.live.draw_or_pass()
    table.show(LINE[:4])
    table.keeper.record(Holds(0), Holds(1, tiles("6-0 6-1 2-2")))
    assert table.keeper.match.faults == []
    assert turn_is_sound(table.keeper, 0) == is_tapped
    if is_tapped:
        table.keeper.confirm_players(0)
        assert [(fault.kind, fault.player) for fault in table.keeper.match.faults] == [("false-draw", 1)]


def test_it_notices_a_player_going_out_and_play_going_on(store):
    table = Table(store, deal="2")
    table.live.set_turns(True)
    table.live.set_opener(0)
    table.show(LINE[:3])
    assert (table.live.ending().code, table.live.has_lost_the_turn) == ("round-out", False)
    table.show(LINE[:4])
    assert (table.live.has_lost_the_turn, table.keeper.match.faults) == (True, [])


def test_fives_are_scored_as_they_happen(store):
    table = Table(store, "all-fives")
    table.show(straight((5, 5)))
    table.live.credit(1)
    assert table.keeper.match.running_totals == (0, 10)


def test_a_new_deal_starts_a_new_round_and_keeps_the_unscored_one(store):
    table = Table(store)
    table.show(LINE)
    table.show([])
    table.show(straight((5, 5)))
    assert [len(played.state.steps) for played in table.keeper.match.rounds] == [5, 1]


def test_the_line_of_a_scored_round_does_not_start_another(store):
    table = Table(store)
    table.show(LINE)
    table.keeper.record(Holds(0), Holds(1, pips=4))
    table.restart()
    table.show(LINE)
    assert len(table.keeper.match.rounds) == 1


def test_joining_mid_round_claims_no_wrong_opening(store):
    table = Table(store, deal="14")
    table.show(LINE[1:])
    assert (len(table.played), table.keeper.match.faults) == (4, [])
