"""The whole product on a thread of its own, serving on loopback, and a phone without a browser."""

import json
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from urllib.parse import urlsplit

import websocket

from pigtable.app.assembly import Plan, assemble
from pigtable.config.settings import Config, PhoneSettings
from pigtable.match.commands import Access, Command, Play, Sender
from pigtable.panel.inputs import Action
from pigtable.rules import Roll, Rules

PATIENCE = 30


def eventually(found):
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Table:
    def __init__(self, folder, open_feed=None, rules=None):
        self.folder, self.port, self._open_feed, self._rules = folder, 0, open_feed, rules or Rules()
        self.start()

    def start(self):
        phones = PhoneSettings(address="127.0.0.1", port=self.port)
        config = Config(phones=phones, table={"roll_off": False, "phones": True})
        plan = Plan(self._open_feed, True, id, config=config, rules=self._rules, data_dir=self.folder)
        self._stopping, started = threading.Event(), Future()

        def run():
            while serve():
                pass

        def serve():
            """As `pigtable play` does, it starts again after a restore."""
            phones = replace(config.phones, port=self.port)
            with assemble(replace(plan, config=replace(config, phones=phones))) as app:
                app.match.resume()
                app.phones.check()
                if not app.match.snapshot.in_play:
                    app.panel.show_invitation()
                self.app = app
                if not started.done():
                    started.set_result(app)
                app.run(until=self._stopping.is_set)
            return app.restored and not self._stopping.is_set()

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()
        started.result(PATIENCE)
        self.port = urlsplit(self.links["url"]).port

    def stop(self):
        self._stopping.set()
        self._thread.join(PATIENCE)

    def restart(self):
        self.stop()
        self.start()

    @property
    def links(self):
        return self.app.phones.links

    @property
    def state(self):
        return self.app.match.snapshot.state

    @property
    def page(self):
        return self.do(lambda: self.app.panel.view.page)

    @property
    def code(self):
        return self.do(self.app.phones.invitation).code

    def do(self, work):
        return self.app.match.call(work).result(PATIENCE)

    @contextmanager
    def stalled(self):
        """The table's thread does nothing meanwhile."""
        stalling, over = threading.Event(), threading.Event()
        self.app.match.call(lambda: (stalling.set(), over.wait(2 * PATIENCE)))
        stalling.wait(PATIENCE)
        try:
            yield
        finally:
            over.set()

    def throw(self, *faces):
        match = self.app.match
        command = Command(Sender("test", Access.HOST), match.snapshot.revision, Play(Roll(faces)))
        match.submit(command).result(PATIENCE)

    def press(self, action=Action.HOLD):
        panel, clock = self.app.panel, self.app.devices.clock
        eventually(lambda: not self.do(lambda: panel.settling))
        self.do(lambda: panel.handle(action, clock.now()))


class Reply:
    def __init__(self, response):
        self.status, self.headers, self.body = response.status, response.headers, response.read()

    @property
    def json(self):
        return json.loads(self.body)


class Phone:
    """It follows docs/protocol.md. `parts` is all that it has been told."""

    def __init__(self, table):
        self.table, self.cookie, self.parts, self.events, self.socket = table, "", {}, [], None
        self.heard = ""

    def http(self, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.table.port, timeout=PATIENCE)
        try:
            connection.request(
                "GET" if body is None else "POST", path, body, {"Cookie": self.cookie, **headers}
            )
            return Reply(connection.getresponse())
        finally:
            connection.close()

    def enter(self, link=None, **secret):
        secret = secret or {"key": urlsplit(self.table.links.get(link, link)).fragment}
        reply = self.http("/api/enter", json.dumps(secret))
        self.cookie = reply.headers.get("Set-Cookie", self.cookie).split(";")[0]
        return reply

    def connect(self, role="player", **options):
        address = f"ws://127.0.0.1:{self.table.port}/api/live?as={role}"
        self.socket = websocket.create_connection(address, PATIENCE, cookie=self.cookie, **options)
        self.read()
        return self

    def read(self):
        self.heard += (text := self.socket.recv())
        if not text:
            raise ConnectionError("the table hung up")
        message = json.loads(text)
        if message["type"] == "update":
            self.events += message.pop("events")
            self.parts.update(message)
        return message

    def send(self, action, **fields):
        self.socket.send(json.dumps({"do": action, "revision": self.parts["revision"], **fields}))

    def reply(self):
        while (message := self.read())["type"] != "reply":
            pass
        return message

    def attempt(self, action, **fields):
        """Look at the table, and then ask."""
        self.look()
        self.send(action, **fields)
        return self.reply()

    def act(self, action, **fields):
        reply = self.attempt(action, **fields)
        assert "error" not in reply, reply
        return reply["result"]

    def refusal(self, action, **fields):
        return self.attempt(action, **fields).get("error")

    def look(self):
        self.table.do(lambda: None)
        self.send("ping")
        self.reply()
        return self.parts

    def is_cut_off(self):
        try:
            while True:
                self.read()
        except (ConnectionError, websocket.WebSocketConnectionClosedException):
            return True

    def close(self):
        if self.socket:
            self.socket.shutdown()


class Party:
    """Makes phones, and puts them all away."""

    def __init__(self, table):
        self.table, self.phones = table, []

    def stranger(self):
        self.phones.append(Phone(self.table))
        return self.phones[-1]

    def player(self, name=None, animal=None):
        phone = self._enter("url", "player")
        if name:
            phone.act("join", name=name, animal=animal)
        return phone

    def host(self):
        return self._enter("host_url", "host")

    def watcher(self):
        return self._enter("watch_url", "watcher")

    def _enter(self, link, role):
        phone = self.stranger()
        assert phone.enter(link).status == 200
        return phone.connect(role)
