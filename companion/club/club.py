"""The way in: takes every command that changes what is stored, and hands a table its own."""

from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING

from companion.club import commands as do
from companion.club.evening import LONGEST_PAUSE, Evening
from companion.club.exports import export_evening, export_match
from companion.club.history import History
from companion.club.members import Member, Members
from companion.club.planning import Planning
from companion.club.tally import Tally
from companion.game import Refusal, Rules, Setup
from companion.game.matches.pairing import seating_of
from companion.game.reasons import because
from companion.i18n.language import _
from companion.storage import Store
from companion.storage.store import Details, Listed
from companion.table.actors import Actor
from companion.table.aims import Shot, Subject
from companion.table.command import Command
from companion.table.commands import TableCommand
from companion.table.count.commands import TileEdit
from companion.table.dispute.commands import CheckCommand
from companion.table.effects import Effect, MatchesStarted, Notify, ShowMatch
from companion.table.table import Table

if TYPE_CHECKING:
    from companion.table.dispute.checker import Checker


class Club:
    def __init__(self, store: Store, calendar: Callable[[], datetime]) -> None:
        """`calendar` gives the date and the hour, by which one evening is told from the next."""
        self.store, self.calendar = store, calendar
        self.members, self.history = Members(store), History(store)
        self._tables: dict[int, Table] = {}
        self._evenings: dict[int, Evening] = {}

    def table(self, match_id: int) -> Table:
        """There is one for each match, whoever asks."""
        if match_id not in self._tables:
            self._tables[match_id] = Table(self.store, match_id)
        return self._tables[match_id]

    def evening(self, evening_id: int) -> Evening:
        evening = self._evenings.get(evening_id) or Evening(self.store, self.history, evening_id, self._rules_of)
        if not evening.matches:
            raise Refusal("no-such-match")
        return self._evenings.setdefault(evening_id, evening)

    def evening_of(self, table: Table) -> Evening | None:
        return None if table.is_demo else self.evening(table.keeper.details.evening)

    def checker(self, actor: Actor, match_id: int | None) -> "Checker":
        from companion.table.dispute.checker import Checker  # it needs numpy

        return Checker(self.members[actor.id]) if match_id is None else self.table(match_id).checker

    @property
    def unfinished(self) -> list[Listed]:
        """Of the recent matches, newest first. History leads to older ones."""
        return [match for match in reversed(self.history.recent) if not match.summary.is_over]

    @property
    def being_played(self) -> list[Listed]:
        return [match for match in self.unfinished if self.calendar() - match.started <= LONGEST_PAUSE]

    def handle(self, actor: Actor, command: Command, now: float) -> list[Effect]:
        """Raises Refusal, and then nothing has changed."""
        actor.require_right_to(command)
        if isinstance(command, TableCommand | TileEdit | CheckCommand) and command.match is not None:
            self.history.touch(command.match)
            return self.table(command.match).handle(actor, command, now)
        member = self.members[actor.id]
        with self.store.together():
            match command:
                case TileEdit():
                    Tally(member).handle(command)
                case CheckCommand():
                    return self.checker(actor, None).handle(actor, command)
                case do.MemberCommand():
                    member.handle(command)
                case do.PlanCommand():
                    Planning(member).handle(command)
                case do.StartPlanned():
                    return [ShowMatch(actor.id, self._start_planned(Planning(member))[0])]
                case do.StartDemo():
                    return [ShowMatch(actor.id, self._start_demo(member, command.preset))]
                case do.DeleteMatch():
                    self._delete(command.match)
                case do.EveningCommand():
                    return self._about_an_evening(actor, command)
                case do.PeopleCommand():
                    return self._about_a_person(actor, command)
                case do.ExportMatch():
                    return [export_match(self.table(command.match).keeper, command.form, actor.id)]
                case do.ExportEvening():
                    return [export_evening(self.evening(command.evening), command.form, actor.id)]
                case _:
                    raise Refusal("bad-request")
        return []

    def on_shot(self, actor: Actor, shot: Shot) -> list[Effect]:
        member = self.members[actor.id]
        if shot.aim.match is not None:
            table = self.table(shot.aim.match)
            return table.on_shot(actor, shot, member.seat_in(table.keeper.setup))
        with self.store.together():
            if shot.aim.subject in (Subject.LINE, Subject.ACCUSED):
                return self.checker(actor, None).on_shot(actor, shot)
            Tally(member).on_shot(shot)
        return []

    def end_demo(self, member: Member) -> None:
        if (demo := member.demo) is not None:
            with self.store.together():
                member.demo = None
                self._delete(demo)

    def _rules_of(self, match_id: int) -> Rules:
        return self.table(match_id).keeper.setup.rules

    def _delete(self, match_id: int) -> None:
        self.store.delete_match(match_id)
        self._tables.pop(match_id, None)
        self.history.touch(match_id)
        for member in (member for member in self.members.known if member.match == match_id):
            member.match = None

    def _start_demo(self, member: Member, preset: str) -> int:
        """It is forgotten once its player is back on the first screen."""
        self.end_demo(member)
        setup = Setup(Rules.from_preset(preset), (_("South"), _("West"), _("North"), _("East")))
        member.demo = demo = self.store.create_match(setup, Details(is_demo=True))
        return demo

    def _start_planned(self, planning: Planning) -> list[int]:
        """One match at each table. Two people who start the same match at once get one."""
        setups, unnamed = planning.setups(), planning.unnamed
        unbegun = {self.table(m.id).keeper.setup: m.id for m in self.being_played if not m.summary.rounds}
        if not unnamed and all(setup in unbegun for setup in setups):
            return [unbegun[setup] for setup in setups]
        waiting = [planning.name(place) for place in planning.waiting]
        everyone, started = [*(name for setup in setups for name in setup.players), *waiting], []
        named = {name for name in everyone if name not in unnamed}
        # Players with no names are told from another such group only by its match being over.
        evening = self._evening_under_way(named or set(everyone), must_be_idle=not named)
        for setup in setups:
            details = Details(evening.id if evening else 0, self._free_table(setup, evening))
            started.append(self.store.create_match(setup, details, unnamed))
            evening = evening or self.evening(started[0])
        if evening:
            evening.gather([name for name in everyone if name in waiting or name not in unnamed])
        planning.used()
        return started

    def _evening_under_way(self, players: set[str], must_be_idle: bool) -> Evening | None:
        """The one to which a match of these players, started now, belongs."""
        now = self.calendar()
        ids = dict.fromkeys(
            m.details.evening for m in reversed(self.history.recent) if now - m.started <= LONGEST_PAUSE
        )
        evenings = (evening for evening in map(self.evening, ids) if not (must_be_idle and evening.playing))
        return next((evening for evening in evenings if evening.is_of(players)), None)

    def _free_table(self, setup: Setup, evening: Evening | None) -> int:
        """The lowest number that no other people keep, in this evening or in one beside it."""
        own = evening.tables.values() if evening else ()
        kept = {m.details.table for m in own if set(setup.players).isdisjoint(seating_of(m.summary))}
        kept |= {m.details.table for m in self.being_played if evening is None or m.details.evening != evening.id}
        return min(set(range(1, len(kept) + 2)) - kept)

    def _about_an_evening(self, actor: Actor, command: do.EveningCommand) -> list[Effect]:
        evening = self.evening(command.evening)
        match command:
            case do.ChoosePairing():
                evening.choose_pairing(command.pairing)
            case do.Arrive():
                evening.arrive(command.name)
            case do.GoHome() if command.name in evening.free:
                evening.go_home(command.name)
            case do.StartNext():
                started = evening.start_next() if evening.matches[-1].id == command.after else []
                newer = [match for match in evening.playing if match.id > command.after]
                if not newer:
                    raise Refusal("too-few-present")
                shown = [match for match in newer if match.details.table == command.table or len(newer) == 1]
                return [MatchesStarted(evening.id, tuple(started)), *(ShowMatch(actor.id, m.id) for m in shown)]
        return []

    def _about_a_person(self, actor: Actor, command: do.PeopleCommand) -> list[Effect]:
        people = self.store.people
        if isinstance(command, do.AddPerson):
            people.add(command.name)
            return []
        known = people.by_id()
        match command:
            case do.RenamePerson() if command.person in known:
                people.rename(command.person, command.name)
                self._now_called(known[command.person].name, people.by_id()[command.person].name)
                return []
            case do.MergePerson() if {command.person, command.into} <= known.keys():
                both = [known[command.person].name, known[command.into].name]
                if any({*both} <= {*match.summary.players} for match in self.history.since(0)):
                    raise Refusal("played-together", players=both)
                people.merge(command.person, command.into)
                self._now_called(*both)
                return []
            case do.RemovePerson() if command.person in known:
                name = known[command.person].name
                people.remove(command.person)
                Planning(self.members[actor.id]).follow_rename(name, "")
                return [Notify(actor.id, because("person-removed", player=name), do.AddPerson(name))]
        raise Refusal("no-such-person")

    def _now_called(self, old: str, new: str) -> None:
        self.history.touch()
        for table in self._tables.values():
            table.keeper.reload()
        for member in self.members.known:
            Planning(member).follow_rename(old, new)
            member.name = new if member.name == old else member.name
