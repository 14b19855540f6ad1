"""Plans a whole round of Mexican Train by its rules: own trains, the shared one, markers, and doubles to cover."""

import math

from numpy.random import Generator

from vision.synthetic.filming.screenplay import Truth
from vision.synthetic.filming.seated import MIDDLE, FilmedRound, Furnishing, SeatedTable
from vision.synthetic.filming.trains import Branches
from vision.synthetic.laying.games import Deal, TrainGame
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Pips, Point, heading, touching_first

_FURNISHING = Furnishing((17.5, 10.8), (-17.5, -10.0), (17.0, -10.5), most_backs=20, most_in_a_row=11)
_SHARED = -1  # stands for the owner of the shared train
_CLEAR_OF_A_MARKER = 1.6  # from the middle of any tile


def train_round_camera(height: int = 1080, tilt: float = 20) -> Pinhole:
    """A camera that sees the trains and every seat's hand."""
    return Pinhole(height * 16 // 9, height, height / 27, tilt, distance=56)


class TrainRoundPlanner:
    """One attempt at a round. A train is known by its side, which is its place among the layout's ends."""

    def __init__(self, rng: Generator, deal: Deal, game: TrainGame, company: int) -> None:
        self._rng, self._deal = rng, deal
        self._table = SeatedTable(rng, deal, company, _FURNISHING)
        self._layout = Branches(rng, game, trains=deal.players + 1)
        self._sides = self._share_out_the_trains()
        self._markers: dict[int, Point] = {}  # by the seat whose train is marked

    def play(self, foul_at: int | None) -> FilmedRound | None:
        """The whole round, or None if the table runs out of room or a foul cannot be made."""
        table, players = self._table, self._deal.players
        seat, passes_in_a_row = self._lay_the_engine(), 0
        # A round of passes marks every train, which may let somebody play after all.
        while all(table.hands) and passes_in_a_row < 2 * players:
            if len(self._layout.pieces) == foul_at:
                foul_at = None
                if not self._foul(seat):
                    return None
            if table.stock and not self._options(seat):
                if not table.backs or len(table.hands[seat]) == _FURNISHING.most_in_a_row:
                    return None
                table.draw(seat, self._layout.pieces)
            if options := self._options(seat):
                if not self._lay(seat, options):
                    return None
                passes_in_a_row = 0
            else:
                self._pass(seat)
                passes_in_a_row = 0 if table.stock else passes_in_a_row + 1
            must_cover_their_double = bool(options and self._owed())
            if not must_cover_their_double:
                seat = (seat + 1) % players
        return table.ended(self._layout.pieces)

    def _share_out_the_trains(self) -> dict[int, int]:
        """Each player's train leaves the hub as nearly towards them as is free, and the last is the shared one."""
        free = dict(enumerate(self._layout.ends))
        sides = {}
        for seat in range(self._deal.players):
            bearing = self._table.bearing(seat)
            closeness = {side: math.cos(end.angle - bearing) for side, end in free.items()}
            sides[seat] = max(closeness, key=closeness.__getitem__)
            del free[sides[seat]]
        return sides | {_SHARED: next(iter(free))}

    def _lay_the_engine(self) -> int:
        """Its holder lays it as a turn, or else it is fetched from the boneyard. Returns who plays next."""
        table, engine = self._table, self._layout.engine
        holder = next((seat for seat, hand in enumerate(table.hands) if engine.pips in hand), None)
        (table.stock if holder is None else table.hands[holder]).remove(engine.pips)
        layer = int(self._rng.integers(self._deal.players)) if holder is None else holder
        table.add_beat("play", [engine], MIDDLE, layer, Truth("play", engine.pips, seat=holder))
        return layer if holder is None else (layer + 1) % self._deal.players

    def _is_begun(self, owner: int) -> bool:
        return self._layout.ends[self._sides[owner]].before is not None

    def _owed(self) -> list[int]:
        """The owner of a train that ends on a double, if a tile that is off the table can cover it."""
        unplayed = [*self._table.stock, *(tile for hand in self._table.hands for tile in hand)]
        ends = {owner: self._layout.ends[side] for owner, side in self._sides.items() if self._is_begun(owner)}
        doubles = (owner for owner, end in ends.items() if end.piece.is_double)
        return [owner for owner in doubles if any(ends[owner].value in tile for tile in unplayed)]

    def _options(self, seat: int) -> list[tuple[int, Pips]]:
        """Each tile of this hand that may be played, with the owner of its train. The player's own comes first."""
        marked = [owner for owner in self._markers if self._is_begun(owner)]
        shared = [_SHARED] if self._is_begun(_SHARED) or self._is_begun(seat) else []
        options = []
        for owner in self._owed() or [seat, *shared, *marked]:
            value = self._layout.ends[self._sides[owner]].value
            options += [(owner, tile) for tile in self._table.hands[seat] if value in tile]
        return options

    def _lay(self, seat: int, options: list[tuple[int, Pips]]) -> bool:
        """Plays the first of these tiles for which there is room. Returns whether any was."""
        for owner, tile in options:
            end = self._layout.ends[self._sides[owner]]
            if piece := self._layout.lay(self._sides[owner], touching_first(tile, end.value)):
                if owner == seat:
                    self._markers.pop(seat, None)
                self._put_the_markers()
                self._table.play(seat, self._layout.pieces, piece, against=end.piece)
                return True
        return False

    def _foul(self, seat: int) -> bool:
        """Lays a tile that does not fit on a train, and takes it back. Returns whether this hand could."""
        table, layout = self._table, self._layout
        hand = table.hands[seat]
        saved = (list(layout.pieces), list(layout.ends))
        side = next((side for owner, side in self._sides.items() if self._is_begun(owner)), 0)
        tile = next((tile for tile in hand if layout.ends[side].value not in tile and tile[0] != tile[1]), None)
        if tile is None or (piece := layout.lay(side, tile)) is None:
            return False
        with_it = layout.pieces
        layout.pieces, layout.ends = saved
        table.foul(seat, tile, piece, with_it, without_it=layout.pieces)
        return True

    def _pass(self, seat: int) -> None:
        """The player stands a marker beside their train, unless it has one."""
        self._table.let_pass(seat)
        if seat not in self._markers:
            end = self._layout.ends[self._sides[seat]]
            x, y = (end.at + heading(end.angle + math.pi / 2) * 1.8).tolist()
            self._markers[seat] = (x, y)
            self._put_the_markers()
            if (x, y) in self._table.markers:
                self._table.add_beat("mark", self._layout.pieces, (x, y), seat)

    def _put_the_markers(self) -> None:
        """A marker that is in the way of a tile is held in the hand."""

        def is_clear(place: Point) -> bool:
            return all(math.dist(place, piece.centre) > _CLEAR_OF_A_MARKER for piece in self._layout.pieces)

        self._table.markers = tuple(filter(is_clear, self._markers.values()))
