"""Draws the table's view with pygame, and turns keys, clicks and touches into its inputs."""

import os
import warnings

# pygame greets on standard output, where --json promises nothing but JSON.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
warnings.filterwarnings("ignore", message="pkg_resources is deprecated")
