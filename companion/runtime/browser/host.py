"""The runtime as worker/worker.js sees it: messages from the page go in, and what the page is to show comes out."""

import gc
import json
import logging
import sys
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.game.reasons import Refusal
from companion.i18n import say
from companion.runtime.browser.canvas import BrowserCanvas
from companion.runtime.browser.loop import WorkerLoop
from companion.runtime.browser.photos import BrowserPhoto
from companion.runtime.loop import reason_for
from companion.runtime.pictures import pictures_in
from companion.runtime.runtime import Runtime
from companion.table.actors import HOST
from companion.table.pictures import Picture
from companion.views.blocks import View
from companion.views.device import AddFromBackup, InstallBackup
from companion.views.wire import pick_from_json, tap_from_json, view_to_json

if TYPE_CHECKING:
    from vision import Detector, Reading

_FRAMES_KEPT = 3  # the page asks for a frame's picture while the next is being made
_SLOW_IMPORTS = ("numpy", "cv2", "vision.detection.detector")


class Host:
    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self._detector: Detector | None = None
        self._frames = deque[Picture](maxlen=_FRAMES_KEPT)
        self._warming = self._warm_up_steps()
        self._has_vision = True
        self.is_warming = True
        self.open()

    def open(self) -> None:
        self.loop = WorkerLoop(self._explain)
        self._runtime = Runtime(self._folder, self.loop, detector=self._detector)
        self._runtime.new_canvas = BrowserCanvas
        self._runtime.facts = replace(self._runtime.facts, may_be_cleared=True)
        self._runtime.arrive(HOST)
        self._shown: View | None = None
        self._saved = self._records()

    def abandon(self) -> None:
        """Lets go of the files, which are about to be taken back to the last commit. No job is finished."""
        if club := self._runtime.club:
            club.clubhouse.store.close()

    def warm_up(self) -> None:
        """One step, so that a tap can be taken between two."""
        try:
            self.is_warming = next(self._warming, False)
        except Exception as error:
            logging.getLogger("domino").warning("the networks cannot be used: %r", error)
            self.do_without_vision()

    def do_without_vision(self) -> None:
        """Until the next start. Scores are kept as ever, and each job that needs a network is refused."""
        self._has_vision = self.is_warming = False
        # Even networks that would load are not to be trusted. None here makes an import fail.
        sys.modules["worker_networks"] = None  # type: ignore[assignment]

    @staticmethod
    def waits_for_the_job(kind: str, details: str) -> bool:
        """Whether a message cannot be taken in a job's pause. A restore closes the store, after finishing every job."""
        try:
            tap = tap_from_json(json.loads(details)["tap"]) if kind == "tap" else ()
        except Refusal:
            return False
        return any(isinstance(command, AddFromBackup | InstallBackup) for command in tap)

    def take(self, kind: str, details: str, given: Any) -> None:
        """`given` is the bytes of a backup, or what worker/decoding.js has made of a picture."""
        runtime, sent = self._runtime, json.loads(details)
        try:
            match kind:
                case "tap":
                    entry = sent.get("entry")
                    runtime.tap(HOST, tap_from_json(sent["tap"]), tuple(entry) if isinstance(entry, list) else entry)
                case "backup":
                    runtime.take_file(HOST, pick_from_json(sent["pick"]), given.to_bytes())
                case "file" if sent["pick"]:
                    runtime.take_file(HOST, pick_from_json(sent["pick"]), BrowserPhoto(given))
                case "file":
                    runtime.drop_file(HOST, BrowserPhoto(given))
                case "frame":
                    runtime.take_frame(HOST, BrowserPhoto(given))
                case "still":
                    runtime.take_still(HOST, BrowserPhoto(given))
                case "camera":
                    runtime.report_camera(HOST, sent["hasTorch"], sent.get("failure"))
                case "visibility" if sent["isHidden"]:
                    runtime.pause()
                case "visibility":
                    runtime.resume()
        except Exception as error:
            runtime.report(HOST, error)

    def read(self, decoded: Any, answer: Callable[[str], object]) -> None:
        """For `window.domino.read`."""

        def done(reading: "Reading") -> None:
            answer(json.dumps(self._runtime.vision.load().reading_json(reading)))

        def failed(error: Exception) -> None:
            answer(json.dumps({"error": say(reason_for(error))}))

        self._runtime.read(BrowserPhoto(decoded), done, failed)

    def news(self) -> dict[str, Any]:
        """Since the last call. `view` is JSON, and empty if it has not changed."""
        view = self._runtime.view(HOST)
        records = self._records()
        is_new = view != self._shown
        has_played = records != self._saved
        self._shown, self._saved = view, records
        self._frames.extend(each for each in pictures_in(view) if each.pixels is not None and each not in self._frames)
        return {
            "view": json.dumps(view_to_json(view)) if is_new else "",
            "deliveries": [{"type": type(each).__name__, **vars(each)} for each in self._runtime.deliveries(HOST)],
            "hasPlayed": has_played,
            "hasMatchInHand": self._has_match_in_hand(),
        }

    def picture(self, key: str) -> bytes | tuple[int, int, int] | None:
        """A JPEG; or a frame, as the address, width and height of its pixels, which saves encoding it."""
        pixels = next((frame.pixels for frame in self._frames if frame.key == key), None)
        if pixels is None or not pixels.flags.c_contiguous:
            return self._runtime.jpeg(HOST, key)
        return pixels.__array_interface__["data"][0], pixels.shape[1], pixels.shape[0]

    def _explain(self, error: Exception) -> Exception:
        return error if self._has_vision or isinstance(error, Refusal) else Refusal("no-vision")

    def _records(self) -> object:
        """It differs once anything but a device's settings has been written, or a backup has replaced the store."""
        club = self._runtime.club
        return club and (club, club.clubhouse.writes_of_play)

    def _has_match_in_hand(self) -> bool:
        """One that was begun days ago counts too, if it is on the screen again."""
        club = self._runtime.club
        if club is None:
            return False
        showing = club.audience.session(HOST.id).match
        return self._runtime.has_match_in_hand or any(match.id == showing for match in club.state.history.unfinished)

    def _warm_up_steps(self) -> Iterator[bool]:
        for name in _SLOW_IMPORTS:
            import_module(name)
            yield True
        import_module("companion.runtime.browser.proof").check_the_arithmetic()
        yield True
        self._runtime.vision.load()
        yield True
        self._detector = self._runtime.detector
        gc.freeze()  # or every full collection walks through all that was imported
