"""Chromium and the real core, as they are when a Wi-Fi lies between them."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.web.handsets import CAMERAS, NO_CAMERA
from tests.web.tables import HANDS, hand_jpeg
from tests.web.wifi import WiFi, by_name, put_off_the_loopback
from tools.serving import Serving

pytestmark = pytest.mark.browser
NAMES = ("Anastasia", "Bartolomeo", "Candelaria", "Deogracias")  # too long to turn up by chance
JPEG_MARKS = (b"JFIF\x00", b"image/jpeg")
TLS_HANDSHAKE = b"\x16\x03"
# With no frames to judge, the server never takes a photo by itself.
NO_FRAMES = """
const realFetch = fetch;
window.fetch = (url, options) => (url.includes("api/frame") ? Promise.reject() : realFetch(url, options));
"""


@pytest.fixture
def serving(tmp_path, detector, monkeypatch):
    put_off_the_loopback(monkeypatch)
    with closing(Serving(tmp_path / "served", detector)) as opened:
        yield opened


@pytest.fixture
def wifi():
    with WiFi() as network:
        yield network


@pytest.fixture
def scan(serving, wifi, open_handset, film):
    film(hand_jpeg(HANDS[0]))

    def join(**options):
        phone = open_handset(by_name(serving.server.url()), proxy=wifi.proxy, **options)
        go_on(phone)
        return phone

    return join


def go_on(phone):
    phone.page.get_by_role("link").first.tap()
    phone.page.wait_for_url(lambda url: url.startswith("https:"))


def test_whoever_hears_every_byte_learns_no_key_name_or_picture(serving, wifi, scan):
    serving.start("color-dot", NAMES)
    phone = scan()
    with phone.page.expect_response("**/api/picture*"):
        phone.tap("Table 1", NAMES[0], "Count my hand")
        phone.is_at("Review")
    phone.page.reload()
    phone.page.goto(by_name(serving.server.url()))  # a second scan, now with a cookie to give away
    go_on(phone)
    expect(phone.page.locator(".chair .points")).to_have_text("+19")

    (cookie,) = phone.page.context.cookies()
    words = (serving.server.keys.guests, *cookie["value"].split("."), *NAMES)
    secrets = (*(word.encode() for word in words), *JPEG_MARKS)
    assert [secret for secret in secrets if any(secret in heard for _port, heard in wifi.heard)] == []
    in_clear = [heard for _port, heard in wifi.heard if not heard.startswith(TLS_HANDSHAKE)]
    assert not any(b"cookie:" in heard.lower() for heard in in_clear)
    assert 0 < sum(map(len, in_clear)) < 20_000 < 200_000 < sum(len(heard) for _port, heard in wifi.heard)


@pytest.mark.parametrize(("locale", "first"), [("en-GB", "Before you join"), ("es-PR", "Antes de entrar")])
def test_the_warning_is_explained_in_both_languages_with_the_way_on_in_sight(
    serving, wifi, open_handset, locale, first
):
    phone = open_handset(by_name(serving.server.url()), proxy=wifi.proxy, locale=locale)
    phone.photograph(f"certificate-{locale}")
    expect(phone.page.get_by_role("heading")).to_have_count(2)
    expect(phone.page.get_by_role("heading").first).to_have_text(first)
    expect(phone.page.get_by_role("link").first).to_be_in_viewport(ratio=1)
    go_on(phone)
    phone.is_at("Home")
    phone.page.go_back()
    go_on(phone)
    phone.is_at("Home")


def test_an_ended_code_says_so_and_the_new_one_leads_back_to_the_same_seat(serving, scan):
    serving.start("color-dot", NAMES)
    phone, ended = scan(), by_name(serving.server.url())
    phone.tap("Table 1", NAMES[1])
    serving.call(serving.server.end)
    serving.restart()
    expect(phone.page.get_by_role("alert")).to_contain_text("Scan the code")
    phone.page.goto(ended)
    go_on(phone)
    phone.sees("This code has ended")
    phone.photograph("ended-code")
    phone.page.goto(by_name(serving.server.url()))
    go_on(phone)
    phone.sees("Count my hand")


def test_a_tap_whose_answer_a_restart_has_swallowed_counts_once(serving, wifi, scan):
    table, phone = serving.start("color-dot", NAMES), scan()
    phone.tap("Table 1", NAMES[0])
    add = [{"type": "AddTile", "match": table.id, "round": table.round, "seat": 0}]
    send = "async ([tap, pips]) => void (await import('./taps.js')).send(tap, pips)"
    wifi.is_silent = True
    phone.page.evaluate(send, [add, [6, 3]])
    phone.page.evaluate(send, [add, [1, 0]])  # it waits its turn, and is first sent after the restart
    expect(phone.page.get_by_role("alert")).to_contain_text("No connection")
    assert serving.call(lambda: table.review.total(0)) == 9
    serving.restart()
    wifi.is_silent = False
    phone.page.evaluate("async () => (await import('./taps.js')).settled()")
    expect(phone.page.get_by_role("alert")).to_be_empty()
    assert serving.call(lambda: table.review.total(0)) == 10


@pytest.mark.parametrize("is_reloaded", [False, True])
@pytest.mark.parametrize("way", ["shutter", "camera app"])
def test_a_photo_taken_in_a_long_gap_arrives_when_the_wifi_returns(serving, wifi, scan, film, way, is_reloaded):
    serving.start("color-dot", NAMES)
    phone = scan(script=f"{CAMERAS}; {NO_FRAMES}" if way == "shutter" else NO_CAMERA)
    phone.page.clock.install()
    phone.page.reload()
    phone.tap("Table 1", NAMES[0], "Count my hand")
    if way == "shutter":
        phone.page.wait_for_function("() => document.getElementById('camera').videoWidth")
        wifi.is_down = True
        phone.control("Take the photo").press("Enter")  # a finger so soon would be taken for a double tap
        phone.sees("Your photo is kept")
        film(hand_jpeg(HANDS[2]))  # by the time that the Wi-Fi is back, other tiles lie there
        phone.page.evaluate("tracks.at(-1).stop()")
    else:
        phone.sees("Use the camera app")
        wifi.is_down = True
        phone.pick("Use the camera app", hand_jpeg(HANDS[0]))
    phone.sees("Your photo is kept")
    phone.is_tidy(f"photo-kept-{way}")
    phone.page.clock.fast_forward("20:00")
    serving.restart()
    wifi.is_down = False
    if is_reloaded:
        phone.page.reload()
    expect(phone.page.locator(".chair .points")).to_have_text("+19")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
