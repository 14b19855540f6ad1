"""Plans a game of two in which the players do other things to the line than play on it. Nobody draws or passes."""

import copy
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Floats
from vision.synthetic.filming.screenplay import Beat, Napkin, Truth
from vision.synthetic.laying.arrangements import scatter, standing_row
from vision.synthetic.laying.endings import shuffled
from vision.synthetic.laying.lines import Habits, LineBuilder
from vision.synthetic.painting.noise import one_of
from vision.synthetic.rendering.arms import Player
from vision.synthetic.rendering.pieces import Piece, Pips, Posture, heading, touching_first

_FIRST_PLAYS = 4  # before the first upset
_ROOM = (7.0, 3.6)  # half the width and height of the table that the line may take
_IN_VIEW = (9.0, 5.0)  # and of that on which a tile may be put aside
_APART = 1.2  # from a tile that is put aside to any other
_ELSEWHERE = 17.0  # from the middle of the table to an aim that shows none of the line
_TRIES = 60


class NoRoomError(Exception):
    """This upset cannot be staged with the line as it lies."""


class UpsetPlay:
    """Each upset leaves a legal line, and each of its beats has its name."""

    def __init__(self, seed: int) -> None:
        self._rng = rng = np.random.default_rng([seed, 11])
        self._players = [Player.random(rng, bearing) for bearing in (math.pi / 2, -math.pi / 2)]
        self._stock = shuffled(rng)
        self._around = standing_row(rng, self._stock[:4], (0, -7.5), angle=math.pi)
        self._around += scatter(rng, self._stock[:5], (-11.5, -4), radius=2, posture=Posture.DOWN)
        habits = Habits(gap=rng.uniform(0.04, 0.3), wobble=rng.uniform(1, 4), reach=_ROOM)
        self._line = LineBuilder(rng, habits, Piece(self._stock.pop(), 0.0, 0.0, rng.normal(0, 0.1)))
        self._name = "play"
        self.plays = [self._line.pieces[0].pips]  # those that stand, in their order

    def beats(self, upsets: Sequence[str]) -> Iterator[Beat]:
        """The beats of a game with these upsets, less those for which the line leaves no room."""
        (opening,) = self._line.pieces
        yield Beat("deal", tuple(self._around))
        yield self._beat(opening, [Truth("play", opening.pips)], seat=0)
        for name in ["play"] * (_FIRST_PLAYS - 1) + list(upsets):
            self._name = name
            saved = self._saved()
            try:
                yield from list(self._and_a_play(UPSETS.get(name)))
            except NoRoomError:
                self._line, self._stock, self.plays = saved

    def mended(self) -> Iterator[Beat]:
        """A tile is laid backwards, and turned round."""
        piece, seat = self._lay(is_plain=True)
        backwards = {piece: piece.turned_round()}
        yield self._beat(piece, [Truth("play", piece.pips, is_legal=False)], backwards, seat)
        yield self._beat(piece, _turning(piece, is_legal=True), seat=seat)

    def mended_late(self) -> Iterator[Beat]:
        """A tile is laid backwards, and turned round only when the next lies beyond it."""
        piece, seat = self._lay(sides=(0,), is_plain=True)
        backwards = {piece: piece.turned_round()}
        yield self._beat(piece, [Truth("play", piece.pips, is_legal=False)], backwards, seat)
        sequel, seat = self._lay(sides=(0,))
        yield self._beat(sequel, [Truth("play", sequel.pips)], backwards, seat)
        yield self._beat(piece, _turning(piece, is_legal=True))

    def spoiled(self) -> Iterator[Beat]:
        """Any tile of the line is turned round, and turned back."""
        piece = self._any_of([piece for piece in self._line.pieces if not piece.is_double])
        yield self._beat(piece, _turning(piece, is_legal=False), {piece: piece.turned_round()})
        yield self._beat(piece, _turning(piece, is_legal=True))

    def knocked_out(self) -> Iterator[Beat]:
        """Any tile of the line is knocked aside, and put back."""
        piece = self._any_of(self._line.pieces)
        aside = self._aside(piece)
        yield replace(self._beat(aside, moved={piece: aside}), is_slid=True, pause=1)
        yield self._beat(piece)

    def swapped(self) -> Iterator[Beat]:
        """Two tiles from within the line change places, and change back."""
        within = [piece for piece in self._line.pieces[1:-1] if not piece.is_double]
        one = self._any_of(within)
        other = self._any_of([piece for piece in within if piece != one])
        exchanged = {one: replace(other, pips=one.pips), other: replace(one, pips=other.pips)}
        yield replace(self._beat(one, moved=exchanged), pause=1)
        yield self._beat(other)

    def halves(self) -> Iterator[Beat]:
        """The line is pushed in two, played on, and pushed together."""
        cut = len(self._line.pieces) // 2
        kept, pushed = self._line.pieces[:cut], self._line.pieces[cut:]
        piece, seat = self._lay(sides=(0,))
        step = self._step_clear_of([*kept, piece], pushed)
        apart: dict[Piece, Piece | None] = {each: each.moved(*step) for each in pushed}
        yield self._beat(pushed[0], moved=apart | {piece: None})
        yield self._beat(piece, [Truth("play", piece.pips)], apart, seat)
        yield replace(self._beat(pushed[0]), is_slid=True)

    def round_the_corner(self) -> Iterator[Beat]:
        """The last two tiles of an end are put aside, and laid again in another direction."""
        without_them = self._saved()[0]
        played = []
        for _ in range(2):
            piece, seat = self._lay(sides=(1,))
            played.append(piece)
            yield self._beat(piece, [Truth("play", piece.pips)], seat=seat)
        moved: dict[Piece, Piece | None] = {}
        for piece in reversed(played):
            moved[piece] = aside = self._aside(piece, [each for each in moved.values() if each])
            yield replace(self._beat(aside, moved=moved), is_slid=bool(self._rng.integers(2)))
        without_them.habits = replace(without_them.habits, turns=1)
        for piece in played:
            moved[piece] = relaid = without_them.extend(1, piece.pips)
            if relaid is None or not relaid.is_clear_of(each for each in moved.values() if each and each != relaid):
                raise NoRoomError
            yield self._beat(relaid, moved=moved)
        without_them.habits = self._line.habits
        self._line = without_them

    def lifted(self) -> Iterator[Beat]:
        """The end that was not played on last is lifted out of sight for a moment."""
        ends = (end.piece for end in self._line.ends)
        piece = next(piece for piece in ends if piece.pips != self.plays[-1])
        yield self._beat(piece, moved={piece: None})
        yield self._beat(piece)

    def withdrawn(self) -> Iterator[Beat]:
        """A tile is drawn back and left face up, and its player lays another."""
        saved = self._saved()
        piece, seat = self._lay()
        yield self._beat(piece, [Truth("play", piece.pips)], seat=seat)
        aside = self._aside(piece)
        yield replace(self._beat(aside, moved={piece: aside}, seat=seat), is_slid=True)
        self._line, _, self.plays = saved
        other, seat = self._lay()
        if not other.is_clear_of([aside], _APART):
            raise NoRoomError
        beat = self._beat(other, [Truth("removed", piece.pips), Truth("play", other.pips)], seat=seat)
        yield replace(beat, pieces=(*beat.pieces, aside))
        yield self._beat(aside, seat=seat)

    def covered(self) -> Iterator[Beat]:
        """A napkin of the table's colour lies over an end."""
        piece = one_of(self._rng, self._line.ends).piece
        napkin = Napkin((piece.x, piece.y), side=self._rng.uniform(3.6, 6), shade=self._rng.uniform(0.85, 1.2))
        yield replace(self._beat(piece), napkin=napkin, pause=3)
        yield self._beat(piece)

    def looked_away(self) -> Iterator[Beat]:
        """The phone is turned to another part of the table, quickly or slowly, and turned back."""
        x, y = (heading(self._rng.uniform(0, math.pi)) * _ELSEWHERE * (1.4, 1)).tolist()
        seconds = one_of(self._rng, [0.4, 0.8, 2.5])
        yield replace(self._beat(), aim=(x, y, 0), swing=seconds, pause=2)
        yield replace(self._beat(), swing=seconds)

    def _and_a_play(self, upset: "_Upset | None") -> Iterator[Beat]:
        if upset:
            yield from upset(self)
        piece, seat = self._lay()
        yield self._beat(piece, [Truth("play", piece.pips)], seat=seat)

    def _beat(
        self,
        at: Piece | None = None,
        truths: Sequence[Truth] = (),
        moved: Mapping[Piece, Piece | None] | None = None,
        seat: int | None = None,
    ) -> Beat:
        """The table with some tiles `moved`, or gone. An arm goes to the tile `at`: that of `seat`, or anyone's."""
        lying = ((moved or {}).get(piece, piece) for piece in self._line.pieces)
        pieces = (*(piece for piece in lying if piece), *self._around)
        if at is None:
            return Beat(self._name, pieces)
        player = one_of(self._rng, self._players) if seat is None else self._players[seat]
        return Beat(self._name, pieces, (at.x, at.y), tuple(truths), arm=player.arm(self._rng))

    def _lay(self, sides: tuple[int, ...] = (0, 1), is_plain: bool = False) -> tuple[Piece, int]:
        """Plays a tile of the stock, which is no double if it `is_plain`. Returns it, and its player's seat."""
        for side in self._rng.permutation(sides).tolist():
            value = self._line.ends[side].value
            fitting = [tile for tile in self._stock if value in tile and not (is_plain and tile[0] == tile[1])]
            for tile in fitting[:2]:
                if piece := self._line.extend(side, touching_first(tile, value)):
                    self._stock.remove(tile)
                    seat = len(self.plays) % 2
                    self.plays.append(piece.pips)
                    return piece, seat
        raise NoRoomError

    def _any_of(self, pieces: list[Piece]) -> Piece:
        if not pieces:
            raise NoRoomError
        return one_of(self._rng, pieces)

    def _aside(self, piece: Piece, others: Sequence[Piece] = ()) -> Piece:
        """This tile, a little way off and at any angle."""
        turned = replace(piece, angle=piece.angle + self._rng.uniform(-1.5, 1.5))
        return turned.moved(*self._step_clear_of([*self._line.pieces, *others], [turned]))

    def _step_clear_of(self, others: Sequence[Piece], pieces: Sequence[Piece]) -> Floats:
        """A short step that takes these pieces clear of the others, and leaves them in view."""
        for _ in range(_TRIES):
            step: Floats = heading(self._rng.uniform(0, math.tau)) * self._rng.uniform(1.5, 4)
            moved = [piece.moved(*step) for piece in pieces]
            if all((np.abs(piece.centre) < _IN_VIEW).all() and piece.is_clear_of(others, _APART) for piece in moved):
                return step
        raise NoRoomError

    def _saved(self) -> tuple[LineBuilder, list[Pips], list[Pips]]:
        line = copy.copy(self._line)
        line.pieces = list(line.pieces)
        line.ends = list(line.ends)
        return line, list(self._stock), list(self.plays)


def _turning(piece: Piece, is_legal: bool) -> list[Truth]:
    return [Truth("removed", piece.pips), Truth("play", piece.pips, is_legal)]


_Upset = Callable[[UpsetPlay], Iterator[Beat]]
UPSETS: dict[str, _Upset] = {
    upset.__name__: upset
    for upset in (
        UpsetPlay.mended,
        UpsetPlay.knocked_out,
        UpsetPlay.looked_away,
        UpsetPlay.round_the_corner,
        UpsetPlay.swapped,
        UpsetPlay.covered,
        UpsetPlay.halves,
        UpsetPlay.mended_late,
        UpsetPlay.lifted,
        UpsetPlay.withdrawn,
        UpsetPlay.spoiled,
    )
}
