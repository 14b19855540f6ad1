"""What to tell the table while the line does not lie as the log has it."""

from collections.abc import Iterator

from companion.game.reasons import because
from companion.game.slots import Placed
from companion.referee.live.findings import Worry
from companion.referee.live.line import JudgedLine

_TOUCHING = 1.0  # looseness


def disorder(line: JudgedLine) -> Iterator[Worry]:
    """A worry for each tile that was moved, and is not joined to all its neighbours again."""
    for event in sorted(set().union(*line.broken) | set(line.strays.values())):
        placed = line.tableau.find(event)
        if not line.places[event].is_disturbed:
            continue
        # An end that lies apart may have been taken back, and would then be part of a hand.
        is_stray_end = line.is_stray(placed) and line.is_end(placed)
        faces = frozenset([line.found[event].index] if is_stray_end else [])
        if _is_joined_otherwise(line, placed):
            yield Worry(because("tile-misplaced", tile=placed.tile), faces)
        elif line.is_stray(placed):
            yield Worry(because("tile-astray", tile=placed.tile), faces)
        elif not line.strays:
            yield Worry(because("line-apart", tile=placed.tile))


def _is_joined_otherwise(line: JudgedLine, placed: Placed) -> bool:
    """Whether this tile touches one of the line in a way that the log does not have."""
    holding = [each for each in line.tableau.neighbours(placed) if not line.is_parted(placed, each)]
    others = (each for each in line.tableau.placed if each.event in line.found and each not in (placed, *holding))
    joints = (joint for other in others for joint in line.joints_between(placed, other))
    return any(joint.looseness < _TOUCHING and not joint.is_flank for joint in joints)
