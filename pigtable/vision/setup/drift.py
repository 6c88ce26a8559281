"""Noticing that the light or the framing is no longer what it was at set-up."""

from collections.abc import Sequence
from dataclasses import dataclass

from pigtable.vision.dice import Die, Image
from pigtable.vision.setup.landmarks import Landmarks
from pigtable.vision.setup.profile import Profile
from pigtable.vision.setup.tray import WHOLE_PICTURE, TrayBounds

_SECONDS_BETWEEN_LOOKS = 1.0
# A sleeve or a passing shadow is gone sooner than this.
_AGREEING_LOOKS = 4
_LIGHT_RATIO = 1.5
_BLACK = 12
_SMALLEST_SHIFT = 0.025


@dataclass(frozen=True)
class Fit:
    """How much of the profile still holds: where the tray is now, and whether its locked exposure suits."""

    tray: TrayBounds
    same_light: bool = True
    tray_lost: bool = False


class DriftWatch:
    """Follows a tray that has slid, gives up one that is gone, and never changes the saved profile."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.fit = Fit(profile.tray)
        self._suspected = self.fit
        self._agreeing = 0
        self._looked_at = -_SECONDS_BETWEEN_LOOKS

    def see(self, image: Image, t: float, dice: Sequence[Die] = ()) -> None:
        """Take a frame in which nothing moves. Most are skipped, so it is cheap to offer them all."""
        then = self._profile.landmarks
        if then is None or 0 <= t - self._looked_at < _SECONDS_BETWEEN_LOOKS:
            return
        self._looked_at = t
        fit = self._judge(then, Landmarks.of(image, dice))
        self._agreeing = self._agreeing + 1 if fit == self._suspected else 1
        self._suspected = fit
        if self._agreeing >= _AGREEING_LOOKS:
            self.fit = fit

    def _judge(self, then: Landmarks, now: Landmarks) -> Fit:
        ratio = (now.brightness + 1) / (then.brightness + 1)
        # Once the exposure is automatic again, the picture's brightness says nothing about the lamp.
        same_light = self.fit.same_light and 1 / _LIGHT_RATIO < ratio < _LIGHT_RATIO
        if self._profile.tray == WHOLE_PICTURE or now.brightness < _BLACK:
            return Fit(self.fit.tray, same_light, self.fit.tray_lost)
        shift = then.shift_to(now)
        if shift is None:
            return Fit(WHOLE_PICTURE, same_light, tray_lost=True)
        tray = self._profile.tray.shifted(*shift)
        if tray.left >= tray.right or tray.top >= tray.bottom:
            return Fit(WHOLE_PICTURE, same_light, tray_lost=True)
        moved = max(abs(new - old) for new, old in zip(tray, self.fit.tray, strict=True)) > _SMALLEST_SHIFT
        return Fit(tray if moved else self.fit.tray, same_light)
