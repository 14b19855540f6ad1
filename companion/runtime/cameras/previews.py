"""What is drawn over a viewfinder's picture for each subject, and whether it is ready for its photo."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from companion.game import Reason, Rules, Tile
from companion.game.reasons import because
from companion.game.rounds.facts import RoundFacts
from companion.referee.ending.round_reading import read_round
from companion.referee.verdict import check, doubt_reason
from companion.table.line.coaching import coaching
from companion.table.pictures import Outline, Point, Tone
from vision.arrays import Floats
from vision.geometry import transformed
from vision.reading import Edge, Reading, SeenTile, points
from vision.tracking.sweeping.mosaic import is_ahead

_LONGEST_CAPTION = 12
_TICK = "✓"


@dataclass(frozen=True)
class Overlay:
    """In the pixels of the reading that it was made from."""

    outlines: tuple[Outline, ...]
    status: Reason
    subject: Reading  # the part that must hold still
    is_complete: bool = True
    hold_up: Reason | None = None  # why it is not complete, where the screen's hint does not say
    unseen: tuple[Point, ...] = ()  # where the camera has still to look
    secret: tuple[tuple[Point, ...], ...] = ()  # the outlines of tiles that must not show

    @property
    def advice(self) -> Reason | None:
        subject = self.subject
        doubt = doubt_reason(subject.doubts[0]) if subject.tiles and subject.doubts else None
        return self.hold_up or coaching(subject) or doubt

    def in_frame(self, matrix: Floats | None, size: tuple[int, int]) -> "Overlay":
        """Moved to another picture, without what lies outside it. With no matrix, the camera has lost its place."""
        if matrix is None:
            return replace(self, outlines=(), secret=(), is_complete=False, hold_up=because("aim-back"))

        def moved(corners: tuple[Point, ...]) -> tuple[Point, ...]:
            pixels = transformed(np.array(corners), matrix)
            shows = is_ahead(np.array(corners), matrix).all() and ((pixels > 0) & (pixels < size)).all(1).any()
            return points(pixels) if shows else ()

        outlines = (replace(outline, points=moved(outline.points)) for outline in self.outlines)
        shown = tuple(each for each in outlines if each.points)
        secret = tuple(filter(None, map(moved, self.secret)))
        hold_up = because(f"aim-{_way_to(self.unseen, matrix, size)}") if self.unseen else self.hold_up
        return replace(self, outlines=shown, secret=secret, hold_up=hold_up)


def of_tiles(reading: Reading, counted: Collection[Tile]) -> Overlay:
    """`counted` are the tiles of other hands, on which the camera is often still pointed."""
    outlines = (Outline(t.corners, _tone(t), f"{sum(t.pips)}{'' if t.sure else '?'}") for t in reading.tiles)
    is_new = any(Tile(*tile.pips) not in counted for tile in reading.tiles)
    hold_up = because("aim-at-next-hand") if reading.tiles and not is_new else None
    tally = because("tiles-and-pips", count=len(reading.tiles), total=reading.total)
    return Overlay(tuple(outlines), tally, reading, is_new, hold_up)


def of_a_secret_hand(reading: Reading) -> Overlay:
    outlines = tuple(Outline(tile.corners, _tone(tile)) for tile in reading.tiles)
    return Overlay(outlines, because("tiles", count=len(outlines)), reading, reading.sure)


def of_the_line(reading: Reading, rules: Rules) -> Overlay:
    chain = check(reading, rules).chain
    outlines = tuple(Outline(reading.tiles[index].corners, Tone.GOOD) for index in chain)
    secret = tuple(tile.corners for index, tile in enumerate(reading.tiles) if index not in chain)
    return Overlay(outlines, because("tiles-in-line", count=len(chain)), reading.only(chain), secret=secret)


def of_all_hands(reading: Reading, facts: RoundFacts) -> Overlay:
    """Each hand gets its tick once it is sure, and its name once that is."""
    whole, setup = read_round(reading, facts), facts.setup
    tiles, sittings = whole.reading.tiles, whole.sittings
    outlines = [Outline(tiles[index].corners) for index in whole.line]
    ticks = 0
    in_doubt = {place for _doubt, place in whole.spots} | whole.at_the_edge
    seats = sittings.best.seats if sittings and not sittings.doubt else None
    for place, hand in enumerate(whole.hands):
        is_sure = all(tiles[index].sure for index in hand) and place not in in_doubt
        seat = seats[place] if seats else None
        name = "" if seat is None else setup.players[seat][:_LONGEST_CAPTION]
        pips = sum(setup.rules.worth(Tile(*tiles[index].pips)) for index in hand)
        mark, tone = (_TICK, Tone.GOOD) if is_sure else ("?", Tone.DOUBT)
        label = f"{name} {pips} {mark}".strip()
        outlines += [Outline(tiles[i].corners, _tone(tiles[i]), "" if tiles[i].sure else "?", seat) for i in hand]
        corners = tuple(point for index in hand for point in tiles[index].corners)
        outlines.append(Outline(corners, tone, label, seat, is_caption=True))
        ticks += is_sure
    held = whole.reading.only(whole.owners)
    held = replace(held, doubts=(*held.doubts, *(doubt for doubt, place in whole.spots if place is not None)))
    due = max(len(whole.hands), len(setup.order) - 1)
    is_of_a_table = bool(whole.line) or due > 1 or facts.out is not None
    is_complete = is_of_a_table and len(whole.hands) == due and not whole.unseen
    status = because("hands-seen", sure=ticks, hands=due)
    return Overlay(tuple(outlines), status, held, is_complete, unseen=whole.unseen)


def _tone(tile: SeenTile) -> Tone:
    return Tone.GOOD if tile.sure else Tone.DOUBT


def _way_to(places: tuple[Point, ...], matrix: Floats, size: tuple[int, int]) -> Edge:
    """The frame's edge beyond which the nearest of these places lies."""
    projected = np.array(places) @ matrix[:, :2].T + matrix[:, 2]
    offsets = projected[:, :2] / np.maximum(projected[:, 2:], 1e-9) / size - 0.5
    x, y = offsets[np.abs(offsets).max(1).argmin()]
    if abs(x) > abs(y):
        return Edge.RIGHT if x > 0 else Edge.LEFT
    return Edge.BOTTOM if y > 0 else Edge.TOP
