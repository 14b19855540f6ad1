"""One shot of the table, open to correction, and the questions that it can answer."""

from dataclasses import asdict, replace
from typing import Any

from companion.game.events import Play
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.verdict import Verdict, check, fault_key
from companion.scorekeeper.keeper import Scorekeeper
from vision.arrays import Image
from vision.reading import Doubt, Reading, SeenTile
from vision.table.masking import masked


def line_only(image: Image, reading: Reading, chain: tuple[int, ...], *, for_aiming: bool = False) -> Image:
    outlines = [tile.outline * image.shape[1] / reading.size[0] for tile in reading.tiles]
    others = [outline for index, outline in enumerate(outlines) if index not in chain]
    return masked(image, [outlines[index] for index in chain], others, for_aiming=for_aiming)


class Dispute:
    def __init__(self, reading: Reading, rules: Rules, keeper: Scorekeeper | None = None) -> None:
        self.reading, self.rules, self._keeper = reading, rules, keeper
        self.verdict = self._judged()

    @property
    def _key(self) -> str:
        return self._keeper.note_name(f"standing/{self._keeper.round.number}") if self._keeper else ""

    def _standing(self) -> frozenset[frozenset[Tile]]:
        if not self._keeper:
            return frozenset()
        stored = [frozenset(Tile(*pips) for pips in fault) for fault in self._keeper.store.preference(self._key, [])]
        plays = (step.move for step in self._keeper.round.steps if isinstance(step.move, Play))
        return frozenset([*stored, *(frozenset({play.tile, play.of}) for play in plays if play.stands and play.of)])

    def _judged(self) -> Verdict:
        return check(self.reading, self.rules, standing=self._standing())

    def let_stand(self) -> None:
        if self._keeper:
            faults = [fault_key(self.reading.tiles, fault.tiles) for fault in self.verdict.faults]
            self._keeper.store.set_preference(self._key, [sorted(fault) for fault in {*self._standing(), *faults}])
            self.verdict = self._judged()

    def correct(self, index: int, pips: tuple[int, int] | None) -> None:
        """None says that there is no tile in that place."""
        tiles = list(self.reading.tiles)
        tiles[index : index + 1] = [] if pips is None else [SeenTile(pips, tiles[index].corners)]
        doubts = [
            replace(doubt, tiles=tuple(other - (pips is None and other > index) for other in doubt.tiles))
            for doubt in self.reading.doubts
            if index not in doubt.tiles
        ]
        self.reading = Reading(self.reading.size, tuple(tiles), tuple(doubts))
        self.verdict = self._judged()

    def without_hands(self) -> "Dispute":
        """The same dispute, knowing nothing of the tiles outside the line."""
        kept, reading = sorted(self.verdict.chain), self.reading.only(self.verdict.chain)
        if self.verdict.reason.code == "maybe-joined":
            crowded = tuple(Doubt("near-an-end", (kept.index(i),)) for i in self.verdict.suspects if i in kept)
            reading = replace(reading, doubts=reading.doubts + crowded)
        return Dispute(reading, self.rules, self._keeper)


def reading_to_json(reading: Reading) -> dict[str, Any]:
    tiles = [[tile.pips, tile.corners, tile.confidence, tile.sure] for tile in reading.tiles]
    return {"size": reading.size, "tiles": tiles, "doubts": [asdict(doubt) for doubt in reading.doubts]}


def reading_from_json(stored: dict[str, Any]) -> Reading:
    tiles = [SeenTile(tuple(pips), tuple(map(tuple, corners)), *rest) for pips, corners, *rest in stored["tiles"]]
    doubts = [Doubt(d["kind"], tuple(d["tiles"]), d["at"] and tuple(d["at"]), d["edge"]) for d in stored["doubts"]]
    return Reading(tuple(stored["size"]), tuple(tiles), tuple(doubts))
