"""What joins a phone that is the camera to the table: when its code is shown, and what its page is told."""

from collections.abc import Callable
from functools import lru_cache, partial

from pigtable.app.camera_client import CameraClient
from pigtable.app.phone_feed import PhoneFeed
from pigtable.match.match import Match
from pigtable.messages import camera as camera_words
from pigtable.messages.camera_setup import advice
from pigtable.panel.phones import CameraInvite, CameraLink, CameraStep
from pigtable.panel.view import CameraSetup, Page


class PhoneCameraClient:
    """`feed` is None while the camera is anything else."""

    def __init__(self, match: Match) -> None:
        self.feed: PhoneFeed | None = None
        self._match = match
        self._camera: CameraClient | None = None
        """Only a phone's, so that no other camera's reader is kept in memory once it is closed."""
        self._game: int | None = None
        self._waiting = self._invited = False
        self._setup_shown = self._setup_met = False

    def note(self, page: Page) -> None:
        """What the table's screen shows now."""
        self._invited |= self._waiting and isinstance(page, CameraInvite)
        self._setup_shown |= isinstance(page, CameraSetup)

    def follow(
        self, camera: CameraClient | None, show: Callable[[CameraStep | None], None], attended: bool
    ) -> None:
        """Show the code whenever something begins with no pictures, and move on from it when they come."""
        begun = self._begins(camera)
        feed, waited = self.feed, self._waiting
        self._waiting = feed is not None and not feed.sending
        if self._waiting and begun:
            show(CameraStep.SCAN)
        elif waited and not self._waiting:
            in_hand = self._invited and feed is not None and not feed.phone_was_filming
            show(CameraStep.PLACE if in_hand and attended and not self._setup_shown else None)
            self._invited = False

    def link(self) -> CameraLink | None:
        if not (self.feed and self._camera):
            return None
        codes = {address: qr_of(self.feed.link_at(address)) for address in self.feed.addresses}
        return CameraLink(codes, self.feed.unreachable, self._camera.view())

    def _begins(self, camera: CameraClient | None) -> bool:
        """Whether the camera, the game or a set-up is new since the last call."""
        feed = camera.feed if camera and isinstance(camera.feed, PhoneFeed) else None
        self._setup_shown &= camera is not None and camera.setting_up
        game = saved.id if (saved := self._match.snapshot.saved) else None
        begun = feed is not self.feed or game not in (None, self._game)
        begun |= self._setup_shown and not self._setup_met
        if camera and feed and feed is not self.feed:
            feed.describe = partial(_seen, self._match, camera)
        self.feed, self._camera = feed, camera if feed else None
        self._game, self._setup_met = game, self._setup_shown
        return begun


@lru_cache(maxsize=16)
def qr_of(link: str) -> tuple[bytes, ...]:
    """A byte for each square of its code, row by row."""
    import segno

    return tuple(map(bytes, segno.make(link, micro=False).matrix))


def _seen(match: Match, camera: CameraClient) -> dict[str, object]:
    """For the phone's page, in its language. Lengths are pixels of a picture of this `size`."""
    live, now, verdict = camera.live, match.snapshot, camera.view()
    if live is None or now.tray is None:
        return {}
    return {
        "size": live.image.shape[1::-1],
        "tray": live.tray and [int(length) for length in live.tray],
        "dice": [
            {
                "x": round(die.x),
                "y": round(die.y),
                "size": round(die.size),
                "label": "?" if die.doubt else str(die.value) if live.numbered else "",
            }
            for die in live.dice
        ],
        "state": camera_words.status(now),
        "advice": advice(verdict)[0],
        "good": bool(verdict.die_seen and not verdict.problems),
    }
