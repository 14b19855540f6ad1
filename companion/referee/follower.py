"""Follows the line from one settled view of the table to the next."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from companion.game.reasons import Reason, because
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.belief import settled
from companion.referee.chain import Chain, layouts
from companion.referee.line import Laid, Line
from companion.referee.verdict import doubt_reason
from companion.referee.view import View
from vision.arrays import Image, Quad
from vision.geometry import on_tile, overlap, transformed
from vision.reading import Reading, SeenTile, points
from vision.tracking.registration import register

_ASKEW = 1.7  # the looseness up to which a matching tile at an end counts as played
_LEAST_CREDIT = 0.25
_BRANCHING = 2.2
_TIGHT = 0.5
_MAYBE_A_HAND = 0.35


@dataclass(frozen=True)
class LineEvent:
    kind: str  # "play", "removed", "unsure" or "cleared"
    reason: Reason
    open_ends: tuple[int, ...]
    pips: tuple[int, int] | None = None
    is_legal: bool = True


class Follower:
    def __init__(self, rules: Rules) -> None:
        self.line = Line(rules)
        self.visible: dict[Laid, int] = {}  # the line's tiles in the last view, and their indexes there
        self._bystanders: list[SeenTile] = []  # tiles seen lying apart from the line
        self._struck: list[SeenTile] = []  # what the table has said is no play
        self._worries: set[str] = set()
        self._is_lost = False  # the whole line went out of sight, and has not come back

    def forget(self) -> None:
        self.line.tiles.clear()
        self.visible, self._bystanders, self._worries = {}, [], set()

    def correct(self, tile: Tile, pips: tuple[int, int] | None) -> None:
        """The table's word on a tile, its touching half first. None says that no tile was played there."""
        laid = next((laid for laid in reversed(self.line.tiles) if laid.tile == tile), None)
        if laid and pips:
            is_turned = next(iter(laid.links.values()), 0) == 1
            laid.misread_as = laid.as_read.pips
            laid.seen = replace(laid.seen, pips=(pips[1], pips[0]) if is_turned else pips)
        elif laid and len(laid.links) < 2:
            self._remove(laid)
            self._struck.append(laid.seen)

    def see(self, reading: Reading, image: Image) -> list[LineEvent]:
        view = View(reading, image)
        events = list(self._find_known(view))
        if self.line.tiles and self._has_a_better_line(view, longer_than=len(self.line.tiles)):
            events.append(self._clear())
        if not self.line.tiles:
            events += self._start(view)
        events += self._grow(view)
        for laid, index in self.visible.items():
            laid.snapshot = view.snapshot
            laid.seen = replace(laid.seen, corners=_corners_like(laid.as_read, view.tiles[index]))
        self._note_hidden_ends(view)
        if len(self.visible) == len(self.line.tiles) and not view.worries:
            close = {
                tile for joint in view.joints if set(joint.tiles) & set(self.visible.values()) for tile in joint.tiles
            }
            self._bystanders = [view.tiles[index] for index in self._strangers(view) if index not in close]
        fresh = [worry for code, worry in view.worries.items() if code not in self._worries]
        self._worries = set(view.worries)
        return events + [LineEvent("unsure", worry, self.line.open_ends) for worry in fresh[:1]]

    @property
    def is_worried(self) -> bool:
        return bool(self._worries)

    def _strangers(self, view: View) -> list[int]:
        return [index for index in view.flat if index not in self.visible.values()]

    def _clear(self) -> LineEvent:
        self.line.tiles.clear()
        self.visible = {}
        return LineEvent("cleared", because("table-cleared"), ())

    def _remove(self, laid: Laid) -> LineEvent:
        self.line.remove(laid)
        self.visible.pop(laid, None)
        return LineEvent("removed", because("taken-back", tile=laid.tile), self.line.open_ends, laid.seen.pips)

    def _find_known(self, view: View) -> Iterator[LineEvent]:
        known = list(self.line.tiles)
        found = register([laid.as_read for laid in known], [view.tiles[index] for index in view.flat])
        self.visible, displaced, places = {}, set(), {laid: laid.seen.center for laid in known}
        for place, laid in enumerate(known):
            laid.seen = replace(laid.seen, corners=points(transformed(laid.seen.outline, found.matrix)))
            if place in found.places:
                index, is_turned = view.flat[found.places[place][0]], found.places[place][1]
                if view.tiles[index].sure and view.tiles[index].pips[:: -1 if is_turned else 1] not in (
                    laid.seen.pips,
                    laid.misread_as,
                ):
                    displaced.add(laid)
                else:
                    self.visible[laid] = index
        displaced |= self._find_nudged(view)
        unseen = [laid for laid in known if laid not in self.visible]
        is_alone = len(unseen) <= 3 and bool(self.visible)
        gone = displaced | {laid for laid in unseen if view.is_vacated(laid, found.matrix, is_alone)}
        in_frame = sum(view.contains(laid.seen.center) for laid in known)
        is_lost = len(known) > 2 and len(self.visible) <= len(known) / 3 and in_frame > 0.6 * len(known)
        was_lost, self._is_lost = self._is_lost, is_lost and (self._is_lost or not self.visible)
        has_stayed = any(
            math.dist(view.tiles[i].center, places[laid]) < 0.4 * laid.seen.half for laid, i in self.visible.items()
        )
        # Whatever hides a whole line leaves no place bare, and no new tile in view.
        is_shuffled = (
            is_lost
            and not has_stayed
            and (len(gone) > 1 or (was_lost and bool(self.visible or self._fresh_layouts(view))))
        )
        is_another_line = len(known) > 2 and not self.visible and self._has_a_better_line(view)
        if (
            is_shuffled
            or is_another_line
            or (len(gone) > 2 and len(gone) > 0.6 * len(known))
            or (len(gone) == len(known) == 2)
        ):
            yield self._clear()
            return
        if is_lost:
            return
        # Only an end can be taken back; a gap in the middle is a tile that was not seen well.
        while leaf := next((laid for laid in reversed(self.line.tiles) if laid in gone and len(laid.links) < 2), None):
            yield self._remove(leaf)
        for laid in displaced.intersection(self.line.tiles):
            if (place := known.index(laid)) in found.places and view.flat[found.places[place][0]] in self._strangers(
                view
            ):
                self.visible[laid] = view.flat[found.places[place][0]]
                view.worry(because("line-differs"))

    def _find_nudged(self, view: View) -> set[Laid]:
        """Finds, by value, tiles that moved on their own. Returns those that no longer touch their neighbours."""
        moved = {}
        for laid in self.line.tiles:
            twins = [index for index in self._strangers(view) if view.tiles[index].key == laid.seen.key]
            if laid not in self.visible and twins:
                index = min(twins, key=lambda twin: math.dist(view.tiles[twin].center, laid.seen.center))
                is_near = math.dist(view.tiles[index].center, laid.seen.center) < 1.5 * laid.seen.half
                if is_near or sum(other.tile == laid.tile for other in self.line.tiles) == 1:
                    moved[laid] = self.visible[laid] = index
        left = set()
        for laid, index in moved.items():
            neighbours = {self.visible[other]: other for other in laid.links if other in self.visible}
            nearest = [view.tightest(index, other) for other in neighbours]
            is_held = any(
                joint and joint.values[joint.tiles.index(index)] == laid.shows(other)
                for joint, other in zip(nearest, neighbours.values(), strict=True)
            )
            is_far = math.dist(view.tiles[index].center, laid.seen.center) > 1.5 * laid.seen.half
            if not is_held and (neighbours or is_far) and view.tiles[index].sure and len(self.line.tiles) > 1:
                left.add(laid)
        for laid in left:
            del self.visible[laid]
        return left

    def _has_a_better_line(self, view: View, longer_than: int = 1) -> bool:
        """Whether stray tiles were taken for the line, or a new one has begun."""
        if len(self._strangers(view)) <= longer_than:
            return False
        best = next(iter(layouts(view.tiles, self.line.rules)), None)
        if not best or set(best.order) & set(self.visible.values()):
            return False
        is_new = not all(self._is_bystander(view, index) for index in best.order)
        return is_new and len(best.order) > longer_than and all(joint.matches for joint in best.joints)

    def _fresh_layouts(self, view: View) -> list[Chain]:
        return [
            chain
            for chain in layouts(view.tiles, self.line.rules)
            if any(view.tiles[index].confidence > 0.9 and not self._is_bystander(view, index) for index in chain.order)
            and np.mean([view.tiles[index].standing for index in chain.order]) < _MAYBE_A_HAND
        ]

    def _start(self, view: View) -> Iterator[LineEvent]:
        found = self._fresh_layouts(view)
        if not found:
            return
        chain, matching = found[0], sum(joint.matches for joint in found[0].joints)
        is_alone = len(found) == 1 and (len(chain.order) == 1 or len(chain.order) == len(view.flat) == 2)
        if is_alone or (matching and matching * 2 >= len(chain.joints)):
            for index in chain.order:
                if first := settled(view.tiles[index], view.flaws.get(index), (), 0, None):
                    yield self._play(view, index, first)
                    return
            view.worry(because("doubt-unclear"))

    def _grow(self, view: View) -> Iterator[LineEvent]:
        refused: set[int] = set()
        while offers := [offer for offer in self._offers(view) if offer[1] not in refused]:
            _, index, half, parent, parent_half = max(offers, key=lambda offer: offer[0])
            played = [laid.tile for laid in self.line.tiles]
            tile = settled(view.tiles[index], view.flaws.get(index), played, half, parent.seen.pips[parent_half])
            if tile is None:
                refused.add(index)
                view.worry(because("new-tile-unclear"))
                continue
            # A new tile in the very place of one that is not seen: that one was taken back.
            for child in [other for other in parent.links if other not in self.visible and len(other.links) == 1]:
                if overlap(child.seen.outline, tile.outline) > 0.3 and tile.sure:
                    yield self._remove(child)
            yield self._play(view, index, tile, half, parent, parent_half)

    def _offers(self, view: View) -> Iterator[tuple[float, int, int, Laid, int]]:
        """Each way in which a tile that is not yet in the line may have been joined to it, with its credit."""
        owners = {index: laid for laid, index in self.visible.items()}
        for joint in view.joints:
            for (old, old_half), (new, new_half) in (joint.sockets, joint.sockets[::-1]):
                if old not in owners or new in owners:
                    continue
                parent, tile = owners[old], view.tiles[new]
                parent_half = max(0, old_half) ^ _is_turned(parent.as_read, view.tiles[old])
                end, half = parent.seen.pips[parent_half], max(0, new_half)
                is_open, matches = self.line.may_take(parent, parent_half), tile.pips[half] == end
                credit = joint.credit + 2 * (matches - joint.matches) - _BRANCHING * (not is_open)
                if self._is_bystander(view, new):
                    is_played = matches and credit > 3
                elif is_open and matches and new not in view.packed:
                    is_played = joint.looseness < _ASKEW
                else:
                    is_played = credit > _LEAST_CREDIT or (matches and joint.looseness < _TIGHT)
                hidden = [other for other in self.line.tiles if other not in self.visible and other not in parent.links]
                if is_played and not any(overlap(other.seen.outline, tile.outline) > 0.3 for other in hidden):
                    yield credit, new, half, parent, parent_half

    def _play(
        self, view: View, index: int, tile: SeenTile, half: int = 0, parent: Laid | None = None, parent_half: int = 0
    ) -> LineEvent:
        laid = Laid(tile, view.snapshot)
        self.visible[laid] = index
        fault = self.line.add(laid, half, parent, parent_half)
        pips = (tile.pips[half], tile.pips[1 - half])
        return LineEvent("play", fault or because("played", tile=Tile(*pips)), self.line.open_ends, pips, not fault)

    def _is_bystander(self, view: View, index: int) -> bool:
        tile = view.tiles[index]
        return any(
            tile.key == old.key and math.dist(tile.center, old.center) < 0.25 * tile.half
            for old in self._bystanders + self._struck
        )

    def _note_hidden_ends(self, view: View) -> None:
        for laid in self.line.tiles:
            for half in (0, 1):
                if len(laid.links) > 1 or not laid.is_free(half):
                    continue
                tip = on_tile(laid.seen.outline, np.array([half * 2 - 1.0, 0]))
                if not view.contains(tip, 0.3 * laid.seen.half):
                    view.worry(because("end-out-of-view"))
                for doubt in view.reading.doubts:
                    if doubt.at and laid in self.visible and math.dist(doubt.at, tip) < 1.6 * laid.seen.half:
                        view.worry(because("end-out-of-view") if doubt.edge else doubt_reason(doubt))


def _is_turned(known: SeenTile, seen: SeenTile) -> bool:
    if known.key == seen.key and not known.is_double:
        return known.pips != seen.pips
    along: list[Quad] = [tile.outline[1] - tile.outline[0] for tile in (known, seen)]
    return bool(along[0] @ along[1] < 0)


def _corners_like(known: SeenTile, seen: SeenTile) -> tuple[tuple[float, float], ...]:
    return seen.corners[2:] + seen.corners[:2] if _is_turned(known, seen) else seen.corners
