"""A projector shows the code to join, but only on a device that already had it."""

import segno


def test_a_projector_that_came_in_by_the_code_shows_it_until_joining_is_locked(party, table):
    projector = party.stranger()
    projector.enter(code=table.code)
    invitation = projector.connect("watcher").parts["invitation"]
    assert invitation["code"] == table.code
    inside_margin = [bytes(map(int, row[4:-4])) for row in invitation["qr"][4:-4]]
    assert inside_margin == [bytes(row) for row in segno.make(table.links["url"], micro=False).matrix]

    party.host().act("lock", on=True)
    assert projector.look()["invitation"] is None


def test_the_watching_link_never_hears_a_secret_that_would_make_it_a_player(party, table):
    projector = party.stranger()
    projector.enter("url")
    assert projector.connect("watcher").parts["invitation"]
    watcher = party.watcher()
    assert (watcher.look()["invitation"], watcher.parts["may_play"]) == (None, False)
    assert table.code not in watcher.heard
    assert table.links["url"].partition("#")[2] not in watcher.heard
