"""The rules in brief, for the screen's card and the score sheets. They are worded from the variant's data."""

from pigtable.rules.throws import POSITIONS
from pigtable.rules.variants import FACES, Effect, Rules


def rules_title(rules: Rules) -> str:
    """The game and its options in a line: 'Big Pig to 50, bad number 6, fair finish'."""
    game = rules.game
    parts = [f"{game.title} to {rules.target}" if game.has_target else game.title]
    if game.has_bad_number and rules.bad != 1:
        parts.append(f"bad number {rules.bad}")
    if game.has_target and rules.fair_finish:
        parts.append("fair finish")
    return ", ".join(parts)


def how_to_play(rules: Rules) -> tuple[str, ...]:
    """Up to six short lines that teach this game with these options."""
    if rules.game.rounds:
        return _skunk(rules)
    return (*(_pigs() if rules.game.pigs else _dice(rules)), _ending(rules))


def _dice(rules: Rules) -> list[str]:
    game, bad = rules.game, rules.bad
    if game.one_throw:
        return [
            f"Choose {game.dice[0]} to {game.dice[-1]} dice and throw them once.",
            "Their sum goes straight into your bank.",
            f"If any die shows a {bad}, you score nothing this turn.",
        ]
    if len(game.dice) > 1:
        lines = [f"Choose {game.dice[0]} to {game.dice[-1]} dice for each throw, and add up the pips."]
        bust = f"Any {bad}"
    elif game.dice[0] == 1:
        lines, bust = ["Throw the die as often as you dare, and add up the pips."], f"A {bad}"
    else:
        lines, bust = ["Throw two dice as often as you dare, and add up the pips."], f"One {bad}"
    lines += ["Hold to bank your points and end your turn.", f"{bust} ends your turn and loses its points."]
    two_bad = {
        Effect.WIPE_OUT: f"Two {bad}s lose your whole bank as well.",
        Effect.ADD: f"Two {bad}s add {game.two_bad.points}, and you carry on.",
        Effect.BANK: f"Two {bad}s end your turn and bank {game.two_bad.points} instead of its points.",
    }
    if game.two_bad.effect in two_bad:
        lines.append(two_bad[game.two_bad.effect])
    if game.doubles_times > 1:
        face = next(face for face in FACES[1:] if face != bad)
        lines.append(f"Other doubles count twice: {face} and {face} make {2 * face * game.doubles_times}.")
    return lines


def _pigs() -> list[str]:
    scoring = {name: position for name, position in POSITIONS.items() if position.alone}
    alone = ", ".join(f"{name} {position.alone}" for name, position in scoring.items())
    return [
        "Toss both pigs as often as you dare. Hold to bank.",
        f"Each pig scores: {alone}.",
        "Two alike score twice their sum. Two on the same side score 1.",
        "One side and one dot end your turn and lose its points.",
        "Touching pigs lose your bank too. A piggyback puts you out.",
    ]


def _skunk(rules: Rules) -> tuple[str, ...]:
    return (
        f"Play a round for each letter of {rules.game.rounds}. Everyone starts it standing.",
        "Two dice are thrown for all who stand. Add up the pips.",
        "Sit between throws to bank the round's points.",
        f"One {rules.bad} ends the round: those standing lose its points.",
        f"Two {rules.bad}s take their earlier rounds' points too.",
        "The highest total after K wins.",
    )


def _ending(rules: Rules) -> str:
    if rules.fair_finish:
        return f"When someone banks {rules.target}, finish the round. The highest bank wins."
    return f"The first to bank {rules.target} wins."
