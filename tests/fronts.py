"""A front with no window, as the tests of the flows use it."""

import threading
import time
from functools import cache

from companion.flows.companion import Companion
from companion.flows.worker import Worker
from companion.game import PRESETS, Setup
from companion.storage import Store
from companion.storage.settings import CameraKind
from tests.scenes import perfect_reading, save
from vision.synthetic.camera import Camera
from vision.synthetic.stage import Stage
from vision.tracking.sight import Sight

CAMERA = Camera(480, 270, 18, 25, distance=40)
_STAGE = Stage(CAMERA)


class FakePlatform:
    has_streams, has_permissions = True, False

    def __init__(self):
        self.alarms, self.files, self.shared, self.spoken, self.source = 0, {}, [], [], None

    def camera(self, number):
        return self.source

    def release_cameras(self):
        pass

    def forget_picked(self, path):
        pass

    def alarm(self):
        self.alarms += 1

    def save_file(self, name, mime_type, data, done):
        self.files[name] = data

    def share_picture(self, name, png, done):
        self.files[name] = png

    def speak(self, text, language):
        self.spoken.append(text)

    def has_voice(self, language):
        return language == "en"

    def share(self, text, done):
        self.shared.append(text)

    def allow_asking_again(self):
        pass


@cache
def _picture(pieces):
    return _STAGE.picture(pieces).image


class Front:
    def __init__(self, folder, detector):
        self._folder, self._detector, self._woken = folder, detector, threading.Event()
        self.platform, self.told = FakePlatform(), []
        self._open()

    def _open(self):
        worker = Worker(self._woken.set)
        worker.detector = self._detector
        self.flows = Companion(Store(self._folder), worker, self.platform)
        self.flows.told.connect(self.told.append)

    def restart(self):
        self.flows.close()
        self._open()

    def start(self, preset="color-dot", players=("N", "S"), **settings):
        return self.flows.start_match(Setup(PRESETS[preset].with_settings(settings), players))

    @property
    def playing(self):
        return self.flows.playing()

    @property
    def watching(self):
        return self.playing.watching

    @property
    def keeper(self):
        return self.playing.keeper

    @property
    def line(self):
        return [str(play.tile) for play in self.keeper.plays.values()]

    def show(self, pieces, read_as=None):
        """One settled view for the live referee, read without fault, or as `read_as`."""
        image = _picture(tuple(pieces))
        self.watching.see(Sight.of(perfect_reading(pieces if read_as is None else read_as, CAMERA), image), image)

    def wait(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, self.told
            self._woken.wait(0.05)
            self._woken.clear()
            self.flows.worker.run_posted()

    def shoot(self, shooting, image):
        """Points the camera at a picture, and waits for the shot."""
        self.flows.choose_camera(CameraKind.FILE, str(save(self._folder / "shot.png", image)))
        taken = []
        shooting.taken.connect(lambda: taken.append(True))
        shooting.start()
        self.wait(lambda: taken)
