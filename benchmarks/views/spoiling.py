"""Ways to make a good picture worse. Each takes the picture and a strength."""

import cv2
import numpy as np

from pigtable.vision.dice import Image


def smaller_picture(image: Image, scale: float) -> Image:
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def smaller_scene(image: Image, scale: float) -> Image:
    """As from further off: the picture keeps its size, and the rest of it is plain table."""
    small = smaller_picture(image, scale)
    whole = np.full_like(image, np.median(small, (0, 1)))
    top, left = (np.subtract(image.shape, small.shape)[:2] // 2).tolist()
    whole[top : top + small.shape[0], left : left + small.shape[1]] = small
    return np.asarray(whole)


def darker(image: Image, share: float) -> Image:
    return cv2.convertScaleAbs(image, alpha=share)


def blurred(image: Image, sigma: float) -> Image:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def glaring(image: Image, share: float) -> Image:
    """With a lamp's reflection in the middle, which burns out about that `share` of the picture."""
    height, width = image.shape[:2]
    y, x = np.ogrid[-height / 2 : height / 2, -width / 2 : width / 2]
    lamp = 2 * 0.5 ** ((x**2 + y**2) * np.pi / (share * height * width))
    lit: Image = np.sqrt((image / 255) ** 2 + lamp[..., None] ** 2 * 0.7)
    return cv2.convertScaleAbs(lit, alpha=255)


def filmed(image: Image, seed: int) -> Image:
    """With a cheap sensor's noise, as a JPEG."""
    noise = np.random.default_rng(seed).standard_normal(image.shape, np.float32) * 2
    noisy = np.clip(image + noise, 0, 255).astype(np.uint8)
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, 85])[1], 1))
