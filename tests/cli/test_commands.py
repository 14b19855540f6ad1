import json
import queue
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from companion.files import write_new
from tests.scenes import HAND, ROOT, hand_picture, keys, save, straight, write_video
from tests.streams import MjpegCamera
from vision.capture.sources import Frame
from vision.synthetic.laying.endings import random_ending, seat_camera, with_mismatch
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet

STAGE = FilmSet(Pinhole(800, 450, 50, 20))
LINE = straight((1, 6), (6, 6), (6, 3), (3, 2))
DOMINO = [sys.executable, "-m", "companion"]


def test_read_reports_a_bad_file_and_reads_the_others(domino, tmp_path):
    status, (bad, good), _ = domino(
        "read", tmp_path / "gone.jpg", save(tmp_path / "hand.jpg", hand_picture()), "--json"
    )
    assert (status, bad) == (2, {"photo": str(tmp_path / "gone.jpg"), "error": "there is no such file"})
    assert (good["total"], good["sure"], keys(tile["pips"] for tile in good["tiles"])) == (26, True, keys(HAND))
    assert set(good["tiles"][0]) == {"pips", "center", "corners", "confidence", "sure"}


def test_annotate_never_overwrites_the_photo(domino, tmp_path):
    before = (photo := save(tmp_path / "hand.jpg", hand_picture())).read_bytes()
    status, text, _ = domino("read", photo, "--annotate", tmp_path)
    assert (status, "total 26" in text, photo.read_bytes(), (tmp_path / "hand-2.jpg").exists()) == (
        0,
        True,
        before,
        True,
    )


def test_check_gives_the_chain_and_its_faults(domino, tmp_path):
    photos = [
        save(tmp_path / f"{n}.png", STAGE.picture(line).image) for n, line in enumerate([LINE, with_mismatch(LINE), []])
    ]
    status, (legal, illegal, empty), _ = domino("check", *photos, "--json")
    assert (status, legal["verdict"], sorted(legal["open_ends"]), empty["verdict"]) == (0, "legal", [1, 2], "empty")
    (fault,) = illegal["faults"]
    assert (fault["kind"], keys(illegal["tiles"][i]["pips"] for i in fault["tiles"])) == ("mismatch", [(2, 3), (3, 6)])
    assert " pegado a un " in domino("check", photos[1], "--lang", "es")[1]


def test_unknown_rules_are_named(domino):
    status, _, error = domino("check", "any.jpg", "--rules", "chess")
    assert (status, "chess" in error, "color-dot" in error) == (2, True, True)


def test_replay_prints_scores_or_the_line_at_fault(domino, tmp_path):
    (record := tmp_path / "match.txt").write_text("players: N, S\nN holds nothing\nS holds 6-5")
    assert domino("replay", record, "--json")[1][0]["totals"] == {"N": 0, "S": 11}
    assert "Total: N 0, S 11" in domino("replay", record)[1]
    record.write_text("players: N, S\nN dances")
    status, _, error = domino("replay", record)
    assert (status, "line 2" in error) == (2, True)


def test_replay_calls_a_caribbean_round_a_mano(domino, tmp_path):
    (record := tmp_path / "match.txt").write_text("rules: dominican\nplayers: A, B, C, D\nA scores 30")
    assert domino("replay", record, "--lang", "es")[1].startswith("Mano 1: La mano es para")


def test_watch_takes_a_folder_in_natural_order(domino, tmp_path):
    for name, count in (("2.jpg", 2), ("10.jpg", 3), ("11.JPG", 2)):
        save(tmp_path / name, STAGE.picture(LINE[:count]).image)
    _, events, _ = domino("watch", tmp_path, "--json")
    assert [(event["event"], event["at"]) for event in events] == [("play", "2.jpg")] * 2 + [
        ("play", "10.jpg"),
        ("removed", "11.JPG"),
    ]


def test_a_damaged_video_gives_its_moves_and_then_an_error(domino, tmp_path):
    images = [STAGE.picture(LINE[:count]).image for count in (1, 2, 3, 4)]
    video = write_video(tmp_path / "game.avi", (Frame(image, 0) for image in images for _ in range(15)))
    status, events, _ = domino("watch", video, "--json")
    assert (status, [int(event["at"]) for event in events]) == (0, [0, 1, 2, 3])
    video.write_bytes(video.read_bytes()[: video.stat().st_size * 45 // 100])
    status, events, error = domino("watch", video, "--json")
    assert (status, len(events), "damaged" in error) == (2, 2, True)


@pytest.mark.parametrize(
    ("source", "words"), [("99", "No camera"), ("nowhere.mp4", "no such file"), ("ftp://127.0.0.1/", "starts with")]
)
def test_watch_says_why_it_cannot(domino, source, words):
    status, _, error = domino("watch", source)
    assert (status, words in error) == (2, True)


@pytest.mark.parametrize("failure", ["stalled", "gone"])
def test_a_failed_stream_is_reported_and_rejoined_with_the_round_intact(failure):
    lines = queue.Queue()
    with (
        closing(MjpegCamera(STAGE.picture(LINE[:2]).image)) as camera,
        subprocess.Popen([*DOMINO, "watch", camera.url, "--json"], stdout=subprocess.PIPE, cwd=ROOT) as watch,
    ):
        threading.Thread(target=lambda: [lines.put(json.loads(line)) for line in watch.stdout], daemon=True).start()
        try:
            assert [lines.get(timeout=60)["event"] for _ in range(2)] == ["play", "play"]
            camera.state = failure
            assert lines.get(timeout=60)["reason"] == "source-lost"
            camera.show(STAGE.picture(LINE[:3]).image)
            camera.state = "sending"
            back, play = lines.get(timeout=60), lines.get(timeout=60)
            assert (back["reason"], play["tile"], sorted(play["open_ends"])) == ("source-back", [6, 3], [1, 3])
        finally:
            watch.kill()


def test_kivy_does_not_take_over_the_command_line():
    done = subprocess.run([*DOMINO, "--help"], capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, "replay" in done.stdout, done.stderr) == (0, True, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_full_disk_under_the_output_is_one_clear_line(tmp_path, options):
    (tmp_path / "match.txt").write_text("players: A, B\nround\nA holds 0\nB holds 14\n")
    command = [sys.executable, "-m", "companion", "replay", tmp_path / "match.txt", *options]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "domino: The result could not be written: No space left on device.\n")


def test_a_picture_that_cannot_be_written_whole_is_not_left_behind(tmp_path, monkeypatch):
    def write_half(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(OSError):
        write_new(tmp_path / "hand.jpg", b"whole")
    assert list(tmp_path.iterdir()) == []


@pytest.fixture(scope="module")
def table_photo(tmp_path_factory):
    """From Beto's seat. Carla has gone out."""
    ending = random_ending(1, 4, went_out=2)
    image = FilmSet(seat_camera(1, 4)).picture(ending.pieces).image
    hands = {name: keys(held) for name, held in zip(("Ana", "Beto", "Carla", "Dani"), ending.hands, strict=True)}
    return save(tmp_path_factory.mktemp("count") / "table.jpg", image), hands


def test_count_gives_each_hand_and_its_points_and_stores_nothing(domino, table_photo, tmp_path):
    photo, hands = table_photo
    options = ("--rules", "color-dot", "--players", "Ana, Beto,Carla,Dani", "--from", "beto")
    status, (result,), _ = domino("count", photo, *options, "--json")
    assert (status, result["sure"], result["questions"], result["out"]) == (0, True, [], "Carla")
    assert {name: keys(held) for name, held in result["hands"].items()} == hands
    assert result["points"] == {name: sum(map(sum, held)) for name, held in hands.items()}
    assert "Carla: Went out" in domino("count", photo, *options)[1] and not (tmp_path / "home").exists()


def test_count_asks_about_a_player_who_is_not_in_the_photo(domino, table_photo):
    _, (result,), _ = domino("count", table_photo[0], "--players", "A,B,C,D,E", "--json")
    assert not result["sure"] and all(each["kind"] and each["message"] for each in result["questions"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--players", "Ana,Beto", "--from", "Zoe"), "Zoe is not one of the players"),
        (("--players", "Ana,ana"), "ana"),
        (("--players", "Ana,Beto", "--rules", "partners"), "4"),
        (("--players", "Ana,Beto", "--rules", "poker"), "poker"),
    ],
)
def test_count_refuses_players_or_rules_that_cannot_be(domino, table_photo, options, cause):
    status, out, err = domino("count", table_photo[0], *options)
    assert (status, out) == (2, "") and cause.casefold() in err.casefold()


def test_count_names_a_photo_that_cannot_be_read(domino):
    status, (result,), _ = domino("count", "nowhere.jpg", "--players", "Ana,Beto", "--json")
    assert (status, result["error"]) == (2, "there is no such file")
