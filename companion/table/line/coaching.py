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
    if not reading.tiles:
        return None
    if doubt := next((doubt for kind in _MENDED_BY_AIM for doubt in reading.doubts if doubt.kind is kind), None):
        return doubt_reason(doubt)
    corners = [corner for tile in reading.tiles for corner in tile.corners]
    spans = [
        (max(along) - min(along)) / side for along, side in zip(zip(*corners, strict=True), reading.size, strict=True)
    ]
    is_far = median(tile.half for tile in reading.tiles) < _SMALL_TILE and max(spans) < _LITTLE_OF_THE_PICTURE
    return because("aim-closer") if is_far else None


def masked_to_line(image: Image, reading: Reading, line: Sequence[int]) -> Image:
    outlines = [tile.outline * image.shape[1] / reading.size[0] for tile in reading.tiles]
    others = [outline for index, outline in enumerate(outlines) if index not in line]
    return masked(image, [outlines[index] for index in line], others)
