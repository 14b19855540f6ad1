import csv
import io
from datetime import date, timedelta

import pytest
from PIL import Image

from companion.game import PRESETS, Holds, NewRound, Refusal
from companion.game.pairing import Pairing

FOUR = ("Ana", "Beto", "Carla", "Dani")


def club(front, people):
    planning = front.flows.planning
    planning.choose_rules(PRESETS["dominican"])
    for number in range(people):
        planning.seat(f"P{number:02}")
    return front.flows.start_planned().evening


def test_a_capicua_tapped_just_after_accept_lands_in_the_round_that_was_scored(front):
    playing = front.start("dominican", FOUR)
    playing.counting.score_side(0, 30)
    playing.give_bonus(0, "capicua")
    for seat in (0, 1):
        with pytest.raises(Refusal):
            playing.give_bonus(seat, "capicua")
    assert (playing.match.totals, len(playing.match.rounds)) == ((55, 0, 55, 0), 1)


def test_a_typed_number_is_questioned_when_it_is_zero_or_impossible(front):
    counting = front.start("block").counting
    assert [getattr(counting.query(1, pips), "code", None) for pips in (0, 9, 150)] == [
        "zero-may-be-out",
        None,
        "too-many-pips",
    ]


def test_the_demo_leaves_the_match_in_hand_and_history_alone(front):
    real = front.start()
    front.flows.start_demo().counting.type_total(0, 5)
    front.restart()
    assert [match.id for evening in front.flows.history.evenings for match in evening.matches] == [real.id]
    front.flows.end_demo()
    assert (front.playing.id, front.flows.store.match_ids(), len(front.flows.players.known)) == (real.id, [real.id], 2)


def test_history_is_listed_again_for_a_new_score_but_not_for_a_change_of_screen(front):
    playing, history = front.start(), front.flows.history
    listed = history.evenings
    front.flows.settings.places = [("history", {})]
    assert history.evenings is listed
    playing.keeper.record(NewRound(), Holds(0), Holds(1, pips=9))
    assert history.evenings[0].matches[0].summary.rounds == 1


def test_changes_between_rounds_are_undone_like_any_event(front):
    playing = front.start(players=("A", "B", "C"))
    playing.seats.join("D", 12)
    playing.seats.replace(0, "E")
    playing.seats.move(3, 0)
    playing.seats.change_rule("target", 80)
    playing.seats.end_match()
    setup = playing.keeper.setup
    assert (setup.names(setup.order), setup.limit, bool(playing.match.winners)) == (["D", "E", "B", "C"], 80, True)
    for _ in range(5):
        playing.undo()
    assert (playing.keeper.setup.players, playing.match.winners) == (("A", "B", "C"), ())


def test_players_are_renamed_and_merged_in_past_matches(front):
    for name in ("Pepe", "José"):
        front.start("block", (name, "Luz")).counting.score_side(0, 120)
    players = front.flows.players
    jose, luz, pepe = players.known
    with pytest.raises(Refusal):
        players.merge(pepe, luz)
    players.merge(pepe, jose)
    players.rename(jose, "José Luis")
    players.remove(luz)
    front.restart()
    assert [(row.players, row.won) for row in front.flows.history.records()] == [(("José Luis",), 2), (("Luz",), 0)]
    assert front.flows.history.records(since=date.today() + timedelta(days=1)) == []
    assert [person.name for person in front.flows.players.known] == ["José Luis"]


@pytest.mark.parametrize("people", [4, 7, 12])
def test_rotation_gives_new_partners_and_everyone_a_turn(front, people):
    evening = club(front, people)
    evening.choose_pairing(Pairing.ROTATE)
    for _ in range(3):
        for match in evening.playing:
            front.flows.playing(match.id).counting.score_side(0, 200)
        evening.start_next()
    assert len(evening.tables) == people // 4
    played = [row.played for row in evening.standings()]
    assert len(played) == people and max(played) - min(played) <= 1
    assert {row.played for row in evening.standings(of_pairs=True)} == {1}


def test_an_evening_leaves_as_a_picture_and_a_sheet_in_which_names_stay_text(front):
    playing = front.start("block", ("=SUM(A1)", "李娜"))
    playing.counting.score_side(1, 110)
    exports = front.flows.evening_exports(playing.evening)
    exports.save_sheet()
    exports.share_picture()
    sheet, picture = front.platform.files.values()
    cells = [cell for row in csv.reader(io.StringIO(sheet.decode("utf-8-sig"))) for cell in row]
    assert "李娜" in cells and "110" in cells and not any(cell.startswith("=") for cell in cells)
    assert Image.open(io.BytesIO(picture)).width >= 800
