"""Why the server says no. A refusal has a code for programs and a sentence for people."""

from enum import StrEnum, auto

from pigtable.class_lists import ClassListError
from pigtable.coach.errors import StrategyError
from pigtable.coach.position import PositionError
from pigtable.coach.rule_list import RuleListError
from pigtable.coach.rule_text import RuleError
from pigtable.config.settings import ConfigError
from pigtable.errors import PigtableError
from pigtable.match.refusals import RefusedError
from pigtable.messages.language import _, say
from pigtable.messages.refusals import refusal
from pigtable.rules import RulesError
from pigtable.store.errors import CannotForgetError, StoreError


class RefusalCode(StrEnum):
    BAD_MESSAGE = auto()
    WRONG_PLACE = auto()
    STRANGER = auto()
    WRONG_KEY = auto()
    WRONG_CODE = auto()
    LOCKED = auto()
    FULL = auto()
    TOO_FAST = auto()
    TOO_LARGE = auto()
    WATCH_ONLY = auto()
    HOST_ONLY = auto()
    NO_NAME = auto()
    GONE = auto()
    NOT_NOW = auto()
    CAMERA_TAKEN = auto()


class WebError(PigtableError):
    def __init__(self, why: RefusalCode) -> None:
        super().__init__(why.value)
        self.why = why


def explain(error: PigtableError) -> dict[str, object]:
    if isinstance(error, WebError):
        return {"error": error.why.value, "text": _sentences()[error.why]}
    if isinstance(error, RefusedError):
        return {"error": error.objection.name.lower(), "text": refusal(error)}
    if isinstance(error, RulesError):
        return {"error": error.cause.name.lower(), "text": refusal(error)}
    if isinstance(error, ClassListError):
        return {"error": error.problem.name.lower(), "text": say(error.phrase)}
    if isinstance(error, RuleListError):
        mistakes = [{"number": n, "name": name, **explain(why)} for n, name, why in error.mistakes]
        return {"error": "bad_rules", "text": mistakes[0]["text"], "mistakes": mistakes}
    if isinstance(error, RuleError):
        return {
            "error": "bad_rule",
            "text": say(error.problem),
            "line": error.text,
            "span": [error.start, error.end],
        }
    if isinstance(error, PositionError):
        return {"error": "bad_position", "text": _("That cannot happen in Pig to 100.")}
    # These name a line or a file, which is worth more to the host than a translation.
    if isinstance(error, StrategyError | StoreError | ConfigError) and not isinstance(
        error, CannotForgetError
    ):
        return {"error": "refused", "text": str(error)}
    return {"error": "refused", "text": refusal(error)}


def _sentences() -> dict[RefusalCode, str]:
    return {
        RefusalCode.BAD_MESSAGE: _("The table did not understand that."),
        RefusalCode.WRONG_PLACE: _("Open the address that is on the table's screen."),
        RefusalCode.STRANGER: _("Scan the code on the table's screen."),
        RefusalCode.WRONG_KEY: _("That link is out of date. Scan the code on the table's screen."),
        RefusalCode.WRONG_CODE: _("That is not the code. Look at the table's screen."),
        RefusalCode.LOCKED: _("The host has locked joining."),
        RefusalCode.FULL: _("The table is full."),
        RefusalCode.TOO_FAST: _("Too many tries. Wait a minute."),
        RefusalCode.TOO_LARGE: _("That is too large."),
        RefusalCode.WATCH_ONLY: _("This page only watches."),
        RefusalCode.HOST_ONLY: _("Only the host can do that."),
        RefusalCode.NO_NAME: _("Choose your name first."),
        RefusalCode.GONE: _("That is no longer there."),
        RefusalCode.NOT_NOW: _("That cannot be done just now."),
        RefusalCode.CAMERA_TAKEN: _("Another phone is the camera. Close its page, and this one takes over."),
    }
