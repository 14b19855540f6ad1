"""The site in Chromium, with its worker made to fail as phones are reported to. Scores are kept through all of it."""

import base64
import json

import cv2
import pytest

from companion.table.aims import Aim, Subject
from companion.views.blocks import Pick, Source
from companion.views.wire import to_json
from tests.scenes import hand_picture
from tests.site.playing import assert_reads_as_the_command_does
from tools.site.trials.scenes import COUNT_FRAMES, jpeg, start_match, type_round, write_film

pytestmark = pytest.mark.site
CANNOT_READ = "cannot read tiles just now"
# The worker is told nothing until the test has changed it, and is given the networks only when the test says so.
HOLD_MESSAGES = """
const post = Worker.prototype.postMessage, held = { start: [], vision: [] };
Worker.prototype.postMessage = function (...given) {
  const send = () => post.apply(this, given);
  if (held[given[0].type] && !sessionStorage.hasLetGo) held[given[0].type].push(send);
  else send();
};
window.isHeld = (type) => held[type].length > 0;
window.letGo = (type) => void (held[type].pop()(), type === "vision" && (sessionStorage.hasLetGo = true));
"""
NO_SHARED_MEMORY = """() => {
  WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct(Memory, [wish]) {
      if (wish.shared) throw new RangeError("Out of memory");
      return new Memory(wish);
    },
  });
}"""
NO_MORE_MEMORY = """() => {
  const refuse = async () => { throw new RangeError("Out of memory"); };
  Object.assign(WebAssembly, { instantiate: refuse, instantiateStreaming: refuse });
}"""
SMALL_CANVASES = """() => {
  self.OffscreenCanvas = class extends OffscreenCanvas {
    constructor(width, height) {
      super(...(width * height > 4096 * 4096 ? [0, 0] : [width, height]));
    }
  };
}"""
COUNT_FILES = COUNT_FRAMES.replace("frame", "file")
MISCALCULATE = """
from companion.runtime.browser.host import Host

def spoil_the_networks(_host):
    from vision.detection.networks.runtime import _WebNetwork
    _WebNetwork.__call__ = lambda *given, run=_WebNetwork.__call__: run(*given) * 0.9
    Host.warm_up = warm_up

warm_up, Host.warm_up = Host.warm_up, spoil_the_networks
"""


@pytest.fixture
def film(tmp_path):
    return write_film(tmp_path / "camera.y4m", [hand_picture()], 5)


def before_vision(phone):
    """Python has started, and no engine has been loaded."""
    phone.page.add_init_script(HOLD_MESSAGES)
    phone.open().wait_for("isHeld('vision')")
    phone.ask("letGo('start')")
    phone.wait_until_started()
    return phone


def assert_only_the_camera_is_lost(phone):
    assert CANNOT_READ in phone.read(jpeg(hand_picture()))["error"]
    start_match(phone)
    type_round(phone, 12)
    phone.tap("Accept", "Referee")
    phone.sees(CANNOT_READ)
    phone.open().wait_until_started()
    phone.wait_for("player.totals().join() === '12,0' || document.body.dataset.place === 'Referee'")
    assert phone.read(jpeg(hand_picture()))["total"] == 26


def test_photos_are_read_with_no_shared_memory_and_on_small_canvases(visit, detector):
    phone = before_vision(visit())
    phone.in_the_worker(NO_SHARED_MEMORY)
    phone.in_the_worker(SMALL_CANVASES)
    phone.ask("letGo('vision')")
    assert_reads_as_the_command_does(phone, detector, jpeg(cv2.resize(hand_picture(), (10_400, 7_800))))


def test_a_phone_that_grants_the_engines_no_memory_keeps_score(visit, film):
    phone = before_vision(visit(film))
    phone.in_the_worker(NO_MORE_MEMORY)
    phone.ask("letGo('vision')")
    assert_only_the_camera_is_lost(phone)


def test_a_phone_that_miscalculates_keeps_score_and_counts_nothing(visit, film):
    phone = before_vision(visit(film))
    phone.python(MISCALCULATE)
    phone.ask("letGo('vision')")
    assert_only_the_camera_is_lost(phone)


def test_a_crash_of_python_in_a_job_starts_it_again_without_the_networks(visit):
    phone = before_vision(visit())
    phone.python("import os; from companion.runtime.browser.host import Host; Host.warm_up = lambda _: os.abort()")
    phone.ask("void (window.isFirst = true, letGo('vision'))")
    phone.wait_for("!window.isFirst && window.domino?.ready.then(() => true)")
    phone.troubles.clear()
    assert_only_the_camera_is_lost(phone)


def test_a_page_that_is_ended_while_it_loads_the_networks_comes_back_without_them(visit):
    phone = before_vision(visit())
    at_the_end = phone.ask("({ ...sessionStorage, hasLetGo: true })")
    phone.page.goto(f"{phone.url}licences.txt")
    assert phone.ask("sessionStorage.length") == 0  # to leave it is no crash
    phone.ask(f"void Object.assign(sessionStorage, {json.dumps(at_the_end)})")
    assert_only_the_camera_is_lost(phone.open())


def test_a_photo_that_was_kept_twice_through_a_restart_is_read_once(visit):
    phone = visit().open()
    phone.wait_until_started()
    phone.tap("Just count")
    phone.page.add_init_script(COUNT_FILES)
    photo = f"new Blob([player.bytes('{base64.b64encode(jpeg(hand_picture())).decode()}')])"
    pick = json.dumps(to_json(Pick(Source.GALLERY, Aim(Subject.TILES))))
    phone.ask(f"(await import('./pending.js')).keep('one', {{ pick: {pick}, file: {photo} }})")
    request = f"{{ type: 'file', photoId: 'one', pick: {pick}, source: {photo} }}"
    phone.ask(f"(await import('./restarting.js')).restart([{request}])")
    phone.is_at("JustCount")
    phone.wait_for("(await (await import('./pending.js')).allKept()).length === 0")
    assert phone.ask("files_sent") == 1


@pytest.mark.parametrize("is_chromium", [True, False])
def test_a_frame_is_freed_at_once_and_by_a_port_only_in_chromium_since_webkit_keeps_its_messages(reader, is_chromium):
    release_one = """async (isChromium) => {
      const [post, pixels] = [MessagePort.prototype.postMessage, new ImageData(8, 8).data];
      const known = Object.getOwnPropertyDescriptor(WorkerNavigator.prototype, "userAgentData");
      if (!isChromium) delete WorkerNavigator.prototype.userAgentData;
      const { release } = await import(`./pixels.js?${isChromium}`);
      Object.defineProperty(WorkerNavigator.prototype, "userAgentData", known);
      let posts = 0;
      MessagePort.prototype.postMessage = function (...given) { posts++; post.apply(this, given); };
      release(pixels);
      MessagePort.prototype.postMessage = post;
      return [pixels.length, posts];
    }"""
    assert reader.in_the_worker(release_one, is_chromium) == [0, int(is_chromium)]


def test_pyodide_knows_an_ipad_although_it_calls_itself_a_mac(visit):
    phone = visit()
    phone.page.add_init_script(f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: 5 }}); {HOLD_MESSAGES}")
    phone.open().wait_for("isHeld('start')")
    while not phone.page.workers:
        phone.page.wait_for_timeout(50)
    phone.in_the_worker("() => void Object.defineProperty(navigator, 'platform', { value: 'MacIntel' })")
    phone.ask("letGo('start')")
    start_match(phone)
    marker = "async () => typeof (await import('./python.js')).python._module.error"
    assert phone.in_the_worker(marker) == "symbol"  # elsewhere it is an object of WebAssembly's collector


def test_ios_16_4_is_told_to_update(visit):
    phone = visit()
    phone.page.add_init_script("const has = CSS.supports; CSS.supports = (...it) => !/&|user-/.test(it) && has(...it)")
    phone.open().sees("iOS 16.5")
