"""What can be changed between the rounds of a match: its players, their seats and its rules. Each is one step."""

from companion.game import PRESETS, Joins, Leaves, NewRound, Penalty, Refusal, Reseats, SetsRule
from companion.game.events import RosterChange
from companion.game.reasons import because
from companion.game.rules import SETTINGS, Rules, worded
from companion.table import commands as do
from companion.table.change import TableChange
from companion.table.command import Query, Reply
from companion.table.state import TableState


def is_between_rounds(state: TableState) -> bool:
    played = state.match.open_round
    has_begun = played and not all(isinstance(event, NewRound | Penalty) for event in played.events.values())
    return not has_begun and not state.count.is_begun


def change_seats(change: TableChange, command: do.SeatCommand) -> None:
    """A newcomer comes by id: the club has already worked out whom a typed name means."""
    setup = change.state.setup
    match command:
        case do.Join(person=int(person)):
            _write(change, command, Joins(change.book.people[person].name, command.total, person=person))
            change.confirm(because("has-joined", player=_label(change, person), points=command.total))
        case do.TakeOverSeat(person=int(person)):
            _write(change, command, Joins(change.book.people[person].name, replaces=command.seat, person=person))
            leaver = change.state.setup.players[command.seat]
            change.confirm(because("seat-taken-over", player=_label(change, person), other=leaver))
        case do.Leave():
            _write(change, command, Leaves(command.seat))
            change.confirm(because("has-left", player=setup.players[command.seat]))
        case do.MoveSeat():
            order = [seat for seat in setup.order if seat != command.seat]
            order.insert(command.to, command.seat)
            if tuple(order) != setup.order:
                _write(change, command, Reseats(tuple(order)))
        case do.ChangeRule():
            _write(change, command, SetsRule(command.name.replace("_", "-"), str(command.value)))
        case do.ResetRules():
            _write(change, command, *_back_to_the_preset(setup.rules))
        case _:
            raise Refusal("bad-request")


def _label(change: TableChange, person: int) -> str:
    return change.state.setup.players[change.book.persons.index(person)]


def _back_to_the_preset(rules: Rules) -> list[SetsRule]:
    usual = {name: getattr(PRESETS[rules.preset], name) for name in SETTINGS if name != "first_round"}
    changed = [name for name, value in usual.items() if value != getattr(rules, name)]
    return [SetsRule(name.replace("_", "-"), worded(usual[name])) for name in changed]


def _write(change: TableChange, command: do.SeatCommand, *events: RosterChange) -> None:
    if not is_between_rounds(change.state):
        raise Refusal("only-between-rounds")
    # A penalty given during the deal has opened the round, and the change goes before it.
    opened = change.book.match.open_round
    change.amend({}, events, before=next(iter(opened.events)) if opened else None)
    match = change.book.match
    match.setup.check_playable()
    if match.winners and not command.ends_the_match:
        question = because("change-ends-the-match", result=match.is_over().reason)
        raise Query(question, Reply(because("reply-end-the-match"), command.but(ends_the_match=True)))
