"""The WebAssembly programs of others, and their scripts, by their names under parts/."""

import json
import re

from tools.site.packages import PACKAGES, BuildError

_ESCAPES = {"n": "\n", "r": "\r"}


def pyodide() -> dict[str, bytes]:
    folder = PACKAGES["pyodide"].folder()
    lock = json.loads((folder / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files = {name: (folder / name).read_bytes() for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")}
    return files | {"pyodide-lock.json": json.dumps(lock).encode()}


def opencv() -> dict[str, bytes]:
    """Its WebAssembly comes as a string in the script. As a file, a browser compiles it sooner and keeps the result."""
    script = (PACKAGES["@opencvjs/web"].folder() / "lib/opencv_js.js").read_bytes().decode()
    before, rest = _split(script, "return binaryDecode('")
    quoted, after = _split(rest, "')}function getBinarySync")
    binary = re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), quoted, flags=re.DOTALL)
    return {"opencv.js": f"{before}}}function getBinarySync{after}".encode(), "opencv.wasm": binary.encode("latin-1")}


def tensorflow() -> dict[str, bytes]:
    """Its two scripts as one, since the second needs the first. Each adds itself to the global `tf`."""
    core, kernels = (PACKAGES[f"@tensorflow/tfjs-{name}"].folder() / "dist" for name in ("core", "backend-wasm"))
    scripts = (core / "tf-core.es2017.min.js", kernels / "tf-backend-wasm.es2017.min.js")
    binary = kernels / "tfjs-backend-wasm-simd.wasm"
    return {"tfjs.js": b"\n".join(script.read_bytes() for script in scripts), binary.name: binary.read_bytes()}


def mozjpeg() -> dict[str, bytes]:
    folder = PACKAGES["@jsquash/jpeg"].folder()
    paths = [folder / f"codec/{way}/mozjpeg_{way}.{kind}" for way in ("enc", "dec") for kind in ("js", "wasm")]
    return {path.name: path.read_bytes() for path in paths} | {"mozjpeg_options.js": (folder / "meta.js").read_bytes()}


def _split(script: str, mark: str) -> tuple[str, str]:
    if script.count(mark) != 1:
        raise BuildError(f"A pinned script no longer has {mark!r} once; see tools/site/engines.py.")
    before, _, after = script.partition(mark)
    return before, after
