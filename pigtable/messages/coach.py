"""Chances, advice and statistics, in words that a child can follow."""

from dataclasses import replace
from fractions import Fraction

from pigtable.coach.advice import Advice, Aim, Reason
from pigtable.coach.faces import FEWEST_DICE, VERY_ODD, FaceReport, Fairness
from pigtable.coach.lab import Contest
from pigtable.coach.review import Mistake, Review, Slip, Split
from pigtable.messages import play
from pigtable.messages.language import _, listed, ngettext, number, pgettext, say, sentences, share
from pigtable.rules import Origin


def percent(chance: float, decimals: int = 0) -> str:
    """Never 0% or 100% for what can still happen."""
    step = 0.01 / 10**decimals
    if 0 < chance <= step / 2:
        return _("under {percent}").format(percent=share(step, decimals))
    if 1 - step / 2 <= chance < 1:
        return _("over {percent}").format(percent=share(1 - step, decimals))
    return share(chance, decimals)


def win_percent(chance: float | None) -> int | None:
    """Never 0 or 100 for what is not yet certain."""
    if chance is None:
        return None
    return min(max(round(100 * chance), 1), 99) if 0 < chance < 1 else round(100 * chance)


def rough_chance(name: str, chance: float) -> str:
    return _("{name}'s chance to win is roughly {percent}.").format(name=name, percent=percent(chance))


def coaching(advice: Advice) -> str:
    # Saying what to keep takes the room that the risk has in other games.
    chance = "" if advice.aim else risk(advice)
    return sentences([what_to_do(advice), chance, "" if advice.exact else _("(Estimated.)")])


def what_to_do(advice: Advice) -> str:
    points, roll = advice.points, _roll(advice)
    too_good = ngettext(
        "{points} point is too good to risk.", "{points} points are too good to risk.", points
    )
    parts: dict[Reason | None, list[str]] = {
        None: [],
        Reason.ROLL_OFF: [_("The highest throw starts.")],
        Reason.WINS: [_("Hold and you win!")],
        Reason.AHEAD: [_("Hold!"), _("You are ahead, so play safe.")],
        Reason.TOO_GOOD: [_("Hold!"), too_good],
        Reason.BEST_CHANCE: [roll, _("That is your best chance.")],
        Reason.NOTHING_TO_LOSE: [roll, _("You have nothing to lose yet.")],
        Reason.MUST_THROW: [roll],
        Reason.CATCHABLE: [roll, _("The others could still catch you.")],
        Reason.NEED_TO_LEAD: [roll, _("You need {need} more to lead.")],
        Reason.NEED_TO_FINISH: [roll, _("You need {need} more to get home.")],
        Reason.MORE_TO_WIN: [roll, _("You have more to win than to lose.")],
        Reason.BEHIND: [roll, _("You are behind, so be brave.")],
        Reason.TRY_FOR_FINISH: [roll, _("It is worth a try for the finish.")],
        Reason.WORTH_RISK: [roll, _("It is still worth the risk.")],
        Reason.FIRST_THROW: [_("Everyone stands for the first throw.")],
        Reason.ALL_SIT: [_("Time to sit!"), _("Keep your {points}.")],
        Reason.SOME_SIT: [_("Time to sit, {names}!"), _("Keep your {points}.")],
        Reason.STAY_STANDING: [_("Stay standing!"), _("Another throw is worth the risk.")],
        Reason.SIT_IF_BANK: [_("Sit if your earlier rounds add up to {bank} or more.")],
    }
    said = parts[advice.reason]
    if advice.aim is Aim.POINTS:
        said = [said[0], _("Aim: the most points a turn.")]
    return sentences(said).format(
        points=points,
        kept=listed([say(each.name) for each in advice.keep.combinations]) if advice.keep else "",
        dice=advice.dice,
        need=advice.need,
        names=listed(advice.sit, 3),
        bank=advice.bank_to_sit,
    )


def _roll(advice: Advice) -> str:
    if advice.keep and not advice.keep.hot:
        return ngettext(
            "Keep {kept}, and throw {dice} die.", "Keep {kept}, and throw {dice} dice.", advice.dice
        )
    if advice.chooses_dice or advice.aim:
        return ngettext("Roll {dice} die!", "Roll {dice} dice!", advice.dice)
    return _("Roll again!") if advice.points else _("Roll!")


def risk(advice: Advice) -> str:
    """'1 throw in 6 loses your 8 points.'"""
    if not advice.risk:
        return ""
    odds = (
        Fraction(advice.risk).limit_denominator(10)
        if advice.risk > 0.1
        else Fraction(1, round(1 / advice.risk))
    )
    n, exact = odds.numerator, abs(odds - advice.risk) < 1e-9
    if advice.points and exact:
        words = ngettext(
            "{n} throw in {of} loses your {points}.", "{n} throws in {of} lose your {points}.", n
        )
    elif advice.points:
        words = ngettext(
            "About {n} throw in {of} loses your {points}.", "About {n} throws in {of} lose your {points}.", n
        )
    elif exact:
        words = ngettext("{n} throw in {of} scores nothing.", "{n} throws in {of} score nothing.", n)
    else:
        words = ngettext(
            "About {n} throw in {of} scores nothing.", "About {n} throws in {of} score nothing.", n
        )
    points = ngettext("{n} point", "{n} points", advice.points).format(n=advice.points)
    wipe = _("1 in {of} empties your bank.").format(of=round(1 / advice.wipe)) if advice.wipe else ""
    return sentences([words.format(n=n, of=odds.denominator, points=points), wipe])


_MOST_PLAYERS_NAMED = 4


def findings(review: Review) -> tuple[str, ...]:
    if review.split is None:
        return ()
    made = review.mistakes
    if len(review.luck) > _MOST_PLAYERS_NAMED:
        # A class may learn from a costly choice, but not whose it was.
        made = tuple(replace(each, player=pgettext("whose mistake it was", "Someone")) for each in made)
    mistakes = [mistake(each) for each in made] or [_("Nobody made a costly choice.")]
    return tuple(filter(None, [_luck(review.split), *mistakes]))


def mistake(made: Mistake) -> str:
    did = {
        Slip.HELD: _("{name} held at {points}."),
        Slip.PASSED: ngettext(
            "{name} gave up {points} point.", "{name} gave up {points} points.", made.points
        ),
        Slip.ROLLED_ON: _("{name} rolled on at {points}."),
        Slip.WRONG_DICE: ngettext("{name} threw {dice} die.", "{name} threw {dice} dice.", made.dice),
        Slip.SAT: _("{name} sat at {points} in round {round}: {cost} points worse on average."),
        Slip.STOOD: _("{name} stayed up at {points} in round {round}: {cost} points worse on average."),
    }[made.slip]
    if made.slip in (Slip.SAT, Slip.STOOD):
        better = ""
    elif made.in_points and made.best_dice is None:
        better = _("Holding was worth {cost} points more on average.")
    elif made.in_points and made.best_dice:
        better = ngettext(
            "Throwing {n} die was worth {cost} points more on average.",
            "Throwing {n} dice was worth {cost} points more on average.",
            made.best_dice,
        )
    elif made.best_dice is None:
        better = _("Holding gave {best} to win, not {chosen}.")
    elif made.dice:
        better = ngettext(
            "{n} die gave {best} to win, not {chosen}.",
            "{n} dice gave {best} to win, not {chosen}.",
            made.best_dice,
        )
    else:
        better = _("Rolling gave {best} to win, not {chosen}.")
    decimals = int(percent(made.best) == percent(made.chosen))
    return sentences([did, better]).format(
        name=made.player,
        points=made.points,
        dice=made.dice,
        round=made.round,
        cost=number(made.cost, int(made.slip in (Slip.SAT, Slip.STOOD))),
        n=made.best_dice,
        best=percent(made.best, decimals),
        chosen=percent(made.chosen, decimals),
    )


def _luck(split: Split) -> str:
    if split.luck <= 0:
        words = _("{name} had no luck: better choices made the difference.") if split.choices > 0 else ""
        return words.format(name=split.player)
    luck = round(split.luck / (split.luck + max(split.choices, 0)), 2)
    if luck == 1:
        words = (
            _("{name}'s win was all down to the dice.")
            if split.won
            else _("{name}'s gain was all down to the dice.")
        )
    elif split.won:
        words = _("{name}'s win was {luck} luck and {choices} better choices.")
    else:
        words = _("{name}'s gain was {luck} luck and {choices} better choices.")
    return words.format(name=split.player, luck=share(luck), choices=share(1 - luck))


def basis(contest: Contest) -> str:
    """How far a contest between robots can be trusted."""
    if contest.exact:
        return _("Worked out exactly.")
    margin = share(max(standing.margin for standing in contest.standings), 1)
    words = ngettext(
        "From {n} simulated game a pair: give or take {margin}.",
        "From {n} simulated games a pair: give or take {margin}.",
        contest.games,
    )
    return words.format(n=number(contest.games), margin=margin)


def fairness(report: FaceReport) -> tuple[str, str, str]:
    """A title, the verdict, and what lies behind it."""
    worst, toys = report.worst, report.toys
    if report.p_value is None:
        verdict = _("Too few to tell.")
        detail = _("It takes {n} to say anything, and hundreds to say much.").format(n=FEWEST_DICE)
    elif report.finding is Fairness.FAIR:
        verdict = _("No sign of unusual pigs.") if toys else _("No sign of an unfair die.")
        detail = sentences([_straying(report.p_value, toys), "" if toys else _could_hide(report.could_hide)])
    elif report.finding is Fairness.UNEVEN:
        verdict = _("A little uneven. Keep throwing.")
        detail = sentences([_("It may be luck."), _straying(report.p_value, toys)])
    else:
        often = worst.count > worst.expected
        if toys:
            verdict = (
                _("Unusual pigs: {face} comes up too often.")
                if often
                else _("Unusual pigs: {face} comes up too seldom.")
            )
        elif often:
            verdict = _("This does not look fair: {face} comes up too often.")
        else:
            verdict = _("This does not look fair: {face} comes up too seldom.")
        detail = _straying(report.p_value, toys)
    return _thrown_by(report), verdict.format(face=play.face(worst.face)), detail


def _thrown_by(report: FaceReport) -> str:
    n = report.total
    dice: dict[str, str] = {
        Origin.CAMERA: ngettext("{n} die read by the camera", "{n} dice read by the camera", n),
        Origin.ENTERED: ngettext("{n} die entered by hand", "{n} dice entered by hand", n),
        Origin.SIMULATED: ngettext("{n} die thrown by the simulator", "{n} dice thrown by the simulator", n),
        Origin.COMPUTER: ngettext(
            "{n} die thrown by computer players", "{n} dice thrown by computer players", n
        ),
    }
    pigs: dict[str, str] = {
        Origin.CAMERA: ngettext("{n} toy pig read by the camera", "{n} toy pigs read by the camera", n),
        Origin.ENTERED: ngettext("{n} toy pig entered by hand", "{n} toy pigs entered by hand", n),
        Origin.SIMULATED: ngettext(
            "{n} toy pig thrown by the simulator", "{n} toy pigs thrown by the simulator", n
        ),
        Origin.COMPUTER: ngettext(
            "{n} toy pig thrown by computer players", "{n} toy pigs thrown by computer players", n
        ),
    }
    unknown = (
        ngettext("{n} toy pig", "{n} toy pigs", n) if report.toys else ngettext("{n} die", "{n} dice", n)
    )
    return (pigs if report.toys else dice).get(report.origin, unknown).format(n=number(n))


def _straying(chance: float, toys: bool) -> str:
    if chance >= 0.95:
        n = 0
        dice, pigs = (
            _("Fair dice stray this far nearly every time."),
            _("Usual pigs stray this far nearly every time."),
        )
    elif chance >= 0.15:
        n = round(chance * 10)
        dice = _("Fair dice stray this far about {n} times in 10.")
        pigs = _("Usual pigs stray this far about {n} times in 10.")
    elif chance >= VERY_ODD:
        n = round(float(f"{1 / chance:.2g}"))
        dice = _("Fair dice stray this far about 1 time in {n}.")
        pigs = _("Usual pigs stray this far about 1 time in {n}.")
    else:
        n = round(1 / VERY_ODD)
        dice = _("Fair dice stray this far less than 1 time in {n}.")
        pigs = _("Usual pigs stray this far less than 1 time in {n}.")
    return (pigs if toys else dice).format(n=number(n))


def _could_hide(excess: float) -> str:
    if excess >= 1:
        return _("This many dice can miss a face that comes up twice as often.")
    if excess < 0.01:
        return _("Any bias is tiny.")
    return _("This many dice can miss a face that comes up {percent} too often.").format(
        percent=share(excess)
    )
