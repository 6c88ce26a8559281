"""Answers that are worked out once, in the background if need be, and fetched by asking again."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

_ANSWERS_KEPT = 128
_QUESTIONS_KEPT = 48  # a Skunk table of computer players asks one for each seat
_log = logging.getLogger(__name__)


class Abandoned(Exception):
    """Raised by work whose answer nobody wants any more. Asking again starts it afresh."""


class Worker:
    """A cache of answers, and the thread that works them out.

    Until `start`, it works inside `ask`. After that one thread does, taking the newest question first.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._answers = LRUCache[Hashable, Any](_ANSWERS_KEPT)
        self._waiting: deque[tuple[Hashable, Callable[[], Any]]] = deque()
        self._open_questions: set[Hashable] = set()
        self._changed = threading.Condition()
        self.started = self._closed = False

    def start(self) -> None:
        if not self.started:
            self.started = True
            # A daemon, so that a long solve cannot hold up shutting down.
            threading.Thread(target=self._serve, name=self._name, daemon=True).start()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def ask(self, key: Hashable, work: Callable[[], T]) -> T | None:
        """The answer known by `key`, or None while `work` is still to finish."""
        with self._changed:
            if key not in self._answers and not self.started:
                self._answers[key] = work()
            if key in self._answers:
                answer: T | None = self._answers[key]
                return answer
            if key not in self._open_questions:
                self._open_questions.add(key)
                self._waiting.append((key, work))
                if len(self._waiting) > _QUESTIONS_KEPT:
                    self._open_questions.remove(self._waiting.popleft()[0])
                self._changed.notify_all()
            return None

    def known(self, key: Hashable) -> Any:
        """The answer if there is one, without asking for it."""
        with self._changed:
            return self._answers.get(key)

    def wait(self, seconds: float) -> bool:
        """Whether every question was answered within that time."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._open_questions, seconds)

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                key, work = self._waiting.pop()
            answer, finished = None, True
            try:
                answer = work()
            except Abandoned:
                finished = False
            except Exception:
                # The game must go on without this answer, and the next question may well succeed.
                _log.exception("The coach could not work out %s", key)
            with self._changed:
                if finished:
                    self._answers[key] = answer
                self._open_questions.remove(key)
                self._changed.notify_all()
