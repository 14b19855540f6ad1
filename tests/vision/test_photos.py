import os
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import Image

from tests.scenes import HAND, hand_picture, keys, save
from vision.capture import heic
from vision.capture.photo import LARGEST_LOOK, PhotoError
from vision.capture.photos import load_photo, pixels_in
from vision.synthetic.laying.arrangements import scatter
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet

TURNS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_90",
    7: "TRANSVERSE",
    8: "ROTATE_270",
}


@pytest.fixture(scope="module")
def picture():
    return Image.fromarray(hand_picture()[..., ::-1])


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif"])
@pytest.mark.parametrize("orientation", TURNS)
def test_the_exif_tag_turns_a_picture_upright(picture, orientation, suffix, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture.transpose(Image.Transpose[TURNS[orientation]]).save(path := tmp_path / f"hand.{suffix}", exif=exif)
    photo = load_photo(path)
    assert photo.size == picture.size
    assert np.abs(photo.image[..., ::-1] - np.asarray(picture, int)).mean() < 5


def exif_of_a_sideways_photo(*more_tags):
    """Each further tag is its number, its type, its count and its value."""
    tags = [*more_tags, (0x0112, 3, 1, 6)]
    directory = b"".join(struct.pack("<HHII", *tag) for tag in tags)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + directory + bytes(4)


def test_a_picture_that_is_reduced_is_also_turned_upright(tmp_path):
    stored = Image.new("L", (2 * LARGEST_LOOK, 100))
    stored.paste(255, (0, 0, LARGEST_LOOK, 100))
    stored.save(path := tmp_path / "long.png", exif=exif_of_a_sideways_photo())
    photo = load_photo(path)
    assert (photo.size, photo.image.shape) == ((100, 2 * LARGEST_LOOK), (LARGEST_LOOK, 50, 3))
    assert (photo.image[0].min(), photo.image[-1].max()) == (255, 0)


def test_a_picture_is_turned_upright_though_another_tag_is_damaged(picture, tmp_path):
    width_as_text = (0x0100, 2, 2, ord("x"))
    picture.save(path := tmp_path / "hand.jpg", exif=exif_of_a_sideways_photo(width_as_text))
    assert load_photo(path).size == picture.size[::-1]


@pytest.mark.parametrize(
    ("name", "mode", "kind"),
    [
        ("MANO de Iñaki.JPG", "RGB", "JPEG"),
        ("grey.jpg", "L", "JPEG"),
        ("print.jpg", "CMYK", "JPEG"),
        ("really-png.jpg", "RGBA", "PNG"),
        ("palette.png", "P", "PNG"),
        ("no-extension", "RGB", "WEBP"),
        ("hand.bmp", "RGB", "BMP"),
        ("deep.png", "I;16", "PNG"),
        ("hand.heic", "RGB", "HEIF"),
    ],
)
def test_every_form_of_a_file_gives_the_same_tiles(detector, picture, name, mode, kind, tmp_path):
    if kind == "HEIF":
        pytest.importorskip("pillow_heif").register_heif_opener()
    if mode == "I;16":
        picture = Image.fromarray(np.asarray(picture.convert("L")).astype(np.uint16) * 257)
    else:
        picture = picture.quantize() if mode == "P" else picture.convert(mode)
    picture.save(tmp_path / name, kind)
    assert keys(detector.read_photo(tmp_path / name).tiles) == keys(HAND)


def test_small_tiles_in_a_large_photo_are_read_in_its_own_pixels(detector, tmp_path):
    pieces = scatter(np.random.default_rng(0), HAND, (8, 5), 4, clearance=0.2)
    drawn = FilmSet(Pinhole(3800, 2800, 64, distance=70)).picture(pieces)
    reading = detector.read_photo(save(tmp_path / "far.jpg", drawn.image))
    assert (keys(reading.tiles), reading.size, reading.sure) == (keys(HAND), (3800, 2800), True)
    for face in drawn.faces:
        tile = next(tile for tile in reading.tiles if keys([tile]) == keys([face.piece]))
        assert np.linalg.norm(face.corners.mean(0) - tile.center) < 5
        if not tile.is_double:
            wanted = face.corners if tile.pips == face.piece.pips else np.roll(face.corners, 2, 0)
            assert np.abs(wanted - tile.outline).max() < 8


def png_header(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", b"")
    )


@pytest.mark.parametrize(
    ("data", "kind", "words"),
    [
        (b"", "empty", "empty"),
        (b"6-3 5-5", "not-a-picture", "not a picture"),
        (png_header(20000, 20000), "too-large", "400 megapixels"),
        (png_header(16000, 15000), "too-large", "1 GB"),
        (png_header(100, 100), "damaged", "incomplete"),
    ],
    ids=["empty", "text", "huge", "greedy", "hollow"],
)
def test_a_bad_file_is_refused_with_its_cause(data, kind, words, tmp_path):
    (path := tmp_path / "hand.png").write_bytes(data)
    with pytest.raises(PhotoError, match=words) as error:
        load_photo(path)
    assert error.value.kind == kind


def test_a_truncated_jpeg_is_refused(picture, tmp_path):
    picture.save(path := tmp_path / "hand.jpg")
    path.write_bytes(path.read_bytes()[:-3000])
    with pytest.raises(PhotoError, match="incomplete"):
        load_photo(path)


@pytest.fixture(scope="module")
def heic_file(picture, tmp_path_factory):
    path = tmp_path_factory.mktemp("heic") / "hand.heic"
    pytest.importorskip("pillow_heif").from_pillow(picture).save(path)
    return path


def use_decoder(source, folder, monkeypatch):
    """The decoding process finds this in place of pi-heif."""
    (folder / "pi_heif.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


def test_heic_opens_with_a_decoder_which_this_process_never_loads(heic_file):
    script = "import sys, vision; print(vision.read_photo(sys.argv[1]).total, '_pi_heif' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script, heic_file], text=True)
    assert printed.split() == [str(sum(map(sum, HAND))), "False"]


def test_a_heic_file_tells_its_size_and_is_refused_when_cut(heic_file, picture):
    assert pixels_in(heic_file) == picture.width * picture.height
    with pytest.raises(PhotoError, match="incomplete"):
        load_photo(heic_file.read_bytes()[:-2000])


@pytest.mark.parametrize(
    ("act", "kind"),
    [
        ("__import__('os').abort()", "damaged"),
        ("type('Huge', (), {'size': (9000, 9000), 'has_alpha': False})", "too-large"),
    ],
)
def test_a_heic_decoder_that_fails_costs_only_that_photo(heic_file, act, kind, tmp_path, monkeypatch):
    use_decoder(f"def open_heif(data): return {act}", tmp_path, monkeypatch)
    with pytest.raises(PhotoError) as error:
        load_photo(heic_file)
    assert error.value.kind == kind


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_the_heic_decoder_can_open_no_file(heic_file, tmp_path, monkeypatch):
    use_decoder("def open_heif(data): open(__file__)", tmp_path, monkeypatch)
    with pytest.raises(PhotoError, match="Too many open files"):
        load_photo(heic_file)


def test_where_heic_cannot_be_read_the_advice_needs_no_installing(monkeypatch):
    monkeypatch.setattr(heic, "has_decoder", lambda: False)
    with pytest.raises(PhotoError, match="as JPEG"):
        load_photo(b"\0\0\0\x18ftypheic" + bytes(40))


def test_the_package_its_errors_and_the_poster_load_no_heavy_library():
    script = "import sys, companion.look.poster; from vision import PhotoError; print(*sys.modules)"
    assert not {"numpy", "cv2", "PIL"} & set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
