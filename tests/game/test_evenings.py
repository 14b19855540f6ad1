"""People who come and go, scoring as clubs do it, and trains."""

import pytest

from companion.game import replay
from companion.game.matches.results import standings, summarise, totals_by_round
from companion.storage import format_record, parse_record
from tests.game.test_rules import FOUR, faults, match, result, totals
from tools.trials.train_games import play
from tools.trials.train_rules import trial

HANDS = "N holds nothing; E holds 10; S holds 8; W holds 12;"


def test_a_capicua_is_paid_once_and_only_to_the_side_that_went_out():
    assert totals("dominican", f"N bonus capicua; {HANDS} N bonus capicua", FOUR) == [55, 0, 55, 0]
    assert totals("dominican", f"E bonus capicua; {HANDS}", FOUR) == [30, 0, 30, 0]


@pytest.mark.parametrize("body", ["N holds nothing; S holds 150", "set deal 3; N holds nothing; S holds 64"])
def test_an_impossible_hand_is_a_fault(body):
    assert ("too-many-pips", "S") in faults("block", body)


def test_a_typed_zero_says_how_it_was_taken():
    played = result("block", "N holds 0; S holds 9")["rounds"][0]
    assert played["ended"] == "blocked" and "taken as the 0-0" in played["message"]


def test_a_pending_penalty_shows_in_the_summary_and_the_chart():
    played = match("color-dot", "N holds nothing; S holds 4; round; S penalty 10")
    assert [side.total for side in summarise(played).sides] == [0, 14]
    assert (totals_by_round(played, (1,)), played.totals) == ([0, 4, 14], (0, 4))


def test_a_joiner_starts_level_with_the_worst_and_a_leaver_cannot_win():
    first = "N holds nothing; S holds 20; E holds 9;"
    outcome = result(
        "color-dot", f"{first} W joins; N leaves; round; S holds 90; E holds 3; W holds nothing", "N, S, E"
    )
    assert (outcome["totals"], outcome["winners"]) == ({"N": 0, "S": 110, "E": 12, "W": 20}, ["E"])


def test_standings_count_wins_and_shutouts_for_players_and_pairs():
    summaries = [
        summarise(match("dominican", body, FOUR)) for body in ("N scores 200", "N scores 130; round; E scores 201")
    ]
    assert [
        (row.players, row.won, row.shutouts, row.margin)
        for row in standings(summaries, {name: name for name in FOUR}, of_pairs=True)
    ] == [
        (("N", "S"), 1, 1, 129),
        (("E", "W"), 1, 0, -129),
    ]


def test_honest_train_games_draw_no_fault_and_planted_ones_are_found():
    counts = trial(range(30))
    assert (counts["accused"], counts["missed"]) == (0, 0) and counts.total() > 20


@pytest.mark.parametrize("seed", range(12))
def test_a_train_game_replays_the_same_from_its_export(seed):
    game = play(seed)
    played = replay(game.setup, game.events)
    again = parse_record(format_record(played)).replay()
    assert (again.totals, again.faults, again.setup.order) == (played.totals, [], played.setup.order)
