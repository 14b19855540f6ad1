"""Gathers the site's files, in the stages that they are loaded in."""

import io
import json

from PIL import Image

from companion.fronts.web.files import PAGE, page_files
from companion.look import PICTURES
from companion.look.palettes import DARK
from tools.site import engines, networks, python
from tools.site.build import Stages
from tools.site.packages import ROOT, files_under, licences
from tools.site.python import Files

_ICON_SIDES = (180, 192, 512)  # the first is Apple's


def gather() -> Stages:
    def parts(files: Files) -> Files:
        return {f"parts/{name}": data for name, data in files.items()}

    page = page_files() | files_under(PAGE.parent / "site") | _icons()
    page |= {"manifest.json": _manifest(), "licences.txt": licences().encode()}
    core = engines.pyodide() | {"python_stdlib.zip": python.standard_library(), "core.files": python.core()}
    vision = engines.opencv() | engines.tensorflow() | engines.mozjpeg()
    vision |= networks.files(sorted((ROOT / "models").glob("*.onnx")))
    vision |= {"numpy.files": python.numpy(), "models.files": python.models()}
    return {"page": page, "core": parts(core), "vision": parts(vision)}


def _icons() -> Files:
    with Image.open(PICTURES / "icon.png") as icon:
        opaque = Image.alpha_composite(Image.new("RGBA", icon.size, DARK.card), icon.convert("RGBA")).convert("RGB")
    files = {side: io.BytesIO() for side in _ICON_SIDES}
    for side, file in files.items():
        opaque.resize((side, side), Image.Resampling.LANCZOS).save(file, "PNG")
    return {f"icon-{side}.png": file.getvalue() for side, file in files.items()}


def _manifest() -> bytes:
    manifest = {
        "name": "Domino Companion",
        "short_name": "Domino",
        "start_url": "./",
        "display": "standalone",
        "background_color": DARK.background,
        "theme_color": DARK.background,
        "icons": [{"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"} for side in _ICON_SIDES],
    }
    return json.dumps(manifest, indent=1).encode()
