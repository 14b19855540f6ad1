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
    may_stretch: bool = False  # to take the room that is left

    @property
    def fill(self) -> Colour:
        return theme.raised if self.is_on_card else theme.card

    def but(self, **changes: Any) -> "Setting":
        return replace(self, **changes)

    def action(self, tap: Tap, pick: Pick | None = None) -> Action | None:
        return partial(self.send, tap, pick=pick) if tap or pick else None


def _build(block: Block) -> object:
    """What a widget is built for, and cannot change."""
    match block:
        case blocks.Text():
            return (blocks.Text, block.size, block.is_bold, bool(block.icon), block.is_centred, block.lines)
        case blocks.Button():
            return (blocks.Button, block.is_icon_only, bool(block.icon))
        case blocks.Group():
            return (blocks.Group, block.arrangement)
        case blocks.Banner():
            return (blocks.Banner, bool(block.headline))
        case blocks.Scores():
            return (blocks.Scores, block.is_compact, [(side.name, side.seat) for side in block.sides])
        case blocks.ScoreSheet():
            return (blocks.ScoreSheet, block.columns, block.is_whole)
        case blocks.Chart():
            return (blocks.Chart, block.sides)
        case blocks.Keypad():
            return (blocks.Keypad, len(block.takers), block.may_be_negative)
        case blocks.TilePicker():
            return (blocks.TilePicker, block.highest, block.pips)
        case blocks.Illustration():
            return (blocks.Illustration, block.name)
    return type(block)


def _name(block: Block) -> object:
    return getattr(block, "label", None) or getattr(block, "title", None) or block


@dataclass
class _Drawing:
    widget: Widget
    build: object
    block: Block | None = None


class Drawn:
    """The widgets of some blocks. Each is kept for as long as there is a block that it can show."""

    def __init__(self) -> None:
        self._drawings: list[_Drawing] = []

    @property
    def widgets(self) -> list[Widget]:
        return [drawing.widget for drawing in self._drawings]

    def update(self, wanted: Sequence[Block], setting: Setting) -> list[Widget]:
        free, builds = list(self._drawings), [(_build(block), setting) for block in wanted]
        kept: dict[int, _Drawing] = {}
        for is_by_name in (True, False):  # a widget goes to its namesake, before any other may have it
            for place, block in enumerate(wanted):
                fitting = (
                    index
                    for index, old in enumerate(free)
                    if old.build == builds[place]
                    and (not is_by_name or (old.block and _name(old.block) == _name(block)))
                )
                if place not in kept and (index := next(fitting, None)) is not None:
                    kept[place] = free.pop(index)
        self._drawings = []
        for place, block in enumerate(wanted):
            drawing = kept.get(place) or _Drawing(setting.drawers[type(block)](block, setting), builds[place])
            if drawing.block != block:
                drawing.widget.show(block)
                drawing.block = block
            self._drawings.append(drawing)
        return self.widgets
