"""One game, driven by several clients at once."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from pigtable.errors import PigtableError
from pigtable.match import commands
from pigtable.match.commands import EditPlayer, Play, Undo
from pigtable.match.events import Moved
from pigtable.match.refusals import Objection, RefusedError
from pigtable.rules import HeadStart, Hold, Next, Roll, Sit, Stand
from pigtable.store.archive import Archive
from pigtable.store.journal import Store
from tests.match.clients import READ, ROLLING, Client, key, playing, throw

HOLD = Play(Hold())


def refused(client, request):
    """The objection, once it is clear that nothing changed."""
    before = client.match.snapshot
    with pytest.raises(RefusedError) as refusal:
        client.send(request)
    assert client.match.snapshot is before
    return refusal.value.objection


def test_two_clients_play_one_game_and_hear_the_same_story():
    match, host = playing(target=10)
    ada, ben = Client(match, "Ada"), Client(match, "Ben")
    match.see(throw(4))
    ada.do(HOLD)
    host.do(Play(Roll((6,))))
    match.see(throw(5))
    ben.do(HOLD)
    assert match.snapshot.state.winners == ("Ben",)
    assert ada.heard == ben.heard == host.heard[1:]
    assert [update.snapshot.revision for update in host.heard] == list(range(2, 8))
    assert [update.sender and update.sender.client for update in ada.heard] == [
        None,
        "Ada",
        "host",
        None,
        "Ben",
    ]


def test_a_hold_sent_before_the_last_throw_was_seen_is_stale():
    match, _ = playing()
    match.see(throw(4))
    ada = Client(match, "Ada")
    match.see(throw(6))
    assert refused(ada, HOLD) is Objection.STALE


@pytest.mark.parametrize(
    "request_", [HOLD, Play(Next()), Undo(), Play(Roll((3,))), commands.CorrectRoll(0, (2,))]
)
def test_a_repeated_command_changes_nothing(request_):
    match, host = playing()
    match.see(throw(4))
    match.see(throw(4))
    other = Client(match)
    host.do(request_)
    assert refused(host, request_) is refused(other, request_) is Objection.STALE


def test_a_revision_from_before_a_restart_is_stale():
    match, host = playing()
    match.see(throw(4))
    with pytest.raises(RefusedError):
        match.send(commands.Command(host.sender, 500, HOLD))


def test_a_hand_in_the_tray_or_a_new_name_spoils_nobodys_hold():
    match, host = playing()
    match.see(throw(4))
    ada = Client(match, "Ada")
    match.tray_changed(ROLLING)
    match.tray_changed(READ)
    host.do(EditPlayer(key(match, "Ada"), new_name="Ava"))
    ada.send(HOLD)
    assert match.snapshot.state.scores == {"Ava": 4, "Ben": 0}


@pytest.mark.parametrize(
    ("request_", "objection"),
    [
        (HOLD, Objection.NOT_YOUR_SEAT),
        (Play(Next()), Objection.NOT_YOUR_SEAT),
        (EditPlayer("another", animal="owl"), Objection.NOT_YOUR_SEAT),
        (Play(Roll((6,))), Objection.HOST_ONLY),
        (Play(HeadStart("Ben", 50)), Objection.HOST_ONLY),
        (Undo(), Objection.HOST_ONLY),
        (commands.Forget("another"), Objection.HOST_ONLY),
        (commands.Pause(True), Objection.HOST_ONLY),
    ],
)
def test_a_player_acts_for_their_own_seat_alone(request_, objection):
    match, _ = playing()
    match.see(throw(4))
    assert refused(Client(match, "Ben"), request_) is objection


@pytest.mark.parametrize("tumbling", [False, True])
def test_forty_sits_from_forty_threads_all_count_once(tumbling):
    names = [f"Pupil {number}" for number in range(40)]
    match, _ = playing("skunk", names)
    match.see(throw(3, 4))
    match.tray_changed(ROLLING if tumbling else READ)
    sits = [Client(match, name).command(Play(Sit(name))) for name in names]
    with ThreadPoolExecutor(40) as phones:
        replies = list(phones.map(match.submit, sits * 2))
    match.tick(1)
    if tumbling:
        match.see(throw(2, 3))
    assert sum(reply.exception() is None for reply in replies) == 40
    assert match.snapshot.state.scores == dict.fromkeys(names, 12 if tumbling else 7)


def test_a_late_sit_misses_the_throw_and_an_old_one_cannot_undo_a_stand():
    match, host = playing("skunk", ("Ada", "Ben", "Cy"))
    match.see(throw(3, 4))
    ada, ben = Client(match, "Ada"), Client(match, "Ben")
    ada.send(Play(Sit("Ada")))
    host.do(Play(Stand("Ada")))
    assert refused(ada, Play(Sit("Ada"))) is Objection.STALE
    assert refused(ben, Play(Sit("Cy"))) is Objection.NOT_YOUR_SEAT
    match.see(throw(2, 2))
    assert refused(ben, Play(Sit("Ben"))) is Objection.STALE


def test_a_move_is_on_disk_before_anyone_hears_of_it(tmp_path):
    def look(update):
        with Archive(tmp_path) as archive:
            stored.append([saved.game.move_count for saved in archive.games()])

    with Store(tmp_path) as store:
        (match, host), stored = playing(store=store), []
        match.subscribe(look)
        match.see(throw(4))
        host.do(HOLD, Undo())
    assert stored == [[1], [2], [1]]


def test_a_subscriber_that_fails_or_answers_back_keeps_nobody_from_the_order():
    def hold_at_once(update):
        if update.snapshot.state.turn:
            match.send(commands.Command(host.sender, update.snapshot.revision, HOLD))

    match, host = playing()
    match.subscribe(lambda update: 1 / 0)
    match.subscribe(hold_at_once)
    last = Client(match)
    match.see(throw(4))
    assert [moved.step.move.event for moved in last.events(Moved)] == ["roll", "hold"]


@pytest.mark.parametrize("variant", ["classic", "skunk"])
def test_whatever_laggards_send_the_stored_game_is_the_one_they_heard(variant):
    luck = random.Random(variant)
    match, host = playing(variant, ("Ada", "Ben", "Shy Bot"), target=1000)
    clients = [host, Client(match, "Ada"), Client(match, "Ben")]
    for second in range(400):
        client, name = luck.choice(clients), luck.choice(["Ada", "Ben"])
        dice = [luck.randint(2, 6) for _ in range(match.snapshot.dice_expected)]
        luck.choice([client.read, client.read, lambda dice=dice: match.see(throw(*dice))])()
        match.tray_changed(luck.choice([READ, READ, ROLLING]))
        before = match.snapshot
        try:
            client.send(luck.choice([HOLD, Play(Next()), Play(Sit(name)), Play(Stand(name)), Undo()]))
        except PigtableError:
            assert match.snapshot is before
        match.tick(second)
    revisions = [update.snapshot.revision for update in host.heard]
    assert revisions == list(range(2, match.snapshot.revision + 1))
    assert len(host.events(Moved)) > 20
    assert match.store.latest().game.moves == host.read().seen.game.moves
