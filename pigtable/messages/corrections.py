"""What changing the past would do."""

from pigtable.messages import play
from pigtable.messages.language import _, ngettext
from pigtable.rules import Correction, State

_MOST_SCORES_LISTED = 4


def outcome(before: State, correction: Correction) -> tuple[str, ...]:
    after = correction.game.state
    lines = [
        _("{name}: {score}, not {old}").format(name=name, score=score, old=before.scores.get(name, 0))
        for name, score in after.scores.items()
        if score != before.scores.get(name, 0)
    ]
    if (n := len(lines)) > _MOST_SCORES_LISTED:
        lines = [ngettext("{n} score changes.", "{n} scores change.", n).format(n=n)]
    if n := len(correction.changed_hands):
        if after.rules.round_names:
            words = ngettext(
                "{n} later throw would go to another round.", "{n} later throws would go to another round.", n
            )
        else:
            words = ngettext(
                "{n} later throw would go to someone else.", "{n} later throws would go to someone else.", n
            )
        lines.append(words.format(n=n))
    if n := len(correction.dropped):
        words = ngettext("{n} later move would not count.", "{n} later moves would not count.", n)
        lines.append(words.format(n=n))
    if correction.ended:
        lines.append(_("That turn would end there."))
    if after.over:
        return (*lines, play.ending(after))
    lines.append(play.whose_turn(after.current) if after.current else play.round_name(after))
    return (*lines, *([_("So far: {points}").format(points=after.turn_total)] if after.turn else []))
