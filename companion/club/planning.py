"""Who plays the next match, at how many tables, and under which rules."""

import math
from dataclasses import dataclass
from functools import cached_property

from companion.club.members import Plan, PlannedPlayer
from companion.club.state import ClubState
from companion.game import PRESETS, Rules, Setup
from companion.game.matches.pairing import MOST_PEOPLE, MOST_TABLES
from companion.game.people import People, Person
from companion.i18n.language import _


@dataclass(frozen=True)
class Cast:
    """Who the plan's players would be if it were started now."""

    people: People  # with its newcomers among them
    persons: tuple[int, ...]  # by place


@dataclass(frozen=True)
class Planning:
    """A place is an index into everyone present. The first places fill the tables, and the rest wait."""

    club: ClubState
    plan: Plan

    @property
    def rules(self) -> Rules:
        return self.plan.rules

    @property
    def places(self) -> range:
        return range(len(self.plan.players))

    @property
    def may_add(self) -> bool:
        """Whether one more name has a place to go to."""
        return len(self.places) < MOST_PEOPLE or any(player.is_unnamed for player in self.plan.players)

    @property
    def table_choices(self) -> range:
        fewest = self.rules.player_range[0]
        most_tables = min(MOST_TABLES, len(self.places) // fewest)
        return range(1, max(1, most_tables) + 1)

    @property
    def tables(self) -> list[range]:
        """The places at each table."""
        present = len(self.places)
        most = self.rules.player_range[1]
        count = min(self.plan.tables or math.ceil(present / most), self.table_choices[-1])
        seated = min(present, count * most)
        return [range(seated * table // count, seated * (table + 1) // count) for table in range(count)]

    @property
    def player_count(self) -> int:
        """How many sit at the first table."""
        return len(self.tables[0])

    @property
    def waiting(self) -> range:
        return self.places[self.tables[-1].stop :]

    @cached_property
    def cast(self) -> Cast:
        people = self.club.people
        picked = {people[player.person].id for player in self.plan.players if player.person is not None}
        persons: list[int] = []
        for place, player in enumerate(self.plan.players):
            person = _person(people, player, place, taken={*picked, *persons})
            people = people.welcoming(person)
            persons.append(person.id)
        return Cast(people, tuple(persons))

    @cached_property
    def names(self) -> list[str]:
        """The label at each place."""
        labels = self.cast.people.labels(self.cast.persons)
        return [labels[person] for person in self.cast.persons]

    @property
    def others(self) -> list[Person]:
        """The known players who have no place yet."""
        return [person for person in self.club.people.listed if person.id not in self.cast.persons]

    @property
    def unnamed(self) -> list[str]:
        return [name for name, player in zip(self.names, self.plan.players, strict=True) if player.is_unnamed]

    @property
    def games(self) -> dict[str, Rules]:
        """The saved house rules by their names, and then the presets."""
        return dict(sorted(self.club.house_rules.items())) | PRESETS

    def partner(self, place: int) -> int | None:
        """At a table partners sit opposite, and in the queue they stand together."""
        partner = place ^ (1 if place in self.waiting else 2)
        return partner if self.rules.pairs and partner in self.places else None

    def setups(self) -> list[Setup]:
        """One for each table. Raises Refusal for a plan that cannot be played."""
        has_teams = self.rules.pairs and len(self.places) == self.player_count
        teams = self.plan.teams * 2 if has_teams else ()

        def setup(places: range) -> Setup:
            names = tuple(self.names[place] for place in places)
            starts = tuple(self.plan.players[place].start for place in places)
            return Setup(self.rules, names, starts, teams)

        return [setup(places) for places in self.tables]


def _person(people: People, player: PlannedPlayer, place: int, taken: set[int]) -> Person:
    if player.person is not None:
        return people[player.person]
    if player.is_unnamed:
        return people.newcomer(_("Player {number}").format(number=place + 1), is_unnamed=True)
    # Another device may have started a match with that name since it was typed here.
    known = people.first_called(player.name)
    return people.newcomer(player.name) if player.is_new or known.id in taken else known
