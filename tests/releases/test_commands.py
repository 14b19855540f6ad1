"""Scripts that someone could have written from a release's docs/commands.md. They are never edited to suit a change."""

import json
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.scenes import ROOT, save, straight
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet

LINE = straight((1, 6), (6, 3), (4, 2))
RECORD = "players: North, South\nround\nNorth plays 6-6\nNorth plays 6-1\nround\nNorth holds nothing\nSouth holds 14\n"
READING = {"total": int, "sure": bool, "tiles": list, "doubts": list}
TILE = {"pips": list, "center": list, "corners": list, "confidence": int | float, "sure": bool}
EVENT = {"event": str, "at": str, "reason": str, "message": str}


def has(found, keys):
    return all(isinstance(found[key], kind) for key, kind in keys.items())


def photo_of(pieces, path):
    path.parent.mkdir(exist_ok=True)
    return save(path, FilmSet(Pinhole(800, 500, 70)).picture(pieces).image)


def test_0956a01_read(domino, tmp_path):
    photos = [photo_of(LINE, tmp_path / "line.jpg"), photo_of([], tmp_path / "bare.jpg"), tmp_path / "gone.jpg"]
    options = ["--set", 6, "--annotate", tmp_path / "outlined", "--lang", "es", "--json"]
    status, (line, bare, gone), _ = domino("read", *photos, *options)
    assert (status, line["photo"], line["total"], line["sure"]) == (2, str(photos[0]), 22, True)
    assert has(line, READING) and all(has(tile, TILE) for tile in line["tiles"])
    assert (bare["sure"], bare["doubts"][0]["kind"]) == (False, "no-tiles")
    assert has(bare["doubts"][0], {"tiles": list, "message": str}) and has(gone, {"photo": str, "error": str})
    assert len(list((tmp_path / "outlined").iterdir())) == 2


def test_0956a01_check(domino, tmp_path):
    photo = photo_of(LINE, tmp_path / "line.jpg")
    status, (result,), _ = domino("check", photo, "--rules", "color-dot", "--set", 9, "--json")
    assert has(result, READING | {"message": str}) and has(result["faults"][0], {"tiles": list, "message": str})
    assert (status, result["verdict"], result["faults"][0]["kind"]) == (0, "illegal", "mismatch")
    assert (sorted(result["chain"]), result["loose"], sorted(result["open_ends"])) == ([0, 1, 2], [], [1, 2])


def test_0956a01_watch(domino, tmp_path):
    for number, count in enumerate((1, 2, 3, 2, 0), 8):
        photo_of(LINE[:count], tmp_path / "game" / f"{number}.jpg")
    status, events, _ = domino("watch", tmp_path / "game", "--rules", "color-dot", "--set", 6, "--json")
    assert status == 0 and all(has(event, EVENT | {"open_ends": list}) for event in events)
    assert [(each["at"], each["event"], sorted(each.get("tile", [])), each.get("verdict")) for each in events] == [
        ("8.jpg", "play", [1, 6], "legal"),
        ("9.jpg", "play", [3, 6], "legal"),
        ("10.jpg", "play", [2, 4], "illegal"),
        ("11.jpg", "removed", [2, 4], None),
        ("12.jpg", "cleared", [], None),
    ]


def test_replay(domino, tmp_path):
    (record := tmp_path / "match.txt").write_text(RECORD)
    status, (match,), _ = domino("replay", record, "--json")
    unfinished, played = match["rounds"]
    assert (status, match["totals"], match["over"], match["winners"]) == (0, {"North": 0, "South": 14}, False, [])
    assert (unfinished["ended"], played["ended"], played["winners"]) == (None, "out", ["North"])
    assert has(played, {"points": dict, "pending": dict, "scored": bool, "counts": bool, "message": str})
    (fault,) = match["faults"]
    assert (fault["line"], fault["kind"], fault["player"]) == (4, "out-of-turn", "North")
    assert has(fault, {"message": str, "proof": list})
    record.write_text(RECORD + "nonsense")
    status, (error,), _ = domino("replay", record, "--json")
    assert (status, error["record"], error["line"]) == (2, str(record), 8) and error["error"]
    assert match["players"] == played["players"] == ["North", "South"]  # since b428c56


def test_b428c56_serve(tmp_path):
    command = [sys.executable, "-m", "companion", "serve", "--host", "127.0.0.1", "--port", "0", "--json"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            first = json.loads(server.stdout.readline())
            address, _, key = first["url"].partition("/?")
            assert first["url"] in first["urls"] and key.startswith("key=")

            def post(query, body):
                return build_opener(ProxyHandler({})).open(f"{address}/api/read?{query}", body, timeout=60)

            photo = photo_of(LINE, tmp_path / "line.jpg").read_bytes()
            reading = json.load(post(key, photo))
            assert has(reading, READING) and (reading["total"], "photo" in reading) == (22, False)
            for query, body, statuses in ((key, b"no picture", [400]), ("", b"", [401, 403])):
                with pytest.raises(HTTPError) as refusal:
                    post(query, body)
                assert refusal.value.code in statuses
        finally:
            server.terminate()
