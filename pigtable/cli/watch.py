"""Report each throw in a video file or in front of a camera. Stop a camera with Ctrl+C."""

import argparse
from contextlib import closing

from pigtable.cli.output import add_json_flag, print_json
from pigtable.hardware.source import open_camera, parse_source
from pigtable.vision.reader import Reader
from pigtable.vision.tracking import PossibleThrow, Throw, Tracker, TrayEvent

EXAMPLE = "pigtable watch game.mp4 --dice 2 --json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a video file, pi or usb:N")
    parser.add_argument(
        "--dice", type=int, choices=range(1, 11), metavar="N", help="dice in a throw, 1 to 10 (default: any)"
    )
    add_json_flag(parser)


def _record(event: TrayEvent) -> dict[str, object]:
    t = round(event.t, 3)
    if isinstance(event, Throw):
        return {"event": "roll", "t": t, "values": event.values}
    return {"event": "unsure", "t": t, "reason": event.reason, "guess": event.values}


def _in_words(event: TrayEvent) -> str:
    faces = " ".join(map(str, event.values))
    if isinstance(event, Throw):
        return f"roll {faces}"
    reason = event.reason if isinstance(event, PossibleThrow) else f"unsure: {event.reason}"
    return f"{reason} (saw {faces})" if faces else reason


def run(args: argparse.Namespace) -> int:
    seen_any = False
    with closing(open_camera(parse_source(args.source))) as camera:
        tracker = Tracker(Reader(), args.dice)
        while frame := camera.read():
            for event in tracker.update(frame.image, frame.time):
                seen_any = True
                if args.json:
                    print_json(_record(event))
                else:
                    print(f"{event.t:8.2f} s  {_in_words(event)}", flush=True)
    if not seen_any and not args.json:
        print("No throws were seen.")
    return 0
