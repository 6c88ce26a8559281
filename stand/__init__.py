"""The printed stand: its OpenSCAD model, and what is made from it."""
