"""A throw's picture shows what the table read."""

import cv2
import numpy as np

from pigtable.app.throw_pictures import ThrowPictures
from pigtable.rules.pieces import PieceKind
from pigtable.vision.dice import Die, Region
from pigtable.vision.tracking.events import Throw

THROWN, SPARE = Die(4, 40, 40, 12, 1.0), Die(2, 100, 60, 12, 1.0)


def tray(*dice):
    image = np.full((96, 128, 3), 70, np.uint8)
    for die in dice:
        cv2.circle(image, (die.x, die.y), die.size // 2, (255, 255, 255), cv2.FILLED)
    return image


def test_a_die_that_was_snatched_before_its_verdict_is_shown_as_it_was_read():
    pictures, read, hand = ThrowPictures(), tray(THROWN), tray()
    for image, marked in [(tray(), []), (read, [THROWN]), (tray(THROWN), [THROWN]), (hand, [])]:
        pictures.follow(image, marked)
    assert pictures.clearest(Throw(t=1, dice=(THROWN,), image=hand)) is read
    pictures.follow(read, [THROWN])
    pictures.follow(latest := tray(THROWN), [THROWN])
    assert pictures.clearest(Throw(t=2, dice=(THROWN,), image=latest)) is latest


def test_a_spare_die_is_on_the_screen_but_not_in_the_report():
    pictures, image = ThrowPictures(), tray(THROWN, SPARE)
    throw = Throw(t=1, dice=(THROWN,), untouched=(SPARE,), image=image)
    key = pictures.take(image, throw, Region(8, 8, 112, 80), PieceKind.DICE)

    def shows(jpeg):
        grey = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_GRAYSCALE)
        return [die for die in (THROWN, SPARE) if grey[die.y - 8, die.x - 8] > 200]

    assert (shows(pictures.get(key)), shows(pictures.without_spares(key))) == ([THROWN, SPARE], [THROWN])
