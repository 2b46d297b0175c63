"""Play by keys alone: a command, then what is typed before each Enter."""

from aftermath.language.guide import Guide


def press(session, name, who, *answers):
    """Fails unless the prompts take exactly these answers."""
    view = session.table.view
    command = view.game.commands[name]
    guide = Guide.start(view, command, [session.character(who)])
    for answer in answers:
        assert guide.ask, f"{answer!r} is one answer too many for {guide.line}"
        guide = guide.answered(view, answer)
    assert guide.ask is None, guide.ask
    return session.play(guide.line)


def test_a_severity_eight_piercing_wound_from_the_first_check_to_healed(camp):
    session = camp()
    assert "piercing 8 (torso)" in press(session, "injure", "Ada", "8", "3", "3")
    for step, dice in (("assess", ["3"]), ("stabilize", ["9"]), ("treat", ["9", "8"])):
        press(session, "tend", "Ada", "")
        assert (session.owed[0]["kind"], session.owed[0]["who"]) == (step, "Bram")
        session.play(*dice)
    press(session, "attend", "Ada", "", "")
    assert "about 20 days of rest" in session.details("Ada")
    press(session, "rest", "Ada", "5", "")
    press(session, "keep-rolling", "Ada")
    assert (session["Ada"]["injuries"], session["Ada"]["vigor"], session.status["day"]) == ([], 40, 21)
    assert "piercing 8 (torso), day 1 to day 21" in session.history("Ada")


def test_four_rest_train_and_craft_in_the_same_week(healing):
    session = healing(3, "add Cael vigor=2/9 morale=9 smithing=5", "add Dara vigor=9 morale=1/9 alchemy=3")
    press(session, "train", "Bram", "surgery", "3", "2", "")
    press(session, "craft", "Cael", "Axe", "", "", "1", "", "1d", "")
    press(session, "brew", "Dara", "3", "", "")
    press(session, "schedule", "Dara", "2d")
    assert "Vigor and Morale all" in press(session, "rest", "Ada", "4", "1", "5", "sleep", "", "")
    met = set()
    while session.owed:
        met.add((session.owed[0]["kind"], session.owed[0]["who"]))
        session.play("9")
        if session.status["paused"] and not session.owed:
            session.play("resume")
    assert met == {("rest-check", "Ada"), ("training", "Bram"), ("craft", "Cael"), ("craft", "Dara")}
    assert (session.status["day"], session["Ada"]["injuries"], session["Bram"]["skills"]["surgery"]) == (8, [], 3)
    assert (session["Cael"]["vigor"], session["Dara"]["morale"]) == (9, 9)
    assert session["Cael"]["projects"] == session["Dara"]["projects"] == []


def test_a_masterwork_to_its_end(camp):
    session = camp("set Ada smithing=6")
    told = press(session, "craft", "Ada", "Star helm", "", "4", "4", "4", "", "pace", "4", "tools", "4", "")
    assert told.startswith("DC 12 = 10 + 8 complexity + 8 quality - 8 pace - 6 tools. Dice need 6 (58%)")
    for answers in (["6"], ["5"], ["11", "1"], ["12", "2"], ["7"], ["8"]):
        press(session, "work", "Ada", "")
        session.play(*answers)
    assert "finishes Star helm, masterwork quality, bonus quality +1, after 6 checks" in session.history("Ada")


def test_a_prompts_numbers_are_the_books_tiers(camp):
    assert "Vigor 3 + 2 food; Morale 3 + 1 food" in press(camp(), "rest", "Ada", "", "food", "4", "")
    assert "less 1 for food" in press(camp(), "rest", "Ada", "", "food", "0", "")


def test_the_other_keys_ask_only_what_they_need(camp):
    session = camp("gear Bram Helm 2/9")
    assert "neurotoxin 5" in press(session, "injure", "Ada", "5", "legs", "poison", "1")
    press(session, "antidote", "Ada", "2")
    assert session.owed[0]["kind"] == "antidote"
    assert "healed" in press(session, "mend", "Ada", "")
    assert "Morale 10 → 12" in press(session, "morale", "Ada", "overcoming")
    assert "for 3d" in press(session, "madness", "Ada", "2", "night terrors", "")
    assert "Helm (proper repair): DC 15" in press(session, "repair", "Ada", "1", "6", "smithing", "", "")
    assert "DC 15, 4 progress" in press(session, "tame", "Ada", "Mule", "war", "2", "", "")
    assert "DC 16, 3 progress" in press(session, "enchant", "Ada", "Ring", "1", "", "")
    assert "works on Mule" in press(session, "work", "Ada", "2", "")


def test_beginning_a_project_offers_a_schedule_and_enter_leaves_it_to_its_pace(camp):
    session = camp()
    assert "a check every 2d" in press(session, "brew", "Ada", "3", "2d", "")
    assert "a check every 8h" in press(session, "brew", "Bram", "3", "", "")


def test_giving_and_clearing_by_keys(camp):
    session = camp("brew Ada basic-poultice", "work Ada", "9")
    assert "no longer weak" in press(session, "clear-flaw", "Ada", "")
    assert "Bram takes over Basic poultice" in press(session, "give", "Ada", "", "Bram")


def test_a_project_out_of_reach_points_to_the_key_that_revises_it(camp):
    session = camp()
    assert "so `revise`" in session.play("craft Ada Axe skill=smithing scale=quick quality=fine")
    assert "DC 14 → 12" in press(session, "revise", "Ada", "tools", "good", "")
