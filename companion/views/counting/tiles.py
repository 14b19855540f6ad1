"""What the screens that check counted tiles share: the photo, the doubts, and correcting a tile."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.game.rules import Rules
from companion.i18n import say
from companion.i18n.language import _
from companion.table.count import commands as do
from companion.table.count.count import LINE, MAYBE_HELD, Count, CountedTile, Question, Spot
from companion.table.pictures import Outline, Picture, Tone
from companion.views.blocks import Block, Button, Group, Ink, Photo, Sheet, Tap, Text, TileFace
from companion.views.counting.close_up import close_up
from companion.views.parts import ask_tile, card, face, flow
from companion.views.ui import Ui, fingerprint

_LONGEST_CAPTION = 12


@dataclass(frozen=True)
class CountedTiles:
    ui: Ui
    about: tuple[int | None, int]  # the match and the round
    count: Count  # with nothing that is hidden from this actor
    rules: Rules
    questions: Sequence[Question]
    names: dict[int, str]  # of the hands' owners; none for a pile
    more_options: Callable[[CountedTile], Button | None] = lambda _tile: None
    has_numerals: bool = True  # where the set is a large one

    def is_doubted(self, tile: CountedTile) -> bool:
        return any(tile in question.tiles for question in self.questions)

    def face(self, tile: CountedTile, tap: Tap = (), caption: str = "") -> TileFace:
        tone = Tone.DOUBT if self.is_doubted(tile) else Tone.PLAIN
        drawn = face(tile.pips, self.rules, tap, tone=tone, caption=caption)
        return replace(drawn, has_numerals=drawn.has_numerals and self.has_numerals)

    def hand(self, seat: int) -> Group | None:
        add = Button(_("Add a tile"), self._add(seat), "plus", is_icon_only=True)
        return flow(*(self.face(tile, self._edit(tile)) for tile in self.count.hand(seat)), add)

    def photo(self) -> Photo | None:
        """The photo that has the first doubt, or else the newest, with its tiles outlined and open to a tap."""
        count = self.count
        doubted = (item.photo for question in self.questions for item in question.items)
        candidates = (*doubted, *reversed([*count.photos]))
        name = next((name for name in candidates if name and name in count.photos), None)
        if name is None:
            return None
        tiles = [tile for tile in count.tiles if tile.photo == name]
        rings = (Outline((spot.at,), Tone.DOUBT, is_ring=True) for spot in count.open_spots if spot.photo == name)
        picture = Picture(name, count.photos[name], (*map(self._outline, tiles), *rings, *self._captions(tiles)))
        return Photo(picture, taps=tuple(map(self._edit, tiles)), zooms=bool(tiles))

    def close_up(self, seat: int) -> Photo | None:
        """The part of its photo in which a hand lies, with each tile's values on it and open to a tap."""
        count = self.count
        name = count.holds(seat).photo
        if name is None or name not in count.photos:
            return None
        tiles = [tile for tile in count.hand(seat) if tile.photo == name and tile.corners]
        outlines = (
            Outline(tile.corners, Tone.DOUBT if self.is_doubted(tile) else Tone.GOOD, str(tile.tile)) for tile in tiles
        )
        spots = (spot for spot in count.open_spots if (spot.owner, spot.photo) == (seat, name))
        rings = (Outline((spot.at,), Tone.DOUBT, is_ring=True) for spot in spots)
        return close_up(name, count.photos[name], (*outlines, *rings), map(self._edit, tiles))

    def question(self) -> Group | None:
        """The card that asks about the first doubt, with the tiles that it concerns and the answers."""
        if not self.questions:
            return None
        asked, *later = self.questions
        sentence = say(asked.reason)
        blocks: list[Block] = [self._with_owner(tile, self._edit(tile)) for tile in asked.tiles[:2]]
        if asked.spot:
            add = self._add(asked.spot.owner, asked.spot)
            blocks += [Button(_("Nothing is missing"), self._agree(asked)), Button(_("Add the tile"), add)]
        elif asked.reason.code == "same-hand-again":
            blocks += self._answers_about_a_repeated_hand(asked.tiles)
        elif asked.reason.code == MAYBE_HELD:
            blocks.append(Button(_("In nobody's hand"), self._agree(asked)))
        elif len(asked.tiles) > 1:
            blocks.append(Button(_("Both are right"), self._agree(asked)))
        elif rival := asked.tiles[0].rival:
            sentence = _ask_which(asked.tiles[0], rival)
            blocks = self._both_readings(asked, rival)
        else:
            correct = self._edit(asked.tiles[0])
            blocks += [Button(_("It is right"), self._agree(asked)), Button(_("Correct it"), correct)]
        if later:
            sentence += " " + _("({count} more to check)").format(count=len(later))
        return card(Text(sentence, ink=Ink.DOUBT, is_bold=True), flow(*blocks))

    def _agree(self, asked: Question) -> Tap:
        return (do.Agree(*self.about, tuple(item.id for item in asked.items)),)

    def _answers_about_a_repeated_hand(self, hand: Sequence[CountedTile]) -> list[Button]:
        tile_ids = [tile.id for tile in hand]
        spot_ids = [spot.id for spot in self.count.spots if spot.owner == hand[0].owner]
        leave_out = do.DeleteTiles(*self.about, (*tile_ids, *spot_ids))
        # A tile with a doubt of its own is still to be asked about.
        keep = do.Agree(*self.about, tuple(tile.id for tile in hand if not tile.doubt))
        return [Button(_("Yes, leave it out"), (leave_out,)), Button(_("No, it is right"), (keep,))]

    def _both_readings(self, asked: Question, rival: tuple[int, int]) -> list[Block]:
        tile = asked.tiles[0]
        as_read = self._with_owner(tile, self._agree(asked))
        as_rival = replace(as_read, pips=rival, tap=(do.PutTile(*self.about, tile.id, was=tile.pips, pips=rival),))
        return [as_read, as_rival, Button(_("Neither"), self._edit(tile))]

    def _captions(self, tiles: Sequence[CountedTile]) -> Iterator[Outline]:
        """Each owner's name, beside those of these tiles that are theirs."""
        for seat, name in self.names.items():
            corners = tuple(corner for tile in tiles if tile.owner == seat for corner in tile.corners)
            if corners:
                yield Outline(corners, label=name[:_LONGEST_CAPTION], seat=seat, is_caption=True)

    def _with_owner(self, tile: CountedTile, tap: Tap) -> TileFace:
        return self.face(tile, tap, self.names.get(tile.owner, ""))

    def _outline(self, tile: CountedTile) -> Outline:
        if self.is_doubted(tile):
            return Outline(tile.corners, Tone.DOUBT, "?")
        if tile.owner in self.names:
            return Outline(tile.corners, seat=tile.owner)
        if tile.owner == LINE:
            return Outline(tile.corners)
        return Outline(tile.corners, Tone.GOOD, str(tile.tile))

    def _edit(self, tile: CountedTile) -> Tap:
        return self.ui.sheet(f"tile/{tile.id}/{fingerprint(tile.pips)}", partial(self._tile_sheet, tile))

    def _tile_sheet(self, tile: CountedTile) -> Sheet:
        enlarged = None
        if tile.photo and tile.photo in self.count.photos:
            picture = Picture(tile.photo, self.count.photos[tile.photo], (Outline(tile.corners, Tone.DOUBT),))
            enlarged = Photo(picture, zooms=True)
        put = (do.PutTile(*self.about, tile.id, was=tile.pips),)
        delete = Button(_("Delete"), (do.DeleteTiles(*self.about, (tile.id,)),), "bin")
        return ask_tile(
            _("Which tile is it?"), self.rules, put, tile.pips, delete, self.more_options(tile), above=enlarged
        )

    def _add(self, seat: int, spot: Spot | None = None) -> Tap:
        add = do.AddTile(*self.about, seat, spot.id if spot else None)
        return self.ui.sheet(f"add/{seat}/{add.spot}", partial(ask_tile, _("Add a tile"), self.rules, (add,)))


def _ask_which(tile: CountedTile, rival: tuple[int, int]) -> str:
    """The question between two readings of a tile. Where they differ in one half, only that half is named."""
    sentence = _("{one} or {other}? Tap the right tile.")
    differing = [(read, other) for read, other in zip(tile.pips, rival, strict=True) if read != other]
    if len(differing) == 1:
        read, other = differing[0]
        return sentence.format(one=read, other=other)
    return sentence.format(one="{}-{}".format(*tile.pips), other="{}-{}".format(*rival))
