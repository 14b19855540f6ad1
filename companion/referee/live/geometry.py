"""One sight of the table, with what every stage asks of it."""

from collections.abc import Sequence

from companion.game.layouts import Layout
from companion.referee.joints import joints_by_tile, possible_joints
from companion.referee.touches import flanked_tiles, touches
from vision.arrays import Floats
from vision.reading import SeenTile
from vision.tracking.occlusion import Change
from vision.tracking.sight import Sight

ASKEW = 1.7  # the looseness up to which a matching tile at an end counts as joined


class SightGeometry:
    """How the tiles of a sight lie against each other, and how its picture differs from earlier ones.

    `stand_ins` are tiles of the line that are not seen just now. They come last in `tiles`.
    """

    def __init__(self, sight: Sight, shape: Layout, stand_ins: Sequence[SeenTile] = ()) -> None:
        self.sight = sight
        self.reading = sight.reading
        self.tiles = (*sight.reading.tiles, *stand_ins)
        self.flat = [index for index, tile in enumerate(self.reading.tiles) if not tile.is_standing]
        self.contacts = touches(self.tiles, shape)
        self.flanked = flanked_tiles(self.contacts)
        self.joints = joints_by_tile(possible_joints(self.tiles, self.contacts))  # of each tile, the likeliest first
        self._changes: dict[tuple[Sight, bytes], Change] = {}

    @property
    def is_good(self) -> bool:
        """Whether the sight is a photo, or a frame that is sharp and calm."""
        return self.sight.weight >= 1

    def change_since(self, earlier: Sight, motion: Floats, near: SeenTile) -> Change:
        """The change from an earlier sight. It is worked out once, at the scale of the first tile that it is `near`."""
        key = (earlier, motion.tobytes())
        if key not in self._changes:
            self._changes[key] = Change(earlier, self.sight, motion, near.half)
        return self._changes[key]

    def contains(self, point: Sequence[float] | Floats, margin: float = 0) -> bool:
        """Whether a point is in the picture, and at least `margin` pixels from its edges."""
        x, y = point
        width, height = self.reading.size
        return bool(margin <= x <= width - margin and margin <= y <= height - margin)
