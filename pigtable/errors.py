"""The root of every error that pigtable raises on purpose."""


class PigtableError(Exception):
    """Its text names the cause and the cure, in words fit to show a user."""
