"""What the table and the host's page both say about phones."""

from pigtable.messages.language import _


def asking(number: int, name: str | None) -> str:
    """A phone asks to take over a `name` or, with none, to be the host."""
    words = _("Phone {number} asks to play as {name}.") if name else _("Phone {number} asks to be the host.")
    return words.format(number=number, name=name)
