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
from companion.referee.live.memory import Role, is_unmoved
from vision.geometry import narrowest
from vision.reading import SeenTile

# Log-odds, which are added to those for the plainest of its tiles.
_OPENING, _MATCHING_JOINT = -3.5, 2.0
_OVER_ANOTHER = -3.0  # the logged line would have to be gone
_STANDING = -12.0  # times the mean chance that its tiles stand on edge
_NO_LINE = -12.0
_ONLY_A_DOUBT = 0.0  # the most for what may be no tiles at all, however long it lies

_EDGE_ON = 0.65  # a half's narrowest against its mean extent: a face seen 65 degrees aslant
_BESIDE, _IN_ITS_PLACE = 2.6, 4.0  # tile widths between middles
_OLD_JOINTS_ONCE_GONE = 3  # fewer could well recur at the start of a new line


class Openings:
    def __init__(self, line: JudgedLine, was_cleared: bool) -> None:
        self._line, self._view, self._was_cleared = line, line.view, was_cleared

    @cached_property
    def _layouts(self) -> list[Chain]:
        """Print is left out, or a tile would seem to lie in a heap."""
        real = self._line.taken | {index for index, face in self._line.faces.items() if face.odds > 0}
        contacts = [contact for contact in self._view.contacts if real.issuperset(contact.tiles)]
        return layouts(self._view.tiles, self._line.table.rules, contacts, real)

    @property
    def shows_old_line(self) -> bool:
        tiles, old = self._view.tiles, self._line.logged.old_joints
        for chain in self._layouts if old and not self._line.table.placed else ():
            known = sum(frozenset(Tile(*tiles[index].pips) for index in joint.tiles) in old for joint in chain.joints)
            if known >= (_OLD_JOINTS_ONCE_GONE if self._was_cleared else 1) and known * 2 > len(chain.joints):
                return True
        return False

    def __call__(self) -> Iterator[Explanation]:
        line = self._line
        is_contested = line.is_lost or len(line.faces) > len(line.table.placed)
        if (line.table.placed and not is_contested) or (line.calls and line.found) or self.shows_old_line:
            return
        for chain in (chain for chain in self._layouts if line.faces.keys() >= set(chain.order)):
            if not line.table.placed or self._outweighs_the_line(chain):
                yield self._explain(chain)

    def _explain(self, chain: Chain) -> Explanation:
        odds = self._odds(chain) + _OVER_ANOTHER * bool(self._line.table.placed)
        if any(map(self._is_beyond_doubt, chain.order)):
            act = self._opening(chain)
        else:
            odds, act = min(odds, _ONLY_A_DOUBT), None
        doubt = because("opening-unclear" if act else "new-tile-unclear")
        return Explanation(odds, doubt, act, "opening", chain.order, frozenset(chain.order))

    def _opening(self, chain: Chain) -> Callable[[], None] | None:
        for index in self._first_tiles(chain):
            tile = settled(self._line.faces[index].seen, self._view.reading.flaw(index), ())
            if tile and (tile.sure or Tile(*tile.pips) in self._line.table.rules.tiles):
                return partial(self._open, chain, tile, index)
        return None

    def _open(self, chain: Chain, first: SeenTile, index: int) -> None:
        """Its tiles may have lain about before, but now they are a line."""
        self._line.faces |= {each: replace(self._line.faces[each], role=Role.NEW) for each in chain.order}
        self._line.lay(first, Found(index, False))

    def _odds(self, chain: Chain) -> float:
        faces = [self._line.faces[index] for index in chain.order]
        tiles, matching = [face.seen for face in faces], sum(joint.matches for joint in chain.joints)
        is_played = chain.odds >= PLAYED and matching > 0
        is_edge_on = all(narrowest(tile.outline) < _EDGE_ON * tile.half for tile in tiles)
        is_from_a_low_seat = len(tiles) > 2 and matching == len(chain.joints)
        # One tile over and over is a pattern, such as the backs of a row.
        is_pattern = len({tile.key for tile in tiles}) * 2 <= len(tiles)
        is_heap = not is_played and (len(tiles) > 2 or chain.odds <= HEAP)
        plainest = max((face.odds for face in faces if face.role is Role.NEW), default=_NO_LINE)
        posture = _STANDING * max(0.0, sum(tile.standing for tile in tiles) / len(tiles) - 0.1)
        is_no_line = is_pattern or is_heap or (is_edge_on and not is_from_a_low_seat)
        return _OPENING + plainest + _MATCHING_JOINT * matching * is_played + posture + _NO_LINE * is_no_line

    def _is_beyond_doubt(self, index: int) -> bool:
        """Backs and print pass for one tile over and over, or for one that the set lacks."""
        tile = self._line.faces[index].seen
        copies = sum(self._view.tiles[other].key == tile.key for other in self._view.flat)
        return tile.sure and copies <= 1 and Tile(*tile.pips) in self._line.table.rules.tiles

    def _outweighs_the_line(self, chain: Chain) -> bool:
        """A lone tile is an opening only where the line lay; elsewhere it may be anyone's."""
        line, tiles = self._line, [self._view.tiles[index] for index in chain.order]
        pairs = ((tile, self._view.tiles[other]) for tile in tiles for other in line.taken)
        if len(tiles) <= len(line.found) or any(math.dist(a.center, b.center) < _BESIDE * a.half for a, b in pairs):
            return False
        is_in_its_place = any(is_unmoved(tiles[0], place.seen, _IN_ITS_PLACE) for place in line.places.values())
        has_news = any(tile.sure and Tile(*tile.pips) not in line.table.tiles for tile in tiles)
        is_another = has_news or len(line.table.placed) == 1
        return is_another and (any(joint.matches for joint in chain.joints) or is_in_its_place or not line.places)

    def _first_tiles(self, chain: Chain) -> list[int]:
        """Its tiles, those likeliest to have been laid first before the others.

        Of two runs that do not match where they meet, the longer is more likely the honest one.
        """
        runs: list[list[int]] = [[chain.order[0]]]
        for joint in chain.joints:
            earlier, later = sorted(joint.tiles, key=chain.order.index)
            next(run for run in runs if earlier in run).append(later) if joint.matches else runs.append([later])
        runs.sort(key=lambda run: (len(run), any(self._view.tiles[index].is_double for index in run)), reverse=True)
        return [*hubs(self._view.tiles, chain, self._line.table.rules), *(index for run in runs for index in run)]
