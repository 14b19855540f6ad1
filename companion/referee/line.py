"""The line of play as the live referee remembers it."""

from collections import Counter
from dataclasses import dataclass, field, replace

from companion.game.reasons import Reason, because
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.chain import arms_of_a_double
from vision.reading import SeenTile
from vision.table.contacts import MIDDLE
from vision.tracking.occlusion import Snapshot


@dataclass(eq=False)
class Laid:
    seen: SeenTile  # its believed pips, at its last known place
    snapshot: Snapshot  # of the view in which it last showed
    links: dict["Laid", int] = field(default_factory=dict)  # neighbour -> the half of this tile that it touches
    misread_as: tuple[int, int] | None = None  # what the camera sees, where the table has said otherwise

    @property
    def tile(self) -> Tile:
        return Tile(*self.seen.pips)

    @property
    def as_read(self) -> SeenTile:
        return replace(self.seen, pips=self.misread_as) if self.misread_as else self.seen

    def socket(self, half: int) -> int:
        return MIDDLE if self.seen.is_double else half

    def load(self, half: int) -> int:
        return sum(self.socket(used) == self.socket(half) for used in self.links.values())

    def is_free(self, half: int) -> bool:
        return self.load(half) < (2 if self.seen.is_double else 1)

    def shows(self, neighbour: "Laid") -> int:
        return self.seen.pips[self.links[neighbour]]


class Line:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.tiles: list[Laid] = []  # in the order of play

    @property
    def open_ends(self) -> tuple[int, ...]:
        ends = []
        for laid in self.tiles:
            if laid.seen.is_double:
                is_spinning = laid is self._spinner and len(laid.links) >= 2
                ends += [laid.seen.pips[0]] * ((4 if is_spinning else 2) - len(laid.links))
            else:
                ends += [value for half, value in enumerate(laid.seen.pips) if laid.is_free(half)]
        return tuple(ends)

    @property
    def _spinner(self) -> Laid | None:
        doubles = [laid for laid in self.tiles if laid.seen.is_double and self.rules.layout == "spinner"]
        return max(doubles, key=lambda laid: len(laid.links) > 2, default=None)

    def may_take(self, laid: Laid, half: int) -> bool:
        """Whether the rules allow one more tile against this half."""
        if laid.is_free(half) or not laid.seen.is_double or len(laid.links) >= arms_of_a_double(self.rules):
            return laid.is_free(half)
        return self.rules.layout == "chicken-foot" or not any(len(o.links) > 2 for o in self.tiles if o is not laid)

    def add(self, laid: Laid, half: int = 0, parent: Laid | None = None, parent_half: int = 0) -> Reason | None:
        """Returns what is wrong with the play, if anything is."""
        is_branch = parent is not None and not self.may_take(parent, parent_half)
        self.tiles.append(laid)
        if parent:
            laid.links[parent], parent.links[laid] = half, parent_half
        return self.fault(laid) or (because("branch", tile=parent.tile) if parent and is_branch else None)

    def fault(self, laid: Laid) -> Reason | None:
        for other in laid.links:
            if laid.shows(other) != other.shows(laid):
                return because("mismatch", first=laid.shows(other), second=other.shows(laid))
        if Counter(other.tile for other in self.tiles)[laid.tile] > 1:
            return because("duplicate", tile=laid.tile)
        if laid.tile.high > self.rules.highest:
            return because("not-in-set", tile=laid.tile, highest=self.rules.highest)
        return None

    def remove(self, laid: Laid) -> None:
        self.tiles.remove(laid)
        for other in laid.links:
            del other.links[laid]

    def end_to_end(self) -> list[tuple[int, int]]:
        """The pips for drawing, each tile turned as it lies."""
        stack: list[tuple[Laid, Laid | None]] = [(laid, None) for laid in self.tiles if len(laid.links) < 2]
        del stack[1:]
        drawn = []
        while stack:
            laid, before = stack.pop()
            leading = laid.links[before] if before else 1 - next(iter(laid.links.values()), 1)
            drawn.append((laid.seen.pips[1], laid.seen.pips[0]) if leading == 1 else laid.seen.pips)
            stack += [(other, laid) for other in laid.links if other is not before]
        return drawn
