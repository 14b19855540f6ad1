"""What the table has once said to be no tile, such as the tin or a pattern in the cloth, is not asked about again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.referee.ending.tabletop import Tabletop
from vision.reading import DoubtKind, Point, Reading, SeenTile
from vision.table.masking import from_jpeg
from vision.tracking.swatches import is_among, swatch

_SURELY_A_TILE = 0.97


@dataclass(frozen=True)
class Sifted:
    reading: Reading
    swatches: dict[Point, str]  # of each thing that is still in doubt, by its place


def sifted(reading: Reading, jpeg: bytes, dismissed: Sequence[str]) -> Sifted:
    """The reading without the doubtful things that look like one of the `dismissed` swatches."""
    spots = [doubt.at for doubt in reading.doubts if doubt.at]
    repeated = {index for doubt in reading.doubts if doubt.kind is DoubtKind.REPEATED for index in doubt.tiles}
    doubted = [tile.center for index, tile in enumerate(reading.tiles) if index in repeated or _may_be_no_tile(tile)]
    places = (*spots, *doubted)
    true_tiles = np.array([tile.corners for tile in reading.tiles if tile.center not in doubted])  # (tiles, 4, 2)
    image = from_jpeg(jpeg) if places and len(true_tiles) else None
    if image is None:
        return Sifted(reading, {})
    view = Tabletop(reading).view
    zoom = reading.size[0] / image.shape[1]
    swatches = {place: swatch(image, zoom, view, np.array(place), true_tiles) for place in places}
    no_tiles = {place for place, each in swatches.items() if is_among(each, dismissed)}
    kept = reading.only(index for index, tile in enumerate(reading.tiles) if tile.center not in no_tiles)
    of_tiles = [doubt for doubt in kept.doubts if doubt.at is None]
    of_places = [doubt for doubt in reading.doubts if doubt.at and doubt.at not in no_tiles]
    return Sifted(replace(kept, doubts=(*of_tiles, *of_places)), swatches)


def _may_be_no_tile(tile: SeenTile) -> bool:
    return not tile.sure and tile.presence < _SURELY_A_TILE
