"""Seeded people tap whatever their views offer, late and twice, while photos are slow and the host restarts.

Two of the players are called José. People are renamed, phones try the demo, and one phone undoes another's step.
"""

import json
import logging
import os
import random
from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from companion.club import commands as club
from companion.game import Tile
from companion.i18n import language, results
from companion.runtime.cameras.supplies import Paced
from companion.runtime.pictures import pictures_in
from companion.scorekeeper import Scorekeeper
from companion.storage import format_record, parse_record
from companion.table.aims import Subject
from companion.table.commands import Undo
from companion.table.count.commands import Accept, DiscardCount
from companion.table.count.count import LINE
from companion.table.effects import Announce
from companion.views import blocks, device, places
from companion.views.findings import CheckupCommand
from companion.views.wire import view_to_json
from tests.playing import NoFrames, doubted, film, hand, say_the_cameras_seat, scores, start
from tests.scenes import perfect_reading, straight
from vision.synthetic.filming.matches import filmed_round, match_camera
from vision.synthetic.laying.games import Deal

SEEDS = range(int(os.environ.get("DOMINO_SEEDS", 1)))  # more for a longer hunt
STEPS = 1200
ROUND = filmed_round(1, Deal())
FILM = [*(beat.pieces for beat in ROUND.beats if beat.name == "play"), ROUND.beats[-1].pieces]
# Each device photographs tiles that no other does, so a tile in a view tells who sent it.
PRIVATE = [[(1, 0), (2, 0)], [(3, 0), (4, 0)], [(5, 0), (6, 0)], [(2, 1), (3, 1)], [(4, 1), (5, 1)]]
PUBLIC = [(6, 2), (5, 2), (4, 3), (6, 4)]
LINES = [straight((1, 6), (6, 3), (3, 2)), straight((1, 6), (6, 3), (4, 2))]
LEFT_OUT = (club.DeleteMatch, club.MergePerson, device.HostCommand, CheckupCommand)
NAMES = ["José", "Zoé", "[b]<i>", "A", " "]


class Night:
    def __init__(self, host, seed):
        self.host, self.rng, self.met = host, random.Random(seed), Counter()
        self.people = [host, *(host.guest(f"phone {n}", "es" if n % 2 else "en") for n in range(1, len(PRIVATE)))]
        games = {"color-dot": "ABCD", "dominican": "EFGH", "all-fives": "IJ"}
        self.ids = [start(host, preset, players, target="500").id for preset, players in games.items()]
        for match in self.ids[:2]:
            host.send((club.RenamePerson(host.club.table(match).book.persons[0], "José", is_sure=True),))
        self.columns = {match: host.club.table(match).book.first_persons for match in self.ids}
        self.old_taps, self.next_acts, self.jobs = [], [self.watch], {}
        self.sender = host
        self.announced = defaultdict(list)
        self._listen()

    def step(self):
        often = {self.tap: 70, self.repeat: 8, self.answer_a_job: 12, self.wait: 5}
        acts = often | {self.turn_back: 3, self.watch: 1, self.restart: 1, self.rename: 1, self.try_the_demo: 1}
        act = self.next_acts.pop(0) if self.next_acts else self.rng.choices([*acts], [*acts.values()])[0]
        before, person = self.state(), self.rng.choice(self.people)
        views = {each: each.view for each in self.people}
        filmers = self.filmers_now()
        may_change = act(person)
        if act in (self.tap, self.repeat, self.turn_back, self.rename):
            self.check_told(views, filmers)
        self.jobs = {job: self.jobs.get(job, may_change) for job in self.host.loop.jobs}
        after = self.state()
        assert {match for match in before if before[match] != after[match]} <= may_change, "a table touched another"
        for match in (match for match in before if before[match][0] != after[match][0]):
            self.check_log(match)
        for each in self.people if before != after else [person]:
            self.check_view(each)

    def state(self):
        tables = map(self.host.club.table, self.ids)
        return {table.id: (table.entries, table.count, table.book.log.pardons) for table in tables}

    def tap(self, person):
        rng, aim = self.rng, self.host.club.session(person.actor).aim
        at = self.host.club.session(person.actor).match or 0
        is_away = at >= 0 and at not in self.ids
        if rng.random() < (0.4 if is_away else 0.04):
            return self.send(person, (places.Scoreboard(rng.choice(self.ids)),))
        self.met["a tap at the demo"] += at < 0
        if aim and aim.subject is not Subject.GAME and not person.view.sheet and rng.random() < 0.7:
            return self.photograph(person, aim)
        offers = [*self.offers(person)]
        main = person.view.screen.main
        if main and main.tap and not person.view.sheet and rng.random() < 0.55:
            offers = [(main.tap, None)]
        self.old_taps += [(person, *offer) for offer in rng.sample(offers, min(2, len(offers)))]
        return self.send(person, *rng.choice(offers))

    def offers(self, person):
        rng, entries = self.rng, {}
        for part in person.parts:
            if isinstance(part, blocks.Keypad):
                entries |= {taker.tap: rng.choice([0, 5, 9, 20, 35, 400]) for taker in part.takers}
            elif isinstance(part, blocks.TextEntry):
                entries[part.button.tap] = rng.choice(NAMES)
            elif isinstance(part, blocks.TilePicker):
                entries[part.tap] = rng.choice(PUBLIC)
        for tap in [*(getattr(part, "tap", ()) for part in person.parts), person.view.back]:
            if tap and not any(isinstance(command, LEFT_OUT) for command in tap):
                yield tap, entries.get(tap)

    def repeat(self, _person):
        return self.send(*self.rng.choice(self.old_taps[-40:])) if self.old_taps else set()

    def turn_back(self, person):
        table = self.host.club.table(self.rng.choice(self.ids))
        command = table.redo if table.redo and self.rng.random() < 0.6 else table.undo
        if isinstance(command, Undo):
            self.met["another's step undone"] += table.book.to_undo.author not in ("", person.actor.id)
        return self.send(person, (command,)) if command else set()

    def rename(self, person):
        """No total moves, and no column changes hands."""
        renamed = self.rng.choice(self.host.club.state.people.listed)
        totals = [self.host.club.table(match).match.running_totals for match in self.ids]
        self.send(person, (club.RenamePerson(renamed.id, self.rng.choice(NAMES[:-1]), is_sure=True),))
        assert totals == [self.host.club.table(match).match.running_totals for match in self.ids]
        return set()

    def try_the_demo(self, person):
        return self.send(person, (club.StartDemo("color-dot"),))

    def send(self, person, tap, entry=None):
        self.sender = person
        accepts = [command for command in tap if isinstance(command, Accept) and command.match in self.ids]
        scored = {accept: self.scored(accept.match) for accept in accepts}
        self.host.runtime.tap(person.actor, tap, entry)
        for accept, before in scored.items():
            if len(after := self.scored(accept.match)) > len(before):
                self.met["accepted"] += 1
                assert (after[-1].state.number, after[-1].outcome.points) == (accept.round, accept.points)
        self.met.update(type(command).__name__ for command in tap)
        return {getattr(command, "match", None) for command in tap}

    def photograph(self, person, aim):
        self.sender = person
        own = PRIVATE[self.people.index(person)] if aim.subject in (Subject.HAND, Subject.HANDS) else PUBLIC[:2]
        reading = perfect_reading(self.rng.choice(LINES)) if aim.subject is Subject.LINE else hand(*own)
        reading = doubted(reading, 0) if self.rng.random() < 0.2 else reading
        file = self.host.runtime.detector.photo_of(reading)
        self.host.runtime.take_file(person.actor, blocks.Pick(blocks.Source.GALLERY, aim), file)
        return {aim.match}

    def answer_a_job(self, _person):
        if not self.host.loop.jobs:
            return set()
        (job := self.host.loop.jobs.pop(0))()
        return self.jobs.get(job, set())

    def watch(self, person):
        """A whole round at the first table, up to its countdown."""
        table = self.host.club.table(self.ids[0])
        if table.match.winners or len(table.setup.order) != 4:
            return set()
        self.host.runtime.tap(person.actor, (DiscardCount(table.id, table.round),))
        self.host.runtime.tap(person.actor, (places.Scoreboard(table.id), places.Referee(table.id, films=True)))
        say_the_cameras_seat(table)
        for pieces in FILM if table.filmer == person.actor.id else ():
            film(person, pieces, match_camera(300))
        self.next_acts = [self.rng.choice([self.tap, self.repeat]), self.wait, self.wait, self.wait]
        return {table.id}

    def wait(self, _person):
        table = self.host.club.table(self.ids[0])
        before = self.scored(table.id)
        self.host.loop.wait(self.rng.choice([0.3, 3, 6]))
        if len(after := self.scored(table.id)) > len(before):
            self.met["written hands free"] += 1
            with language.speaking("en"):
                setup, outcome = after[-1].state.setup, after[-1].outcome
                wordings = {results.round_result(setup, outcome), results.hand_by_hand(setup, outcome)}
                assert wordings & set(self.announced[table.id][-3:])
        return {table.id}

    def restart(self, _person):
        late = set().union(*self.jobs.values())
        self.host.restart()
        self._listen()
        for person in self.people:
            self.host.runtime.arrive(person.actor)
        self.met["restart"] += 1
        return late

    def scored(self, match):
        return [played for played in self.host.club.table(match).match.rounds if played.outcome.is_scored]

    def check_log(self, match):
        stored = Scorekeeper(self.host.club.store, match).match
        book = self.host.club.table(match).book
        assert (book.first_persons, stored.setup.players) == (self.columns[match], book.setup.players)
        assert self.host.club.table(match).match.running_totals == stored.running_totals
        assert parse_record(format_record(stored)).replay().running_totals == stored.running_totals

    def check_told(self, views, filmers):
        """Whoever's screen somebody else has altered is told of it. A camera that starts or stops says so itself."""
        for person, before in views.items():
            after = person.view
            is_altered = replace(before, notice=None) != replace(after, notice=None)
            if person is not self.sender and is_altered and self.filmers_now() == filmers:
                session = self.host.club.session(person.actor)
                assert session.notice or session.told, f"{person.actor.id} was not told, on {before.place}"
                self.met["told of a change"] += 1

    def filmers_now(self):
        return {table.id: table.filmer for table in self.host.club.state.tables.values() if table.filmer}

    def check_view(self, person):
        view = person.view
        json.dumps(view_to_json(view))
        if view.place == "Scoreboard" and not view.sheet and not (table := self.host.table_of(person)).match.winners:
            assert scores(person) == [table.match.running_totals[side[0]] for side in table.setup.sides]
        if view.place != "Review":
            return
        counting = self.host.table_of(person).review if self.is_at_its_table(person) else None
        if counting is None or counting.count.hand(LINE) or (person is self.host and counting.is_complete):
            return
        others = {Tile(*pips) for at, tiles in enumerate(PRIVATE) if self.people[at] is not person for pips in tiles}
        assert others.isdisjoint(Tile(*face.pips) for face in person.all(blocks.TileFace))
        hidden = {tile.photo for tile in counting.count.tiles if tile.tile in others}
        assert hidden.isdisjoint(picture.key for picture in pictures_in(view))
        self.met["a hand was hidden"] += bool(hidden)

    def is_at_its_table(self, person):
        session = self.host.club.session(person.actor)
        return session.match == session.place.match

    def _listen(self):
        opened, carry_out = self.host.club.open, self.host.club.open.carry_out

        def noted(effect, cause):
            if isinstance(effect, Announce):
                with language.speaking("en"):
                    self.announced[effect.match].append(effect.words())
            carry_out(effect, cause)

        # The demo's own pictures would take the real networks. Its camera stays dark, and is shown the test's photos.
        self.host.runtime.vision.load().optics.open_demo = lambda _camera: Paced(NoFrames())
        opened.carry_out, self.host.loop.holds_jobs = noted, True


@pytest.mark.parametrize("seed", SEEDS)
def test_tables_keep_apart_totals_follow_the_log_and_hands_stay_secret(host, seed, caplog):
    night = Night(host, seed)
    for _step in range(STEPS):
        night.step()
        assert not [record.exc_info for record in caplog.records if record.levelno >= logging.ERROR]
    usual = ("accepted", "written hands free", "a hand was hidden", "restart", "Redo", "RenamePerson")
    if seed == 0:  # Another seed may by chance miss one of these.
        assert all(
            night.met[each] for each in (*usual, "a tap at the demo", "another's step undone", "told of a change")
        )
    assert min(host.club.store.match_ids()) > 0
    assert not {"South", "Sur"} & {person.name for person in host.club.store.people().by_id.values()}
