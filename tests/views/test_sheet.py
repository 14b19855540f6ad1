"""The sheet on the screen explains every number."""

import random
import re

import pytest

from companion.game import PRESETS
from companion.views.blocks import Button, Item, Keypad, Score, ScoreSheet, SheetRow, TextEntry
from tests.playing import FOUR, hand, scores, show, start, type_round

SIX = (*FOUR, "Eva", "Félix")


def rows(person):
    """As paper would have them."""
    return [[row.label, *map(written, row.cells)] for row in oldest_first(person)]


def written(cell):
    return cell.parts if is_a_sum(cell) else f"{cell.total} {cell.parts}".strip()


def is_a_sum(cell):
    return re.match(r"−?\d", cell.parts)


def oldest_first(person):
    return [row for sheet in person.all(ScoreSheet) for row in sheet.rows[:: 1 if sheet.is_whole else -1]]


def marks(person):
    return [row.icons for row in oldest_first(person)]


def give(person, bonus, side):
    """Each bonus stands over its own buttons."""
    person.tap("Bonus")
    offer = next(group for group in person.view.sheet.body if group.blocks[0].text.startswith(bonus))
    person.send(next(button.tap for button in offer.blocks[1].blocks if button.label.startswith(side)))


def score_round(person, *pips):
    type_round(person, *pips)
    person.tap("Accept")


def test_a_capicua_is_the_pairs_and_is_a_part_of_the_cell_and_the_speech(host):
    start(host, "dominican")
    host.tap("Ana and Carla", "Capicúa")
    host.enter(38)
    assert rows(host) == [["1", "38 + 25 capicúa", "0"]]
    assert host.heard()[0].startswith("63 for Ana and Carla (38 in tiles and 25 for capicúa).")
    host.tap("1")
    assert "Capicúa: Ana and Carla" in host.text


def test_the_review_headline_has_the_parts_that_the_sheet_will_have(host):
    start(host, "dominican")
    type_round(host, None, 20, 10, 8)
    host.tap("Capicúa")
    assert "63 for Ana and Carla (38 in tiles and 25 for capicúa)" in host.text


def test_a_pass_bonus_and_a_block_are_not_announced_as_one_number(host):
    start(host, "dominican")
    host.tap("Bonus", "Beto and Dani", "Keypad", "Blocked round")
    host.enter(30)
    host.enter(20, "Won by Beto and Dani")
    assert rows(host) == [["1", "0", "50 + 25 pase corrido"]]
    assert "(50 for the block and 25 for pase corrido)" in host.heard()[-1]


def test_fives_and_a_penalty_are_parts_and_the_legend_says_who_was_charged(host):
    start(host, "all-fives", FOUR[:2])
    host.tap("Fives")
    host.enter(15, "Ana")
    host.tap("More", "Penalty", "Beto", "Ana")
    host.enter(10)
    assert rows(host) == [["1", "10 + 15 fives + 30 penalty", "0"]] and "Penalty against Beto" in host.text


def test_a_joiner_has_a_row_that_a_correction_leaves_alone(host):
    start(host, "mexican-train", SIX[:5])
    score_round(host, 30, None, 150, 45, 12)
    host.tap("More", "Players and seats", "Someone joins")
    host.enter("Félix")
    host.tap("With 150", "Done", "All rounds", "12-12")
    assert host.view.screen.title == "Round 1 (12-12)"
    host.tap("Carla")
    host.enter(103)
    host.restart()
    host.back()
    assert rows(host) == [
        ["12-12", "30", "0", "103", "45", "12", "–"],
        ["Joins", "–", "–", "–", "–", "–", "150"],
        ["Total", "30", "0", "103", "45", "12", "150"],
    ]


def test_a_crowded_sheet_has_signs_and_explains_them_before_its_newest_round(host):
    start(host, "mexican-train", SIX)
    score_round(host, 30, None, 15, 45, 12, 9)
    host.tap("More", "Penalty", "Beto")
    score_round(host, 8, 103, None, 4, 5, 6)
    legend, sheet, *_rest = host.view.screen.body
    assert legend.blocks[0].text == "“!” after a number: Penalty against Beto"
    assert [(row.label, written(row.cells[1])) for row in sheet.rows] == [("11-11", "103 + 20!"), ("12-12", "0")]
    assert [score.gain for score in host.all(Score)] == ["+8", "+123", "+0", "+4", "+5", "+6"]


def test_the_sheet_marks_whoever_has_left(host):
    start(host, players=FOUR[:3])
    score_round(host, 5, None, 7)
    host.tap("More", "Players and seats", "Beto", "Leaves", "Done", "All rounds")
    (sheet,) = host.all(ScoreSheet)
    assert [name for name, _seat in sheet.columns] == ["Ana", "Carla", "Beto (left)"]
    assert rows(host)[-1] == ["Total", "5", "7", "(0)"]


def test_a_deleted_round_is_named_and_comes_back_with_undo(host):
    start(host, players=FOUR[:2])
    score_round(host, None, 7)
    score_round(host, 4, None)
    host.tap("1", "More", "Delete this round")
    assert "Round 1 was deleted." in host.text and rows(host) == [["1", "4", "0"]]
    host.tap("Undo")
    assert scores(host) == [4, 7]


def test_only_a_round_with_a_foul_has_the_mark(host):
    start(host, players=FOUR[:3])
    host.tap("End round", "Hand by hand", "Went out")
    show(host, hand((6, 1), (2, 2)))
    show(host, hand((6, 1), (5, 0)))
    host.tap("Both are right", "Accept", "More", "Penalty", "Beto")
    score_round(host, None, 3, 4)
    assert marks(host) == [(), ("warning",)]


def test_a_match_won_by_a_bonus_has_no_unfinished_round(host):
    start(host, "dominican", target="50")
    give(host, "Pase de salida", "Ana and Carla")
    assert marks(host) == [("clock",)]
    give(host, "Pase corrido", "Ana and Carla")
    assert "Ana and Carla win!" in host.text and marks(host) == [()]


def test_a_bonus_that_pays_nothing_is_refused_and_not_called_recorded(host):
    table = start(host, "dominican", bonus_can_win="no", target="40")
    give(host, "Pase de salida", "Ana and Carla")
    assert "Recorded: 25 for Ana and Carla." in host.text
    entries = table.entries
    for bonus, side, why in (("Pase de salida", "Beto", "already on the sheet"), ("Pase corrido", "Ana", "cannot")):
        give(host, bonus, side)
        assert why in host.view.sheet.title
        host.tap("OK")
    assert (table.entries, scores(host)) == (entries, [25, 0])


def test_a_capicua_that_may_not_win_the_match_is_explained(host):
    start(host, "dominican", bonus_can_win="no", target="40")
    host.tap("Ana and Carla", "Capicúa")
    host.enter(20)
    assert "20 for Ana and Carla. A bonus cannot be what wins the match." in host.heard()[0]
    host.tap("1")
    assert "A bonus cannot be what wins the match." in host.text


def test_a_doubled_pase_de_salida_can_be_given(host):
    start(host, "dominican", double_pase_de_salida="yes")
    give(host, "Pase de salida: 50", "Beto and Dani")
    assert rows(host) == [["1", "0", "50 pase de salida"]]


def test_all_fives_is_scored_in_fives(host):
    start(host, "all-fives", FOUR[:2])
    host.tap("Fives")
    host.enter(7, "Ana")
    assert "5, 10, 15" in host.view.sheet.title
    host.tap("OK", "Beto")
    host.enter(13)
    assert rows(host) == [["1", "0", "15"]]


def test_going_out_takes_points_off_by_a_house_rule(host):
    host.tap("New match", "House rules", "More rules", "Points off for going out")
    host.enter(10)
    host.tap("Done", "Start the match")
    type_round(host, None, 7)
    assert "−10 for Player 1 (going out)" in host.text
    host.tap("Accept")
    score_round(host, 4, 5)
    host.restart()
    assert rows(host) == [["1", "−10 going out", "7"], ["2", "4", "5"]] and scores(host) == [-6, 12]


def test_a_start_and_one_rounds_bonus_may_be_below_zero(host):
    host.tap("New match")
    host.seat("Ana")
    host.tap("Ana", "Starting total")
    host.enter(-20)
    host.tap("Start the match")
    score_round(host, None, 7)
    host.tap("1", "More", "Add a bonus", "Ana")
    host.enter(-5)
    host.back()
    assert rows(host) == [["At start", "−20", "0"], ["1", "−5 going out", "7"]] and scores(host) == [-25, 7]


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("The win is shared", "Ana and Beto win!"),
        ("Most rounds won", "the match goes to Ana, on rounds won"),
        ("One more round", "It is a tie: one more round decides the match."),
    ],
)
def test_a_house_rule_breaks_a_tie(host, rule, said):
    start(host, players=FOUR[:2], rounds="3")
    host.tap("More", "This match", "House rules", "More rules", "A tie for the match", rule, "Done")
    for pips in ((None, 2), (None, 3), (5, None)):
        score_round(host, *pips)
    assert said in host.text


def answer_at_random(person, rng):
    """Whatever the open sheets ask, until none is left."""
    while person.view.sheet:
        if pads := person.all(Keypad):
            person.send(rng.choice(pads[0].takers).tap, rng.randint(-9 if pads[0].may_be_negative else 1, 20))
        elif person.all(TextEntry):
            person.enter(f"New {rng.randrange(999)}")
        else:
            person.send(rng.choice([*person.all(Item), *person.all(Button)]).tap)


def type_a_round(person, rng):
    order = person.table_of().setup.order
    out = rng.choice([*order, None])
    type_round(person, *(None if seat == out else rng.randint(1, 12) for seat in order))
    if "Who blocked the game?" in person.text:
        person.tap("Who blocked the game?")
        answer_at_random(person, rng)
    person.tap("Accept")


def tap_a_side(person, rng):
    if not person.table_of().setup.rules.low_wins:
        person.send(rng.choice(person.all(Score)).tap)
        person.enter(rng.randint(1, 20))


def give_a_bonus(person, rng):
    for button in (each for each in person.all(Button) if each.icon == "star" and rng.random() < 0.5):
        person.send(button.tap)
        return answer_at_random(person, rng)


def give_a_penalty(person, rng):
    person.tap("More", "Penalty")
    answer_at_random(person, rng)


def change_the_table(person, rng):
    person.tap("More", "Players and seats")
    joins = [button for button in person.all(Button) if button.label == "Someone joins"]
    person.send(rng.choice(joins * 4 + person.all(Item)).tap)
    answer_at_random(person, rng)
    person.tap("Done")


def correct_a_round(person, rng):
    if rounds := [row for row in person.all(SheetRow) if row.tap]:
        person.send(rng.choice(rounds).tap)
        person.send(rng.choice([item for item in person.all(Item) if item.tap] + [person.control("More")]).tap)
        answer_at_random(person, rng)
        if person.place != "Scoreboard":
            person.back()


def undo(person, _rng):
    person.send(person.control("Undo").tap)


def terms(text):
    return [int(term.replace("−", "-").replace(" ", "")) for term in re.findall(r"(?:− ?)?\d+", text)]


@pytest.mark.parametrize("preset", PRESETS)
def test_what_is_on_the_screen_adds_up_whatever_is_tapped(host, preset):
    rng, has_parts = random.Random(preset), False
    players = FOUR if PRESETS[preset].pairs else FOUR[:3]
    table = start(host, preset, players, target="900", rounds="0", penalty="7", off_for_going_out="5")
    acts = (type_a_round, tap_a_side, give_a_bonus, give_a_penalty, change_the_table, correct_a_round, undo)
    for act in (type_a_round, *rng.sample(acts, len(acts)), give_a_penalty, type_a_round):
        act(host, rng)
        if not host.all(ScoreSheet):
            continue
        board = {score.name: score.total for score in host.all(Score)}
        host.tap("All rounds")
        (sheet,) = host.all(ScoreSheet)
        *rounds, totals = sheet.rows
        for at, (name, _seat) in enumerate(sheet.columns):
            cells, (total,) = [row.cells[at] for row in rounds], terms(totals.cells[at].total)
            assert all([sum(terms(cell.parts))] == terms(cell.total) for cell in cells if is_a_sum(cell))
            assert sum(sum(terms(cell.total)) for cell in cells) == total == board.get(name, total)
            has_parts |= any(cell.parts for cell in cells)
        host.back()
    assert has_parts and table.round > 1
