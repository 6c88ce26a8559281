"""What the host can do to the game, the settings and the way in."""

from dataclasses import replace

from pigtable.match import commands
from pigtable.match.referee import revised
from pigtable.match.refusals import Objection, RefusedError
from pigtable.messages import corrections
from pigtable.rules import VARIANTS, Roll, Rules, SkipRollOff
from pigtable.rules.options import SETTABLE
from pigtable.store.records import NextGame
from pigtable.vision.setup.tray import NARROWEST, TrayBounds
from pigtable.web.actions.caller import Caller
from pigtable.web.message import PageMessage
from pigtable.web.refusals import RefusalCode, WebError
from pigtable.web.views.settings import offers


def rules_from(message: PageMessage, plan: NextGame) -> Rules:
    """The `variant` and `options` of a message. Whatever it leaves out is as planned."""
    variant = message.maybe("variant", str) or plan.rules.variant
    options = message.maybe("options", dict) or {}
    if variant not in VARIANTS or not options.keys() <= {option.name for option in SETTABLE}:
        raise WebError(RefusalCode.BAD_MESSAGE)
    return plan.rules_for(variant).with_options(**options).for_players(2)


def plan(caller: Caller, message: PageMessage) -> None:
    """Change the next game. Whatever the message leaves out stays as it is."""
    caller.send_now(_changes(caller, message))


def start(caller: Caller, message: PageMessage) -> None:
    caller.send(commands.Start(_changes(caller, message)))


def play_again(caller: Caller, message: PageMessage) -> None:
    caller.send(commands.PlayAgain())


def _changes(caller: Caller, message: PageMessage) -> commands.PlanGame:
    planned, head_starts = caller.now.next_game, message.maybe("head_starts", dict) or {}
    if any(type(points) is not int for points in head_starts.values()):
        raise WebError(RefusalCode.BAD_MESSAGE)
    keys = {seat.name: seat.key for seat in planned.line_up}
    return commands.PlanGame(
        rules_from(message, planned),
        message.maybe("marathon", str),
        message.maybe("on_paper", bool),
        {keys.get(who) or str(who): points for who, points in head_starts.items()},
    )


def finish_marathon(caller: Caller, message: PageMessage) -> None:
    caller.send_now(commands.FinishMarathon(message.need("name", str)))


def roll(caller: Caller, message: PageMessage) -> None:
    caller.send(commands.Play(Roll(message.faces())))


def skip_roll_off(caller: Caller, message: PageMessage) -> None:
    caller.send(commands.Play(SkipRollOff()))


def undo(caller: Caller, message: PageMessage) -> None:
    caller.send(commands.Undo())


def answer(caller: Caller, message: PageMessage) -> None:
    caller.send(commands.Answer(message.need("was_throw", bool)))


def pause(caller: Caller, message: PageMessage) -> None:
    caller.send_now(commands.Pause(message.need("on", bool)))


def correct(caller: Caller, message: PageMessage) -> object:
    """One that does more than change some points is only described, until it is sent again as `sure`.

    If a person has played since the move that the description was made `after`, it is described afresh.
    """
    change, now = commands.CorrectRoll(message.need("index", int), message.faces()), caller.now
    latest = now.undoable[0] if now.undoable else 0
    sure = message.maybe("sure", bool) and message.maybe("after", int) in (None, latest)
    if now.saved and not sure and (correction := revised(now.game, change)).needs_preview:
        return {"preview": corrections.outcome(now.state, correction), "after": latest}
    caller.send(change)
    return None


def setting(caller: Caller, message: PageMessage) -> None:
    name, value = message.need("name", str), message.anything("value")
    if not offers(caller.session.scene, name, value):
        raise RefusedError(Objection.BAD_SETTING, name)
    caller.send_now(commands.ChangeSetting(name, value))


def set_tray(caller: Caller, message: PageMessage) -> None:
    camera, edges = caller.session.machine.camera, message.each("edges", int, float)
    if camera is None or caller.session.scene.now.tray is None:
        raise WebError(RefusalCode.NOT_NOW)
    if len(edges) != len(TrayBounds._fields) or not all(0 <= edge <= 1 for edge in edges):
        raise WebError(RefusalCode.BAD_MESSAGE)
    tray = TrayBounds(*(round(float(edge), 3) for edge in edges))
    if round(min(tray.right - tray.left, tray.bottom - tray.top), 2) < NARROWEST:
        raise WebError(RefusalCode.BAD_MESSAGE)
    camera.set_tray(tray)


def lock(caller: Caller, message: PageMessage) -> None:
    caller.session.change(replace(caller.session.room, locked=message.need("on", bool)))


def allow(caller: Caller, message: PageMessage) -> None:
    caller.session.answer(message.need("number", int), message.need("yes", bool))


def change_secret(caller: Caller, message: PageMessage) -> None:
    caller.session.change_secret(keep=caller.device)


ACTIONS = (
    *(plan, start, play_again, finish_marathon, roll, skip_roll_off, undo, answer, pause, correct),
    *(setting, set_tray, lock, allow, change_secret),
)
