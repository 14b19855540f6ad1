"""A player with a phone: Chromium at phone size, driven by what its screen says."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.web.wifi import COMPUTER

expect.set_options(timeout=30_000)
SCREENSHOTS = os.environ.get("DOMINO_SCREENSHOTS")  # a folder
RECORD_SPEECH = "window.said = []; speechSynthesis.speak = ({ text }) => text && said.push(text)"
NO_CAMERA = (
    "if (isSecureContext) navigator.mediaDevices.getUserMedia = () => Promise.reject({ name: 'NotAllowedError' })"
)
# Keeps every camera that is opened, and gives it a torch.
CAMERAS = """
window.tracks = [];
const open = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
if (open) navigator.mediaDevices.getUserMedia = async (wishes) => {
  if (window.refusal) throw new DOMException("", refusal);
  const stream = await open(wishes);
  const applyConstraints = async ({ advanced }) => (window.torch = advanced[0].torch);
  tracks.push(Object.assign(stream.getTracks()[0], { getCapabilities: () => ({ torch: true }), applyConstraints }));
  return stream;
};
"""
OWN_ADDRESS = re.compile(rf"//(127\.0\.0\.1|{COMPUTER}):")
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")


class Handset:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("pageerror", self.errors.append)
        page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        page.on("request", lambda sent: OWN_ADDRESS.search(sent.url) or self.errors.append(sent.url))

    @classmethod
    def open(cls, browser, url, locale="en-GB", size=(360, 640), script="", proxy=None):
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, is_mobile=True, has_touch=True, locale=locale,
            ignore_https_errors=True, reduced_motion="reduce", proxy=proxy,
        )  # fmt: skip
        context.add_init_script(f"{RECORD_SPEECH};{script}")
        handset = cls(context.new_page())
        handset.page.goto(url)
        return handset

    def control(self, label):
        """One whose name is the label, or begins with it as an item's does. What a sheet covers is out of reach."""
        layer = self.page.locator("[role=dialog], .notice, .screen:not([inert])")
        name = re.compile(rf"^{re.escape(label)}{'$' if label.isdigit() else '([ ,]|$)'}".replace("/", r"\/"))
        by_role = (layer.get_by_role(role, name=name, disabled=False) for role in ("button", "switch"))
        return next(by_role).or_(next(by_role)).first

    def tap(self, *labels):
        for label in labels:
            self.press(self.control(label))

    def press(self, control):
        """Once, and waits for the view that follows. By a key's click, which is never taken for half a double tap."""
        control.click(trial=True)
        control.evaluate("async (one) => { one.click(); await (await import('./taps.js')).settled(); }")

    def type(self, text, taker="OK"):
        self.page.get_by_role("textbox").fill(text)
        self.tap(taker)

    def key_in(self, number, taker="OK"):
        self.control("Erase").focus()
        self.page.keyboard.type(str(number))
        self.tap(taker)

    def seat(self, names):
        self.tap("Add a player")
        for name in names:
            self.type(name, "Add")
        self.tap("Done", "Start the match")

    def start(self, game, names):
        self.tap("New match", "Game", game)
        self.seat(names)

    def shoot(self, label, picture):
        """On a phone with NO_CAMERA."""
        self.tap(label)
        self.pick("Use the camera app", picture)

    def pick(self, label, picture):
        with self.page.expect_file_chooser() as chooser:
            self.tap(label)
        chooser.value.set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": picture})

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def is_at(self, place):
        expect(self.page.locator("body")).to_have_attribute("data-place", place)

    def has_totals(self, *totals):
        expect(self.page.locator("domino-total")).to_have_text([*map(str, totals)])

    def turn(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")

    def is_tidy(self, name):
        assert self.layout_faults(name) == [], name

    def photograph(self, name):
        if SCREENSHOTS:
            self.page.screenshot(path=f"{SCREENSHOTS}/{name}.png")

    def layout_faults(self, name):
        self.photograph(name)
        return self.page.evaluate(LAYOUT_FAULTS)
