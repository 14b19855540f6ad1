"""The way into one table for all that needs vision: photos, the camera's sights, and the commands about them."""

from dataclasses import replace

from companion.game import Refusal
from companion.table.actors import Actor
from companion.table.aims import Shot, Subject
from companion.table.change import TableChange
from companion.table.command import Command
from companion.table.count.count import Count
from companion.table.counting.shots import count_shot, learn_from
from companion.table.dispute.commands import CheckCommand
from companion.table.dispute.taps import check_shot, handle_check
from companion.table.handling import require_current, require_round
from companion.table.live.commands import LiveCommand
from companion.table.live.following import Following
from companion.table.notes import Lesson
from companion.table.state import TableState
from vision.arrays import Image
from vision.tracking.sight import Sight


def handle_seen(state: TableState, actor: Actor, command: Command, now: float) -> TableChange:
    """As `handle`, for a command that `needs_vision`."""
    require_current(state, command)
    change = TableChange(state, actor, now)
    match command:
        case CheckCommand():
            handle_check(change, command)
        case LiveCommand():
            Following(change).handle(command)
        case _:
            raise Refusal("bad-request")
    return change


def on_shot(state: TableState, actor: Actor, shot: Shot, seat: int | None = None) -> TableChange:
    """The networks have read a photo. `seat` is where its sender sits."""
    if state.match.winners:
        raise Refusal("match-is-over")
    require_round(state, shot.aim.round)
    change = TableChange(state, actor)
    if shot.aim.subject in (Subject.LINE, Subject.ACCUSED):
        change.state = state.with_lesson_done(Lesson.DISPUTE)
        check_shot(change, shot)
    else:
        count_shot(change, shot, seat)
    return change


def on_accepted(state: TableState, count: Count) -> TableChange:
    """A count with photos was written. Its tiles teach the table the set's colours."""
    change = TableChange(state)
    learn_from(change, count)
    return change


def on_sight(state: TableState, sight: Sight, image: Image, is_hands_free: bool, now: float) -> TableChange:
    """The camera that films the table has a settled sight. `image` may be a reduced copy of what was read."""
    change = TableChange(state, now=now)
    Following(change).see(sight, image, is_hands_free)
    return change


def on_time(state: TableState, now: float) -> TableChange:
    """A countdown has moved on."""
    change = TableChange(state, now=now)
    Following(change).hands_free.on_time()
    return change


def on_camera(state: TableState, filmer: str | None) -> TableChange:
    """Another device has begun to film the table, or the last has stopped."""
    change = TableChange(state)
    change.state = replace(state, filmer=filmer)
    Following(change).change_camera()
    return change
