"""Stage one: outlines that may be tiles. Quick looks learn their size, and others at the best size find them."""

import math
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Floats
from vision.detection.finder import BEST_HALF, LIKELY_HEAT, PLAIN_HEAT, SHOWS, FinderPass, look_at
from vision.detection.networks.pyramid import Box, Pyramid
from vision.detection.networks.runtime import Network
from vision.detection.proposing.marks import Marks
from vision.detection.proposing.survey import Survey
from vision.detection.read import Reader
from vision.geometry import half_size, transformed
from vision.table.viewpoint import Viewpoint

# Sides, as the geometric mean of width and height. Together the scouts cover halves of 1% to 80% of it.
_SCOUT, _FINE_SCOUT, _COARSE_SCOUT, _LAST_SCOUT = 160, 384, 60, 800
_MOST_HALVES = 70  # to a side, for which maps are kept
_ENOUGH_FOR_A_PLANE = 12  # tiles
_ROUGH_FIT = 0.25  # how far a half may be from a square of one tile width, and the finder still see it well
_SLANTED = 20  # degrees from straight down
_FAINT_HEAT = 0.2
_TRIED = 6  # outlines of the scouts, that the reader is asked about
_LARGEST_OF_A_SET = 2.2  # a tile's size, against the largest that is proven
_SAME_SIZE = 0.17  # a logarithm
_WHOLE_LOOK = 480  # the largest side at which a photo is looked at whole, and not only where it has marks


@dataclass(frozen=True)
class Effort:
    """How hard a picture is looked at. A photo is all that there is; after a frame, another comes."""

    views: int  # the most of one proposal
    second_looks: int
    small_things: int  # the most that get a look at their own size
    faint_proposals: int  # the most that are read, besides the plain ones
    places: int  # the most that are inspected, of those that no tile explains
    is_live: bool  # the tiles are expected at the size that they had in the last frame


PHOTO, FRAME, PREVIEW = Effort(4, 4, 6, 60, 6, False), Effort(3, 2, 0, 24, 4, True), Effort(2, 0, 0, 16, 2, True)


class Finder:
    def __init__(self, network: Network, reader: Reader) -> None:
        self._network, self._reader = network, reader
        self._last_frame: dict[Box, float] = {}  # the half in the last frame, by its size

    def propose(self, pyramid: Pyramid, effort: Effort) -> tuple[FinderPass, float | None]:
        """The proposals, and the typical side of a half in the picture's pixels if there seem to be tiles."""
        look, half = self._in_a_frame(pyramid, effort) if effort.is_live else self._in_a_photo(pyramid, effort)
        if half and effort.second_looks:
            look = self._with_second_looks(pyramid, look, half, effort.second_looks)
        least_face = np.where(_is_about(look.outlines, half), SHOWS / 3, SHOWS)
        look = look.only((look.heat > LIKELY_HEAT) | (look.shares(look.outlines)[..., 0].max(1) > least_face))
        most = (look.heat > PLAIN_HEAT).sum() + effort.faint_proposals
        return look.only(np.argsort(-look.heat, kind="stable")[:most]), half

    def _in_a_frame(self, pyramid: Pyramid, effort: Effort) -> tuple[FinderPass, float | None]:
        if expected := self._last_frame.get(pyramid.whole):
            look = self._look(pyramid, pyramid.whole, BEST_HALF / expected)
            half = _typical_half([look], PLAIN_HEAT)
            if half and abs(math.log(half / expected)) < _SAME_SIZE:
                self._last_frame = {pyramid.whole: half}
                return look, half
        scouts = self._scouts(pyramid)
        if not _typical_half(scouts) and effort.second_looks:
            scouts += self._last_scout(pyramid)
        half = _typical_half(scouts)
        is_cheap = half and pyramid.side * BEST_HALF / half < 1.5 * _FINE_SCOUT
        self._last_frame = {pyramid.whole: half} if half and is_cheap else {}
        return _with_scouts(self._at_the_best_size(pyramid, scouts, half), scouts, half), half

    def _in_a_photo(self, pyramid: Pyramid, effort: Effort) -> tuple[FinderPass, float | None]:
        survey = Survey(self._network, pyramid, Marks.of(pyramid))
        scouts, proven = self._first_tiles(survey, effort)
        half = _typical_half(scouts)
        if half is None:
            return scouts[-1], None
        is_large = pyramid.side * BEST_HALF / half > _WHOLE_LOOK
        view = survey.viewpoint(proven) if is_large and len(proven) else None
        if view and view.slant > _SLANTED:
            look = _gathered(pyramid, survey.of_the_plane(view, proven, scouts[-1]), scouts, proven)
        else:
            look, view = self._from_above(survey, scouts, half)
        look = survey.with_small_things(look, effort.small_things)
        better = self._better_plane(survey, view, look) if view else None
        if better:
            view, flat = better
            look = _gathered(pyramid, survey.of_the_plane(view, flat, look), [look], flat)
        return look, (_typical_half([look]) if view and view.slant > _SLANTED else None) or half

    def _from_above(self, survey: Survey, scouts: list[FinderPass], half: float) -> tuple[FinderPass, Viewpoint | None]:
        """For a picture in which one size serves for nearly all tiles."""
        pyramid = survey.pyramid
        look = _with_scouts(self._at_the_best_size(pyramid, scouts, half), scouts, half)
        flat = look.plain_and_flat
        view = survey.viewpoint(flat) if len(flat) else None
        others = survey.of_the_plane(view, flat, look, is_trusted=True) if view else []
        look = look.over_all_of(pyramid.whole[2:])
        for other in others:
            look = look.with_tiles_of(other, _FAINT_HEAT, same_within=0.1)
        return look, view

    def _better_plane(self, survey: Survey, view: Viewpoint, look: FinderPass) -> tuple[Viewpoint, Floats] | None:
        """One or two rough tiles may give a wrong plane. Those that are found on it then give a better one."""
        flat = look.plain_and_flat
        if not len(flat) or view.explains(flat, _ROUGH_FIT):
            return None
        flat = self._reader.proven(survey.pyramid, flat[:: math.ceil(len(flat) / _ENOUGH_FOR_A_PLANE)])
        better = survey.viewpoint(flat) if len(flat) else view
        return (better, flat) if len(flat) and max(better.slant, view.slant) > _SLANTED else None

    def _first_tiles(self, survey: Survey, effort: Effort) -> tuple[list[FinderPass], Floats]:
        """The scouts, and a few outlines that the reader bears out. To a scout, a far group may be one large tile."""
        pyramid = survey.pyramid
        scouts = self._scouts(pyramid)
        proven = self._proven(pyramid, scouts)
        closer: list[FinderPass] = []
        if not len(proven):
            closer = survey.of_small_things(scouts[-1].only(np.zeros(0, int)), effort.small_things)
            proven = self._proven(pyramid, closer)
        if not len(proven):
            closer = self._last_scout(pyramid)
            proven = self._proven(pyramid, closer)
        if not len(proven):
            return scouts + closer, proven
        largest = _LARGEST_OF_A_SET * half_size(proven).max()
        if not closer and (_typical_half(scouts) or 0) < largest:
            return scouts, proven
        return [scout.only(half_size(scout.outlines) < largest) for scout in closer + scouts], proven

    def _proven(self, pyramid: Pyramid, looks: list[FinderPass]) -> Floats:
        """Of the likeliest few, those that are tiles, with their outlines tightened."""
        outlines = np.concatenate([np.zeros((0, 4, 2)), *(look.outlines for look in looks)])
        heat = np.concatenate([np.zeros(0), *(look.heat for look in looks)])
        likeliest = np.argsort(-heat, kind="stable")[: min(_TRIED, int((heat > LIKELY_HEAT).sum()))]
        return self._reader.proven(pyramid, outlines[likeliest])

    def _scouts(self, pyramid: Pyramid) -> list[FinderPass]:
        scouts = [self._look(pyramid, pyramid.whole, _SCOUT / pyramid.side)]
        sizes = half_size(scouts[0].outlines[scouts[0].heat > PLAIN_HEAT]) * _SCOUT / pyramid.side
        # Several plain tiles, all large, end the search. One alone could be held up before a table.
        if len(sizes) < 2 or sizes.min() < BEST_HALF / 2:
            sides = (_FINE_SCOUT,) if len(sizes) > 1 else (_COARSE_SCOUT, _FINE_SCOUT)
            scouts += [self._look(pyramid, pyramid.whole, side / pyramid.side) for side in sides]
        return scouts

    def _last_scout(self, pyramid: Pyramid) -> list[FinderPass]:
        if pyramid.side <= _FINE_SCOUT:
            return []
        return [self._look(pyramid, pyramid.whole, min(1.5, _LAST_SCOUT / pyramid.side))]

    def _at_the_best_size(self, pyramid: Pyramid, scouts: list[FinderPass], half: float | None) -> FinderPass:
        """One look at all that the scouts saw anything in."""
        if not half or abs(math.log(scouts[-1].best_half / half)) <= _SAME_SIZE:
            return scouts[-1]
        signs = np.vstack([scouts[-1].signs(SHOWS / 2), *(scout.outlines.reshape(-1, 2) for scout in scouts)])
        is_small = pyramid.side * BEST_HALF / half < _FINE_SCOUT
        return self._look(pyramid, pyramid.whole if is_small else pyramid.around(signs, 2 * half), BEST_HALF / half)

    def _with_second_looks(self, pyramid: Pyramid, look: FinderPass, half: float, most: int) -> FinderPass:
        """Closer and mirrored, where a tile may be and none is plain. A likeness seldom outlasts both looks."""
        maps, plain = look.maps.copy(), look.outlines[look.heat > PLAIN_HEAT]
        for cells in look.places(look.strongest, plain)[:most]:
            spots = transformed(cells, look.cell_to_picture)
            nearest = np.argsort(np.linalg.norm(plain.mean(1) - spots.mean(0), axis=1))[:2]
            half = float(half_size(plain[nearest]).mean()) if len(plain) else half
            if len(cells) * (look.cell_to_picture[0, 0] / half) ** 2 > 0.2:
                closer = self._look(pyramid, pyramid.around(spots, 1.7 * half), 1.35 * BEST_HALF / half, -1)
                maps[*cells.T[::-1]] = (maps[*cells.T[::-1]] + closer.at(spots)) / 2
                apart = np.linalg.norm(closer.outlines.mean(1)[:, None] - spots, axis=-1).min(1)
                look = look.joined(closer.only(apart < half / 2))
        return replace(look, maps=maps)

    def _look(self, pyramid: Pyramid, box: Box, zoom: float, way: int = 1) -> FinderPass:
        """A `way` of -1 mirrors the picture, which keeps standing tiles upright."""
        zoom = min(zoom, _LAST_SCOUT / math.sqrt(max(1, (box[2] - box[0]) * (box[3] - box[1]))))
        image, to_picture = pyramid.region(box, zoom)
        mirror = [[way, 0, (image.shape[1] - 1) * (way < 0)], [0, 1, 0], [0, 0, 1]]
        return look_at(self._network, image[:, ::way], to_picture @ mirror)


def _gathered(pyramid: Pyramid, looks: list[FinderPass], earlier: list[FinderPass], tiles: Floats) -> FinderPass:
    """The looks as one. Those made `earlier` are rough, so they count only for a plain tile that no other has."""
    half = _typical_half(looks) or float(half_size(tiles).mean())
    whole = FinderPass.bare(pyramid.whole[2:], max(half, pyramid.side / _MOST_HALVES))
    for look in looks:
        whole = whole.joined(look).with_maps_of(look)
    for look in earlier:
        whole = whole.with_tiles_of(look, PLAIN_HEAT)
    return whole


def _with_scouts(look: FinderPass, scouts: list[FinderPass], half: float | None) -> FinderPass:
    """A tile much nearer or farther than the rest shows only at another size, and so, by chance, may any tile."""
    for scout in scouts:
        least_heat = np.where(_is_about(scout.outlines, half), LIKELY_HEAT, PLAIN_HEAT)
        look = look.joined(scout.only(scout.heat > least_heat))
    return look


def _is_about(outlines: Floats, half: float | None) -> Floats:
    return np.asarray(np.abs(np.log(half_size(outlines) / (half or 1))) < _SAME_SIZE)


def _typical_half(looks: list[FinderPass], least_heat: float = LIKELY_HEAT) -> float | None:
    heats = np.concatenate([look.heat for look in looks])
    sizes = np.log(half_size(np.concatenate([look.outlines for look in looks])[heats > least_heat]))
    # A steep weight, so that one clear tile outvotes a cloth full of faint likenesses.
    votes = (np.abs(sizes[:, None] - sizes) < 0.45) * heats[heats > least_heat] ** 4
    return float(np.exp(np.average(sizes, weights=votes[votes.sum(1).argmax()]))) if len(sizes) else None
