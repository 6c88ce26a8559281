from pigtable.hardware.pins import mock_pins
from pigtable.hardware.wiring import describe_pin


def test_the_physical_pin_numbers_are_those_of_gpiozeros_header():
    pins = mock_pins()
    for bcm in range(28):
        assert describe_pin(bcm) == f"BCM {bcm} (physical pin {pins.pin(bcm).info.number})"
