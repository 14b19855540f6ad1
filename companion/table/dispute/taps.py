"""The photos of a line and the commands about them, in a match and outside one."""

from dataclasses import replace

from companion.game.reasons import Reason, Refusal, because
from companion.game.rounds.audit import could_have_played
from companion.game.rules import PRESETS
from companion.game.tiles import Tile
from companion.referee.secrecy import hand_only
from companion.table.aims import Shot, Subject
from companion.table.change import Changeset, TableChange
from companion.table.dispute import commands as do
from companion.table.dispute.dispute import Dispute
from companion.table.dispute.readings import reading_to_json
from companion.table.effects import Tell
from companion.table.line import plays
from companion.table.line.fouls import let_stand, penalty_recorded
from companion.table.notes import Check
from companion.table.pictures import Pips
from companion.table.state import TableState
from vision.reading import Reading, SeenTile


def check_shot(change: TableChange, shot: Shot) -> None:
    check = check_after_shot(change, change.notes.check, change.state, shot)
    change.notes = replace(change.notes, check=check)


def handle_check(change: TableChange, command: do.CheckCommand) -> None:
    """In a match, a ruling also reaches the log. It settles one foul, and the next is then asked about."""
    dispute = Dispute(change.notes.check, change.state)
    if isinstance(command, do.LetCheckedStand) and dispute.causes:
        _require_current(dispute, command)
        penalty = let_stand(change, dispute.tiles_at_fault(dispute.causes[0].faults), command.penalty_for)
        if len(dispute.causes) > 1:
            change.notify(_settled(change, command), change.state.undo)
        check = replace(dispute.check, serial=dispute.check.serial + 1, penalty=penalty)
    else:
        check = check_after_tap(change, dispute, command)
    if isinstance(command, do.TakeBackChecked):
        _take_out_of_the_log(change, Tile(*dispute.reading.tiles[command.tile].pips))
    change.notes = replace(change.notes, check=check)


def _settled(change: TableChange, command: do.LetCheckedStand) -> Reason:
    """Says that one foul was settled, since the screen has gone on to the next."""
    if command.penalty_for is None:
        return because("foul-stands")
    return penalty_recorded(change.state.setup, command.penalty_for)


def check_after_shot(change: Changeset, last: Check, table: TableState | None, shot: Shot) -> Check:
    if shot.aim.subject is Subject.ACCUSED:
        _judge_the_accused(change, Dispute(last, table), shot)
        return last
    change.drop_photo(last.photo)
    photo = change.keep_photo(shot.aim.match, shot.jpeg)
    return Check(photo, reading_to_json(shot.reading), shot.aim.round, last.serial + 1)


def check_after_tap(change: Changeset, dispute: Dispute, command: do.CheckCommand) -> Check:
    _require_current(dispute, command)
    check = dispute.check
    match command:
        case do.AskCanPlay():
            change.effects.append(Tell(change.actor.id, dispute.can_play(command.pips)))
            return check
        case do.AskIfBlocked():
            change.effects.append(Tell(change.actor.id, dispute.is_blocked()))
            return check
        case do.NameGame() if dispute.table is None and command.preset in PRESETS:
            return replace(check, serial=check.serial + 1, game=command.preset)
        case do.CorrectChecked():
            if command.pips is None:
                deleted = because("tile-deleted", tile=Tile(*dispute.as_laid(command.tile)))
                change.notify(deleted, do.UndoCorrection(command.match, check.serial + 1))
            return _corrected(dispute, command.tile, command.pips)
        case do.UndoCorrection() if check.before:
            return replace(check, serial=check.serial + 1, reading=check.before, before={})
        case do.TakeBackChecked():
            change.notify(because("take-it-back", tile=Tile(*dispute.as_laid(command.tile))))
            return _corrected(dispute, command.tile, None)
    raise Refusal("changed-meanwhile")


def _require_current(dispute: Dispute, command: do.CheckCommand) -> None:
    if command.serial != dispute.check.serial or getattr(command, "tile", None) not in (None, *dispute.shown):
        raise Refusal("changed-meanwhile")


def _take_out_of_the_log(change: TableChange, tile: Tile) -> None:
    """The players pick the tile up. If the live referee has logged it as an end, it leaves the log too."""
    tableau = change.book.round.table
    ends = [each.event for each in tableau.placed if each.tile == tile and len(tableau.neighbours(each)) < 2]
    plays.take_back(change, ends[-1:])


def _corrected(dispute: Dispute, index: int, pips: Pips | None) -> Check:
    """That tile has these pips, in the order in which the line is drawn; or, with none, it is no tile."""
    reading = dispute.reading
    tiles = list(reading.tiles)
    doubts = [doubt for doubt in reading.doubts if index not in doubt.tiles]
    if pips is None:
        del tiles[index]
        doubts = [replace(doubt, tiles=tuple(at - 1 if at > index else at for at in doubt.tiles)) for doubt in doubts]
    else:
        is_drawn_reversed = dispute.as_laid(index) != tiles[index].pips
        tiles[index] = SeenTile(pips[::-1] if is_drawn_reversed else pips, tiles[index].corners)
    corrected = reading_to_json(Reading(reading.size, tuple(tiles), tuple(doubts)))
    check = dispute.check
    line_at = tuple(dict.fromkeys((*check.line_at, *(reading.tiles[index].center for index in dispute.verdict.chain))))
    return replace(check, serial=check.serial + 1, reading=corrected, before=check.reading, line_at=line_at)


def _judge_the_accused(change: Changeset, dispute: Dispute, shot: Shot) -> None:
    """Nothing of the hand is shown or stored: only yes or no."""
    aim, to = shot.aim, change.actor.id
    hand = hand_only(shot.reading, dispute.rules, dispute.verdict.table.tiles)
    if hand.doubt:
        change.effects.append(Tell(to, (because("not-sure"), hand.doubt)))
        return
    could = could_have_played(hand.tiles, aim.ends, aim.drawn)
    checked = because("tiles-checked", count=len(hand.tiles))
    change.effects.append(Tell(to, (could.reason, checked), penalty_in=aim.match if could else None))
