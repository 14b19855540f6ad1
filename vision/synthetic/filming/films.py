"""Films a screenplay from a slanted camera."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.capture.sources import Frame
from vision.synthetic.filming.screenplay import Beat, Screenplay, Truth
from vision.synthetic.painting.noise import grain
from vision.synthetic.rendering.arms import Arm
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.clutter import skin
from vision.synthetic.rendering.pieces import heading
from vision.synthetic.rendering.stage import FilmSet

_REACH_SECONDS = 0.4
_SWAYS = ((0.3, 1.0), (0.9, 0.5), (2.3, 0.2), (6.1, 0.08))  # of a hand that holds a phone: hertz, and share


@dataclass(frozen=True)
class Cue:
    truth: Truth
    beat: str
    start: float  # when the arm sets out
    clear: float  # when it has left the picture
    end: float


class Film:
    def __init__(
        self,
        beats: list[Beat],
        stage: FilmSet,
        rate: float = 15,
        rest: float = 1.2,
        *,
        is_noisy: bool = True,
        shake: float = 0,
    ) -> None:
        """`rest` is the seconds of calm after each action, and `shake` the pixels by which a hand sways."""
        self.beats, self.stage, self.rate = beats, stage, rate
        self._rest, self._is_noisy, self._shake = rest, is_noisy, shake

    @classmethod
    def random(
        cls, seed: int, rounds: int = 1, moves: int = 16, height: int = 720, rate: float = 15, shake: float = 0
    ) -> "Film":
        tilt = np.random.default_rng([seed, 4]).uniform(25, 45)
        camera = Pinhole(height * 16 // 9, height, height / 15.5, tilt, distance=36)
        return cls(list(Screenplay(seed).beats(rounds, moves)), FilmSet.random(seed, camera), rate, shake=shake)

    def _lengths(self, beat: Beat) -> tuple[int, int]:
        """Frames of action, and of rest."""
        return round((2 * _REACH_SECONDS + beat.linger) * self.rate) if beat.reach else 0, round(self._rest * self.rate)

    def cues(self) -> list[Cue]:
        cues, frame = [], 0
        for beat in self.beats:
            action, rest = self._lengths(beat)
            times = (frame / self.rate, (frame + action) / self.rate, (frame + action + rest) / self.rate)
            cues += [Cue(truth, beat.name, *times) for truth in beat.truths]
            frame += action + rest
        return cues

    def frames(self) -> Iterator[Frame]:
        rng = np.random.default_rng([self.stage.seed, 5])
        camera = self.stage.camera
        noises = [(grain(rng, camera.width, camera.height) * 2).astype(np.int8) for _ in range(3 * self._is_noisy)]
        phases = np.random.default_rng([self.stage.seed, 6]).uniform(0, math.tau, (4, len(_SWAYS)))
        for number, image in enumerate(self._images(rng)):
            image = self._in_a_hand(image, number / self.rate, phases) if self._shake else image
            yield Frame(cv2.add(image, noises[number % 3], dtype=cv2.CV_8U) if noises else image, number / self.rate)

    def _in_a_hand(self, image: Image, time: float, phases: Floats) -> Image:
        """Shifted, turned a little, and under an exposure that keeps hunting."""
        hertz, shares = np.array(_SWAYS).T
        right, down, roll, exposure = np.sin(math.tau * hertz * time + phases) @ shares
        height, width = image.shape[:2]
        matrix: Floats = cv2.getRotationMatrix2D((width / 2, height / 2), self._shake * roll * 0.05, 1)
        matrix[:, 2] += (self._shake * right, self._shake * down)
        swayed = cv2.warpAffine(image, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return cv2.convertScaleAbs(swayed, alpha=0.95 + 0.06 * exposure)

    def _images(self, rng: np.random.Generator) -> Iterator[Image]:
        stage, before = self.stage, None
        for beat in self.beats:
            camera = replace(self.stage.camera, target=beat.aim[:2], yaw=beat.aim[2])
            stage = stage if camera == stage.camera else replace(stage, camera=camera)
            if before is None or beat.name != "pause":
                after = cv2.convertScaleAbs(stage.picture(beat.pieces, beat.markers).image, alpha=beat.light)
            action, rest = self._lengths(beat)
            if beat.reach:
                yield from self._arm(rng, stage, beat, after if before is None else before, after, action)
            yield from [after] * rest
            before = after

    def _arm(
        self, rng: np.random.Generator, stage: FilmSet, beat: Beat, before: Image, after: Image, frames: int
    ) -> Iterator[Image]:
        camera, arm = stage.camera, beat.arm or Arm((0, 0), skin(rng))
        goal = camera.project(np.array([*(beat.reach or (0, 0)), -0.3]))
        away = math.atan2(*(goal - (camera.width / 2, camera.height / 2))[::-1]) + rng.uniform(-1.2, 1.2)
        away = arm.way_out(camera, goal) if beat.arm else away
        goal -= heading(away) * camera.half * (2.5 if beat.name == "cover" else 0.2)
        reaching = _REACH_SECONDS * self.rate
        for frame in range(frames):
            distance = max(0, 1 - (frame + 1) / reaching, 1 - (frames - 1 - frame) / reaching)
            image = (before if frame < frames / 2 else after).copy()
            tremble = rng.normal(0, 0.06, 2) * (beat.carried is not None)
            if beat.carried and not distance:
                held = stage.picture([*beat.pieces, beat.carried.moved(*tremble)])
                image = cv2.convertScaleAbs(held.image, alpha=beat.light)
            tip = goal + heading(away) * distance * camera.height * 0.9 + tremble * camera.half
            if beat.second_arm:
                other, place = beat.second_arm
                rest = camera.project(np.array([*place, -0.3]))
                way = other.way_out(camera, rest)
                other.draw(image, rest + heading(way) * distance * camera.height * 0.9, way, camera.half)
            arm.draw(image, tip, away, camera.half)
            yield image
