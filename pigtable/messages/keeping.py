"""What scores and what may be kept, in games where dice are set aside."""

from collections.abc import Sequence

from pigtable.messages.language import _, listed, ngettext, say
from pigtable.rules.keeps import Keep
from pigtable.rules.pieces import one_of


def kept_dice(keep: Keep) -> str:
    """'three 4s and a 5'."""
    return listed([say(each.name) for each in keep.combinations])


def what_scores(keep: Keep) -> str:
    words = _("{dice}: {points} points.").format(dice=kept_dice(keep), points=keep.points)
    return words[:1].upper() + words[1:]


def ways_on(keeps: Sequence[Keep]) -> list[str]:
    """How many dice are left by keeping all that scores, and then what keeping fewer would give."""
    if not keeps:
        return []
    best, *fewer = keeps
    if best.hot:
        first = _("You may throw all {n} again.")
    else:
        first = ngettext("That leaves {n} die to throw.", "That leaves {n} dice to throw.", best.left)
    return [first.format(n=best.left), *map(_instead, fewer)]


def _instead(keep: Keep) -> str:
    words = ngettext(
        "Or keep {dice}, worth {points}, and throw {n} die.",
        "Or keep {dice}, worth {points}, and throw {n} dice.",
        keep.left,
    )
    return words.format(dice=kept_dice(keep), points=keep.points, n=keep.left)


def throw_label(dice: int) -> str:
    # Translators: under dice that may be kept; {n} dice are then thrown. There is room for 9 letters.
    return _("throw {n}").format(n=dice)


def how_to_keep(keep: Keep) -> str:
    if keep.hot:
        return _("You may throw all {n} again.").format(n=keep.left)
    words = ngettext(
        "Set aside {dice}, and throw {n} die.", "Set aside {dice}, and throw {n} dice.", keep.left
    )
    return words.format(dice=kept_dice(keep), n=keep.left)


def robot_keeps(name: str, keep: Keep) -> str:
    return _("{name} keeps {dice}.").format(name=name, dice=kept_dice(keep))


def miscount(thrown: int, keeps: Sequence[Keep]) -> tuple[str, ...]:
    """The question about a number of dice that no keep leaves, and the sentences that explain it."""
    counts = sorted(keep.left for keep in keeps)
    seen = ngettext("The camera saw {n} die thrown.", "The camera saw {n} dice thrown.", thrown)
    cure = ngettext(
        "Keep only dice that score, and throw {counts} die.",
        "Keep only dice that score, and throw {counts} dice.",
        counts[-1],
    )
    return _("Which dice did you keep?"), seen.format(n=thrown), cure.format(counts=say(one_of(counts)))
