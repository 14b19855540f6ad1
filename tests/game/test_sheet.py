"""The sheet shows its working, and the working adds up."""

import random
from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest

from companion.game import (
    PRESETS,
    Blocks,
    Bonus,
    EndsMatch,
    Holds,
    Joins,
    Leaves,
    NewRound,
    Penalty,
    Refusal,
    Reseats,
    Scores,
    SetsRule,
    Setup,
    Tile,
    replay,
)
from companion.game.choices import TieBreak
from companion.game.matches.pairing import Pairing, longest_wait_first, next_seatings, waiting_queue
from companion.game.matches.results import Side, Summary, standings
from companion.game.matches.sheet import Mark, RowKind, score_sheet
from companion.i18n import results, say
from companion.i18n.language import speaking
from companion.i18n.messages import evening_message, match_message
from companion.i18n.sheet import cell_text, legend, row_label
from companion.storage import format_record, parse_record
from tests.players import play_round

PAIRS = "rules: dominican\nplayers: Ana, Beto, Cruz, Dora\n"


@pytest.fixture(autouse=True)
def in_english():
    with speaking("en"):
        yield


def played(text):
    return parse_record(text).replay()


def written(match):
    return [[row_label(row), *(cell_text(cell, True) for cell in row.cells)] for row in score_sheet(match).rows]


def some_round(rng, setup, first):
    seat, other = rng.sample(setup.order, 2)
    extras = [
        Penalty(other), Penalty(seat, rng.randrange(40)), Bonus(seat, "out", -10), Bonus(other, "fives", 15),
        *(Bonus(seat, name) for name in setup.rules.bonuses),
    ]  # fmt: skip
    hands = [Holds(each, pips=rng.randint(1, 14)) for each in setup.order if each != seat]
    endings = [[Holds(seat), *hands], [Blocks(seat), Holds(seat, pips=rng.randint(1, 9)), *hands], hands[1:], []]
    endings += [] if setup.rules.low_wins else [[Scores(seat, rng.randrange(70), setup.rules.pairs)]]
    if not setup.rules.shape.has_engine and setup == first and rng.random() < 0.1:
        endings = [play_round(setup, rng.random()).events[1:]]
    return [
        NewRound(),
        *rng.sample(extras, rng.randrange(3)),
        *rng.choices(endings, (4, 3, 1, 1, 4)[: len(endings)])[0],
    ]


def some_change(rng, match):
    setup, seat = match.setup, rng.choice(match.setup.order)
    name = rng.choice([f"New{len(setup.players)}", *setup.players])
    return rng.choice(
        [
            [Joins(name)], [Joins(name, match.joining_total(name))], [Joins(name, rng.randint(-20, 60))],
            [Joins(name, replaces=seat)], [Leaves(seat)], [Leaves(seat), Joins(name)], [SetsRule("target", "300")],
            [Reseats(tuple(rng.sample(setup.order, len(setup.order))))], [SetsRule("pairs", rng.choice(("yes", "no")))],
            [EndsMatch()],
        ]
    )  # fmt: skip


def matches(rules, seed):
    """Every state of one match, with changes between its rounds and corrections of earlier ones."""
    rng = random.Random(seed)
    rules = replace(rules, tie_break=rng.choice(list(TieBreak)), bonus_can_win=rng.random() < 0.7)
    count = rng.randint(*rules.player_range)
    starts = tuple(rng.choice((0, 0, 0, -20, 35)) for _ in range(count))
    match = replay(Setup(rules, tuple(f"P{seat}" for seat in range(count)), starts), [])
    for _ in range(12):
        events, luck = list(match.events.values()), rng.random()
        typed = [at for at, event in enumerate(events) if isinstance(event, Holds) and event.pips]
        if luck < 0.15 and typed:
            at = rng.choice(typed)
            events[at] = replace(events[at], pips=rng.randint(1, 40))
        else:
            events += (
                some_change(rng, match)
                if luck < 0.5 or len(match.setup.order) < 2
                else some_round(rng, match.setup, match.first_setup)
            )
        with suppress(Refusal):
            match = match.revised(dict(enumerate(events)))
            yield match


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_parts_add_up_to_their_cell_and_cells_to_their_total(rules):
    kinds = set()
    for match in (match for seed in range(15) for match in matches(rules, seed)):
        sheet = score_sheet(match)
        for at, column in enumerate(sheet.columns):
            cells = [row.cells[at] for row in sheet.rows if row.cells[at]]
            assert all(sum(part.points for part in cell.parts) == cell.total for cell in cells)
            assert sum(cell.total for cell in cells) == column.total == match.running_totals[column.seats[0]]
        kinds |= {row.kind for row in sheet.rows}
        # A carried row makes any column add up, so it must have a cause: a change of seats, or of sides.
        causes = [
            e for e in match.events.values() if isinstance(e, Joins | Reseats) or getattr(e, "name", "") == "pairs"
        ]
        assert causes or RowKind.CARRIED not in {row.kind for row in sheet.rows}
        assert match_message(match, date(2026, 1, 1))
    assert {RowKind.START, RowKind.ROUND} <= kinds and (rules.pairs or RowKind.JOIN in kinds)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_an_exported_record_gives_the_same_sheet(rules):
    for seed in range(100, 106):
        *_, match = matches(rules, seed)
        assert written(played(format_record(match))) == written(match)


def test_a_capicua_is_a_part_of_the_cell_and_of_the_headline():
    match = played(PAIRS + "round\nCruz scores 38 with partner\nCruz bonus capicua")
    assert written(match) == [["1", "38 + 25c", "0"]]
    said = results.round_result(match.setup, match.rounds[0].outcome)
    assert said == "63 for Ana and Cruz (38 in tiles and 25 for capicúa)."


def test_a_pass_bonus_and_a_block_are_told_apart():
    match = played(PAIRS + "round\nAna bonus pase-corrido\nAna blocks\nAna scores 50")
    assert results.gains(match.setup, match.rounds[0].outcome) == (
        "75 for Ana and Cruz (50 for the block and 25 for pase corrido)"
    )
    assert [line.meaning for line in legend(score_sheet(match))] == ["Won by a block", "Pase corrido", "Blocked round"]


def test_a_penalty_names_who_was_charged_and_marks_its_round():
    sheet = score_sheet(played(PAIRS + "round\nBeto penalty\nAna scores 10"))
    assert sheet.rows[0].marks == (Mark.FOUL,)
    assert legend(sheet)[0].meaning == "Penalty against Beto"


def test_a_repeated_tile_is_no_foul():
    match = played("players: A, B, C\nround\nA holds nothing\nB holds 1-2\nC holds 1-2")
    assert match.faults and score_sheet(match).rows[0].marks == ()


def test_a_bonus_that_wins_leaves_no_round_unfinished():
    match = played(PAIRS + "Ana starts 180\nround\nAna bonus pase-corrido")
    assert match.winners == (0, 2) and score_sheet(match).rows[-1].marks == ()
    assert written(match) == [["At start", "180", "0"], ["1", "25pc", "0"]]


@pytest.mark.parametrize(("joins", "start"), [("joins 60", "60"), ("joins", "13")])
def test_a_correction_moves_only_a_joiner_who_has_no_number(joins, start):
    text = "players: A, B, C\nround\nA holds nothing\nB holds {}\nC holds 9\nD " + joins
    assert written(played(text.format(60)))[-1] == ["Joins", "–", "–", "–", "60"]
    assert written(played(text.format(13)))[-1] == ["Joins", "–", "–", "–", start]


def test_pairs_stay_as_they_were_while_a_seat_is_empty():
    match = played(PAIRS + "round\nBeto scores 30\nBeto leaves")
    assert [(column.seats, column.total) for column in score_sheet(match).columns] == [((0, 2), 0), ((3,), 30)]
    assert written(match) == [["1", "0", "30"]]


def test_a_train_game_names_its_rows_by_their_double():
    match = played("rules: mexican-train\nplayers: A, B" + "\nround\nA holds nothing\nB holds 5" * 2)
    assert [row.double for row in score_sheet(match).rows] == [Tile(12, 12), Tile(11, 11)]


def test_points_may_be_negative():
    match = played("players: A, B\nA starts −20\nround\nA holds nothing\nB holds 5\nA bonus out -10")
    assert match.totals == (-30, 5)
    assert written(match) == [["At start", "−20", "0"], ["1", "−10*", "5"]]


TIED = "players: A, B\nset rounds 3\nset tie-break {}" + "".join(
    f"\nround\n{out} holds nothing\n{other} holds {pips}" for out, other, pips in ("AB2", "AB3", "BA5")
)


@pytest.mark.parametrize(("rule", "winners"), [("shared", (0, 1)), ("rounds-won", (0,)), ("extra-round", ())])
def test_a_tie_is_broken_as_the_house_says(rule, winners):
    assert played(TIED.format(rule)).winners == winners


def test_one_more_round_ends_a_tie():
    assert say(played(TIED.format("extra-round")).is_over().reason).startswith("It is a tie")
    assert played(TIED.format("extra-round") + "\nround\nB holds nothing\nA holds 1").winners == (1,)


@pytest.mark.parametrize(
    ("preset", "sentence"),
    [
        ("color-dot", "Each takes 5 tiles. Whoever holds the highest double opens with it."),
        ("dominican", "Each takes 7 tiles. Whoever holds 6-6 opens with it."),
        ("mexican-train", "Each takes 15 tiles. The round opens on 12-12."),
    ],
)
def test_how_a_round_starts(preset, sentence):
    match = played(f"rules: {preset}\nplayers: A, B, C, D\nround")
    assert results.how_it_starts(match.rounds[0].state) == sentence


def won(winners, losers, points=150):
    return Summary("dominican", False, 5, (Side(tuple(winners), 200, True), Side(tuple(losers), points)))


def test_equal_records_share_a_rank():
    assert [row.rank for row in standings([won("AC", "BD")], {name: name for name in "ABCD"})] == [1, 1, 3, 3]


def test_pairs_wait_in_turn_while_the_winners_stay_on():
    past = [won("AC", "BD")]
    assert waiting_queue("EFGH", past, in_pairs=True) == [("E", "F"), ("G", "H")]
    assert next_seatings(Pairing.WINNERS_STAY, tuple(past), tuple("EFGH"), frozenset(), tuple(past)) == [
        ("A", "E", "C", "F")
    ]
    past.append(won("EF", "AC"))
    waiting = longest_wait_first("ABCDGH", past, {})
    assert waiting_queue(waiting, past, in_pairs=True) == [("G", "H"), ("B", "D"), ("A", "C")]


def test_an_evening_as_a_message():
    lines = evening_message([won("AC", "BD", 0)], date(2026, 3, 1)).splitlines()
    assert lines[0] == "Dominican · 1 March 2026"
    assert {"1. A and C: 1 of 1 · +200 · gave 1 shutout", "1. A and C 200 – B and D 0"} <= set(lines)
