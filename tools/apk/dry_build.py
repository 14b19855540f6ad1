"""python -m tools.apk.dry_build: the build's own code, step by step, but for the downloads and the compilers.

Buildozer reads the spec as the workflow would have it, and sets up a stand-in SDK. The commands that it then gives go
through python-for-android's parsers, its order of recipes and its resolver, and what that picks goes to the host's pip.
"""

import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from tools.apk.build import ROOT, skip_release_candidates, stage
from tools.checks import require

_WORKFLOW = ROOT / ".github/workflows/android.yml"


def buildozer_commands(scratch: Path) -> list[list[str]]:
    """What buildozer would have python-for-android run."""
    from buildozer import Buildozer

    os.environ.update(re.findall(r'^ +(APP_\w+): "(.*)"$', _WORKFLOW.read_text(), re.MULTILINE))
    skip_release_candidates()
    builder, commands = Buildozer(), []
    sdkmanager, stand_in = scratch / "sdk/tools/bin/sdkmanager", Path(__file__).with_name("fake_sdkmanager.py")
    sdkmanager.parent.mkdir(parents=True)
    sdkmanager.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, str(stand_in)])} "$@"\n')
    sdkmanager.chmod(0o755)
    builder.config.set("app", "android.sdk_path", str(scratch / "sdk"))
    builder.config.set("buildozer", "build_dir", str(scratch / "build"))
    builder.user_bin_dir = str(scratch)
    builder.set_target("android")
    target = builder.target
    target._install_android_packages()
    require((scratch / f"sdk/platforms/android-{target.android_api}").exists(), "the SDK's platform is installed")

    name = builder.config.get("app", "package.name")
    distribution = Path(target.get_dist_dir(name))
    for made in ("gradlew", "src/main/res/values/strings.xml", f"build/outputs/apk/debug/{name}-debug.apk"):
        (distribution / made).parent.mkdir(parents=True, exist_ok=True)
        (distribution / made).touch()
    target._p4a = lambda command, **_options: commands.append([*command, *target.extra_p4a_args])
    target.compile_platform()
    builder.build_application()
    target.build_package()
    return commands


def parsed(command: list[str]) -> Any:
    """python-for-android's command line, which has read the command and has not carried it out."""
    os.environ["SKIP_PREREQUISITES_CHECK"] = "1"
    from pythonforandroid.toolchain import ToolchainCL

    sys.argv[1:] = [word for word in command if word != "--debug"]
    return type("Parser", (ToolchainCL,), {command[0]: lambda _self, _args: None})()


def check_pure_modules(create: Any) -> None:
    from pythonforandroid.archs import ArchAarch_64
    from pythonforandroid.build import process_python_modules
    from pythonforandroid.graph import get_recipe_order_and_bootstrap
    from pythonforandroid.recipe import Recipe

    context, requirements = create.ctx, create.args.requirements.split(",")
    context.ndk_api = create.ndk_api
    context.recipe_build_order, modules, _ = get_recipe_order_and_bootstrap(context, requirements)
    for_phone = ("--only-binary=:all:", "--python-version", Recipe.get_recipe("hostpython3", context).version)
    resolved = process_python_modules(context, modules, ArchAarch_64(context))
    # The resolver hides its own failure. It has worked if it finds what requests needs when that is not named.
    require(len(process_python_modules(context, ["requests"], ArchAarch_64(context))) > 1, "the resolver runs here")
    pinned = [f"{name}=={pin}" if (pin := os.environ.get(f"VERSION_{name}")) else name for name in resolved]
    with tempfile.TemporaryDirectory() as target:
        install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, *for_phone, *pinned]
        require(not subprocess.run(install).returncode, "the host's pip installs what the resolver picked")


def check_packaging(apk: Any, scratch: Path) -> None:
    import pythonforandroid

    script = shutil.copy(Path(pythonforandroid.__file__).parent / "bootstraps/common/build/build.py", scratch)
    distribution = {"bootstrap": apk.args.bootstrap, "hostpython": sys.executable, "ndk_api": apk.ndk_api}
    (scratch / "dist_info.json").write_text(json.dumps(distribution))
    options = runpy.run_path(str(script))["create_argument_parser"]().parse_args(apk.args.unknown_args)
    require((Path(options.private) / "main.py").exists(), "the package has its main.py")
    require("TTS_SERVICE" in options.extra_manifest_xml, "the manifest looks for a speech engine")
    ElementTree.fromstring(f'<manifest xmlns:android="android">{options.extra_manifest_xml}</manifest>')
    require(not any("INTERNET" in name for names in options.permissions for name in names), "it asks for no network")


def main() -> None:
    os.chdir(ROOT)
    stage()
    with tempfile.TemporaryDirectory() as scratch:
        create, apk, *_again = buildozer_commands(Path(scratch))
        check_pure_modules(parsed(create))
        check_packaging(parsed(apk), Path(scratch))


if __name__ == "__main__":
    main()
