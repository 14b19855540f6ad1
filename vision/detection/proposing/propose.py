"""Stage one: outlines that may be tiles. Scouts learn their size, and passes at the best size find them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.detection.effort import Effort
from vision.detection.finder import BEST_HALF, FACES, LIKELY_HEAT, PLAIN_HEAT, SHOWS, FinderPass
from vision.detection.networks.pyramid import Pyramid
from vision.detection.networks.runtime import Network
from vision.detection.proposing.marks import Marks
from vision.detection.proposing.scouts import (
    FINE_SCOUT,
    Scouting,
    have_the_size,
    is_same_set,
    is_same_size,
    typical_half,
)
from vision.detection.proposing.survey import Survey
from vision.detection.read import Reader
from vision.geometry import half_size
from vision.table.viewpoint import Viewpoint

# Sides of the picture, in pixels, at the best zoom for its tiles.
_WHOLE_PASS = 480  # up to which a photo is passed over whole, and not only where it has marks
_CHEAPER_THAN_SCOUTING = 1.5 * FINE_SCOUT  # up to which the next frame is passed over whole, with no scouts

_MOST_HALVES = 70  # to a side, for which maps are kept
_ENOUGH_FOR_A_PLANE = 12  # tiles
_ROUGH_FIT = 0.25  # how far a half may be from a square of one tile width, and the finder still see it well
_SLANTED = 20  # degrees from straight down, beyond which no one size serves for the whole picture
_FAINT_HEAT = 0.2  # the least that a straightened pass adds to one from above
_ALL_BUT_THE_SAME = 0.1  # halves between two outlines, of which the reader need see only one
_MOST_TRIED = 6  # outlines of the scouts, that the reader is asked about
_LARGEST_OF_A_SET = 2.2  # a tile's size, against the largest that is proven


@dataclass(frozen=True)
class Proposals:
    """The outlines to be read, hottest first, with the finder's maps."""

    finder_pass: FinderPass
    half: float | None  # the typical side of a half in the picture's pixels, if there seem to be tiles


class Proposer:
    """Decides where the finder passes, and at what size. Between the frames of a film it remembers the tiles' size."""

    def __init__(self, finder: Network, reader: Reader) -> None:
        self._finder = finder
        self._reader = reader
        self._half_in_last_frame: dict[tuple[int, int], float] = {}  # by the frame's size

    def propose(self, pyramid: Pyramid, effort: Effort) -> Proposals:
        scouting = Scouting(self._finder, pyramid)
        if effort.is_live:
            finder_pass, half = self._in_a_frame(scouting, effort)
        else:
            finder_pass, half = self._in_a_photo(scouting, effort)
        if half and effort.second_passes:
            finder_pass = scouting.with_second_passes(finder_pass, half, effort.second_passes)
        return Proposals(_worth_reading(finder_pass, half, effort.faint_proposals), half)

    def check_the_size(self, size: tuple[int, int], halves: Sequence[float]) -> None:
        """Takes the `halves` of the tiles that were read in the last frame, in place of a size that none of them has.

        To a scout, a hand that lies side by side may be one large tile, and it would be so in every later frame.
        """
        remembered = self._half_in_last_frame.get(size)
        if remembered and halves and not any(is_same_set(half, remembered) for half in halves):
            self._half_in_last_frame = {size: float(np.median(halves))}

    def _in_a_frame(self, scouting: Scouting, effort: Effort) -> tuple[FinderPass, float | None]:
        """One pass at the last frame's size if the tiles still have it; otherwise scouts first."""
        pyramid = scouting.pyramid
        expected = self._half_in_last_frame.get(pyramid.size)
        if expected:
            finder_pass = scouting.over(pyramid.whole, BEST_HALF / expected)
            half = typical_half([finder_pass], PLAIN_HEAT)
            if half and is_same_size(half, expected):
                self._half_in_last_frame = {pyramid.size: half}
                return finder_pass, half
        scouts = scouting.first_scouts()
        if not typical_half(scouts) and effort.second_passes:
            scouts += scouting.last_scouts()
        half = typical_half(scouts)
        self._half_in_last_frame = {}
        if half and scouting.side_for(half) < _CHEAPER_THAN_SCOUTING:
            self._half_in_last_frame[pyramid.size] = half
        return scouting.after(scouts, half), half

    def _in_a_photo(self, scouting: Scouting, effort: Effort) -> tuple[FinderPass, float | None]:
        """A few tiles give the table's plane, and the plane says where and how closely to search for the rest."""
        pyramid = scouting.pyramid
        survey = Survey(self._finder, pyramid, Marks.of(pyramid))
        scouts, proven = self._first_tiles(scouting, survey, effort)
        half = typical_half(scouts)
        if half is None:
            return scouts[-1], None
        viewpoint = None
        if len(proven) and scouting.side_for(half) > _WHOLE_PASS:
            viewpoint = survey.viewpoint(proven)
        if viewpoint and _is_slanted(viewpoint):
            passes = survey.of_the_plane(viewpoint, proven, scouts[-1])
            finder_pass = _gathered(pyramid, passes, scouts, proven)
        else:
            finder_pass, viewpoint = _from_above(survey, scouting.after(scouts, half))
        finder_pass = survey.with_small_things(finder_pass, effort.small_things)
        if viewpoint:
            finder_pass, viewpoint = self._on_a_better_plane(survey, finder_pass, viewpoint)
        if viewpoint and _is_slanted(viewpoint):
            half = typical_half([finder_pass]) or half
        return finder_pass, half

    def _on_a_better_plane(
        self, survey: Survey, finder_pass: FinderPass, viewpoint: Viewpoint
    ) -> tuple[FinderPass, Viewpoint]:
        """Surveys again if the tiles that were found do not fit the plane, which one or two rough tiles gave."""
        flat = finder_pass.plain_and_flat
        if not len(flat) or viewpoint.explains(flat, _ROUGH_FIT):
            return finder_pass, viewpoint
        every = math.ceil(len(flat) / _ENOUGH_FOR_A_PLANE)
        proven = self._reader.proven(survey.pyramid, flat[::every])
        if not len(proven):
            return finder_pass, viewpoint
        better = survey.viewpoint(proven)
        if not _is_slanted(better) and not _is_slanted(viewpoint):
            return finder_pass, viewpoint
        passes = survey.of_the_plane(better, proven, finder_pass)
        return _gathered(survey.pyramid, passes, [finder_pass], proven), better

    def _first_tiles(self, scouting: Scouting, survey: Survey, effort: Effort) -> tuple[list[FinderPass], Floats]:
        """The scouts, and a few outlines that the reader bears out. To a scout, a far group may be one large tile."""
        scouts = scouting.first_scouts()
        proven = self._proven(scouting.pyramid, scouts)
        closer: list[FinderPass] = []
        if not len(proven):
            without_outlines = scouts[-1].only(np.zeros(0, int))
            closer = survey.of_small_things(without_outlines, effort.small_things)
            proven = self._proven(scouting.pyramid, closer)
        if not len(proven):
            closer = scouting.last_scouts()
            proven = self._proven(scouting.pyramid, closer)
        if not len(proven):
            return scouts + closer, proven
        largest = _LARGEST_OF_A_SET * half_size(proven).max()
        scouts_have_the_size = not closer and (typical_half(scouts) or 0) < largest
        if scouts_have_the_size:
            return scouts, proven
        return [scout.only(half_size(scout.outlines) < largest) for scout in closer + scouts], proven

    def _proven(self, pyramid: Pyramid, passes: list[FinderPass]) -> Floats:
        """Those of the passes' hottest few outlines that the reader takes for tiles, tightened."""
        outlines = np.concatenate([np.zeros((0, 4, 2)), *(each.outlines for each in passes)])
        heat = np.concatenate([np.zeros(0), *(each.heat for each in passes)])
        tried = min(_MOST_TRIED, int((heat > LIKELY_HEAT).sum()))
        hottest = np.argsort(-heat, kind="stable")[:tried]
        return self._reader.proven(pyramid, outlines[hottest])


def _is_slanted(viewpoint: Viewpoint) -> bool:
    return viewpoint.slant > _SLANTED


def _from_above(survey: Survey, finder_pass: FinderPass) -> tuple[FinderPass, Viewpoint | None]:
    """Completes a pass whose one size serves for nearly all tiles, with those that it could not see well."""
    whole = finder_pass.over_all_of(survey.pyramid.size)
    flat = finder_pass.plain_and_flat
    if not len(flat):
        return whole, None
    viewpoint = survey.viewpoint(flat)
    for straightened in survey.of_the_plane(viewpoint, flat, finder_pass, is_trusted=True):
        whole = whole.with_tiles_of(straightened, _FAINT_HEAT, same_within=_ALL_BUT_THE_SAME)
    return whole, viewpoint


def _gathered(pyramid: Pyramid, passes: list[FinderPass], earlier: list[FinderPass], tiles: Floats) -> FinderPass:
    """The passes as one. Those made `earlier` are rough, so they count only for a plain tile that no other has."""
    half = typical_half(passes) or float(half_size(tiles).mean())
    whole = FinderPass.bare(pyramid.size, max(half, pyramid.side / _MOST_HALVES))
    for finder_pass in passes:
        whole = whole.with_outlines_of(finder_pass).with_maps_of(finder_pass)
    for finder_pass in earlier:
        whole = whole.with_tiles_of(finder_pass, PLAIN_HEAT)
    return whole


def _worth_reading(finder_pass: FinderPass, half: float | None, most_faint: int) -> FinderPass:
    """The pass with its plain outlines and the hottest of the rest. A cold one needs a face to show under it."""
    least_face = np.where(have_the_size(finder_pass.outlines, half), SHOWS / 3, SHOWS)
    has_a_face = finder_pass.maps_under(finder_pass.outlines)[..., FACES].max(1) > least_face
    hopeful = finder_pass.only((finder_pass.heat > LIKELY_HEAT) | has_a_face)
    hottest_first = np.argsort(-hopeful.heat, kind="stable")
    return hopeful.only(hottest_first[: len(hopeful.plain) + most_faint])
