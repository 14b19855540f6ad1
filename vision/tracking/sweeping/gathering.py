"""What several frames have shown of one table, in its plane: the clearest sight of each tile, and what is in doubt.

Unseen is not absent. A tile is kept until its own place is seen to be bare, or it is seen to have moved.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from vision.geometry import overlap
from vision.reading import Doubt, DoubtKind, Point, Reading, SeenTile
from vision.tracking.composite import clearer_halves
from vision.tracking.registration import in_their_places

# Tile widths.
_OVER_IT, _SLID = 1.3, 4.0  # from a tile to a doubt that hides it, and to where it may be found again
_CONFLICT = 0.3  # the share of two outlines that makes them rivals
_BARE_LOOKS = 2  # after which a sure tile has gone


@dataclass(frozen=True)
class Gathered:
    tile: SeenTile
    flaw: Doubt | None = None  # why it is not sure
    bare_looks: int = 0  # in a row, that did not find it at its place

    @property
    def as_believed(self) -> "Gathered":
        return _contested(self.tile) if self.bare_looks else self


@dataclass
class Gathering:
    tiles: list[Gathered] = field(default_factory=list)
    spots: list[Doubt] = field(default_factory=list)

    def add(self, reading: Reading, shows: Callable[[Point], bool], was_seen: Callable[[Point], bool]) -> None:
        """`reading` lies on the table. This frame `shows` a point well; an earlier one did if it `was_seen`."""
        new = [Gathered(tile, reading.flaw(index)) for index, tile in enumerate(reading.tiles)]
        spots = [doubt for doubt in reading.doubts if doubt.at]
        places = in_their_places([each.tile for each in self.tiles], reading.tiles)
        taken = {index for index, _ in places.values()}
        arrived = [each for index, each in enumerate(new) if index not in taken]
        found_again, not_found = [], []
        for index, old in enumerate(self.tiles):
            if index in places:
                at, is_turned = places[index]
                found_again.append(_merged(replace(old, tile=old.tile.turned()) if is_turned else old, new[at]))
            elif kept := _unless_gone(old, arrived, spots, shows(old.tile.center)):
                not_found.append(kept)
        hidden = [each.tile for each in not_found if each.tile.sure and not each.bare_looks]
        arrived = [each for each in arrived if each.tile.sure or not _is_a_rival(each.tile, hidden)]
        self.tiles = [*found_again, *not_found, *arrived]
        self.spots = [spot for spot in self.spots if spot.at and not shows(spot.at) and not _is_beside(spot, spots)]
        self.spots += [spot for spot in spots if _is_news(spot, hidden, was_seen)]


def _contested(tile: SeenTile) -> Gathered:
    """Another frame speaks against it. One sight's chances no longer hold, so nothing may settle it by them."""
    return Gathered(replace(tile, sure=False, chances=None), Doubt(DoubtKind.UNCLEAR))


def _merged(old: Gathered, new: Gathered) -> Gathered:
    """Two sights of one place. Two sure ones that differ are a doubt, until a third bears the later out."""
    if new.tile.sure and old.tile.sure and old.tile.pips != new.tile.pips:
        return _contested(replace(new.tile, rival=old.tile.pips))
    if new.tile.sure:
        return new
    if old.tile.sure:
        return replace(old, bare_looks=0)
    are_in_glare = all(each.flaw and each.flaw.kind is DoubtKind.GLARE for each in (old, new))
    if are_in_glare and (both := clearer_halves(new.tile, old.tile)):
        return Gathered(both, None if both.sure else new.flaw)
    return max(new, old, key=lambda each: (not (each.flaw and each.flaw.edge), each.tile.confidence))


def _unless_gone(
    old: Gathered, arrived: Sequence[Gathered], spots: Sequence[Doubt], is_in_view: bool
) -> Gathered | None:
    """What becomes of a tile that this frame does not have at its place."""
    sure = [each.tile for each in arrived if each.tile.sure]
    twins = [tile for tile in sure if tile.key == old.tile.key]
    has_moved = any(is_in_view or math.dist(tile.center, old.tile.center) < _SLID for tile in twins)
    if has_moved or _is_a_rival(old.tile, sure):
        return None
    if not is_in_view:
        return old
    if not old.tile.sure:
        return None
    is_hidden = any(spot.at and math.dist(spot.at, old.tile.center) < _OVER_IT for spot in spots)
    if is_hidden or _is_a_rival(old.tile, [each.tile for each in arrived]):
        return old
    return replace(old, bare_looks=old.bare_looks + 1) if old.bare_looks + 1 < _BARE_LOOKS else None


def _is_a_rival(tile: SeenTile, others: Sequence[SeenTile]) -> bool:
    near = (other for other in others if math.dist(other.center, tile.center) < 2)
    return any(overlap(tile.outline, other.outline) > _CONFLICT for other in near)


def _is_beside(spot: Doubt, others: Sequence[Doubt]) -> bool:
    return any(spot.at and other.at and math.dist(spot.at, other.at) < _OVER_IT for other in others)


def _is_news(spot: Doubt, known: Sequence[SeenTile], was_seen: Callable[[Point], bool]) -> bool:
    """Not where a known tile is hidden from this frame, or its edge cuts what another frame has shown."""
    assert spot.at
    if spot.kind is DoubtKind.CUT_OFF and was_seen(spot.at):
        return False
    return all(math.dist(spot.at, tile.center) > _OVER_IT for tile in known)
