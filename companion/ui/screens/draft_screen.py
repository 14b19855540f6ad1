"""What the screens that check counted tiles share: the photo, the doubts, and correcting a tile."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.game import Reason, Rules
from companion.game.reasons import because
from companion.i18n import say
from companion.i18n.language import _
from companion.scorekeeper.draft import LINE, Draft, DraftTile, Spot
from companion.ui import theme
from companion.ui.screens.base import Parts, Screen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, flow, row
from companion.ui.widgets.photo import Mark, PhotoView
from companion.ui.widgets.tiles import TileButton
from vision.table.masking import from_jpeg


class DraftScreen(Screen):
    hero_share = 0.42
    draft: Draft
    rules: Rules

    def save(self) -> None:
        raise NotImplementedError

    def doubts(self) -> dict[DraftTile, Reason]:
        return self.draft.doubts(self.rules)

    def captions(self, tiles: Sequence[DraftTile]) -> list[Mark]:
        return []

    def tile_options(self, tile: DraftTile) -> list[sheets.Option]:
        return [(_("Delete"), self.change(self.draft.tiles.remove, tile))]

    def change(self, action: Callable[..., object], *values: object) -> Callable[..., None]:
        """`action`, followed by a save and a fresh look at the result."""

        def act(*more: object) -> None:
            action(*values, *more)
            self.save()
            self.refresh()

        return act

    def hero(self) -> Widget | None:
        doubts = self.doubts()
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
        return PhotoView(**more).show(from_jpeg(self.app.store.photo(photo)), marks, self.draft.photos[photo], zoom)

    def doubt_cards(self) -> Parts:
        for tile, reason in self.doubts().items():
            edit = partial(self.edit_tile, tile)
            yield card(
                row(TileButton(tile.pips, edit, theme.GOLD), Text(say(reason), theme.SMALL, theme.GOLD)),
                row(
                    TextButton(_("It is right"), self.change(self.draft.confirm, tile, tile.pips)),
                    TextButton(_("Correct it"), edit),
                ),
            )
        for spot in self.draft.open_spots:
            yield card(
                Text(say(because(spot.doubt)), theme.SMALL, theme.GOLD),
                row(
                    TextButton(_("Nothing is missing"), self.change(self.draft.spots.remove, spot)),
                    TextButton(_("Add the tile"), partial(self.add_tile, spot.owner, spot)),
                ),
            )

    def hand_tiles(self, seat: int) -> Widget:
        doubts = self.doubts()
        hand = sorted(self.draft.hand(seat), key=lambda tile: tile not in doubts)
        buttons = [TileButton(t.pips, partial(self.edit_tile, t), theme.GOLD if t in doubts else None) for t in hand]
        return flow([*buttons, TextButton(_("+ Tile"), partial(self.add_tile, seat), width=dp(72))], dp(4))

    def edit_tile(self, tile: DraftTile) -> None:
        close_up = None
        if tile.photo in self.draft.photos:
            close_up = self._photo_view(tile.photo, [Mark(tile.corners, theme.GOLD)], size_hint_y=None, height=dp(104))
        confirm = self.change(self.draft.confirm, tile)
        sheets.pick_tile(
            _("Which tile is it?"), self.rules.highest, confirm, tile.pips, self.tile_options(tile), close_up
        )

    def add_tile(self, seat: int, spot: Spot | None = None) -> None:
        def add(pips: tuple[int, int]) -> None:
            self.draft.add_tile(seat, pips)
            if spot:
                self.draft.spots.remove(spot)

        sheets.pick_tile(_("Add a tile"), self.rules.highest, self.change(add))
