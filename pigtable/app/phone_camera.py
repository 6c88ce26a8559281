"""What joins a phone that is the camera to the table: when its code is shown, and what its page is told."""

from collections.abc import Callable
from functools import partial

from pigtable.app.camera_client import CameraClient
from pigtable.app.phone_feed import PhoneFeed
from pigtable.match.match import Match
from pigtable.messages import camera as camera_words
from pigtable.messages.camera_setup import advice


class PhoneCameraClient:
    """`feed` is None while the camera is anything else."""

    def __init__(self, match: Match) -> None:
        self.feed: PhoneFeed | None = None
        self._match = match
        self._game: int | None = None
        self._waiting = self._setting_up = False

    def follow(
        self, camera: CameraClient | None, setting_up: bool, show_code: Callable[[bool], None]
    ) -> None:
        """Show the code when a feed, a game or a set-up begins with no pictures, until a phone sends some."""
        feed = camera.feed if camera and isinstance(camera.feed, PhoneFeed) else None
        if camera and feed and feed is not self.feed:
            feed.describe = partial(_seen, self._match, camera)
        game = saved.id if (saved := self._match.snapshot.saved) else None
        begun = (
            feed is not self.feed or game not in (None, self._game) or (setting_up and not self._setting_up)
        )
        waiting = feed is not None and not feed.sending
        self.feed, self._game, self._setting_up = feed, game, setting_up
        if (waiting and begun) or (self._waiting and not waiting):
            show_code(waiting)
        self._waiting = waiting


def _seen(match: Match, camera: CameraClient) -> dict[str, object]:
    """For the phone's page, in its language. Lengths are pixels of a picture of this `size`."""
    live, now, verdict = camera.live, match.snapshot, camera.view()
    if live is None or now.tray is None:
        return {}
    return {
        "size": live.image.shape[1::-1],
        "tray": live.tray,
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
        "good": verdict.die_seen and not verdict.problems,
    }
