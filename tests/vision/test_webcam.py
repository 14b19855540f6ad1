"""Against stand-ins: no camera of macOS or Windows has been tried."""

import sys
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import pytest

from companion.game.reasons import because
from companion.i18n.advice import camera_advice
from vision.capture import permission, webcam
from vision.capture.sources import Frame, FrameSource, SourceError, SourceTrouble
from vision.capture.webcam import KeptOpen, Webcam, camera_names


class SlowCamera(FrameSource):
    def __init__(self):
        self.openings, self.is_open, self.frames, self.is_unplugged = 0, False, 0, False

    def open(self):
        self.openings, self.is_open, self.is_unplugged = self.openings + 1, True, False

    def read(self):
        if self.is_unplugged:
            raise SourceError(SourceTrouble.LOST)
        self.frames += 1
        return Frame(None, self.frames)

    def close(self):
        self.is_open = False


def trouble_on(system):
    with pytest.raises(SourceError) as error:
        Webcam(0, system).open()
    return error.value.kind


@pytest.mark.parametrize(("status", "trouble", "questions"), [(0, "asking", 1), (1, "refused", 0), (2, "refused", 0)])
def test_macos_tells_a_refused_camera_from_a_missing_one(monkeypatch, status, trouble, questions):
    asked = []
    device = SimpleNamespace(
        authorizationStatusForMediaType_=lambda _kind: status,
        requestAccessForMediaType_completionHandler_=lambda kind, _done: asked.append(kind),
    )
    monkeypatch.setitem(sys.modules, "AVFoundation", SimpleNamespace(AVCaptureDevice=device))
    assert (trouble_on("darwin"), len(asked)) == (trouble, questions)
    assert "Privacy & Security" in camera_advice(because("source-refused"), "darwin")


def test_a_privacy_switch_of_windows_is_a_refusal(monkeypatch):
    monkeypatch.setattr(permission, "windows_consents", lambda: ["Allow", "Allow", "Deny"])
    assert trouble_on("win32") == "refused"


def test_two_cameras_of_one_make_have_two_names(monkeypatch):
    found = [SimpleNamespace(index=index, name=name) for index, name in ((4, "C920"), (0, "Built-in"), (2, "C920"))]
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", lambda _backend: found)
    assert camera_names() == {0: "Built-in", 2: "C920", 4: "C920 (2)"}


@pytest.mark.parametrize("system", ["win32", "darwin", "linux"])
def test_a_camera_is_opened_by_the_backend_that_numbered_it(monkeypatch, system):
    listed, opened = [], []
    device = SimpleNamespace(open=lambda *arguments: opened.append(arguments), release=lambda: None)
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", lambda backend: listed.append(backend) or [])
    monkeypatch.setattr(webcam, "obstacle", lambda *_: None)
    monkeypatch.setattr(cv2, "VideoCapture", lambda: device)
    assert trouble_on(system) == "missing"
    assert opened == [(0, *listed)] and listed != [cv2.CAP_ANY]


def test_a_kept_camera_opens_once_and_drops_the_frames_that_waited():
    kept = KeptOpen(camera := SlowCamera(), 60)
    for _screen in range(2):
        kept.open()
        frame = kept.read()
        kept.close()
    assert (camera.openings, camera.is_open, frame.time > 5) == (1, True, True)
    kept.release()
    assert not camera.is_open


def test_a_kept_camera_that_was_unplugged_is_opened_again():
    kept = KeptOpen(camera := SlowCamera(), 60)
    kept.open()
    kept.close()
    camera.is_unplugged = True
    with pytest.raises(SourceError):
        kept.open()
    kept.close()
    kept.open()
    assert camera.openings == 2
