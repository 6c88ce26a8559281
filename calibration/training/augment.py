"""Changes to a picture that leave its labels true."""

import cv2

from calibration.training.chance import Array, Rng, happens


def recolour(rng: Rng, picture: Array) -> Array:
    if happens(rng, 0.2):
        picture = picture.take(rng.permutation(3), axis=2)
    if happens(rng, 0.15):
        picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.5, 1.3))
    return picture
