"""Camera set-up as pure logic: frames and presses go in, a page to show and a profile come out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from statistics import median

from pigtable.vision.dice import Die, Image, Region
from pigtable.vision.setup.checks import CURES, Problem, problems
from pigtable.vision.setup.landmarks import Landmarks
from pigtable.vision.setup.profile import Profile
from pigtable.vision.setup.starting import starting_profile
from pigtable.vision.setup.tray import WHOLE_PICTURE, Edge, find_tray

FindDice = Callable[[Image, Region], Sequence[Die]]

_SECONDS_BETWEEN_LOOKS = 0.25
_FACES = frozenset(range(1, 7))


class Step(Enum):
    TRAY = auto()
    EDGES = auto()
    PICTURE = auto()
    LOCKING = auto()
    FACES = auto()
    SAVE = auto()
    FINISHED = auto()


@dataclass(frozen=True)
class Page:
    """What to show, and what each button does. `checks` pairs a line with whether it passes."""

    title: str
    text: str
    hold: str = ""
    next: str = ""
    back: str = "Back"
    checks: tuple[tuple[str, bool], ...] = ()
    faces_seen: tuple[int, ...] | None = None


class Wizard:
    """Whoever owns the camera locks it when `step` is LOCKING, and answers with `locked`.

    When `step` is FINISHED, `profile` is the one to save, or None if set-up was given up.
    """

    def __init__(self, find_dice: FindDice, camera: str) -> None:
        self._find_dice = find_dice
        self._camera = camera
        self._cures = {**CURES, **starting_profile(camera).advice}
        self.step = Step.TRAY
        self.tray = WHOLE_PICTURE
        self.dice: tuple[Die, ...] = ()
        self.profile: Profile | None = None
        self._edge = Edge.LEFT
        self._image: Image | None = None
        self._looked_at = -_SECONDS_BETWEEN_LOOKS
        self._problems: tuple[Problem, ...] = ()
        self._controls: Mapping[str, float] = {}
        self._landmarks: Landmarks | None = None
        self._face_sizes: dict[int, float] = {}

    def see(self, image: Image, t: float) -> None:
        self._image = image
        if 0 <= t - self._looked_at < _SECONDS_BETWEEN_LOOKS:
            return
        self._looked_at = t
        if self.step is Step.TRAY:
            self.tray = find_tray(image) or WHOLE_PICTURE
        if self.step not in (Step.PICTURE, Step.LOCKING, Step.FACES):
            self.dice = ()
            return
        region = self.tray.region(image)
        before, self.dice = self.dice, tuple(self._find_dice(image, region))
        if self.step is Step.PICTURE:
            self._problems = problems(image, self.dice, region)
        elif self.step is Step.FACES:
            still = [die for die in self.dice if _lay_still(die, before)]
            self._face_sizes |= {die.value: die.size / image.shape[1] for die in still}
            if self._face_sizes.keys() == _FACES:
                self.step = Step.SAVE

    def locked(self, controls: Mapping[str, float]) -> None:
        if self.step is Step.LOCKING and self._image is not None:
            self._controls, self._landmarks = controls, Landmarks.of(self._image, self.dice)
            self._face_sizes = {}
            self.step = Step.FACES

    def hold(self) -> None:
        match self.step:
            case Step.TRAY if self._image is not None:
                self.step = Step.PICTURE
            case Step.EDGES if self._edge is Edge.BOTTOM:
                self.step = Step.PICTURE
            case Step.EDGES:
                self._edge = list(Edge)[list(Edge).index(self._edge) + 1]
            case Step.PICTURE:
                self.step = Step.LOCKING
            case Step.SAVE:
                size = median(self._face_sizes.values()) if self._face_sizes else None
                self.profile = Profile(self._camera, self.tray, size, self._controls, self._landmarks)
                self.step = Step.FINISHED

    def next(self) -> None:
        match self.step:
            case Step.TRAY if self._image is not None:
                self.step, self._edge, self.tray = Step.EDGES, Edge.LEFT, WHOLE_PICTURE
            case Step.EDGES:
                self.tray = self.tray.narrowed(self._edge)
            case Step.FACES:
                self.step = Step.SAVE
            case Step.SAVE:
                self.step = Step.FINISHED

    def back(self) -> None:
        match self.step:
            case Step.TRAY:
                self.step = Step.FINISHED
            case Step.EDGES | Step.PICTURE:
                self.step = Step.TRAY
            case Step.LOCKING | Step.FACES | Step.SAVE:
                self.step = Step.PICTURE

    @property
    def page(self) -> Page:
        match self.step:
            case Step.TRAY:
                return self._tray_page()
            case Step.EDGES:
                text = f"Move the {self._edge} side of the frame in to the tray's rim."
                return Page(f"1 of 4: the {self._edge} edge", text, hold="That's it", next="Move it in")
            case Step.PICTURE:
                return self._picture_page()
            case Step.LOCKING:
                return Page("2 of 4: the picture", "Hands away, please. Fixing the focus and the light…")
            case Step.FACES:
                text = "Turn the die to show each face, and let go each time."
                return Page(
                    "3 of 4: six faces", text, next="Skip", faces_seen=tuple(sorted(self._face_sizes))
                )
            case _:
                return self._save_page()

    def _tray_page(self) -> Page:
        title = "1 of 4: the tray"
        if self._image is None:
            return Page(title, "Waiting for the camera…", back="Leave")
        if self.tray == WHOLE_PICTURE:
            text = "No tray found. Dice will count anywhere in the picture."
            return Page(title, text, hold="That's fine", next="Mark a tray", back="Leave")
        text = "Is the frame round your tray? Dice outside it will not count."
        return Page(title, text, hold="Yes", next="No, set it", back="Leave")

    def _picture_page(self) -> Page:
        lines = [f"{problem} {self._cures[problem]}" for problem in self._problems]
        if not self.dice and not lines:
            lines = ["No die seen yet."]
        checks = tuple((line, False) for line in lines) or (
            ("Bright enough, no glare", True),
            ("Sharp and near enough", True),
        )
        text = "Put a die in the tray and take your hand away."
        return Page("2 of 4: the picture", text, hold="Go on anyway" if lines else "Go on", checks=checks)

    def _save_page(self) -> Page:
        seen = len(self._face_sizes)
        checks = (
            ("Whole picture in use" if self.tray == WHOLE_PICTURE else "Tray marked", True),
            ("Focus and light fixed" if self._controls else "Focus and light left to the camera", True),
            (f"{seen} of 6 faces read", seen == len(_FACES)),
        )
        return Page("4 of 4: all set", "Keep this set-up?", hold="Save", next="Don't save", checks=checks)


def _lay_still(die: Die, before: Sequence[Die]) -> bool:
    """Read surely, twice running, in one place: so not a die that is still being turned."""
    return any(
        not (die.doubt or old.doubt)
        and old.value == die.value
        and abs(old.x - die.x) + abs(old.y - die.y) < die.size / 4
        for old in before
    )
