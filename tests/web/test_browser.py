"""Chromium, at phone size, against the real server. Screenshots go to build/screenshots/page."""

import shutil

import pytest

from tests.scenes import ROOT
from tests.ui.test_app import HELD
from tests.web.tables import HANDS, LINE, STAGE, hand_jpeg, jpeg, start
from vision.synthetic.endings import ending_camera, random_ending, with_mismatch
from vision.synthetic.stage import Stage

pytestmark = pytest.mark.browser
NAMES = ("Ana", "<img src=x>", "Carla", "José Luis")
FAULTS = """() => [
  ...(document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : []),
  ...[...document.querySelectorAll("button")]
    .filter((one) => one.offsetParent)
    .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 48 || one.scrollWidth > one.clientWidth + 1)
    .map((one) => `${one.textContent} is small or clipped`),
]"""
RECORD_SPEECH = "window.said = []; speechSynthesis.speak = ({ text }) => said.push(text)"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    # The fake camera plays 30 frames a second, and starts again at the end.
    scenes = ((LINE[:3], 5), (with_mismatch(LINE), 25))
    film = tmp_path_factory.mktemp("camera") / "table.mjpeg"
    film.write_bytes(b"".join(jpeg(STAGE.picture(pieces + HELD).image) * 30 * seconds for pieces, seconds in scenes))
    camera = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
    ]
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=path, args=[*camera, "--no-proxy-server"])


class Handset:
    def __init__(self, browser, url, locale="en-GB", scheme="dark"):
        self.context = browser.new_context(
            viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True, locale=locale, color_scheme=scheme,
            ignore_https_errors=True,
        )  # fmt: skip
        self.context.add_init_script(RECORD_SPEECH)
        self.page, self.taps, self.errors = self.context.new_page(), 0, []
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        self.page.on("request", lambda sent: "//127.0.0.1:" in sent.url or self.errors.append(sent.url))
        self.page.goto(url)

    def tap(self, *labels):
        for label in labels:
            layer = self.page.locator("dialog[open]") if self.page.locator("dialog[open]").count() else self.page
            layer.get_by_role("button", name=label, exact=True).first.tap()
            self.taps += 1

    def shoot(self, label, picture):
        with self.page.expect_file_chooser() as chooser:
            self.tap(label)
        chooser.value.set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": picture})

    def sees(self, text):
        from playwright.sync_api import expect

        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def has_totals(self, *totals):
        from playwright.sync_api import expect

        expect(self.page.locator(".total")).to_have_text([*map(str, totals)])

    def screenshot(self, name):
        self.page.screenshot(path=ROOT / "build/screenshots/page" / f"{name}.png")
        assert self.page.evaluate(FAULTS) == [], name


@pytest.fixture
def handset(browser, serving):
    opened = []

    def join(**options):
        opened.append(Handset(browser, serving.server.url(), **options))
        return opened[-1]

    yield join
    for phone in opened:
        phone.context.close()
    assert [error for phone in opened for error in phone.errors] == []


def test_four_phones_score_a_match_at_once(handset, serving):
    phones = ana, marked, carla, jose = [handset(), handset(), handset(scheme="light"), handset(locale="es-DO")]
    ana.tap("New match")
    for name in NAMES:
        ana.page.get_by_label("Name").fill(name)
        ana.tap("Add a player")
    ana.screenshot("01-new-match")
    ana.tap("Start")
    jose.sees("¿Quién eres?")
    jose.screenshot("02-lobby-es")
    for phone, name in zip(phones, NAMES, strict=True):
        phone.tap(name)
    marked.has_totals(0, 0, 0, 0)
    assert marked.page.locator("img").count() == 0 and "key" not in marked.page.url
    ana.screenshot("03-scoreboard")

    taps = ana.taps
    for phone, tiles in zip(phones, HANDS, strict=False):
        phone.shoot("Photograph my hand", hand_jpeg(tiles))
    carla.sees("Still to count: José Luis.")
    carla.screenshot("04-own-hand-light")
    assert carla.page.locator(".hand .tile").count() == len(HANDS[2])
    carla.page.locator(".hand .tile").first.tap()
    carla.screenshot("05-pip-picker-light")
    carla.page.locator(".halves").first.get_by_role("button", name="0", exact=True).tap()
    carla.page.locator(".halves").last.get_by_role("button", name="0", exact=True).tap()
    carla.tap("OK")
    carla.sees("Counted")
    carla.page.get_by_role("img", name="0-0").wait_for()
    jose.tap("Dominé")
    ana.sees("José Luis went out.")
    jose.sees("José Luis dominó.")
    jose.screenshot("06-count-es")
    third = serving.flows.playing().counting.total(2)
    assert third in (4, 7)
    marked.sees("José Luis went out.")
    # Both requests are held back until both are on their way.
    held = []
    for phone in (ana, marked):
        phone.page.route("**/api/act", lambda route: held.append(route), times=1)
        with phone.page.expect_request("**/api/act"):
            phone.tap("Accept")
    while len(held) < 2:
        ana.page.wait_for_timeout(20)
    for route in held:
        route.continue_()
    for phone in phones:
        phone.has_totals(19, 19, third, 0)
    assert ana.taps - taps == 2  # the third is the camera's own "Use photo"

    ending = random_ending(2, 4)
    ana.tap("More")
    ana.shoot("Photograph the table", jpeg(Stage(ending_camera()).picture(ending.pieces).image))
    ana.page.locator(".hand .tile").first.wait_for()
    ana.screenshot("07-whole-table")
    ana.tap("Accept")
    points = [sum(sum(piece.pips) for piece in hand) for hand in ending.hands]
    carla.has_totals(*map(sum, zip((19, 19, third, 0), points, strict=True)))
    carla.tap("Undo")
    ana.has_totals(19, 19, third, 0)

    ana.tap("Keypad", "0", "OK")
    ana.sees("Did Ana go out")
    ana.tap("Went out")
    marked.tap("Keypad", *"85")
    marked.screenshot("08-keypad")
    marked.tap("OK")
    carla.tap("Keypad", "5", "OK")
    jose.tap("Teclado", *"30", "Aceptar", "Anotar")
    jose.sees("¡Ganó Carla!")
    jose.screenshot("09-result-es")
    assert len(serving.flows.playing().match.rounds) == 2
    ana.tap("Next match")
    carla.has_totals(0, 0, 0, 0)
    carla.sees("Standings")


def test_a_disputed_table_is_ringed_and_settled(handset, serving):
    start(serving, "dominican")
    phone = handset()
    phone.tap("Ana", "Keypad", *"45")
    phone.screenshot("10-one-number")
    phone.tap("Beto and Dani")
    phone.has_totals(0, 45)
    phone.shoot("Check the table", b"no picture")
    phone.sees("This is not a picture")
    phone.tap("OK")
    phone.shoot("Check the table", jpeg(STAGE.picture(with_mismatch(LINE) + HELD).image))
    phone.sees("The 3-2 is the wrong way round.")
    assert phone.page.locator(".ring.fault").count() == 1
    phone.page.wait_for_timeout(300)
    phone.screenshot("11-dispute")
    phone.tap("Penalty: 40", "Beto")
    phone.sees("Apart from what was let stand")
    phone.tap("Is the game blocked?")
    phone.sees("The game is not blocked")
    phone.tap("OK", "You could have played!")
    phone.screenshot("12-accusation")
    phone.shoot("Scan your own hand", hand_jpeg(HANDS[2]))
    phone.sees("Yes: this hand had a tile that fitted.")
    phone.tap("OK")
    phone.page.go_back()
    phone.has_totals(40, 45)


def test_a_film_as_the_camera_draws_a_foul(handset, serving):
    playing = start(serving)
    camera, other = handset(), handset(locale="es")
    other.tap("Beto")
    camera.tap("I am only watching", "More", "Be the table's camera")
    camera.sees("The browser will warn")
    camera.screenshot("13-warning")
    camera.tap("Continue")
    camera.page.wait_for_url(lambda url: url.startswith("https:"))
    camera.tap("Start the camera")
    camera.sees("All is well")
    camera.screenshot("14-camera")
    camera.sees("The 3-2 is the wrong way round.")
    other.sees("El 3-2 está al revés.")
    other.sees("Dejarla")
    camera.screenshot("15-foul")
    other.screenshot("16-foul-es")
    assert camera.page.evaluate("said.at(-1)") == "Foul! The 3 2 is the wrong way round."
    other.tap("Dejarla")
    camera.sees("All is well")
    camera.tap("Stop the camera")
    camera.sees("Start the camera")
    assert len(playing.keeper.plays) == 4


def test_a_phone_drops_and_returns(handset, serving):
    playing = start(serving, "block", ("Ana", "Beto"))
    phone = handset()
    phone.tap("Ana")
    phone.has_totals(0, 0)
    phone.context.set_offline(True)
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.sees("No connection")
    phone.screenshot("17-offline")
    serving.call(lambda: playing.counting.score_side(1, 7))
    phone.context.set_offline(False)
    phone.has_totals(0, 7)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.page.route("**/api/act", lose_the_answer, times=1)
    phone.tap("Keypad", "9")
    with phone.page.expect_response("**/api/act") as again:
        phone.tap("Ana")
    assert again.value.status == 200
    phone.page.reload()
    phone.has_totals(9, 7)
    phone.sees("Photograph my hand")
    serving.restart()
    phone.sees("Scan the code on the computer again")
