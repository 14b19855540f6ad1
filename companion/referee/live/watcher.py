"""Follows a table with no match behind it, as `domino watch` does. Its log is the line alone."""

from companion.game.rules import Rules
from companion.game.table import Table
from companion.referee.live.findings import Call
from companion.referee.live.follower import Follower
from companion.referee.live.memory import Logged
from vision.arrays import Image
from vision.tracking.lookout import Lookout
from vision.tracking.sight import Sight


class Watcher:
    def __init__(self, rules: Rules) -> None:
        self.table = Table(rules)
        self._follower = Follower()
        self._next_id = 0

    def see(self, sight: Sight | None) -> tuple[Call, ...]:
        if sight is None:
            return ()
        findings = self._follower.see(sight, Logged(self.table, self._next_id))
        self._follower.keep(findings)
        self.table, self._next_id = findings.table, self._next_id + len(findings.calls)
        return findings.calls

    def feed(self, lookout: Lookout, image: Image, time: float) -> tuple[Call, ...]:
        if (sight := lookout.feed(image, time)) is None:
            return ()
        calls = self.see(sight)
        lookout.attention = self._follower.attention
        return calls
