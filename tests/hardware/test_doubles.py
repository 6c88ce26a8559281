"""These need the real libraries, which .ci/run supplies."""

import ast
import importlib.util
import inspect
import sys
from pathlib import Path
from unittest import mock

import pytest

from tests.hardware.doubles import Lgpio, fake_picamera2

ONLY_ON_A_PI = "libcamera pykms kms prctl videodev2 simplejpeg piexif pidng pidng.camdefs pidng.core av"


def installed(name):
    return importlib.util.find_spec(name) or pytest.skip(f"{name} is not installed")


def test_the_picamera2_double_takes_nothing_that_the_real_one_refuses(monkeypatch):
    installed("picamera2")
    with mock.patch.dict(sys.modules, {name: mock.MagicMock() for name in ONLY_ON_A_PI.split()}):
        real = importlib.import_module("picamera2").Picamera2
    double = fake_picamera2(monkeypatch)
    methods = [name for name, _ in inspect.getmembers(double, inspect.isfunction) if not name.startswith("_")]
    assert len(methods) == 10
    for name in ["__init__", *methods]:
        ours, theirs = (inspect.signature(getattr(kind, name)) for kind in (double, real))
        theirs.bind(**dict.fromkeys(ours.parameters))
        in_order = [key for key, part in ours.parameters.items() if part.kind is not part.KEYWORD_ONLY]
        assert in_order == list(theirs.parameters)[: len(in_order)], name
    for name, _ in inspect.getmembers(double, lambda member: isinstance(member, property)):
        assert isinstance(getattr(real, name), property), name
    assert "self.sensor_resolution = " in Path(inspect.getfile(real.close)).read_text()


def test_the_lgpio_double_takes_nothing_that_the_real_one_refuses():
    # Read, not imported: importing it starts a thread and leaves a pipe behind.
    source = ast.parse(Path(installed("lgpio").origin).read_text())
    real = {node.name: node.args.args for node in source.body if isinstance(node, ast.FunctionDef)}
    methods = [name for name, _ in inspect.getmembers(Lgpio, inspect.isfunction) if not name.startswith("_")]
    for name in set(methods) - {"move"}:
        ours = list(inspect.signature(getattr(Lgpio(), name)).parameters)
        assert ours == [argument.arg for argument in real[name]][: len(ours)], name
