"""How to join, for a projector."""

import segno

from pigtable.web.scene import WebScene
from pigtable.web.views import Json


def invitation(scene: WebScene) -> Json:
    """`qr` is the players' link as rows of 0 and 1, with the margin that a scanner needs."""
    rows = segno.make(scene.links["url"], micro=False).matrix_iter()
    return {
        "address": scene.origin.removeprefix("http://"),
        "code": scene.room.keys.code,
        "qr": ["".join(map(str, row)) for row in rows],
    }
