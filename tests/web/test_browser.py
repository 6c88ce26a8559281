"""The pages in Chromium, against the whole product."""

from pigtable.app.devices import SimulatedFeed
from pigtable.panel.view import Invite, Question
from pigtable.rules import Rules
from tests.web.browsing import TABLET, TV, button, inspect, shows, tap
from tests.web.rig import Party, eventually


def test_two_phones_play_a_whole_game_through_a_reload_and_a_restart(switch_on, browsers):
    table = switch_on(rules=Rules(target=20))
    ada = browsers.player(table, "Ada", "Fox")
    ben = browsers.open(table.links["url"].partition("#")[0])
    ben.get_by_label("Type the code").fill("AAAAAA")
    tap(ben, "Join")
    shows(ben, "That is not the code")
    inspect(ben, "code")
    ben.get_by_label("Type the code").fill(table.code.lower())
    tap(ben, "Join")
    ben.get_by_label("Your name").fill("<b>Ben</b>")
    inspect(ben, "name")
    tap(ben, "Owl")
    shows(ada, "<b>Ben</b>")
    inspect(ada, "lobby")
    assert "#" not in ada.url
    Party(table).host().act("start")

    shows(ada, "Your turn")
    table.throw(6)
    table.throw(5)
    shows(ben, "6 + 5 =")
    assert button(ben, "Hold").count() == 0
    inspect(ada, "turn")
    tap(ada, "Hold")
    shows(ben, "Your turn")
    assert "Ada banks 11. <b>Ben</b>'s turn" in ben.get_by_role("log").text_content()
    table.throw(4)
    ben.reload()
    tap(ben, "Hold")
    shows(ada, "Your turn")
    table.throw(6)

    table.stop()
    shows(ada, "Looking for the table")
    table.start()
    table.throw(3)
    tap(ada, "Hold and win!")
    shows(ben, "Ada wins!")
    inspect(ben, "winner")
    assert table.state.scores == {"Ada": 20, "<b>Ben</b>": 4}
    assert ben.locator("#page b").count() == 0


def test_five_phones_play_a_round_of_skunk_through_a_reload_and_a_restart(switch_on, browsers):
    table = switch_on(rules=Rules("skunk"))
    animals = {"Ada": "Fox", "Ben": "Owl", "Chloé": "Cat", "Mohammed Khan": "Dog", "نور": "Hen"}
    ada, ben, chloe, khan, nur = (browsers.player(table, *each) for each in animals.items())
    projector = browsers.open(table.links["watch_url"], TV)
    Party(table).host().act("start")
    table.throw(3, 4)
    tap(ada, "Sit")
    tap(ben, "Sit")
    shows(projector, "3 standing")
    assert [seat.standing for seat in table.page.seats] == [False, False, True, True, True]
    inspect(chloe, "skunk")
    inspect(projector, "skunk-projector")

    table.throw(5, 6)
    chloe.reload()
    tap(chloe, "Sit")
    shows(chloe, "You are sitting")
    table.restart()
    table.throw(2, 2)
    shows(khan, "7 + 11 + 4")
    tap(khan, "Sit")
    shows(nur, "1 standing")
    table.throw(1, 3)
    shows(projector, "Skunked!")
    assert list(table.state.scores.values()) == [7, 7, 18, 22, 0]
    assert projector.get_by_role("button", name="Sit").count() == 0


def test_a_game_of_four_takes_the_host_two_taps_and_the_host_then_runs_it(switch_on, browsers):
    table = switch_on(open_feed=SimulatedFeed, rules=Rules(target=10))
    assert isinstance(table.page, Invite)
    host = browsers.player(table, "Mum", "Bear")
    party = Party(table)
    others = [party.player(*each) for each in (("Ada", "fox"), ("Ben", "owl"), ("Cy", "cat"))]
    tap(host, "Be the host")
    assert isinstance(table.page, Invite | Question)
    assert host.locator(".number").text_content() in table.page.title
    inspect(host, "asking")
    table.press()
    shows(host, "Who is playing?")
    inspect(host, "set-up")
    tap(host, "Start Pig")
    shows(host, "Mum's turn")
    assert table.state.names == ("Mum", "Ada", "Ben", "Cy")

    table.do(lambda: table.app.devices.feed.simulator.throw((4,)))
    shows(host, "Take back Mum's 4")
    tap(host, "Correct a roll", "4 Mum")
    host.wait_for_function("() => document.querySelector('dialog img.picture')?.naturalWidth")
    inspect(host, "correct")
    button(host.get_by_role("dialog"), "5").click()
    shows(host, "Take back Mum's 5")
    tap(host, "2", "Take back Mum's 2", "6")
    shows(host, "5 + 6 =")
    inspect(host, "referee")
    tap(host, "Hold and win!")
    shows(host, "Mum wins!")

    tap(host, "Players", "Move Cy up", "Change Ben")
    host.get_by_label("Name", exact=True).fill("Benjamin")
    inspect(host, "edit-player")
    tap(host, "Save", "Change Ada", "Remove Ada")
    assert others[0].is_cut_off()
    tap(host, "Add Wise Bot")
    button(host, "Change Wise Bot").wait_for()
    assert host.locator(".line-up .name").all_text_contents() == ["Mum", "Cy", "Benjamin", "Wise Bot"]
    inspect(host, "players")

    tap(host, "History")
    shows(host, "Players' records")
    inspect(host, "history")
    host.get_by_role("button", name="Mum wins!").click()
    shows(host, "Scores, move by move")
    inspect(host, "chart")
    with host.expect_download() as download:
        host.get_by_role("link", name="The game's record").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    tap(host, "Close", "Settings")

    host.get_by_role("switch", name="Sound").click()
    eventually(lambda: not table.app.match.snapshot.settings.sound)
    host.set_viewport_size({"width": TABLET[0], "height": TABLET[1]})
    host.wait_for_function("() => document.querySelector('.view img').naturalWidth")
    view = host.locator(".view").bounding_box()
    button(host, "Top left corner").hover()
    host.mouse.down()
    host.mouse.move(view["x"] + view["width"] / 4, view["y"] + view["height"] / 10)
    host.mouse.up()
    button(host, "Bottom right corner").press("ArrowLeft")
    tap(host, "Save the tray", "Check the table")
    keeper = table.app.camera.watcher.keeper
    eventually(lambda: [round(edge, 2) for edge in keeper.profile.tray] == [0.25, 0.1, 0.99, 1])
    shows(host, "saved games: 1")
    inspect(host, "settings")
