"""The evidence that tiles of the line are on the table still, but not as the log has them.

A tile is *disturbed* from when it is found out of its place, until all its joints are seen to hold. A joint of a
disturbed tile may be *broken*. A disturbed tile with a broken joint, and with none that holds, is a *stray*.
"""

from collections.abc import Sequence
from dataclasses import replace

from companion.game.slots import Placed
from companion.referee.live.alignment import Found
from companion.referee.live.evidence.absences import has_left_its_place
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import LooseFace, Role, is_unmoved
from vision.reading import SeenTile

_LEAST_LIKENESS = 0.05  # the chance that a doubtful tile must have of being the one that has left its place
_UNMOVED = 0.4  # tile widths
_AS_GOOD = 1.0  # credit, within which the logged joint of two tiles is as good as their best


def follow_moved_tiles(line: JudgedLine, faces: Sequence[LooseFace]) -> None:
    """Finds each tile that has left its place wherever it now lies. `faces` lay about before."""
    bystanders = [face.seen for face in faces if face.role is Role.BYSTANDER]
    for placed in line.unseen:
        place = line.places.get(placed.event)
        pips = place.seen.pips if place else placed.pips
        for index in set(line.geometry.flat) - line.taken:
            tile = line.geometry.tiles[index]
            as_named, as_turned = _chance_of(tile, pips), _chance_of(tile, pips[::-1])
            if max(as_named, as_turned) < _LEAST_LIKENESS:
                continue
            lay_there_before = any(is_unmoved(tile, other, _UNMOVED) for other in bystanders)
            if not lay_there_before and has_left_its_place(line, placed):
                line.find_elsewhere(placed.event, Found(index, is_turned=as_turned > as_named))
                break


def note_strays(line: JudgedLine) -> None:
    """Works out which joints are broken and which tiles are strays, and clears the tiles that are back in order."""
    disturbed = [line.tableau.find(event) for event in line.found if line.places[event].is_disturbed]
    for placed in disturbed:
        neighbours = line.tableau.neighbours(placed)
        in_view = [each for each in neighbours if each.event in line.found]
        holding = [each for each in in_view if _holds(line, placed, each)]
        line.broken |= {frozenset((placed.event, each.event)) for each in in_view if each not in holding}
        if holding == neighbours:
            line.places[placed.event] = replace(line.places[placed.event], is_disturbed=False)
        elif not holding and any(line.is_parted(placed, each) for each in neighbours):
            line.strays[line.found[placed.event].index] = placed.event
    if line.strays and len(line.strays) == len(line.found):
        # One of them must be the line, from which the others have strayed.
        del line.strays[min(line.strays, key=line.strays.__getitem__)]


def _holds(line: JudgedLine, placed: Placed, neighbour: Placed) -> bool:
    """Whether the two touch by the halves that the log says, and clearly by no others."""
    joints = line.joints_between(placed, neighbour)
    for joint in joints:
        if line.is_on_the_logged_half(joint, placed, neighbour) and line.is_on_the_logged_half(
            joint, neighbour, placed
        ):
            return joint.credit > joints[0].credit - _AS_GOOD
    return False


def _chance_of(tile: SeenTile, pips: tuple[int, ...]) -> float:
    """The chance that this is a tile, and has these pips in this order."""
    if tile.sure or tile.chances is None:
        return float(tile.pips == pips)
    first, second = pips
    return float(tile.chances[0, first] * tile.chances[1, second]) * tile.presence
