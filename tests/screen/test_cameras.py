"""The page on which a camera is chosen, with any number of them."""

import numpy as np
import pytest

from pigtable.hardware.discovery import MissingCameraError
from pigtable.match.match import Match
from pigtable.messages.language import languages, set_language
from pigtable.panel.cameras import CameraOption, Preview
from pigtable.panel.inputs import Pick
from pigtable.panel.mode import Appliance
from pigtable.panel.panel import TablePanel
from pigtable.store.journal import Store
from tests.screen.proofreading import faults, laid_out

PICTURE = Preview(np.zeros((24, 32, 3), np.uint8))
MODELS = ["HD Webcam C270", "Integrated Camera", "HD Webcam C270 (2)"]
CAMERAS = [
    CameraOption("pi", PICTURE),
    CameraOption("usb:0:HD Webcam C270", problem=MissingCameraError("usb:0:HD Webcam C270")),
    CameraOption("usb:0:Integrated Camera: Integrated C", PICTURE),
    CameraOption("usb:1:HD Webcam C270"),
]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("count", [0, 1, 2, 4])
def test_every_tile_can_be_read_and_touched(language, count):
    set_language(language)
    options = [*CAMERAS[:count], *map(CameraOption, ("phone", "simulated", "none"))]
    panel = TablePanel(Match(Store()), Appliance(cameras=lambda: options))
    panel.show_welcome()
    panel.handle(Pick(0), 0)
    for size in (480, 320), (320, 480), (1920, 1080):
        scene = laid_out(panel.view, size)
        assert faults(scene, MODELS) == []
        assert [target for _, target in scene.targets if isinstance(target, Pick)] == [
            Pick(index) for index in range(count + 3)
        ]
