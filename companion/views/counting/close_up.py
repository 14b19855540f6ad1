"""One hand, as large as the screen: its own part of the photo, with the values that were read."""

from collections.abc import Iterable

from companion.game import Tile
from companion.table.count.photographed import SeenHand
from companion.table.pictures import Outline, Picture, Tone
from companion.views.blocks import Blocks, Photo, Sheet, Tap
from companion.views.parts import present


def close_up(photo: str, size: tuple[int, int] | None, outlines: Iterable[Outline], taps: Iterable[Tap] = ()) -> Photo:
    return Photo(Picture(photo, size, tuple(outlines)), tuple(taps), zooms=True, is_close=True)


def written_close_up(photo: str, seen: SeenHand | None, hand: Iterable[Tile]) -> Photo:
    """Of a hand that is on the sheet. A tile that was corrected since has no label; an unknown place gives it all."""
    if seen is None:
        return Photo(Picture(photo))
    held = set(hand)
    outlines = [Outline(at, Tone.GOOD, str(tile)) if tile in held else Outline(at) for tile, at in seen.tiles]
    return close_up(photo, seen.size, outlines)


def hand_sheet(player: str, pips: int | None, photo: Photo | None, body: Blocks, controls: Blocks) -> Sheet:
    """With a photo, it fills the screen."""
    title = f"{player} · {pips}" if pips else player
    return Sheet(title, present(photo, *body), controls, is_full=photo is not None)
