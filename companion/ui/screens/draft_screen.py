"""What the screens that check counted tiles share: the photo, the doubts, and correcting a tile."""

from collections.abc import Sequence
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.flows.draft import LINE, Draft, DraftTile, Spot
from companion.flows.editing import Editing
from companion.game.reasons import because
from companion.i18n import say
from companion.i18n.language import _
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, flow, row
from companion.ui.widgets.photo import Mark, PhotoView
from companion.ui.widgets.tiles import TileButton
from vision.table.masking import from_jpeg


class DraftScreen(Screen):
    hero_share = 0.42

    def __init__(self, app: Host, editing: Editing) -> None:
        super().__init__(app)
        self._editing = editing

    @property
    def draft(self) -> Draft:
        return self._editing.draft

    def captions(self, tiles: Sequence[DraftTile]) -> list[Mark]:
        return []

    def tile_options(self, tile: DraftTile) -> list[sheets.Option]:
        return [(_("Delete"), partial(self._editing.delete, tile))]

    def hero(self) -> Widget | None:
        doubts = self._editing.doubts()
        doubted = [*(tile.photo for tile in doubts), *(spot.photo for spot in self.draft.open_spots)]
        photo = next((name for name in [*doubted, *reversed(self.draft.photos)] if name in self.draft.photos), None)
        if photo is None:
            return None
        tiles = [tile for tile in self.draft.tiles if tile.photo == photo]
        marks = []
        for tile in tiles:
            colour = theme.GOLD if tile in doubts else theme.MUTED if tile.owner == LINE else theme.PLAYERS[tile.owner]
            label = "" if tile.owner == LINE else f"{tile.tile}{'?' * (tile in doubts)}"
            short = "?" if tile in doubts else str(tile.tile.pips) * bool(label)
            marks.append(Mark(tile.corners, colour, label, action=partial(self.edit_tile, tile), short_label=short))
        marks += [
            Mark([spot.at], theme.GOLD, "?", is_ringed=True) for spot in self.draft.open_spots if spot.photo == photo
        ]
        return self._photo_view(photo, marks + self.captions(tiles), zoom=bool(tiles))

    def _photo_view(self, photo: str, marks: list[Mark], zoom: bool = True, **more: object) -> PhotoView:
        return PhotoView(**more).show(from_jpeg(self.flows.store.photo(photo)), marks, self.draft.photos[photo], zoom)

    def doubt_cards(self) -> Parts:
        for tile, reason in self._editing.doubts().items():
            edit = partial(self.edit_tile, tile)
            yield card(
                row(TileButton(tile.pips, edit, theme.GOLD), Text(say(reason), theme.SMALL, theme.GOLD)),
                row(
                    TextButton(_("It is right"), partial(self._editing.confirm, tile)),
                    TextButton(_("Correct it"), edit),
                ),
            )
        for spot in self.draft.open_spots:
            yield card(
                Text(say(because(spot.doubt)), theme.SMALL, theme.GOLD),
                row(
                    TextButton(_("Nothing is missing"), partial(self._editing.dismiss, spot)),
                    TextButton(_("Add the tile"), partial(self.add_tile, spot.owner, spot)),
                ),
            )

    def hand_tiles(self, seat: int) -> Widget:
        doubts = self._editing.doubts()
        hand = sorted(self.draft.hand(seat), key=lambda tile: tile not in doubts)
        buttons = [TileButton(t.pips, partial(self.edit_tile, t), theme.GOLD if t in doubts else None) for t in hand]
        return flow([*buttons, TextButton(_("+ Tile"), partial(self.add_tile, seat), width=dp(72))], dp(4))

    def edit_tile(self, tile: DraftTile) -> None:
        close_up = None
        if tile.photo in self.draft.photos:
            close_up = self._photo_view(tile.photo, [Mark(tile.corners, theme.GOLD)], size_hint_y=None, height=dp(104))
        confirm = partial(self._editing.confirm, tile)
        sheets.pick_tile(
            _("Which tile is it?"), self._editing.rules.highest, confirm, tile.pips, self.tile_options(tile), close_up
        )

    def add_tile(self, seat: int, spot: Spot | None = None) -> None:
        sheets.pick_tile(_("Add a tile"), self._editing.rules.highest, partial(self._editing.add, seat, spot))
