"""One store for every drawn sprite and word, bounded in bytes."""

import functools
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import ParamSpec

import pygame

BUDGET_BYTES = 16 * 2**20
# What a surface costs besides its pixels, so that tiny ones are bounded too.
_OVERHEAD_BYTES = 1024

Arguments = ParamSpec("Arguments")


class SurfaceCache:
    """Forgets the surfaces that were used longest ago."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.used = 0
        self._surfaces: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def __call__(self, draw: Callable[Arguments, pygame.Surface]) -> Callable[Arguments, pygame.Surface]:
        @functools.wraps(draw)
        def remembered(*args: Arguments.args, **kwargs: Arguments.kwargs) -> pygame.Surface:
            key = (draw, args, *kwargs.items())
            if key in self._surfaces:
                self._surfaces.move_to_end(key)
                return self._surfaces[key]
            surface = self._surfaces[key] = draw(*args, **kwargs)
            self.used += _cost(surface)
            while self.used > self.budget:
                self.used -= _cost(self._surfaces.popitem(last=False)[1])
            return surface

        return remembered


def _cost(surface: pygame.Surface) -> int:
    return surface.get_pitch() * surface.get_height() + _OVERHEAD_BYTES


cached = SurfaceCache(BUDGET_BYTES)
