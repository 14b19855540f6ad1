"""How hard a picture is looked at. A photo is all that there is; after a frame, another comes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Effort:
    views: int  # the most of one proposal
    least_heat: float  # of a proposal that does not lie on a face
    least_suspect: float | None  # the area, in halves, of an unexplained face that gets a second look; None for no look
    keeps_size: bool  # the tiles are expected at the size that they had in the last frame


PHOTO = Effort(views=4, least_heat=0.0, least_suspect=0.08, keeps_size=False)
FRAME = Effort(views=3, least_heat=0.25, least_suspect=0.25, keeps_size=True)
PREVIEW = Effort(views=2, least_heat=0.25, least_suspect=None, keeps_size=True)
