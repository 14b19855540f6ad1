"""All that the runtime needs numpy for. `LateVision` alone imports this module."""

from functools import cached_property

from companion.club import seeing as club
from companion.club.members import CameraChoice
from companion.runtime.cameras.optics import RealOptics
from companion.runtime.cameras.trials import camera_finding, known_photo_findings
from companion.runtime.platforms.protocol import Platform
from companion.table import seeing as table
from companion.views.findings import Finding, Trial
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

    def try_a_known_photo(self) -> dict[Trial, Finding]:
        return known_photo_findings(self.detector)

    def try_the_camera(self, platform: Platform, chosen: CameraChoice) -> dict[Trial, Finding]:
        return {Trial.CAMERA: camera_finding(self.optics.open_chosen(platform, chosen))}
