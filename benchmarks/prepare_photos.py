"""The time and memory that the largest picture of each format takes to prepare. For Linux.

    python benchmarks/prepare_photos.py

Method. A gradient of 9,400 by 6,380 pixels is written in each format, and prepared once in a new
process. Memory is how far that process's peak rose, with the libraries already loaded.
"""

import io
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import pillow_heif
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from games.pictures import prepare_photo

_FILES: dict[str, tuple[str, dict[str, Any]]] = {
    "JPEG": ("RGB", {"format": "JPEG"}),
    "Progressive JPEG": ("RGB", {"format": "JPEG", "progressive": True, "subsampling": 0}),
    "PNG with transparency": ("RGBA", {"format": "PNG"}),
    "HEIC": ("RGB", {"format": "HEIF", "tile_size": 512, "enc_params": {"preset": "ultrafast"}}),
    "WebP": ("RGB", {"format": "WEBP", "method": 0}),
}


def _written(name: str, size: tuple[int, int] = (9_400, 6_380)) -> bytes:
    pillow_heif.register_heif_opener()
    mode, options = _FILES[name]
    Image.radial_gradient("L").resize(size).convert(mode).save(file := io.BytesIO(), **options)
    return file.getvalue()


def _cost(data: bytes) -> tuple[float, float]:
    prepare_photo(_written("JPEG", (8, 8)), "")
    peak, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    prepare_photo(data, "")
    rise = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - peak
    return time.process_time() - start, rise / 1024


def main() -> None:
    print(f"{'60 megapixels':<24}{'CPU s':>7}{'peak MB':>9}")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as processes:
        for name in _FILES:
            data = processes.submit(_written, name).result()
            seconds, megabytes = processes.submit(_cost, data).result()
            print(f"{name:<24}{seconds:>7.1f}{megabytes:>9.0f}")


if __name__ == "__main__":
    main()
