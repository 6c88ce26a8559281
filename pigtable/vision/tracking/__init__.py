"""Dice over time to throws. It takes timestamps and reads no clock."""

from pigtable.vision.tracking.events import Activity, PossibleThrow, SpoiltThrow, Throw, TrayEvent, TrayStatus
from pigtable.vision.tracking.tracker import Tracker

__all__ = ["Activity", "PossibleThrow", "SpoiltThrow", "Throw", "Tracker", "TrayEvent", "TrayStatus"]
