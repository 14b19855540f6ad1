"""Finds where a line begins, among tiles that may as well be hands, or the last round's."""

import math
from collections.abc import Collection

import numpy as np

from companion.game.tiles import Tile
from companion.referee.chain import Chain, hubs, layouts
from companion.referee.chance import HEAP, PLAYED
from companion.referee.live.memory import Logged
from companion.referee.live.view import View
from vision.geometry import narrowest

_MAYBE_A_HAND = 0.35  # the mean chance that its tiles stand on edge
_EDGE_ON = 0.65  # a half's narrowest against its mean extent: a face seen 65 degrees aslant
_CREDIBLE = 0.9  # a tile's confidence
_BESIDE = 2.6  # tile widths between middles


class Openings:
    def __init__(self, view: View, logged: Logged, were_apart: Collection[int], taken: Collection[int] = ()) -> None:
        """`taken` are the tiles in view that are the log's."""
        self._view, self._logged = view, logged
        self._all = layouts(view.tiles, logged.table.rules, view.contacts)
        self._fresh = [
            chain
            for chain in self._all
            if any(view.tiles[index].confidence > _CREDIBLE and index not in were_apart for index in chain.order)
            and not self._may_be_a_hand(chain)
            and not self._is_beside(chain, taken)
            # One tile over and over is a pattern, such as the backs of a row.
            and len({view.tiles[index].key for index in chain.order}) * 2 > len(chain.order)
        ]
        self._fresh = [c for c in self._fresh if any(view.tiles[index].sure for index in c.order)] or self._fresh

    def shows_old_line(self, fewest_joints: int) -> bool:
        tiles, old = self._view.tiles, self._logged.old_joints
        for chain in self._all:
            known = sum(frozenset(Tile(*tiles[index].pips) for index in joint.tiles) in old for joint in chain.joints)
            if known >= fewest_joints and known * 2 > len(chain.joints):
                return True
        return False

    def line(self) -> Chain | None:
        """Tiles that were evidently played; or one or two that are all there is."""
        if not self._fresh:
            return None
        chain = self._fresh[0]
        is_alone = len(self._fresh) == 1 and len(chain.order) <= 2
        is_played = chain.odds >= PLAYED and any(joint.matches for joint in chain.joints)
        return chain if is_played or (is_alone and chain.odds > HEAP) else None

    def first_tiles(self, chain: Chain) -> list[int]:
        """Its tiles, those likeliest to have been laid first before the others.

        Of two runs that do not match where they meet, the longer is more likely the honest one.
        """
        runs: list[list[int]] = [[chain.order[0]]]
        for joint in chain.joints:
            earlier, later = sorted(joint.tiles, key=chain.order.index)
            next(run for run in runs if earlier in run).append(later) if joint.matches else runs.append([later])
        runs.sort(key=lambda run: (len(run), any(self._view.tiles[index].is_double for index in run)), reverse=True)
        return [*hubs(self._view.tiles, chain, self._logged.table.rules), *(index for run in runs for index in run)]

    def _may_be_a_hand(self, chain: Chain) -> bool:
        tiles = [self._view.tiles[index] for index in chain.order]
        is_edge_on = all(narrowest(tile.outline) < _EDGE_ON * tile.half for tile in tiles)
        is_line_from_a_low_seat = len(tiles) > 2 and all(joint.matches for joint in chain.joints)
        seems_to_stand = bool(np.mean([tile.standing for tile in tiles]) >= _MAYBE_A_HAND)
        return seems_to_stand or (is_edge_on and not is_line_from_a_low_seat)

    def _is_beside(self, chain: Chain, others: Collection[int]) -> bool:
        tiles = self._view.tiles
        pairs = ((tiles[index], tiles[other]) for index in chain.order for other in others)
        return any(math.dist(one.center, other.center) < _BESIDE * one.half for one, other in pairs)
