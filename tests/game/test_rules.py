import pytest

from companion.fronts.cli.replay import as_json
from companion.game import PRESETS, Refusal, Rules, Setup, Tile
from companion.game.rounds.audit import could_have_played
from companion.i18n import say
from companion.storage import parse_record
from tests.players import tiles

FOUR = "N, E, S, W"


def match(rules, body, players="N, S"):
    return parse_record(f"rules: {rules}\nplayers: {players}\n" + body.replace(";", "\n")).replay()


def result(rules, body, players="N, S"):
    return as_json(match(rules, body, players))


def totals(rules, body, players="N, S"):
    return list(match(rules, body, players).totals)


def faults(rules, body, players="N, S"):
    return [(fault["kind"], fault["player"]) for fault in result(rules, body, players)["faults"]]


@pytest.mark.parametrize(
    ("rules", "players", "body", "wanted"),
    [
        ("color-dot", "N, S", "N holds 3-1; S holds 9", [4, 9]),
        ("block", "N, S", "N holds 3-1; S holds 9", [5, 0]),
        ("block", "N, S", "N holds 9; S holds 9", [0, 0]),
        ("draw", "N, E, S", "N holds 4; E holds 10; S holds 7", [13, 0, 0]),
        ("partners", FOUR, "N holds 1; E holds 5; S holds 20; W holds 6", [0, 21, 0, 21]),
        ("cuban", FOUR, "N holds 1; E holds 5; S holds 20; W holds 6", [11, 0, 11, 0]),
        ("cuban", FOUR, "N holds 1; E holds 5; S holds 1; W holds 6", [11, 0, 11, 0]),
        ("dominican", FOUR, "N holds nothing; E holds 5; S holds 20; W holds 6; N bonus capicúa", [56, 0, 56, 0]),
        ("dominican", FOUR, "E blocks; N holds 1; E holds 5; S holds 5; W holds 6", [0, 17, 0, 17]),
        ("dominican", FOUR, "W blocks; N holds 1; E holds 5; S holds 5; W holds 6", [17, 0, 17, 0]),
        ("dominican", FOUR, "N holds 1; E holds 5; S holds 5; W holds 6", [0, 0, 0, 0]),
        ("puerto-rican", FOUR, "round; N holds nothing; E holds 5; S holds 2; W holds 6;" * 5, [315, 0, 315, 0]),
        ("all-fives", "N, E, S", "N holds nothing; E holds 6; S holds 7", [15, 0, 0]),
        ("all-fives", "N, E, S", "N holds nothing; E holds 6; S holds 6", [10, 0, 0]),
        ("chicken-foot", "N, S", "N holds 0; S holds 0-1", [50, 1]),
        ("partners", FOUR, "N holds nothing; S holds 4; E holds 6-5 2-1 with partner", [14, 0, 14, 0]),
        ("color-dot", "N, S", "N penalty; N holds nothing; S holds 3", [10, 3]),
        ("block", "N, E, S", "N penalty 7; N holds nothing; E holds 1; S holds 3", [4, 7, 7]),
        ("color-dot", "N, S", "N starts 30; N holds 5; S holds nothing", [35, 0]),
        ("color-dot", "N, S", "N holds 5", [0, 0]),
    ],
)
def test_a_round_is_scored_by_its_rules(rules, players, body, wanted):
    assert totals(rules, body, players) == wanted


@pytest.mark.parametrize(("players", "limit"), [("N, S", 50), ("N, S, E", 100)])
def test_color_dot_ends_at_its_limit_and_the_lowest_wins(players, limit):
    third = "; E holds 5" * ("E" in players)
    assert not result("color-dot", f"N holds nothing; S holds {limit - 1}{third}", players)["over"]
    assert result("color-dot", f"N holds nothing; S holds {limit}{third}", players)["winners"] == ["N"]


def test_a_round_after_the_end_is_listed_but_not_counted():
    outcome = result("color-dot", "N holds nothing; S holds 50; round; N holds 70; S holds nothing")
    assert (outcome["totals"], [each["counts"] for each in outcome["rounds"]]) == ({"N": 0, "S": 50}, [True, False])


def test_a_draw_ends_the_turn_only_in_color_dot():
    body = "N plays 6-6; S draws; S plays 6-3"
    assert (faults("color-dot", body), faults("draw", body)) == ([("out-of-turn", "S")], [])


@pytest.mark.parametrize(("rules", "rounds"), [("mexican-train", 13), ("chicken-foot", 10)])
def test_train_games_last_a_round_for_each_double(rules, rounds):
    one = "round; N holds nothing; S holds 30;"
    assert (result(rules, one * (rounds - 1))["over"], result(rules, one * rounds)["winners"]) == (False, ["N"])
    top = rounds - 1
    assert faults(rules, f"{one} round; S plays {top - 1}-{top - 1}") == []
    assert faults(rules, f"{one} round; S plays {top}-{top}") == [("wrong-opening", "S")]
    arms = f"set turns no; N plays {top}-{top};" + "".join(f"N plays {top}-{value};" for value in range(4))
    assert faults(rules, arms + "S plays 5-6 on 1") == [("mismatch", "S")]


def test_all_fives_counts_the_spinner_and_end_doubles():
    body = "N plays 5-5; S plays 5-0; N plays 5-4; S plays 4-4; N plays 0-2; S plays 5-6"
    played = match("all-fives", body)
    assert [step.end_sum for step in played.rounds[0].state.steps] == [10, 10, 4, 8, 10, 16]
    assert (played.totals, played.running_totals) == ((0, 0), (20, 10))


def test_all_fives_is_won_by_whoever_reaches_the_target_first():
    assert result("all-fives", "N starts 145; S starts 145; N plays 5-5; S plays 5-0")["winners"] == ["N"]


def test_latin_bonuses_come_from_the_moves_and_count_once():
    passes = match("dominican", "N plays 6-6; E passes; S passes; W passes; N bonus pase corrido", FOUR)
    assert [award.name for award in passes.rounds[0].outcome.awards] == ["pase_de_salida", "pase_corrido"]
    body = "set deal 2; N plays 6-6; E plays 6-1; S plays 1-2; W plays 2-3; N plays 3-6 on 3;"
    body += "E holds 1; S holds 1; W holds 1"
    assert totals("dominican", body, FOUR) == [28, 0, 28, 0]
    assert totals("dominican", "set target 20; set bonus-can-win no;" + body, FOUR) == [3, 0, 3, 0]


def test_later_rounds_are_opened_by_the_right_seat():
    first = "N plays 6-6; N holds 1; E holds 9; S holds nothing; W holds 9; round;"
    for rules, opener in (("partners", "E"), ("dominican", "S")):
        for seat in "NESW":
            wrong = [fault for fault in faults(rules, f"{first} {seat} plays 2-1", FOUR) if fault[0] == "wrong-opening"]
            assert bool(wrong) == (seat != opener)


def test_a_locked_line_goes_on_while_there_is_a_boneyard():
    line = ["0-0", "0-1", "1-2", "2-0", "0-3", "3-4", "4-0", "0-5", "5-6", "6-0"]
    body = "set deal 6;" + ";".join(
        f"{'NS'[n % 2]} plays {tile}" + f" on {tile[0]}" * bool(n) for n, tile in enumerate(line)
    )
    played = match("color-dot", body).rounds[0]
    assert (say(played.state.is_locked().reason), played.outcome.ended) == (
        "Locked: draw the remaining 16 in turn.",
        None,
    )
    assert match("color-dot", "set stop-at-lock yes;" + body).rounds[0].outcome.ended == "blocked"


def test_every_answer_has_a_reason_in_both_languages():
    state = match("color-dot", "N plays 6-6; S plays 6-3").rounds[0].state
    yes, no = state.can_play(Tile(3, 1)), state.can_play(Tile(4, 1))
    assert (bool(yes), bool(no), [slot.value for slot in state.table.fits(Tile(3, 1))]) == (True, False, [3])
    assert say(no.reason, "en") == "No: 4-1 does not fit. The ends show 3 and 6."
    assert say(no.reason, "es") == "No, el 4-1 no va. En las puntas hay 3 y 6."


def test_an_assumed_player_is_never_accused():
    body = "N plays 6-6; E passes{}; S plays 6-2; W plays 2-4; N plays 4-1; E plays 6-5{}"
    assert faults("partners", body.format("", ""), FOUR) == [("false-pass", "E")]
    assert faults("partners", body.format(" assumed", ""), FOUR) == []
    assert faults("partners", body.format("", " assumed"), FOUR) == []


def test_of_two_draws_the_first_that_cannot_be_honest_is_named():
    body = "set deal 3; N plays 6-6; S draws; N plays 6-1; S draws; N plays 1-2; S holds 6-0 6-4 0-0 3-3 4-4"
    assert [(f["line"], f["kind"]) for f in result("color-dot", body)["faults"]] == [(7, "false-draw")]


def test_a_tile_against_a_closed_one_is_a_branch():
    assert faults("color-dot", "N plays 6-6; S plays 6-3; N plays 3-1; S plays 3-2 on 3 of 6-3") == [("branch", "S")]


def test_a_turned_tile_mismatches_although_it_could_fit():
    played = match("color-dot", "N plays 6-6; S plays 3-6 on 6 backwards")
    assert ([fault.kind for fault in played.faults], played.rounds[0].state.table.ends) == (["mismatch"], [6, 6])


def test_could_have_played_allows_for_draws():
    hand = tiles("6-1 3-2 5-4")
    assert [bool(could_have_played(hand, [6, 3], drawn)) for drawn in (0, 1, 2)] == [True, True, False]


def test_settings_survive_being_written_out():
    rules = PRESETS["dominican"].with_settings({"target": "150", "block": "lightest", "round-bonuses": "50, 25"})
    assert PRESETS["dominican"].with_settings(rules.settings()) == rules != PRESETS["dominican"]


@pytest.mark.parametrize(
    ("rules", "players", "code"),
    [
        (Rules(), "A", "player-count"),
        (PRESETS["partners"], "ABC", "player-count-exact"),
        (Rules(), "Aa", "same-name"),
        (Rules(), "A ", "bad-name"),
        (Rules(deal=15), "AB", "deal-too-large"),
    ],
)
def test_an_impossible_setup_is_refused(rules, players, code):
    with pytest.raises(Refusal) as refusal:
        Setup(rules, tuple(players))
    assert refusal.value.reason.code == code
