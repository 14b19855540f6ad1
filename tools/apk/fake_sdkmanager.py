"""Stands in for Android's sdkmanager: it knows packages by their exact names, and asks once about the licence."""

import sys
from pathlib import Path

PACKAGES = ("platform-tools", "platforms;android-34", "build-tools;36.0.0", "build-tools;37.0.0-rc1")


def main(root_option: str, wanted: str, *_proxy_options: str) -> int:
    root = Path(root_option.removeprefix("--sdk_root="))
    if wanted.startswith("--"):
        print(*(f"  {package} | 1 | A package" for package in PACKAGES), sep="\n")
        return 0
    if wanted not in PACKAGES:
        print(f"Warning: Failed to find package '{wanted}'")
        return 1
    if not (root / "licenses").exists():
        if not sys.stdin.isatty() or input("Accept? (y/N): ") != "y":
            print("Skipping following packages as the license is not accepted")
            return 0
        (root / "licenses").mkdir()
    folder = root / wanted.replace(";", "/")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "aidl").write_text("#!/bin/sh\nexit 1\n")  # as the real one does when given no file
    (folder / "aidl").chmod(0o755)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
