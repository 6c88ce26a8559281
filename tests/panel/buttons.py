"""Work a menu as a player would, with the two buttons alone."""

from pigtable.panel.view import Menu


def choose(label, *, view, press_hold, press_next):
    """Press Next until the item called `label` is selected, then Hold. `view` returns the present view."""
    page = view().page
    assert isinstance(page, Menu), f"{label!r} cannot be chosen on {page}"
    labels = [item.label for item in page.items]
    assert label in labels, f"{page.title!r} offers {labels}, not {label!r}"
    for _ in labels:
        if view().page.selected == labels.index(label):
            break
        press_next()
    page = view().page
    assert page.items[page.selected].label == label, f"{label!r} is greyed"
    press_hold()
