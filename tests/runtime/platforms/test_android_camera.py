import time

import cv2
import numpy as np
import pytest

from companion.runtime.platforms.android import pixels
from companion.runtime.platforms.android.camera import Abilities, BackCamera
from tests.scenes import HAND, hand_picture, keys
from vision.capture.feed import Feed
from vision.capture.sources import Frame, SourceError
from vision.synthetic.rendering.camera import Pinhole


def to_nv21(image):
    """From the JFIF formulas, and without OpenCV's conversion."""
    blue, green, red = np.moveaxis(image.astype(float), 2, 0)
    luma = 0.299 * red + 0.587 * green + 0.114 * blue
    chroma = np.stack([(red - luma) / 1.402, (blue - luma) / 1.772], -1)[::2, ::2] + 128
    return b"".join(np.clip(np.rint(plane), 0, 255).astype(np.uint8).tobytes() for plane in (luma, chroma))


class FakeDevice:
    def __init__(self, is_allowed=True, grants=False):
        self.is_allowed, self.grants, self.is_busy, self.has_camera = is_allowed, grants, False, True
        self.scene, self.rotation = np.full((960, 1280, 3), 50, np.uint8), 1
        self.is_open, self.asked, self.flash, self.is_previewing = False, 0, None, False

    def has_permission(self):
        return self.is_allowed

    def ask_permission(self, answered):
        self.asked, self.is_allowed = self.asked + 1, self.grants
        answered()

    def display_rotation(self):
        return self.rotation

    def open(self, failed):
        if self.is_busy or self.is_open:
            raise OSError("Fail to connect to camera service")
        self.is_open, self.failed = self.has_camera, failed
        sizes = [(640, 480), (1280, 720), (1280, 960), (1920, 1080)]
        stills = [(1920, 1080), (4000, 3000), (8000, 6000)]
        return (
            Abilities(90, sizes, stills, ["auto", "continuous-picture"], ["off", "torch"]) if self.has_camera else None
        )

    def start(self, preview, still, focus):
        self.settings, self.is_previewing = (preview, still, focus), True

    def request_frame(self, deliver):
        if self.is_previewing:
            deliver(to_nv21(self.scene))

    def request_still(self, deliver):
        self.is_previewing = False
        deliver(cv2.imencode(".jpg", cv2.resize(self.scene, self.settings[1]))[1].tobytes())

    def resume_preview(self):
        self.is_previewing = True

    def set_flash(self, mode):
        self.flash = mode

    def release(self):
        self.is_open = self.is_previewing = False


def next_of(feed, kind):
    deadline = time.monotonic() + 30
    while not isinstance(item := feed.take(), kind):
        assert time.monotonic() < deadline
    return item


def test_nv21_keeps_colours_and_the_brightest_whites(detector):
    image = hand_picture()
    image[:20, :20], image[:20, 20:40], image[:20, 40:60] = (0, 0, 255), (255, 0, 0), 245
    converted = pixels.from_nv21(to_nv21(image), (800, 600))
    assert np.abs(converted[10, [10, 30, 50]].astype(int) - image[10, [10, 30, 50]]).max() <= 2
    assert keys(detector.read_image(converted).tiles) == keys(HAND)


# Android's own table for a back camera: the clockwise degrees that make its picture upright.
@pytest.mark.parametrize(
    ("sensor", "needed"), [(90, (90, 0, 270, 180)), (270, (270, 180, 90, 0)), (0, (0, 270, 180, 90))]
)
@pytest.mark.parametrize("rotation", range(4))
def test_frames_are_upright_in_all_four_rotations(sensor, needed, rotation):
    scene = hand_picture(camera=Pinhole(80, 60, 7))
    assert np.array_equal(pixels.upright(np.rot90(scene, needed[rotation] // 90).copy(), sensor, rotation), scene)


def test_it_focuses_lights_and_takes_a_sharper_still_then_goes_on():
    camera = BackCamera(device := FakeDevice())
    camera.open()
    camera.set_torch(True)
    assert (device.settings, device.flash, camera.has_torch) == (
        ((1280, 960), (4000, 3000), "continuous-picture"),
        "torch",
        True,
    )
    device.rotation = 0
    assert (camera.sharp_still().shape, camera.read().image.shape) == ((4000, 3000, 3), (1280, 960, 3))


def test_permission_is_asked_once_and_again_only_on_request():
    camera = BackCamera(device := FakeDevice(is_allowed=False))
    for _ in range(2):
        with pytest.raises(SourceError, match="refused"):
            camera.open()
    assert (device.asked, device.is_open) == (1, False)
    camera.may_ask = device.grants = True
    camera.open()
    assert (device.asked, device.is_open) == (2, True)


@pytest.mark.parametrize(("state", "kind"), [({"is_busy": True}, "busy"), ({"has_camera": False}, "missing")])
def test_a_camera_that_cannot_open_says_why(state, kind):
    vars(device := FakeDevice()).update(state)
    with pytest.raises(SourceError, match=kind):
        BackCamera(device).open()


def test_a_pause_releases_it_and_a_resume_brings_only_fresh_frames():
    camera = BackCamera(device := FakeDevice())
    first = Feed(camera)
    assert next_of(first, Frame).image.mean() == 50
    first.close()
    device.scene = np.full_like(device.scene, 200)
    second = Feed(camera, after=first)
    assert second.take(30).image.mean() == 200
    second.close()
    second.wait_until_released()
    assert not device.is_open


def test_an_evicted_camera_is_reported_and_reopened():
    feed = Feed(BackCamera(device := FakeDevice()))
    next_of(feed, Frame)
    device.failed()
    assert next_of(feed, SourceError).kind == "lost"
    assert next_of(feed, Frame).image.shape == (960, 1280, 3)
    feed.close()
