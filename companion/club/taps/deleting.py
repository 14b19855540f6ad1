"""Deleting a match, bringing it back, and wiping it for good."""

from dataclasses import replace
from datetime import datetime

from companion.club import commands as do
from companion.club.change import ClubChange
from companion.club.history import by_id
from companion.club.state import ClubState
from companion.game.matches.listing import DeletedMatch
from companion.game.reasons import Refusal, because


def change_deleted(change: ClubChange, command: do.DeletingCommand, now: datetime) -> None:
    match command:
        case do.DeleteMatch():
            _delete(change, command.match, now)
        case do.BringBackMatch():
            _bring_back(change, _taken_out(change, command.match))
        case do.WipeMatch():
            _taken_out(change, command.match)
            change.wiped_matches.add(command.match)
        case _:
            raise Refusal("bad-request")


def on_expiry(state: ClubState, now: datetime) -> ClubChange:
    """Drops the deleted matches whose time is up."""
    change = ClubChange(state)
    for match_id, deleted in state.deleted.items():
        if deleted.kept_until < now:
            change.expired_matches.append(_taken_out(change, match_id))
    return change


def _delete(change: ClubChange, match_id: int, now: datetime) -> None:
    table = change.state.table(match_id)
    change.drop_table(match_id)
    if not table.is_demo:
        deleted = DeletedMatch(table.listed, now)
        change.state = replace(change.state, deleted={**change.state.deleted, match_id: deleted})
        change.notify(because("match-deleted"), do.BringBackMatch(match_id))
    change.announce(because("match-deleted"))


def _bring_back(change: ClubChange, deleted: DeletedMatch) -> None:
    state = change.state
    listed = by_id([deleted.listed], state.people)
    change.state = replace(
        state,
        history=state.history.with_matches(listed.values()),
        unloaded_matches=state.unloaded_matches.union(listed),
    )
    change.brought_back.add(deleted.listed.id)
    change.notify(because("match-brought-back"))
    change.announce(because("match-brought-back"))


def _taken_out(change: ClubChange, match_id: int) -> DeletedMatch:
    """Takes it off the list of deleted matches."""
    others = dict(change.state.deleted)
    if match_id not in others:
        raise Refusal("no-such-match")
    deleted = others.pop(match_id)
    change.state = replace(change.state, deleted=others)
    return deleted
