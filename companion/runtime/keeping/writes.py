"""What a commit has to write: whatever differs between the state before a change and after it."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypeVar

from companion.club.change import ClubChange
from companion.storage import Store
from companion.table.notes import Notes
from companion.table.state import TableState

Key = TypeVar("Key")
Value = TypeVar("Value")
Write = Callable[[], None]


def writes_of_play(store: Store, change: ClubChange) -> Iterator[Write]:
    """Nothing of a demo is among them."""
    before, after = change.before, change.state
    demos = {table.id for table in (*before.tables.values(), *after.tables.values()) if table.is_demo}
    if people := after.people.changed_since(before.people):
        yield partial(store.put_people, people)
    for name, rules in _differing(before.house_rules, after.house_rules):
        yield partial(store.save_house_rules, name, rules)
    for match_id, table in _differing(before.tables, after.tables):
        if match_id not in demos:
            yield from _writes_of_a_table(store, before.tables.get(match_id), table)
    for evening, notes in _differing(before.evening_notes, after.evening_notes):
        yield partial(store.put_evening_notes, evening, notes)
    for name in change.dropped_photos:
        yield partial(store.photos.delete, name)
    for name, photo in change.new_photos.items():
        if photo.match not in demos:
            yield partial(store.photos.add, name, photo.match, photo.jpeg)
    for match_id, deleted in _differing(before.deleted, after.deleted):
        yield partial(store.set_aside, match_id, deleted.at)
    for match_id in change.brought_back:
        yield partial(store.bring_back, match_id)
    for match_id in change.wiped_matches:
        yield partial(store.delete_match, match_id)
    for deleted in change.expired_matches:
        yield partial(store.expire, deleted)


def writes_of_devices(store: Store, change: ClubChange) -> Iterator[Write]:
    before, after = change.before.members, change.state.members
    for actor, member in _differing(before, after):
        yield partial(store.put_device, actor, member)
    for actor in before.keys() - after.keys():
        yield partial(store.delete_device, actor)


def _writes_of_a_table(store: Store, before: TableState | None, table: TableState) -> Iterator[Write]:
    if before is None:
        yield partial(store.add_match, table.listed, table.book)
    elif table.entries != before.entries:
        yield partial(store.append, table.id, table.book, before.entries)
    if table.notes != (before.notes if before else Notes()):
        yield partial(store.put_notes, table.id, table.notes)


def _differing(before: Mapping[Key, Value], after: Mapping[Key, Value]) -> list[tuple[Key, Value]]:
    if before is after:
        return []
    return [(key, value) for key, value in after.items() if value is not before.get(key) and value != before.get(key)]
