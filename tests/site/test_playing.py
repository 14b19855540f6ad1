"""The site at the table, with its server stopped."""

import io

import pytest
from PIL import Image

from tests.scenes import hand_picture, straight
from tests.site.playing import assert_reads_as_the_command_does, play_a_match_from_photos
from tools.site.trials.scenes import jpeg, start_match, write_film
from tools.site.trials.webkit import webkit
from vision.synthetic.filming.films import Film
from vision.synthetic.filming.screenplay import Beat
from vision.synthetic.laying.endings import with_mismatch
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet

pytestmark = pytest.mark.site
STAGE = FilmSet(Pinhole(960, 640, 54, 30))
LINE = straight((1, 6), (6, 6), (6, 3), (3, 2))
DEVICE = """
window.device = { said: [], rung: 0, awake: 0, persisted: 0 };
speechSynthesis.speak = ({ text }) => text && device.said.push(text);
navigator.vibrate = () => device.rung++;
navigator.wakeLock.request = async () => (device.awake++, { released: false, release: () => device.awake-- });
navigator.storage.persist = () => device.persisted++;
"""


def test_a_whole_match_from_photos_is_spoken_shared_and_kept(visit):
    phone = visit()
    phone.browser.add_init_script(DEVICE)
    play_a_match_from_photos(phone.open())
    device = phone.ask("device")
    assert (device["awake"], device["persisted"], "Player 2 wins" in device["said"][-1]) == (1, 1, True)

    phone.tap("Share", "Share a picture")
    with phone.page.expect_download() as saved:
        phone.tap("Save")
    with Image.open(saved.value.path()) as poster:
        assert (poster.width, len(poster.getcolors(10**6)) > 50) == (1080, True)

    phone.open().tap("Back", "History")
    phone.sees("Player 2")
    phone.tap("Back", "Settings", "Español")
    phone.sees("Ajustes")


def test_a_dispute_is_settled_from_a_photo_and_the_demo_needs_no_camera(visit):
    phone = visit().open()
    phone.tap("Check the table")
    phone.choose("From a file", jpeg(STAGE.picture(with_mismatch(LINE)).image))
    phone.sees("Illegal")
    phone.sees("The 3-2 is the wrong way round.")
    phone.wait_for("player.hasPhoto()")

    phone.tap("Back", "Try the demo table", "Color Dot", "End round")
    phone.is_at("Review")
    phone.tap("Accept")
    assert sum(phone.totals) > 0
    phone.tap("Referee")
    phone.sees("Open ends")


def test_the_camera_counts_by_itself_and_the_referee_calls_a_foul(visit, tmp_path):
    film = write_film(tmp_path / "camera.y4m", [hand_picture()], 5)
    phone = visit(film)
    phone.browser.add_init_script(DEVICE)
    phone.open().tap("Just count")
    phone.is_at("JustCount")
    assert "26" in phone.text.split()

    foul = with_mismatch(LINE)
    beats = [Beat("play", tuple(LINE[:3])), Beat("play", tuple(foul), reach=(foul[-1].x, foul[-1].y))]
    write_film(film, (frame.image for frame in Film(beats, STAGE, rate=5, rest=5).frames()), 5)
    phone.tap("Back")
    start_match(phone)
    phone.tap("Referee")
    phone.sees("Foul!")
    assert phone.wait_for("device.rung")


def turned_by_its_tag(image):
    file, tags = io.BytesIO(), Image.Exif()
    tags[0x0112] = 6
    Image.fromarray(image[..., ::-1]).rotate(90, expand=True).resize((3024, 4032)).save(file, "JPEG", exif=tags)
    return file.getvalue()


def saved_as(kind, image):
    Image.fromarray(image[..., ::-1]).save(file := io.BytesIO(), kind)
    return file.getvalue()


def test_photos_are_read_as_the_command_reads_them(reader, detector):
    for photo in (turned_by_its_tag(hand_picture()), saved_as("PNG", hand_picture()), saved_as("WEBP", hand_picture())):
        assert_reads_as_the_command_does(reader, detector, photo)


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (lambda: b"", "empty"),
        (lambda: b"Dear diary", "not a picture"),
        (lambda: jpeg(hand_picture())[:-2000], "damaged"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(99), "HEIC"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(reader, file, words):
    assert words in reader.read(file())["error"]


def test_webkit_plays_the_same_match_and_reads_the_same(server, detector):
    with webkit() as phone:
        phone.install(server)
        play_a_match_from_photos(phone)
        assert_reads_as_the_command_does(phone, detector, turned_by_its_tag(hand_picture()))
        phone.leave_by("location.reload()")
        phone.has_totals(0, 52)
        phone.tap("Undo")
        phone.has_totals(19, 0)


def test_check_this_phone_tries_everything(visit, tmp_path):
    phone = visit(write_film(tmp_path / "camera.y4m", [hand_picture()], 5))
    phone.browser.add_init_script(DEVICE)
    phone.open().tap("Settings", "Check this phone", "Yes")
    for finding in ("Storage: good", "A known photo: good", " ms)", "The screen stays on: good", " × ", "Sound: good"):
        phone.sees(finding)
    phone.wait_for("!document.body.innerText.includes('no answer yet')")
    assert phone.ask("device.said") == ["This is the voice of the referee."]
