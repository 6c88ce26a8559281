"""Throws and presses in; moves and a view out. Nothing here draws, waits or reads a clock."""
