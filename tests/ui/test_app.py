"""What the real app does with keys, drags, a turned phone, the system's files and other phones."""

import socket
from concurrent.futures import ThreadPoolExecutor

import cv2
import pytest

from companion.game import PRESETS, Rules, Setup
from companion.storage import Store, parse_record


def test_back_closes_a_sheet_then_each_screen_and_then_leaves(playing):
    left = []
    playing.stage._leave = lambda: left.append(playing.place)
    playing.tap_all("More", "Players and seats", "N")
    seen = []
    for _press in range(4):
        playing.back()
        seen.append((playing.place, playing.stage.sheet))
    assert (seen, left) == ([("Seats", None), ("Scoreboard", None), ("Home", None), ("Home", None)], ["Home"])


def test_a_double_tap_on_undo_takes_back_one_round(playing):
    for pips in (5, 6):
        playing.tap_all("Keypad", "Went out", str(pips), "OK", "Accept")
    playing.pause()
    playing.pause = lambda: None
    undo = next(control for control in playing.controls() if control.label == "Undo").action
    undo()
    undo()
    assert playing.table.match.totals == (0, 5)


def test_the_keyboard_types_a_score_undoes_it_and_reaches_every_control(playing):
    for key in ("1", "9", "backspace", "2", "enter", "7", "enter", "enter"):
        playing.press(key)
    assert (playing.place, playing.table.match.totals) == ("Scoreboard", (12, 7))
    playing.press("z", "ctrl")
    assert playing.table.match.totals == (0, 0)
    enabled, reached = [control for control in playing.controls() if not control.disabled], []
    for _ in enabled:
        playing.press("tab")
        reached += [control for control in enabled if control.has_focus]
    assert reached == enabled


def test_a_turned_phone_keeps_its_place_and_its_open_sheet(playing):
    from companion.fronts.kivy.theme import theme

    playing.tap_all("Keypad", "Went out")
    playing.stage.size_hint, playing.stage.size = (None, None), (640, 360)
    playing.settle()
    assert theme.is_wide and playing.shows("Pips left: S")
    playing.tap_all("9", "OK", "Accept")
    assert playing.table.match.totals == (0, 9)


def test_rows_stay_put_when_a_player_is_marked_out(launch):
    driver = launch()
    driver.start_match(Setup(Rules(), tuple("ABCD")))
    driver.tap_all("Keypad", "Cancel")

    def places():
        return [(row.label, row.to_window(*row.pos)) for row in driver.controls() if row.label in tuple("ABCD")]

    before = places()
    driver.tap_all("B", "Went out")
    assert (len(before), places(), driver.table.review.out) == (4, before, 1)


def test_a_seat_is_dragged_and_a_deleted_round_comes_back(launch):
    driver = launch()
    driver.start_match(Setup(Rules(), tuple("ABC")))
    driver.tap_all("More", "Players and seats")
    driver.drag([widget for widget in driver.widgets() if getattr(widget, "takes_drags", False)][2], 125)
    assert driver.table.setup.order == (2, 0, 1)
    driver.tap_all("Done", "Keypad", "Went out", "5", "OK", "6", "OK", "Accept", "1", "More", "Delete this round")
    assert driver.shows("Round 1 was deleted.") and not driver.table.match.rounds
    driver.tap("Undo", -1)
    assert driver.table.match.totals == (5, 6, 0)


def test_a_past_score_is_corrected_and_the_match_saved_as_a_file(launch, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path / "downloads")
    driver = launch()
    driver.start_match(Setup(PRESETS["dominican"], ("N", "E", "S", "W")))
    driver.tap_all("Keypad", "Each hand", "Went out", "5", "OK", "6", "OK", "7", "OK", "Capicúa", "Accept", "1", "W")
    driver.key_in(17)
    driver.back()
    driver.tap_all("More", "This match", "Share", "Save a file", "Full record (text)")
    (saved,) = (tmp_path / "downloads").iterdir()
    assert driver.shows(saved.name) and parse_record(saved.read_text("utf-8")).replay().totals == (53, 0, 53, 0)


def test_a_second_copy_says_so_and_opens_once_the_first_is_closed(launch, tmp_path):
    with Store(tmp_path / "app"):
        driver = launch()
        assert driver.shows("already running")
    driver.tap("Try again")
    assert driver.place == "Home"


def test_an_unforeseen_error_is_shown_and_the_game_goes_on(playing):
    from companion.fronts.kivy.app import SafetyNet

    SafetyNet(playing.app).handle_exception(ZeroDivisionError("a slip"))
    playing.wait(lambda: playing.shows("a slip"), 5)
    playing.tap_all("OK", "Keypad")
    assert playing.place == "Review"


def test_phones_are_invited_only_when_asked_and_one_tap_stops_it(launch, tmp_path):
    from tools.serving import Phone

    driver = launch()
    assert driver.app.runtime.invitation is None
    driver.tap("Invite phones")
    server = driver.app.runtime._server
    driver.screenshot(tmp_path / "invite.png")
    scanner = cv2.QRCodeDetectorAruco()  # the plain detector misses a few random keys in a thousand
    assert scanner.detectAndDecode(cv2.imread(str(tmp_path / "invite.png")))[0] == server.url()
    with ThreadPoolExecutor() as pool:
        joining = pool.submit(lambda: Phone(server).tap("New match", "Start the match"))
        driver.wait(joining.done)
    joining.result()
    driver.wait(lambda: driver.shows("1 phone is connected."), 5)
    driver.tap("Stop, and end the code")
    with pytest.raises(ConnectionError):
        socket.create_connection(("127.0.0.1", server.port))
    driver.tap("Invite phones")
    url = driver.app.runtime._server.url()
    assert url != server.url()
    driver.back()
    driver = launch()
    assert (driver.app.runtime._server.url(), driver.shows("Phones can still join")) == (url, True)
    driver.screenshot(tmp_path / "still-invited.png")
    driver.tap_all("Phones are invited", "Stop, and end the code")
    driver = launch()
    assert (driver.place, driver.app.runtime.invitation) == ("Invite", None)
    driver.back()
    assert driver.shows("Player 1")


def test_the_app_stops_listening_when_the_evening_has_ended(launch, monkeypatch):
    from companion.fronts.web import codes, server

    monkeypatch.setattr(server, "_EVENING_SECONDS", 0.05)
    driver = launch()
    driver.tap("Invite phones")
    port = driver.app.runtime._server.port
    monkeypatch.setattr(codes.JoiningCode, "has_ended", True)
    driver.wait(lambda: driver.shows("No phone can connect now."), 5)
    with pytest.raises(ConnectionError):
        socket.create_connection(("127.0.0.1", port))
