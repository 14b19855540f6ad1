"""Whole evenings, by touch."""

from companion.game import Rules, Setup
from companion.i18n import words

CLUB = ("Ana", "Beto", "Carla", "Dani", "Eva", "Fito")


def plan(driver, game, names):
    driver.tap_all("New match", "Game", game)
    for name in names:
        driver.tap("Add a player")
        driver.write(name)
    driver.tap("Start")


def score(driver, seat, points):
    driver.tap("Keypad")
    driver.tap_all(*str(points))
    driver.tap(words.side_name(driver.keeper.setup, seat))


def test_a_club_evening_of_six_people_and_five_matches(launch):
    driver, wins = launch(), dict.fromkeys(CLUB, 0)
    plan(driver, "Dominican", CLUB)
    for number in range(5):
        taps, winner = driver.taps, number // 2 % 2
        score(driver, winner, 45)
        assert driver.taps - taps == 4
        if number:
            score(driver, 1 - winner, 12)
        score(driver, winner, 160)
        assert driver.place == "result" and driver.shows("A shutout!") == (number == 0)
        winners = driver.keeper.setup.names(driver.keeper.setup.side(winner))
        wins |= {name: wins[name] + 1 for name in winners}
        driver.tap("Next match")
        if number == 2:
            driver = launch()
        if number < 4:
            driver.tap("Start the next match")
            assert set(winners) <= set(driver.keeper.setup.players)
    (evening,) = driver.app.flows.history.evenings
    assert (len(evening.matches), {row.players[0]: row.won for row in evening.standings}) == (5, wins)
    assert all(driver.shows(name) for name in CLUB)


def test_a_family_game_of_13_rounds_with_a_joiner_and_a_leaver(launch):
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
        for place, name in enumerate(driver.keeper.setup.names(driver.keeper.setup.order)[1:], 1):
            driver.press(str(place + 3))
            driver.press("enter")
            totals[name] += place + 3
        driver.tap("Accept")
    match = driver.keeper.match
    assert dict(zip(match.setup.players, match.totals, strict=True)) == totals
    assert (totals["Ana"], driver.place, driver.shows("Beto wins!")) == (0, "result", True)


def test_rows_stay_put_when_a_player_is_marked_out(launch):
    driver = launch()
    driver.start_match(Setup(Rules(), CLUB[:4]))
    driver.app.go("review")
    driver.settle()

    def places():
        return [(row.label, row.to_window(*row.pos)) for row in driver.controls() if row.label in CLUB]

    before = places()
    driver.tap("Went out", 1)
    assert (places(), driver.app.flows.playing().counting.out) == (before, 1)


def test_a_seat_is_dragged_and_a_deleted_round_comes_back(launch):
    driver = launch()
    driver.start_match(Setup(Rules(), CLUB[:3]))
    driver.tap_all("More", "Players and seats")
    driver.drag([widget for widget in driver.widgets() if getattr(widget, "takes_drags", False)][2], 125)
    assert driver.keeper.setup.order == (2, 0, 1)
    driver.tap_all("Done", "Keypad", "Went out")
    driver.key_in(5)
    driver.key_in(6)
    driver.tap_all("Accept", "Round 1", "More", "Delete this round")
    assert driver.shows("Deleted: Round 1") and not driver.keeper.match.rounds
    driver.tap("Undo", -1)
    assert driver.keeper.match.totals == (5, 6, 0)


def test_a_long_list_can_become_empty(launch):
    driver = launch()
    driver.app.flows.players.add("Ana")
    driver.app.go("players")
    driver.settle()
    driver.tap_all("Ana", "Remove from the list")
    assert driver.shows("Whoever plays under a name") and "Ana" not in driver.texts()
