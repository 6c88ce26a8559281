"""Praise: big moments, personal bests, badges, awards, the evening's tally, and sums that are answered."""

from pigtable.match.events import SumAnswered
from pigtable.match.highlights import Award, Badge, Feat, Highlight, Merit
from pigtable.match.honours import SUMS_FOR_A_BADGE
from pigtable.match.tally import Tally
from pigtable.messages.language import _, listed, ngettext, pgettext

_MOST_NAMES_TALLIED = 6


def highlight(moment: Highlight) -> str:
    """None gives away the turn's total, which a child may be working out."""
    n = moment.figure
    match moment.kind:
        case Badge() as won:
            return _("{name} wins a badge: {badge}!").format(name=moment.name, badge=badge(won)[0])
        case Feat.JACKPOT:
            words = _("Jackpot!")
        case Feat.LONG_RUN:
            words = ngettext("{n} throw in a row!", "{n} throws in a row!", n)
        case Feat.COMEBACK:
            words = _("What a comeback, {name}!")
        case Feat.BEST_TURN:
            words = _("{name}'s best turn ever: {n}!")
        case Feat.BEST_SCORE:
            words = _("{name}'s best score ever: {n}!")
        case Feat.FEWEST_TURNS:
            words = ngettext(
                "{name}'s quickest win ever: {n} turn!", "{name}'s quickest win ever: {n} turns!", n
            )
    return words.format(name=moment.name, n=n)


def badge(kind: Badge) -> tuple[str, str]:
    """Its name, and how it is won."""
    return {
        Badge.FIRST_WIN: (pgettext("badge", "First win"), _("Win a game")),
        Badge.JACKPOT: (pgettext("badge", "Jackpot"), _("Score big with one throw")),
        Badge.LONG_RUN: (pgettext("badge", "Long run"), _("Keep on throwing")),
        Badge.BIG_BANK: (pgettext("badge", "Piggy bank"), _("Bank a heap in one turn")),
        Badge.COMEBACK: (pgettext("badge", "Comeback"), _("Lead from far behind")),
        Badge.SUMS: (
            pgettext("badge", "Sums star"),
            _("Get {count} sums right").format(count=SUMS_FOR_A_BADGE),
        ),
        Badge.CHAMPION: (pgettext("badge", "Champion"), _("Win a marathon")),
    }[kind]


def award(given: Award) -> tuple[str, str]:
    """Its title, and what it is for."""
    n = given.figure
    # Translators: an award's title goes to anyone, so choose words that have no gender.
    title, reason = {
        Merit.BIG_TURN: (pgettext("award", "Super turn"), _("Banked {n} in one turn")),
        Merit.BRAVE: (
            pgettext("award", "Brave heart"),
            ngettext("{n} throw in one turn", "{n} throws in one turn", n),
        ),
        Merit.STEADY: (pgettext("award", "Steady hand"), ngettext("Banked {n} time", "Banked {n} times", n)),
        Merit.BIG_THROW: (pgettext("award", "Mighty throw"), _("Scored {n} with one throw")),
        Merit.KEPT_GOING: (pgettext("award", "Never gave up"), _("Kept going after the mud")),
        Merit.GOOD_SPORT: (pgettext("award", "Good sport"), _("Joined in the game")),
    }[given.merit]
    return title, reason.format(n=n)


def award_line(given: Award) -> str:
    return _("An award for {name}: {award}.").format(name=given.name, award=award(given)[0])


def tally_line(tally: Tally) -> str:
    """Empty until there is more than one game to count."""
    wins = [_("{name} {score}").format(name=seat.name, score=n) for seat, n in tally.wins if n]
    return (
        _("Wins today: {wins}.").format(wins=listed(wins, _MOST_NAMES_TALLIED))
        if tally.games > 1 and wins
        else ""
    )


def champion(winners: tuple[str, ...]) -> str:
    if not winners:
        return _("The marathon is over.")
    words = ngettext("{names} wins the marathon!", "{names} win the marathon!", len(winners))
    return words.format(names=listed(winners, 4))


def sum_answer(value: int | None) -> str:
    """One that is on offer, and may be wrong. None asks to be told."""
    return _("Show me") if value is None else _("Is it {total}?").format(total=value)


def sum_verdict(answer: SumAnswered) -> str:
    if answer.right:
        praise = [
            _("Yes, {total}! Well done!"),
            _("{total} is right! Brilliant!"),
            _("Yes! It makes {total}."),
        ]
        words = praise[answer.total % len(praise)]
    elif not answer.final:
        words = _("Not quite. Try again!")
    else:
        words = _("It makes {total}.") if answer.value is None else _("Good try! It makes {total}.")
    return words.format(total=answer.total)
