"""The way in for photos, and for the commands that need vision. Outside a match they belong to the sender's device."""

from dataclasses import replace

from companion.club.change import ClubChange
from companion.club.members import Tally
from companion.club.state import ClubState, Moment
from companion.game import Refusal
from companion.table import seeing as table
from companion.table.actors import EVERYONE, Actor
from companion.table.aims import Shot, Subject
from companion.table.command import Command
from companion.table.count.count import PILE, Count
from companion.table.counting.photos import Origin, with_hand
from companion.table.dispute.commands import CheckCommand
from companion.table.dispute.dispute import Dispute
from companion.table.dispute.taps import check_after_shot, check_after_tap
from companion.table.live.commands import LiveCommand


def handle_seen(state: ClubState, actor: Actor, command: Command, now: Moment) -> ClubChange:
    """As `handle`, for a command that `needs_vision`."""
    change = ClubChange(state, actor)
    match command:
        case LiveCommand(match=match_id) | CheckCommand(match=int(match_id)):
            change.take(table.handle_seen(state.table(match_id), actor, command, now.seconds))
        case CheckCommand():
            check = check_after_tap(change, Dispute(change.member.check), command)
            change.member = replace(change.member, check=check)
        case _:
            raise Refusal("bad-request")
    return change


def on_shot(state: ClubState, actor: Actor, shot: Shot) -> ClubChange:
    """The networks have read a photo."""
    change = ClubChange(state, actor)
    member = change.member
    if shot.aim.match is not None:
        at = state.table(shot.aim.match)
        change.take(table.on_shot(at, actor, shot, state.seat_of(actor.id, at)))
    elif shot.aim.subject in (Subject.LINE, Subject.ACCUSED):
        change.member = replace(member, check=check_after_shot(change, member.check, None, shot))
    else:
        change.member = replace(member, tally=_tally(change, shot, member.tally))
    return change


def _tally(change: ClubChange, shot: Shot, last: Tally | None) -> Tally:
    if last:
        change.drop_photo(last.photo)
    photo = change.keep_photo(None, shot.jpeg)
    # The new tiles get new ids, so that a late tap on an old one finds none.
    empty = last.count.emptied() if last else Count()
    return Tally(photo, with_hand(empty, shot.reading, Origin(photo, EVERYONE), PILE))
