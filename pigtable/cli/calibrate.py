"""Set up the camera: mark the tray, check the view, fix focus and light, show each face, and try ten throws.

This is optional, and it is also in the table's menu, under Settings. Hold and Next drive it (H and N
on a keyboard). With the simulated tray, the keys 1 to 6 show that face.
"""

import argparse
from functools import partial

from pigtable.app.stopping import StopSignals
from pigtable.cli import table_flags
from pigtable.cli.output import add_json_flag, print_result
from pigtable.cli.settings_flags import add_settings_flags, config_from, data_dir_from
from pigtable.errors import PigtableError

EXAMPLE = "pigtable calibrate --camera usb:0"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    table_flags.add_hardware_flags(parser)
    table_flags.add_screen_flags(parser)
    parser.add_argument(
        "--forget", action="store_true", help="delete every saved set-up, and do nothing else"
    )
    add_settings_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    from pigtable.vision.setup.profile import Profiles

    profiles = Profiles(data_dir_from(args))
    if args.forget:
        forgotten = profiles.forget()
        print_result(args, {"forgotten": forgotten}, f"Saved set-ups forgotten: {forgotten}.")
        return 0
    with StopSignals() as stop:
        camera, failed, (right, throws) = _set_up(args, stop)
    if camera is None or failed:
        print_result(args, {"saved": False}, "Nothing was changed.")
    else:
        path = profiles.path(camera)
        score = f" The camera scored {right} of {throws} throws right." if throws else ""
        record = {"saved": True, "camera": camera, "file": str(path)}
        tried = {"right": right, "throws": throws} if throws else {}
        print_result(args, record | tried, f"The set-up is saved in {path}.{score}")
    return int(failed) or stop.exit_status


def _set_up(args: argparse.Namespace, stop: StopSignals) -> tuple[str | None, bool, tuple[int, int]]:
    """The camera that was set up, if any; whether saving failed, as the table has said; and its score."""
    from pigtable.app.assembly import Plan, assemble
    from pigtable.app.monitor import Monitor
    from pigtable.screen.display import DisplayError, probe_driver

    config = config_from(args)
    open_feed = table_flags.feed_for(table_flags.source_from(args, config), config, data_dir_from(args))
    if open_feed is None:
        raise PigtableError(
            "The camera is set to 'none', so there is nothing to set up. Use --camera pi or usb:0."
        )
    try:
        probe_driver()
    except DisplayError:
        raise DisplayError(
            "Set-up needs a screen, and none was found. Run it at the table, from its menu."
        ) from None
    plan = Plan(
        open_feed,
        table_flags.mock_pins_from(args),
        partial(table_flags.print_move, as_json=args.json),
        monitor=Monitor.real(table_flags.screen_from(args, config)),
        config=config,
        data_dir=data_dir_from(args),
    )
    with assemble(plan) as app:
        camera = app.camera
        assert camera is not None
        # The screen opens when it is first drawn.
        app.step()
        camera.start_setup(then_try=app.devices.monitor.visible)
        app.run(until=lambda: stop.received or not camera.setting_up)
    profile = camera.new_profile
    failed = profile is not None and camera.watcher.keeper.fault is not None
    return (profile.camera if profile else None), failed, camera.trial.score
