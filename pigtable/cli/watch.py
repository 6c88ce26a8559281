"""Report each throw in a video file or in front of a camera. Stop a camera with Ctrl+C."""

import argparse

from pigtable.app.throw_records import throw_record
from pigtable.cli.output import add_json_flag, print_json
from pigtable.vision import PossibleThrow, Throw, TrayEvent, throws

EXAMPLE = "pigtable watch game.mp4 --dice 2 --json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a video file, an http or rtsp stream, pi or usb:N")
    parser.add_argument(
        "--dice", type=int, choices=range(1, 11), metavar="N", help="dice in a throw, 1 to 10 (default: any)"
    )
    add_json_flag(parser)


def _in_words(event: TrayEvent) -> str:
    faces = " ".join(map(str, event.values))
    if isinstance(event, Throw):
        return f"roll {faces}" + ("" if event.tumbled else " (no tumble seen)")
    reason = event.reason if isinstance(event, PossibleThrow) else f"unsure: {event.reason}"
    return f"{reason} (saw {faces})" if faces else reason


def run(args: argparse.Namespace) -> int:
    seen_any = False
    for event in throws(args.source, args.dice):
        seen_any = True
        if args.json:
            print_json(throw_record(event))
        else:
            print(f"{event.t:8.2f} s  {_in_words(event)}", flush=True)
    if not seen_any and not args.json:
        print("No throws were seen.")
    return 0
