"""Keeping the camera's profile in force: loading it, following drift, and saving a new one."""

from collections.abc import Mapping, Sequence

from pigtable.app.logs import log
from pigtable.hardware.camera import Frame
from pigtable.hardware.feed import CameraFeed
from pigtable.messages.faults import Trouble
from pigtable.vision.dice import Die
from pigtable.vision.setup.drift import DriftWatch, Fit
from pigtable.vision.setup.profile import Profile, ProfileError, Profiles
from pigtable.vision.setup.starting import starting_profile
from pigtable.vision.setup.tray import WHOLE_PICTURE, TrayBounds
from pigtable.vision.tracking.tracker import Tracker


class ProfileKeeper:
    """Applies a profile to the camera and the tracker. With no `profiles`, none outlasts the table."""

    def __init__(self, feed: CameraFeed, tracker: Tracker, profiles: Profiles | None) -> None:
        self.profile = Profile("")
        self.fault: ProfileError | None = None
        self._unsaved = False
        self._feed, self._tracker, self._profiles = feed, tracker, profiles
        self._drift = DriftWatch(self.profile)
        self._in_force: tuple[Fit, tuple[int, ...]] | None = None

    @property
    def trouble(self) -> Trouble | None:
        if self.fault:
            return Trouble.PROFILE_UNSAVED if self._unsaved else Trouble.PROFILE_UNREADABLE
        return Trouble.CAMERA_MOVED if self._drift.fit.tray_lost else None

    @property
    def tray(self) -> TrayBounds:
        """Where it is now, which is not where it was set up if it has slid."""
        return self._drift.fit.tray

    def follow(self, frame: Frame, lying: Sequence[Die], *, still: bool) -> None:
        """Call before the tracker sees the frame."""
        if self._feed.name and self._feed.name != self.profile.camera:
            self._load(self._feed.name)
        if still:
            self._drift.see(frame.image, frame.time, lying)
        fit = self._drift.fit
        if self._in_force == (fit, frame.image.shape):
            return
        if self._in_force is None or self._in_force[1] != frame.image.shape:
            size = self.profile.die_size
            self._tracker.die_size = size and size * frame.image.shape[1]
        else:
            log.info("Adapting to a change since set-up: %s", fit)
        self._in_force = (fit, frame.image.shape)
        self._feed.apply(self._controls(locked=fit.same_light))
        region = None if fit.tray == WHOLE_PICTURE else fit.tray.region(frame.image)
        if region != self._tracker.region:
            self._tracker.region = region

    def release(self) -> None:
        """Let the camera find its own focus and light, for a new set-up. The next `follow` ends that."""
        self._feed.apply(self._controls(locked=False))
        self._in_force = None

    def adopt(self, profile: Profile) -> None:
        self._use(profile)
        try:
            if self._profiles:
                self._profiles.save(profile)
        except ProfileError as error:
            self._unsaved, self.fault = True, error

    def _load(self, camera: str) -> None:
        try:
            self._use((self._profiles and self._profiles.load(camera)) or Profile(camera))
        except ProfileError as error:
            self._use(Profile(camera))
            self.fault = error

    def _use(self, profile: Profile) -> None:
        self.profile, self.fault, self._unsaved = profile, None, False
        self._drift, self._in_force = DriftWatch(profile), None

    def _controls(self, *, locked: bool) -> Mapping[str, float]:
        return {**starting_profile(self.profile.camera).controls, **(self.profile.controls if locked else {})}
