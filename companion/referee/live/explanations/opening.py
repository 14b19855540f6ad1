"""The explanation that a line has begun, among tiles that may as well be hands, print, or the last round's."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial

from companion.game.reasons import because
from companion.game.tiles import Tile
from companion.referee.belief import settled
from companion.referee.chain import Chain, hubs, layouts
from companion.referee.chance import HEAP, PLAYED
from companion.referee.live.alignment import Found
from companion.referee.live.explanations.weighing import Explanation
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import LooseFace, Role, is_unmoved
from vision.geometry import narrowest
from vision.reading import SeenTile

# Log-odds, which are added to those for the plainest of its tiles.
_OPENING = -3.5
_MATCHING_JOINT = 2.0
_OVER_ANOTHER = -3.0  # the logged line would have to be gone
_STANDING = -12.0  # times the mean chance that its tiles stand on edge
_NO_LINE = -12.0
_ONLY_A_DOUBT = 0.0  # the most for what may be no tiles at all, however long it lies

_USUAL_STANDING = 0.1  # the chance of standing that any flat tile may get, which costs nothing
_CLEAR_PIPS = 0.97  # a chance
_FEWEST_PIPS = 3
_STEADY = 4.0  # the weight of the frames that have shown a face
_EDGE_ON = 0.65  # a half's narrowest against its mean extent: a face seen 65 degrees aslant
_BESIDE = 2.6  # tile widths between the middles of two tiles that may touch
_IN_ITS_PLACE = 4.0  # tile widths from an opening to where a tile of the logged line lay
_OLD_JOINTS_ONCE_GONE = 3  # fewer could well recur at the start of a new line


class Openings:
    """The lines that may have begun in one sight. `was_cleared` says that the last line was seen to be gone."""

    def __init__(self, line: JudgedLine, was_cleared: bool, looks_elsewhere: bool) -> None:
        self._line = line
        self._geometry = line.geometry
        self._rules = line.tableau.rules
        self._was_cleared = was_cleared
        self._looks_elsewhere = looks_elsewhere

    @cached_property
    def _layouts(self) -> list[Chain]:
        """The groups of tiles in view. Print is left out, or a tile would seem to lie in a heap."""
        real = self._line.taken | {index for index, face in self._line.faces.items() if face.odds > 0}
        contacts = [contact for contact in self._geometry.contacts if real.issuperset(contact.tiles)]
        return layouts(self._geometry.tiles, self._rules, contacts, real)

    @property
    def shows_old_line(self) -> bool:
        """Whether no line has begun, and that of the scored round still lies on the table."""
        if self._line.tableau.placed or not self._line.logged.old_joints:
            return False
        return any(map(self._is_the_old_line, self._layouts))

    def explanations(self) -> Iterator[Explanation]:
        """For each group of loose tiles that could be a new line, the explanation that it is."""
        line = self._line
        has_a_line = bool(line.tableau.placed)
        is_contested = line.is_lost or len(line.faces) > len(line.tableau.placed)
        has_just_changed = bool(line.calls and line.found)
        if (has_a_line and not is_contested) or has_just_changed or self.shows_old_line:
            return
        for chain in self._layouts:
            is_all_loose = all(index in line.faces for index in chain.order)
            if is_all_loose and (not has_a_line or self._outweighs_the_line(chain)):
                yield self._explain(chain)

    def _is_the_old_line(self, chain: Chain) -> bool:
        tiles = self._geometry.tiles
        pairs = (frozenset(Tile(*tiles[index].pips) for index in joint.tiles) for joint in chain.joints)
        old_joints = sum(pair in self._line.logged.old_joints for pair in pairs)
        fewest = _OLD_JOINTS_ONCE_GONE if self._was_cleared else 1
        return old_joints >= fewest and old_joints > len(chain.joints) / 2

    def _explain(self, chain: Chain) -> Explanation:
        odds = self._odds(chain)
        if self._line.tableau.placed:
            odds += _OVER_ANOTHER
        act = None
        if any(map(self._is_beyond_doubt, chain.order)):
            act = self._way_to_open(chain)
        else:
            odds = min(odds, _ONLY_A_DOUBT)
        doubt = because("opening-unclear" if act else "new-tile-unclear")
        return Explanation(odds, doubt, act, subject="opening", result=chain.order, faces=frozenset(chain.order))

    def _way_to_open(self, chain: Chain) -> Callable[[], None] | None:
        """The act of laying the chain's likeliest first tile, or None if none of its tiles can be believed."""
        for index in self._first_tiles(chain):
            tile = settled(self._line.faces[index].seen, self._geometry.reading.flaw(index), known=())
            if tile and (tile.sure or Tile(*tile.pips) in self._rules.tiles):
                return partial(self._open, chain, tile, index)
        return None

    def _open(self, chain: Chain, first: SeenTile, index: int) -> None:
        """Lays the first tile of a chain. The others follow as plays."""
        faces = self._line.faces
        for member in chain.order:  # they may have lain about before, but now they are a line
            faces[member] = replace(faces[member], role=Role.NEW)
        self._line.lay(first, Found(index, is_turned=False))

    def _odds(self, chain: Chain) -> float:
        """The log-odds that this chain is a line that has just begun."""
        faces = [self._line.faces[index] for index in chain.order]
        tiles = [face.seen for face in faces]
        plainest = max((face.odds for face in faces if face.role is Role.NEW), default=_NO_LINE)
        odds = _OPENING + plainest
        if _looks_played(chain):
            odds += _MATCHING_JOINT * chain.matching_joints
        standing = sum(tile.standing for tile in tiles) / len(tiles)
        odds += _STANDING * max(0.0, standing - _USUAL_STANDING)
        if _is_no_line(chain, tiles):
            odds += _NO_LINE
        return odds

    def _is_beyond_doubt(self, index: int) -> bool:
        """Whether this is surely a tile. Backs and print pass for one over and over, or for one that the set lacks."""
        face = self._line.faces[index]
        tile = face.seen
        copies = sum(self._geometry.tiles[other].key == tile.key for other in self._geometry.flat)
        return (tile.sure or _is_faint_but_steady(face)) and copies <= 1 and Tile(*tile.pips) in self._rules.tiles

    def _outweighs_the_line(self, chain: Chain) -> bool:
        """Whether this chain may be the line, in place of the logged one."""
        line = self._line
        tiles = [self._geometry.tiles[index] for index in chain.order]
        if len(tiles) <= len(line.found) or any(map(self._is_beside_the_line, tiles)):
            return False
        has_a_new_tile = any(tile.sure and Tile(*tile.pips) not in line.tableau.tiles for tile in tiles)
        may_be_the_logged_line = not has_a_new_tile and len(line.tableau.placed) > 1
        if may_be_the_logged_line:
            return False
        if chain.matching_joints or not line.places:
            return True
        # A lone tile is an opening only where the line lay; elsewhere it may be anyone's.
        if self._looks_elsewhere:
            return False
        return any(is_unmoved(tiles[0], place.seen, _IN_ITS_PLACE) for place in line.places.values())

    def _is_beside_the_line(self, tile: SeenTile) -> bool:
        """While some tile of the line is in its place, those that are only not read just now count too."""
        line = self._line
        lying = [self._geometry.tiles[index] for index in line.taken]
        if line.has_a_tile_in_place:
            lying += [place.seen for place in line.places.values() if not place.swept]
        return any(math.dist(tile.center, other.center) < _BESIDE * tile.half for other in lying)

    def _first_tiles(self, chain: Chain) -> list[int]:
        """The chain's tiles, those likeliest to have been laid first before the others.

        Of two runs that do not match where they meet, the longer is more likely the honest one.
        """
        tiles = self._geometry.tiles

        def honesty(run: list[int]) -> tuple[int, bool]:
            return len(run), any(tiles[index].is_double for index in run)

        runs = sorted(_matching_runs(chain), key=honesty, reverse=True)
        return hubs(tiles, chain, self._rules) + [index for run in runs for index in run]


def _is_faint_but_steady(face: LooseFace) -> bool:
    """Whether a doubtful face came lately, and has shown the same clear pips in many frames, as a small tile does.

    A back is symmetrical, so it passes for a double; or for a blank and a pip, by its pin.
    """
    tile = face.seen
    has_clear_pips = math.prod(tile.half_confidence) > _CLEAR_PIPS
    may_be_a_back = tile.is_double or sum(tile.pips) < _FEWEST_PIPS
    return face.arrived > 0 and face.weight >= _STEADY and has_clear_pips and not may_be_a_back


def _looks_played(chain: Chain) -> bool:
    return chain.odds >= PLAYED and chain.matching_joints > 0


def _is_no_line(chain: Chain, tiles: list[SeenTile]) -> bool:
    """Whether these are rather a pattern, a heap, or the tops of a standing hand."""
    # One tile over and over is a pattern, such as the backs of a row.
    is_pattern = len({tile.key for tile in tiles}) <= len(tiles) / 2
    is_heap = not _looks_played(chain) and (len(tiles) > 2 or chain.odds <= HEAP)
    is_edge_on = all(narrowest(tile.outline) < _EDGE_ON * tile.half for tile in tiles)
    is_from_a_low_seat = len(tiles) > 2 and not chain.mismatches
    return is_pattern or is_heap or (is_edge_on and not is_from_a_low_seat)


def _matching_runs(chain: Chain) -> list[list[int]]:
    """The chain's tiles, cut at each joint that does not match."""
    runs = [[chain.order[0]]]
    for joint in chain.joints:
        earlier, later = sorted(joint.tiles, key=chain.order.index)
        if joint.matches:
            run_of_the_earlier = next(run for run in runs if earlier in run)
            run_of_the_earlier.append(later)
        else:
            runs.append([later])
    return runs
