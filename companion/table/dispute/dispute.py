"""The verdict on a photo of the line, in the light of what its round has settled."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from companion.game.choices import Stuck
from companion.game.events import Penalty
from companion.game.reasons import FaultKind, Reason, Refusal, because
from companion.game.rounds.round import Round
from companion.game.rules import ANY_SET, CHOICES, PRESETS, Rules
from companion.game.slots import Placed
from companion.game.tiles import Tile
from companion.referee.verdict import ChainFault, Legality, Verdict, check, fault_key
from companion.table.dispute.readings import reading_from_json
from companion.table.line.fouls import Fouls, Tiles, penalty_recorded
from companion.table.notes import Check
from companion.table.pictures import Outline, Picture, Pips, Tone
from companion.table.state import TableState
from vision.reading import Reading


@dataclass(frozen=True)
class Cause:
    """A fault of the line, as people would name it."""

    reason: Reason
    kind: FaultKind
    suspects: tuple[int, ...]  # tiles of the reading
    faults: tuple[ChainFault, ...]  # that it explains


@dataclass(frozen=True)
class Dispute:
    """A photo of the line, and its verdict. With no `table`, a line has two ends unless a game is named."""

    check: Check
    table: TableState | None = None

    def __post_init__(self) -> None:
        # A photo of a line says nothing about any later round.
        if not self.check.reading or (self.table and self.check.round != self.table.round):
            raise Refusal("round-is-scored")

    @cached_property
    def reading(self) -> Reading:
        return reading_from_json(self.check.reading)

    @property
    def rules(self) -> Rules:
        if self.table:
            return self.table.setup.rules
        most = max((max(tile.pips) for tile in self.reading.tiles), default=0)
        highest = next((size for size in CHOICES["highest"] if most <= size), ANY_SET.highest)
        return replace(self._game, highest=highest)

    @property
    def _game(self) -> Rules:
        """The rules outside a match, where any set will do."""
        return replace(PRESETS[self.check.game], highest=ANY_SET.highest) if self.check.game else ANY_SET

    @cached_property
    def _played(self) -> list[int]:
        """The tiles that were in the line before a deletion may have parted them from it."""
        return [index for index, tile in enumerate(self.reading.tiles) if tile.center in self.check.line_at]

    @cached_property
    def _outside_a_match(self) -> Verdict:
        return check(self.reading, self._game, played=self._played)

    @cached_property
    def needs_a_game(self) -> bool:
        """Whether the layout branches at a double, as only some games allow, and nobody has said which this is."""
        if self.table or self.check.game:
            return False
        tiles, faults = self.reading.tiles, self._outside_a_match.faults
        return any(fault.kind is FaultKind.BRANCH and tiles[fault.tiles[0]].is_double for fault in faults)

    @property
    def has_draws(self) -> bool:
        return self.rules.stuck != Stuck.PASS

    @cached_property
    def verdict(self) -> Verdict:
        if self.table is None:
            verdict = self._outside_a_match
            if self.needs_a_game:
                return replace(verdict, verdict=Legality.UNSURE, reason=because("which-game"), faults=())
            return verdict
        book = self.table.book
        fouls = Fouls(book)
        verdict = self._judged(book.round, fouls.settled)
        # The photo may know a settled fault by other tiles than the log does.
        named_otherwise = {tiles for tiles in self.tiles_at_fault(verdict.faults) if fouls.is_settled(tiles)}
        return self._judged(book.round, fouls.settled | named_otherwise) if named_otherwise else verdict

    def tiles_at_fault(self, faults: Iterable[ChainFault]) -> set[Tiles]:
        return {fault_key(self.reading.tiles, fault.tiles) for fault in faults}

    @property
    def penalty(self) -> Reason | None:
        """The penalty that settled this photo's fault, while it is in the log."""
        if self.table is None:
            return None
        event = self.table.book.events.get(self.check.penalty or 0)
        return penalty_recorded(self.table.setup, event.player) if isinstance(event, Penalty) else None

    @cached_property
    def causes(self) -> list[Cause]:
        """The faults as people would name them. A tile that spoils every joint that it has is one foul."""
        tableau = self.verdict.table
        unexplained = list(self.verdict.faults)
        causes = []
        # The tile that explains most goes first: one in mid-line, and of those one that would fit if turned round.
        ranks = {each: (len(tableau.neighbours(each)) > 1, self._fits_turned_round(each)) for each in tableau.placed}
        least_telling_first = sorted(tableau.placed, key=ranks.__getitem__)
        for placed in reversed(least_telling_first):
            is_in_mid_line, fits_turned_round = ranks[placed]
            mismatches = (fault for fault in unexplained if fault.kind is FaultKind.MISMATCH)
            joints = tuple(fault for fault in mismatches if placed.event in fault.tiles)
            spoils_every_joint = bool(joints) and len(joints) == len(tableau.neighbours(placed))
            if spoils_every_joint and (fits_turned_round or is_in_mid_line):
                reason = because("wrong-way-round" if fits_turned_round else "fits-neither-side", tile=placed.tile)
                causes.append(Cause(reason, FaultKind.MISMATCH, (placed.event,), joints))
                unexplained = [fault for fault in unexplained if fault not in joints]
        return causes + [self._cause_of(fault) for fault in unexplained]

    def _fits_turned_round(self, placed: Placed) -> bool:
        tableau = self.verdict.table
        return all(
            tableau.shown(neighbour, placed) == placed.tile.other(tableau.shown(placed, neighbour))
            for neighbour in tableau.neighbours(placed)
        )

    def _cause_of(self, fault: ChainFault) -> Cause:
        """The cause of one fault. Where just one of its tiles lies at an end, that is the only suspect."""
        tableau = self.verdict.table
        at_an_end = tuple(index for index in fault.tiles if len(tableau.neighbours(tableau.find(index))) < 2)
        reason = fault.reason
        if fault.kind is FaultKind.MISMATCH:
            named = [Tile(*self.reading.tiles[index].pips) for index in fault.tiles]
            reason = because("tiles-do-not-match", tiles=named, **reason.values)
        return Cause(reason, fault.kind, at_an_end if len(at_an_end) == 1 else fault.tiles, (fault,))

    @property
    def has_standing_fault(self) -> bool:
        """Whether the line is legal only because a fault in it was let stand."""
        if self.verdict.verdict is not Legality.LEGAL:
            return False
        tableau = self.verdict.table
        return any(any(tableau.faults_of(placed)) for placed in tableau.placed)

    @property
    def summary(self) -> Reason:
        if self.has_standing_fault:
            return because("chain-stands")
        return next((cause.reason for cause in self.causes), self.verdict.reason)

    @property
    def shown(self) -> tuple[int, ...]:
        """The tiles that may be shown. Any other tile of the reading may be of a hand."""
        return (*self.verdict.chain, *self.verdict.beyond_gaps)

    def tone(self, index: int) -> Tone:
        if any(index in cause.suspects for cause in self.causes):
            return Tone.FAULT
        return Tone.DOUBT if index in self.verdict.suspects else Tone.GOOD

    def outline(self, index: int) -> Outline:
        tile = self.reading.tiles[index]
        return Outline(tile.corners, self.tone(index), "" if tile.sure else "?")

    @property
    def picture(self) -> Picture:
        """The photo, with the outlines of the `shown` tiles first, and then the ring of the foul in question."""
        outlines = [*map(self.outline, self.shown)]
        for cause in self.causes[:1]:
            suspects = [self.reading.tiles[index] for index in cause.suspects]
            is_at_a_joint = len(suspects) > 1 and cause.kind in (FaultKind.MISMATCH, FaultKind.BRANCH)
            if is_at_a_joint:
                outlines.append(Outline(tuple(tile.center for tile in suspects), Tone.FAULT, is_ring=True))
            else:
                outlines += [Outline(tile.corners, Tone.FAULT, is_ring=True) for tile in suspects]
        return Picture(self.check.photo, self.reading.size, tuple(outlines))

    def as_laid(self, index: int) -> Pips:
        """A tile's pips, in the order in which the line is drawn."""
        chain = self.verdict.chain
        return self.verdict.laid[chain.index(index)] if index in chain else self.reading.tiles[index].pips

    def can_play(self, pips: Pips) -> tuple[Reason, ...]:
        """Whether that tile can be played: the answer, and then what qualifies it."""
        return self._with_reservations(self.verdict.can_play(Tile(*pips)).reason)

    def is_blocked(self) -> tuple[Reason, ...]:
        """Whether the game is blocked: the answer, and then what qualifies it."""
        answer = self.verdict.is_locked(self.rules)
        reasons = self._with_reservations(answer.reason)
        goes_on = answer and self.has_draws and not self.rules.stop_at_lock
        return (*reasons, because("locked-goes-on")) if goes_on else reasons

    def _with_reservations(self, answer: Reason) -> tuple[Reason, ...]:
        unsure = because("table-unsure")
        return (answer, unsure) if self.verdict.verdict is Legality.UNSURE and answer != unsure else (answer,)

    def _judged(self, state: Round, standing: frozenset[Tiles]) -> Verdict:
        hub = next((placed.tile for placed in state.table.placed if placed.tile.is_double), None)
        # An opening tile that the log has was played, even if this photo lacks it.
        opening = None if state.opening_tile in state.table.tiles else state.opening_tile
        return check(self.reading, self.rules, standing=standing, hub=hub, opening=opening, played=self._played)
