"""The way in for every command that changes the club and needs no vision. `seeing.py` takes the others."""

from companion.club import commands as do
from companion.club.change import ClubChange
from companion.club.state import ClubState, Moment
from companion.club.taps import deleting, devices, evenings, people, plans, starting
from companion.game.reasons import Refusal
from companion.table import commands as at_table
from companion.table import handling as table
from companion.table.actors import Actor
from companion.table.command import Command
from companion.table.count.commands import TileEdit


def handle(state: ClubState, actor: Actor, command: Command, now: Moment) -> ClubChange:
    """What the command would change. Raises Refusal if it cannot be taken, and NotLoaded if it needs more."""
    actor.require_right_to(command)
    change = ClubChange(state, actor)
    match command:
        case at_table.Join() | at_table.TakeOverSeat():
            table.require_current(state.table(command.match), command)
            newcomer = evenings.admit_to_a_table(change, command, now.date)
            change.take(
                table.handle(change.state.table(command.match), actor, command.but(person=newcomer), now.seconds)
            )
        case at_table.TableCommand(match=match_id) | TileEdit(match=int(match_id)):
            change.take(table.handle(state.table(match_id), actor, command, now.seconds))
        case TileEdit():
            devices.edit_tally(change, command)
        case do.MemberCommand():
            devices.change_settings(change, command)
        case do.PlanCommand():
            plans.change_plan(change, command)
        case do.StartPlanned():
            starting.start_planned(change, command, now.date)
        case do.StartNext():
            starting.start_next(change, command, now.date)
        case do.StartDemo():
            starting.start_demo(change, command.preset, now.date)
        case do.DeletingCommand():
            deleting.change_deleted(change, command, now.date)
        case do.EveningCommand():
            evenings.change_evening(change, command, now.date)
        case do.PeopleCommand():
            people.change_people(change, command)
        case _:
            raise Refusal("bad-request")
    return change
