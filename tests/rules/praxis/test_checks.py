"""The dice of a check."""


def test_the_first_roll_of_a_check_asks_for_the_dice(ila):
    session = ila("medical=2", "bleed Ila", "bandage Ila")
    assert (session.owed[0]["dice"], session.owed[0]["chance"]) == (None, None)
    session.play("roll", "answer Ila roll")
    assert [item["kind"] for item in session.owed] == ["setting", "bandage"]
    assert "who" not in session.owed[0]
    session.refused("banana")
    assert "against 17" in session.play("2d10")
    assert session.owed == []
    session.play("bleed Ila", "bandage Ila")
    assert (session.owed[0]["dice"], session.owed[0]["need"], session.owed[0]["chance"]) == ("2d10", 17, 0.21)


def test_with_known_dice_one_number_is_still_the_total_and_two_are_the_dice(ila):
    session = ila("medical=2", "rule check-dice=2d10", "bleed Ila", "bandage Ila", "15")
    assert session["Ila"]["bleeding"]
    session.play("bandage Ila", "7 8")
    assert not session["Ila"]["bleeding"]


def test_the_question_of_the_dice_leaves_once_the_total_is_typed(ila):
    assert ila("", "bleed Ila", "bandage Ila", "roll", "answer Ila 17").owed == []


def test_an_npcs_check_waits_for_a_total_until_the_dice_are_known(start):
    session = start("praxis", "npc Guard health=9 fortitude=3", "weather 45")
    assert session.owed[0]["who"] == "Guard"
    session.play("rule check-dice=d20")
    assert session.owed == []
