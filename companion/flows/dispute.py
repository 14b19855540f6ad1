"""One shot of the table, open to correction, and the questions that it can answer."""

from dataclasses import asdict, dataclass, replace

from companion.flows import line_log
from companion.flows.pictures import Outline, Picture, Tone
from companion.flows.services import Services
from companion.game.choices import Stuck
from companion.game.events import Penalty, Play
from companion.game.reasons import FaultKind, Reason, because
from companion.game.rules import ANY_SET, CHOICES, Rules
from companion.game.tiles import Tile
from companion.referee.verdict import Ruling, Verdict, check, fault_key
from companion.scorekeeper import Scorekeeper
from companion.storage.settings import Json, TileGroups
from vision.reading import Doubt, DoubtKind, Reading, SeenTile
from vision.table.masking import from_jpeg


def line_of(reading: Reading, verdict: Verdict) -> Reading:
    """With nothing of the tiles outside the line."""
    kept, line = sorted(verdict.chain), reading.only(verdict.chain)
    if verdict.reason.code == "maybe-joined":
        crowded = (Doubt(DoubtKind.NEAR_AN_END, (kept.index(index),)) for index in verdict.suspects if index in kept)
        line = replace(line, doubts=(*line.doubts, *crowded))
    return line


def keep_dispute(services: Services, line: Reading, jpeg: bytes) -> None:
    with services.store.together():
        photo = services.replace_photo(services.settings.dispute, jpeg)
        services.settings.dispute = {"photo": photo, "reading": _to_json(line)}


@dataclass(frozen=True)
class Cause:
    reason: Reason
    kind: FaultKind
    suspects: tuple[int, ...]  # tiles of the reading


class Dispute:
    """About the last shot of the table. Outside a match, that is judged as a two-ended game."""

    def __init__(
        self, services: Services, keeper: Scorekeeper | None = None, shot: tuple[Reading, bytes] | None = None
    ) -> None:
        """`shot` is a guest's line and its picture, which are not stored."""
        self._settings, self._keeper, self._is_stored = services.settings, keeper, shot is None
        stored = self._settings.dispute
        self.reading, self.jpeg = shot or (_from_json(stored["reading"]), services.store.photo(stored["photo"]))
        self._image = from_jpeg(self.jpeg)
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

    @property
    def causes(self) -> list[Cause]:
        """The faults as people would name them. A tile that is turned round spoils both its joints, and is one."""
        faults, tiles, causes = list(self.verdict.faults), self.reading.tiles, []
        mismatches = [fault for fault in faults if fault.kind is FaultKind.MISMATCH]
        table = self.verdict.table
        for placed in reversed(table.placed):
            neighbours = table.neighbours(placed)
            joints = [fault for fault in mismatches if placed.event in fault.tiles and fault in faults]
            fits_turned = all(table.shown(n, placed) == placed.tile.other(table.shown(placed, n)) for n in neighbours)
            if joints and len(joints) == len(neighbours) and fits_turned:
                causes.append(Cause(because("wrong-way-round", tile=placed.tile), FaultKind.MISMATCH, (placed.event,)))
                faults = [fault for fault in faults if fault not in joints]
        for fault in faults:
            ends = tuple(index for index in fault.tiles if len(table.neighbours(table.find(index))) < 2)
            reason = fault.reason
            if fault.kind is FaultKind.MISMATCH:
                named = [Tile(*tiles[index].pips) for index in fault.tiles]
                reason = because("tiles-do-not-match", tiles=named, **reason.values)
            causes.append(Cause(reason, fault.kind, ends if len(ends) == 1 else fault.tiles))
        return causes

    @property
    def summary(self) -> Reason:
        has_standing_fault = any(placed.is_mismatch for placed in self.verdict.table.placed)
        if self.verdict.verdict is Ruling.LEGAL and has_standing_fault:
            return because("chain-stands")
        return next((cause.reason for cause in self.causes), self.verdict.reason)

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

    def judge_again(self) -> None:
        """Someone else may have let a fault stand."""
        self.verdict = self._judged()

    def let_stand(self, penalty_for: int | None = None) -> None:
        self.judge_again()
        if self._keeper and self.verdict.faults:
            faults = frozenset(fault_key(self.reading.tiles, fault.tiles) for fault in self.verdict.faults)
            with self._keeper.writing():
                self._keeper.notes.let_stand(self._keeper.round.number, faults)
                if penalty_for is not None:
                    self._keeper.record_in_round(Penalty(penalty_for))
            self.verdict = self._judged()

    def take_back(self, index: int) -> Tile:
        """The players pick the tile up. If the live referee has logged it as an end, it leaves the log too."""
        tile = Tile(*self.reading.tiles[index].pips)
        if self._keeper:
            table = self._keeper.round.table
            ends = [
                placed.event for placed in table.placed if placed.tile == tile and len(table.neighbours(placed)) < 2
            ]
            line_log.take_back(self._keeper, ends[-1:])
        self.correct(index, None)
        return tile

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
        if self._is_stored:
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
