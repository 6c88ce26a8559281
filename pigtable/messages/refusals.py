"""Why a command was refused."""

from collections.abc import Mapping

from pigtable.errors import PigtableError
from pigtable.match.refusals import Objection, RefusedError
from pigtable.messages.language import _, ngettext, say
from pigtable.rules.errors import Refusal, RulesError
from pigtable.rules.options import OPTIONS, Kind
from pigtable.rules.pieces import one_of
from pigtable.store.errors import CannotForgetError


def refusal(error: PigtableError) -> str:
    if isinstance(error, RefusedError):
        return _objections()[error.objection].format(name=error.name)
    if isinstance(error, RulesError):
        return _by_the_rules(error)
    if isinstance(error, CannotForgetError):
        return _("Nothing can be forgotten while the disk has a fault.")
    return _cannot()


def _cannot() -> str:
    return _("That cannot be done.")


def _objections() -> dict[Objection, str]:
    return {
        Objection.STALE: _("The game has moved on. Look again."),
        Objection.REPEATED: _("That is already waiting for the dice."),
        Objection.HOST_ONLY: _("Only the host can do that."),
        Objection.NOT_YOUR_SEAT: _("That is for another player to do."),
        Objection.NO_GAME: _("Choose a game first."),
        Objection.NOTHING_TO_UNDO: _("There is nothing to undo."),
        Objection.NO_QUESTION: _("That has been answered already."),
        Objection.ANSWER_FIRST: _("Answer the camera's question first."),
        Objection.DICE_MOVING: _("Wait for the dice to stop."),
        Objection.SAT_OUT: _("{name} sits until the next round."),
        Objection.ROBOT_DECIDES: _("{name} decides for itself."),
        Objection.ROBOT_THROWS: _("{name} throws for itself."),
        Objection.NAME_TAKEN: _("Someone is already called {name}."),
        Objection.NO_SUCH_PLAYER: _("Nobody is called {name}."),
        Objection.TWO_PEOPLE: _("They have played each other, so they are two people."),
        Objection.BAD_REGISTER: _("A class needs pupils, each with a different name."),
        Objection.GONE: _("That is no longer there."),
        Objection.FULL: _("The table is full."),
        Objection.NOT_NOW: _("That cannot be done just now."),
        Objection.TOO_FEW_RULES: _("It takes two different rules to play."),
        Objection.TOO_LARGE: _("That is too large."),
        Objection.NO_SUCH_ANIMAL: _("There is no such animal."),
        Objection.ANIMAL_TAKEN: _("That animal is taken."),
        Objection.NO_SUCH_MARATHON: _("No marathon called {name} is under way."),
        Objection.OTHER_MARATHON: _("{name} is a marathon of another game. Choose another, or none."),
        Objection.BAD_SETTING: _("That setting cannot have that value."),
    }


def _by_the_rules(error: RulesError) -> str:
    details = error.details
    least, most = details.get("least"), details.get("most")
    if error.cause is Refusal.PIECE_COUNT and isinstance(most, int) and least == most:
        words = ngettext("Throw {most} die, not {count}.", "Throw {most} dice, not {count}.", most)
    elif error.cause is Refusal.TOO_FEW_LEFT and isinstance(least, int):
        words = ngettext(
            "{name} cannot leave: this game needs {least} player.",
            "{name} cannot leave: this game needs {least} players.",
            least,
        )
    elif error.cause is Refusal.BAD_OPTION:
        return _bad_option(details)
    elif error.cause is Refusal.NO_SUCH_KEEP and isinstance(counts := details["counts"], tuple):
        words = ngettext(
            "Nothing you can keep leaves {count}. Throw {counts} die.",
            "Nothing you can keep leaves {count}. Throw {counts} dice.",
            counts[-1],
        )
        return words.format(count=details["count"], counts=say(one_of(counts)))
    else:
        words = _refusals().get(error.cause, _cannot())
    return words.format_map(details)


def _bad_option(details: Mapping[str, object]) -> str:
    option = next((option for option in OPTIONS if option.name == details.get("option")), None)
    if option is None or option.kind is Kind.SWITCH:
        return _cannot()
    words = _("{option}: choose a number from {least} to {most}.")
    return words.format(option=say(option.title), least=details["least"], most=details["most"])


def _refusals() -> dict[Refusal, str]:
    return {
        Refusal.GAME_OVER: _("The game is over."),
        Refusal.ROLL_OFF_FIRST: _("Nothing to bank yet: this decides who starts."),
        Refusal.NO_ROLL_OFF: _("There is no roll-off to skip."),
        Refusal.THROW_FIRST: _("Throw first, {name}!"),
        Refusal.NO_HOLD: _("There is no Hold in this game: each throw banks by itself."),
        Refusal.UNDER_OPENING: _("You need {opening} to open, {name}. Throw again!"),
        Refusal.NO_SUCH_OPTION: _("This game does not have that option."),
        Refusal.NO_PASSING: _("Nobody passes the dice in this game."),
        Refusal.NO_SITTING: _("Nobody sits or stands in this game."),
        Refusal.SIT_BEFORE_THROW: _("Throw first!"),
        Refusal.ALREADY_SITTING: _("{name} is already sitting."),
        Refusal.ALREADY_STANDING: _("{name} is already standing."),
        Refusal.NO_SUCH_PLAYER: _("Nobody called {name} is playing."),
        Refusal.NO_ROSTER: _("This game has no list of players."),
        Refusal.PLAYER_COUNT: _("This game is for {least} to {most} players."),
        Refusal.NAME_EMPTY: _("A name cannot be empty."),
        Refusal.NAME_UNPRINTABLE: _("That name holds a character that cannot be shown."),
        Refusal.NAME_TOO_LONG: _("That name is too long."),
        Refusal.NAME_TAKEN: _("{name} is already playing."),
        Refusal.HEAD_START_RANGE: _("A head start runs from 0 to {most}."),
        Refusal.HEAD_START_DECIDES: _("A head start cannot decide whether {name} reaches the target."),
        Refusal.NO_SUCH_SEAT: _("The seats run from 1 to {most}."),
        Refusal.MID_ROUND: _("Wait until this round is over."),
        Refusal.PIECE_COUNT: _("Throw {least} to {most} dice, not {count}."),
        Refusal.NO_SUCH_FACE: _("That cannot be thrown in this game."),
        Refusal.NOTHING_TO_UNDO: _("There is nothing to undo."),
        Refusal.NO_SUCH_MOVE: _("The game has no such move."),
        Refusal.NOT_A_ROLL: _("Only a roll can be corrected."),
    }
