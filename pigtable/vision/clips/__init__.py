"""Clips: a few seconds of the tray, stored with all that the tracker needs to judge them again."""
