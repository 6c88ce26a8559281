"""Odds, advice, computer players and statistics. Every outcome comes from the rules engine."""

from pigtable.coach.coach import Coach
from pigtable.coach.strategies import STRATEGIES

__all__ = ["STRATEGIES", "Coach"]
