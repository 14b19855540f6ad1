"""What one sight means for the line: find its tiles, add to the evidence, weigh what may have happened.

It changes nothing; the follower and the log do that.
"""

from collections.abc import Iterator
from dataclasses import replace

from companion.game.reasons import because
from companion.referee.live.alignment import Alignment, align
from companion.referee.live.disorder import disorder
from companion.referee.live.ends import blind_ends
from companion.referee.live.evidence.absences import note_absences
from companion.referee.live.evidence.aim import looks_elsewhere
from companion.referee.live.evidence.faces import note_faces
from companion.referee.live.evidence.handling import arms_accounted_for
from companion.referee.live.evidence.strays import follow_moved_tiles, note_strays
from companion.referee.live.explanations.opening import Openings
from companion.referee.live.explanations.plays import Plays
from companion.referee.live.explanations.removals import removals
from companion.referee.live.explanations.weighing import Explanation, weigh
from companion.referee.live.findings import CallKind, Findings, Worry
from companion.referee.live.geometry import SightGeometry
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import Logged, LooseFace, Memory, Role
from companion.referee.live.posture import flat_by_the_line, laid_flat
from vision.tracking.sight import Sight

_UNREAD = ("doubt-missed", "new-tile-unclear")  # the worries of a sight that may hold a tile that was not read
_UNCLAIMED = 1.5  # seconds, after which rivals for the opening are all just tiles that lie about


def judge(sight: Sight, logged: Logged, memory: Memory) -> Findings:
    """Runs the live referee's stages on one sight."""
    geometry, alignment = _aligned(sight, logged, memory)
    line = JudgedLine(geometry, logged, alignment)
    earlier = memory.earlier.moved(alignment.motion).then(sight)

    is_reread = memory.trusts_the_camera and _is_worth_trusting(geometry)
    if is_reread:
        line.take_the_cameras_word()
    elif memory.is_cleared and line.tableau.placed and not line.is_mostly_found:
        line.clear(is_news=False)
    is_elsewhere = looks_elsewhere(line, memory.lost_at)
    if line.has_a_tile_in_place:
        follow_moved_tiles(line, memory.faces)
    if not is_elsewhere:
        note_absences(line)
    note_strays(line)
    out_of_view = note_faces(line, memory, alignment.motion, earlier)

    # On first sight, so few of its tiles may be the start of another round.
    is_unknown = line.is_lost and line.found.keys().isdisjoint(memory.places)
    plays = Plays(line, earlier)
    openings = Openings(line, memory.is_cleared, is_elsewhere)

    def can_be_played_on() -> bool:
        return line.is_new or not is_unknown

    def explanations() -> Iterator[Explanation]:
        yield from removals(line)
        yield from openings.explanations()
        if can_be_played_on():
            yield from plays.explanations()

    worries = []
    if sight.is_restless:
        worries.append(Worry(because("restless")))
    worries += [Worry(near.doubt, near.faces) for near in weigh(explanations)]
    if can_be_played_on():
        worries += disorder(line)
        worries += blind_ends(line, earlier)
        if openings.shows_old_line:
            worries.append(Worry(because("old-line")))
    else:
        worries.append(Worry(because("line-differs" if line.found else "line-hidden")))

    is_cleared = not line.tableau.placed and (memory.is_cleared or line.is_new or not openings.shows_old_line)
    faces = list(_faces_in_view(line, worries))
    if not any(call.kind is CallKind.CLEARED for call in line.calls):
        faces += out_of_view
    is_understood = not any(worry.reason.code in _UNREAD for worry in worries)
    is_quiet = geometry.is_good and not worries
    accounted_for = arms_accounted_for(line, alignment, memory)
    to_keep = Memory(
        # A line that seemed gone may have been covered, and come back.
        places=alignment.places if is_cleared and line.is_new else line.places,
        faces=tuple(faces),
        earlier=earlier.judged(is_understood, is_quiet),
        is_cleared=is_cleared,
        trusts_the_camera=memory.trusts_the_camera and not is_reread,
        lost_at=_lost_at(line, memory),
        arms_done_with=accounted_for | {reach.number for reach in sight.reaches if reach.end is not None},
    )
    in_view = {event: found.index for event, found in line.found.items()}
    return Findings(
        line.tableau, tuple(line.calls), to_keep, alignment.motion, tuple(worries), in_view, line.is_new, accounted_for
    )


def _aligned(sight: Sight, logged: Logged, memory: Memory) -> tuple[SightGeometry, Alignment]:
    """Finds the log's tiles, and does so again if they show that more tiles lie flat than the reading says."""
    shape = logged.table.rules.shape
    geometry = SightGeometry(sight, shape)
    alignment = align(geometry, logged, memory)
    in_view = [found.index for found in alignment.found.values()]
    if also_flat := flat_by_the_line(sight, shape, in_view):
        geometry = SightGeometry(laid_flat(sight, also_flat), shape)
        alignment = align(geometry, logged, memory)
    return geometry, alignment


def _lost_at(line: JudgedLine, memory: Memory) -> float | None:
    """Since when no tile of the line has been found."""
    if line.found or not line.tableau.placed:
        return None
    if memory.lost_at is not None:
        return memory.lost_at
    return line.geometry.sight.time or 0.0  # a photo has no time


def _is_worth_trusting(geometry: SightGeometry) -> bool:
    """Whether the table can be read afresh from this sight."""
    return geometry.is_good and any(geometry.tiles[index].sure for index in geometry.flat)


def _faces_in_view(line: JudgedLine, worries: list[Worry]) -> Iterator[LooseFace]:
    """The loose faces to remember. One becomes a bystander only in a sight that leaves no doubt where the line ends."""
    codes = {worry.reason.code for worry in worries} - {"old-line"}
    for face in line.faces.values():
        age = face.age_at(line.geometry.sight.time)
        is_unclaimed = age is None or age > _UNCLAIMED
        is_apart = not codes or (codes == {"opening-unclear"} and is_unclaimed)
        is_plainly_seen = face.seen.sure and line.geometry.is_good
        if face.role is Role.NEW and is_plainly_seen and is_apart:
            yield replace(face, role=Role.BYSTANDER)
        else:
            yield face
