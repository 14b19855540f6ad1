"""One shot of the table, open to correction, and the questions that it can answer."""

from dataclasses import asdict, replace

from companion.flows.pictures import Outline, Picture, Tone
from companion.flows.services import Services
from companion.game.choices import Stuck
from companion.game.events import Play
from companion.game.reasons import FaultKind, Reason, because
from companion.game.rules import ANY_SET, CHOICES, Rules
from companion.game.tiles import Tile
from companion.referee.verdict import Ruling, Verdict, check, fault_key
from companion.scorekeeper import Scorekeeper
from companion.storage.settings import Json, TileGroups
from vision.reading import Doubt, DoubtKind, Reading, SeenTile
from vision.table.masking import from_jpeg


def keep_dispute(services: Services, reading: Reading, verdict: Verdict, jpeg: bytes) -> None:
    """Stores a shot of the table, and nothing of the tiles outside the line."""
    kept, line = sorted(verdict.chain), reading.only(verdict.chain)
    if verdict.reason.code == "maybe-joined":
        crowded = (Doubt(DoubtKind.NEAR_AN_END, (kept.index(index),)) for index in verdict.suspects if index in kept)
        line = replace(line, doubts=(*line.doubts, *crowded))
    with services.store.together():
        photo = services.replace_photo(services.settings.dispute, jpeg)
        services.settings.dispute = {"photo": photo, "reading": _to_json(line)}


class Dispute:
    """About the last shot of the table. Outside a match, that is judged as a two-ended game."""

    def __init__(self, services: Services, keeper: Scorekeeper | None = None) -> None:
        self._settings, self._keeper = services.settings, keeper
        self.reading = _from_json(self._settings.dispute["reading"])
        self._image = from_jpeg(services.store.photo(self._settings.dispute["photo"]))
        self.verdict = self._judged()

    @property
    def rules(self) -> Rules:
        if self._keeper:
            return self._keeper.round.rules
        most = max((max(tile.pips) for tile in self.reading.tiles), default=0)
        return replace(ANY_SET, highest=next((size for size in CHOICES["highest"] if most <= size), ANY_SET.highest))

    @property
    def may_let_stand(self) -> bool:
        return bool(self._keeper and self.verdict.faults)

    @property
    def has_draws(self) -> bool:
        return self.rules.stuck != Stuck.PASS

    def tone(self, index: int) -> Tone:
        if any(index in fault.tiles for fault in self.verdict.faults):
            return Tone.FAULT
        return Tone.DOUBT if index in self.verdict.suspects else Tone.GOOD

    @property
    def picture(self) -> Picture | None:
        """Its first outlines are the tiles, in the reading's order; the faults' rings follow."""
        tiles = self.reading.tiles
        outlines = [Outline(tile.corners, self.tone(index), "?" * (not tile.sure)) for index, tile in enumerate(tiles)]
        for fault in self.verdict.faults:
            is_at_a_joint = fault.kind in (FaultKind.MISMATCH, FaultKind.BRANCH)
            groups = [fault.tiles] if is_at_a_joint else [(index,) for index in fault.tiles]
            outlines += [
                Outline([tiles[index].center for index in group], Tone.FAULT, is_ring=True) for group in groups
            ]
        return Picture(self._image, self.reading.size, outlines) if tiles and self._image is not None else None

    def as_laid(self, index: int) -> tuple[int, int]:
        """A tile's pips, in the order in which the line is drawn."""
        chain = self.verdict.chain
        return self.verdict.laid[chain.index(index)] if index in chain else self.reading.tiles[index].pips

    def can_play(self, pips: tuple[int, int]) -> list[Reason]:
        """The answer, and then what qualifies it."""
        return [self.verdict.can_play(Tile(*pips)).reason, *self._reservations()]

    def is_locked(self) -> list[Reason]:
        answer = self.verdict.is_locked(self.rules)
        goes_on = answer and self.has_draws and not self.rules.stop_at_lock
        return [answer.reason, *self._reservations(), *([because("locked-goes-on")] if goes_on else [])]

    def let_stand(self) -> None:
        if self._keeper:
            faults = frozenset(fault_key(self.reading.tiles, fault.tiles) for fault in self.verdict.faults)
            self._keeper.notes.let_stand(self._keeper.round.number, faults)
            self.verdict = self._judged()

    def correct(self, index: int, pips: tuple[int, int] | None) -> None:
        """`pips` are in the order of `as_laid`. None says that there is no tile in that place."""
        tiles = list(self.reading.tiles)
        if pips and self.as_laid(index) != tiles[index].pips:
            pips = pips[::-1]
        tiles[index : index + 1] = [] if pips is None else [SeenTile(pips, tiles[index].corners)]
        doubts = [
            replace(doubt, tiles=tuple(other - (pips is None and other > index) for other in doubt.tiles))
            for doubt in self.reading.doubts
            if index not in doubt.tiles
        ]
        reading = Reading(self.reading.size, tuple(tiles), tuple(doubts))
        self._settings.dispute = self._settings.dispute | {"reading": _to_json(reading)}
        self.reading = reading
        self.verdict = self._judged()

    def _reservations(self) -> list[Reason]:
        return [because("table-unsure")] if self.verdict.verdict == Ruling.UNSURE else []

    def _standing(self, keeper: Scorekeeper) -> TileGroups:
        plays = (step.move for step in keeper.round.steps if isinstance(step.move, Play))
        logged = {frozenset({play.tile, play.of}) for play in plays if play.stands and play.of}
        return keeper.notes.standing(keeper.round.number) | logged

    def _judged(self) -> Verdict:
        if self._keeper is None:
            return check(self.reading, ANY_SET)
        state = self._keeper.round
        hub = next((placed.tile for placed in state.table.placed if placed.tile.is_double), state.opening_tile)
        return check(self.reading, self.rules, standing=self._standing(self._keeper), hub=hub)


def _to_json(reading: Reading) -> Json:
    tiles = [[tile.pips, tile.corners, tile.confidence, tile.sure] for tile in reading.tiles]
    return {"size": reading.size, "tiles": tiles, "doubts": [asdict(doubt) for doubt in reading.doubts]}


def _from_json(stored: Json) -> Reading:
    tiles = [SeenTile(tuple(pips), tuple(map(tuple, corners)), *rest) for pips, corners, *rest in stored["tiles"]]
    doubts = [Doubt(d["kind"], tuple(d["tiles"]), d["at"] and tuple(d["at"]), d["edge"]) for d in stored["doubts"]]
    return Reading(tuple(stored["size"]), tuple(tiles), tuple(doubts))
