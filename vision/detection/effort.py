"""How hard a picture is looked at. A photo is all that there is; after a frame, another comes."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Effort:
    """The most that each stage may spend on one picture."""

    glances: int  # at one proposal or one half, while it is in doubt
    second_passes: int  # of the finder, over signs that no plain tile explains
    small_things: int  # patches of marks that get a pass at their own size
    faint_proposals: int  # that are read, besides the plain ones
    shadows: int  # doubtful tiles that are read again with a shadow lifted off
    places: int  # that are inspected, of those that no tile explains
    is_live: bool  # the tiles are expected at the size that they had in the last frame


PHOTO = Effort(glances=4, second_passes=4, small_things=6, faint_proposals=60, shadows=6, places=6, is_live=False)
FRAME = Effort(glances=3, second_passes=2, small_things=0, faint_proposals=24, shadows=0, places=4, is_live=True)
PREVIEW = Effort(glances=2, second_passes=0, small_things=0, faint_proposals=16, shadows=0, places=2, is_live=True)
