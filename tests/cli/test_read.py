import json
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, features

from pigtable.cli import main
from tests.vision.pictures import thrown


@pytest.fixture(scope="module")
def picture():
    return Image.fromarray(thrown([2, 5])[..., ::-1])


@pytest.fixture
def plain(picture, tmp_path):
    picture.save(tmp_path / "plain.png")
    return tmp_path / "plain.png"


@pytest.fixture
def read(capsys):
    def run(*words):
        status = main(["read", *map(str, words), "--json"])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def places(line, zoom=1):
    return [die[axis] / zoom for die in line["dice"] for axis in "xy"]


def save_turned(picture, path, **options):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture.transpose(Image.Transpose.ROTATE_90).save(path, exif=exif, **options)


def deep(picture):
    return np.array(picture).astype(np.uint16) * 257


SAVED_AS = {
    "grey.png": lambda picture, path: picture.convert("L").save(path),
    "alpha.png": lambda picture, path: picture.convert("RGBA").save(path),
    "grey-alpha.png": lambda picture, path: picture.convert("LA").save(path),
    "palette.gif": lambda picture, path: picture.save(path),
    "print.jpg": lambda picture, path: picture.convert("CMYK").save(path),
    "deep.png": lambda picture, path: cv2.imwrite(str(path), deep(picture)[..., ::-1]),
    "deep-grey.png": lambda picture, path: cv2.imwrite(str(path), deep(picture.convert("L"))),
    "deep-grey.tif": lambda picture, path: cv2.imwrite(str(path), deep(picture.convert("L"))),
    "small.webp": lambda picture, path: picture.save(path),
    "turned.jpg": save_turned,
    "turned.png": save_turned,
    "turned.webp": save_turned,
    "turned.tif": save_turned,
    "turned-packed.tif": lambda picture, path: save_turned(picture, path, compression="tiff_lzw"),
    "turned-grey.tif": lambda picture, path: save_turned(picture.convert("L"), path),
    "dés à jouer 1.JPG": lambda picture, path: picture.save(path),
}


def test_a_photo_is_reported_with_the_promised_fields(read, plain):
    status, (line,) = read(plain)
    assert (status, line["file"], line["status"], line["values"]) == (0, str(plain), "ok", [2, 5])
    assert all(set(die) == {"value", "x", "y", "size", "confidence"} for die in line["dice"])


def test_people_get_words(plain, capsys):
    main(["read", str(plain)])
    assert capsys.readouterr().out == f"{plain}: 2 5\n"


@pytest.mark.parametrize("name", SAVED_AS)
def test_however_it_was_saved_it_reads_like_the_plain_file(read, picture, plain, name):
    SAVED_AS[name](picture, plain.with_name(name))
    _, (expected, line) = read(plain, plain.with_name(name))
    assert (line["status"], line["values"]) == ("ok", [2, 5])
    assert places(line) == pytest.approx(places(expected), abs=4)


def test_a_48_megapixel_photo_is_reported_in_its_own_pixels(read, picture, plain):
    huge = plain.with_name("huge.jpg")
    save_turned(picture.resize((8000, 6000), Image.Resampling.NEAREST), huge)
    _, (expected, line) = read(plain, huge)
    assert line["values"] == [2, 5]
    assert places(line, zoom=12.5) == pytest.approx(places(expected), abs=4)


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_an_oversized_image_is_refused_from_its_header(read, plain, side):
    png = bytearray(plain.read_bytes())
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    plain.write_bytes(png)
    status, (line,) = read(plain)
    assert status == 1
    assert "over the limit of 120 megapixels" in line["error"]


def test_each_bad_file_is_explained_and_the_rest_are_still_read(read, plain, tmp_path):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "notes.jpg").write_text("not a picture")
    (tmp_path / "half.png").write_bytes(plain.read_bytes()[:5000])
    causes = {
        "gone.jpg": "no such file",
        "empty.jpg": "empty",
        "notes.jpg": "not a JPEG",
        "half.png": "cut short",
        ".": "folder",
    }
    status, (*bad, good) = read(*(tmp_path / name for name in causes), plain)
    assert (status, good["values"]) == (1, [2, 5])
    for line, cause in zip(bad, causes.values(), strict=True):
        assert line["status"] == "error"
        assert cause in line["error"]


def test_the_wrong_number_of_dice_is_unsure(read, plain):
    _, (line,) = read(plain, "--dice", 3)
    assert (line["status"], line["reason"]) == ("unsure", "2 of 3 dice")


def test_marked_copies_overwrite_nothing(read, plain, tmp_path):
    read(plain, plain, "--annotate", tmp_path / "marked")
    assert sorted(file.name for file in (tmp_path / "marked").iterdir()) == ["plain-2.jpg", "plain.jpg"]


def test_a_folder_that_cannot_be_made_is_a_clear_error(plain, capsys):
    assert main(["read", str(plain), "--annotate", str(plain)]) == 1
    assert "Give --annotate another folder" in capsys.readouterr().err


@pytest.mark.skipif("avif" not in features.modules, reason="this Pillow has no AVIF")
def test_an_avif_photo_is_read_upright_and_a_cut_one_is_named(read, picture, plain):
    whole, cut = plain.with_name("whole.avif"), plain.with_name("cut.avif")
    save_turned(picture, whole, speed=10)
    cut.write_bytes(whole.read_bytes()[:1500])
    _, (expected, line, bad) = read(plain, whole, cut)
    assert places(line) == pytest.approx(places(expected), abs=4)
    assert "cut short" in bad["error"]


def test_a_heic_photo_is_named_with_its_cure_whatever_it_is_called(read, tmp_path):
    (tmp_path / "IMG_1.jpg").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99))
    _, (line,) = read(tmp_path / "IMG_1.jpg")
    assert "HEIC photo; export it as a JPEG" in line["error"]


@pytest.mark.skipif(sys.platform != "linux", reason="it limits memory as Linux does")
def test_a_photo_too_large_for_the_memory_is_an_error_of_its_own(plain):
    huge = plain.with_name("huge.png")
    Image.new("P", (10_000, 10_000)).save(huge, compress_level=1)
    program = """
import resource, sys
from pigtable.cli import main
main(["read", sys.argv[2], "--json"])
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 200_000_000,) * 2)
main(["read", *sys.argv[1:], "--json"])
"""
    done = subprocess.run([sys.executable, "-c", program, huge, plain], capture_output=True, text=True)
    _, bad, good = map(json.loads, done.stdout.splitlines())
    assert "not enough memory" in bad["error"]
    assert good["values"] == [2, 5]
