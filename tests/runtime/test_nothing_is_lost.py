"""Seeded restores, deletions, pauses and a filling disk, over weeks: no match is out of reach unless it was wiped."""

import errno
import logging
import os
import random
import shutil
from collections import Counter
from datetime import datetime, timedelta

import pytest

from companion.club import commands as club
from companion.game import PRESETS, Holds, Setup
from companion.storage import Store, backups
from companion.storage.database import FILE_NAME
from companion.views import blocks, device

SEEDS = range(int(os.environ.get("DOMINO_SEEDS", 3)))
STEPS = 90
RULES = PRESETS["color-dot"].with_setting("target", "9999")


class Weeks:
    """Each match has a player of its own, and each round a score of its own, so every state can be told apart."""

    def __init__(self, host, seed, monkeypatch, scratch):
        self.host, self.rng, self.scratch = host, random.Random(seed), scratch
        self.now, self.room, self.met = datetime.now().astimezone(), None, Counter()
        self.saved = []  # the player's own files, which do not count as being within reach
        self.owed = set()  # each match's player, with each run of scores that it has had
        self.seen = {}
        weeks = self

        class Clock(datetime):
            @classmethod
            def now(cls, zone=None):
                weeks.now += timedelta(seconds=1)
                return weeks.now.astimezone(zone)

        monkeypatch.setattr(backups, "datetime", Clock)
        monkeypatch.setattr("companion.runtime.open_club.datetime", Clock)
        monkeypatch.setattr(backups, "copy_open_file", self.needing_room(backups.copy_open_file))
        monkeypatch.setattr(shutil, "copyfile", self.needing_room(shutil.copyfile))

    def needing_room(self, copy):
        def limited(source, path):
            if self.room is not None and path.parent.name == "backups" and len(self.automatic()) >= self.room:
                self.met["no room"] += 1
                raise OSError(errno.ENOSPC, "No space left on device")
            return copy(source, path)

        return limited

    def automatic(self):
        return backups.Backups(self.host.runtime.folder).listed()

    def step(self):
        acts = {
            self.start: 4, self.score: 5, self.pause: 5, self.sleep: 3, self.save: 2, self.restore: 5,
            self.delete: 3, self.bring_back: 1, self.wipe: 1, self.fill_the_disk: 1,
        }  # fmt: skip
        self.rng.choices([*acts], [*acts.values()])[0]()
        self.host.loop.wait(1)
        live = self.states_in(self.host.club.store)
        self.owed |= live
        reachable = live.union(*(self.states_of(backup.path) for backup in self.automatic()))
        for player, scores in self.owed:
            assert any(player == other and more[: len(scores)] == scores for other, more in reachable)

    def start(self):
        self.met["started"] += 1
        self.host.club.start_match(Setup(RULES, ("Ana", f"Player of {self.met['started']}")))

    def score(self):
        if matches := self.host.club.store.match_ids():
            self.met["scored"] += 1
            self.host.club.table(self.rng.choice(matches)).record_in_round(Holds(0), Holds(1, pips=self.met["scored"]))

    def pause(self):
        self.host.runtime.pause()
        self.host.runtime.resume()

    def sleep(self):
        self.now += timedelta(days=self.rng.choice([1, 1, 12]))
        self.forgive_what_has_expired()
        self.host.restart()

    def save(self):
        self.saved.append(self.host.club.store.as_bytes())

    def restore(self):
        files = [*self.saved, *(backup.path.read_bytes() for backup in self.automatic())]
        if files:
            self.host.runtime.take_file(self.host.actor, blocks.Pick(blocks.Source.BACKUP), self.rng.choice(files))
            self.host.loop.wait(1)
            command = self.rng.choice([device.InstallBackup, device.InstallBackup, device.AddFromBackup])
            before = self.states_in(self.host.club.store)
            self.host.runtime.tap(self.host.actor, (command(),))
            if command is device.AddFromBackup:
                assert dict(before).keys() <= dict(self.states_in(self.host.club.store)).keys()
            self.met[command.__name__] += 1
            self.forgive_what_has_expired()

    def forgive_what_has_expired(self):
        for deleted in self.host.club.state.deleted.values():
            if deleted.kept_until < self.now + timedelta(hours=1):
                self.forgive(deleted)

    def delete(self):
        if matches := self.host.club.store.match_ids():
            self.host.send((club.DeleteMatch(self.rng.choice(matches)),))

    def bring_back(self):
        if deleted := sorted(self.host.club.state.deleted):
            self.host.send((club.BringBackMatch(self.rng.choice(deleted)),))

    def wipe(self):
        if deleted := self.host.club.state.deleted:
            self.forgive(deleted[match := self.rng.choice(sorted(deleted))])
            self.host.send((club.WipeMatch(match),))

    def fill_the_disk(self):
        self.room = self.rng.choice([None, None, 1, 3])

    def forgive(self, deleted):
        people = self.host.club.state.people
        names = {people[person].name for person in deleted.listed.summary.players}
        self.owed = {(player, scores) for player, scores in self.owed if player not in names}

    def states_of(self, path):
        content = path.read_bytes()
        if content not in self.seen:
            (self.scratch / FILE_NAME).write_bytes(content)
            with Store(self.scratch) as store:
                self.seen[content] = self.states_in(store)
        return self.seen[content]

    def states_in(self, store):
        """Also of the deleted matches, since they can be brought back."""
        states, people = set(), store.people()
        with pytest.raises(LookupError), store.together():
            for deleted in store.deleted_matches():
                store.bring_back(deleted.listed.id)
            for match_id in store.match_ids():
                match = store.load_match(match_id, people).book.match
                states.add((match.setup.players[1], tuple(played.outcome.points for played in match.rounds)))
            raise LookupError  # so that nothing is kept
        return states


@pytest.mark.parametrize("seed", SEEDS)
def test_no_match_is_out_of_reach_unless_it_was_wiped(host, seed, monkeypatch, tmp_path_factory, caplog):
    weeks = Weeks(host, seed, monkeypatch, tmp_path_factory.mktemp("scratch"))
    for _step in range(STEPS):
        weeks.step()
    assert not [record.exc_info for record in caplog.records if record.levelno >= logging.ERROR]
    assert weeks.owed and weeks.met["InstallBackup"]
