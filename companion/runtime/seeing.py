"""All that the runtime needs numpy for. `LateVision` alone imports this module."""

from functools import cached_property

from companion.club import seeing as club
from companion.runtime.cameras.optics import RealOptics
from companion.table import seeing as table
from companion.views.reports import reading_json
from companion.views.seeing import ALL_SCREENS
from vision import Detector
from vision.table.masking import from_jpeg, small_jpeg


class Seeing:
    screens = ALL_SCREENS
    handle = staticmethod(club.handle_seen)
    on_shot = staticmethod(club.on_shot)
    on_accepted = staticmethod(table.on_accepted)
    on_time = staticmethod(table.on_time)
    to_jpeg = staticmethod(small_jpeg)
    from_jpeg = staticmethod(from_jpeg)
    reading_json = staticmethod(reading_json)

    def __init__(self, detector: Detector | None) -> None:
        self._given = detector
        self.optics = RealOptics(lambda: self.detector)

    @cached_property
    def detector(self) -> Detector:
        """Only among the loop's jobs, since its first use loads the networks."""
        return self._given or Detector()
