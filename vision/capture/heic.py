"""Decodes HEIC in a process of its own, with limits.

The decoder is pi-heif, since the wheels of its twin, pillow-heif, are under the GPL. It is no longer kept up, and its C
libraries read whatever any phone sends. A file that makes them crash, spin or swell ends that process alone.
This module is also that process's program, so it imports nothing of the project.
"""

import io
import struct
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec

from PIL import Image

FLAG = "--decode-heic"  # a bundled app has no Python to start, so it starts itself with this and calls `main`
_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"hevm", b"hevs", b"mif1", b"msf1")
_HEADER = struct.Struct("<II?")  # width, height, and whether it has transparency
_MOST_SECONDS = 60
_MOST_BYTES = 1_500_000_000  # of the decoding process's memory
_LONGEST_COMPLAINT = 200  # letters that are kept from the end of what the decoder printed
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # Windows would open a console for the process


def is_heic(head: bytes) -> bool:
    """Whether a file that starts with these bytes is HEIC. AVIF has the same container, and may have the same brand."""
    return head[4:8] == b"ftyp" and head[8:12] in _BRANDS and b"avif" not in head


def has_decoder() -> bool:
    """Whether pi-heif is installed. Android lacks it, and so does a computer for which it has no wheel."""
    return find_spec("pi_heif") is not None


def decode_apart(data: bytes, most_pixels: int) -> Image.Image:
    """The picture, upright; or only its size, if it has more pixels than that. Raises ValueError if it is damaged."""
    is_bundled = getattr(sys, "frozen", False)
    program = [FLAG] if is_bundled else ["-P", __file__]
    command = [sys.executable, *program, str(most_pixels)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_MOST_SECONDS, creationflags=_NO_WINDOW)
    except subprocess.TimeoutExpired:
        raise ValueError("its decoder did not finish") from None
    if done.returncode or len(done.stdout) < _HEADER.size:
        complaint = done.stderr.decode(errors="replace").strip()
        raise ValueError(complaint[-_LONGEST_COMPLAINT:] or "its decoder stopped")
    width, height, has_alpha = _HEADER.unpack_from(done.stdout)
    if width * height > most_pixels:
        return _Undecoded((width, height))
    pixels = memoryview(done.stdout)[_HEADER.size :]
    return Image.frombytes(_mode(has_alpha), (width, height), pixels)


class _Undecoded(Image.Image):
    """A picture that has a size, and no pixels."""

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__()
        self._mode, self._size = "RGB", size


def _mode(has_alpha: bool) -> str:
    return "RGBA" if has_alpha else "RGB"


def _limit_this_process() -> None:
    """Keeps this process from opening any file or socket, and from swelling. Windows has only the limit on time."""
    if sys.platform != "win32":
        import resource  # Windows has no such module, and the APK leaves it out

        limits = {resource.RLIMIT_NOFILE: 0, resource.RLIMIT_CORE: 0, resource.RLIMIT_DATA: _MOST_BYTES}
        for kind, most in limits.items():
            with suppress(ValueError):  # macOS refuses a limit on memory, and any system one above its own
                resource.setrlimit(kind, (most, most))


def main(most_pixels: int) -> int:
    """The decoding process: it reads a file from standard input, and writes a header and the pixels to its output."""
    from pi_heif import open_heif  # its C libraries must be loaded in this process alone

    with io.FileIO(0, "rb") as source, io.BufferedWriter(io.FileIO(1, "wb")) as output:
        data = source.readall()
        _limit_this_process()
        try:
            file = open_heif(data)
            width, height = file.size
            output.write(_HEADER.pack(width, height, file.has_alpha))
            if width * height <= most_pixels:
                output.write(_pixels(file.to_pillow(), _mode(file.has_alpha)))
        except (ValueError, EOFError, SyntaxError, RuntimeError, OSError, MemoryError) as error:
            print(error, file=sys.stderr)
            return 1
    return 0


def _pixels(picture: Image.Image, mode: str) -> bytes:
    if picture.mode != mode:  # `convert` would copy even a picture that needs no change
        picture = picture.convert(mode)
    return picture.tobytes()


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
