"""Holds the club's state. Each part is loaded once, and `commit` is the only place that writes."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from companion.club.change import ClubChange
from companion.club.evening import EveningNotes
from companion.club.history import MatchIndex, by_id
from companion.club.loading import EveningNotLoaded, HistoryNotLoaded, TableNotLoaded
from companion.club.members import Member
from companion.club.state import ClubState
from companion.runtime.keeping.writes import writes_of_devices, writes_of_play
from companion.storage import Store
from companion.table.change import NewPhoto
from companion.table.notes import Notes
from companion.table.state import TableState

T = TypeVar("T")
_RECENT = 24  # matches that are listed from the start, besides the unfinished ones


class Clubhouse:
    def __init__(self, store: Store) -> None:
        """Raises StorageError if what is stored does not decode."""
        self.store = store
        people = store.people()
        self.state = ClubState(
            people=people,
            house_rules=store.house_rules(),
            members=store.devices(Member),
            history=MatchIndex(by_id(store.current_matches(_RECENT).matches, people), stored=None),
            photos=store.photos.names(),
            deleted={deleted.listed.id: deleted for deleted in store.deleted_matches()},
            next_match=store.next_match_id(),
            unloaded_matches=frozenset(store.match_ids()),
            unloaded_evenings=frozenset(store.evening_ids()),
        )
        self.writes = 0  # how many commits have reached the disk
        self.writes_of_play = 0  # and how many of those held more than a device's own settings and screens
        self._demo_photos: dict[str, NewPhoto] = {}

    def read(self, question: Callable[[ClubState], T]) -> T:
        """Asks it of the state, and asks again once any part that it lacked has been loaded."""
        while True:
            try:
                return question(self.state)
            except TableNotLoaded as lacking:
                self._load_table(lacking.match)
            except EveningNotLoaded as lacking:
                self._load_evening(lacking.evening)
            except HistoryNotLoaded:
                self._load_history()

    def commit(self, change: ClubChange) -> None:
        """All of the change is on the disk before any of it shows. If the disk refuses, nothing has changed."""
        assert change.before is self.state, "a change is committed at once, or not at all"
        after = change.state
        of_play = list(writes_of_play(self.store, change))
        of_devices = list(writes_of_devices(self.store, change))
        if of_play or of_devices:
            with self.store.together():
                for write in of_play + of_devices:
                    write()
            self.writes += 1
            self.writes_of_play += bool(of_play)
        has_lost_a_match = (
            change.wiped_matches or change.expired_matches or change.before.tables.keys() - after.tables.keys()
        )
        if change.new_photos or change.dropped_photos or has_lost_a_match:
            self._keep_demo_photos(change)
            after = replace(after, photos=self.store.photos.names().union(self._demo_photos))
        self.state = after

    def jpeg(self, name: str) -> bytes | None:
        """None for a photo that has given way to newer ones."""
        return self._demo_photos[name].jpeg if name in self._demo_photos else self.store.photos.jpeg(name)

    def _keep_demo_photos(self, change: ClubChange) -> None:
        """A demo's photos stay in memory, for as long as it does."""
        demos = {table.id for table in change.state.tables.values() if table.is_demo}
        photos = self._demo_photos | change.new_photos
        self._demo_photos = {
            name: photo for name, photo in photos.items() if photo.match in demos and name not in change.dropped_photos
        }

    def _load_table(self, match_id: int) -> None:
        stored = self.store.load_match(match_id, self.state.people)
        listed = stored.listed
        notes = self.store.notes(match_id, Notes)
        table = TableState(match_id, listed.started, listed.evening, listed.table, stored.book, notes)
        self.state = replace(self.state.with_table(table), unloaded_matches=self.state.unloaded_matches - {match_id})

    def _load_evening(self, evening_id: int) -> None:
        state = self.state
        matches = by_id(self.store.matches_of(evening_id).matches, state.people)
        notes = self.store.evening_notes(evening_id, EveningNotes) or EveningNotes()
        self.state = replace(
            state.with_evening_notes(evening_id, notes.after_merges(state.people)),
            history=state.history.with_matches(matches.values()),
            unloaded_evenings=state.unloaded_evenings - {evening_id},
        )

    def _load_history(self) -> None:
        state, rows = self.state, self.store.all_matches()
        history = replace(state.history, stored=by_id(rows.matches, state.people), damaged=rows.damaged)
        self.state = replace(state, history=history)
