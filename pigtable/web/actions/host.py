"""What the host can do to the game, the settings and the way in."""

from dataclasses import replace

from pigtable.match import commands
from pigtable.match.referee import revised
from pigtable.match.refusals import Objection, RefusedError
from pigtable.messages import corrections
from pigtable.rules import VARIANTS, Roll, Rules, SkipRollOff
from pigtable.rules.options import SETTABLE
from pigtable.vision.setup.tray import NARROWEST, TrayBounds
from pigtable.web.actions.caller import Caller
from pigtable.web.message import PageMessage
from pigtable.web.refusals import No, WebError
from pigtable.web.views.settings import offers


def rules_from(message: PageMessage, usual: Rules) -> Rules:
    """The `variant` and `options` of a message. Whatever it leaves out is as usual."""
    variant, options = message.maybe("variant", str) or usual.variant, message.maybe("options", dict) or {}
    if variant not in VARIANTS or not options.keys() <= {option.name for option in SETTABLE}:
        raise WebError(No.BAD_MESSAGE)
    return usual.with_options(variant=variant, **options).for_players(2)


def start(caller: Caller, message: PageMessage) -> None:
    """A game for the line-up or, `on_paper`, for a class that keeps its own scores."""
    scene = caller.desk.scene
    head_starts = message.maybe("head_starts", dict) or {}
    if any(type(points) is not int for points in head_starts.values()):
        raise WebError(No.BAD_MESSAGE)
    entrants = () if message.maybe("on_paper", bool) else map(scene.entrant, scene.room.line_up)
    request = commands.NewGame(
        rules_from(message, scene.stock.rules),
        tuple(replace(each, head_start=head_starts.get(each.name, 0)) for each in entrants),
        scene.now.settings.roll_off,
        (message.maybe("marathon", str) or "").strip() or None,
    )
    caller.send(request)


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
    """One that does more than change some points is only described, until it is sent again as `sure`."""
    change, now = (
        commands.CorrectRoll(message.need("index", int), message.faces()),
        caller.desk.match.snapshot,
    )
    if now.saved and not message.maybe("sure", bool):
        correction = revised(now.game, change)
        if correction.needs_preview:
            return {"preview": corrections.outcome(now.state, correction)}
    caller.send(change)
    return None


def setting(caller: Caller, message: PageMessage) -> None:
    name, value = message.need("name", str), message.anything("value")
    if not offers(caller.desk.scene, name, value):
        raise RefusedError(Objection.BAD_SETTING, name)
    caller.send_now(commands.ChangeSetting(name, value))


def set_tray(caller: Caller, message: PageMessage) -> None:
    camera, edges = caller.desk.machine.camera, message.each("edges", int, float)
    if camera is None or caller.desk.scene.now.tray is None:
        raise WebError(No.NOT_NOW)
    if len(edges) != len(TrayBounds._fields) or not all(0 <= edge <= 1 for edge in edges):
        raise WebError(No.BAD_MESSAGE)
    tray = TrayBounds(*(round(float(edge), 3) for edge in edges))
    if round(min(tray.right - tray.left, tray.bottom - tray.top), 2) < NARROWEST:
        raise WebError(No.BAD_MESSAGE)
    camera.set_tray(tray)


def lock(caller: Caller, message: PageMessage) -> None:
    caller.desk.change(replace(caller.desk.room, locked=message.need("on", bool)))


def allow(caller: Caller, message: PageMessage) -> None:
    caller.desk.answer(message.need("number", int), message.need("yes", bool))


def change_secret(caller: Caller, message: PageMessage) -> None:
    caller.desk.start_afresh(keep=caller.device)


ACTIONS = (
    *(start, finish_marathon, roll, skip_roll_off, undo, answer, pause, correct),
    *(setting, set_tray, lock, allow, change_secret),
)
