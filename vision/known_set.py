"""The set in hand: what its tiles look like, and which colour means which number.

Colour only rules values out, and only on a half that is in doubt. So a set with pips of one colour gains nothing and
loses nothing.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Floats
from vision.reading import DoubtKind, Reading, SeenTile

Sample = tuple[int, tuple[float, ...]]  # a half's value, and the blue, green and red of its face and of its marks

_MOST_SAMPLES = 6  # of each value; the latest are kept, so that it follows the evening's light
_OTHER_INK = 0.22  # the distance between two unit vectors, about 13 degrees, beyond which two inks differ
_OTHER_BODY = 0.06  # the distance between two hues, beyond which a tile is of another set
_RULED_OUT = 0.01  # the odds factor of a value whose pips have another colour
_CLEAR_HALF = 0.95  # the chance of a value, above which colour cannot rule it out
_LEAST_SEEN = 0.1  # the chance that the networks must have given to a value, for colour to choose it
_SETTLED = 0.98  # the confidence that a tile must reach with its colours weighed
_BLACK = 15  # levels added to a colour, so that the noise in a dark one has no hue
_ANSWERED_BY_COLOUR = (DoubtKind.UNCLEAR, DoubtKind.GLARE)


@dataclass(frozen=True)
class KnownSet:
    """The colours of the halves that people have accepted in this match."""

    samples: tuple[Sample, ...] = ()

    def learn(self, accepted: Iterable[Sample]) -> "KnownSet":
        """The set as it is known once people have accepted the values of these halves."""
        by_value: dict[int, list[Sample]] = {}
        for value, colours in (*self.samples, *accepted):
            by_value.setdefault(value, []).append((value, colours))
        latest = []
        for value in sorted(by_value):
            latest += by_value[value][-_MOST_SAMPLES:]
        return KnownSet(tuple(latest))

    def settle(self, reading: Reading) -> Reading:
        """The reading, less the doubts about pips that their colour answers."""
        if not self.samples or all(tile.sure for tile in reading.tiles):
            return reading
        if self._is_contradicted_by(reading):
            return reading
        tiles = list(reading.tiles)
        doubts = list(reading.doubts)
        for index, tile in enumerate(reading.tiles):
            flaw = reading.flaw(index)
            if flaw is None or flaw.kind not in _ANSWERED_BY_COLOUR:
                continue
            settled = self._settled(tile)
            taken = {other.key for other in tiles if other is not tile}
            if settled and settled.key not in taken:
                tiles[index] = settled
                doubts.remove(flaw)
        return replace(reading, tiles=tuple(tiles), doubts=tuple(doubts))

    @property
    def _values_with_ink(self) -> set[int]:
        """The values whose colour is known. A blank has none."""
        return {value for value, _ in self.samples if value}

    def _is_contradicted_by(self, reading: Reading) -> bool:
        """Whether a sure half has the wrong colours for its value, as in another set or another light."""
        sure_halves = (half for tile in reading.tiles if tile.sure for half in samples_of(tile))
        return any(value in self._values_with_ink - self._values_in(colours) for value, colours in sure_halves)

    def _values_in(self, colours: tuple[float, ...]) -> set[int]:
        """The values that have been seen in these colours."""
        known = np.reshape([each for _, each in self.samples], (-1, 2, 3))  # samples x (face, marks) x BGR
        seen = np.reshape(colours, (2, 3))
        has_the_body = np.linalg.norm(hue(known[:, 0]) - hue(seen[0]), axis=1).min() < _OTHER_BODY
        if not has_the_body:
            return set()
        has_the_ink = np.linalg.norm(_ink(known) - _ink(seen), axis=1) < _OTHER_INK
        alike = {value for (value, _), is_alike in zip(self.samples, has_the_ink, strict=True) if is_alike}
        return alike & self._values_with_ink

    def _settled(self, tile: SeenTile) -> SeenTile | None:
        """The tile made sure by its colours, or None if they are not enough."""
        if tile.chances is None or tile.colours is None:
            return None
        chances = tile.chances.copy()  # 2 halves x values
        for half, (value, colours) in enumerate(samples_of(tile)):
            alike = self._values_in(colours)
            ruled_out = self._values_with_ink - alike
            if chances[half, value] > _CLEAR_HALF:
                ruled_out.discard(value)
            weighed = chances[half].copy()
            weighed[sorted(ruled_out)] *= _RULED_OUT
            # A value must not win merely because its colour has never been seen.
            if weighed.argmax() in alike:
                chances[half] = weighed / weighed.sum()
        first, second = chances.argmax(1).tolist()
        confidence = float(chances.max(1).prod()) * tile.presence
        least_seen = min(tile.chances[0, first], tile.chances[1, second])
        if confidence < _SETTLED or least_seen < _LEAST_SEEN:
            return None
        return replace(tile, pips=(first, second), chances=chances, confidence=confidence, sure=True, rival=None)


def samples_of(tile: SeenTile) -> tuple[Sample, ...]:
    """The samples of a tile's two halves. A tile that was typed in has none."""
    if tile.colours is None:
        return ()
    by_half = np.rint(tile.colours).reshape(2, 6).tolist()
    return tuple((value, tuple(colours)) for value, colours in zip(tile.pips, by_half, strict=True))


def hue(colours: Floats) -> Floats:
    """Each channel's share of a colour's light."""
    lifted = colours + _BLACK
    return np.asarray(lifted / lifted.sum(-1, keepdims=True))


def _ink(colours: Floats) -> Floats:
    """Which light the pips take away, as a direction: a lamp's colour, a shadow and a veil of glare leave it alone."""
    face = colours[..., 0, :] + _BLACK
    marks = colours[..., 1, :] + _BLACK
    taken = 1 - marks / face
    return np.asarray(taken / np.linalg.norm(taken, axis=-1, keepdims=True).clip(1e-6))
