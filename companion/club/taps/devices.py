"""What a device changes for itself: its settings, its player, its screens, and its count with no match."""

from dataclasses import replace
from typing import Any

from companion.club import commands as do
from companion.club.change import ClubChange
from companion.club.members import CameraChoice
from companion.club.state import ClubState
from companion.game import Refusal
from companion.i18n.language import LANGUAGES
from companion.table.actors import EVERYONE, HOST, Actor
from companion.table.count.commands import TileEdit
from companion.table.count.count import PILE
from companion.table.count.edits import with_tile_edit
from companion.table.notes import Json

MOST_REMEMBERED = 200  # guests


def change_settings(change: ClubChange, command: do.MemberCommand) -> None:
    member = change.member
    match command:
        case do.ChooseTheme():
            change.member = replace(member, theme=command.theme)
        case do.ChooseTextSize():
            change.member = replace(member, text_size=command.size)
        case do.ChooseLanguage() if command.code in (None, *LANGUAGES):
            change.member = replace(member, language=command.code)
        case do.SetSwitch():
            switched: dict[str, Any] = {command.switch.value: command.is_on}
            change.member = replace(member, **switched)
        case do.SitAs(person=None):
            change.member = replace(member, person=None, is_onlooker=True)
        case do.SitAs(person=int(person)):
            change.member = replace(member, person=change.state.people[person].id, is_onlooker=False)
        case do.PutOffReminder():
            change.member = replace(member, reminded_at=change.state.next_match)
        case do.ChooseCamera():
            change.member = replace(member, camera=CameraChoice(command.kind, command.value))
        case _:
            raise Refusal("bad-request")


def edit_tally(change: ClubChange, edit: TileEdit) -> None:
    tally = change.member.tally
    if tally is None:
        raise Refusal("changed-meanwhile")
    count = with_tile_edit(tally.count, edit, EVERYONE, lambda _item: True)
    count = replace(count, tiles=tuple(replace(tile, owner=PILE) for tile in count.tiles))
    change.member = replace(change.member, tally=replace(tally, count=count))


def on_arrival(state: ClubState, actor: Actor) -> ClubChange:
    """A guest has come. Once there are too many to remember, the one that came longest ago is forgotten."""
    change = ClubChange(state, actor)
    latest = max((member.came for member in state.members.values()), default=0)
    change.member = replace(change.member, came=latest + 1)
    members = dict(change.state.members)
    guests = sorted(members.keys() - {HOST.id}, key=lambda guest: members[guest].came)
    for guest in guests[:-MOST_REMEMBERED]:
        change.dropped_photos.update(members.pop(guest).photos)
    change.state = replace(change.state, members=members)
    return change


def on_moving(state: ClubState, actor: Actor, screens: tuple[Json, ...], match: int | None) -> ClubChange:
    """A device is now on these screens, which belong to that match. Its demo ends once it has left it."""
    change = ClubChange(state, actor)
    for table in state.tables.values():
        if table.demo and table.demo.owner == actor.id and table.id != match:
            change.drop_table(table.id)
    member = change.member
    table_in_view = state.tables.get(match or 0)
    if table_in_view and table_in_view.is_demo:
        moved = replace(member, screens=())
    else:
        moved = replace(member, screens=screens, match=match or member.match)
    if moved != member:
        change.member = moved
    return change
