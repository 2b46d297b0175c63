def kinds(session):
    return [(item["kind"], item["who"]) for item in session.owed]


def test_items_raised_by_a_line_go_to_the_front_in_order(duo):
    duo.play("expose Oda serpent-venom", "hit Oda,Tam 10")
    assert kinds(duo) == [("trauma", "Oda"), ("trauma", "Tam"), ("exposure", "Oda")]


def test_answering_out_of_order(duo):
    duo.play("hit Oda,Tam 10", "answer Tam 2")
    assert kinds(duo) == [("trauma", "Oda")]
    assert "Nothing is owed by Tam" in duo.refused("answer Tam 2")


def test_an_answer_reaches_the_roll_made_for_someone(duo):
    duo.play("set Oda health=0", "stabilize Oda", "finish Oda", "answer Oda 12")
    assert duo["Oda"]["state"] == "stabilized"


def test_the_tracker_rolls_at_once_unless_an_earlier_item_concerns_them(duo):
    duo.play("npc Rat x2 health=0/5 toughness=9", "expose Oda serpent-venom", "2", "stabilize rat1")
    duo.play("set Oda health=0", "npc Leech health=5 toughness=5", "stabilize Oda by=Leech", "next")
    assert kinds(duo) == [("tick", "Oda"), ("stabilize", "Leech"), ("stabilize", "Tam")]
    duo.play("2")
    assert kinds(duo) == [("stabilize", "Tam")]


def test_party_dice_can_be_rolled_too(duo):
    assert "Trauma Check" in duo.play("rule party-dice=auto", "hit Oda 10")
    assert duo.owed == []


def test_an_item_of_the_dead_leaves_and_the_log_says_so(duo):
    assert "No longer owed: exposure, as Oda is dead" in duo.play("expose Oda serpent-venom", "kill Oda")


def test_time_stands_still_while_anything_is_owed(duo):
    duo.play("expose Oda wound-rot onset=now")
    assert all("Wound-Rot" in duo.refused(line) for line in ("wait 1h", "days 1", "rest", "next"))
    duo.play("hit Tam 1", "clock 12:00")


def test_keep_rolling_halts_where_a_player_character_could_die(duo):
    duo.play("expose Oda wound-rot cm=20", "wait 30d sleep=no", "keep-rolling")
    assert (duo["Oda"]["poisons"], duo.owed[0]["deadly"]) == ({"wound-rot": 3}, True)
    assert "can kill Oda" in duo.refused("keep-rolling")


def test_what_the_removed_owed_is_owed_again_on_recall(duo):
    duo.play("expose Oda wound-rot onset=now", "hit Oda 12", "remove Oda")
    assert duo.owed == []
    duo.reopen()
    duo.play("wait 1h", "recall Oda")
    assert kinds(duo) == [("left-dying", "Oda"), ("trauma", "Oda"), ("exposure", "Oda")]


def test_keep_rolling_with_nothing_owed_does_nothing(duo):
    assert (duo.play("keep-rolling"), duo.status["step"]) == ("Nothing is owed, so there is nothing to roll.", 2)
