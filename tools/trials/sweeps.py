"""python -m tools.trials.sweeps: a phone is moved over a rendered Mexican Train table of six, up to the review.

A table is sure when the review asks nothing. Then every tile, value and owner must be right.
"""

from collections import Counter
from collections.abc import Iterable

from companion.game import PRESETS
from tools.headless import Person
from tools.trials.counting import as_jpeg, judged, new_match, run_tables
from vision import Detector
from vision.arrays import Image
from vision.synthetic.filming.sweeps import swept_frames, train_ending

_LEAST_RIGHT, _LEAST_SURE = 0.9, 0.75
_RATE, _HELD_STILL = 10, 40  # frames a second; and how many of the last one, before the player taps


def _sweep(phone: Person, frames: Iterable[Image]) -> None:
    """As a page sends them, until its photo takes itself."""
    runtime, jpegs = phone.host.runtime, [as_jpeg(frame, 85) for frame in frames]
    for jpeg in [*jpegs, *jpegs[-1:] * _HELD_STILL]:
        runtime.take_frame(phone.actor, jpeg)
        phone.host.loop.wait(1 / _RATE)
        if phone.view.camera and phone.view.camera.still:
            break
    else:
        phone.tap("Take the photo")
    runtime.take_still(phone.actor, jpeg)
    phone.host.loop.wait()


def _table(detector: Detector, seed: int) -> Counter[str]:
    ending = train_ending(seed)
    with new_match(detector, PRESETS["mexican-train"], len(ending.hands)) as host:
        table = host.table_of()
        host.press(table.setup.players[ending.hands.index([])])
        _sweep(host, swept_frames(seed, ending))
        return judged(seed, table.review, ending)


if __name__ == "__main__":
    run_tables(__doc__, _table, tables=40, least_right=_LEAST_RIGHT, least_sure=_LEAST_SURE)
