"""What a client has sent, read one field at a time. Anything of the wrong type is refused."""

import json
from typing import Any, TypeVar

from pigtable.rules.pieces import Face
from pigtable.web.refusals import RefusalCode, WebError

T = TypeVar("T")


class PageMessage:
    def __init__(self, text: str | bytes) -> None:
        try:
            self._fields: dict[str, Any] = json.loads(text)
        except (ValueError, RecursionError):
            raise WebError(RefusalCode.BAD_MESSAGE) from None
        if not isinstance(self._fields, dict):
            raise WebError(RefusalCode.BAD_MESSAGE)

    def need(self, name: str, kind: type[T]) -> T:
        value = self.maybe(name, kind)
        if value is None:
            raise WebError(RefusalCode.BAD_MESSAGE)
        return value

    def maybe(self, name: str, kind: type[T]) -> T | None:
        value = self._fields.get(name)
        # To Python, true is also a number.
        if value is not None and type(value) is not kind:
            raise WebError(RefusalCode.BAD_MESSAGE)
        return value

    def each(self, name: str, *kinds: type) -> list[Any]:
        values = self.need(name, list)
        if any(type(value) not in kinds for value in values):
            raise WebError(RefusalCode.BAD_MESSAGE)
        return values

    def faces(self) -> tuple[Face, ...]:
        return tuple(self.each("faces", int, str))

    def anything(self, name: str) -> Any:
        """For a value that whoever takes it will check."""
        return self._fields.get(name)
