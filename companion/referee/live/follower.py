"""Follows the line from one sight of the table to the next."""

from collections.abc import Mapping
from dataclasses import replace

from companion.referee.live.findings import Call, CallKind, Findings
from companion.referee.live.judging import judge
from companion.referee.live.memory import Logged, Memory
from companion.referee.live.patience import Patience
from vision.tracking.lookout import Attention
from vision.tracking.sight import Sight

_SECOND_LOOK = 0.5  # seconds
_LOOKS_FOR_A_TILE = 3  # one with a finger beside it is not read in every frame


class Follower:
    """`see` proposes; once the log has taken what it proposed, `keep` remembers where the tiles lie."""

    def __init__(self) -> None:
        self.memory = Memory()
        self.patience = Patience()
        self._tiles_in_view = 0  # of the line, in the last sight that was kept
        self._looks_owed = 0  # something moved at the line, or seemed to lie there, and nothing came of it

    @property
    def attention(self) -> Attention:
        """Where the lookout should watch for motion, and how soon it should look again."""
        outlines = []
        # With hardly any of the line in view it may be anywhere, or a new one may start.
        if self._tiles_in_view > 1:
            outlines = [place.seen.outline for place in self.memory.places.values()]
        again_after = 0.0 if self.memory.trusts_the_camera else self.patience.look_again_after
        if self._looks_owed:
            again_after = min(again_after, _SECOND_LOOK)
        return Attention(outlines, again_after)

    def see(self, sight: Sight, logged: Logged) -> Findings:
        """What this sight means for the logged line, with a call for a worry that has now lasted long enough."""
        findings = judge(sight, logged, self.memory)
        worry = self.patience.due(findings.worries, sight.time, has_acted=bool(findings.calls))
        self._looks_owed = self._looks_owed_after(sight, findings)
        if worry is None:
            return findings
        unsure = Call(CallKind.UNSURE, worry, tuple(findings.table.ends))
        return replace(findings, calls=(*findings.calls, unsure))

    def keep(self, findings: Findings, ids: Mapping[int, int] | None = None) -> None:
        """Remembers the findings. `ids` are those that the log gave to new plays, where it did not take ours."""
        ids = ids or {}
        places = {ids.get(event, event): place for event, place in findings.memory.places.items()}
        self.memory = replace(findings.memory, places=places)
        self._tiles_in_view = len(findings.faces)

    def reread(self) -> None:
        """Forgets where everything lay, and takes the next sight as it is."""
        self.memory = Memory(trusts_the_camera=True)
        self._tiles_in_view = 0

    def _looks_owed_after(self, sight: Sight, findings: Findings) -> int:
        has_come_to_something = bool(findings.calls) or self.patience.current is not None
        if has_come_to_something:
            return 0
        still_owed = max(0, self._looks_owed - 1)
        if any(worry.faces for worry in findings.worries):
            return _LOOKS_FOR_A_TILE
        if sight.follows_motion:
            return max(1, still_owed)
        return still_owed
