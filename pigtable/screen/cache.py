"""One cache for every drawn sprite and word, bounded in bytes."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import ParamSpec

import cachetools
import pygame
from cachetools.keys import hashkey

BUDGET_BYTES = 16 * 2**20
# What a surface costs besides its pixels, so that tiny ones are bounded too.
_OVERHEAD_BYTES = 1024

Arguments = ParamSpec("Arguments")

surfaces = cachetools.LRUCache[Hashable, pygame.Surface](
    BUDGET_BYTES, lambda surface: surface.get_pitch() * surface.get_height() + _OVERHEAD_BYTES
)


def cached(draw: Callable[Arguments, pygame.Surface]) -> Callable[Arguments, pygame.Surface]:
    return cachetools.cached(surfaces, partial(hashkey, draw))(draw)
