import ast
import sys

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


def test_a_python_that_is_too_new_hands_over_to_one_that_serves(calls, monkeypatch):
    versions = {sys.executable: "3.15", "python3.13": "odd", "python3.12": "3.12"}
    monkeypatch.setattr(run, "version_of", lambda command: versions.get(command[0], ""))
    monkeypatch.setattr(run, "PYTHON", run.ROOT / "absent")
    run.main(["read", "hand.jpg"])
    assert calls == [["python3.12", str(run.ROOT / "run.py"), "read", "hand.jpg"]]


def test_with_no_such_python_the_versions_and_their_source_are_named(monkeypatch):
    monkeypatch.setattr(run, "version_of", lambda _command: "3.15")
    with pytest.raises(SystemExit, match=r"(?s)from 3\.11 to 3\.14.*python\.org"):
        run.main([])


def test_nothing_is_compiled_and_the_heic_decoder_may_be_missing(tmp_path, monkeypatch, capsys):
    made = []
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "version_of", lambda _command: "")
    monkeypatch.setattr(run.subprocess, "call", lambda step, **_: made.append(" ".join(step)) or "heif" in made[-1])
    run.install_project("")
    assert "--clear" in made[0]
    assert all("--only-binary :all:" in step for step in made if "opencv" in step)
    assert (tmp_path / "installed-app").exists()
    assert "Going on without pi-heif" in capsys.readouterr().err


def test_an_old_python_can_read_the_launcher():
    tree = ast.parse((run.ROOT / "run.py").read_text("utf-8"), feature_version=(3, 6))
    annotations = [getattr(node, name, None) for node in ast.walk(tree) for name in ("annotation", "returns")]
    assert not [each for each in annotations if isinstance(each, ast.Subscript | ast.BinOp)]
