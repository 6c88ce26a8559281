"""Say whether to roll or hold, and the chance to win, for the player about to decide."""

import argparse
import re

from pigtable.cli.output import add_json_flag, print_json
from pigtable.cli.rule_flags import add_rule_flags, players_from, rules_from
from pigtable.cli.settings_flags import add_settings_flags, cache_dir_from
from pigtable.coach.advice import Advice, Aim
from pigtable.coach.adviser import Adviser
from pigtable.coach.keep_advice import KeepChoices, keep_advice, keep_choices, points_solver
from pigtable.coach.position import after_throw, position
from pigtable.coach.throws import throws_of
from pigtable.errors import PigtableError
from pigtable.messages.coach import percent, risk, what_to_do
from pigtable.rules import Rules, State
from pigtable.rules.names import checked_players
from pigtable.rules.variants import Flow

EXAMPLE = "pigtable odds --me 41 --them 49 --turn 27"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--me", type=int, default=0, metavar="N", help="your bank (default: 0)")
    parser.add_argument(
        "--them",
        type=_numbers,
        action="extend",
        metavar="N[,N...]",
        help="the others' banks, in the order that they throw after you (default: 0)",
    )
    parser.add_argument("--turn", type=int, default=0, metavar="N", help="the points at stake (default: 0)")
    parser.add_argument(
        "--after-me",
        type=int,
        metavar="N",
        help="fair finish: how many still throw in this round after you (default: up to the first one home)",
    )
    parser.add_argument("--round", metavar="N", help="skunk: 1 to 5, or its letter (default: 1)")
    keeping = parser.add_mutually_exclusive_group()
    keeping.add_argument(
        "--throw",
        type=_numbers,
        metavar="N,N,...",
        help="farkle: the dice just thrown, to ask what to keep; --turn is what was kept before them",
    )
    keeping.add_argument(
        "--dice", type=int, metavar="N", help="farkle: the dice left to throw, after keeping"
    )
    add_rule_flags(parser)
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    rules = rules_from(args)
    names, banks = _players(args, rules)
    state = position(rules, names, banks, args.turn, _after_me(args, rules, banks), _round(args, rules))
    if rules.keeps_dice:
        _advise_on_keeps(state, args)
        return 0
    if args.throw or args.dice is not None:
        raise PigtableError(f"--throw and --dice are for farkle; no dice are kept in {rules.variant}.")
    adviser = Adviser(cache_dir_from(args))
    advice = adviser.advise(state)
    action = ("hold" if names[0] in advice.sit else "roll") if rules.flow is Flow.TOGETHER else advice.action
    choices = _choices(state, adviser, advice)
    if args.json:
        record = {"win": _rounded(advice.chances.get(names[0])), "advice": action, "exact": advice.exact}
        print_json(
            {
                **record,
                "dice": advice.dice,
                "risk": _rounded(advice.risk),
                **{f"win_if_{choice}": _rounded(chance) for choice, chance in choices.items()},
                "chances": [_rounded(chance) for chance in advice.chances.values()],
                **({} if advice.chances else {"turns": _rounded(advice.turns)}),
            }
        )
    else:
        _describe(state, advice, action == "hold", choices)
    return 0


def _numbers(text: str) -> list[int]:
    try:
        return [int(word) for word in re.split(r"\s*,\s*|\s+", text.strip())]
    except ValueError:
        raise argparse.ArgumentTypeError(f"takes whole numbers, such as 49 or 49,62, not {text!r}") from None


def _players(args: argparse.Namespace, rules: Rules) -> tuple[tuple[str, ...], list[int]]:
    names = players_from(args, rules)
    if rules.alone:
        if args.them:
            raise PigtableError("--them is for the other players' banks, and this game has one player.")
        return names or ("You",), [args.me]
    theirs = args.them or [0]
    if not names:
        others = ["Them"] if len(theirs) == 1 else [f"Player {seat + 2}" for seat in range(len(theirs))]
        names = checked_players(rules, ["You", *others])
    if len(theirs) == 1:
        theirs = theirs * (len(names) - 1)
    if len(theirs) != len(names) - 1:
        raise PigtableError(
            f"--them has {len(theirs)} banks, but --players names {len(names) - 1} besides you, the first."
        )
    return names, [args.me, *theirs]


def _after_me(args: argparse.Namespace, rules: Rules, banks: list[int]) -> int:
    if args.after_me is None:
        return next((seat for seat, bank in enumerate(banks[1:]) if bank >= rules.target), len(banks) - 1)
    if not rules.finishes_round:
        raise PigtableError("--after-me matters only with --fair-finish.")
    if not 0 <= args.after_me < len(banks):
        raise PigtableError(f"--after-me is 0 to {len(banks) - 1} with these players, not {args.after_me}.")
    return int(args.after_me)


def _round(args: argparse.Namespace, rules: Rules) -> int:
    if args.round is None:
        return 0
    letters, wanted = "".join(rules.round_names), args.round.strip().upper()
    if not letters:
        raise PigtableError(f"--round is for skunk; {rules.variant} has no rounds.")
    rounds = [index for index, letter in enumerate(letters) if wanted in (letter, str(index + 1))]
    if not rounds:
        raise PigtableError(f"--round is a letter of {letters} or 1 to {len(letters)}, not {args.round!r}.")
    if len(rounds) > 1:
        numbers = " or ".join(f"--round {index + 1}" for index in rounds)
        raise PigtableError(f"{letters} has more than one {wanted}. Say {numbers}.")
    return rounds[0]


def _advise_on_keeps(state: State, args: argparse.Namespace) -> None:
    counts = state.rules.pieces.counts
    dice = len(args.throw) if args.throw else args.dice
    if args.throw:
        state = after_throw(state, args.throw)
    if dice is None and args.turn:
        raise PigtableError(
            "Say how many dice are left with --dice N, or what was just thrown with --throw 1,5,3."
        )
    if dice is not None:
        state.rules.pieces.check_count(dice, state.rules.variant)
        if dice < counts[-1] and not args.turn:
            raise PigtableError(
                f"A turn starts with {counts[-1]} dice. Give the points kept so far with --turn N."
            )
    advice, choices = keep_advice(state, dice), keep_choices(state, dice)
    worths = {"roll": choices.throwing[choices.best_throw], "hold": choices.holding}
    if not state.turn or state.turn_total < state.least_to_hold:
        del worths["hold"]
    if not args.json:
        _describe_keeps(state, advice, choices, worths)
        return
    print_json(
        {
            "win": None,
            choices.aim.value: _rounded(choices.best),
            "aim": choices.aim.value,
            "advice": advice.action,
            "exact": advice.exact,
            "keep": list(advice.keep.faces) if advice.keep else [],
            "dice": advice.dice,
            "risk": _rounded(advice.risk),
            **{f"{choices.aim}_if_{choice}": _rounded(worth) for choice, worth in worths.items()},
            "chances": [],
        }
    )


def _describe_keeps(state: State, advice: Advice, choices: KeepChoices, worths: dict[str, float]) -> None:
    def shown(worth: float) -> str:
        return f"{worth:.1f}" if choices.aim is Aim.POINTS else percent(worth, 2 if choices.exact else 0)

    print(what_to_do(advice))
    if state.rules.alone and choices.aim is Aim.WIN:
        return
    what = "Points this turn, on average" if choices.aim is Aim.POINTS else "Chance to win"
    kind = "exact, if you play your best" if choices.exact else "an estimate"
    print(f"{what}: {shown(choices.best)} ({kind})")
    if "hold" in worths or len(choices.throwing) > 1:
        ways = [f"If you throw {dice}: {shown(worth)}." for dice, worth in choices.throwing.items()]
        print(*ways, f"If you hold: {shown(worths['hold'])}." if "hold" in worths else "You cannot hold yet.")
    print(risk(advice))
    if choices.aim is Aim.POINTS:
        solver = points_solver(state)
        totals = (f"{solver.holds_from(dice)} with {dice}" for dice in state.rules.pieces.counts)
        print(f"By the dice left, hold from {', '.join(totals)}.")


def _choices(state: State, adviser: Adviser, advice: Advice) -> dict[str, float]:
    """The chance to win after each choice, when there are two."""
    if state.current is None or not (state.turn and advice.chances):
        return {}
    slot = throws_of(state.rules).slot(state)
    prospects, me, points = adviser.prospects(state), state.names[0], state.turn_total
    return {"roll": prospects.rolling(slot, advice.dice)[me], "hold": prospects.holding(points)[me]}


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 6)


def _describe(state: State, advice: Advice, hold: bool, choices: dict[str, float]) -> None:
    def shown(chance: float) -> str:
        return percent(chance, decimals=2 if advice.exact else 0)

    print(("Sit!" if hold else "Stay standing!") if state.current is None else what_to_do(advice))
    kind = "exact, if both play their best" if advice.exact else "an estimate"
    if advice.chances:
        print(f"Chance to win: {shown(advice.chances[state.names[0]])} ({kind})")
    elif advice.turns:
        kind = "exact, if you play your best" if advice.exact else kind
        print(f"Turns still needed, with this one: {advice.turns:.2f} on average ({kind})")
    if choices:
        print(f"If you roll: {shown(choices['roll'])}. If you hold: {shown(choices['hold'])}.")
    if len(state.names) > 2:
        print(", ".join(f"{name} {shown(chance)}" for name, chance in advice.chances.items()))
    print(risk(advice))
