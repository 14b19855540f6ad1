"""In place of PyInstaller's own hook, which opens a window to see which of Kivy's providers work."""

import sysconfig
from pathlib import Path

_PACKAGES = Path(sysconfig.get_path("platlib"))
_NOT_NEEDED = {"core", "garden", "tests", "tools", "uix"}  # but for those that the app or the recipe names

datas = [(str(_PACKAGES / "kivy" / name), f"kivy_install/{name}") for name in ("data", "modules")]
# Its compiled modules import one another and the rest, which no analysis can see.
hiddenimports = [
    ".".join((*path.parent.parts, path.name.partition(".")[0])).removesuffix(".__init__")
    for path in (path.relative_to(_PACKAGES) for path in (_PACKAGES / "kivy").rglob("*"))
    if path.suffix in (".so", ".pyd") or (path.suffix == ".py" and path.parts[1] not in _NOT_NEEDED)
]
