"""Seats the players round a table, each with a colour, an initial and a hand, and lays the line between them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.game.rounds.tableau import Tableau
from companion.game.tiles import Tile
from companion.look import palettes
from companion.look.badges import colour_of, initials
from companion.look.table.line import Arranged, arranged
from companion.look.table.scene import Box, Caption, Patch, Point, Scene, SceneTile, width_of
from companion.look.table.seats import ring

_SIZE = (20.5, 18.0)
_RIM, _MARGIN = 0.3, 0.55  # from the table's edge to the felt, and to anything on it
_SIDE_DEPTH, _END_DEPTH, _CROWDED_END_DEPTH = 3.5, 2.5, 4.2  # of the chairs at the left and right, and the others
_GAP = 0.3
_BADGE = 1.5
_NAME_SIZE, _NOTE_SIZE, _INITIAL_SIZE = 0.85, 0.75, 0.95
_PLATE_WIDTH = 7.6  # of a badge with the name beside it
_HAND_PITCH = 1.12  # of a tile's width, from one to the next
_SLIMMED = 0.92  # of their true size, so that the tiles of the line show apart
_LARGEST_TILE = 1.35
_SMALLEST_STILL_TILE = 0.55  # a line that must be drawn smaller at its end is drawn larger while it is short
_RING = 0.17


@dataclass(frozen=True)
class Sitter:
    """A player at a drawn table."""

    name: str
    seat: int  # whose colour they take
    tiles: Sequence[Tile] = ()
    face_down: int = 0
    room_for: int = 0  # tiles; so that a hand's tiles keep their size as it changes
    note: str = ""  # a few letters under the name
    is_active: bool = False


@dataclass(frozen=True)
class Laid:
    """The first so many tiles of a layout. Each lies where it does in the whole."""

    tableau: Tableau
    count: int


def drawn_table(
    sitters: Sequence[Sitter],
    laid: Laid | None = None,
    rings: Mapping[Tile, str] | None = None,
    has_numerals: bool = False,
    felt: str = palettes.FELT,
) -> Scene:
    """`sitters` go clockwise from the near end. `rings` are the colours by which some tiles stand out."""
    names = [sitter.name for sitter in sorted(sitters, key=lambda sitter: sitter.seat)]
    painter = _Painter(rings or {}, dict(zip(names, initials(names), strict=True)))
    table = Box(0, 0, *_SIZE)
    painter.patches += [Patch(table, 1.3, palettes.WOOD), Patch(table.grown(-_RIM), 1.3 - _RIM, felt)]
    chairs, middle = _chairs(len(sitters), table.grown(-_MARGIN))
    for sitter, chair in zip(sitters, chairs, strict=True):
        painter.paint_chair(sitter, chair)
    if laid and laid.count:
        painter.paint_line(laid, middle, {sitter.seat: sitter for sitter in sitters})
    return Scene(_SIZE, tuple(painter.patches), tuple(painter.tiles), tuple(painter.captions), has_numerals)


def _chairs(count: int, felt: Box) -> tuple[list[Box], Box]:
    """The room of each player, clockwise from the near end; and what is left for the line."""
    near, left, far, right = ring(count)

    def depth_at_an_end(sitting: int) -> float:
        return (0, _END_DEPTH, _CROWDED_END_DEPTH)[min(2, sitting)]

    inner = Box(
        felt.left + left * _SIDE_DEPTH,
        felt.top + depth_at_an_end(far),
        felt.right - right * _SIDE_DEPTH,
        felt.bottom - depth_at_an_end(near),
    )
    sides = inner.grown(-_GAP / 2)
    near_chairs = _abreast(felt._replace(top=inner.bottom), near)
    # The first sits at the left of the near end, so that the others there close the circle.
    chairs = [
        *near_chairs[:1],
        *[sides._replace(left=felt.left, right=inner.left)] * left,
        *_abreast(felt._replace(bottom=inner.top), far),
        *[sides._replace(left=inner.right, right=felt.right)] * right,
        *near_chairs[:0:-1],
    ]
    return chairs, inner.grown(-_GAP)


def _abreast(box: Box, count: int) -> list[Box]:
    pitch = (box.width + _GAP) / max(1, count)
    lefts = (box.left + place * pitch for place in range(count))
    return [box._replace(left=left, right=left + pitch - _GAP) for left in lefts]


class _Painter:
    def __init__(self, rings: Mapping[Tile, str], initials: Mapping[str, str]) -> None:
        self._rings, self._initials = rings, initials
        self.patches: list[Patch] = []
        self.tiles: list[SceneTile] = []
        self.captions: list[Caption] = []

    def paint_chair(self, sitter: Sitter, chair: Box) -> None:
        if sitter.is_active:
            self.patches.append(Patch(chair.grown(0.13), 0.7, colour_of(sitter.seat)))
        self.patches.append(Patch(chair, 0.57, palettes.DARK.background if sitter.is_active else palettes.DARK.card))
        room = chair.grown(-0.15)
        is_at_a_side = chair.height > chair.width
        if is_at_a_side:
            hand = room._replace(top=self._paint_stacked_plate(sitter, room))
        elif room.width > 2 * _PLATE_WIDTH:
            hand = room._replace(left=room.left + _PLATE_WIDTH + _GAP)
            self._paint_plate(sitter, room._replace(left=room.left + _GAP, right=hand.left - _GAP))
        else:
            hand = room._replace(top=room.top + _BADGE + _GAP)
            self._paint_plate(sitter, room._replace(bottom=hand.top - _GAP / 2))
        self._paint_hand(sitter, hand, is_upright=not is_at_a_side)

    def _paint_badge(self, sitter: Sitter, middle: Point, side: float = _BADGE) -> None:
        self.patches.append(Patch(Box.around(middle, side, side), side / 2, colour_of(sitter.seat)))
        initial = self._initials[sitter.name]
        size = min(_INITIAL_SIZE * side / _BADGE, 0.75 * side / width_of(initial))
        self.captions.append(Caption(initial, middle, size, palettes.INK))

    def _paint_words(self, sitter: Sitter, x: float, name_level: float, width: float, note_lines: int = 1) -> None:
        self.captions.append(Caption.within(width, sitter.name, (x, name_level), _NAME_SIZE, colour_of(sitter.seat)))
        is_long = width_of(sitter.note) * _NOTE_SIZE > width
        words = sitter.note.split()
        halfway = len(words) // 2 if is_long and note_lines > 1 else len(words)
        for place, line in enumerate(filter(None, (words[:halfway], words[halfway:]))):
            at = (x, name_level + _NAME_SIZE + place * _NOTE_SIZE)
            self.captions.append(Caption.within(width, " ".join(line), at, _NOTE_SIZE, palettes.DARK.text))

    def _paint_plate(self, sitter: Sitter, room: Box) -> None:
        _x, level = room.middle
        self._paint_badge(sitter, (room.left + _BADGE / 2, level))
        words = room._replace(left=room.left + _BADGE + _GAP / 2)
        self._paint_words(sitter, words.middle[0], level - _NAME_SIZE / 2 if sitter.note else level, words.width)

    def _paint_stacked_plate(self, sitter: Sitter, room: Box) -> float:
        """Returns where it ends."""
        x, _y = room.middle
        self._paint_badge(sitter, (x, room.top + _BADGE / 2))
        name_level = room.top + _BADGE + 0.6 * _NAME_SIZE
        self._paint_words(sitter, x, name_level, room.width, note_lines=2)
        return name_level + _NAME_SIZE + 1.6 * _NOTE_SIZE

    def _paint_hand(self, sitter: Sitter, room: Box, is_upright: bool) -> None:
        """Tiles stand side by side at an end of the table, and lie one under another at a side."""
        held: list[Tile | None] = [*sitter.tiles, *[None] * sitter.face_down]
        slots = max(1, sitter.room_for, len(held))
        length, depth = (room.width, room.height) if is_upright else (room.height, room.width)

        def pitch_in(rows: int) -> float:
            return min(_HAND_PITCH, length / math.ceil(slots / rows), depth / rows / 2)

        rows = max(range(1, 5), key=pitch_in)
        pitch, in_a_row = pitch_in(rows), math.ceil(slots / rows)
        for place, tile in enumerate(held):
            row, column = divmod(place, in_a_row)
            along = (column - (in_a_row - 1) / 2) * pitch
            across = (row - (rows - 1) / 2) * 2 * pitch
            x, y = room.middle
            at = (x + along, y + across) if is_upright else (x + across, y + along)
            drawn = SceneTile((tile.high, tile.low) if tile else (0, 0), at, is_upright, pitch / _HAND_PITCH)
            if tile:
                self._paint_tile(drawn)
            else:
                self.patches.append(Patch(drawn.box, drawn.half / 7, palettes.TILE_BACK))

    def _paint_tile(self, tile: SceneTile) -> None:
        if colour := self._rings.get(Tile(*tile.pips)):
            self.patches.append(Patch(tile.box.grown(_RING), tile.half / 7 + _RING, colour))
        self.tiles.append(tile)

    def paint_line(self, laid: Laid, room: Box, sitters: Mapping[int, Sitter]) -> None:
        whole = arranged(laid.tableau, (room.width / _LARGEST_TILE, room.height / _LARGEST_TILE))
        placed = laid.tableau.placed[: laid.count]
        shown = Arranged({each.event: whole.tiles[each.event] for each in placed})
        frame = whole.box if _scale_of(whole.box, room) >= _SMALLEST_STILL_TILE else shown.box
        scale = _scale_of(frame, room)

        def moved(x: float, y: float) -> Point:
            return (room.middle[0] + (x - frame.middle[0]) * scale, room.middle[1] + (y - frame.middle[1]) * scale)

        for each in placed:
            owner = sitters.get(each.train) if each.train is not None else None
            strokes = [Box(*moved(*box[:2]), *moved(*box[2:])) for box in whole.strokes.get(each.event, ())]
            self.patches += [Patch(box, 0, colour_of(owner.seat) if owner else palettes.GREY) for box in strokes]
            if owner and strokes:
                self._paint_badge(owner, strokes[-1].middle, side=scale)
        for tile in shown.tiles.values():
            self._paint_tile(replace(tile, at=moved(*tile.at), half=scale * _SLIMMED))


def _scale_of(box: Box, room: Box) -> float:
    return min(_LARGEST_TILE, room.width / box.width, room.height / box.height)
