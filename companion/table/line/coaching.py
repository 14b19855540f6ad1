"""Advice on the aim, and a picture with all but the line hidden."""

from collections.abc import Sequence
from statistics import median

from companion.game.reasons import Reason, because
from companion.referee.verdict import doubt_reason
from vision.arrays import Image
from vision.reading import DoubtKind, Reading
from vision.table.masking import masked

_SMALL_TILE = 30  # pixels across, under which readings begin to be doubted
_LITTLE_OF_THE_PICTURE = 0.45  # of its width and of its height

# What moving the phone can mend, the most pressing first.
_MENDED_BY_AIM = (DoubtKind.CUT_OFF, DoubtKind.GLARE, DoubtKind.TOO_SMALL, DoubtKind.BLURRED)


def coaching(reading: Reading) -> Reason | None:
    """How to move the phone for a better reading, if that would help."""
    if not reading.tiles:
        return None
    for kind in _MENDED_BY_AIM:
        for doubt in reading.doubts:
            if doubt.kind is kind:
                return doubt_reason(doubt)
    are_small = median(tile.half for tile in reading.tiles) < _SMALL_TILE
    is_far = are_small and _share_of_the_picture(reading) < _LITTLE_OF_THE_PICTURE
    return because("aim-closer") if is_far else None


def _share_of_the_picture(reading: Reading) -> float:
    """How much of its width the tiles span, or of its height if that is more."""
    xs = [x for tile in reading.tiles for x, _y in tile.corners]
    ys = [y for tile in reading.tiles for _x, y in tile.corners]
    width, height = reading.size
    return max((max(xs) - min(xs)) / width, (max(ys) - min(ys)) / height)


def masked_to_line(image: Image, reading: Reading, line: Sequence[int]) -> Image:
    outlines = [tile.outline * image.shape[1] / reading.size[0] for tile in reading.tiles]
    others = [outline for index, outline in enumerate(outlines) if index not in line]
    return masked(image, [outlines[index] for index in line], others)
