"""No score is lost or shown wrongly: at a start, with two tabs, on a full disk, and through a backup."""

import pytest

from companion.game import PRESETS, Setup
from companion.scorekeeper import Scorekeeper
from companion.storage import Store
from companion.storage.restoring import prepare
from tests.scenes import hand_picture
from tools.site.trials.player import Player
from tools.site.trials.scenes import jpeg, start_match, type_round

pytestmark = pytest.mark.site
HOLD_PYTHON_BACK = """
const post = Worker.prototype.postMessage, held = [];
Worker.prototype.postMessage = function (...given) { held.push(() => post.apply(this, given)) };
window.letGo = () => ((Worker.prototype.postMessage = post), held.forEach((send) => send()));
"""


def with_a_round(phone, pips):
    start_match(phone.open())
    type_round(phone, pips)
    phone.tap("Accept")
    phone.has_totals(pips, 0)
    return phone


def test_the_last_scoreboard_is_drawn_before_python_starts_and_a_tap_waits_for_it(visit):
    phone = with_a_round(visit(), 12)
    phone.page.add_init_script(HOLD_PYTHON_BACK)
    phone.open().has_totals(12, 0)
    phone.ask("player.control('Keypad').click()")
    phone.sees("Getting ready")
    phone.ask("letGo()")
    phone.sees("Pips left: Player 1")


def test_accept_tapped_before_numpy_has_loaded_scores_the_reopened_review(visit):
    start_match(phone := visit().open())
    phone.tap("End round", "Hand by hand")
    phone.choose("From a file", jpeg(hand_picture([(6, 3), (5, 5)])))
    phone.sees("Player 2")
    phone.tap("Went out")
    phone.wait_for("player.hasPhoto()")
    phone.page.add_init_script(HOLD_PYTHON_BACK)
    phone.open().is_at("Review")
    phone.ask("player.control('Accept').click()")
    phone.ask("letGo()")
    phone.has_totals(19, 0)


def test_one_tab_at_a_time_has_the_score_and_one_that_slept_cannot_write(visit):
    first = with_a_round(visit(), 12)
    tab = first.browser.new_page()
    tab.goto(first.url)
    second = Player(tab.evaluate)
    second.sees("open in another tab")
    second.tap("Use it here")
    first.sees("open in another tab")
    type_round(second, 5)
    second.tap("Accept")
    type_round(second, 9)

    # As if the second had slept through the loss of its lock.
    first.page.add_init_script("navigator.locks.request = async (name, options, hold) => hold()")
    first.open().tap("Back")
    first.is_at("Scoreboard")
    second.ask("player.control('Accept').click()")
    second.sees("open in another tab")
    first.open().wait_until_started()
    assert first.totals == [17, 0]


def test_a_full_disk_takes_the_round_back_says_why_and_still_lets_a_backup_out(visit, server):
    with visit() as phone:
        type_round(with_a_round(phone, 12), 5)
    phone, origin = visit(), {"origin": f"http://127.0.0.1:{server.port}"}
    devtools = phone.browser.new_cdp_session(phone.page)
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    phone.open().tap("Accept")
    phone.sees("no room left")
    phone.tap("OK", "Back")
    assert phone.totals == [12, 0]
    with phone.page.expect_download():
        phone.tap("Back", "Settings", "Back up")

    devtools.send("Storage.overrideQuotaForOrigin", origin)
    phone.tap("Back", "Continue", "Finish counting", "Accept")
    phone.open().wait_until_started()
    assert phone.totals == [17, 0]


def test_a_backup_goes_from_the_phone_to_a_computer_and_back(visit, tmp_path):
    phone = with_a_round(visit(), 12)
    with phone.page.expect_download() as saved:
        phone.tap("Back", "Settings", "Back up")
    (computer := tmp_path / "computer").mkdir()
    prepare(computer, saved.value.path()).install()
    with Store(computer) as store:
        assert [Scorekeeper(store, match).match.totals for match in store.match_ids()] == [(12, 0)]
        Scorekeeper.start(store, Setup(PRESETS["color-dot"], ("Ñico", "Zoë")))
        backup = store.as_bytes()

    phone.tap("Restore")
    phone.choose("From a file", b"Dear diary")
    phone.sees("no backup")
    phone.tap("OK", "Restore")
    phone.choose("From a file", backup)
    phone.sees("It holds 2 matches. 1 is not on this device.")
    phone.tap("Add what is missing")
    phone.open().wait_until_started()
    phone.sees("Ñico")
