"""The memory that a huge photo takes."""

from pathlib import Path

from tools.benchmark.measuring import peak_megabytes, report
from vision import read_photo


def measure(folder: Path, _photo: Path) -> None:

    count = len(read_photo(folder / "200mp.jpg").tiles)
    report(f"peak memory, 200-megapixel JPEG ({count} tiles read)", peak_megabytes(), "MB", "under 500")
