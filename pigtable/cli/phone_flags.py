"""`--web`, and the links that `play` prints."""

import argparse
import sys
from dataclasses import replace
from typing import TYPE_CHECKING

from pigtable.cli.output import print_json
from pigtable.config import values
from pigtable.config.settings import Config

if TYPE_CHECKING:
    from pigtable.app.loop import App

_LAST_PORT = 65535
_LABELS = {"url": "Players:", "host_url": "Host:", "watch_url": "Watch:", "camera_url": "Camera:"}


def add_web_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--web", type=_listener, metavar="[HOST:]PORT", help="serve phones, such as on 8080")


def with_web(config: Config, args: argparse.Namespace) -> Config:
    if args.web is None:
        return config
    address, port = args.web
    phones = replace(config.phones, address=address or config.phones.address, port=port)
    return replace(config, phones=phones)


def invite(app: "App", args: argparse.Namespace) -> None:
    """The links hold secrets. The game's are printed only for whoever typed the flag.

    The camera's is printed unless the table is a service, whose output is a log.
    """
    from pigtable.app.phone_feed import PhoneFeed

    app.phones.check()
    if app.phones.links and (args.web or not app.match.snapshot.in_play):
        app.panel.show_invitation()
    links = dict(app.phones.links or {}) if args.web else {}
    feed = app.camera and app.camera.feed
    if isinstance(feed, PhoneFeed) and feed.link and not app.devices.notifier.supervised:
        links["camera_url"] = feed.link
    if links and args.json:
        print_json({"event": "web", **links})
    elif links:
        print("\n".join(f"{label:<9}{links[name]}" for name, label in _LABELS.items() if name in links))
    sys.stdout.flush()


def _listener(text: str) -> tuple[str, int]:
    host, _, port = text.strip().rpartition(":")
    if not (port.isascii() and port.isdecimal() and len(port) <= 5 and int(port) <= _LAST_PORT):
        raise argparse.ArgumentTypeError(f"{text!r} must end in a port up to {_LAST_PORT}, such as 8080")
    try:
        return host and values.address(host), int(port)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{host!r} must be {error}") from None
