"""The host's clips: watching, keeping and deleting them, and downloading a bug report."""

import base64
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from pigtable.messages import clips as words
from pigtable.store.pictures import Misread, Pictures, PicturesError, clip_of
from pigtable.web.machine import ClipAccess, Machine
from pigtable.web.refusals import RefusalCode, WebError
from pigtable.web.views import Json

_SECONDS_TO_CHECK = 15


class HostClips:
    """A clip's `id` is a recent throw's key, or a stored file's stem. Every method is slow."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    def listing(self) -> Json:
        camera, stores = self._machine.camera, self._machine.data_dir is not None
        stored = self._stored.misreads() if stores else {}
        offers = camera.clips.offers() if camera and stores else []
        return {
            "recent": [
                _line(each.key, each.read, words.what_happened(each.read, each.right, each.scored))
                for each in offers
            ],
            "kept": [
                _line(picture.stem, misread.read, _story(misread))
                for picture, misread in reversed(stored.items())
                if clip_of(picture)
            ],
            "anything": bool(stored),
        }

    def frames(self, clip_id: str) -> Json:
        """Small copies of its pictures, each with the seconds after which to show it."""
        from pigtable.vision.clips.clip import load_clip
        from pigtable.vision.clips.preview import small_frames

        stored = next((each for each in self._stored.misreads() if each.stem == clip_id), None)
        if stored and (path := clip_of(stored)) and (clip := load_clip(path)):
            found = clip, clip.part
        elif not stored and (recent := self._recent.clip(clip_id)):
            found = recent
        else:
            raise WebError(RefusalCode.GONE)
        return {"frames": [(t, base64.b64encode(jpeg).decode()) for t, jpeg in small_frames(*found)]}

    def keep(self, clip_id: str) -> Json:
        if not self._recent.keep_offered(clip_id):
            raise WebError(RefusalCode.GONE)
        self._recent.wait_until_stored()
        return self.listing()

    def delete(self, clip_id: str) -> Json:
        self._stored.delete(clip_id)
        return self.listing()

    def report(self, table: Mapping[str, object]) -> IO[bytes]:
        """A zip of what `pigtable misreads` exports, in a nameless file, as it may not fit in memory."""
        if self._machine.camera:
            # A disk that has refused a clip can still give the earlier ones.
            with suppress(PicturesError):
                self._recent.wait_until_stored(_SECONDS_TO_CHECK)
        try:
            file = tempfile.TemporaryFile(dir=self._machine.data_dir)  # noqa: SIM115 - the response closes it
            with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
                for name, content in self._stored.report(table):
                    if isinstance(content, Path):
                        archive.write(content, name)
                    else:
                        archive.writestr(name, content)
        except OSError as error:
            raise PicturesError(f"Cannot make the report: {error.strerror}.") from error
        file.seek(0)
        return file

    @property
    def _stored(self) -> Pictures:
        if self._machine.data_dir is None:
            raise WebError(RefusalCode.NOT_NOW)
        return Pictures(self._machine.data_dir)

    @property
    def _recent(self) -> ClipAccess:
        if self._machine.camera is None:
            raise WebError(RefusalCode.GONE)
        return self._machine.camera.clips


def _line(clip_id: str, faces: Sequence[object] | None, text: str) -> Json:
    return {"id": clip_id, "faces": list(faces or ()), "text": text}


def _story(misread: Misread) -> str:
    return words.really(misread.values) if misread.values else words.unlabelled()
