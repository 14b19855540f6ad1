"""What a player can do to counted tiles. Every change is on disk before it is shown."""

from dataclasses import dataclass, field

from companion.flows.draft import Draft, DraftTile, Spot
from companion.game.reasons import Reason, because
from companion.game.rules import Rules


@dataclass(frozen=True)
class Question:
    """One doubt, to be asked once: about a tile, about the tiles that seem to be the same one, or about a place."""

    reason: Reason = field(compare=False)
    tiles: tuple[DraftTile, ...] = ()
    spot: Spot | None = None


class Editing:
    draft: Draft

    @property
    def rules(self) -> Rules:
        raise NotImplementedError

    def save(self) -> None:
        raise NotImplementedError

    def doubts(self) -> dict[DraftTile, Reason]:
        return self.draft.doubts(self.rules)

    def questions(self) -> list[Question]:
        doubts, asked = self.doubts(), []
        for tile, reason in doubts.items():
            twins = (other for other in doubts if other.tile == tile.tile and doubts[other] == reason)
            asked.append(Question(reason, tuple(twins) if reason.code == "doubt-repeated" else (tile,)))
        return [*dict.fromkeys(asked), *(Question(because(spot.doubt), spot=spot) for spot in self.draft.open_spots)]

    def agree(self, question: Question) -> None:
        """The tiles are as they were read, or nothing is missing at that place."""
        for tile in question.tiles:
            self.draft.confirm(tile, tile.pips)
        self.dismiss(question.spot)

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
