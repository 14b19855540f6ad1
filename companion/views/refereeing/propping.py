"""Help with propping the phone, before the first tile: the table's outline, the seats, and the size of a far tile."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from companion.game import Setup
from companion.i18n.language import N_, _
from companion.table.live.propping import Propping
from companion.table.pictures import Outline, Picture, Tone
from companion.views.blocks import Block, Ink, Size, Text
from companion.views.parts import flow, note

_RING = 0.055  # the radius of a seat's mark, as a share of the picture's long side
# By whether all is well, which is None while that cannot be told.
_TONES = {True: Tone.GOOD, False: Tone.FAULT, None: Tone.PLAIN}
_INKS = {True: Ink.GOOD, False: Ink.FAULT, None: Ink.MUTED}
_ICONS = {True: "check", False: "close", None: "question"}
_FAR_TILE = {
    True: N_("A tile at the far side is large enough."),
    False: N_("A tile at the far side is too small: move the phone closer."),
    None: N_("To check the view, leave a handful of tiles face up before you shuffle."),
}


def outlined(haze: Picture, propping: Propping, setup: Setup) -> Picture:
    # Side by side, since no name is drawn within the box round an outline.
    sides = [Outline(side, Tone.DOUBT) for side in pairwise((*propping.edge, *propping.edge[:1]))]
    radius = _RING * max(propping.size)
    rings = []
    for place in propping.seats:
        x, y = place.at
        across = ((x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius))
        rings.append(Outline(across, _TONES[place.is_in_view], setup.players[place.seat], is_ring=True))
    return replace(haze, size=propping.size, outlines=(*sides, *rings))


def checks(propping: Propping, setup: Setup) -> Iterator[Block | None]:
    yield flow(
        *(
            Text(setup.players[place.seat], Size.SMALL, _INKS[place.is_in_view], icon=_ICONS[place.is_in_view])
            for place in propping.seats
        )
    )
    is_legible = propping.is_far_tile_legible
    if any(place.is_in_view is False for place in propping.seats) and is_legible:
        yield note(_("A seat is out of view: move the phone back, or higher."), Ink.FAULT, "further")
    else:
        yield note(_(_FAR_TILE[is_legible]), _INKS[is_legible], _ICONS[is_legible])
