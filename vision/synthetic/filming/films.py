"""Films a screenplay from a slanted camera."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.capture.sources import Frame
from vision.synthetic.filming.screenplay import Beat, Napkin, Screenplay, Truth
from vision.synthetic.painting.noise import grain
from vision.synthetic.rendering.arms import Arm, pixel_of_a_hand
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.clutter import skin
from vision.synthetic.rendering.pieces import Piece, angle_of, heading
from vision.synthetic.rendering.stage import FilmSet

_REACH_SECONDS = 0.4  # for an arm to come in, and again to leave
_EXPOSURE = 1 / 50  # seconds
_NOISE_PATTERNS = 3  # that take turns, since a fresh one for each frame is slow
_SWAYS = ((0.3, 1.0), (0.9, 0.5), (2.3, 0.2), (6.1, 0.08))  # of a hand that holds a phone: hertz, and share


@dataclass(frozen=True)
class Cue:
    """A truth, with its times in the film, in seconds."""

    truth: Truth
    beat: str
    start: float  # when the arm sets out
    clear: float  # when it has left the picture
    end: float  # when the next beat begins


class Film:
    """The frames of these beats, on the film set `stage`, at `rate` frames a second.

    `rest` is the seconds of calm after each action, and `shake` the pixels by which a hand sways.
    """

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
        self.beats, self.stage, self.rate = beats, stage, rate
        self._rest, self._is_noisy, self._shake = rest, is_noisy, shake

    @classmethod
    def random(
        cls, seed: int, rounds: int = 1, moves: int = 16, height: int = 720, rate: float = 15, shake: float = 0
    ) -> "Film":
        """A random screenplay, with a random set and table."""
        tilt = np.random.default_rng([seed, 4]).uniform(25, 45)
        camera = Pinhole(height * 16 // 9, height, height / 15.5, tilt, distance=36)
        beats = list(Screenplay(seed).beats(rounds, moves))
        return cls(beats, FilmSet.random(seed, camera), rate, shake=shake)

    def cues(self) -> list[Cue]:
        """What a referee should report, and when."""
        cues = []
        start = 0  # in frames
        for beat in self.beats:
            clear = start + self._frames_of_action(beat)
            end = clear + self._frames_of_rest(beat)
            times = (start / self.rate, clear / self.rate, end / self.rate)
            cues += [Cue(truth, beat.name, *times) for truth in beat.truths]
            start = end
        return cues

    def frames(self) -> Iterator[Frame]:
        """The film, rendered as it is watched."""
        rng = np.random.default_rng([self.stage.seed, 5])
        camera = self.stage.camera
        noises = []
        if self._is_noisy:
            noises = [(grain(rng, camera.width, camera.height) * 2).astype(np.int8) for _ in range(_NOISE_PATTERNS)]
        phases = np.random.default_rng([self.stage.seed, 6]).uniform(0, math.tau, (4, len(_SWAYS)))
        for number, image in enumerate(self._images(rng)):
            time = number / self.rate
            if self._shake:
                image = self._in_a_hand(image, time, phases)
            if noises:
                image = cv2.add(image, noises[number % _NOISE_PATTERNS], dtype=cv2.CV_8U)
            yield Frame(image, time)

    def _frames_of_action(self, beat: Beat) -> int:
        if not beat.reach:
            return round(beat.swing * self.rate)
        return round((2 * _REACH_SECONDS + beat.linger) * self.rate)

    def _frames_of_rest(self, beat: Beat) -> int:
        return round((self._rest + beat.pause) * self.rate)

    def _in_a_hand(self, image: Image, time: float, phases: Floats) -> Image:
        """The image shifted, turned a little, and under an exposure that keeps hunting. `phases` is 4 x sways."""
        hertz, shares = np.array(_SWAYS).T
        right, down, roll, exposure = np.sin(math.tau * hertz * time + phases) @ shares
        height, width = image.shape[:2]
        matrix: Floats = cv2.getRotationMatrix2D((width / 2, height / 2), self._shake * roll * 0.05, 1)
        matrix[:, 2] += (self._shake * right, self._shake * down)
        swayed = cv2.warpAffine(image, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return cv2.convertScaleAbs(swayed, alpha=0.95 + 0.06 * exposure)

    def _images(self, rng: np.random.Generator) -> Iterator[Image]:
        """Each frame, as a steady camera with no noise would have it."""
        film_set = self.stage
        before: Image | None = None
        for last, beat in pairwise([self.beats[0], *self.beats]):
            camera = self._camera_at(beat.aim)
            if camera != film_set.camera:  # a new film set paints its table again
                film_set = replace(film_set, camera=camera)
            if before is not None and beat.name == "pause":
                after = before
            else:
                after = _lit(film_set.picture(beat.pieces, beat.markers).image, beat)
                if beat.napkin:
                    _draw_napkin(after, camera, beat.napkin)
            if beat.swing and before is not None:
                yield from self._swing(last, beat, before, after)
            elif beat.is_slid:
                yield from self._slide(film_set, last, beat, after)
            elif beat.reach:
                yield from self._action(rng, film_set, beat, after if before is None else before, after)
            yield from [after] * self._frames_of_rest(beat)
            before = after

    def _camera_at(self, aim: Sequence[float]) -> Pinhole:
        x, y, yaw = aim
        return replace(self.stage.camera, target=(x, y), yaw=yaw)

    def _swing(self, last: Beat, beat: Beat, before: Image, after: Image) -> Iterator[Image]:
        """The frames in which the camera turns from one aim to the next, each smeared by its speed."""
        frames = self._frames_of_action(beat)
        size = (self.stage.camera.width, self.stage.camera.height)
        pixels_a_second = math.dist(last.aim[:2], beat.aim[:2]) * self.stage.camera.half / beat.swing
        smear = max(1, round(pixels_a_second * _EXPOSURE))
        for aim in np.linspace(last.aim, beat.aim, frames + 2)[1:-1].tolist():
            to_picture = self._camera_at(aim).table_to_image
            image = np.full_like(after, np.median(after[::8, ::8], axis=(0, 1)))
            for picture, its_aim in ((before, last.aim), (after, beat.aim)):
                matrix = to_picture @ np.linalg.inv(self._camera_at(its_aim).table_to_image)
                coverage = cv2.warpPerspective(np.full_like(picture, 255), matrix, size)
                image = np.where(coverage == 255, cv2.warpPerspective(picture, matrix, size), image)
            yield cv2.blur(image, (smear, 1 + smear // 3))

    def _slide(self, film_set: FilmSet, last: Beat, beat: Beat, after: Image) -> Iterator[Image]:
        """The frames in which fingers push the tiles from where they lay, and then leave."""
        assert beat.reach and beat.arm
        camera = film_set.camera
        pairs = list(zip(last.pieces, beat.pieces, strict=True))
        pushed = min(pairs, key=lambda pair: math.dist(pair[1].centre, beat.reach or (0, 0)))
        frames = self._frames_of_action(beat)
        frames_to_leave = round(_REACH_SECONDS * self.rate)
        for frame in range(frames):
            share = min(1, frame / (frames - frames_to_leave))
            withdrawn = max(0, 1 - (frames - 1 - frame) / frames_to_leave)
            image = after.copy()
            if share < 1:
                image = _lit(film_set.picture([_between(*pair, share) for pair in pairs]).image, beat)
            piece = _between(*pushed, share)
            goal = pixel_of_a_hand(camera, (piece.x, piece.y))
            way_out = beat.arm.way_out(camera, goal)
            at_its_edge = goal + heading(way_out) * camera.half * 0.4
            beat.arm.draw(image, _on_the_way_out(at_its_edge, way_out, withdrawn, camera), way_out, camera.half)
            yield image

    def _action(
        self, rng: np.random.Generator, film_set: FilmSet, beat: Beat, before: Image, after: Image
    ) -> Iterator[Image]:
        """The frames in which an arm comes and goes. Halfway through, the table under it changes."""
        assert beat.reach
        camera = film_set.camera
        arm = beat.arm or Arm((0, 0), skin(rng))
        goal = pixel_of_a_hand(camera, beat.reach)
        from_the_middle = angle_of(goal - (camera.width / 2, camera.height / 2))
        from_any_side = from_the_middle + rng.uniform(-1.2, 1.2)
        way_out = arm.way_out(camera, goal) if beat.arm else from_any_side
        overreach = 2.5 if beat.name == "cover" else 0.2  # tile widths
        goal -= heading(way_out) * camera.half * overreach

        frames = self._frames_of_action(beat)
        frames_of_a_reach = _REACH_SECONDS * self.rate
        for frame in range(frames):
            still_to_come = 1 - (frame + 1) / frames_of_a_reach
            already_gone = 1 - (frames - 1 - frame) / frames_of_a_reach
            withdrawn = max(0, still_to_come, already_gone)  # from 0, at its goal, to 1
            tremble = rng.normal(0, 0.06, 2)
            if beat.carried is None:
                tremble = np.zeros(2)
            if beat.carried and not withdrawn:
                image = _lit(film_set.picture([*beat.pieces, beat.carried.moved(*tremble)]).image, beat)
            else:
                image = (before if frame < frames / 2 else after).copy()
            if beat.second_arm:
                second_arm, place = beat.second_arm
                second_goal = pixel_of_a_hand(camera, place)
                second_way_out = second_arm.way_out(camera, second_goal)
                second_tip = _on_the_way_out(second_goal, second_way_out, withdrawn, camera)
                second_arm.draw(image, second_tip, second_way_out, camera.half)
            tip = _on_the_way_out(goal, way_out, withdrawn, camera) + tremble * camera.half
            arm.draw(image, tip, way_out, camera.half)
            yield image


def _lit(image: Image, beat: Beat) -> Image:
    return cv2.convertScaleAbs(image, alpha=beat.light)


def _between(start: Piece, end: Piece, share: float) -> Piece:
    """A tile that has come this share of its way, and turns the shorter way round."""
    turn = math.remainder(end.angle - start.angle, math.tau)
    return replace(start, angle=start.angle + turn * share).moved(*(end.centre - start.centre) * share)


def _draw_napkin(image: Image, camera: Pinhole, napkin: Napkin) -> None:
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * napkin.side / 2 + napkin.at
    corners = np.array([pixel_of_a_hand(camera, (x, y)) for x, y in square.tolist()])
    colour = np.median(image[::8, ::8], axis=(0, 1)) * napkin.shade
    cv2.fillConvexPoly(image, np.rint(corners).astype(np.int32), colour.tolist(), cv2.LINE_AA)


def _on_the_way_out(goal: Floats, angle: float, withdrawn: float, camera: Pinhole) -> Floats:
    """The pixel at which an arm's fingers are, when it is this share of the way out of the picture."""
    return np.asarray(goal + heading(angle) * withdrawn * camera.height * 0.9)
