"""The solver against a plain search that knows nothing but `replay`."""

import json
from dataclasses import replace

import pytest

from companion.game import PRESETS, Setup, replay
from companion.game.analysis.course import course_of
from companion.game.analysis.solver import finished
from companion.game.analysis.values import SolvedRound
from companion.storage import format_record
from tests.players import NAMES, play_round
from tools.trials import solver as peer
from tools.trials.endings import GAMES, both_values, gain


@pytest.mark.parametrize(
    ("game", "seeds", "must_meet"),
    [
        ("block", range(8), {"round-out", "round-blocked"}),
        ("partners", range(8), {"round-out", "round-blocked"}),
        ("dominican", range(8), {"round-duel", "capicua", "pase_corrido"}),
        ("puerto-rican", range(6, 14), {"round", "capicua", "double_blank_out", "round-blocked"}),
        ("cuban", range(12), {"round-out", "round-blocked"}),
        ("no bonus wins", range(8), {"withheld", "pase_corrido"}),
        ("low wins", range(8), {"out", "pase_corrido", "round-blocked"}),
    ],
)
def test_every_value_is_that_of_a_plain_search_through_the_rules(game, seeds, must_meet):
    met = set()
    compared = [pair for seed in seeds for pair in both_values(GAMES[game], seed, 3, met)]
    assert len(compared) > 15 and met >= must_meet
    assert [own for own, _ in compared] == [plain for _, plain in compared]


@pytest.mark.parametrize("game", GAMES)
def test_every_other_ending_is_legal_and_scores_its_value(game):
    setup = GAMES[game]
    for seed in range(5):
        events = play_round(setup, seed).events
        course = course_of(replay(setup, events).rounds[0])
        round_ = SolvedRound(replace(course, turns=course.turns[-6:]))
        for valued in filter(None, round_.values(0)):
            before, seat = events[: valued.turn.event], valued.turn.seat
            for choice, value in valued.values.items():
                total, outcome = gain(setup, [*before, *finished(round_.ending_after(valued, choice))], seat)
                assert (total - gain(setup, before, seat)[0], outcome.faults) == (value, ())


def test_it_agrees_with_the_dominoes_package():
    games = [peer.position(seed, 8 + seed % 7) for seed in range(40)]
    assert [peer.own_value(game) for game in games] == [peer.peers_value(game) for game in games]


def test_a_large_round_is_solved_from_the_first_position_that_is_not():
    setup = Setup(PRESETS["cuban"], NAMES[:4])
    course = course_of(replay(setup, play_round(setup, 1).events).rounds[0])
    turns = [valued.turn for valued in SolvedRound(course).values(0) if valued]
    assert turns[::-1] == [turn for turn in course.turns if turn.is_small] != list(course.turns)


def reviewed(domino, tmp_path, text):
    (tmp_path / "match.txt").write_text(text)
    return domino("review", tmp_path / "match.txt", "--json")


def test_the_command_gives_every_play_after_the_opening(domino, tmp_path):
    setup = GAMES["dominican"]
    text = format_record(replay(setup, play_round(setup, 3).events))
    status, (review,), _ = reviewed(domino, tmp_path, text)
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if " plays " in line][1:]
    assert (status, set(review), review["round"]) == (0, {"round", "moves"}, 1)
    assert [(move["line"], move["player"]) for move in review["moves"]] == [(n, line.split()[0]) for n, line in lines]
    assert all(move["best"]["value"] >= move["value"] for move in review["moves"])
    assert any(move["best"]["value"] > move["value"] for move in review["moves"])


SHORT = "rules: block;set deal 2;players: N, S;round;N plays 6-6;S plays 6-2;N plays 2-1;S holds 4-4"


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("block", "draw", "two sides, no draws"),
        ("N plays 6-6;S plays 6-2;N plays 2-1", "N holds nothing", "not written down"),
        ("holds 4-4", "holds 8", "without the tiles that S had left"),
        (";N plays 2-1;S holds 4-4", "", "without the tiles that N had left"),
        ("holds 4-4", "holds 4-4 3-3", "tiles of S do not add up"),
        ("holds 4-4", "holds 2-1", "2-1 appears twice"),
        ("plays 2-1", "plays 3-1 on 2", "A 3 touches a 2"),
        ("S plays", "? plays", "who made each"),
        ("S plays 6-2;N plays 2-1", "N plays 6-2 assumed;S plays 2-1;N holds nothing", "do not fit the hands"),
    ],
)
def test_the_command_says_why_a_round_cannot_be_reviewed(domino, tmp_path, old, new, why):
    status, (review,), _ = reviewed(domino, tmp_path, SHORT.replace(old, new).replace(";", "\n"))
    assert (status, review["moves"]) == (0, [])
    assert why in json.dumps(review["message"])


def test_the_command_refuses_what_is_no_record(domino, tmp_path):
    status, (error,), _ = reviewed(domino, tmp_path, "players: N, S\nN juggles\n")
    assert (status, error["line"]) == (2, 2)
