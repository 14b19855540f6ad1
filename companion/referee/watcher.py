"""Frames in, moves out: reads when the table is still, and lets several frames vote."""

from companion.game.rules import Rules
from companion.referee.follower import Follower, LineEvent
from vision.arrays import Image
from vision.detection.detector import Detector
from vision.reading import Reading
from vision.table.masking import masked
from vision.tracking.motion import MotionGate
from vision.tracking.votes import FRAMES, consensus

_VOTE_SECONDS = 0.05  # between the frames that vote


class Watcher:
    def __init__(self, detector: Detector, rules: Rules, highest: int | None = None) -> None:
        self.follower = Follower(rules)
        self.views = 0  # how many settled views there have been
        self._detector, self._highest = detector, highest
        self._gate = MotionGate()
        self._votes: list[Reading] = []
        self._voted_at = -1.0
        self._last: tuple[Reading, Image] | None = None

    def reread(self) -> None:
        """Forget the line, and take the next settled view as it is."""
        self.follower.forget()
        self._gate.forget()
        self._votes.clear()

    def feed(self, image: Image, time: float) -> list[LineEvent]:
        if not self._gate.wants(image, time):
            self._votes.clear()
            return []
        if 0 <= time - self._voted_at < _VOTE_SECONDS:
            return []
        self._voted_at = time
        self._votes.append(self._detector.read_image(image, self._highest))
        if len(self._votes) < FRAMES:
            return []
        reading, self._votes = consensus(self._votes), []
        self._gate.mark_read()
        self._gate.rest(time)
        events = self.see(reading, image)
        # With none of the line in view it may be anywhere, or a new one may start.
        is_found = len(self.follower.visible) > 1
        self._gate.watch([laid.seen.outline for laid in self.follower.line.tiles if is_found], image.shape[1])
        return events

    def see(self, reading: Reading, image: Image) -> list[LineEvent]:
        """Take one reading as a settled view."""
        self._last = (reading, image)
        self.views += 1
        return self.follower.see(reading, image)

    def picture(self) -> Image | None:
        """The last settled view, with nothing but the line left in it."""
        if self._last is None:
            return None
        reading, image = self._last
        scale, shown = image.shape[1] / reading.size[0], set(self.follower.visible.values())
        outlines = [tile.outline * scale for tile in reading.tiles]
        others = [outline for index, outline in enumerate(outlines) if index not in shown]
        return masked(image, [outlines[index] for index in shown], others)
