"""Sentences about clips of throws."""

from collections.abc import Sequence

from pigtable.messages import play
from pigtable.messages.language import _
from pigtable.rules.pieces import Face


def what_happened(read: Sequence[Face] | None, right: Sequence[Face], scored: bool) -> str:
    """`read` is None if the table said nothing. `right` is what people said, if they did."""
    if right:
        return really(right)
    return _("Nothing was scored") if read is None else _("Scored") if scored else _("The table asked")


def really(faces: Sequence[Face]) -> str:
    return _("Really {faces}").format(faces=play.thrown(tuple(faces)))


def unlabelled() -> str:
    return _("A kept clip")


def nothing_to_keep() -> str:
    return _("There is no clip. Throw again, or set up the camera.")
