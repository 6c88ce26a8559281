"""The rules in brief, as English text."""

from pigtable.rules.ruleset import Rules


def rules_title(rules: Rules) -> str:
    return rules.title


def how_to_play(rules: Rules) -> tuple[str, ...]:
    return tuple(line.text for line in rules.how_to_play)
