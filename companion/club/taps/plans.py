"""The commands with which a device sets up its next match."""

from dataclasses import replace

from companion.club import commands as do
from companion.club.change import ClubChange
from companion.club.members import Plan, PlannedPlayer
from companion.club.planning import Planning
from companion.club.taps.naming import person_meant
from companion.game import PRESETS, Refusal, Rules
from companion.game.matches.pairing import MOST_PEOPLE
from companion.game.names import LONGEST_NAME, tidy_name
from companion.game.reasons import because
from companion.game.rules import house_rules_name


def change_plan(change: ClubChange, command: do.PlanCommand) -> None:
    planning = Planning(change.state, change.member.plan)
    if isinstance(command, do.SaveHouseRules):
        house_rules = {**change.state.house_rules, house_rules_name(command.name): planning.rules}
        change.state = replace(change.state, house_rules=house_rules)
        return
    if isinstance(command, do.PlaceCommand) and command.place not in planning.places:
        raise Refusal("changed-meanwhile")
    plan = _planned(planning, command)
    missing = plan.rules.player_range[0] - len(plan.players)
    filled = replace(plan, players=(*plan.players, *(PlannedPlayer() for _seat in range(missing))))
    change.member = replace(change.member, plan=filled)


def _planned(planning: Planning, command: do.PlanCommand) -> Plan:
    plan = planning.plan
    players = list(plan.players)
    match command:
        case do.ChooseGame() if command.name in planning.games:
            return _with_rules(plan, planning.games[command.name])
        case do.ChangePlannedRule():
            return _with_rules(plan, plan.rules.with_setting(command.name, str(command.value)))
        case do.ResetPlannedRules():
            return _with_rules(plan, PRESETS[plan.rules.preset])
        case do.NameTeam():
            first, second = plan.teams
            name = _cut_to_size(command.name)
            return replace(plan, teams=(first, name) if command.side else (name, second))
        case do.UseTables() if command.count in planning.table_choices:
            return replace(plan, tables=command.count)
        case do.AddPlace():
            return _with_one_more(planning, command)
        case do.RenamePlace():
            is_unchanged = command.name == planning.cast.people[planning.cast.persons[command.place]].name
            return plan if is_unchanged and not command.is_new else _with_name(planning, command.place, command)
        case do.RemovePlace():
            del players[command.place]
        case do.SeatSoMany():
            return _with_so_many(plan, command.count)
        case do.SwapPlaces() if command.other in planning.places:
            players[command.place], players[command.other] = players[command.other], players[command.place]
        case do.StartFrom():
            partners = {command.place, command.place ^ 2} if plan.rules.pairs else {command.place}
            for place in partners.intersection(planning.places):
                players[place] = replace(players[place], start=command.total)
        case _:
            raise Refusal("changed-meanwhile")
    return replace(plan, players=tuple(players))


def _with_rules(plan: Plan, rules: Rules) -> Plan:
    """Seats that were only there to make up the old game's number go."""
    return replace(_with_so_many(plan, min(len(plan.players), rules.player_range[1])), rules=rules)


def _with_so_many(plan: Plan, count: int) -> Plan:
    """Nobody who has a name is taken away."""
    if count > MOST_PEOPLE:
        raise Refusal("too-many-present", most=MOST_PEOPLE)
    players = [*plan.players, *[PlannedPlayer()] * (count - len(plan.players))]
    while players[count:] and players[-1].is_unnamed:
        players.pop()
    return replace(plan, players=tuple(players))


def _with_one_more(planning: Planning, command: do.AddPlace) -> Plan:
    """A name takes the first unnamed place, or else a new one."""
    plan = planning.plan
    if command.person is None and not tidy_name(command.name):
        return plan
    if unnamed := [place for place, player in enumerate(plan.players) if player.is_unnamed]:
        return _with_name(planning, unnamed[0], command)
    longer = _with_so_many(plan, len(plan.players) + 1)
    return _with_name(replace(planning, plan=longer), len(plan.players), command)


def _with_name(planning: Planning, place: int, command: do.AddPlace | do.RenamePlace) -> Plan:
    players = list(planning.plan.players)
    players[place] = blank = PlannedPlayer(start=players[place].start)
    name = _cut_to_size(command.name)
    if name or command.person is not None:
        cast = replace(planning, plan=replace(planning.plan, players=tuple(players))).cast
        placed = {person: because("same-name", name=cast.people[person].name) for person in cast.persons}
        person = person_meant(command.but(name=name), cast.people, ruled_out=placed)
        is_known = person.id in planning.club.people.by_id
        players[place] = (
            replace(blank, person=person.id) if is_known else replace(blank, name=name, is_new=command.is_new)
        )
    return replace(planning.plan, players=tuple(players))


def _cut_to_size(name: str) -> str:
    return tidy_name(name)[:LONGEST_NAME].strip()
