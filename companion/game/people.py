"""The people who play. A person is an id; a name is only a label, and two people may share one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from companion.game.names import LONGEST_NAME, checked_name
from companion.game.reasons import Refusal


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    merged_into: int | None = None  # the same player, who was also written in another way
    is_removed: bool = False  # no longer offered, though their matches keep their name
    is_unnamed: bool = False  # "Player 2": never offered, and never taken for anyone else of that name


@dataclass(frozen=True)
class People:
    by_id: Mapping[int, Person] = field(default_factory=dict)

    def __getitem__(self, person_id: int) -> Person:
        """The id of someone who was merged leads to whoever they were merged into."""
        if person_id not in self.by_id:
            raise Refusal("no-such-person")
        person = self.by_id[person_id]
        return person if person.merged_into is None else self[person.merged_into]

    @cached_property
    def listed(self) -> list[Person]:
        """Those who are offered wherever a player is picked, in the order of their names."""
        named = (person for namesakes in self._by_name.values() for person in namesakes)
        offered = (person for person in named if not person.is_removed)
        return sorted(offered, key=lambda person: (person.name.casefold(), person.id))

    def called(self, name: str) -> list[Person]:
        """Everyone of that name, the first to have come first."""
        return self._by_name.get(checked_name(name).casefold(), [])

    def labels(self, ids: Iterable[int]) -> dict[int, str]:
        """A different label for each of these. It is their name, with a number where two of them share it."""
        people = {person_id: self[person_id] for person_id in ids}
        distinct = sorted(set(people.values()), key=lambda person: person.id)
        bearers = Counter(person.name.casefold() for person in distinct)
        taken = {name for name, count in bearers.items() if count == 1}
        labels = {}
        for person in distinct:
            is_shared = bearers[person.name.casefold()] > 1
            labels[person] = self._numbered(person, taken) if is_shared else person.name
            taken.add(labels[person].casefold())
        return {person_id: labels[person] for person_id, person in people.items()}

    def newcomer(self, name: str, is_unnamed: bool = False) -> Person:
        """Someone with the next free id. They are not among these people until `with_person` adds them."""
        return Person(max(self.by_id, default=0) + 1, checked_name(name), is_unnamed=is_unnamed)

    def first_called(self, name: str) -> Person:
        """Whom a name means where nobody can be asked: the first to have had it, or else a newcomer."""
        namesakes = self.called(name)
        return namesakes[0] if namesakes else self.newcomer(name)

    def with_person(self, person: Person) -> "People":
        if self.by_id.get(person.id) == person:
            return self
        return People({**self.by_id, person.id: person})

    def welcoming(self, person: Person) -> "People":
        """With someone who is about to play: a newcomer is added, and one who was removed is offered again."""
        return self.with_person(replace(person, is_removed=False))

    def with_names(self, names: Iterable[str]) -> tuple["People", list[int]]:
        """These people after welcoming the first of each name, and the ids of those."""
        people, persons = self, []
        for name in names:
            person = people.first_called(name)
            people = people.welcoming(person)
            persons.append(person.id)
        return people, persons

    def changed_since(self, earlier: "People") -> list[Person]:
        if self is earlier:
            return []
        return [person for person in self.by_id.values() if earlier.by_id.get(person.id) != person]

    @cached_property
    def _by_name(self) -> dict[str, list[Person]]:
        namesakes = defaultdict(list)
        for _id, person in sorted(self.by_id.items()):
            if person.merged_into is None and not person.is_unnamed:
                namesakes[person.name.casefold()].append(person)
        return dict(namesakes)

    def _numbered(self, person: Person, taken: set[str]) -> str:
        """The second José to have come is "José (2)" in every list that has another."""
        number = 1 if person.is_unnamed else self.called(person.name).index(person) + 1
        while True:
            suffix = "" if number == 1 else f" ({number})"
            label = person.name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
            if label.casefold() not in taken:
                return label
            number += 1
