"""What animals, robots and seats are called."""

from pigtable.coach.strategies import holds_at
from pigtable.messages.language import _, pgettext
from pigtable.rules import Rules
from pigtable.store.labels import ANIMALS, Words


def words() -> Words:
    """For the match and the store to call whoever has no name."""
    animals = {kind: animal(kind) for kind in ANIMALS}
    return Words(animals, _robots(), _("Seat {number}"), _("{name}'s robot"), _("Best play"))


def animal(kind: str) -> str:
    return {
        "pig": pgettext("animal", "Pig"),
        "cow": pgettext("animal", "Cow"),
        "sheep": pgettext("animal", "Sheep"),
        "hen": pgettext("animal", "Hen"),
        "duck": pgettext("animal", "Duck"),
        "frog": pgettext("animal", "Frog"),
        "cat": pgettext("animal", "Cat"),
        "dog": pgettext("animal", "Dog"),
        "rabbit": pgettext("animal", "Rabbit"),
        "fox": pgettext("animal", "Fox"),
        "bear": pgettext("animal", "Bear"),
        "owl": pgettext("animal", "Owl"),
    }[kind]


def robot(strategy: str) -> str:
    """The name under which it sits down."""
    return _robots()[strategy]


def habit(strategy: str, rules: Rules) -> str:
    """How a robot plays this game, in a few words."""
    points = holds_at(strategy, rules)
    return _("Holds at {points}").format(points=points) if points else _("Best play")


def _robots() -> dict[str, str]:
    return {
        "cautious": _("Shy Bot"),
        "hold-at-20": _("Calm Bot"),
        "hold-at-25": _("Bold Bot"),
        "optimal": _("Wise Bot"),
    }
