"""Waits for a scene to hold still before its photo is taken."""

from collections import Counter

from vision.reading import DoubtKind, Reading

_LEAST_FRAMES = 3
_DOUBTFUL_SECONDS = 2.5
_UNSTEADY = (DoubtKind.CUT_OFF, DoubtKind.BLURRED)  # a tile with such a flaw shows that the phone is still being aimed


class Shutter:
    """Takes the shot by itself once frames in a row show the same tiles; a doubtful scene must hold for longer."""

    def __init__(self, steady_seconds: float = 0.6) -> None:
        self._steady_seconds = steady_seconds
        self._tiles: Counter[tuple[int, int]] = Counter()
        self._steady_since = 0.0
        self._steady_frames = 0

    def is_due(self, reading: Reading, time: float) -> bool:
        """Takes the next frame's reading, and says whether to take the photo now."""
        tiles = Counter(tile.key for tile in reading.tiles)
        is_being_aimed = any(doubt.tiles and doubt.kind in _UNSTEADY for doubt in reading.doubts)
        if not tiles or tiles != self._tiles or is_being_aimed:
            self._tiles = tiles
            self._steady_since = time
            self._steady_frames = 0
        self._steady_frames += 1
        wait = self._steady_seconds if reading.sure else _DOUBTFUL_SECONDS
        return self._steady_frames >= _LEAST_FRAMES and time - self._steady_since >= wait
