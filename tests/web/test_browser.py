"""The pages in Chromium, against the whole product."""

from pypdf import PdfReader

from pigtable.app.devices import SimulatedFeed
from pigtable.panel.view import Invite, Question
from pigtable.rules import Rules
from tests.match.clients import numbers, throw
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


def test_the_host_accepts_one_guess_at_toy_pigs_and_changes_another(switch_on, browsers):
    table = switch_on(rules=Rules("pigs"))
    ada, host = browsers.player(table, "Ada", "Fox"), browsers.open(table.links["host_url"])
    Party(table).host().act("start")
    toss = throw(*numbers("side", "razorback"))
    table.do(lambda: table.app.match.see(toss))
    shows(ada, "The throw is side and razorback. Is this right?")
    shows(ada, "Answer the camera's question first.")
    inspect(ada, "guess-player")
    shows(host, "Is this right?")
    inspect(host, "guess")
    host.get_by_role("button", name="Yes, score it").click()
    button(ada, "Hold").wait_for()
    table.do(lambda: table.app.match.see(toss))
    tap(host, "No, change it")
    inspect(host, "guess-changed")
    for position in ("dot", "snouter"):
        button(host.get_by_role("dialog"), position).click()
    shows(ada, "5 + 10 =")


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
    host.get_by_role("dialog").wait_for(state="hidden")
    shows(host, "Take back the correction")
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
    shows(host, "How the race went")
    inspect(host, "chart")
    with host.expect_download() as download:
        host.get_by_role("link", name="The game's record").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    assert button(host, "Skill or luck?").count() == 0
    tap(host, "Close", "Settings")
    host.get_by_role("switch", name="Coach").click()
    tap(host, "History")
    host.get_by_role("button", name="Mum wins!").click()
    tap(host, "Skill or luck?")
    shows(host, "Chances to win")
    inspect(host, "chances")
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


def test_the_lesson_runs_from_the_hosts_page_with_nothing_pressed_at_the_table(table, browsers):
    host = browsers.open(table.links["host_url"], TABLET)
    projector = browsers.open(table.links["watch_url"], TV)
    tap(host, "Lesson", "Add a class")
    host.get_by_label("Paste the register").fill("Lovelace, Ada\nKhan, Mohammed\nAli, Mohammed")
    tap(host, "Read it")
    shows(host, "Ada Lovelace")
    tap(host, "Back")
    czech = {"name": "7B.csv", "mimeType": "text/csv", "buffer": "Ada Li\nTomáš Dvořák".encode("cp1250")}
    host.get_by_label("Or choose a spreadsheet").set_input_files(czech)
    shows(host, "check the accents in “Tomáš Dvoøák”")
    inspect(host, "register-doubt")
    tap(host, "Back")
    register = {
        "name": "7B.csv",
        "mimeType": "text/csv",
        "buffer": b"Lovelace;Ada\nKhan;Mohammed\nAli;Mohammed\n",
    }
    host.get_by_label("Or choose a spreadsheet").set_input_files(register)
    button(host, "Surname first").wait_for()
    inspect(host, "register")
    tap(host, "Surname first", "Save", "Use 7B")
    shows(host, "Pupils can now tap their names")
    with host.expect_download() as download:
        host.get_by_role("link", name="Worksheets").click()
    assert len(PdfReader(download.value.path()).pages) == 3

    ada, khan = (browsers.open(table.links["url"], TABLET) for _ in range(2))
    tap(ada, "Ada Lovelace")
    tap(khan, "Mohammed Khan")
    tap(host, "Tally throws")
    tap(ada, "6", "6", "2")
    shows(ada, "Your throws: 3")
    tap(ada, "Take one back")
    tap(khan, "1")
    shows(khan, "Your throws: 1")
    eventually(lambda: projector.locator(".columns b").all_text_contents() == list("100002"))
    assert [bar.value for bar in table.page.bars] == [1, 0, 0, 0, 0, 2]
    inspect(ada, "tally")
    inspect(projector, "tally-projector")

    tap(host, "Collect rules")
    ada.get_by_label("Number", exact=True).fill("15")
    tap(ada, "or…")
    ada.get_by_label("What to look at").last.select_option(label="my score if I hold")
    ada.get_by_label("With what").last.select_option(label="the target")
    tap(ada, "Send my rule")
    shows(ada, "Your rule: hold when turn >= 15 or me + turn >= target")
    inspect(ada, "rule")
    khan.get_by_text("Type it instead").click()
    for typed, answer in (("hold at twenty-ish", "mark"), ("hold at 20", ".sent")):
        khan.get_by_label("Your rule").fill(typed)
        tap(khan, "Send")
        khan.locator(answer).wait_for()
    shows(projector, "2 rules are in.")
    inspect(projector, "rules-projector")

    tap(host, "Play these two")
    shows(projector, "From 20 simulated games a pair")
    inspect(projector, "trial-projector")
    host.get_by_text("Add rules made on paper").click()
    host.get_by_label("A name and a rule").fill("\n".join(f"Pupil {n}: hold at {n}" for n in range(8, 36)))
    tap(host, "Add", "Play the league")
    shows(projector, "Worked out exactly.")
    assert projector.locator("tbody tr").count() == 31
    assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert "46.0%" in projector.get_by_role("row", name="Mohammed Khan").text_content()
    assert table.page.bars[0].label == "Best play"
    for page, name in ((projector, "league-projector"), (ada, "league"), (host, "lesson")):
        inspect(page, name)

    tap(host, "Ask the class")
    tap(ada, "Hold")
    shows(projector, "1 has voted.")
    inspect(ada, "vote")
    tap(host, "Show the answer")
    shows(projector, "Hold! 21 points are too good to risk.")
    inspect(projector, "poser-projector")

    tap(host, "Seat Ada Lovelace's rule as a robot", "Add the robot to the next game", "Game", "Start Pig")
    shows(ada, "Your turn")
    robots = table.app.match.snapshot.saved.computers
    assert robots == {"Ada Lovelace's robot": "hold when turn >= 15 or me + turn >= target"}


def test_the_projector_holds_a_class_of_forty(party, table, browsers):
    host = party.host()
    names = ["Mohammed Ali", "Mohammed Khan", "Maximiliana-Josephine Featherstonehaugh", "李小龙"]
    host.act("save_class", name="All", pupils=names + [f"Pupil {number}" for number in range(36)])
    host.act("seat_class", name="All")
    host.act("start", variant="skunk")
    table.throw(6, 6)
    projector = browsers.open(table.links["watch_url"], TV)
    shows(projector, "40 standing")
    inspect(projector, "forty-projector")
    assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_child_answers_a_sum_on_her_own_phone(switch_on, browsers):
    table = switch_on(rules=Rules(target=20))
    ada, ben = browsers.player(table, "Ada", "Fox"), browsers.player(table, "Ben", "Owl")
    host = Party(table).host()
    host.act("setting", name="sum_first", value=True)
    host.act("start")
    table.throw(6)
    table.throw(5)
    shows(ben, "6 + 5 =")
    assert button(ben, "11").count() == 0
    inspect(ada, "sum")
    tap(ada, "11")
    ada.locator(".total").get_by_text("11").wait_for()
    table.throw(1)
    shows(ben, "Your turn")
    ben.locator(".turn .face").wait_for(state="detached")
    inspect(ben, "after-bust")


def test_the_host_plans_a_game_that_a_reload_keeps_then_merges_changes_class_and_restores(
    party, table, browsers
):
    party.player("Ada", "fox")
    newcomer, host = browsers.open(table.links["url"]), browsers.open(table.links["host_url"])
    assert button(newcomer, "Fox").is_disabled()
    inspect(newcomer, "taken")
    tap(host, "Add Wise Bot", "Two-Dice Pig")
    host.get_by_role("spinbutton", name="Target").fill("50")
    host.get_by_text("Head starts").click()
    host.get_by_label("Ada", exact=True).fill("10")
    host.get_by_label("Ada", exact=True).blur()
    eventually(lambda: table.app.match.snapshot.next_game.head_starts)
    host.reload()
    tap(host, "Start Two-Dice Pig")
    assert (table.state.rules, table.state.scores["Ada"]) == (Rules("two-dice", target=50), 10)

    helper = party.host()
    backup = {"name": "table.sqlite3", "mimeType": "", "buffer": helper.http("/api/host/backup").body}
    helper.act("add_player", animal="cat")
    tap(host, "Players")
    host.get_by_label("Merge two players").select_option(label="Cat")
    inspect(host, "merge")
    host.get_by_label("Who is Cat really?").select_option(label="Ada")
    tap(host, "Yes, merge")
    assert [person.name for person in table.app.match.snapshot.people.values()] == ["Ada"]

    helper.act("save_class", name="4B", pupils=["Xiomara"])
    tap(host, "Lesson", "Use 4B")
    button(newcomer, "Xiomara").wait_for()
    assert "Ada" not in newcomer.locator("body").text_content()
    inspect(host, "class-in-use")

    tap(host, "History")
    inspect(host, "downloads")
    host.get_by_label("Restore a backup").set_input_files(backup)
    inspect(host, "restore")
    tap(host, "Yes, restore")
    shows(newcomer, "Two-Dice Pig to 50")
    tap(host, "OK")
    shows(host, "Wise Bot")
