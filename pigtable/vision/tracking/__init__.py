"""Dice over time to throws. It takes timestamps and reads no clock. Start reading at `tracker`."""
