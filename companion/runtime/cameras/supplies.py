"""Where a camera's frames come from, unless a page sends them. These run among the loop's jobs."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path
from typing import Protocol

from companion.club.members import CameraChoice, CameraKind
from companion.game.choices import Direction, Stuck
from companion.game.reasons import Reason, because
from companion.game.rounds.round import Round
from companion.game.tiles import full_set
from companion.runtime.loop import reason_for
from companion.runtime.platforms.protocol import Platform
from vision.arrays import Image
from vision.capture.feed import Feed
from vision.capture.sources import Frame, FrameSource, SourceError, Stream, file_source
from vision.synthetic.laying.games import Deal, TrainGame

_STILL_SECONDS = 8
_FRAME_WAIT = 0.02  # seconds for which a silent camera may hold up the other jobs


class Supply(Protocol):
    @property
    def source(self) -> FrameSource: ...

    @property
    def is_spent(self) -> bool: ...

    def take(self) -> Frame | Reason | None:
        """The next frame, or what went wrong."""

    def pause(self, now: float) -> float:
        """The seconds until it is worth asking again."""

    def sharp_still(self) -> Image | None: ...

    def set_torch(self, is_on: bool) -> None: ...

    def close(self) -> None: ...


class Fed:
    """A device or a file, read on a thread of its own."""

    def __init__(self, source: FrameSource, after: "Fed | None") -> None:
        """It waits for `after`, which may still hold the same camera."""
        self.source = source
        self.feed: Feed = Feed(source, after.feed if after else None)

    @property
    def is_spent(self) -> bool:
        return self.feed.is_spent

    def take(self) -> Frame | Reason | None:
        item = self.feed.take(_FRAME_WAIT)
        if isinstance(item, SourceError):
            return because(f"source-{item.kind}")
        return reason_for(item) if isinstance(item, Exception) else item

    def pause(self, now: float) -> float:
        return 0

    def sharp_still(self) -> Image | None:
        try:
            return self.feed.ask(self.source.sharp_still).result(_STILL_SECONDS) if self.source.is_live else None
        except (TimeoutError, CancelledError):
            return None

    def set_torch(self, is_on: bool) -> None:
        self.feed.ask(partial(self.source.set_torch, is_on))

    def close(self) -> None:
        self.feed.close()


class Paced:
    """A source that never blocks, such as the demo table. It needs no thread, so it also runs in a browser."""

    def __init__(self, source: FrameSource) -> None:
        self.source, self.is_spent = source, False
        self._time = 0.0
        self._began: float | None = None
        source.open()

    def take(self) -> Frame | None:
        frame = self.source.read()
        self.is_spent = frame is None
        if frame:
            self._time = frame.time
        return frame

    def pause(self, now: float) -> float:
        # A slow device plays it more slowly, and never hurries to catch up.
        self._began = max(now - self._time, self._began or 0)
        return self._began + self._time - now

    def sharp_still(self) -> None: ...

    def set_torch(self, is_on: bool) -> None: ...

    def close(self) -> None: ...


def chosen_source(platform: Platform, chosen: CameraChoice) -> FrameSource:
    openers: dict[CameraKind, Callable[[], FrameSource]] = {
        CameraKind.WEBCAM: lambda: platform.camera(int(chosen.value)),
        CameraKind.STREAM: lambda: Stream(str(chosen.value)),
        CameraKind.FILE: lambda: file_source(Path(str(chosen.value))),
    }
    return openers[chosen.kind]()


def demo_game(state: Round | None) -> tuple[Deal, TrainGame | None]:
    """What the demo table needs to know. Its plain line is always of a double-six set."""
    if state is None:
        return Deal(), None
    rules, engine = state.rules, state.opening_tile
    players = len(state.setup.order)
    size = min(state.setup.hand_size, len(full_set(6)) // players)
    deal = Deal(players, size, rules.stuck != Stuck.PASS, rules.direction == Direction.LEFT)
    has_trains = engine is not None and rules.shape.has_engine
    return deal, TrainGame(rules.highest, engine.high, not rules.shape.has_owners) if engine and has_trains else None
