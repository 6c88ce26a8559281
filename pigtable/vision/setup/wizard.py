"""Camera set-up as pure logic: frames and presses go in, its progress and a profile come out."""

from collections.abc import Callable, Mapping, Sequence
from statistics import median

from pigtable.vision.dice import Die, Image, Region
from pigtable.vision.setup.advice import ViewVerdict
from pigtable.vision.setup.landmarks import Landmarks
from pigtable.vision.setup.profile import Profile
from pigtable.vision.setup.progress import Edge, SetupProgress, SetupStep
from pigtable.vision.setup.tray import WHOLE_PICTURE, find_tray

FindDice = Callable[[Image, Region], Sequence[Die]]

_SECONDS_BETWEEN_LOOKS = 0.25
_FACES = frozenset(range(1, 7))


class Wizard:
    """Whoever owns the camera locks it when `step` is LOCKING, and answers with `locked`.

    When `step` is FINISHED, `profile` is the one to save, or None if set-up was given up.
    """

    def __init__(self, find_dice: FindDice, camera: str) -> None:
        self._find_dice = find_dice
        self._camera = camera
        self.step = SetupStep.TRAY
        self.tray = WHOLE_PICTURE
        self.dice: tuple[Die, ...] = ()
        self.profile: Profile | None = None
        self.view = ViewVerdict()
        """Its owner keeps this up to date while `step` is PICTURE."""
        self._edge = Edge.LEFT
        self._image: Image | None = None
        self._looked_at = -_SECONDS_BETWEEN_LOOKS
        self._controls: Mapping[str, float] = {}
        self._landmarks: Landmarks | None = None
        self._face_sizes: dict[int, float] = {}

    def see(self, image: Image, t: float) -> None:
        self._image = image
        if 0 <= t - self._looked_at < _SECONDS_BETWEEN_LOOKS:
            return
        self._looked_at = t
        if self.step is SetupStep.TRAY:
            self.tray = find_tray(image) or WHOLE_PICTURE
        if self.step not in (SetupStep.PICTURE, SetupStep.LOCKING, SetupStep.FACES):
            self.dice = ()
            return
        region = self.tray.region(image)
        before, self.dice = self.dice, tuple(self._find_dice(image, region))
        if self.step is SetupStep.FACES:
            still = [die for die in self.dice if _lay_still(die, before)]
            self._face_sizes |= {die.value: die.size / image.shape[1] for die in still}
            if self._face_sizes.keys() == _FACES:
                self.step = SetupStep.SAVE

    def locked(self, controls: Mapping[str, float]) -> None:
        if self.step is SetupStep.LOCKING and self._image is not None:
            self._controls, self._landmarks = controls, Landmarks.of(self._image, self.dice)
            self._face_sizes = {}
            self.step = SetupStep.FACES

    def hold(self) -> None:
        match self.step:
            case SetupStep.TRAY if self._image is not None:
                self.step = SetupStep.PICTURE
            case SetupStep.EDGES if self._edge is Edge.BOTTOM:
                self.step = SetupStep.PICTURE
            case SetupStep.EDGES:
                self._edge = list(Edge)[list(Edge).index(self._edge) + 1]
            case SetupStep.PICTURE:
                self.step = SetupStep.LOCKING
            case SetupStep.SAVE:
                size = median(self._face_sizes.values()) if self._face_sizes else None
                self.profile = Profile(self._camera, self.tray, size, self._controls, self._landmarks)
                self.step = SetupStep.FINISHED

    def next(self) -> None:
        match self.step:
            case SetupStep.TRAY if self._image is not None:
                self.step, self._edge, self.tray = SetupStep.EDGES, Edge.LEFT, WHOLE_PICTURE
            case SetupStep.EDGES:
                self.tray = self.tray.narrowed(self._edge)
            case SetupStep.FACES:
                self.step = SetupStep.SAVE
            case SetupStep.SAVE:
                self.step = SetupStep.FINISHED

    def back(self) -> None:
        match self.step:
            case SetupStep.TRAY:
                self.step = SetupStep.FINISHED
            case SetupStep.EDGES | SetupStep.PICTURE:
                self.step = SetupStep.TRAY
            case SetupStep.LOCKING | SetupStep.FACES | SetupStep.SAVE:
                self.step = SetupStep.PICTURE

    @property
    def progress(self) -> SetupProgress:
        return SetupProgress(
            self.step,
            self._edge,
            has_picture=self._image is not None,
            tray_marked=self.tray != WHOLE_PICTURE,
            problems=self.view.problems,
            die_seen=bool(self.dice) and self.view.die_seen,
            locked=bool(self._controls),
            faces_seen=tuple(sorted(self._face_sizes)),
        )


def _lay_still(die: Die, before: Sequence[Die]) -> bool:
    """Read surely, twice running, in one place: so not a die that is still being turned."""
    return any(
        not (die.doubt or old.doubt)
        and old.value == die.value
        and abs(old.x - die.x) + abs(old.y - die.y) < die.size / 4
        for old in before
    )
