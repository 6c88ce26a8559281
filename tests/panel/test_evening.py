"""Big moments, personal bests, badges, awards and the evening's tally."""

import random
from datetime import datetime, timedelta

import pytest

from pigtable.coach.throws import random_throw
from pigtable.match.commands import CorrectRoll, Play, Undo
from pigtable.match.highlights import Award, Badge, Merit, awards
from pigtable.match.honours import badges_of
from pigtable.match.settings import TableSettings
from pigtable.messages.updates import describe
from pigtable.panel.view import CueKind
from pigtable.rules import VARIANTS, Game, Hold, Roll, Rules, Sit, Stand
from pigtable.store.journal import Store
from tests.match.clients import Client, playing
from tests.panel.story import Story


def evening(variant="classic", players=("Ada", "Ben"), store=None, **rules):
    return Story.playing(variant, players, rules=rules, store=store, settings=TableSettings(roll_off=False))


def play_again(story):
    story.wait(2)
    story.press_hold()
    story.cues.clear()


def told(story, kind):
    return [cue.text for cue in story.cues if cue.kind is kind]


def badges(story, name="Ada", simulated=False):
    return badges_of(story.store.player_named(name), simulated)


@pytest.mark.parametrize(
    ("variant", "faces", "jackpot"),
    [
        ("big-pig", (1, 1), True),
        ("big-pig", (2, 2), False),
        ("pigs", ("snouter", "snouter"), True),
        ("hog", (6, 5, 4, 3, 2), False),
        ("hog", (6,) * 6, True),
    ],
)
def test_a_jackpot_is_a_rare_throw_in_any_game(variant, faces, jackpot):
    _, host = playing(variant)
    host.do(Play(Roll(faces)))
    assert ("Jackpot!" in describe(host.heard[-1])) is jackpot


def test_a_long_run_is_cheered_once():
    story = evening()
    story.turn(*[2] * 10)
    assert told(story, CueKind.LONG_RUN) == ["8 throws in a row!"]


def test_a_comeback_is_taking_the_lead_from_far_behind():
    story = evening()
    for throws in ([6] * 6, [5] * 4, [1], [6] * 3, [3], [2]):
        story.turn(*throws)
    assert story.scores == {"Ada": 39, "Ben": 40}
    assert told(story, CueKind.COMEBACK) == ["What a comeback, Ben!"]


def test_a_personal_best_is_announced_as_it_falls_and_only_then():
    story = evening(target=30)
    for throws in ([6, 5], [1], [6, 4], [1], [5, 4]):
        story.turn(*throws)
    assert not told(story, CueKind.RECORD)
    play_again(story)
    story.turn(6, 6, 3)
    story.turn(6, 6, 3)
    story.turn(6, 6, 3)
    assert told(story, CueKind.RECORD) == ["Ada's best turn ever: 15!"]
    assert story.page.note.startswith("Ada's quickest win ever: 2 turns!")


def test_a_badge_is_won_once_and_kept():
    story = evening(target=10)
    story.turn(6, 6)
    assert story.page.note == "Ada wins a badge: First win!"
    play_again(story)
    story.turn(6, 6)
    assert "badge" not in story.page.note
    story.menu("Statistics", "Badges", "Ada")
    assert story.enabled == ["First win"]


@pytest.mark.parametrize("mend", [Undo(), CorrectRoll(0, (2, 3))], ids=str)
def test_a_badge_from_a_misread_throw_is_taken_back(mend):
    story = evening("big-pig")
    story.throw(6, 6)
    assert badges(story) == [Badge.JACKPOT]
    Client(story.match).do(mend)
    assert badges(story) == []


def test_simulated_games_win_no_real_badges():
    story = Story.playing(rules={"target": 10}, simulated=True)
    story.turn(6, 6)
    assert (badges(story), badges(story, simulated=True)) == ([], [Badge.FIRST_WIN])


@pytest.mark.parametrize("variant", VARIANTS)
def test_everyone_ends_with_an_award(variant):
    scale = Rules(variant).scale
    (match, host), dice = playing(variant, ("Ada", "Ben", "Cy"), target=50 * scale), random.Random(variant)
    while match.snapshot.in_play:
        state = match.snapshot.state
        stop = state.turn_total >= dice.randint(5, 25) * scale
        host.do(Play(Hold() if stop else Roll(random_throw(state.rules, dice, state.dice[0]))))
    assert [award.name for award in match.snapshot.awards] == ["Ada", "Ben", "Cy"]


def test_the_awards_are_true_different_and_on_the_winners_page():
    story = evening(players=("Ada", "Ben", "Cy", "Dev"), target=20)
    for throws in ([2], [1], [2, 2, 2, 2, 1], [1], [2], [1], [6, 6, 6, 6]):
        story.turn(*throws)
    merits = [award.merit for award in story.match.snapshot.awards]
    assert merits == [Merit.STEADY, Merit.KEPT_GOING, Merit.BIG_TURN, Merit.GOOD_SPORT]
    assert [player.award for player in story.page.players][:2] == ["Super turn", "Steady hand"]


def test_no_award_praises_what_did_not_happen():
    # Ben's only throw is lost, and he never has another.
    game = Game(Rules("two-dice", 10), ["Ben", "Ada"]).play(Roll([1, 1]), Roll([6, 6]), Hold())
    assert awards(game)[0].merit is Merit.GOOD_SPORT
    # Ada sits and stands three times, and then loses every round with Ben.
    game = Game(Rules("skunk"), ["Ada", "Ben"]).play(Roll([6, 6]), *[Sit("Ada"), Stand("Ada")] * 3)
    given = awards(game.play(*[Roll([1, 2])] * 5))
    assert {award.merit for award in given} == {Merit.BIG_THROW, Merit.KEPT_GOING}
    assert Award("Ben", Merit.KEPT_GOING, 4) in given


def test_the_tally_runs_past_midnight_and_a_restart_and_starts_afresh_next_day(tmp_path):
    def one_game(minutes, *turns):
        with Store(tmp_path, now=lambda: datetime(2026, 3, 7, 23) + timedelta(minutes=minutes)) as store:
            story = evening(store=store, target=10)
            for throws in turns:
                story.turn(*throws)
            return story.page.tally

    assert one_game(0, [6, 6]) == ""
    one_game(40, [1], [6, 6])
    assert one_game(80, [6, 6]) == "Wins today: Ada 2 and Ben 1."
    assert one_game(20 * 60, [6, 6]) == ""
