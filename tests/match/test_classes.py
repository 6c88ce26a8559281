"""A class has its own people, game and lesson."""

import pytest

from pigtable.coach.rule_list import read_rules
from pigtable.match.commands import (
    ChangeClass,
    DeleteClass,
    EditPlayer,
    Forget,
    LineUp,
    PlanGame,
    Play,
    SaveClass,
    Start,
)
from pigtable.match.lesson import LessonStep, ShowStep, TallyThrow, TypeRules, WriteRule
from pigtable.match.match import Match
from pigtable.match.refusals import RefusedError
from pigtable.match.roster import Entrant
from pigtable.rules import Roll, Rules
from pigtable.store.archive import Archive
from pigtable.store.journal import Store
from tests.match.clients import Client, key


@pytest.fixture
def teacher(tmp_path):
    """Ada is a different child in each class. 4A is in use, has written rules and is in mid-game."""
    with Store(tmp_path) as store:
        teacher = Client(Match(store))
        teacher.do(SaveClass("4A", ("Ada", "Wolfgang")), SaveClass("4B", ("Ada", "Xiomara")))
        use(teacher, "4A")
        teacher.do(Start(PlanGame(Rules("skunk"), "Autumn")), Play(Roll((3, 4))), ShowStep(LessonStep.RULES))
        teacher.do(TypeRules(read_rules("Wolfgang: hold at 19\nhold at 7")))
        Client(teacher.match, "Ada").do(WriteRule(key(teacher.match, "Ada"), "hold at 23"))
        yield teacher


def use(teacher, name):
    teacher.do(ChangeClass(teacher.match.store.class_named(name).id if name else ""))
    return teacher.match.snapshot


def rules(now):
    return [(rule.name, rule.text) for rule in now.signed_rules[:-1]]


def test_the_next_class_finds_nothing_of_the_last_which_later_finds_everything(teacher):
    before = teacher.match.snapshot
    now = use(teacher, "4B")
    assert [seat.name for seat in now.next_game.line_up] == ["Ada", "Xiomara"]
    assert not (now.people.keys() & before.people.keys() or now.saved or now.marathons or rules(now))
    assert "Wolfgang" not in repr(now) + repr(use(teacher, None))
    now = use(teacher, "4A")
    assert (now.state.turn_total, now.marathons, rules(now)) == (7, ("Autumn",), rules(before))


def test_a_restart_brings_back_the_class_in_use_and_not_the_last_game_played(teacher, tmp_path):
    use(teacher, "4B")
    teacher.match.store.close()
    with Store(tmp_path) as store:
        match = Match(store)
        match.resume()
        assert match.snapshot.saved is None
        assert [seat.name for seat in match.snapshot.next_game.line_up] == ["Ada", "Xiomara"]


def test_renaming_or_forgetting_a_pupil_leaves_her_namesake_alone(teacher):
    use(teacher, "4B")
    ada = key(teacher.match, "Ada")
    teacher.do(EditPlayer(ada, "Ava"), Forget(ada))
    assert ("Ada", "hold at 23") in rules(use(teacher, "4A"))


def test_no_command_reaches_a_pupil_of_another_class(teacher):
    wolfgang = key(teacher.match, "Wolfgang")
    use(teacher, "4B")
    for request in (LineUp(Entrant(player=wolfgang)), EditPlayer(wolfgang, "Wolf"), Forget(wolfgang)):
        with pytest.raises(RefusedError, match="GONE"):
            teacher.do(request)


def test_a_pupil_has_one_rule_and_it_is_the_latest_whoever_entered_it(teacher):
    Client(teacher.match, "Wolfgang").do(WriteRule(key(teacher.match, "Wolfgang"), "hold at 12"))
    teacher.do(TypeRules(read_rules("ada: hold at 5")))
    expected = [("Wolfgang", "hold at 12"), ("Ada", "hold at 5"), ("hold at 7", "hold at 7")]
    assert rules(teacher.match.snapshot) == expected


def test_forgetting_takes_the_pupils_rule_and_robot_and_nobody_elses(teacher, tmp_path):
    match = teacher.match
    for rule in match.snapshot.signed_rules[:2]:
        teacher.do(LineUp(Entrant(strategy=rule.text, author=rule.author)))
    teacher.do(Start(), Forget(key(match, "Wolfgang")))
    assert [seat.name for seat in match.snapshot.next_game.line_up] == ["Ada", "Ada's robot"]
    assert match.snapshot.state.names == ("Ada", "Player 2", "Player 3", "Ada's robot")
    assert [name for name, _ in rules(match.snapshot)] == ["Ada", "hold at 7"]
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"Wolfgang" in path.read_bytes()]


def test_a_tally_is_on_the_disk_before_the_pupil_is_answered(teacher, tmp_path):
    def stored(_reply):
        with Archive(tmp_path) as archive:
            found.append(archive.lesson()["tallies"])

    teacher.do(ShowStep(LessonStep.TALLY))
    ada, found = Client(teacher.match, "Ada"), []
    for face in (6, 6):
        teacher.match.submit(ada.command(TallyThrow(ada.sender.player, face))).add_done_callback(stored)
    teacher.match.tick(0)
    assert found == [{ada.sender.player: "66"}] * 2


def test_a_new_register_keeps_those_who_were_on_the_old(teacher):
    ada = key(teacher.match, "Ada")
    teacher.do(SaveClass("4a", ("Yevgenia", "Ada")))
    assert [(seat.name, seat.key == ada) for seat in teacher.match.snapshot.next_game.line_up] == [
        ("Yevgenia", False),
        ("Ada", True),
    ]


def test_deleting_the_class_in_use_deletes_its_lesson_and_keeps_its_games(teacher, tmp_path):
    teacher.do(DeleteClass(teacher.match.snapshot.class_id))
    now = teacher.match.snapshot
    assert (now.class_id, rules(now), now.offered) == ("", [], [])
    with Archive(tmp_path) as archive:
        assert archive.game(1).game.players == ("Ada", "Wolfgang")
