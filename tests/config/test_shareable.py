import json

import pytest

from pigtable.config.shareable import describe_table
from pigtable.config.table_settings import TableSettings


@pytest.mark.parametrize(
    ("camera", "told"),
    [("pi", "pi"), ("usb:Ada's iPhone", "usb"), ("rtsp://ada.local", "other"), ("pictures/Ada.mp4", "other")],
)
def test_a_report_names_no_person_folder_or_host(camera, told):
    checks = [
        {"check": "computer", "status": "ok", "detail": "Linux on x86_64", "cure": None},
        {"check": "libraries", "status": "failed", "detail": "/home/ada/cv2.so", "cure": "Ask Ada."},
        {"check": "storage", "status": "ok", "detail": "/home/ada/pigtable", "cure": None},
    ]
    table = describe_table(TableSettings(camera=camera, sound_output="Ada's AirPods", language="de"), checks)
    assert "ada" not in json.dumps(table).lower()
    assert (table["settings"]["camera"], table["settings"]["language"]) == (told, "de")
    assert [check.get("detail", check["status"]) for check in table["checks"]] == [
        "Linux on x86_64",
        "failed",
        "ok",
    ]
