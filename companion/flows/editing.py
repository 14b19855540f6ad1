"""What a player can do to counted tiles. Every change is on disk before it is shown."""

from companion.flows.draft import Draft, DraftTile, Spot
from companion.game.reasons import Reason
from companion.game.rules import Rules


class Editing:
    draft: Draft

    @property
    def rules(self) -> Rules:
        raise NotImplementedError

    def save(self) -> None:
        raise NotImplementedError

    def doubts(self) -> dict[DraftTile, Reason]:
        return self.draft.doubts(self.rules)

    def total(self, seat: int = 0) -> int:
        return self.draft.total(seat, self.rules)

    def confirm(self, tile: DraftTile, pips: tuple[int, int] | None = None) -> None:
        """It is as it was read, or else these pips."""
        self.draft.confirm(tile, pips or tile.pips)
        self.save()

    def delete(self, tile: DraftTile) -> None:
        self.draft.tiles = [other for other in self.draft.tiles if other is not tile]
        self.save()

    def add(self, seat: int, spot: Spot | None, pips: tuple[int, int]) -> None:
        """`spot` is the doubtful place that the tile explains."""
        self.draft.add_tile(seat, pips)
        self.dismiss(spot)

    def dismiss(self, spot: Spot | None) -> None:
        self.draft.spots = [other for other in self.draft.spots if other is not spot]
        self.save()
