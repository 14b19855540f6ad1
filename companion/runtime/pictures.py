"""The pictures of a view, as pixels or as JPEG. A page can fetch only those that its own view shows."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from companion.runtime.keeping.clubhouse import Clubhouse
from companion.runtime.late_vision import LateVision
from companion.table.pictures import Picture
from companion.views.blocks import Blocks, Group, Photo, Seating, View

if TYPE_CHECKING:
    from vision.arrays import Image

_FRAMES_KEPT = 5  # so that a slow phone still catches one


class Pictures:
    def __init__(self, clubhouse: Clubhouse, vision: LateVision) -> None:
        self._clubhouse, self._vision = clubhouse, vision
        self._frames = defaultdict[str, deque[Picture]](partial(deque, maxlen=_FRAMES_KEPT))

    def note(self, actor: str, view: View) -> None:
        frames = [picture for picture in pictures_in(view) if picture.pixels is not None]
        if frames:
            self._frames[actor].extend(frame for frame in frames if frame not in self._frames[actor])
        else:
            self._frames.pop(actor, None)

    def jpeg(self, actor: str, view: View, key: str) -> bytes | None:
        picture = next((each for each in (*pictures_in(view), *self._frames.get(actor, ())) if each.key == key), None)
        if picture is None or picture.pixels is None:
            return self._clubhouse.jpeg(key) if picture else None
        return self._vision.load().to_jpeg(picture.pixels)

    def pixels(self, picture: Picture) -> "Image | None":
        """None for a photo that has given way to newer ones."""
        if picture.pixels is None:
            return self._vision.load().from_jpeg(self._clubhouse.jpeg(picture.key))
        pixels: Image = picture.pixels
        return pixels


def pictures_in(view: View) -> Iterator[Picture]:
    def among(blocks: Blocks) -> Iterator[Picture]:
        for block in blocks:
            if isinstance(block, Group):
                yield from among(block.blocks)
            elif isinstance(block, Seating) and block.middle:
                yield from among((block.middle,))
            elif isinstance(block, Photo) and block.picture:
                yield block.picture

    screen, sheet = view.screen, view.sheet
    filler = (screen.filler,) if screen.filler else ()
    return among((*screen.hero, *screen.lead, *screen.body, *filler, *screen.foot, *(sheet.body if sheet else ())))
