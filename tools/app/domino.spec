# PyInstaller's recipe. Build with `python -m tools.app.build`.
import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT = Path(SPECPATH).parents[1]
sys.path.insert(0, str(ROOT))
os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")

from companion import __version__

NAME, ICON = "Domino Companion", str(ROOT / "companion/look/pictures/icon.png")
CAMERA_USE = "The camera reads the dominoes on the table. No picture leaves this computer."

# Views and commands are imported by name. They are listed from their files, since importing some opens a window.
files = (path.relative_to(ROOT) for package in ("companion", "vision") for path in (ROOT / package).rglob("[!_]*.py"))
modules = [".".join(path.with_suffix("").parts) for path in files if not {"android", "browser"} & {*path.parts}]
kivy_providers = [
    "kivy.core.window.window_sdl2", "kivy.core.text.text_sdl2", "kivy.core.image.img_sdl2", "kivy.core.image.img_pil",
    "kivy.core.audio.audio_sdl2", "kivy.core.clipboard.clipboard_sdl2", "kivy.core.clipboard.clipboard_dummy",
    "kivy.core.clipboard.clipboard_winctypes", "kivy.core.clipboard.clipboard_xclip",
    "kivy.core.clipboard.clipboard_xsel",
]
model_files = (*ROOT.glob("models/*.onnx"), *ROOT.glob("models/LICENSE*"), ROOT / "models/manifest.json")
models = [(str(path), "vision/models") for path in model_files]
windows_libraries = []
if sys.platform == "win32":
    from kivy_deps import angle, glew, sdl2

    windows_libraries = [Tree(folder) for folder in (*sdl2.dep_bins, *glew.dep_bins, *angle.dep_bins)]

analysis = Analysis(
    [str(ROOT / "tools/app/main.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*modules, *kivy_providers, "pi_heif", *collect_submodules("uvicorn")],
    datas=[*collect_data_files("companion", excludes=["**/*.po"]), *models, (str(ROOT / "build/app/licences"), "licences")],
    hookspath=[str(ROOT / "tools/app/hooks")],
    excludes=[
        "tkinter", "pillow_heif", "docutils", "pygments", "setuptools", "pytest", "mypy", "torch", "jnius", "android",
    ],
)
if sys.platform == "linux":
    # The system's graphics drivers need the system's own copies of these, which may be newer.
    theirs = ("libstdc++.so", "libgcc_s.so", "libGL.so", "libEGL.so", "libX11.so", "libxcb.so")
    analysis.binaries = [entry for entry in analysis.binaries if not entry[0].startswith(theirs)]
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name=NAME, console=False, icon=ICON)
folder = COLLECT(program, analysis.binaries, analysis.datas, *windows_libraries, name=NAME)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=ICON,
        version=__version__,
        bundle_identifier="org.dominocompanion.companion",
        info_plist={
            "LSMinimumSystemVersion": "15.0",  # as OpenCV's wheel needs
            "NSCameraUsageDescription": CAMERA_USE,
            "NSLocalNetworkUsageDescription": "The phones at the table show the score, when you invite them.",
            "NSCameraUseContinuityCameraDeviceType": True,
        },
    )
