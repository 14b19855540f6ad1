"""The Python that the site ships, as byte code, which starts several times sooner than source."""

import hashlib
import io
import json
import subprocess
import zipfile
from fnmatch import fnmatch
from pathlib import Path

from companion.runtime.browser import proof
from tools.site.packages import KEPT, PACKAGES, ROOT, files_under, program

Files = dict[str, bytes]

# What needs a window, a server, a camera's driver, a thread or Pillow.
_NATIVE_ONLY = (
    "companion/fronts/*", "companion/__main__.py", "companion/runtime/threads.py",
    "companion/runtime/platforms/android/*", "companion/runtime/platforms/[dhs]*", "*.wav", "companion/look/icons.py",
    "companion/look/fonts.py", "companion/look/lettering.py", "companion/look/labels.py", "vision/table/annotate.py",
    "vision/capture/decoding.py", "vision/capture/heic.py", "vision/capture/webcam.py", "vision/capture/permission.py",
    "*.po", "*.png", "*.typed",
)  # fmt: skip
_CV2 = b"import sys, companion.runtime.browser.opencv as opencv; sys.modules[__name__] = opencv"
_UNUSED_STANDARD = (
    "_pydatetime.py", "_pyio.py", "_pyrepl/*", "bdb.py", "compileall.py", "configparser.py", "dbm/*", "difflib.py",
    "doctest.py", "email/*", "encodings/cp[!14]*", "encodings/iso*", "encodings/mac*", "ftplib.py", "html/*", "http/*",
    "imaplib.py", "mailbox.py", "modulefinder.py", "multiprocessing/*", "optparse.py", "pdb.py", "pickletools.py",
    "plistlib.py", "poplib.py", "profile.py", "pstats.py", "pydoc.py", "smtplib.py", "socketserver.py", "tarfile.py",
    "tomllib/*", "trace.py", "unittest/*", "urllib/request.py", "wave.py", "wsgiref/*", "xml/*", "xmlrpc/*",
)  # fmt: skip
_UNUSED_IN_WHEELS = (
    "*.dist-info/*", "*/tests/*", "*/_examples/*", "*_tests.*", "numpy/f2py/*", "numpy/fft/*",
    "numpy/lib/recfunctions.py", "numpy/linalg/lapack_lite.*", "numpy/polynomial/*", "numpy/testing/*",
)  # fmt: skip


def own_sources() -> Files:
    packages = {name: files_under(ROOT / name) for name in ("companion", "vision")}
    files = {f"{package}/{name}": data for package, found in packages.items() for name, data in found.items()}
    return _without(files, _NATIVE_ONLY) | {"cv2.py": _CV2}


def standard_library() -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(PACKAGES["pyodide"].folder() / "python_stdlib.zip") as given:
        sources = {name: given.read(name) for name in given.namelist()}
    with zipfile.ZipFile(file, "w") as made:  # not compressed, since it is gzipped whole for the journey
        for name, data in _compiled(_without(sources, _UNUSED_STANDARD)).items():
            made.writestr(zipfile.ZipInfo(name), data)
    return file.getvalue()


def core() -> bytes:
    """All that keeping score needs."""
    libraries = [name for name, package in PACKAGES.items() if package.is_wheel and name != "numpy"]
    return _archive(own_sources() | {name: data for library in libraries for name, data in _wheel(library).items()})


def numpy() -> bytes:
    return _archive(_wheel("numpy"))


def models() -> bytes:
    """What Python needs to know of the networks."""
    files = {"manifest.json": (ROOT / "models/manifest.json").read_bytes()}
    files[proof.KNOWN_OUTPUT] = json.dumps([round(float(value), 2) for value in proof.output_here()]).encode()
    return _archive({f"models/{name}": data for name, data in files.items()})


def _wheel(name: str) -> Files:
    kept = _without(PACKAGES[name].files(), _UNUSED_IN_WHEELS)
    return {name: data for name, data in kept.items() if name.endswith((".py", ".so"))}


def _without(files: Files, patterns: tuple[str, ...]) -> Files:
    return {name: data for name, data in files.items() if not any(fnmatch(name, pattern) for pattern in patterns)}


def _archive(sources: Files) -> bytes:
    """As worker/python.js unpacks it, with no copy."""
    files = _compiled(sources)
    return json.dumps([(name, len(data)) for name, data in files.items()]).encode() + b"\n" + b"".join(files.values())


def _compiled(files: Files) -> Files:
    folder = KEPT / f"byte-code-{PACKAGES['pyodide'].version}"
    folder.mkdir(parents=True, exist_ok=True)
    sources = {name: data for name, data in files.items() if name.endswith(".py")}
    paths = {name: folder / hashlib.sha256(name.encode() + data).hexdigest() for name, data in sources.items()}
    if wanted := [(name, sources[name].decode(), str(path)) for name, path in paths.items() if not path.exists()]:
        command = [program("node"), str(Path(__file__).with_name("compile.mjs")), str(PACKAGES["pyodide"].folder())]
        subprocess.run(command, input=json.dumps(wanted).encode(), check=True)
    others = {name: data for name, data in files.items() if name not in sources}
    return others | {f"{name}c": path.read_bytes() for name, path in paths.items()}
