"""Offering, showing and storing clips of the latest throws."""

from bisect import bisect
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pigtable.app.clip_checker import ClipChecker
from pigtable.app.clock import Clock
from pigtable.app.misread_keeper import ClipFiles, MisreadKeeper
from pigtable.app.recorder import Take, TrayRecorder
from pigtable.app.throw_pictures import ThrowPictures, unmarked_tray
from pigtable.panel.clips import ClipOffer
from pigtable.rules.pieces import FACES, Face, Pigs
from pigtable.store.pictures import ClipTies
from pigtable.store.records import SavedGame
from pigtable.vision.clips import preview
from pigtable.vision.clips.clip import Clip, decoded
from pigtable.vision.dice import Die, Image, Region

_MOVING = "clip-"
# Where no rim shows the tray, a clip reaches this many sides of a die beyond any place where one has lain.
_MARGIN_IN_DICE = 5
# In sides from the middle of a face: all that the reader looks at.
_DIE_REACH = 1.5
_PAUSE_AT_END = 1.0


class _Playing(NamedTuple):
    """The clip on the screen. It begins again if it has not been `asked` for lately."""

    key: str
    part: Region
    began: float
    asked: float


class ClipKeeper:
    """Cuts the recorder's takes down to the tray. Any thread may call what is not for the loop."""

    def __init__(
        self, recorder: TrayRecorder, pictures: ThrowPictures, misreads: MisreadKeeper, clock: Clock
    ) -> None:
        self._recorder, self._pictures, self._misreads = recorder, pictures, misreads
        self._clock = clock.now
        # The game being played, and that of each take from before it, by the take's key and end.
        self._game = ClipTies()
        self._earlier: dict[tuple[str, float], ClipTies] = {}
        # A small Pi has neither the time nor the memory for two of these jobs at once.
        self._checker = ClipChecker(
            lambda: recorder.at_rest and not misreads.writing, threaded=not clock.virtual
        )
        self._playing: _Playing | None = None
        self._shown: tuple[bytes, Image | None] = (b"", None)

    def follow(self, game: SavedGame | None) -> None:
        """From the loop: whose throws these are now. With no game, they may be anyone's."""
        ties = ClipTies(game.id, game_key=game.key) if game else ClipTies()
        if ties != self._game:
            self._earlier = {(take.key, take.end): self._game_of(take) for take in self._recorder.takes()}
            self._game = ties

    def offers(self) -> list[ClipOffer]:
        return [self._offer(take) for take in self._recorder.takes() if self._tray_in(take)]

    def keep_labelled(self, picture: str | None, right: Sequence[Face], reason: str) -> None:
        """From the loop: store the throw that has this picture or, with none, the latest that was missed."""
        if (take := self._take(picture)) and not self._misreads.said_of(take.key):
            self._misreads.remember(take.key, self._misreads.label(right, _read(take) or (), reason))
            self.keep_offered(take.key)

    def keep_offered(self, key: str) -> bool:
        """False if it is no longer in memory, or nothing shows where the tray is."""
        take, said = self._take(key), self._misreads.said_of(key)
        right, reason = (said.values, said.reason) if said else ((), "a clip was asked for")
        if not (self._misreads.stores and take and (part := self._tray_in(take))):
            return False
        game = self._game_of(take)
        ties = game._replace(taught=bool(take.known.taught))
        label = self._misreads.label(right, _read(take) or (), reason)
        make = partial(_files, take, part, self._misreads.picture_for(take.key, label), ties)
        self._misreads.keep_clip(take.key, label, make)
        before = self._take(take.follows) if take.follows else None
        if before and self._game_of(before) != game:
            before = None  # Forgetting its players would not reach this clip.
        self._checker.check(
            take, before, part, lambda cut: self._misreads.replace_clip(take.key, cut.to_bytes())
        )
        return True

    def wait_until_stored(self, seconds_to_check: float = 0) -> None:
        self._checker.finish(seconds_to_check)
        self._misreads.wait_until_written()

    def note_entered(self, faces: Sequence[Face]) -> None:
        """A roll was entered unasked, so that is what the table has just missed, if anything."""
        if (take := self._take(None)) and not self._misreads.said_of(take.key):
            self._misreads.note(take.key, faces, (), "missed")

    def clip(self, key: str) -> tuple[Clip, Region] | None:
        """One that is on offer, and the part of the camera's picture that would be kept."""
        take = self._take(key)
        return (take.clip(), part) if take and (part := self._tray_in(take)) else None

    def picture(self, key: str) -> bytes | Image | None:
        """A throw's picture, or the frame that a moving one is at now. For the loop's thread alone."""
        if not key.startswith(_MOVING):
            return self._pictures.get(key)
        take, now, playing = self._take(key.removeprefix(_MOVING)), self._clock(), self._playing
        if not (take and playing and playing.key == key and now - playing.asked < _PAUSE_AT_END):
            part = self._tray_in(take) if take else None
            playing = _Playing(key, part, now, now) if part else None
        self._playing = playing and playing._replace(asked=now)
        if not (take and playing):
            return None
        clip = take.clip()
        times = preview.times(clip)
        jpeg = clip.shots[bisect(times, (now - playing.began) % (times[-1] + _PAUSE_AT_END)) - 1].jpeg
        if jpeg is not self._shown[0]:
            self._shown = jpeg, preview.picture(clip, jpeg, playing.part)
        return self._shown[1]

    def close(self) -> None:
        self._checker.close()

    def _take(self, key: str | None) -> Take | None:
        takes = self._recorder.takes()
        if key is None:
            return takes[0] if takes and not takes[0].verdict else None
        return next((take for take in takes if take.key == key), None)

    def _game_of(self, take: Take) -> ClipTies:
        return self._earlier.get((take.key, take.end), self._game)

    def _offer(self, take: Take) -> ClipOffer:
        said = self._misreads.said_of(take.key)
        scored = take.verdict is not None and not take.verdict.reason
        right = said.values if said and not (scored and said.values == said.read) else ()
        return ClipOffer(take.key, _MOVING + take.key, _read(take), right, scored)

    def _tray_in(self, take: Take) -> Region | None:
        """The tray, and as much of its rim as a die leans on."""
        tray = take.known.region
        if tray is None:
            image = decoded(take.frames[0].jpeg.result())
            assert image is not None
            # A phone may have been turned since.
            alike = [each for each in self._recorder.takes() if each.known.size == take.known.size]
            dice = take.dice or [die for each in alike for die in each.dice]
            tray = unmarked_tray(image, dice, _MARGIN_IN_DICE)
        return tray and _reaching(tray, take.dice, take.part)


def _reaching(tray: Region, dice: Sequence[Die], within: Region) -> Region:
    """The tray, grown to hold the whole of each die, but never beyond `within`."""
    reaches = [(die, side * _DIE_REACH * die.size) for die in dice for side in (-1, 1)]
    across = [tray.x, tray.x + tray.width, *(round(die.x + reach) for die, reach in reaches)]
    down = [tray.y, tray.y + tray.height, *(round(die.y + reach) for die, reach in reaches)]
    left, right = max(within.x, min(across)), min(within.x + within.width, max(across))
    top, bottom = max(within.y, min(down)), min(within.y + within.height, max(down))
    return Region(left, top, right - left, bottom - top)


def _read(take: Take) -> tuple[Face, ...] | None:
    faces = Pigs.faces if take.known.pigs else FACES
    return None if take.verdict is None else tuple(faces[value - 1] for value in take.verdict.values)


def _files(take: Take, part: Region, jpeg: bytes | None, ties: ClipTies) -> ClipFiles:
    clip = take.clip().cut_to(part)
    return ClipFiles(jpeg or clip.shots[-1].jpeg, clip.to_bytes(), ties)
