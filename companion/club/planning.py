"""Who plays the next match, at how many tables, and under which rules."""

from dataclasses import replace

from companion.club import commands as do
from companion.game import PRESETS, Refusal, Rules, Setup
from companion.game.matches.pairing import MOST_PEOPLE, MOST_TABLES
from companion.game.seating import LONGEST_NAME, tidy_name
from companion.i18n.language import _
from companion.storage.settings import Plan, Settings


class Planning:
    """A place is an index into everyone present. The first places fill the tables, and the rest wait."""

    def __init__(self, settings: Settings) -> None:
        self._store, self._settings, self.plan = settings.store, settings, settings.plan

    @property
    def rules(self) -> Rules:
        return self.plan.rules

    @property
    def places(self) -> range:
        return range(len(self.plan.names))

    @property
    def may_add(self) -> bool:
        return len(self.places) < MOST_PEOPLE

    @property
    def table_choices(self) -> range:
        fewest = self.rules.player_range[0]
        return range(1, max(1, min(MOST_TABLES, len(self.places) // fewest)) + 1)

    @property
    def tables(self) -> list[range]:
        people, most = len(self.places), self.rules.player_range[1]
        count = min(self.plan.tables or -(-people // most), self.table_choices[-1])
        seated = min(people, count * most)
        return [range(seated * table // count, seated * (table + 1) // count) for table in range(count)]

    @property
    def player_count(self) -> int:
        """At the first table."""
        return len(self.tables[0])

    @property
    def waiting(self) -> range:
        return self.places[self.tables[-1].stop :]

    @property
    def others(self) -> list[str]:
        """The known players who have no place yet."""
        placed = {name.casefold() for name in self.plan.names}
        return [person.name for person in self._store.people.listed() if person.name.casefold() not in placed]

    @property
    def unnamed(self) -> list[str]:
        return [self.name(place) for place in self.places if not self.plan.names[place]]

    @property
    def games(self) -> dict[str, Rules]:
        """The saved house rules by their names, and then the presets."""
        return self._store.house_rules() | dict(PRESETS)

    def name(self, place: int) -> str:
        return self.plan.names[place] or _("Player {number}").format(number=place + 1)

    def partner(self, place: int) -> int | None:
        """At a table partners sit opposite, and in the queue they stand together."""
        partner = place ^ (1 if place in self.waiting else 2)
        return partner if self.rules.pairs and partner in self.places else None

    def setups(self) -> list[Setup]:
        """One for each table. Raises Refusal for a plan that cannot be played."""
        plan, tables = self.plan, self.tables
        teams = plan.teams * 2 if plan.rules.pairs and len(self.places) == len(tables[0]) else ()
        return [Setup(plan.rules, tuple(map(self.name, at)), plan.starts[at.start : at.stop], teams) for at in tables]

    def handle(self, command: do.PlanCommand) -> None:
        if isinstance(command, do.PlaceCommand) and command.place not in self.places:
            raise Refusal("changed-meanwhile")
        match command:
            case do.ChooseGame() if command.name in self.games:
                self._choose_rules(self.games[command.name])
            case do.ChangePlannedRule():
                self._choose_rules(self.rules.with_setting(command.name, str(command.value)))
            case do.ResetPlannedRules():
                self._choose_rules(PRESETS[self.rules.preset])
            case do.SaveHouseRules():
                self._store.save_house_rules(command.name, self.rules)
            case do.AddPlace():
                self._seat(tidy_name(command.name))
            case do.RemovePlace():
                self._keep(_without(self.plan, command.place))
            case do.MovePlace():
                self._move(command.place, command.to)
            case do.RenamePlace():
                self._rename(command.place, command.name)
            case do.StartFrom():
                self._start_from(command.place, command.total)
            case do.NameTeam():
                name, (first, second) = tidy_name(command.name)[:LONGEST_NAME], self.plan.teams
                self._keep(replace(self.plan, teams=(first, name) if command.side else (name, second)))
            case do.UseTables() if command.count in self.table_choices:
                self._keep(replace(self.plan, tables=command.count))
            case _:
                raise Refusal("changed-meanwhile")

    def follow_rename(self, old: str, new: str) -> None:
        """A known player has another name now, or none."""
        names = self.plan.names
        self._keep(replace(self.plan, names=tuple((new * (new not in names)) if n == old else n for n in names)))

    def used(self) -> None:
        """What was carried over from paper holds for one match only."""
        self._keep(replace(self.plan, starts=(0,) * len(self.places), rules=replace(self.rules, first_round=1)))

    def _choose_rules(self, rules: Rules) -> None:
        """Seats that were only there to make up the old game's number go."""
        plan = self.plan
        while len(plan.names) > rules.player_range[1] and not plan.names[-1]:
            plan = _without(plan, len(plan.names) - 1)
        self._keep(replace(plan, rules=rules))

    def _seat(self, name: str) -> None:
        """A name takes the first unnamed place, or else a new one."""
        plan = self.plan
        if not (name and "" in plan.names):
            if not self.may_add:
                raise Refusal("too-many-present", most=MOST_PEOPLE)
            self._check_is_new(name)
            self._keep(plan := replace(plan, names=(*plan.names, ""), starts=(*plan.starts, 0)))
        self._rename(plan.names.index(""), name)

    def _move(self, place: int, to: int) -> None:
        order = [other for other in self.places if other != place]
        order.insert(to, place)
        names, starts = zip(*((self.plan.names[other], self.plan.starts[other]) for other in order), strict=True)
        self._keep(replace(self.plan, names=names, starts=starts))

    def _rename(self, place: int, name: str) -> None:
        names, name = list(self.plan.names), tidy_name(name)[:LONGEST_NAME].strip()
        self._check_is_new(name, place)
        known = self._store.people.named(name) if name else None
        names[place] = known.name if known else name
        self._keep(replace(self.plan, names=tuple(names)))

    def _start_from(self, place: int, total: int) -> None:
        sharing = (place, place ^ 2) if self.rules.pairs else (place,)
        starts = (total if other in sharing else start for other, start in enumerate(self.plan.starts))
        self._keep(replace(self.plan, starts=tuple(starts)))

    def _check_is_new(self, name: str, place: int | None = None) -> None:
        if name and any(self.name(other).casefold() == name.casefold() for other in self.places if other != place):
            raise Refusal("same-name", name=name)

    def _keep(self, plan: Plan) -> None:
        short = max(0, plan.rules.player_range[0] - len(plan.names))
        self.plan = replace(plan, names=plan.names + ("",) * short, starts=plan.starts + (0,) * short)
        self._settings.plan = self.plan


def _without(plan: Plan, place: int) -> Plan:
    return replace(
        plan, names=plan.names[:place] + plan.names[place + 1 :], starts=plan.starts[:place] + plan.starts[place + 1 :]
    )
