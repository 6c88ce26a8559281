"""The middle of a game in which dice are set aside: what scores, and each way to go on."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from pigtable.messages import keeping
from pigtable.panel.inputs import Pick
from pigtable.panel.view import Item, KeepOffer, Scoreboard
from pigtable.screen import widgets
from pigtable.screen.area import Area
from pigtable.screen.scene import Scene
from pigtable.screen.theme import GOLD, GREEN, INK, SAND, WHITE, mix

_GAP = 5
_LEAST_DIE = 28
# The width of the picture that stands for "throw" where the word has no room.
_DIE_SIGN = 20
# Below this height the throw gives way to the offers, the first of which has all its scoring dice.
_TWO_ROWS = 92


def draw_keeping(scene: Scene, page: Scoreboard, area: Area) -> Area:
    """The throw and what may be kept of it. Returns the room for the turn's sum."""
    offers, first_pick = page.keeps or (), len(page.players)
    if area.h < _TWO_ROWS:
        total, row = area.cut_right(area.w * 0.2, _GAP)
        draw_offers(scene, offers, row, first_pick)
        return total
    if area.h > area.w * 0.5:
        below, area = area.cut_bottom(min(area.h * (0.5 if len(offers) > 4 else 0.38), 150), _GAP)
        thrown, total = area.cut_top(min(area.h * 0.52, area.w / 6 + 30), 2)
    else:
        below, area = area.cut_bottom(min(max(area.h * 0.4, 46), 84), _GAP)
        total, thrown = area.cut_right(area.w * 0.31, _GAP)
    _throw(scene, page, thrown)
    draw_offers(scene, offers, below, first_pick)
    return total


def _throw(scene: Scene, page: Scoreboard, area: Area) -> None:
    """Each combination lies on a gold mat with its points. Dice that score nothing follow, smaller."""
    groups = page.combinations
    idle = page.faces[sum(len(group.faces) for group in groups) :]
    caption = min(area.h * 0.34, 30) if area.h >= 58 else 0
    gaps = (_GAP + 8) * len(groups)
    side = max(0, min(area.h - caption - 6, (area.w - gaps) / (len(page.faces) - 0.25 * len(idle)), 96))
    if caption and side < 56:
        caption = max(scene.least_line - 3, min(caption, side * 0.55))
    area = area.middle(side * (len(page.faces) - 0.25 * len(idle)) + gaps, side + caption + 6)
    for group in groups:
        mat, area = area.cut_left(side * len(group.faces) + 8, _GAP)
        scene.box(mat, mix(GOLD, WHITE, 0.25), min(14, side / 3))
        label, dice = mat.inset(4, 3).cut_bottom(caption)
        widgets.faces(scene, group.faces, dice, hops=True)
        if caption:
            scene.text(_caption(scene, group, label.w), label.inset(-3, 0).moved(0, 2), 26)
    widgets.faces(scene, idle, area.cut_top(side + 6)[0])


def _caption(scene: Scene, group: Item, room: float) -> str:
    """Its points, after its name if that is not plain to see."""
    named = f"{group.label} = {group.detail}"
    return named if len(set(group.faces)) > 1 and scene.least_width(named) <= room else group.detail


def draw_offers(scene: Scene, offers: Sequence[KeepOffer], area: Area, first_pick: int | None = None) -> None:
    """A card for each: its dice, their points, and how many dice that leaves to throw."""
    rows = 2 if len(offers) > 2 and area.h > 100 else 1
    # Where not all can be read, the poorest go first, unless one is the coach's or a robot's choice.
    room = rows * max(
        1, int((area.w + _GAP) / (fmean(_brief_width(scene, offer) for offer in offers) + _GAP))
    )
    shown = sorted(sorted(range(len(offers)), key=lambda at: not offers[at].chosen_by)[:room])
    split = (len(shown) + rows - 1) // rows if rows == 1 else len(shown) // 2
    for row, places in zip(area.grid(1, rows, _GAP), (shown[:split], shown[split:]), strict=False):
        cards = _draw_row(scene, [offers[at] for at in places], row.middle(row.w, min(row.h, 84)))
        for at, card in zip(places, cards, strict=True):
            if first_pick is not None and card.h * scene.unit >= 20:
                scene.touch(card, Pick(first_pick + at))


def _brief_width(scene: Scene, offer: KeepOffer) -> float:
    """The least that its card needs."""
    return scene.least_width(str(offer.points)) + scene.least_width(str(offer.left)) + _DIE_SIGN + 8


def _draw_row(scene: Scene, offers: Sequence[KeepOffer], area: Area) -> list[Area]:
    if not offers:
        return []
    room, dice = area.w - _GAP * (len(offers) - 1), sum(len(offer.faces) for offer in offers)
    words = max(scene.least_width(keeping.throw_label(offer.left)) for offer in offers) + 20
    side = min((room - words * len(offers)) / dice, area.h - 12, 52)
    if side >= _LEAST_DIE and area.h >= 2 * scene.least_line - 4:
        words = min(words * 1.4, (room - side * dice) / len(offers))
        widths, draw = [side * len(offer.faces) + words for offer in offers], partial(_beside, side=side)
    else:
        spare = max(0, room - sum(_brief_width(scene, offer) for offer in offers))
        widths = [_brief_width(scene, each) + min(spare * len(each.faces) / dice, 200) for each in offers]
        worded = all(
            scene.least_width(f"{offer.points} {keeping.throw_label(offer.left)}") + 14 <= width
            for offer, width in zip(offers, widths, strict=True)
        )
        draw = partial(_stacked, worded=worded)
    area, cards = area.middle(sum(widths) + area.w - room, area.h), []
    for offer, width in zip(offers, widths, strict=True):
        card, area = area.cut_left(width, _GAP)
        _card(scene, offer, card)
        draw(scene, offer, card.inset(4, 2))
        cards.append(card)
    return cards


def _card(scene: Scene, offer: KeepOffer, area: Area) -> None:
    if offer.chosen_by:
        widgets.panel(scene, area.inset(1.5), widgets.ADVICE_COLOUR, chosen=True)
    else:
        scene.box(area, mix(SAND, WHITE, 0.3), min(14, area.h / 4))
    if badge := offer.chosen_by or ("flame" if offer.hot else ""):
        widgets.symbol(scene, badge, Area(area.x - 7, area.y - 6, 24, 24))


def _beside(scene: Scene, offer: KeepOffer, area: Area, side: float) -> None:
    dice, words = area.cut_left(side * len(offer.faces) + 3, 3)
    widgets.faces(scene, offer.faces, dice.middle(side * len(offer.faces), side))
    left, points = words.cut_bottom(max(scene.least_line - 2, words.h * 0.42))
    scene.text(str(offer.points), points.inset(0, points.h * 0.14).moved(0, 1), 34, GREEN)
    scene.text(keeping.throw_label(offer.left), left.moved(0, -1), 22, INK)


def _stacked(scene: Scene, offer: KeepOffer, area: Area, worded: bool) -> None:
    line, dice = area.cut_bottom(max(scene.least_line - 2, area.h * 0.4))
    widgets.faces(scene, offer.faces, dice.inset(0, 1))
    left = keeping.throw_label(offer.left) if worded else str(offer.left)
    widths = [scene.least_width(words) for words in (str(offer.points), left)]
    between = 8 if worded else _DIE_SIGN
    grown = max(1, min(1.3, (line.w - between) / sum(widths)))
    line = line.middle(sum(widths) * grown + between, line.h)
    points, line = line.cut_left(widths[0] * grown)
    gap, line = line.cut_left(between)
    size = grown * scene.least / scene.unit / scene.scale
    scene.text(str(offer.points), points, size, GREEN)
    if not worded:
        scene.drawing("icons/die", gap.cut_right(_DIE_SIGN - 2)[0])
    scene.text(left, line, size)
