"""Dice over time to throws. It takes timestamps and reads no clock."""

from pigtable.vision.tracking.events import Event, Question, Roll, Sight, State, Unsure
from pigtable.vision.tracking.tracker import Tracker

__all__ = ["Event", "Question", "Roll", "Sight", "State", "Tracker", "Unsure"]
