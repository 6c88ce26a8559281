"""What the panel and the host's page know of clips. The app supplies it."""

from typing import NamedTuple, Protocol

from pigtable.rules.pieces import Face


class ClipOffer(NamedTuple):
    """A recent throw of which a clip can be kept. `moving` is the key of a picture that plays the clip.

    `read` is what the camera made of it, or None if it said nothing. `right` is what people said, if any.
    """

    key: str
    moving: str
    read: tuple[Face, ...] | None
    right: tuple[Face, ...] = ()
    scored: bool = False


class Clips(Protocol):
    """Any thread may call these."""

    def offers(self) -> list[ClipOffer]:
        """The latest first."""

    def keep_offered(self, key: str) -> bool:
        """False if it is no longer in memory."""
