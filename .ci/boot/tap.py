"""Runs in the guest: plugs in a touch panel and taps it at X Y, each from 0 to 1."""

import sys
import time

from evdev import AbsInfo, UInput, ecodes

SIDE = 4095
AXIS = AbsInfo(0, 0, SIDE, 0, 0, 0)

x, y = (round(float(share) * SIDE) for share in sys.argv[1:])
place = {ecodes.ABS_MT_POSITION_X: x, ecodes.ABS_MT_POSITION_Y: y, ecodes.ABS_X: x, ecodes.ABS_Y: y}
axes = [(axis, AXIS) for axis in (*place, ecodes.ABS_MT_TRACKING_ID)]
axes.append((ecodes.ABS_MT_SLOT, AbsInfo(0, 0, 4, 0, 0, 0)))
events = {ecodes.EV_KEY: [ecodes.BTN_TOUCH], ecodes.EV_ABS: axes}
with UInput(events, name="touch panel", input_props=[ecodes.INPUT_PROP_DIRECT]) as panel:
    time.sleep(4)  # for udev, and then SDL, to notice it
    for down, moves in ((1, {ecodes.ABS_MT_TRACKING_ID: 1, **place}), (0, {ecodes.ABS_MT_TRACKING_ID: -1})):
        for axis, value in moves.items():
            panel.write(ecodes.EV_ABS, axis, value)
        panel.write(ecodes.EV_KEY, ecodes.BTN_TOUCH, down)
        panel.syn()
        time.sleep(0.1)
    time.sleep(2)
