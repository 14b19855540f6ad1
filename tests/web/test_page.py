"""The page and its server alone, in Chromium, drawing views that are made here."""

import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from companion.table.aims import Aim, Subject
from companion.table.effects import Ring, SaveFile, SharePicture, ShareText, Speak
from companion.table.pictures import Outline, Picture
from companion.views import blocks as b
from companion.views.places import Back, Dismiss, Scoreboard
from tests.web.handsets import CAMERAS
from tests.web.puppets import view_of
from tests.web.tables import HANDS, hand_jpeg
from tests.web.wifi import WiFi

pytestmark = pytest.mark.browser
SHOOT = b.Button("Shoot", pick=b.Pick(b.Source.CAMERA_APP, Aim(Subject.TILES)))
WAKE_LOCKS = (
    "window.awake = 0; navigator.wakeLock.request = async () => (awake++, { released: false, release: () => awake-- })"
)


def numbered(number):
    return (Scoreboard(number),)


def listing(*before, **more):
    items = tuple(b.Item(f"Item {number}", numbered(number)) for number in range(40))
    return view_of(body=(*before, b.Listing(items)), **more)


def middle_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_new_view_loses_no_tap_focus_or_scroll_position(puppet):
    phone = puppet.open(listing())
    phone.control("Item 20").focus()
    scrolled = phone.page.locator("main").evaluate("one => one.scrollTop")
    puppet.show(listing(main=b.Button("Changed")))
    phone.sees("Changed")
    assert phone.page.locator("main").evaluate("one => one.scrollTop") == scrolled > 0
    expect(phone.control("Item 20")).to_be_focused()

    phone.page.mouse.move(*middle_of(phone.control("Item 21")))
    phone.page.mouse.down()
    puppet.show(listing(foot=(b.Text("A foot that covers it", b.Size.HUGE, lines=5),)))
    phone.page.wait_for_timeout(100)
    phone.page.mouse.up()
    assert puppet.next("tap") == (numbered(21), None)
    phone.sees("A foot that covers it")
    expect(phone.control("Item 21")).to_be_focused()
    puppet.show(listing(title="Result"))
    expect(phone.control("Item 0")).to_be_in_viewport()


def test_the_second_half_of_a_double_tap_does_not_press_what_the_first_brought(puppet):
    phone = puppet.open(view_of(main=b.Button("End round", numbered(1))))
    puppet.follows[numbered(1)] = view_of(main=b.Button("Accept", numbered(2)), place="Review")
    x, y = middle_of(phone.control("End round"))
    touches, now = phone.page.context.new_cdp_session(phone.page), time.time()

    def tap_at(seconds):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": now + seconds}
            touches.send("Input.dispatchMouseEvent", event)

    tap_at(0)
    phone.sees("Accept")
    tap_at(0.3)
    phone.page.evaluate("async () => (await import('./taps.js')).settled()")
    assert (puppet.next("tap"), puppet.has_more("tap")) == ((numbered(1), None), False)
    tap_at(1)
    assert puppet.next("tap") == (numbered(2), None)


def test_back_closes_a_sheet_then_each_screen_and_then_leaves_the_page(puppet):
    first, second = listing(), view_of(title="Second", depth=1, back=(Back(1),))
    puppet.follows = {(Back(1),): first, (Dismiss(),): second, numbered(30): second}
    phone = puppet.open(first)
    phone.tap("Item 30")
    puppet.show(replace(second, sheet=b.Sheet("A sheet"), back=(Dismiss(),)))
    phone.sees("A sheet")
    phone.page.reload()
    phone.sees("A sheet")
    phone.page.go_back()
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    phone.page.go_back()
    phone.tap("Item 30", "Back")
    expect(phone.control("Item 30")).to_be_in_viewport()
    phone.page.wait_for_function("() => !history.state")
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def test_what_is_typed_outlasts_other_changes_and_goes_with_its_tap(puppet):
    keypad = b.Sheet("Points", controls=(b.Keypad((b.Button("OK", numbered(1)),), may_be_negative=True),), key="1")
    puppet.follows[numbered(9)] = view_of(sheet=keypad)
    phone = puppet.open(view_of(keys=b.Keys(digit=numbered(9), undo=numbered(8))))
    phone.sees("Title")
    phone.page.keyboard.press("Control+z")
    assert puppet.next("tap") == (numbered(8), None)
    phone.page.keyboard.type("4")
    assert puppet.next("tap") == (numbered(9), None)
    phone.tap("5", "5", "5", "Erase", "Minus")
    puppet.show(view_of(sheet=replace(keypad, title="Still the points")))
    phone.sees("Still the points")
    phone.page.keyboard.press("Enter")
    assert puppet.next("tap") == (numbered(1), -45)
    puppet.show(view_of(sheet=replace(keypad, key="2")))
    expect(phone.page.locator("output")).to_be_empty()

    puppet.show(view_of(sheet=b.Sheet("Name", (b.TextEntry(b.Button("OK", numbered(2)), "Ana"),))))
    expect(phone.page.get_by_role("textbox")).to_be_focused()
    phone.page.keyboard.type("<img src=x>\n")
    assert puppet.next("tap") == (numbered(2), "<img src=x>")
    puppet.show(view_of(sheet=b.Sheet("<img src=x>", (b.TilePicker(numbered(3), 12, (3, 1)),))))
    phone.press(phone.page.get_by_role("group", name="Second half").get_by_role("button", name="11"))
    phone.tap("OK")
    assert (puppet.next("tap"), phone.page.locator("img").count()) == ((numbered(3), (3, 11)), 0)


def test_a_seat_is_moved_by_dragging_or_by_the_arrow_keys(puppet):
    seats = tuple(b.Item(name, drag=numbered(seat)) for seat, name in enumerate(("Ana", "Beto", "Carla")))
    phone = puppet.open(view_of(body=(b.Group(b.Arrangement.COLUMN, seats),)))
    phone.control("Move Ana").drag_to(phone.control("Move Carla"))
    assert puppet.next("tap") == (numbered(0), 2)
    phone.control("Move Beto").press("ArrowUp")
    assert puppet.next("tap") == (numbered(1), 0)


def test_a_tap_on_a_small_tile_of_a_photo_closes_in_first(puppet):
    outlines = tuple(Outline(((x, 490), (x + 40, 490), (x + 40, 510), (x, 510))) for x in (480, 800))
    puppet.picture = hand_jpeg(HANDS[0])
    phone = puppet.open(view_of(hero=(b.Photo(Picture("one", (1000, 1000), outlines), (numbered(1), numbered(2))),)))
    canvas = "document.querySelector('domino-photo')?.shadowRoot.lastChild"
    phone.page.wait_for_function(f"() => {canvas}.getContext('2d').getImageData(160, 200, 1, 1).data[3]")
    phone.page.locator("domino-photo").tap()
    assert not puppet.has_more("tap")
    phone.page.locator("domino-photo").tap()
    assert puppet.next("tap") == (numbered(1), None)


def test_a_silent_wifi_is_warned_of_within_seconds_and_a_tap_made_meanwhile_counts_once(puppet):
    with WiFi() as wifi:
        phone = puppet.open(view_of(main=b.Button("Accept", numbered(1))), proxy=wifi.proxy)
        phone.page.clock.install()
        phone.page.reload()
        phone.sees("Accept")
        wifi.is_silent = True
        phone.control("Accept").tap()
        assert puppet.next("tap") == (numbered(1), None)  # it has arrived, and its answer has not
        phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 4)
        expect(phone.page.get_by_role("alert")).to_contain_text("No connection", timeout=1000)
        phone.is_tidy("silent-wifi")
        puppet.show(view_of(title="Meanwhile"))
        wifi.is_silent = False
        phone.page.clock.run_for(2000)
        phone.page.clock.resume()
        phone.sees("Meanwhile")
        phone.page.evaluate("async () => (await import('./taps.js')).settled()")
        expect(phone.page.get_by_role("alert")).to_be_empty()
        assert not puppet.has_more("tap")


def test_one_camera_sends_frames_and_stills_lights_its_torch_and_closes(puppet):
    filming = view_of(hero=(b.Photo(None, is_own_camera=True),), camera=b.CameraWish(), keeps_awake=True)
    phone = puppet.open(filming, script=CAMERAS + WAKE_LOCKS)
    phone.page.evaluate("for (const _ of 'abc') document.dispatchEvent(new Event('visibilitychange'))")
    assert (puppet.next("report_camera"), puppet.next("take_frame")[0][:2]) == ((True, None), b"\xff\xd8")
    puppet.show(replace(filming, camera=b.CameraWish(is_torch_on=True, still=1)))
    puppet.next("take_still")
    phone.page.wait_for_function("() => document.querySelector('domino-photo').shadowRoot.firstChild.currentTime > 0")
    assert phone.page.evaluate("[tracks.length, torch, awake]") == [1, True, 1]
    puppet.show(view_of())
    phone.page.wait_for_function("() => tracks[0].readyState === 'ended' && awake === 0")
    assert not puppet.has_more("take_still")


def test_a_camera_that_is_refused_muted_or_ended_is_reported_and_comes_back(puppet):
    filming = view_of(main=b.Button("Try again", numbered(1)), camera=b.CameraWish())
    phone = puppet.open(filming, script=f"{CAMERAS}; window.refusal = 'NotAllowedError'")
    assert puppet.next("report_camera") == (False, "denied")
    phone.page.evaluate("refusal = null")
    phone.tap("Try again")
    assert puppet.next("report_camera") == (True, None)
    phone.page.evaluate("Object.defineProperty(tracks[0], 'muted', { value: true }) && 0")
    assert puppet.next("report_camera") == (True, "busy")
    phone.page.evaluate("tracks[0].stop()")
    assert [puppet.next("report_camera") for _ in range(2)] == [(False, "busy"), (True, None)]


def test_a_camera_app_that_gives_nothing_leads_to_the_gallery_and_a_photo_outlasts_a_reload(puppet):
    phone = puppet.open(view_of(main=SHOOT))
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Shoot")
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.element.dispatch_event("cancel")
    phone.sees("No photo came from the camera.")
    phone.page.route("**/api/file*", lambda route: route.abort())
    with phone.page.expect_request("**/api/file*"):
        phone.pick("Choose a photo", hand_jpeg(HANDS[0]))
    assert chooser.value.element.get_attribute("capture") is None
    phone.page.goto("about:blank")
    phone.page.unroute("**/api/file*")
    phone.page.go_back()
    assert puppet.next("take_file") == (replace(SHOOT.pick, source=b.Source.GALLERY), hand_jpeg(HANDS[0]))


def test_every_delivery_is_carried_out(puppet):
    bell = "navigator.audioSession = {}; window.rung = 0; OscillatorNode.prototype.start = () => rung++; OscillatorNode.prototype.stop = () => 0"  # noqa: E501
    phone = puppet.open(view_of(), script=f"{bell}; delete Navigator.prototype.canShare")
    phone.page.get_by_text("Title").tap()
    with phone.page.expect_download() as saved:
        puppet.deliver(Speak("", "¡Capicúa!", "es"), Ring(""), SaveFile("", "año.csv", "text/csv", b"\xff,1"))
    assert (saved.value.suggested_filename, saved.value.path().read_bytes()) == ("año.csv", b"\xff,1")
    phone.page.wait_for_function("() => rung === 1")
    assert phone.page.evaluate("[said, navigator.audioSession.type]") == [["¡Capicúa!"], "playback"]

    puppet.deliver(ShareText("", "Ana 200\nBeto 45"), SharePicture("", "result.png", hand_jpeg(HANDS[0])))
    phone.page.context.grant_permissions(["clipboard-read"])
    phone.control("Copy").tap()
    assert phone.page.evaluate("navigator.clipboard.readText()").strip() == "Ana 200\nBeto 45"
    phone.page.wait_for_function("() => document.querySelector('img.shared')?.naturalWidth")
    with phone.page.expect_download() as saved:
        phone.tap("Save")
    assert saved.value.path().read_bytes() == hand_jpeg(HANDS[0])

    phone.page.evaluate("navigator.canShare = () => true; navigator.share = async (data) => (window.shared = data); 0")
    puppet.deliver(ShareText("", "Ana 200"))
    phone.page.wait_for_function("() => window.shared?.text === 'Ana 200'")


def test_the_address_alone_lets_another_browser_in_and_an_old_one_is_told_what_it_needs(puppet):
    phone = puppet.open(view_of())
    phone.sees("Title")
    puppet.open(view_of(), url=phone.page.url).sees("Title")
    puppet.open(view_of(), script="CSS.supports = () => false").sees("iOS 15.4")


def test_letters_follow_the_systems_text_size_and_the_players(puppet):
    phone = puppet.open(replace(view_of(body=(b.Text("Words"),)), text_size="large"))
    expect(phone.page.get_by_text("Words")).to_have_css("font-size", "22.1px")
    phone.page.context.new_cdp_session(phone.page).send("Page.setFontSizes", {"fontSizes": {"standard": 18}})
    expect(phone.page.get_by_text("Words")).to_have_css("font-size", "24.8625px")
