"""A simulated tray in front of the real reader and tracker."""

from functools import cache

from pigtable.sim import Simulator
from pigtable.vision.reader import Reader
from pigtable.vision.tracking.events import Throw
from pigtable.vision.tracking.tracker import Tracker

shared_reader = cache(Reader)


class CountingReader:
    """The real reader, with a record of each search's region and die size."""

    def __init__(self):
        self.searches = []
        self.recheck, self.measure_lean = shared_reader().recheck, shared_reader().measure_lean

    def find(self, image, region, die_size, wanted):
        self.searches.append((region, die_size))
        return shared_reader().find(image, region, die_size, wanted)


class Rig:
    """`lens` alters each picture on its way from the tray to the tracker."""

    def __init__(self, count=1, seed=0, fps=15, look=None, lens=None, **tracker_options):
        self.camera = Simulator(seed, fps=fps, look=look)
        self.reader = CountingReader()
        self.tracker = Tracker(self.reader, count, **tracker_options)
        self.lens = lens or (lambda image, t: image)
        self.events, self.sights = [], []
        self.time = 0.0

    @property
    def rolls(self):
        return [event.values for event in self.events if isinstance(event, Throw)]

    @property
    def asked(self):
        return [event for event in self.events if not isinstance(event, Throw)]

    @property
    def states(self):
        """Each state that was shown, without repeats."""
        shown = [sight.activity for sight in self.sights]
        return [state for index, state in enumerate(shown) if index == 0 or state != shown[index - 1]]

    def step(self):
        frame = self.camera.read()
        self.show(frame.image, frame.time)

    def show(self, image, t):
        self.time = t
        self.events += self.tracker.update(self.lens(image, t), t)
        self.sights.append(self.tracker.status)

    def finish(self):
        while not self.camera.idle:
            self.step()

    def wait(self, seconds):
        end = self.time + seconds
        while self.time < end:
            self.step()

    def throw(self, *faces):
        self.camera.throw(faces)
        self.finish()

    def act(self, mishap, *faces):
        self.camera.act(mishap, faces or None)
        self.finish()

    def look_away(self):
        """The queued actions happen, and the tracker gets none of their frames."""
        while not self.camera.idle:
            self.time = self.camera.read().time
