"""The players who are known across matches: renamed, merged and removed."""

from companion.flows.planning import Planning
from companion.flows.services import Services
from companion.game import Refusal
from companion.storage.people import Person


class Players:
    def __init__(self, services: Services, planning: Planning) -> None:
        self._services, self._people, self._planning = services, services.store.people, planning

    @property
    def known(self) -> list[Person]:
        return self._people.listed()

    def add(self, name: str) -> None:
        self._people.add(name)
        self._services.changed()

    def rename(self, person: Person, name: str) -> None:
        """In every match of theirs, past ones too."""
        self._people.rename(person.id, name)
        self._now_called(person, self._people.by_id()[person.id].name)

    def merge(self, person: Person, into: Person) -> None:
        """The two are one player, who was written in two ways."""
        both = {person.name, into.name}
        if person != into and any(both <= set(match.summary.players) for match in self._services.store.listed()[0]):
            raise Refusal("played-together", players=[person.name, into.name])
        self._people.merge(person.id, into.id)
        self._now_called(person, into.name)

    def remove(self, person: Person) -> None:
        """From the lists to pick from. Their matches keep their name, and typing it brings them back."""
        self._people.remove(person.id)
        self._now_called(person, "")

    def _now_called(self, person: Person, name: str) -> None:
        self._services.reload_keepers()
        self._planning.follow_rename(person.name, name)
