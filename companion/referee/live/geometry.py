"""One sight of the table, with what every stage asks of it."""

from collections import defaultdict
from collections.abc import Sequence

from companion.game.layouts import Layout
from companion.referee.joints import Joint, possible_joints
from companion.referee.touches import touches
from vision.arrays import Floats
from vision.reading import SeenTile
from vision.tracking.occlusion import Change
from vision.tracking.sight import Sight

ASKEW = 1.7  # the looseness up to which a matching tile at an end counts as joined


class SightGeometry:
    def __init__(self, sight: Sight, shape: Layout, stand_ins: Sequence[SeenTile] = ()) -> None:
        """`stand_ins` are tiles of the line that are not seen just now. They come last in `tiles`."""
        self.sight, self.reading, self.tiles = sight, sight.reading, (*sight.reading.tiles, *stand_ins)
        self.flat = [index for index, tile in enumerate(self.reading.tiles) if not tile.is_standing]
        self.contacts = touches(self.tiles, shape)
        self.packed = {tile for contact in self.contacts if contact.is_flank for tile in contact.tiles}
        self.joints: dict[int, list[Joint]] = defaultdict(list)  # of each tile, the likeliest first
        for joint in possible_joints(self.tiles, self.contacts):
            for tile in joint.tiles:
                self.joints[tile].append(joint)
        self._changes: dict[Sight, Change] = {}

    def change_since(self, earlier: Sight, motion: Floats, near: SeenTile) -> Change:
        """Each earlier sight is compared once, and only when asked."""
        if earlier not in self._changes:
            self._changes[earlier] = Change(earlier, self.sight, motion, near.half)
        return self._changes[earlier]

    def contains(self, point: Sequence[float] | Floats, margin: float = 0) -> bool:
        return all(margin <= point[axis] <= self.reading.size[axis] - margin for axis in (0, 1))
