"""Machine-readable output, shared by every command."""

import argparse
import json
from collections.abc import Mapping


def add_json_flag(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def print_result(args: argparse.Namespace, record: Mapping[str, object], words: str) -> None:
    """The record with --json, and otherwise the words."""
    print(json.dumps(record) if args.json else words, flush=True)


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record), flush=True)
