"""What the players have to show for their games: awards, today's wins, records and badges."""

from functools import partial

from pigtable.match.highlights import Badge
from pigtable.match.highlights import awards as awards_of
from pigtable.match.honours import badges_of
from pigtable.match.roster import ANIMALS, avatar
from pigtable.messages import family
from pigtable.messages.language import _, captions, ngettext, say
from pigtable.panel.mode import Ui
from pigtable.panel.modes.menus import Choice, choice, open_menu, show
from pigtable.panel.view import Item, Menu, Message, PlayerCard, Winner
from pigtable.store.records import PlayerRecord, SavedGame

_ONE_COLUMN = 4
BADGE_ICONS = {
    Badge.FIRST_WIN: "crown",
    Badge.JACKPOT: "gem",
    Badge.LONG_RUN: "flame",
    Badge.BIG_BANK: "coin",
    Badge.COMEBACK: "rocket",
    Badge.SUMS: "plus",
    Badge.CHAMPION: "trophy",
}


def awards(ui: Ui, finished: SavedGame | None) -> Choice:
    rows, given_out = [], awards_of(finished.game) if finished else ()
    for given in given_out:
        assert finished is not None
        seat = finished.seat(given.name)
        title, reason = family.award(given)
        detail = captions([title, reason]) if len(given_out) <= _ONE_COLUMN else title
        rows.append(Choice(Item(given.name, detail, animal=avatar(seat)), partial(ui.feedback.tell, reason)))
    opener = choice(_("Awards"), partial(open_menu, ui, Menu(_("Awards"), ()), rows), icon="medal")
    return opener.unless(not rows, _("Finish a game first."))


def tally(ui: Ui) -> Choice:
    so_far = ui.match.now.tally
    most = max((wins for _seat, wins in so_far.wins), default=0)
    players = tuple(
        PlayerCard(seat.name, avatar(seat), wins, current=wins == most) for seat, wins in so_far.wins
    )
    note = ngettext("{n} game played", "{n} games played", so_far.games).format(n=so_far.games)
    opener = choice(_("Wins today"), partial(show, ui, Winner(_("Wins today"), players, note)), icon="crown")
    return opener.unless(not players, _("Finish a game of two or more players first."))


def badges(ui: Ui) -> Choice:
    rows = []
    for person in ui.match.now.offered:
        won = badges_of(person, ui.match.simulated)
        count = _("{won} of {all}").format(won=len(won), all=len(Badge))
        item = Item(person.label, count, animal=person.animal or ANIMALS[0])
        rows.append(Choice(item, partial(_open_cabinet, ui, person.label, won)))
    opener = choice(
        _("Badges"), partial(open_menu, ui, Menu(_("Whose badges?"), (), grid=True), rows), icon="gem"
    )
    return opener.unless(not rows, _("There is nobody to choose."))


def _open_cabinet(ui: Ui, name: str, won: list[Badge]) -> None:
    tiles = []
    for badge in Badge:
        title, how = family.badge(badge)
        tile = Item(title, how, icon=BADGE_ICONS[badge] if badge in won else "unticked", enabled=badge in won)
        tiles.append(Choice(tile, partial(ui.feedback.tell, "" if badge in won else _("Not won yet."))))
    open_menu(ui, Menu(_("{name}'s badges").format(name=name), (), grid=True), tiles)


def open_records(ui: Ui) -> None:
    store, simulated = ui.match.store, ui.match.simulated
    people = ui.match.now.people
    records = [
        (seat, record)
        for seat, record in store.seat_records(simulated=simulated)
        if all(each in people for each in (seat.player, seat.author, seat.alias) if each)
    ]
    if not records:
        ui.feedback.refuse(_("No game has been finished yet."))
        return
    choices = []
    for seat, record in records:
        animal = (seat.player and people[seat.player].animal) or avatar(seat)
        lines, game = _record(record), say(record.game)
        item = Item(record.name, captions([game, lines[0]]), animal=animal)
        choices.append(Choice(item, partial(show, ui, Message(captions([record.name, game]), lines))))
    open_menu(
        ui, Menu(_("Players' records"), (), text=_("Simulated games only") if simulated else ""), choices
    )


def _record(record: PlayerRecord) -> tuple[str, ...]:
    lines = (
        ngettext("Won {wins} of {games} game", "Won {wins} of {games} games", record.games),
        ngettext("Best turn: {best} point", "Best turn: {best} points", record.best_turn),
        ngettext("Bust in {busts} of {turns} turn", "Bust in {busts} of {turns} turns", record.turns),
    )
    figures = {"wins": record.wins, "games": record.games, "busts": record.busts, "turns": record.turns}
    return tuple(line.format(best=record.best_turn, **figures) for line in lines)
