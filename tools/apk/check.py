"""python -m tools.apk.check [PHOTO...]: rehearses the build, and runs what it would package in an Android-like Python.

Needs the `android` extra and npm. The photos are read there and under onnxruntime, and must give the same tiles.
"""

import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from companion import __version__
from tools.apk.build import ROOT, STAGE, stage
from tools.checks import require

_WORK = ROOT / "build/android-check"
_DECLARATIONS = "@nativescript/types-android@9.1.1"
_DECLARATIONS_FILE = "package/lib/android/android-platform-21-37-merged.d.ts"
# The wheels that stand in for the recipes. filetype comes with Kivy's recipe.
_WHEELS = {"kivy": "kivy=={}", "numpy": "numpy=={}", "opencv": "opencv-python-headless=={}.88", "Pillow": "pillow=={}"}
_HELPERS = {
    "activity": ["bind"],
    "permissions": ["check_permission", "request_permissions"],
    "runnable": ["run_on_ui_thread"],
}


def check_requirements(spec: Any) -> list[str]:
    """Returns the wheels that stand for them on this machine."""
    import pythonforandroid
    from pythonforandroid.build import Context
    from pythonforandroid.graph import get_recipe_order_and_bootstrap
    from pythonforandroid.recipe import Recipe

    require(
        spec.get("app", "p4a.branch") == f"v{pythonforandroid.__version__}", "the spec pins this python-for-android"
    )
    pins = {name: pin for name, _, pin in (each.partition("==") for each in spec.getlist("app", "requirements"))}
    context = Context()
    context.setup_dirs(str(_WORK / "p4a"))
    without_recipe = pins.keys() - set(Recipe.list_recipes(context))
    require(all(pins[name] for name in without_recipe), "each pure requirement is pinned")
    check_nothing_is_compiled([f"{name}=={pins[name]}" for name in without_recipe], pins["hostpython3"])
    for name in pins.keys() - without_recipe:
        require((Recipe.get_recipe(name, context).version or "") == pins[name], f"{name}'s recipe builds {pins[name]}")
    _, pure, bootstrap = get_recipe_order_and_bootstrap(context, list(pins))
    require(bootstrap.name == spec.get("app", "p4a.bootstrap") and "filetype" in pure, "the recipes fit together")
    helpers = Path(pythonforandroid.__file__).parent / "recipes/android/src/android"
    for module, names in _HELPERS.items():
        defined = re.findall(r"^def (\w+)", (helpers / f"{module}.py").read_text(), re.MULTILINE)
        require(set(names) <= set(defined), f"android.{module} has {names}")
    wheels = [wheel.format(pins[name].lstrip("v")) for name, wheel in _WHEELS.items()]
    return [*wheels, *(f"{name}=={pins[name]}" for name in without_recipe), "filetype"]


def check_nothing_is_compiled(requirements: list[str], python: str) -> None:
    """What has no recipe is installed by the host's pip, which prefers a wheel that is compiled for the host."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["-q", "--no-deps", "--only-binary=:all:", "--python-version", python, "--dest", folder]
        subprocess.run([sys.executable, "-m", "pip", "download", *options, *requirements], check=True)
        compiled = [wheel.name for wheel in Path(folder).iterdir() if not wheel.name.endswith("-none-any.whl")]
    require(not compiled, f"each requirement without a recipe is pure Python: {compiled}")


def packaged_tree(builder: Any) -> Path:
    """The files that buildozer itself picks, with only bytecode left of the Python ones."""
    builder.targetname = "android"
    with redirect_stdout(io.StringIO()):
        builder._copy_application_sources()
    tree = Path(builder.app_dir)
    staged, picked = ({p.relative_to(top) for p in top.rglob("*") if p.is_file()} for top in (STAGE, tree))
    require(staged == picked, f"buildozer packages every staged file: {staged - picked}")
    require(builder.get_version() == __version__, "the package has the project's version")
    subprocess.run([sys.executable, "-OO", "-m", "compileall", "-q", "-b", tree], check=True)
    for source in tree.rglob("*.py"):
        source.unlink()
    return tree


def android_like_python(wheels: list[str]) -> Path:
    python = _WORK / "venv/bin/python"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", _WORK / "venv"], check=True)
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-deps", *wheels], check=True)
    return python


def declarations() -> Path:
    path = _WORK / "android.d.ts"
    if not path.exists():
        name = subprocess.check_output(["npm", "pack", "--silent", _DECLARATIONS], cwd=_WORK, text=True).strip()
        with tarfile.open(_WORK / name) as archive:
            member = archive.extractfile(_DECLARATIONS_FILE)
            path.write_bytes(member.read() if member else b"")
    return path


def build_without_compiling() -> None:
    """In a process of its own, since both tools keep their state in globals and in the environment."""
    command = [sys.executable, "-m", "tools.apk.dry_build"]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    require(not done.returncode, f"the build gets as far as the compilers:\n{done.stdout[-3000:]}")


def main(photos: list[str]) -> None:
    from buildozer import Buildozer

    photos = [str(Path(photo).resolve()) for photo in photos]
    os.chdir(ROOT)
    _WORK.mkdir(parents=True, exist_ok=True)
    build_without_compiling()
    stage()
    builder = Buildozer()
    python, tree = android_like_python(check_requirements(builder.config)), packaged_tree(builder)
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(ROOT / "tools", Path(home) / "harness/tools")
        settings = {
            "ANDROID_PRIVATE": home,
            "PYTHONPATH": f"{home}/harness",
            "SDL_VIDEODRIVER": "offscreen",
            "HOME": home,
        }

        def on_phone(*arguments: str | Path) -> str:
            command = [python, "-OO", "-m", "tools.apk.rehearsal", *arguments]
            return subprocess.check_output(command, cwd=tree, env=settings, text=True)

        on_phone("start", declarations())
        print(on_phone("play", declarations(), ROOT / "companion/runtime/platforms/android"), end="")
        here = subprocess.check_output([sys.executable, "-m", "tools.apk.rehearsal", "tiles", *photos], text=True)
        differing = set(on_phone("tiles", *photos).splitlines()) ^ set(here.splitlines())
        require(not differing, f"both runtimes read the same tiles: {differing}")
    print(f"The packaged tree starts and scores a picture; {len(photos)} photos read as under onnxruntime.")


if __name__ == "__main__":
    main(sys.argv[1:])
