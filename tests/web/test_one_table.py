"""One table, worked at random from the panel, two phones and the host's page. No socket is needed."""

import json
import os
import random
from collections import Counter
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest

from pigtable.app.assembly import Plan, assemble
from pigtable.app.clock import VirtualClock
from pigtable.errors import PigtableError
from pigtable.match import events
from pigtable.match.roster import ANIMALS
from pigtable.messages import play
from pigtable.messages.language import _
from pigtable.panel.feedback import NOTICE_SECONDS
from pigtable.panel.inputs import Action, Pick, TypedText
from pigtable.panel.view import Menu, Scoreboard
from pigtable.rules import Rules
from pigtable.rules.names import name_key
from pigtable.store import rows
from pigtable.web.actions import ACTIONS
from pigtable.web.actions.caller import Caller
from pigtable.web.machine import Machine
from pigtable.web.message import PageMessage
from pigtable.web.room import TrustLevel, device_of
from pigtable.web.session import Session
from pigtable.web.views.parts import Parts

# These could be taken for a field, a number, an animal, a robot or a stand-in.
AWKWARD = ["rules", "name", "20", "Gato", "Cat", "Wise Bot", "Player 1", "Best play"]
# These can be searched for.
RARE = ["Quillfeather", "Xiomara", "Wolfgang", "Yevgenia"]
SEEDS = int(os.environ.get("PIGTABLE_SEEDS", "3"))
PHONES = ("first", "second")


class Table:
    def __init__(self, folder, luck):
        self.folder, self.luck, self.devices, self.done = folder, luck, {}, Counter()
        self.finished = {}  # the ids in each finished game, by its key
        self.switch_on()
        for page, level in (("host", TrustLevel.HOST), *((phone, TrustLevel.PLAYER) for phone in PHONES)):
            self.devices[page] = device_of(self.session.let_in("", level)), level
        self.do("host", "setting", name="roll_off", value=False)

    def switch_on(self):
        self.parts = ExitStack()
        plan = Plan(None, True, id, VirtualClock(), rules=Rules(target=10), data_dir=self.folder)
        self.app = self.parts.enter_context(assemble(plan))
        self.app.match.resume()
        self.session, self.views = Session(self.app.match, Machine()), Parts(lambda: 0)
        self.app.match.subscribe(self._count)
        self.pages = {page: {} for page in ("host", *PHONES)}

    def _count(self, update):
        now = update.snapshot
        for gone, kept in getattr(update.event, "merged", {}).items():
            self.finished = {k: [kept if p == gone else p for p in ids] for k, ids in self.finished.items()}
        if isinstance(update.event, events.Moved | events.MoveUndone):
            self.finished[now.saved.key] = [s.player for s in now.seats if not s.strategy] * now.state.over

    @property
    def now(self):
        return self.app.match.snapshot

    def page(self, who):
        """All that a page holds, with whatever it was sent before."""
        parts = self.views.for_page(self.session.scene, frozenset(), *self.devices[who])
        self.pages[who].update({name: json.loads(text) for name, text in parts.items()})
        return self.pages[who]

    def do(self, who, action, **fields):
        device, level = self.devices[who]
        caller = Caller(self.session, device, who, level, self.now.revision)
        with suppress(PigtableError):
            caller.run(ACTIONS[action][1], PageMessage(json.dumps(fields)))
            self.done[action] += 1
            return True

    def press(self, *inputs):
        for each in inputs:
            self.app.devices.clock.wait_until(self.app.devices.clock.now() + 2)
            self.app.panel.handle(each, self.app.devices.clock.now())

    def pick(self, *labels):
        """From the top menu. None is any item. False if one is not there to be chosen."""
        self.app.panel._ui.overlays.close_all()
        self.press(*[Action.LONG_NEXT] * bool(self.now.saved))
        for label in labels:
            page = self.app.panel.view.page
            items = enumerate(page.items if isinstance(page, Menu) else ())
            found = [at for at, item in items if item.enabled and label in (None, item.label)]
            if not found:
                return False
            self.press(Pick(self.luck.choice(found)))
        return True

    def name(self):
        return self.luck.choice(AWKWARD + RARE)

    def someone(self):
        return self.luck.choice([*sorted(self.now.people, key=lambda p: self.now.people[p].label), "nobody"])

    def summary(self):
        now = self.now
        playing = now.in_play and (now.seats, now.game.moves)
        phones = [self.page(phone)["you"]["player"] for phone in PHONES]
        return now.next_game, now.people, now.class_id, now.classes, now.lesson.to_data(), playing, phones


def join(table):
    luck, phone = table.luck, table.luck.choice(PHONES)
    table.do(phone, "join", name=luck.choice([None, table.name(), table.name()]), animal=luck.choice(ANIMALS))
    for ask in table.page("host")["guests"]["asks"]:
        table.do("host", "allow", number=ask["number"], yes=True)


def line_up_at_the_panel(table):
    if table.pick(_("New game"), _("Pig"), None) and table.app.panel.view.typing:
        table.press(TypedText(table.name() + "\n"), Action.HOLD)


def line_up_from_the_host(table):
    who = table.luck.choice([{"name": table.name()}, {"strategy": "optimal"}])
    table.do("host", "add_player", **who)
    table.do("host", "admit", player=table.someone())


def rename(table):
    before = [table.page(phone)["you"]["player"] for phone in PHONES], set(table.now.people)
    if table.luck.random() < 0.5:
        table.do("host", "edit_player", player=table.someone(), new_name=table.name())
    elif table.pick(_("Players"), _("Change a name"), None):
        table.press(TypedText(table.name() + "\n"))
    assert before[0] == [table.page(phone)["you"]["player"] for phone in PHONES]
    assert before[1] <= set(table.now.people)


def change_language(table):
    before = [seat.key for seat in (*table.now.seats, *table.now.next_game.line_up)], set(table.now.people)
    table.do("host", "setting", name="language", value=table.luck.choice(["en", "es"]))
    assert before == (
        [s.key for s in (*table.now.seats, *table.now.next_game.line_up)],
        set(table.now.people),
    )


def play_on(table):
    table.app.panel._ui.overlays.close_all()
    if not table.now.in_play:
        table.do("host", table.luck.choice(["start", "start", "play_again"]), marathon="Summer")
    for _throw in range(table.luck.randint(1, 2)):
        table.do("host", "roll", faces=[6])
    any(table.do(who, "hold") for who in (*PHONES, "host"))


def change_class(table):
    name = table.luck.choice(["4A", "4B", None])
    if name and not table.app.match.store.class_named(name):
        table.do("host", "save_class", name=name, pupils=table.luck.sample(AWKWARD + RARE, 3), sure=True)
    if table.luck.random() < 0.5:
        table.do("host", "seat_class", name=name)
    else:
        table.pick(_("Players"), _("Change the class"), name or _("No class"))


def teach(table):
    table.do("host", "show_step", step="rules")
    table.do(table.luck.choice(PHONES), "write_rule", text="hold at 20")
    table.do("host", "list_rules", text=f"{table.name()}: hold at 15\nhold at 7", sure=True)
    table.do("host", "seat_rule", name=table.luck.choice(table.page("host")["teacher"]["rules"])["name"])
    table.do("host", "show_step", step=table.luck.choice(["tally", "game"]))
    table.do(table.luck.choice(PHONES), "tally", face=3)


def merge(table):
    table.do("host", "merge", player=table.someone(), into=table.someone())


def forget(table):
    store, player = table.app.match.store, table.someone()
    before = {person.id: (person.name, person.badges) for person in store.people().values()}
    settings, links = table.now.settings, table.session.scene.links
    if not table.do("host", "forget", player=player):
        return
    name, _badges = before.pop(player)
    assert before == {person.id: (person.name, person.badges) for person in store.people().values()}
    assert (settings, links) == (table.now.settings, table.session.scene.links)
    if name and name not in [other for other, _badges in before.values()]:
        wanted = (name if name in RARE else f'"name":"{name}"').encode()
        assert not [
            path for path in table.folder.rglob("*") if path.is_file() and wanted in path.read_bytes()
        ]
        table.done["name erased"] += 1


def restart(table):
    before = table.summary()
    table.parts.close()
    table.switch_on()
    assert table.summary() == before
    table.done["restart"] += 1


def check(table):
    now, store = table.now, table.app.match.store
    host, *phones = (table.page(who) for who in ("host", *PHONES))
    lined_up = [(each["name"], each["animal"]) for each in host["guests"]["line_up"]]
    for phone in phones:
        assert [(each["name"], each["animal"]) for each in phone["lobby"]] == lined_up
        assert phone["board"] in (None, host["board"]) and phone["lesson"] == host["lesson"]
    shown = table.app.panel.view.page
    if isinstance(shown, Scoreboard):
        cards = [(card["name"], card["animal"], card["score"]) for card in host["board"]["players"]]
        assert [(card.name, card.animal, card.score) for card in shown.players] == cards
    elif isinstance(shown, Menu) and shown.title == _("Anyone else?"):
        assert sorted((item.label, item.animal) for item in shown.items if item.checked) == sorted(lined_up)
        assert play.some_names([name for name, _animal in lined_up]) in shown.text

    for seats in (now.next_game.line_up, now.seats):
        animals = [seat.animal for seat in seats if seat.player]
        assert len({seat.key for seat in seats}) == len({name_key(seat.name) for seat in seats}) == len(seats)
        assert len(set(animals)) == min(len(animals), len(ANIMALS))
    people = store.people().values()
    alike = Counter((p.class_id, bool(p.name), name_key(p.name or p.animal)) for p in people)
    assert not [who for who, count in alike.items() if count > 1]
    games = Counter(player for ids in table.finished.values() for player in ids if store.player(player))
    assert {seat.player: record.games for seat, record in store.seat_records() if seat.player} == games

    hidden = set(RARE) - {person.name for person in now.people.values()}
    for part in (shown, *(part for page in (host, *phones) for part in page.items())):
        assert not [name for name in hidden if name in repr(part)], part


STEPS = (
    *(join, line_up_at_the_panel, line_up_from_the_host, play_on) * 2,
    *(play_on, rename, change_language, change_class, teach, merge, forget, restart),
)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_clients_agree_and_nobody_is_split_doubled_or_remembered_once_forgotten(
    tmp_path, caplog, monkeypatch, seed
):
    luck = random.Random(seed)
    monkeypatch.setattr(rows, "os", SimpleNamespace(urandom=random.Random(seed).randbytes))
    table = Table(tmp_path, luck)
    try:
        for step in (step for _round in range(8) for step in luck.sample(STEPS, len(STEPS))):
            step(table)
            table.app.step()
            table.app.devices.clock.wait_until(table.app.devices.clock.now() + NOTICE_SECONDS)
            table.app.step()
            check(table)
    finally:
        table.parts.close()
    assert not [record for record in caplog.records if record.exc_info]
    assert table.done.keys() >= {"join", "hold", "forget", "restart", "seat_rule"}
