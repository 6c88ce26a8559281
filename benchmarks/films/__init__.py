"""Throws with known answers: dice under MuJoCo's physics, and a hand that throws, collects and fidgets.

The films share no code with the simulator or the tracker. Each seed is another table, and always the same
film: `world`, `scenery`, `story` and `camera` draw in turn from one generator, so their order of drawing
is part of the benchmark.
"""
