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
_OVER_IT = 1.3  # from a tile to a doubt that hides it
_MAY_OVERLAP = 2.0  # between the middles of two tiles
_SLID = 4.0  # from a tile to where it may be found again

_CONFLICT = 0.3  # the share of two outlines that makes them rivals
_BARE_LOOKS = 2  # after which a sure tile has gone


@dataclass(frozen=True)
class Gathered:
    """The clearest sight so far of one tile."""

    tile: SeenTile
    flaw: Doubt | None = None  # why it is not sure
    bare_looks: int = 0  # in a row, that did not find it at its place

    @property
    def as_believed(self) -> "Gathered":
        """The tile as it is to be reported: in doubt, once its place has been seen bare."""
        return _contested(self.tile) if self.bare_looks else self


@dataclass
class Gathering:
    """The tiles on a table, and the spots at which one may have been missed."""

    tiles: list[Gathered] = field(default_factory=list)
    spots: list[Doubt] = field(default_factory=list)

    def add(self, reading: Reading, shows: Callable[[Point], bool], was_seen: Callable[[Point], bool]) -> None:
        """Takes in one more frame, whose `reading` is already laid on the table's plane.

        This frame `shows` a point well; an earlier one did if it `was_seen`.
        """
        new_tiles = [Gathered(tile, reading.flaw(index)) for index, tile in enumerate(reading.tiles)]
        new_spots = [doubt for doubt in reading.doubts if doubt.at]
        places = in_their_places([old.tile for old in self.tiles], reading.tiles)
        taken = {index for index, _ in places.values()}
        arrived = [new for index, new in enumerate(new_tiles) if index not in taken]

        found_again = []
        not_found = []
        for index, old in enumerate(self.tiles):
            if index in places:
                new_index, is_turned = places[index]
                if is_turned:
                    old = replace(old, tile=old.tile.turned())
                found_again.append(_merged(old, new_tiles[new_index]))
            elif kept := _unless_gone(old, arrived, new_spots, is_in_view=shows(old.tile.center)):
                not_found.append(kept)
        hidden = [old.tile for old in not_found if old.tile.sure and not old.bare_looks]
        welcome = [new for new in arrived if new.tile.sure or not _is_a_rival(new.tile, hidden)]
        self.tiles = [*found_again, *not_found, *welcome]

        out_of_view = [spot for spot in self.spots if spot.at and not shows(spot.at)]
        self.spots = [spot for spot in out_of_view if not _is_under_a_doubt(spot.at, new_spots)]
        self.spots += [spot for spot in new_spots if _is_news(spot, hidden, was_seen)]


def _contested(tile: SeenTile) -> Gathered:
    """A tile that another frame speaks against. Its chances no longer hold, so nothing may settle it by them."""
    return Gathered(replace(tile, sure=False, chances=None), Doubt(DoubtKind.UNCLEAR))


def _merged(old: Gathered, new: Gathered) -> Gathered:
    """Two sights of one place, as one. Two sure ones that differ are a doubt, until a third bears the later out."""
    if new.tile.sure and old.tile.sure and old.tile.pips != new.tile.pips:
        return _contested(replace(new.tile, rival=old.tile.pips))
    if new.tile.sure:
        return new
    if old.tile.sure:
        return replace(old, bare_looks=0)
    are_in_glare = all(each.flaw and each.flaw.kind is DoubtKind.GLARE for each in (old, new))
    if are_in_glare and (both := clearer_halves(new.tile, old.tile)):
        return Gathered(both, None if both.sure else new.flaw)
    return max(new, old, key=_clarity)


def _clarity(sight: Gathered) -> tuple[bool, float]:
    is_cut_off = sight.flaw is not None and sight.flaw.edge is not None
    return not is_cut_off, sight.tile.confidence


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
    is_hidden = _is_under_a_doubt(old.tile.center, spots)
    may_be_misplaced = _is_a_rival(old.tile, [each.tile for each in arrived])
    if is_hidden or may_be_misplaced:
        return old
    bare_looks = old.bare_looks + 1
    return replace(old, bare_looks=bare_looks) if bare_looks < _BARE_LOOKS else None


def _is_a_rival(tile: SeenTile, others: Sequence[SeenTile]) -> bool:
    """Whether this tile overlaps one of the others too much for both to lie there."""
    near = (other for other in others if math.dist(other.center, tile.center) < _MAY_OVERLAP)
    return any(overlap(tile.outline, other.outline) > _CONFLICT for other in near)


def _is_under_a_doubt(point: Point | None, spots: Sequence[Doubt]) -> bool:
    return any(point and spot.at and math.dist(point, spot.at) < _OVER_IT for spot in spots)


def _is_news(spot: Doubt, known: Sequence[SeenTile], was_seen: Callable[[Point], bool]) -> bool:
    """Whether a spot is worth keeping: it hides no known tile, and is no edge that cuts what another frame showed."""
    assert spot.at
    if spot.kind is DoubtKind.CUT_OFF and was_seen(spot.at):
        return False
    return all(math.dist(spot.at, tile.center) > _OVER_IT for tile in known)
