from dataclasses import replace

from pigtable.store.archive import Archive
from pigtable.store.records import SavedSeat
from tests.rules.stories import then


def play(store, saved, moves):
    return store.save(replace(saved, game=then(saved.game, moves)))


def people(store, game):
    return tuple(SavedSeat(name, store.enrol(name).id) for name in game.players)


def stored(folder):
    with Archive(folder) as archive:
        return [" ".join(map(str, saved.game.moves)) for saved in archive.games()]
