"""Fails unless these are the platform and the libraries that a check is meant to run on: WORD..."""

import platform
import sys

import cv2
import numpy
import pygame

found = [platform.machine(), f"python-{platform.python_version()}"]
found += [f"{library.__name__}-{library.__version__}" for library in (cv2, numpy, pygame)]
print(*found)
if missing := [word for word in sys.argv[1:] if not any(each.startswith(word) for each in found)]:
    sys.exit(f"This should have been {' '.join(missing)}.")
