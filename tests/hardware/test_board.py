import pytest

from pigtable.errors import PigtableError
from pigtable.hardware import board
from tests.hardware.doubles import pretend_to_be_a_pi


@pytest.fixture(autouse=True)
def systemctl(monkeypatch, tmp_path):
    """The only program on the PATH, so that no test can shut this machine down."""
    script = tmp_path / "systemctl"
    script.write_text(f'#!/bin/sh\necho "$@" > "{tmp_path}/asked"\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(board, "_MODEL_FILE", tmp_path / "model")
    monkeypatch.setattr(board, "_CPU_FILE", tmp_path / "cpuinfo")
    return script


@pytest.mark.parametrize(
    ("file", "text", "model"),
    [
        ("model", "Raspberry Pi Zero 2 W Rev 1.0\0", "Raspberry Pi Zero 2 W Rev 1.0"),
        ("cpuinfo", "Serial\t: 1\nModel\t\t: Raspberry Pi 400 Rev 1.0\n", "Raspberry Pi 400 Rev 1.0"),
        ("model", "Orange Pi 5\0", None),
    ],
)
def test_a_pi_is_known_by_its_model(tmp_path, file, text, model):
    (tmp_path / file).write_text(text)
    assert (board.board_model(), board.is_raspberry_pi()) == (model, model is not None)


def test_a_pi_is_shut_down_with_no_password_prompt(monkeypatch, tmp_path):
    pretend_to_be_a_pi(monkeypatch, tmp_path)
    board.power_off()
    assert (tmp_path / "asked").read_text() == "--no-ask-password --no-wall poweroff\n"


def test_a_laptop_is_never_shut_down(tmp_path):
    with pytest.raises(PigtableError, match="Only a Raspberry Pi"):
        board.power_off()
    assert not (tmp_path / "asked").exists()


def test_a_refusal_gives_the_reason_and_the_cure(monkeypatch, tmp_path, systemctl):
    pretend_to_be_a_pi(monkeypatch, tmp_path)
    systemctl.write_text("#!/bin/sh\necho 'Access denied' >&2\nexit 1\n")
    with pytest.raises(PigtableError, match=r"Access denied\. Run the installer"):
        board.power_off()
    systemctl.unlink()
    with pytest.raises(PigtableError, match="sudo poweroff"):
        board.power_off()
