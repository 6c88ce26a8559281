import csv
import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

from pigtable.errors import PigtableError
from pigtable.resources import ASSETS
from pigtable.vision.dice import Region
from pigtable.vision.finder import Finder
from pigtable.vision.judge import Judge, Spot
from pigtable.vision.reader import Reader
from tests.vision.pictures import thrown
from tests.vision.test_company import TABLE
from tests.vision.test_consistency import face


@pytest.fixture(scope="module")
def reader():
    return Reader()


@pytest.fixture(scope="module")
def five():
    return thrown([5])


def test_every_face_is_read(reader):
    reading = reader.read(thrown([1, 2, 3, 4, 5, 6]))
    assert (reading.status, reading.values) == ("ok", [1, 2, 3, 4, 5, 6])


@pytest.mark.parametrize("side", [24, 40, 70, 120, 240])
def test_a_face_from_24_pixels_to_half_the_frame_is_read_and_placed(reader, five, side):
    (die,) = reader.find(five)
    zoom = side / die.size
    move = np.array([[zoom, 0, 320 - die.x * zoom], [0, zoom, 240 - die.y * zoom]])
    reading = reader.read(cv2.warpAffine(five, move, (640, 480), borderMode=cv2.BORDER_REPLICATE))
    assert (reading.status, reading.values) == ("ok", [5])
    assert (reading.dice[0].x, reading.dice[0].y) == pytest.approx((320, 240), abs=side * 0.15)
    assert reading.dice[0].size == pytest.approx(side, rel=0.2)


@pytest.mark.parametrize("large", [80, 100, 115, 130, 160, 220])
def test_a_die_of_half_the_size_of_its_neighbour_is_still_read(reader, five, large):
    (die,) = reader.find(five)
    moves = [
        np.array([[zoom, 0, 240 - die.x * zoom], [0, zoom, 240 - die.y * zoom]])
        for zoom in (large / die.size, large / 2 / die.size)
    ]
    halves = [cv2.warpAffine(five, move, (480, 480), borderMode=cv2.BORDER_REPLICATE) for move in moves]
    assert reader.read(np.hstack(halves)).values == [5, 5]


def test_dim_orange_light_makes_no_difference(reader, five):
    assert reader.read((five * (0.1, 0.2, 0.3)).astype(np.uint8)).values == [5]


def test_a_smeared_die_is_not_scored(reader, five):
    (die,) = reader.find(five)
    assert reader.read(cv2.blur(five, (round(die.size * 0.6), 1))).status != "ok"


def test_a_die_half_out_of_the_picture_is_not_scored(reader, five):
    (die,) = reader.find(five)
    assert reader.read(five[:, : round(die.x + die.size * 0.08)]).status != "ok"


@pytest.mark.parametrize(("chances", "status"), [([0.25, 0, 0, 0, 0], "unsure"), ([0.05] * 5, "ok")])
def test_a_faint_die_is_not_left_out_but_faint_clutter_is(reader, monkeypatch, chances, status):
    faint = replace(face(1, 300, 300), values=np.array([0.75, *chances, 0, 0, 0]))
    seen = {each.spot: each for each in (face(5, 100, 100), faint)}
    monkeypatch.setattr(Finder, "survey", lambda *args, **options: [(0.75, spot) for spot in seen])
    monkeypatch.setattr(Judge, "examine", lambda self, image, spot, score: seen.get(spot, faint))
    assert reader.read(TABLE).status == status


@pytest.mark.parametrize(("score", "status"), [(0.9, "unsure"), (0.4, "ok")])
def test_a_round_die_that_only_the_finder_believes_in_is_not_left_out(reader, monkeypatch, score, status):
    five, round_one = face(5, 100, 100), face(1, 300, 300, presence=0.03)
    monkeypatch.setattr(Finder, "survey", lambda *args: [(0.99, five.spot), (score, round_one.spot)])
    monkeypatch.setattr(
        Judge, "examine", lambda self, image, spot, score: five if spot.x < 200 else round_one
    )
    assert reader.read(TABLE).status == status


def test_a_tiny_die_that_is_found_by_luck_leads_to_its_fellow(reader, monkeypatch, five):
    (die,) = reader.find(five)
    tiny = cv2.resize(
        many(reader, five, 1, 2), None, fx=20 / die.size, fy=20 / die.size, interpolation=cv2.INTER_AREA
    )
    picture = cv2.copyMakeBorder(tiny, 0, 600, 0, 900, cv2.BORDER_REPLICATE)
    monkeypatch.setattr(Finder, "survey", lambda *args: [(0.9, Spot(17, 17, 20))])
    assert reader.read(picture).values == [5, 5]


def test_no_photo_that_once_fooled_the_reader_does_now(reader, real_dice):
    folder = real_dice / "failing" / "photos"
    with (folder / "labels.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            reading = reader.read(cv2.imread(str(folder / row["file"])))
            assert reading.status != "ok" or reading.values == [int(face) for face in row["values"].split()]


def test_a_die_outside_the_region_is_ignored(reader, five):
    (die,) = reader.find(five)
    around = Region(round(die.x) - 70, round(die.y) - 70, 140, 140)
    (found,) = reader.find(five, around, die.size)
    assert (found.value, found.x, found.y) == pytest.approx((5, die.x, die.y), abs=4)
    assert reader.find(five, Region(round(die.x + die.size), 0, 640, 480)) == []
    assert reader.find(five, Region(900, 900, 50, 50)) == []


def test_a_recheck_tells_whether_the_die_is_still_there(reader, five):
    dice = reader.find(five)
    assert reader.recheck(five, dice)[0].value == 5
    assert reader.recheck(np.full_like(five, 90), dice) == [None]


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (47, 49), (480, 640)])
def test_noise_of_any_shape_holds_no_dice(reader, shape):
    noise = np.random.default_rng(0).integers(256, size=(*shape, 3), dtype=np.uint8)
    assert reader.read(noise).status == "empty"


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(PigtableError, match=r"finder\.onnx is missing or damaged"):
        Reader(model=tmp_path)


@pytest.mark.parametrize("pigs", [False, True], ids=["dice", "pigs"])
def test_each_model_is_under_two_and_a_half_megabytes(pigs):
    files = [file for file in (ASSETS / "model").iterdir() if file.name.startswith("pig-") == pigs]
    assert 0 < sum(file.stat().st_size for file in files if file.name != "full-finder.onnx") < 2_500_000


def test_a_damaged_confidence_file_is_named(tmp_path):
    shutil.copytree(ASSETS / "model", tmp_path, dirs_exist_ok=True)
    (tmp_path / "confidence.json").write_text("{")
    with pytest.raises(PigtableError, match=r"confidence\.json is missing or damaged"):
        Reader(model=tmp_path)


# One rig's dice are round, or have their pips inside a disc.
@pytest.mark.parametrize(
    ("odd_dice", "least_exact", "most_wrong"), [(False, 0.97, 0.005), (True, 0.88, 0.025)]
)
def test_real_photos_from_above_are_read(reader, real_dice, odd_dice, least_exact, most_wrong):
    with (real_dice / "photos" / "labels.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["tier"] == "top"]
    rows = [row for row in rows if row["file"].startswith("runecup") == odd_dice]
    exact = wrong = 0
    for row in rows:
        reading = reader.read(cv2.imread(str(real_dice / "photos" / row["file"])))
        if reading.status == "ok":
            right = reading.values == [int(face) for face in row["values"].split()]
            exact, wrong = exact + right, wrong + (not right)
    assert exact >= least_exact * len(rows)
    assert wrong <= most_wrong * len(rows)


@pytest.mark.parametrize(
    "convert",
    [
        lambda image: cv2.cvtColor(image, cv2.COLOR_BGR2GRAY),
        lambda image: cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)[..., None],
        lambda image: cv2.cvtColor(image, cv2.COLOR_BGR2BGRA),
        lambda image: image.astype(np.uint16) * 257,
        lambda image: image.astype(float),
        lambda image: image.astype(int),
        lambda image: image[::-1, ::-1, ::-1],
        np.asfortranarray,
    ],
    ids=["grey", "one channel", "BGRA", "16-bit", "floats to 255", "integers", "a view", "by columns"],
)
def test_any_kind_of_picture_is_read(reader, five, convert):
    reading = reader.read(convert(five))
    assert (reading.status, reading.values) == ("ok", [5])


@pytest.mark.parametrize(
    ("thing", "cause"),
    [
        (None, "is None"),
        ("throw.jpg", "file's name"),
        (ASSETS / "throw.jpg", "file's name"),
        (b"\xff\xd8", "type bytes"),
        (np.full((9, 9, 3), 0.5), "from 0 to 1"),
        (np.full((9, 9, 3), np.nan), "NaN"),
        (np.ones((9, 9), bool), "array of bool"),
        (np.zeros((3, 9, 9), np.uint8), r"shape \(3, 9, 9\)"),
        (np.zeros(9, np.uint8), "shape"),
        (np.zeros((0, 9, 3), np.uint8), "no pixels"),
    ],
)
def test_what_is_not_a_picture_is_named(reader, thing, cause):
    with pytest.raises(PigtableError, match=cause):
        reader.read(thing)


def many(reader, five, rows, columns):
    (die,) = reader.find(five)
    return np.tile(cv2.getRectSubPix(five, (round(die.size * 1.7),) * 2, (die.x, die.y)), (rows, columns, 1))


def test_more_than_forty_dice_are_all_read(reader, five):
    assert reader.read(many(reader, five, 6, 9)).values == [5] * 54


def test_more_dice_than_it_will_count_are_unsure(reader, five):
    reading = reader.read(many(reader, five, 14, 16))
    assert (reading.status, reading.reason) == ("unsure", "over 200 things here look like dice")
