"""Who in one file is who in another."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game.people import People, Person


class PeopleOfBoth:
    """Two people are one if they have a seat in a match of both files, or else a name that is one person's in each."""

    def __init__(self, here: People, other: People) -> None:
        self.here, self._other = here, other
        self._known = self.here  # before any newcomer
        self._same: dict[int, int] = {}

    def note_as_the_same(self, theirs: Sequence[int], ours: Sequence[int]) -> None:
        for their_id, our_id in zip(theirs, ours, strict=False):
            self._same[self._other[their_id].id] = self.here[our_id].id

    def ids_here(self, players: Sequence[int]) -> dict[int, int]:
        """For the players of one match, who stay as many people as they were."""
        ours: dict[Person, int] = {}
        for person in dict.fromkeys(self._other[player] for player in players):
            if person.id not in self._same:
                self._same[person.id] = self._namesake(person) or self._newcomer(person)
            is_taken = self._same[person.id] in ours.values()
            ours[person] = self._newcomer(person) if is_taken else self._same[person.id]
        return {player: ours[self._other[player]] for player in players}

    def _namesake(self, person: Person) -> int | None:
        namesakes = self._known.called(person.name)
        is_plain = len(namesakes) == 1 and self._other.called(person.name) == [person]
        return namesakes[0].id if is_plain and namesakes[0].id not in self._same.values() else None

    def _newcomer(self, person: Person) -> int:
        newcomer = replace(person, id=self.here.newcomer(person.name).id)
        self.here = self.here.with_person(newcomer)
        return newcomer.id
