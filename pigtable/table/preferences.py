"""The switches in the table's Settings menu."""

from dataclasses import asdict, dataclass, replace

from pigtable.store.journal import Store


@dataclass(frozen=True)
class Preferences:
    sound: bool = True
    coach: bool = False
    wait_after_bust: bool = False
    sum_first: bool = False
    robots_throw: bool = True
    roll_off: bool = True

    def as_left_in(self, store: Store) -> "Preferences":
        """These defaults, but for the switches that someone has set at the table."""
        saved = {name: store.preference(name) for name in asdict(self)}
        return replace(self, **{name: value for name, value in saved.items() if isinstance(value, bool)})
