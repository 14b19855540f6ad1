"""The players who are known across matches."""

from dataclasses import dataclass

from companion.game.reasons import Refusal
from companion.game.seating import checked_name
from companion.storage.database import Database
from companion.storage.formats.tables import PEOPLE


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    is_removed: bool = False  # no longer offered, though their matches keep their name


class People:
    def __init__(self, database: Database) -> None:
        self._database = database

    def by_id(self) -> dict[int, Person]:
        """The id of someone who was merged leads to whoever they were merged into."""
        rows = self._database.rows(PEOPLE)
        people = {key: Person(key, name, bool(is_removed)) for key, name, into, is_removed in rows if into is None}
        return people | {key: people[into] for key, _, into, _ in rows if into in people}

    def listed(self) -> list[Person]:
        present = {person for person in self.by_id().values() if not person.is_removed}
        return sorted(present, key=lambda person: person.name.casefold())

    def named(self, name: str) -> Person | None:
        wanted = checked_name(name).casefold()
        return next((person for person in self.by_id().values() if person.name.casefold() == wanted), None)

    def add(self, name: str) -> Person:
        """Whoever has this name, brought back if they were removed; or else someone new."""
        with self._database.transaction():
            known = self.named(name)
            person = Person(known.id, known.name) if known else Person(max([0, *self.by_id()]) + 1, checked_name(name))
            if person != known:
                self._put(person)
        return person

    def rename(self, person_id: int, name: str) -> None:
        person, namesake = self._get(person_id), self.named(name)
        if namesake and namesake.id != person.id:
            raise Refusal("name-taken", name=namesake.name)
        self._put(Person(person.id, checked_name(name), person.is_removed))

    def remove(self, person_id: int) -> None:
        person = self._get(person_id)
        self._put(Person(person.id, person.name, is_removed=True))

    def merge(self, person_id: int, into: int) -> None:
        gone, kept = self._get(person_id), self._get(into)
        with self._database.transaction():
            for key, person in self.by_id().items() if gone != kept else ():
                if person == gone:
                    self._database.put(PEOPLE, key, gone.name, kept.id, 0)

    def _get(self, person_id: int) -> Person:
        if (person := self.by_id().get(person_id)) is None:
            raise Refusal("no-such-person")
        return person

    def _put(self, person: Person) -> None:
        self._database.put(PEOPLE, person.id, person.name, None, int(person.is_removed))
