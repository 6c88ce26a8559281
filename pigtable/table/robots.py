"""Computer players. They move slowly enough to be watched."""

from pigtable.coach.throws import random_throw
from pigtable.rules import Hold, Move, Origin, Roll, Sit
from pigtable.rules.game import Step
from pigtable.table.cast import strategy_of
from pigtable.table.stage import Stage

THINKING_SECONDS = 1.4


def robots_turn(stage: Stage) -> bool:
    """Whether the next throw matters to computers alone."""
    state = stage.session.state
    riders = state.standing if state.current is None else (state.current,)
    return bool(riders) and all(map(strategy_of, riders))


def throws_own_dice(stage: Stage) -> bool:
    return robots_turn(stage) and stage.session.preferences.robots_throw


def wish(stage: Stage) -> Move | int | None:
    """What a computer wants now: to hold or sit, or this many dice thrown. None while it is thinking."""
    game, state = stage.session.game, stage.session.state
    if state.roll_off or (state.current is None and not state.turn):
        return state.dice[0]
    dice = state.dice[0]
    for name in state.standing if state.current is None else (state.current,):
        if strategy := strategy_of(name):
            decision = stage.coach.decide(game, strategy, None if state.current else name)
            if decision is None:
                return None
            if decision.hold and state.turn:
                return Hold() if state.current else Sit(name)
            dice = decision.dice
    return dice


def take_a_step(stage: Stage) -> None:
    wanted = wish(stage)
    rested = stage.now - stage.moved_at >= THINKING_SECONDS
    # The class will not wait for a computer to sit.
    if isinstance(wanted, Sit) or (isinstance(wanted, Hold) and rested):
        stage.play(wanted)
    elif isinstance(wanted, int) and rested and throws_own_dice(stage):
        state = stage.session.state
        faces = (
            (stage.dice.randint(1, 6),) if state.roll_off else random_throw(state.rules, stage.dice, wanted)
        )
        stage.play(Roll(faces, Origin.COMPUTER))


def decide_before_throw(stage: Stage) -> bool:
    """Let computers stop before a real throw is scored. False if the throw was for one that has stopped."""
    while isinstance(wanted := wish(stage), Hold | Sit):
        stage.play(wanted)
        if not stage.session.state.turn:
            return False
    return True


def made_by_robot(step: Step) -> bool:
    match step.move:
        case Roll(origin=origin):
            return origin is Origin.COMPUTER
        case Hold():
            return strategy_of(step.before.current) is not None
        case Sit(name):
            return strategy_of(name) is not None
    return False
