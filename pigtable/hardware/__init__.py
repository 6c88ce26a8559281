"""Cameras, buttons, LED and buzzer behind small protocols. Importing this package loads no device library."""
