"""What animals, robots and seats are called."""

from pigtable.messages.language import _, pgettext
from pigtable.store.labels import ANIMALS, Words


def words() -> Words:
    """For the match and the store to call whoever has no name."""
    robots = {strategy: name for strategy, (name, _habit) in _robots().items()}
    animals = {kind: animal(kind) for kind in ANIMALS}
    return Words(animals, robots, _("Seat {number}"), _("{name}'s robot"), _("Best play"))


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
    return _robots()[strategy][0]


def habit(strategy: str) -> str:
    return _robots()[strategy][1]


def _robots() -> dict[str, tuple[str, str]]:
    holds_at = _("Holds at {points}")
    return {
        "cautious": (_("Shy Bot"), holds_at.format(points=10)),
        "hold-at-20": (_("Calm Bot"), holds_at.format(points=20)),
        "hold-at-25": (_("Bold Bot"), holds_at.format(points=25)),
        "optimal": (_("Wise Bot"), _("Best play")),
    }
