"""Whole matches in the real app, by touch, at phone size."""

import numpy as np

from companion.i18n import words
from tests.scenes import save
from vision.synthetic.laying.endings import ending_camera, random_ending
from vision.synthetic.rendering.stage import FilmSet

CLUB = ("Ana", "Beto", "Carla", "Dani", "Eva", "Fito")


def plan(driver, game, names):
    driver.tap_all("New match", "Game", game)
    driver.seat(names)
    driver.tap("Start the match")


def side(driver, seat):
    return words.side_name(driver.table.setup, seat)


def totals_on_show(driver):
    return [int(widget.text) for widget in driver.widgets() if hasattr(widget, "count_to")]


def test_the_boxed_game_from_pictures_with_a_correction_an_undo_and_a_restart(launch, tmp_path):
    driver = launch()
    driver.tap_all("New match", "Player 1")
    driver.write("[b]Iñaki[/b]")
    driver.tap("Start the match")
    assert "[b]Iñaki[/b]" in driver.texts()
    totals = np.zeros(2, int)
    for number in range(20):
        ending = random_ending(number, 2)
        driver.aim_at(save(tmp_path / "table.png", FilmSet(ending_camera()).picture(ending.pieces).image))
        totals += [sum(sum(piece.pips) for piece in hand) for hand in ending.hands]
        players, out = driver.table.setup.players, [seat for seat, hand in enumerate(ending.hands) if not hand]
        driver.tap(players[out[0]] if out else "End round", -1)
        driver.wait_for("Review")
        if not out:
            driver.tap(players[0], -1)
        if number == 1:
            seat = int(bool(ending.hands[1]))
            wrong = ending.hands[seat][0].pips
            right = next(pips for pips in ((0, 0), (1, 0), (1, 1)) if pips != wrong)
            driver.tap(driver.table.setup.players[seat])
            driver.tap_tile(*wrong)
            driver.pick(*right)
            totals[seat] += sum(right) - sum(wrong)
            driver = launch()
            assert driver.place == "Review"
        driver.tap("Accept")
        if totals.max() >= 50:
            break
        assert totals_on_show(driver) == list(totals)
        if number == 0:
            driver.tap("Undo")
            assert totals_on_show(driver) == [0, 0]
            driver.tap("Redo")
    assert number >= 1 and totals_on_show(driver) == sorted(totals)
    assert driver.shows(f"{driver.table.setup.players[totals.argmin()]} wins!")
    driver.tap("Play again")
    assert ("[b]Iñaki[/b]" in driver.texts(), totals_on_show(driver)) == (True, [0, 0])


def test_a_first_score_takes_five_taps_from_a_fresh_start(launch, tmp_path):
    driver, ending = launch(), random_ending(5, 4, went_out=1)
    driver.aim_at(save(tmp_path / "table.png", FilmSet(ending_camera()).picture(ending.pieces).image))
    driver.tap_all("New match", "4", "Start the match")
    driver.tap("Player 2", -1)
    driver.wait_for("Review")
    driver.tap("Accept")
    assert (driver.taps, totals_on_show(driver)) == (
        5,
        [sum(sum(piece.pips) for piece in hand) for hand in ending.hands],
    )


def test_names_are_typed_one_after_another_and_a_badge_is_dragged_to_another_chair(launch):
    from kivy.core.window import Window  # only once the driver has set Kivy up

    driver = launch()
    driver.tap_all("New match", "Add a player")
    for name in CLUB[:4]:
        Window.dispatch("on_textinput", name)
        driver.press("enter")
    driver.press("enter")
    near, _left, far, _right = (widget for widget in driver.widgets() if getattr(widget, "takes_drags", False))
    driver.touch(near)
    assert driver.shows("Change seats")
    driver.back()
    driver.drag(near, far.center_y - near.center_y)
    driver.tap("Start the match")
    assert driver.table.setup.players == ("Carla", "Beto", "Ana", "Dani")


def test_dominican_pairs_with_a_capicua_a_pass_bonus_a_block_and_a_waiting_pair(launch):
    driver = launch()
    plan(driver, "Dominican", CLUB)
    us, them = side(driver, 0), side(driver, 1)
    driver.tap_all(us, "Capicúa", *"38", "OK")
    assert totals_on_show(driver) == [63, 0] and driver.shows("38 + 25")
    driver.tap_all("Bonus", them, "Keypad", "Blocked round")
    driver.key_in(30)
    driver.key_in(20, f"Won by {them}")
    assert totals_on_show(driver) == [63, 75]
    driver = launch()
    driver.tap_all("Keypad", *"70", us, "Keypad", *"67", us)
    assert totals_on_show(driver) == [200, 75] and driver.shows(f"{us} win!")
    driver.tap("Start the next match")
    assert set(driver.table.setup.players) == {"Ana", "Carla", "Eva", "Fito"}
    driver.tap_all("More", "This match", "The evening")
    assert driver.shows("1. Ana") and driver.shows("Beto and Dani")


def test_all_fives_is_won_during_a_round(launch):
    driver = launch()
    plan(driver, "All Fives", CLUB[:2])
    fives, limit = words.award_name("fives"), driver.table.setup.limit
    driver.tap_all(fives, *"15", "Beto", "Ana", "Each hand", "Went out")
    driver.key_in(23)
    driver.tap("Accept")
    assert totals_on_show(driver) == [25, 15]
    for _play in range((limit - 25) // 25):
        driver.tap_all(fives, *"25", "Ana")
    assert totals_on_show(driver) == [limit, 15] and driver.shows("Ana wins!")


def test_mexican_train_of_13_rounds_with_a_joiner_and_a_leaver(launch):
    driver, totals = launch(), dict.fromkeys(CLUB[:3], 0)
    plan(driver, "Mexican Train", totals)
    for number in range(1, 14):
        assert driver.shows(f"Round {number} of 13")
        if number == 4:
            worst = totals["Dani"] = max(totals.values())
            driver.tap_all("More", "Players and seats", "Someone joins")
            driver.write("Dani")
            driver.tap_all(f"With {worst}, the worst at the table", "Done")
        if number == 9:
            driver.tap_all("More", "Players and seats", "Ana", "Leaves", "Done")
        driver.tap_all("Keypad", "Went out")
        for place, name in enumerate(driver.table.setup.names(driver.table.setup.order)[1:], 1):
            driver.press(str(place + 3))
            driver.press("enter")
            totals[name] += place + 3
        driver.tap("Accept")
    match = driver.table.match
    assert dict(zip(match.setup.players, match.totals, strict=True)) == totals
    assert (totals["Ana"], driver.shows("Beto wins!")) == (0, True)
