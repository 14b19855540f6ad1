"""Writes the site's files as site/builds.js reads them."""

import gzip
import hashlib
import json
import shutil
from pathlib import Path

from companion.fronts.web.files import MEDIA_TYPES
from tools.site.packages import KEPT, BuildError
from tools.site.python import Files

Stages = dict[str, Files]

_PIECE_BYTES = 500_000  # the most that is fetched again, for each file in hand, after a connection is cut
_TYPES = MEDIA_TYPES | {
    ".mjs": "text/javascript", ".wasm": "application/wasm", ".json": "application/json",
    ".txt": "text/plain; charset=utf-8",
}  # fmt: skip
_POLICY = "default-src 'self' blob: 'unsafe-eval'"  # OpenCV.js makes its bindings with `new Function`
_HEAD = f"""<meta name="build" content="{{build}}" />
    <meta http-equiv="Content-Security-Policy" content="{_POLICY}" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon-180.png" />
    <link rel="license" href="licences.txt" />
    <script defer src="needs.js"></script>"""


def write(stages: Stages, folder: Path) -> dict[str, int]:
    """Gives the bytes to fetch for each stage. The same files always make the same build."""
    if folder.exists() and any(folder.iterdir()) and not (folder / "build.json").exists():
        raise BuildError(f"{folder} holds something other than a site, and is left as it is.")
    build = _hash("".join(name + _hash(data) for files in stages.values() for name, data in files.items()).encode())
    index = stages["page"]["index.html"].replace(b"<!-- head -->", _HEAD.format(build=build).encode())
    stages = stages | {"page": stages["page"] | {"index.html": index}}
    pieces = {name: _in_pieces(data) for files in stages.values() for name, data in files.items()}

    def listed(name: str) -> dict[str, object]:
        described = [{"hash": _hash(piece), "bytes": len(piece)} for piece in pieces[name]]
        return {"name": name, "type": _TYPES.get(Path(name).suffix, "application/octet-stream"), "pieces": described}

    listing = {"id": build, "policy": _POLICY, "stages": {stage: list(map(listed, stages[stage])) for stage in stages}}
    published = {"build.json": json.dumps(listing).encode()} | stages["page"]
    published |= {f"pieces/{_hash(piece)}.bin": piece for file in pieces.values() for piece in file}
    shutil.rmtree(folder, ignore_errors=True)
    for name, data in published.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return {stage: sum(len(piece) for name in files for piece in pieces[name]) for stage, files in stages.items()}


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _in_pieces(data: bytes) -> list[bytes]:
    kept = KEPT / "gzipped" / _hash(data)
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.with_suffix(".partial").write_bytes(gzip.compress(data, 9, mtime=0))
        kept.with_suffix(".partial").replace(kept)
    packed = kept.read_bytes()
    return [packed[start : start + _PIECE_BYTES] for start in range(0, len(packed), _PIECE_BYTES)]
