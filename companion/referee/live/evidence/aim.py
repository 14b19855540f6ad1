"""The evidence that the camera looks elsewhere, when the line is not where it was.

One bare stretch of a table looks much like another. So a place says nothing of its tile, unless the camera is known to
look at it still: some tile lies where it lay, or the table's grain is the same. On a table with no grain, it is enough
that a hand came to take the line away.
"""

import math

import numpy as np

from companion.game.tiles import Tile
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import LinePlace
from vision.reading import SeenTile
from vision.tracking.arms import Reach
from vision.tracking.occlusion import Change

# Correlations of the table's grain.
_SAME_TABLE = 0.2  # two different stretches give about 0.02
_PLAIN_GRAIN = 0.45  # between two earlier sights, from which it would surely show in a third

# Tile widths.
_AT_THE_EDGE = 3  # of the picture, within which a tile's neighbour may be cut off
_SHORTEST_ARM = 3  # a tile that is smeared across the picture's edge passes for a shorter one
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
    change = line.geometry.change_since(*place.shown_in.latest, place.seen)
    if change.sameness_of_the_table(place.seen.outline) > _SAME_TABLE:
        return False
    return not _was_reached_for(line, since=place.seen_at, until=lost_at) or _had_grain(place)


def came_to(reach: Reach, tile: SeenTile) -> bool:
    """Whether this arm's fingers have been near enough to take the tile."""
    fingertips = reach.poses[:, 1]  # frames x 2
    nearest = np.linalg.norm(fingertips - tile.center, axis=1).min()
    return bool(nearest < _WITHIN_GRASP * tile.half)


def _had_grain(place: LinePlace) -> bool:
    """Whether the table could be known again by its grain, between two sights that showed the tile in this place."""
    if place.shown_in.latest is None or place.shown_in.lasting is None:
        return False
    latest, since_the_latest = place.shown_in.latest
    lasting, since_the_lasting = place.shown_in.lasting
    back_to_the_latest = np.linalg.pinv(since_the_latest)
    tile = place.seen.moved(back_to_the_latest)
    change = Change(lasting, latest, back_to_the_latest @ since_the_lasting, tile.half)
    return change.sameness_of_the_table(tile.outline) > _PLAIN_GRAIN


def _was_reached_for(line: JudgedLine, since: float, until: float | None) -> bool:
    """Whether an arm came to the line between these times."""
    for reach in line.geometry.sight.reaches:
        was_there_then = reach.has_lasted_beyond(since) and (until is None or reach.start <= until)
        length = math.dist(*reach.farthest)
        tiles = (place.seen for place in line.places.values())
        if was_there_then and any(came_to(reach, tile) and length > _SHORTEST_ARM * tile.half for tile in tiles):
            return True
    return False


def _may_go_on_out_of_view(line: JudgedLine) -> bool:
    """Once the phone has been turned aside, one tile at the picture's edge may be all that shows of the line."""
    geometry = line.geometry
    flat = (geometry.tiles[index] for index in geometry.flat)
    logged = (tile for tile in flat if Tile(*tile.pips) in line.tableau.tiles)
    return any(not geometry.contains(tile.center, _AT_THE_EDGE * tile.half) for tile in logged)
