import pytest

import run


@pytest.fixture
def calls(monkeypatch):
    made = []
    monkeypatch.setattr(run, "is_loadable", lambda library: library != "libGL.so.1")
    monkeypatch.setattr(run.shutil, "which", lambda name: name == "apt-get")
    monkeypatch.setattr(run.subprocess, "call", lambda command, **_: made.append(command) or 0)
    return made


def test_root_gets_a_missing_library_installed(calls, monkeypatch):
    monkeypatch.setattr(run.os, "geteuid", lambda: 0, raising=False)
    run.install_system_packages()
    assert calls[-1] == ["apt-get", "install", "-y", "--no-install-recommends", "libgl1"]


def test_anyone_else_gets_the_exact_command(calls, monkeypatch):
    monkeypatch.setattr(run.os, "geteuid", lambda: 1000, raising=False)
    with pytest.raises(SystemExit, match="sudo apt-get install -y --no-install-recommends libgl1"):
        run.install_system_packages()
    assert calls == []
