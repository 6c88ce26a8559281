import shutil

import numpy as np
import pytest

from stand.make import MODEL, StandError, view_from_the_lens

needs_openscad = pytest.mark.skipif(not shutil.which("openscad"), reason="OpenSCAD is not installed")


@needs_openscad
@pytest.mark.parametrize(
    "settings",
    [[], ['camera="module-2"'], ['camera="module-3-wide"', "tray=[200,200]", "rim_height=45"]],
)
def test_the_tray_fills_the_view(settings):
    assert view_from_the_lens(settings).fault is None


@needs_openscad
@pytest.mark.parametrize(
    ("mistake", "words"), [("lens_z=250", "outside"), ("lens_z=400", "fills only"), ("reach=60", "hides")]
)
def test_a_stand_that_is_too_low_too_high_or_in_the_way_is_noticed(mistake, words):
    assert words in view_from_the_lens([mistake]).fault


@needs_openscad
def test_a_tray_too_large_for_its_dice_is_refused():
    with pytest.raises(StandError, match="too small to read"):
        view_from_the_lens(["tray=[400,300]"])


def test_the_stl_is_closed_and_lies_on_a_bed_of_180_mm():
    facet = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])
    corners = np.fromfile(MODEL.with_suffix(".stl"), facet, offset=84)["corners"]
    edges = {
        (a.tobytes(), b.tobytes()) for each in corners for a, b in zip(each, each[[1, 2, 0]], strict=True)
    }
    assert edges == {(b, a) for a, b in edges}
    assert corners[..., 2].min() == 0
    assert np.ptp(corners.reshape(-1, 3), axis=0).max() <= 180
