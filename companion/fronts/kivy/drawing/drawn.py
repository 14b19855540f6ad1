"""How widgets keep up with blocks. A drawer makes a widget for a block, whose `show` then takes that and later ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from typing import Any, Protocol

from kivy.uix.widget import Widget

from companion.fronts.kivy.theme import Colour, theme
from companion.fronts.kivy.widgets.buttons import Action
from companion.table.pictures import Picture
from companion.views import blocks
from companion.views.blocks import Block, Pick, Tap

Entry = int | str | tuple[int, int]
Pixels = Callable[[Picture], Any]  # gives a BGR array, or None for a photo that has gone
Drawer = Callable[[Any, "Setting"], Widget]


class Send(Protocol):
    """Hands on a tap with what was entered for it, and opens the file picker that it asks for."""

    def __call__(self, tap: Tap, entry: Entry | None = None, pick: Pick | None = None) -> None: ...


class Prominence(Enum):
    """The part that a button or a tile plays where it stands."""

    USUAL = auto()
    MAIN = auto()
    ACTION = auto()
    TOOL = auto()
    IN_ITEM = auto()


@dataclass(frozen=True)
class Setting:
    """Where a block stands, and what its widget may ask of the app."""

    drawers: Mapping[type, Drawer] = field(compare=False)
    send: Send = field(compare=False)
    pixels: Pixels = field(compare=False)
    totals: dict[str, int] = field(compare=False)  # that each name last showed
    role: Prominence = Prominence.USUAL
    abreast: int = 1  # how many share the width; 0 if each takes what it needs
    is_on_card: bool = False
    is_on_felt: bool = False
    may_stretch: bool = False  # to take the room that is left

    @property
    def fill(self) -> Colour:
        """The colour of a card that stands here."""
        if self.is_on_felt:
            return theme.felt
        return theme.raised if self.is_on_card else theme.card

    def but(self, **changes: Any) -> "Setting":
        """The same setting, but for these changes."""
        return replace(self, **changes)

    def action(self, tap: Tap, pick: Pick | None = None) -> Action | None:
        """What a control with this tap does; None if there is nothing to do, and so it is disabled."""
        if not tap and not pick:
            return None
        return partial(self.send, tap, pick=pick)


def _fixed_traits(block: Block) -> object:
    """What a block's widget is built for, and cannot change afterwards."""
    match block:
        case blocks.Text():
            return (blocks.Text, block.size, block.is_bold, bool(block.icon), block.is_centred, block.lines)
        case blocks.Button():
            return (blocks.Button, block.is_icon_only, bool(block.icon))
        case blocks.Item():
            return (blocks.Item, bool(block.picture))
        case blocks.Seating():
            return (blocks.Seating, block.plan)
        case blocks.Group():
            return (blocks.Group, block.arrangement)
        case blocks.Banner():
            return (blocks.Banner, bool(block.headline))
        case blocks.Totals():
            sides = [(side.name, side.seat, side.badges) for side in block.sides]
            return (blocks.Totals, block.is_compact, block.are_past, sides)
        case blocks.ScoreSheet():
            return (blocks.ScoreSheet, block.columns, block.is_whole)
        case blocks.Chart():
            return (blocks.Chart, block.sides)
        case blocks.Timeline():
            return (blocks.Timeline, block.sides)
        case blocks.Keypad():
            return (blocks.Keypad, len(block.takers), block.may_be_negative)
        case blocks.TilePicker():
            return (blocks.TilePicker, block.highest, block.pips)
        case blocks.Illustration():
            return (blocks.Illustration, block.name)
    return type(block)


def _name(block: Block) -> object:
    """What a person knows a block by, though the rest of it may change."""
    return getattr(block, "label", None) or getattr(block, "title", None) or block


@dataclass
class _Drawing:
    """A widget, with what it was built for and the block that it shows."""

    widget: Widget
    built_for: object
    block: Block | None = None


def _take(free: list[_Drawing], purpose: object, namesake: Block | None) -> _Drawing | None:
    """Takes out the first drawing that was built for that purpose, and that has the namesake's name if one is given."""
    for index, drawing in enumerate(free):
        if drawing.built_for != purpose:
            continue
        if namesake is None or (drawing.block and _name(drawing.block) == _name(namesake)):
            return free.pop(index)
    return None


class Drawn:
    """The widgets of some blocks. Each is kept for as long as there is a block that it can show."""

    def __init__(self) -> None:
        self._drawings: list[_Drawing] = []

    @property
    def widgets(self) -> list[Widget]:
        return [drawing.widget for drawing in self._drawings]

    def update(self, wanted: Sequence[Block], setting: Setting) -> list[Widget]:
        """Shows these blocks, in the widgets that it has wherever they suit. Returns a widget for each."""
        free = list(self._drawings)
        purposes = [(_fixed_traits(block), setting) for block in wanted]
        # A widget goes to its namesake, before any other block may have it.
        namesakes = [_take(free, purpose, block) for block, purpose in zip(wanted, purposes, strict=True)]
        self._drawings = []
        for block, purpose, namesake in zip(wanted, purposes, namesakes, strict=True):
            drawing = namesake or _take(free, purpose, None)
            if drawing is None:
                draw = setting.drawers[type(block)]
                drawing = _Drawing(draw(block, setting), purpose)
            if drawing.block != block:
                drawing.widget.show(block)
                drawing.block = block
            self._drawings.append(drawing)
        return self.widgets
