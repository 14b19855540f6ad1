"""What one tap or one photo comes to. It is gathered in memory, and nothing has happened until it is committed."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.game.events import Event
from companion.game.matches.book import Changes, Rewriting, Scorebook
from companion.game.matches.log import Pardon, RedoEntry, UndoEntry
from companion.game.reasons import Reason, because
from companion.table.actors import REFEREE, Actor
from companion.table.command import Command
from companion.table.count.count import Count
from companion.table.effects import Effect, Notify
from companion.table.notes import Notes
from companion.table.state import TableState


@dataclass(frozen=True)
class News:
    """What to tell anyone else whose screen a change alters."""

    author: str
    what: Reason
    match: int | None = None
    is_routine: bool = False  # as a play that the camera has seen: it is told only to someone whom it interrupts
    is_reversal: bool = False  # an Undo or a Redo: whoever it sends to another screen must not miss it
    concerns: str = ""  # the device whose own step it takes back


@dataclass(frozen=True)
class NewPhoto:
    match: int | None
    jpeg: bytes


class Changeset:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.effects: list[Effect] = []
        self.new_photos: dict[str, NewPhoto] = {}
        self.dropped_photos: set[str] = set()

    def keep_photo(self, match: int | None, jpeg: bytes) -> str:
        """Returns the photo's name."""
        name = uuid.uuid4().hex
        self.new_photos[name] = NewPhoto(match, jpeg)
        return name

    def drop_photo(self, name: str) -> None:
        if name:
            self.dropped_photos.add(name)

    def notify(self, what: Reason, way_back: Command | None = None) -> None:
        """Says to the actor, for a few seconds, what was done."""
        self.effects.append(Notify(self.actor.id, what, way_back))


class TableChange(Changeset):
    """`state` is the table as the change has left it so far."""

    def __init__(self, state: TableState, actor: Actor = REFEREE, now: float = 0.0) -> None:
        super().__init__(actor)
        self.before = self.state = state
        self.now = now
        self._done: Reason | None = None

    @property
    def book(self) -> Scorebook:
        return self.state.book

    @book.setter
    def book(self, book: Scorebook) -> None:
        self.state = replace(self.state, book=book)

    @property
    def notes(self) -> Notes:
        return self.state.notes

    @notes.setter
    def notes(self, notes: Notes) -> None:
        self.state = replace(self.state, notes=notes)

    def amend(
        self, changes: Changes, added: Sequence[Event] = (), before: int | None = None, pardons: Sequence[Pardon] = ()
    ) -> list[int]:
        """Writes one step of the log, as `Scorebook.amended` does. Returns the ids of the added events."""
        first_id = self.book.next_id
        self.book = self.book.amended(changes, added, before, pardons=pardons, author=self.actor.id)
        return list(range(first_id, first_id + len(added)))

    def rewrite(self, rewriting: Rewriting) -> None:
        """Writes one step of the log, as `Scorebook.rewritten` does."""
        self.book = self.book.rewritten(rewriting, self.actor.id)

    def record(self, *events: Event) -> None:
        self.amend({}, events)

    def record_in_round(self, *events: Event) -> None:
        self.amend({}, self.book.in_a_round(events))

    def put_count(self, count: Count) -> None:
        """Makes it the count of the round in play."""
        serial = max(self.notes.count_serial, count.serial) + 1
        counts = {number: other for number, other in self.notes.counts.items() if number != self.state.round}
        if count != count.emptied():
            counts[self.state.round] = replace(count, serial=serial)
        self.notes = replace(self.notes, counts=counts, count_serial=serial)

    def confirm(self, what: Reason) -> None:
        """Says what the last step did, and offers its author an Undo."""
        self._done = what
        self.notify(what, self.state.undo)

    @property
    def news(self) -> News:
        before, state, author = self.before, self.state, self.actor.id
        if self.actor == REFEREE and state.round == before.round:
            return News(author, because("referee-saw-a-move"), state.id, is_routine=True)
        last_entry = state.book.log.entries[-1] if state.entries != before.entries else None
        if isinstance(last_entry, UndoEntry) and (step := state.book.to_redo):
            return News(author, because("undone", what=step.what), state.id, is_reversal=True, concerns=step.author)
        if last_entry and (step := state.book.to_undo):
            is_redone = isinstance(last_entry, RedoEntry)
            what = self._done or because("redone" if is_redone else "done", what=step.what)
            return News(author, what, state.id, is_reversal=is_redone or state.round < before.round)
        if state.count != before.count:
            return News(author, because("count-changed"), state.id)
        if state.notes.check != before.notes.check:
            return News(author, because("check-changed"), state.id)
        return News(author, because("table-changed"), state.id)
