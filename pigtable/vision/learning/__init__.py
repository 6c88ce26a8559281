"""Faces that the reader cannot read, learned from what the players say they are."""
