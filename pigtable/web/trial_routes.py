"""The camera's ten throws, on the host's page."""

from collections.abc import Callable
from functools import partial

from aiohttp import web

from pigtable.messages import camera_setup
from pigtable.vision.setup.trial import THROWS, Reply, TrialAnswer
from pigtable.web.auth import read_body
from pigtable.web.hub import Hub
from pigtable.web.machine import CameraAccess
from pigtable.web.message import PageMessage
from pigtable.web.refusals import RefusalCode, WebError

_MOST_BYTES = 256


class TrialRoutes:
    def __init__(self, hub: Hub, camera: Callable[[], CameraAccess]) -> None:
        self._hub, self._camera = hub, camera

    async def show(self, request: web.Request) -> web.Response:
        """What is wrong with the view, and how the throws stand if they have begun."""
        camera = self._camera()
        shown: dict[str, object] = {"advice": camera_setup.advice(camera.verdict()), "trial": None}
        if progress := camera.trial():
            words, guess = camera_setup.trial(progress), progress.guess
            shown["trial"] = {
                "step": progress.step,
                "title": words.title,
                "text": words.text,
                "checks": [{"text": text, "passed": passed} for text, passed in words.checks],
                "counts": list(progress.counts),
                "guess": guess and {"values": guess.values, "picture": guess.picture},
                "over": progress.over,
                "left": THROWS - len(progress.marks),
            }
        return web.json_response(shown)

    async def act(self, request: web.Request) -> web.Response:
        """`reply` is "start", or else a `Reply` to the `step` that the page showed."""
        camera, message = self._camera(), PageMessage(await read_body(request, _MOST_BYTES))
        reply = message.need("reply", str)
        if reply == "start":
            if not await self._hub.at_table(camera.start_trial):
                raise WebError(RefusalCode.NOT_NOW)
        elif reply in tuple(Reply):
            faces = tuple(message.each("faces", int)) if reply == Reply.FACES else ()
            answer = TrialAnswer(message.need("step", int), Reply(reply), faces)
            await self._hub.at_table(partial(camera.answer_trial, answer))
        else:
            raise WebError(RefusalCode.BAD_MESSAGE)
        return await self.show(request)
