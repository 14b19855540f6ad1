"""Which runtime runs the networks, and what is said when it will not load."""

import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.scenes import HAND, ROOT, hand_picture, keys
from vision import Detector, ModelError
from vision.detection.networks import runtime


@pytest.fixture(autouse=True)
def nothing_chosen(monkeypatch):
    monkeypatch.delenv("DOMINO_RUNTIME", raising=False)
    monkeypatch.delenv("ANDROID_PRIVATE", raising=False)


@pytest.fixture
def without_onnxruntime(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)


def reads_a_hand(detector):
    return keys(detector.read_image(hand_picture()).tiles) == keys(HAND)


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
@pytest.mark.parametrize("minor", [11, 12, 13, 14])
def test_onnxruntime_is_chosen_just_where_it_is_installed(system, minor):
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    (marker,) = [each.marker for each in map(Requirement, dependencies) if each.name == "onnxruntime"]
    is_installed = marker.evaluate({"sys_platform": system, "python_version": f"3.{minor}"})
    assert runtime.platform_runtime(system, (3, minor)) == ("onnxruntime" if is_installed else "opencv")


def test_a_phone_reads_without_onnxruntime(without_onnxruntime, monkeypatch, tmp_path):
    monkeypatch.setenv("ANDROID_PRIVATE", str(tmp_path))
    assert reads_a_hand(Detector())


def test_a_runtime_that_will_not_load_is_an_error_whose_way_out_works(without_onnxruntime, monkeypatch):
    monkeypatch.setattr(runtime, "platform_runtime", lambda: "onnxruntime")
    with pytest.raises(ModelError, match=r"onnxruntime cannot be loaded \(import of onnx.*DOMINO_RUNTIME=opencv"):
        Detector()
    monkeypatch.setenv("DOMINO_RUNTIME", "opencv")
    assert reads_a_hand(Detector())


def test_the_argument_overrules_the_variable(monkeypatch):
    monkeypatch.setenv("DOMINO_RUNTIME", "abacus")
    assert reads_a_hand(Detector("opencv"))
    with pytest.raises(ModelError, match="unknown runtime 'abacus'; choose onnxruntime or opencv"):
        Detector()
