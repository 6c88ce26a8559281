"""`--web`, and the links that it prints."""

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


def add_web_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--web", type=_listener, metavar="[HOST:]PORT", help="serve phones, such as on 8080")


def with_web(config: Config, args: argparse.Namespace) -> Config:
    if args.web is None:
        return config
    address, port = args.web
    phones = replace(config.phones, address=address or config.phones.address, port=port)
    return replace(config, phones=phones)


def invite(app: "App", args: argparse.Namespace) -> None:
    """The links hold secrets, so they are printed only for whoever typed the flag."""
    app.phones.check()
    if (links := app.phones.links) is None:
        return
    if args.web or not app.match.snapshot.in_play:
        app.panel.show_invitation()
    if args.web and args.json:
        print_json({"event": "web", **links})
    elif args.web:
        print("Players: {url}\nHost:    {host_url}\nWatch:   {watch_url}".format_map(links))
    sys.stdout.flush()


def _listener(text: str) -> tuple[str, int]:
    host, _, port = text.strip().rpartition(":")
    if not (port.isascii() and port.isdecimal() and len(port) <= 5 and int(port) <= _LAST_PORT):
        raise argparse.ArgumentTypeError(f"{text!r} must end in a port up to {_LAST_PORT}, such as 8080")
    try:
        return host and values.address(host), int(port)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{host!r} must be {error}") from None
