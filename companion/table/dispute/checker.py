"""Keeps the last photo of a line, and takes the commands about it."""

from dataclasses import replace
from typing import Protocol

from companion.game.reasons import Refusal, because
from companion.game.rounds.audit import could_have_played
from companion.game.rules import PRESETS
from companion.game.tiles import Tile
from companion.referee.secrecy import hand_only
from companion.scorekeeper import Scorekeeper
from companion.storage import Store
from companion.table import plays
from companion.table.actors import Actor
from companion.table.aims import Shot, Subject
from companion.table.dispute import commands as do
from companion.table.dispute.dispute import Dispute
from companion.table.dispute.readings import reading_to_json
from companion.table.effects import Effect, Notify, Tell
from companion.table.fouls import Fouls
from companion.table.notes import Check
from companion.table.pictures import Pips
from vision.reading import Reading, SeenTile


class Holder(Protocol):
    """A match's notes; or, outside a match, the settings of whoever took the photo."""

    store: Store

    @property
    def check(self) -> Check: ...

    @check.setter
    def check(self, check: Check) -> None: ...


class Checker:
    def __init__(self, holder: Holder, keeper: Scorekeeper | None = None, fouls: Fouls | None = None) -> None:
        self._holder, self._keeper, self._fouls = holder, keeper, fouls
        self._known: tuple[int, Dispute] | None = None

    @property
    def dispute(self) -> Dispute:
        """A photo of a line says nothing about any later round."""
        check, version = self._holder.check, self._holder.store.records_version
        if not check.reading or (self._keeper and check.round != self._keeper.round.number):
            raise Refusal("round-is-scored")
        if self._known is None or self._known[0] != version or self._known[1].check != check:
            self._known = (version, Dispute(check, self._keeper, self._fouls))
        return self._known[1]

    def on_shot(self, actor: Actor, shot: Shot) -> list[Effect]:
        if shot.aim.subject is Subject.ACCUSED:
            return self._judge_the_accused(actor, shot)
        store, last = self._holder.store, self._holder.check
        store.delete_photo(last.photo)
        photo = store.add_photo(shot.aim.match, shot.jpeg)
        self._holder.check = Check(photo, reading_to_json(shot.reading), shot.aim.round, last.serial + 1)
        return []

    def handle(self, actor: Actor, command: do.CheckCommand) -> list[Effect]:
        dispute = self.dispute
        check = dispute.check
        if command.serial != check.serial or getattr(command, "tile", None) not in (None, *dispute.shown):
            raise Refusal("changed-meanwhile")
        match command:
            case do.AskCanPlay():
                return [Tell(actor.id, dispute.can_play(command.pips))]
            case do.NameGame() if not self._keeper and command.preset in PRESETS:
                self._holder.check = replace(check, game=command.preset, serial=check.serial + 1)
                return []
            case do.AskIfBlocked():
                return [Tell(actor.id, dispute.is_blocked())]
            case do.CorrectChecked():
                self._correct(dispute, command.tile, command.pips)
                deleted = because("tile-deleted", tile=Tile(*dispute.as_laid(command.tile)))
                way_back = do.UndoCorrection(command.match, check.serial + 1)
                return [] if command.pips else [Notify(actor.id, deleted, way_back)]
            case do.UndoCorrection() if check.before:
                self._holder.check = replace(check, reading=check.before, before={}, serial=check.serial + 1)
                return []
            case do.TakeBackChecked():
                return [Notify(actor.id, because("take-it-back", tile=self._take_back(dispute, command.tile)))]
            case do.LetCheckedStand() if self._fouls and dispute.verdict.faults:
                penalty = self._fouls.let_stand(dispute.tiles_at_fault(dispute.verdict), command.penalty_for)
                self._holder.check = replace(check, penalty=penalty, serial=check.serial + 1)
                return []
        raise Refusal("changed-meanwhile")

    def _take_back(self, dispute: Dispute, index: int) -> Tile:
        """The players pick the tile up. If the live referee has logged it as an end, it leaves the log too."""
        tile = Tile(*dispute.reading.tiles[index].pips)
        if self._keeper:
            table = self._keeper.round.table
            ends = [each.event for each in table.placed if each.tile == tile and len(table.neighbours(each)) < 2]
            plays.take_back(self._keeper, ends[-1:])
        self._correct(dispute, index, None)
        return tile

    def _correct(self, dispute: Dispute, index: int, pips: Pips | None) -> None:
        reading, check = dispute.reading, dispute.check
        tiles = list(reading.tiles)
        if pips and dispute.as_laid(index) != tiles[index].pips:
            pips = pips[::-1]
        tiles[index : index + 1] = [] if pips is None else [SeenTile(pips, tiles[index].corners)]
        doubts = [
            replace(doubt, tiles=tuple(other - (pips is None and other > index) for other in doubt.tiles))
            for doubt in reading.doubts
            if index not in doubt.tiles
        ]
        corrected = reading_to_json(Reading(reading.size, tuple(tiles), tuple(doubts)))
        self._holder.check = replace(check, reading=corrected, before=check.reading, serial=check.serial + 1)

    def _judge_the_accused(self, actor: Actor, shot: Shot) -> list[Effect]:
        """Nothing of the hand is shown or stored: only yes or no."""
        aim, dispute = shot.aim, self.dispute
        hand = hand_only(shot.reading, dispute.rules, dispute.verdict.table.tiles)
        if hand.doubt:
            return [Tell(actor.id, (because("not-sure"), hand.doubt))]
        could = could_have_played(hand.tiles, aim.ends, aim.drawn)
        checked = because("tiles-checked", count=len(hand.tiles))
        return [Tell(actor.id, (could.reason, checked), aim.match if could else None)]
