"""Still pictures of dice, from the simulator."""

from pigtable.sim import Simulator


def thrown(faces, *, seed=0, look=None, mishap=None):
    simulator = Simulator(seed=seed, look=look)
    if mishap:
        simulator.act(mishap, faces)
    else:
        simulator.throw(faces)
    frame = simulator.read()
    while not simulator.idle:
        frame = simulator.read()
    return frame.image.copy()
