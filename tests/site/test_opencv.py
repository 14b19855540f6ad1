"""The browser's cv2 gives what the real one does."""

import base64
import inspect
import pickle
import re

import cv2
import numpy as np
import pytest

from companion.runtime.browser import opencv
from tools.site.python import own_sources

pytestmark = pytest.mark.site

GIVEN = """
import cv2, numpy as np
down, across = np.mgrid[:120, :160]
waves = [np.sin(across / a + down / 31) * np.cos(down / b - across / 23) for a, b in ((5, 7), (9, 4), (6, 11))]
bgr = (127 + 120 * np.dstack(waves)).astype(np.uint8)
grey, other = bgr[..., 0], bgr[::-1]  # neither is contiguous
mask, weight = (grey > 170).astype(np.uint8), (grey / 255).astype(np.float32)
disc = np.ones((3, 5), np.uint8)
square = np.float32([[10, 10], [70, 12], [72, 60], [8, 64]])
kite = np.float32([[40, 0], [95, 33], [50, 90], [22, 35]])
turn = np.array([[1.9, 0.5, -150], [-0.5, 1.9, -40]])
tilt = np.vstack([turn, (0.001, 0.002, 1)])
spots = np.float32([[(x, y)] for x in range(30, 130, 20) for y in range(30, 90, 15)])
strays = spots @ np.float32([[0.9, 0.2], [-0.2, 0.9]]) + 5 + 30 * (np.arange(20) % 5 == 0).astype("f")[:, None, None]
box, red = ((50, 40), (60, 30), 25), (0, 0, 255)
"""
# Each with the difference that rounding explains.
CASES = {
    "cv2.absdiff(bgr, other), cv2.add(bgr, other), cv2.subtract(bgr, other), cv2.max(bgr, other)": 0,
    "cv2.add(bgr, bgr.astype(np.int16) - 127, dtype=cv2.CV_8U), cv2.multiply(grey, weight, dtype=cv2.CV_8U)": 1,
    "cv2.addWeighted(bgr, 0.3, other, 0.9, -5), cv2.blendLinear(bgr, other, weight, 1 - weight)": 1,
    "cv2.convertScaleAbs(bgr, alpha=1.3), cv2.transform(bgr, np.diag([0.5, 1, 1.2]))": 1,
    "cv2.inRange(bgr, (90,) * 3, np.array([200.0, 220, 240])), cv2.bitwise_and(grey, mask)": 0,
    "cv2.LUT(bgr, np.arange(256, dtype=np.uint8)[::-1, None]), cv2.cvtColor(bgr[5:50, 9:80], cv2.COLOR_BGR2GRAY)": 1,
    "cv2.split(bgr), cv2.merge([grey, mask, grey]), cv2.flip(bgr, 1), cv2.copyTo(bgr, mask, other.copy())": 0,
    "cv2.blur(bgr, (3, 5)), cv2.GaussianBlur(bgr, (0, 0), 1.5), cv2.medianBlur(grey, 9)": 1,
    "cv2.filter2D(bgr, -1, disc / 15), cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Laplacian(grey, cv2.CV_32F)": 1,
    "cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 5)), cv2.morphologyEx(mask, cv2.MORPH_CLOSE, disc)": 0,
    "cv2.erode(mask, disc), cv2.erode(mask, disc, borderValue=(0,)), cv2.dilate(weight, disc)": 0,
    "cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)[1]": 0,
    "cv2.distanceTransform(mask, cv2.DIST_L2, 3), cv2.distanceTransform(mask, cv2.DIST_L2, 5)": 0.01,
    "cv2.matchTemplate(grey, grey[9:29, 5:45], cv2.TM_CCOEFF_NORMED)": 0.01,
    "cv2.connectedComponents(mask), cv2.connectedComponentsWithStats(mask, connectivity=4)": 1e-6,
    "cv2.countNonZero(mask), cv2.mean(bgr), cv2.mean(grey, mask), cv2.meanStdDev(bgr)": 1e-6,
    "cv2.resize(bgr, (50, 33)), cv2.resize(bgr, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA)": 1,
    "cv2.copyMakeBorder(bgr, 1, 2, 3, 4, cv2.BORDER_REPLICATE), cv2.remap(bgr, weight * 99, weight * 50, 1)": 2,
    "cv2.warpAffine(bgr, turn, (64, 48)), cv2.warpAffine(bgr, turn, (200, 200), borderMode=cv2.BORDER_REPLICATE)": 2,
    "cv2.warpAffine(bgr, turn + [0, 0, 900], (9, 9), borderMode=cv2.BORDER_REPLICATE)": 2,
    "cv2.warpPerspective(bgr, tilt, (64, 48)), cv2.warpPerspective(bgr, tilt, (90, 70), borderMode=cv2.BORDER_WRAP)": 2,
    "cv2.warpPerspective(bgr, np.linalg.inv(tilt), (64, 48), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)": 2,
    "cv2.getRectSubPix(bgr, (8, 6), (30.3, 40.8)), cv2.getRectSubPix(grey, (8, 8), (1.5, 2))": 2,
    "cv2.bilateralFilter(bgr, 5, 30, 3)": 1,
    "cv2.getPerspectiveTransform(square, kite), cv2.getAffineTransform(square[:3], kite[:3])": 1e-6,
    "cv2.getRotationMatrix2D((5, 9), 30, 1.5), cv2.perspectiveTransform(spots, tilt)": 1e-4,
    "cv2.findHomography(square, kite), cv2.estimateAffinePartial2D(spots, strays, ransacReprojThreshold=1)": 1e-3,
    "cv2.calcOpticalFlowPyrLK(grey, np.roll(grey, 2, 1), spots, spots + 1, winSize=(11, 11), maxLevel=2, "
    "criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.02), flags=cv2.OPTFLOW_USE_INITIAL_FLOW)": 0.05,
    "cv2.goodFeaturesToTrack(grey, 25, 0.02, 4), cv2.goodFeaturesToTrack(mask * 0, 25, 0.02, 4)": 0,
    "cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE), cv2.findContours(mask * 0, 0, 1)": 0,
    "cv2.contourArea(kite), cv2.convexHull(strays), cv2.approxPolyDP(kite, 30, True), cv2.isContourConvex(kite)": 1e-4,
    "cv2.pointPolygonTest(kite, (30, 9), True), cv2.minAreaRect(kite), cv2.boxPoints(box)": 1e-3,
    "cv2.intersectConvexConvex(square, kite), cv2.intersectConvexConvex(square, kite + 500)": 1e-2,
    "cv2.rotatedRectangleIntersection(box, ((60, 50), (30, 30), 0))": 1e-3,
    "cv2.line(bgr.copy(), (3, 4), (90, 70), red, 2, cv2.LINE_AA)": 1,
    "cv2.rectangle(bgr.copy(), (3, 4), (9, 70), red, -1)": 1,
    "cv2.circle(bgr.copy(), (800, 700), 300, red, -1, cv2.LINE_AA, 4), cv2.ellipse(bgr.copy(), box, red, -1)": 1,
    "cv2.fillConvexPoly(mask.copy(), kite.astype(np.int32), (7,))": 0,
    "cv2.putText(bgr.copy(), 'Six', (9, 70), 0, 1.5, red, 2).mean(axis=(0, 1))": 2,
    "cv2.mean(cv2.absdiff(cv2.imdecode(cv2.imencode('.jpg', bgr, [cv2.IMWRITE_JPEG_QUALITY, 90])[1], 1), bgr))": 2,
    "cv2.imdecode(np.arange(99, dtype=np.uint8), cv2.IMREAD_COLOR)": 0,
}


def assert_alike(found, wanted, tolerance):
    if isinstance(wanted, tuple):
        assert isinstance(found, tuple)
        for one, other in zip(found, wanted, strict=True):
            assert_alike(one, other, tolerance)
    elif wanted is None:
        assert found is None
    else:
        assert (type(found), np.shape(found), np.result_type(found)) == (
            type(wanted),
            np.shape(wanted),
            np.result_type(wanted),
        )
        assert np.abs(np.asarray(found, float) - wanted).max() <= tolerance


@pytest.fixture(scope="module")
def in_browser(reader):
    reader.python(GIVEN)
    sent = "import base64, pickle; base64.b64encode(pickle.dumps(({}))).decode()"
    return lambda expression: pickle.loads(base64.b64decode(reader.python(sent.format(expression))))


@pytest.mark.parametrize("expression", CASES, ids=lambda case: case[4 : case.index("(")])
def test_a_call_gives_what_opencv_gives(in_browser, expression):
    exec(GIVEN, names := {})
    assert_alike(in_browser(expression), eval(expression, names), CASES[expression])


def test_every_function_has_a_case():
    functions = {name for name, value in vars(opencv).items() if inspect.isfunction(value) and hasattr(cv2, name)}
    assert functions <= set(re.findall(r"cv2\.(\w+)\(", " ".join(CASES)))


def test_every_function_that_the_core_calls_is_there():
    code = b" ".join(data for name, data in own_sources().items() if name.endswith(".py")).decode()
    assert set(re.findall(r"cv2\.([a-z]\w+)\(", code)) - set(vars(opencv)) == set()


def test_every_constant_that_the_core_names_has_its_value(in_browser):
    code = b" ".join(data for name, data in own_sources().items() if name.endswith(".py")).decode()
    names = sorted(set(re.findall(r"cv2\.((?!CAP_)[A-Z]{2,}_\w+)", code)))
    assert in_browser(f"[getattr(cv2, name) for name in {names}]") == [getattr(cv2, name) for name in names]


def test_a_refused_call_raises_and_leaves_it_working(in_browser, reader):
    with pytest.raises(Exception, match="error: cvtColor"):
        in_browser("cv2.cvtColor(grey, cv2.COLOR_BGR2GRAY)")
    assert in_browser("cv2.blur(grey, (3, 3)).shape") == (120, 160)
