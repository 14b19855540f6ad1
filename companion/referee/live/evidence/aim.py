"""The evidence that the camera looks elsewhere, when the line is not where it was.

One bare stretch of a table looks much like another. So a place says nothing of its tile, unless the camera is known to
look at it still: some tile lies where it lay, or the table's grain is the same, or a hand came to take the line away.
"""

import numpy as np

from companion.game.tiles import Tile
from companion.referee.live.line import JudgedLine
from vision.reading import SeenTile
from vision.tracking.arms import Reach

# Tile widths.
_AT_THE_EDGE = 3  # of the picture, within which a tile's neighbour may be cut off
_WITHIN_GRASP = 2.5  # from the tips of the fingers to the middle of a tile


def looks_elsewhere(line: JudgedLine, lost_at: float | None) -> bool:
    """Whether the camera may have been turned away from the line. `lost_at` is when a sight first lacked it."""
    if line.has_a_tile_in_place or not line.places:
        return False
    if line.is_lost and _may_go_on_out_of_view(line):
        return True
    place = max(line.places.values(), key=lambda each: each.seen_at or 0.0)
    # A photo is aimed by someone who means to show the line.
    if place.seen_at is None or place.shown_in.latest is None:
        return False
    if _was_reached_for(line, since=place.seen_at, until=lost_at):
        return False
    change = line.geometry.change_since(*place.shown_in.latest, place.seen)
    return not change.shows_the_same_table(place.seen.outline)


def came_to(reach: Reach, tile: SeenTile) -> bool:
    """Whether this arm's fingers have been near enough to take the tile."""
    fingertips = reach.poses[:, 1]  # frames x 2
    nearest = np.linalg.norm(fingertips - tile.center, axis=1).min()
    return bool(nearest < _WITHIN_GRASP * tile.half)


def _was_reached_for(line: JudgedLine, since: float, until: float | None) -> bool:
    """Whether an arm came to the line between these times."""
    for reach in line.geometry.sight.reaches:
        was_there_then = reach.has_lasted_beyond(since) and (until is None or reach.start <= until)
        if was_there_then and any(came_to(reach, place.seen) for place in line.places.values()):
            return True
    return False


def _may_go_on_out_of_view(line: JudgedLine) -> bool:
    """Once the phone has been turned aside, one tile at the picture's edge may be all that shows of the line."""
    geometry = line.geometry
    flat = (geometry.tiles[index] for index in geometry.flat)
    logged = (tile for tile in flat if Tile(*tile.pips) in line.tableau.tiles)
    return any(not geometry.contains(tile.center, _AT_THE_EDGE * tile.half) for tile in logged)
