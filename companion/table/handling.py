"""The way into one table, for every command that needs no vision. `seeing.py` takes the others."""

from dataclasses import replace
from functools import partial

from companion.game import Bonus, EndsMatch, Penalty, Refusal
from companion.game.reasons import because
from companion.i18n import results
from companion.table import commands as do
from companion.table.actors import DOUBLE_TAP_SECONDS, Actor
from companion.table.change import TableChange
from companion.table.command import Command
from companion.table.count.commands import CountCommand, TileEdit
from companion.table.counting.taps import handle_count
from companion.table.effects import Announce
from companion.table.line.fouls import penalty_recorded
from companion.table.sheet.bonuses import give_bonus
from companion.table.sheet.corrections import correct_round
from companion.table.sheet.seats import change_seats
from companion.table.state import TableState


def handle(state: TableState, actor: Actor, command: Command, now: float) -> TableChange:
    """What the command would change. Raises Refusal if it cannot be taken."""
    require_current(state, command)
    change = TableChange(state, actor, now)
    match command:
        case do.Undo():
            _undo(change, command)
        case do.Redo():
            _redo(change, command)
        case do.Correction():
            correct_round(change, command)
        case CountCommand() | TileEdit():
            handle_count(change, command)
        case do.SeatCommand():
            change_seats(change, command)
        case _:
            _declare(change, command)
    return change


def require_current(state: TableState, command: Command) -> None:
    """Refuses a command whose sender was looking at something that has changed since."""
    if isinstance(command, do.LogCommand) and command.entries != state.entries:
        raise Refusal("changed-meanwhile")
    may_reopen_the_match = isinstance(command, do.Undo | do.Redo | do.Correction)
    if state.match.winners and not may_reopen_the_match:
        raise Refusal("match-is-over")
    if isinstance(command, CountCommand | TileEdit):
        require_round(state, command.round)


def require_round(state: TableState, number: int) -> None:
    if number != state.round:
        raise Refusal("round-is-scored" if number < state.round else "changed-meanwhile")


def _undo(change: TableChange, command: do.Undo) -> None:
    undone_at = change.state.undone_at
    # The button has the next step under it by the time that a shaky finger lands again.
    is_a_second_tap = undone_at is not None and change.now - undone_at < DOUBLE_TAP_SECONDS
    if not is_a_second_tap:
        if command != change.state.undo:
            raise Refusal("changed-meanwhile")
        change.state = replace(change.state, book=change.book.undone(change.actor.id), undone_at=change.now)
    if step := change.book.to_redo:
        change.notify(because("undone", what=step.what), change.state.redo)


def _redo(change: TableChange, command: do.Redo) -> None:
    step = change.book.to_redo
    if step is None or command != change.state.redo:
        raise Refusal("changed-meanwhile")
    change.book = change.book.redone(change.actor.id)
    change.confirm(because("redone", what=step.what))


def _declare(change: TableChange, command: Command) -> None:
    match command:
        case do.GiveBonus() if command.name in change.state.bonuses_in_play:
            give_bonus(change, Bonus(command.seat, command.name, command.points))
        case do.GivePenalty():
            change.record_in_round(Penalty(command.seat))
            change.confirm(penalty_recorded(change.state.setup, command.seat))
        case do.EndMatch():
            change.record(EndsMatch())
            change.confirm(because("ended-early"))
        case _:
            raise Refusal("bad-request")
    if change.book.match.winners:
        change.effects.append(Announce(change.state.id, partial(results.winner, change.book.match)))
