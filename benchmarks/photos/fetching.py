"""Photos out of their git repositories, at the commits that were labelled."""

import os
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2

from benchmarks.photos.sources import Source
from pigtable.files import write_atomically
from pigtable.vision.images import ImageError, load_photo

_LONG_SIDE, _QUALITY = 1280, 90
_SECONDS = 600


def fetch(sources: Sequence[Source], folder: Path, host: str) -> Iterator[str]:
    """Fetch those not yet in `folder`, yielding a line on each repository or photo that cannot be had."""
    wanted: defaultdict[tuple[str, str], list[Source]] = defaultdict(list)
    for source in sources:
        if not (folder / source.file).exists():
            wanted[source.repo, source.commit].append(source)
    for (repo, commit), photos in wanted.items():
        with tempfile.TemporaryDirectory() as scratch:
            try:
                _check_out(f"{host}/{repo}", commit, [photo.path for photo in photos], Path(scratch))
            except subprocess.SubprocessError as error:
                words = getattr(error, "stderr", None) or b"it took too long"
                yield f"{repo}: {words.decode(errors='replace').splitlines()[0]}"
                continue
            for photo in photos:
                try:
                    _save_reduced(Path(scratch, photo.path), folder / photo.file)
                except ImageError as error:
                    yield f"{repo}, {photo.path}: {error}"


def _check_out(url: str, commit: str, paths: list[str], folder: Path) -> None:
    """Only these files are downloaded: some of the repositories hold whole data sets."""
    # A repository that has gone would have git ask for a password.
    environment = {**os.environ, "GIT_TERMINAL_PROMPT": "0", "GIT_LITERAL_PATHSPECS": "1"}
    for words in (
        ["init", "--quiet"],
        ["remote", "add", "origin", url],
        ["fetch", "--quiet", "--depth=1", "--filter=blob:none", "origin", commit],
        ["checkout", "--quiet", commit, "--", *paths],
    ):
        subprocess.run(
            ["git", *words], cwd=folder, env=environment, check=True, capture_output=True, timeout=_SECONDS
        )


def _save_reduced(original: Path, target: Path) -> None:
    image = load_photo(original).image
    scale = min(1, _LONG_SIDE / max(image.shape))
    image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    write_atomically(target, cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes())
