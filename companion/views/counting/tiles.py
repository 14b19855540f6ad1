"""What the screens that check counted tiles share: the photo, the doubts, and correcting a tile."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.game.rules import Rules
from companion.i18n import say
from companion.i18n.language import _
from companion.table.count import commands as do
from companion.table.count.count import LINE, MAYBE_HELD, Count, CountedTile, Question, Spot
from companion.table.pictures import Outline, Picture, Tone
from companion.views.blocks import Button, Group, Ink, Photo, Sheet, Tap, Text, TileFace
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
        drawn = face(tile.pips, self.rules, tap, Tone.DOUBT if self.is_doubted(tile) else Tone.PLAIN, caption)
        return replace(drawn, has_numerals=drawn.has_numerals and self.has_numerals)

    def hand(self, seat: int) -> Group | None:
        add = Button(_("Add a tile"), self._add(seat), "plus", is_icon_only=True)
        return flow(*(self.face(tile, self._edit(tile)) for tile in self.count.hand(seat)), add)

    def photo(self) -> Photo | None:
        """That of the first doubt, or else the newest."""
        count = self.count
        doubted = (item.photo for question in self.questions for item in question.items)
        name = next((name for name in (*doubted, *reversed([*count.photos])) if name and name in count.photos), None)
        if name is None:
            return None
        tiles = [tile for tile in count.tiles if tile.photo == name]
        rings = (Outline((spot.at,), Tone.DOUBT, is_ring=True) for spot in count.open_spots if spot.photo == name)
        corners = {seat: tuple(p for tile in tiles if tile.owner == seat for p in tile.corners) for seat in self.names}
        captions = (
            Outline(points, label=self.names[seat][:_LONGEST_CAPTION], seat=seat, is_caption=True)
            for seat, points in corners.items()
            if points
        )
        picture = Picture(name, count.photos[name], (*map(self._outline, tiles), *rings, *captions))
        return Photo(picture, tuple(map(self._edit, tiles)), zooms=bool(tiles))

    def question(self) -> Group | None:
        if not self.questions:
            return None
        asked, more = self.questions[0], len(self.questions) - 1
        agree: Tap = (do.Agree(*self.about, tuple(item.id for item in asked.items)),)
        sentence, shown = say(asked.reason), [self._owned(tile, self._edit(tile)) for tile in asked.tiles[:2]]
        if asked.spot:
            add = self._add(asked.spot.owner, asked.spot)
            answers = [Button(_("Nothing is missing"), agree), Button(_("Add the tile"), add)]
        elif asked.reason.code == "same-hand-again":
            spots = (spot for spot in self.count.spots if spot.owner == asked.tiles[0].owner)
            delete = (do.DeleteTiles(*self.about, (*(tile.id for tile in asked.tiles), *(spot.id for spot in spots))),)
            keep = (do.Agree(*self.about, tuple(tile.id for tile in asked.tiles if not tile.doubt)),)
            answers = [Button(_("Yes, leave it out"), delete), Button(_("No, it is right"), keep)]
        elif asked.reason.code == MAYBE_HELD:
            answers = [Button(_("In nobody's hand"), agree)]
        elif len(asked.tiles) > 1:
            answers = [Button(_("Both are right"), agree)]
        elif rival := (tile := asked.tiles[0]).rival:
            sentence, shown = _which(tile, rival), [self._owned(tile, agree)]
            shown.append(replace(shown[0], pips=rival, tap=(do.PutTile(*self.about, tile.id, tile.pips, rival),)))
            answers = [Button(_("Neither"), self._edit(tile))]
        else:
            answers = [Button(_("It is right"), agree), Button(_("Correct it"), self._edit(tile))]
        sentence += f" {_('({count} more to check)').format(count=more)}" if more else ""
        return card(Text(sentence, ink=Ink.DOUBT, is_bold=True), flow(*shown, *answers))

    def _owned(self, tile: CountedTile, tap: Tap) -> TileFace:
        return self.face(tile, tap, self.names.get(tile.owner, ""))

    def _outline(self, tile: CountedTile) -> Outline:
        if self.is_doubted(tile):
            return Outline(tile.corners, Tone.DOUBT, "?")
        if tile.owner in self.names:
            return Outline(tile.corners, seat=tile.owner)
        return Outline(tile.corners) if tile.owner == LINE else Outline(tile.corners, Tone.GOOD, str(tile.tile))

    def _edit(self, tile: CountedTile) -> Tap:
        def sheet() -> Sheet:
            close_up = None
            if tile.photo and tile.photo in self.count.photos:
                picture = Picture(tile.photo, self.count.photos[tile.photo], (Outline(tile.corners, Tone.DOUBT),))
                close_up = Photo(picture, zooms=True)
            others = Button(_("Delete"), (do.DeleteTiles(*self.about, (tile.id,)),), "bin"), self.more_options(tile)
            put = (do.PutTile(*self.about, tile.id, tile.pips),)
            return ask_tile(_("Which tile is it?"), self.rules, put, tile.pips, *others, above=close_up)

        return self.ui.sheet(f"tile/{tile.id}/{fingerprint(tile.pips)}", sheet)

    def _add(self, seat: int, spot: Spot | None = None) -> Tap:
        add = do.AddTile(*self.about, seat, spot.id if spot else None)
        return self.ui.sheet(f"add/{seat}/{add.spot}", partial(ask_tile, _("Add a tile"), self.rules, (add,)))


def _which(tile: CountedTile, rival: tuple[int, int]) -> str:
    """Only the half that is in doubt is named."""
    differing = [pair for pair in zip(tile.pips, rival, strict=True) if pair[0] != pair[1]]
    one, other = differing[0] if len(differing) == 1 else ("-".join(map(str, each)) for each in (tile.pips, rival))
    return _("{one} or {other}? Tap the right tile.").format(one=one, other=other)
