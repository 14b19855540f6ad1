"""The page in Chromium, with parts swapped for doubles that fail as phones are reported to. None is a real phone."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from companion.table.effects import Ring, SaveFile, Speak
from companion.views import blocks as b
from companion.views.places import Back
from tests.web.puppets import view_of

pytestmark = pytest.mark.browser
DOUBLES = Path(__file__).with_name("phone_doubles.js").read_text("utf-8")
ON_THE_HOME_SCREEN = "doubles.iPhone({ isOnHomeScreen: true })"
IN_SAFARI = "doubles.iPhone({ isOnHomeScreen: false })"
BEFORE_IOS_18_4 = "delete window.Iterator"
IN_A_MATCH = view_of(keeps_awake=True)
FILMING = view_of(hero=(b.Photo(None, is_own_camera=True),), camera=b.CameraWish(), keeps_awake=True)
FIXED, FOCUSING = ["manual"], ["manual", "continuous"]


def having(*scripts):
    return ";".join((DOUBLES, *scripts))


def lenses(**focus_modes):
    return f"doubles.lenses({json.dumps(focus_modes)})"


def until(phone, condition):
    phone.page.wait_for_function(f"() => {condition}")


@pytest.mark.parametrize(
    ("scripts", "advice"),
    [
        ((ON_THE_HOME_SCREEN, BEFORE_IOS_18_4), "Auto-Lock"),
        (("delete Navigator.prototype.wakeLock",), "screen timeout"),
        ((ON_THE_HOME_SCREEN,), ""),
        ((IN_SAFARI, BEFORE_IOS_18_4), ""),
    ],
)
def test_a_player_is_told_once_how_to_keep_the_screen_on_where_the_lock_does_not_work(puppet, scripts, advice):
    phone = puppet.open(IN_A_MATCH, script=having(*scripts))
    if advice:
        phone.sees(advice)
        phone.is_tidy("screen-may-switch-off")
        phone.page.reload()
    phone.sees("Title")
    assert phone.page.get_by_role("dialog").count() == 0


def test_a_home_screen_app_saves_a_file_through_the_share_sheet(puppet):
    phone = puppet.open(view_of(), script=having(ON_THE_HOME_SCREEN, "doubles.shareSheet()"))
    downloads = []
    phone.page.on("download", downloads.append)
    phone.sees("Title")
    puppet.deliver(SaveFile("", "backup.sqlite3", "application/octet-stream", b"matches"))
    phone.sees("backup.sqlite3")
    phone.is_tidy("save-by-sharing")
    phone.tap("Share")
    until(phone, "shared.length")
    assert (phone.page.evaluate("shared"), downloads) == ([["backup.sqlite3", "matches"]], [])


def test_an_iphone_is_asked_for_its_camera_once_in_a_match(puppet):
    phone = puppet.open(FILMING, script=having(IN_SAFARI, lenses(main=FOCUSING)))
    puppet.next("take_frame")
    for view, is_enabled in ((IN_A_MATCH, "false"), (FILMING, "true"), (IN_A_MATCH, "false")):
        puppet.show(view)
        until(phone, f"opened[0].enabled === {is_enabled} && opened[0].readyState === 'live'")

    phone.page.evaluate("opened[0].stop()")  # as a call does
    puppet.show(FILMING)
    until(phone, "lensesOpened() === 'main,main'")
    puppet.show(IN_A_MATCH)
    until(phone, "!opened[1].enabled")
    puppet.show(view_of())
    until(phone, "opened[1].readyState === 'ended'")


def test_other_phones_close_their_camera_between_two_counts(puppet):
    phone = puppet.open(FILMING, script=having(lenses(main=FOCUSING)))
    puppet.next("take_frame")
    assert phone.page.get_by_role("button", name="Other camera").count() == 0
    puppet.show(IN_A_MATCH)
    until(phone, "opened[0].readyState === 'ended'")


def test_a_lens_that_focuses_is_preferred_and_the_players_choice_is_remembered(puppet):
    phone = puppet.open(FILMING, script=having(lenses(wide=FIXED, macro=FIXED, main=FOCUSING)))
    until(phone, "lensesOpened() === 'wide,macro,main'")
    phone.tap("Other camera")
    until(phone, "lensesOpened() === 'wide,macro,main,wide'")
    phone.is_tidy("other-camera")
    phone.page.reload()
    phone.control("Other camera").wait_for()
    assert phone.page.evaluate("lensesOpened()") == "wide"


def test_a_phone_films_although_its_chosen_lens_is_gone_and_none_focuses(puppet):
    gone = "localStorage.setItem('domino lens', 'gone')"
    phone = puppet.open(FILMING, script=having(gone, lenses(wide=FIXED, macro=FIXED)))
    assert puppet.next("report_camera") == (False, None)
    assert phone.page.evaluate("lensesOpened()") == "wide,macro,wide"


def test_the_bell_rings_again_after_a_call(puppet):
    phone = puppet.open(view_of(), script=having("doubles.sound()"))
    for count in (1, 2):
        phone.page.get_by_text("Title").tap()
        puppet.deliver(Ring(""))
        until(phone, f"rung === {count}")
        phone.page.evaluate("interrupt()")


def voice(name, lang, is_default=False, is_local=True):
    return {"name": name, "lang": lang, "default": is_default, "localService": is_local}


SAFARIS = [voice("Karen", "en-AU", True), voice("Bubbles", "en-US", True), voice("Samantha", "en-US", True)]
SPANISH = [voice("Mónica", "es_ES", True), voice("Remote", "es_US", is_local=False), voice("Paulina", "es_US")]


@pytest.mark.parametrize(
    ("voices", "language", "spoken"),
    [
        (SAFARIS, "en", ["en-US", None]),
        (SPANISH, "es", ["es-US", "Paulina"]),
        (SPANISH[:2], "es", ["es-ES", "Mónica"]),
        (SAFARIS, "es", ["es", None]),
    ],
)
def test_the_voice_is_the_devices_own_with_the_accent_of_its_region(puppet, voices, language, spoken):
    phone = puppet.open(view_of(), locale="en-US", script=having(f"doubles.voices({json.dumps(voices)})"))
    phone.sees("Title")
    puppet.deliver(Speak("", "Domino", language))
    until(phone, "window.spoken")
    assert phone.page.evaluate("spoken") == spoken


def test_no_history_is_pushed_without_a_tap_and_back_works_all_the_same(puppet):
    second = view_of(title="Second", depth=1, back=(Back(1),))
    third = replace(second, screen=b.Screen("Third"), depth=2, back=(Back(2),))
    puppet.follows = {(Back(2),): second}
    phone = puppet.open(third, script=having("doubles.backButton()"))
    phone.sees("Third")
    phone.page.evaluate("watcher.requestClose()")
    phone.page.get_by_text("Second").tap()
    until(phone, "history.state?.level === 1")

    puppet.show(third)
    until(phone, "history.state.level === 2")
    phone.page.go_back()
    phone.sees("Second")
    puppet.show(third)
    phone.sees("Third")
    assert phone.page.evaluate("[pushedUntapped, history.state.level]") == [0, 1]
