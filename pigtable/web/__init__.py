"""Phones, tablets and projectors as clients of the match. docs/protocol.md describes what they say.

The table's thread owns the `Session` and runs every action. The server's thread owns the sockets, and sees
the table only as one immutable `WebScene` after another.
"""
