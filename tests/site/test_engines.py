"""What makes the site quick must change no result: its kernels, a job's pauses, and Python's snapshot."""

import base64
import json

import numpy as np
import pytest

from companion.game import PRESETS, Setup
from companion.scorekeeper import Scorekeeper
from companion.storage import Store
from tests.scenes import ROOT, hand_picture
from tools.site.trials.scenes import jpeg, start_match, type_round
from vision.detection.networks.runtime import load_network, models_folder

pytestmark = pytest.mark.site
SHAPES = {
    "finder": (1, 3, 64, 96),
    "reader": (3, 3, 64, 112),
    "counter": (3, 3, 48, 48),
    "posture": (3, 3, 48, 48),
    "inspector": (2, 4, 64, 64),
    "tile_score": (3, 29, 1, 1),
    "choice_score": (3, 32, 1, 1),
}
RUN = """
import json, numpy as np
from vision.detection.networks.runtime import load_network, models_folder
batch = np.random.default_rng(1).normal(size={shape}).astype(np.float32)
json.dumps(load_network(models_folder(), "{name}", None, 1)(batch).tolist())
"""
READ_UNTIL_LET_GO = """
import cv2, numpy as np
from vision import Detector

held = {"has begun": False, "is let go": False}
def read_slowly(*given, read=Detector.load_and_read):
    held["has begun"] = True
    while not held["is let go"]:
        cv2.flip(np.zeros((2, 2), np.uint8), 0)
    return read(*given)
Detector.load_and_read = read_slowly
"""
SNAPSHOT = "(await caches.match('snapshot'))"
IS_FROM_A_SNAPSHOT = "async () => Boolean((await import('./python.js')).python._api.config._loadSnapshot)"


@pytest.mark.parametrize("name", sorted(path.stem for path in (ROOT / "models").glob("*.onnx")))
def test_each_network_gives_what_it_does_under_onnxruntime(reader, name):
    batch = np.random.default_rng(1).normal(size=SHAPES[name]).astype(np.float32)
    here = load_network(models_folder(), name, None, 1)(batch)
    there = np.array(json.loads(reader.python(RUN.format(name=name, shape=SHAPES[name]))))
    assert there.shape == here.shape
    assert np.abs(there - here).max() < 0.005 * np.abs(here).max()


def hold_a_reading(phone):
    photo = base64.b64encode(jpeg(hand_picture())).decode()
    phone.read(b"")
    phone.python(READ_UNTIL_LET_GO)
    phone.ask(f"void (window.reading = domino.read(new Blob([player.bytes('{photo}')])))")
    while not phone.python("held['has begun']"):
        phone.page.wait_for_timeout(20)


def test_a_round_is_accepted_and_kept_while_a_photo_is_being_read(visit):
    phone = visit().open()
    start_match(phone)
    hold_a_reading(phone)
    type_round(phone, 12)
    phone.tap("Accept")
    phone.has_totals(12, 0)
    phone.python("held['is let go'] = True")
    assert phone.ask("reading")["total"] == 26
    phone.open().wait_until_started()
    assert phone.totals == [12, 0]


def test_a_restore_waits_until_the_photo_has_been_read(visit, tmp_path):
    with Store(tmp_path / "other") as store:
        Scorekeeper.start(store, Setup(PRESETS["block"], ("Ana", "Beto")))
        backup = store.as_bytes()
    phone = visit().open()
    phone.tap("Settings", "Restore")
    phone.choose("From a file", backup)
    phone.sees("Restore this backup?")
    hold_a_reading(phone)
    phone.ask("void (window.restoring = player.tap('Restore'))")
    phone.page.wait_for_timeout(300)
    assert "Restore this backup?" in phone.text
    phone.python("held['is let go'] = True")
    assert phone.ask("reading")["total"] == 26
    phone.ask("restoring")
    phone.sees("Ana")


def test_a_later_start_is_from_a_snapshot_unless_that_is_spoiled_or_of_another_language(visit):
    with visit() as phone:
        start_match(phone.open())
        phone.wait_for(f"Boolean({SNAPSHOT})")
        phone.open().wait_until_started()
        assert phone.in_the_worker(IS_FROM_A_SNAPSHOT)
        spoiled = f"new Response(new Uint8Array(1e6), {{ headers: {SNAPSHOT}.headers }})"
        phone.ask(f"(await caches.open((await caches.keys())[0])).put('snapshot', {spoiled})")
        phone.open().sees("Start again")
        phone.ask("player.control('Start again').click()")
        phone.wait_for(f"(await {SNAPSHOT}?.blob())?.size > 1e6")
        phone.wait_until_started()
        assert phone.totals == [0, 0]
    phone = visit(locale="es-MX").open()
    phone.wait_until_started()
    assert not phone.in_the_worker(IS_FROM_A_SNAPSHOT)
    assert phone.python("import os; os.environ['LANGUAGE']") == "es-MX"
