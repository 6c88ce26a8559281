"""A drawn tray in which a hand throws dice or toy pigs: one more camera."""

from pigtable.sim.keeping import Keeping
from pigtable.sim.look import Look
from pigtable.sim.mishaps import MISHAP_KEYS, Mishap
from pigtable.sim.simulator import Simulator

__all__ = ["MISHAP_KEYS", "Keeping", "Look", "Mishap", "Simulator"]
