"""Runs in the guest: opens the screen as SDL would by itself, with no card chosen for it."""

import os

import pygame

os.environ["SDL_VIDEODRIVER"] = "kmsdrm"
pygame.display.init()
