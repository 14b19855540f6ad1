"""Which tiles of the line a new play goes on without."""

from companion.game.slots import Placed
from companion.referee.live.line import JudgedLine
from companion.referee.live.memory import LooseFace


def abandoned(line: JudgedLine, face: LooseFace, parent: Placed) -> set[int]:
    """The tiles at the ends that had gone or strayed before this face was laid against `parent`."""
    away = {placed.event for placed in line.unseen if line.weight_gone(placed)}
    # The sleeve of whoever lays a tile may knock another.
    away |= {event for index, event in line.strays.items() if line.faces[index].weight > face.weight}
    away.discard(parent.event)
    return away - {placed.event for placed in line.without(away).placed}


def displaced(line: JudgedLine, parent: Placed, neighbour: Placed) -> set[int] | None:
    """The tiles that go if another takes the place of this `neighbour`. None if some of them lie where they were."""
    if not line.is_parted(parent, neighbour):
        return None
    beyond = [each for each in line.tableau.neighbours(neighbour) if each is not parent]
    if line.is_stray(neighbour) or line.weight_gone(neighbour):
        going = {neighbour.event}
        for each in beyond:
            further = displaced(line, neighbour, each)
            if further is None:
                return None
            going |= further
        return going
    piece = _branch(line, parent, neighbour)
    is_the_lesser_part = len(piece) <= len(line.tableau.placed) / 2
    was_moved = neighbour.event in line.found and line.places[neighbour.event].is_disturbed
    return piece if was_moved and is_the_lesser_part else None


def _branch(line: JudgedLine, parent: Placed, neighbour: Placed) -> set[int]:
    """This neighbour, and all that lies beyond it from `parent`."""
    beyond = (each for each in line.tableau.neighbours(neighbour) if each is not parent)
    return {neighbour.event}.union(*(_branch(line, neighbour, each) for each in beyond))
