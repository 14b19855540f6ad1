"""The real photographs that training uses as tables and clutter. None shows a domino, and none is redistributed."""

import sys
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Image
from vision.synthetic.painting.photographs import Photographs

DEBIAN_PACKAGES = "lomiri-wallpapers-16.04 mate-backgrounds opencv-doc tuxpaint-stamps-default"
_SHARE = Path("/usr/share")
_VIEWS = ("backgrounds/*.jpg", "backgrounds/mate/nature/*.jpg", "doc/opencv-doc/examples/[dtah]*/*.[jp][pn]g")
_CHESSBOARDS = ("left??.jpg", "right??.jpg")  # 26 views of one, which would be every fourth table
_THINGS = "tuxpaint/stamps/**/*.png"
_LEAST_VIEW, _LARGEST_VIEW, _LARGEST_THING = 220, 1200, 300  # pixels


def _loaded(path: Path, flags: int, largest: int) -> Image:
    image = np.asarray(cv2.imread(str(path), flags))
    zoom = min(1, largest / max(image.shape))
    return cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


@cache
def load_photographs() -> Photographs:
    view_files, thing_files = [sorted(_SHARE.glob(pattern)) for pattern in _VIEWS], sorted(_SHARE.glob(_THINGS))
    if not all([*view_files, thing_files]):
        sys.exit(f"The photographs are missing. On Debian: apt-get install {DEBIAN_PACKAGES}")
    varied = (path for paths in view_files for path in paths if not any(map(path.match, _CHESSBOARDS)))
    views = (_loaded(path, cv2.IMREAD_COLOR, _LARGEST_VIEW) for path in varied)
    things = (_loaded(path, cv2.IMREAD_UNCHANGED, _LARGEST_THING) for path in thing_files)
    return Photographs(
        [view for view in views if min(view.shape[:2]) >= _LEAST_VIEW],
        [thing for thing in things if thing.shape[2:] == (4,) and thing.dtype == np.uint8],
    )
