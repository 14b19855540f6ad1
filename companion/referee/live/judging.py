"""What one sight means for the line: find its tiles, add to the evidence, weigh what may have happened.

It changes nothing; the follower and the log do that.
"""

from collections.abc import Iterator
from dataclasses import replace

from companion.game.reasons import because
from companion.referee.live.alignment import align
from companion.referee.live.ends import blind_ends
from companion.referee.live.evidence import note_absences, note_faces
from companion.referee.live.explanations.opening import Openings
from companion.referee.live.explanations.plays import Plays
from companion.referee.live.explanations.removals import removals
from companion.referee.live.explanations.weighing import Explanation, weigh
from companion.referee.live.findings import CallKind, Findings, Worry
from companion.referee.live.geometry import SightGeometry
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import Logged, LooseFace, Memory, Role
from vision.tracking.sight import Sight

_UNREAD = ("doubt-missed", "new-tile-unclear")
_UNCLAIMED = 1.5  # seconds, after which rivals for the opening are all just tiles that lie about


def judge(sight: Sight, logged: Logged, memory: Memory) -> Findings:
    view = SightGeometry(sight, logged.table.rules.shape)
    alignment = align(view, logged, memory)
    line, earlier = JudgedLine(view, logged, alignment), memory.earlier.moved(alignment.motion).then(sight)
    is_reread = memory.trusts_the_camera and sight.weight >= 1 and any(view.tiles[index].sure for index in view.flat)
    if is_reread:
        line.take_the_cameras_word()
    elif memory.is_cleared and line.table.placed and len(line.found) * 3 <= len(line.table.placed) * 2:
        line.clear(is_news=False)
    note_absences(line)
    out_of_view = note_faces(line, memory, alignment.motion, earlier)
    # On first sight, so few of its tiles may be the start of another round.
    is_unknown = line.is_lost and not line.found.keys() & memory.places.keys()
    plays, openings = Plays(line, earlier), Openings(line, memory.is_cleared)

    def explanations() -> Iterator[Explanation]:
        yield from removals(line)
        yield from openings()
        yield from () if is_unknown and not line.is_new else plays()

    worries = [Worry(because("restless"))] * sight.is_restless
    worries += [Worry(near.doubt, near.faces) for near in weigh(explanations)]
    if is_unknown and not line.is_new:
        worries.append(Worry(because("line-differs" if line.found else "line-hidden")))
    else:
        worries += [*blind_ends(line, earlier), *[Worry(because("old-line"))] * openings.shows_old_line]
    is_cleared = not line.table.placed and (memory.is_cleared or line.is_new or not openings.shows_old_line)
    was_swept = any(call.kind is CallKind.CLEARED for call in line.calls)
    kept = Memory(
        # A line that seemed gone may have been covered, and come back.
        alignment.places if is_cleared and line.is_new else line.places,
        (*_faces(line, worries), *(() if was_swept else out_of_view)),
        replace(earlier, is_understood=not any(worry.reason.code in _UNREAD for worry in worries)),
        is_cleared,
        memory.trusts_the_camera and not is_reread,
    )
    faces = {event: found.index for event, found in line.found.items()}
    return Findings(line.table, tuple(line.calls), kept, alignment.motion, tuple(worries), faces, line.is_new)


def _faces(line: JudgedLine, worries: list[Worry]) -> Iterator[LooseFace]:
    """A tile becomes a bystander only in a view that leaves no doubt where the line ends."""
    sight, codes = line.view.sight, {worry.reason.code for worry in worries} - {"old-line"}
    for face in line.faces.values():
        is_unclaimed = sight.time is None or face.since is None or abs(sight.time - face.since) > _UNCLAIMED
        is_apart = not codes or (codes == {"opening-unclear"} and is_unclaimed)
        is_bystander = face.role is Role.NEW and face.seen.sure and is_apart and sight.weight >= 1
        yield replace(face, role=Role.BYSTANDER) if is_bystander else face
