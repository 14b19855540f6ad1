"""One call of OpenCV.js. It has a memory of its own, so worker/opencv.js copies each array there and back."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import numpy.typing as npt

from companion.runtime.browser.waiting import pause_if_due

Array = npt.NDArray[Any]
_TYPES = tuple(map(np.dtype, ("u1", "i1", "u2", "i2", "i4", "f4", "f8")))  # in the order of OpenCV's depths
_DEPTHS = {kind: depth for depth, kind in enumerate(_TYPES)}
OUT = {"out": "one"}  # an array that the function makes
OUTS = {"out": "list"}  # a list of arrays that it makes
NOTHING = {"mat": None}  # an array that is left out


class error(Exception):
    """A call that OpenCV refused. It is named as in cv2."""


@dataclass(frozen=True)
class Changed:
    """An array that the function writes into."""

    array: Array


@cache
def constant(name: str) -> int:
    """The value of one of OpenCV's constants. Raises AttributeError for any other name."""
    looks_like_one = name.isupper() or name.startswith("COLOR_")
    value = _script("constant")(name) if looks_like_one else None
    if value is None:
        raise AttributeError(f"the browser's cv2 has no {name!r}")
    return int(value)


def call(name: str, *arguments: object) -> list[Any]:
    """Calls a function of OpenCV.js. Gives what it returns, if anything, and then each OUT and OUTS."""
    pause_if_due()  # every stage of vision comes by here, and often
    copies: list[tuple[object, Array]] = []  # alive until the call is over
    request = _to_json([_described(argument, copies) for argument in arguments])
    answer = json.loads(_script("call")(name, request))
    if "error" in answer:
        raise error(f"{name}: {answer['error']}")
    for given, copy in copies:
        if isinstance(given, Changed):
            given.array[...] = copy
    return [*map(_collected, answer["results"])]


def one(name: str, *arguments: object) -> Any:
    """Calls a function of OpenCV.js that has a single result."""
    return call(name, *arguments)[0]


def address(array: Array) -> int:
    """Where an array's bytes start in Python's memory."""
    return int(array.__array_interface__["data"][0])


def size(pair: Any) -> dict[str, Any]:
    return {"width": pair[0], "height": pair[1]}


def point(pair: Any) -> dict[str, Any]:
    return {"x": pair[0], "y": pair[1]}


def box(rotated: Any) -> dict[str, Any]:
    """A rotated rectangle, as OpenCV.js takes it."""
    centre, sides, angle = rotated
    return {"center": point(centre), "size": size(sides), "angle": angle}


def scalar(value: Any) -> list[float]:
    """A number or a colour as the four channels that OpenCV.js takes."""
    channels = value if isinstance(value, tuple) else np.ravel(value).tolist()
    return [*channels, 0, 0, 0][:4]


def points(array: Any) -> Array:
    """Points in the shape that OpenCV takes and gives, (n, 1, 2)."""
    return np.asarray(array).reshape(-1, 1, 2)


_to_json = json.JSONEncoder(default=np.generic.item, check_circular=False).encode


@cache
def _script(name: str) -> Any:
    """A function of worker/opencv.js."""
    import worker_opencv  # only the site's worker has it, and the tests import this module elsewhere

    return getattr(worker_opencv, name)


def _described(given: object, copies: list[tuple[object, Array]]) -> object:
    """An argument as it is sent: an array by its place in memory, and anything else as it is."""
    array = given.array if isinstance(given, Changed) else given
    if not isinstance(array, np.ndarray):
        return given
    if array.dtype not in _DEPTHS or not 1 <= array.ndim <= 3:
        raise error(f"OpenCV takes no array of {array.dtype} with the shape {array.shape}")
    # A part of a picture needs no copy, since its rows are taken one by one.
    has_unbroken_rows = array[:1].flags.c_contiguous
    if not has_unbroken_rows:
        array = np.ascontiguousarray(array)
        copies.append((given, array))
    rows, columns, channels = (*array.shape, 1, 1)[:3]
    place = [address(array), array.strides[0], rows, columns, channels, _DEPTHS[array.dtype]]
    return {"mat": place, "changed": isinstance(given, Changed)}


def _collected(result: Any) -> Any:
    """A result, with the arrays that were made copied out of OpenCV.js. An empty one is None, as in cv2."""
    if isinstance(result, list):
        return [*map(_collected, result)]
    if not isinstance(result, dict) or "made" not in result:
        return result
    rows, columns, channels, depth = result["made"]
    shape = (rows, columns, channels) if channels > 1 else (rows, columns)
    array = np.empty(shape, _TYPES[depth])
    _script("collect")(address(array))
    return array if array.size else None
