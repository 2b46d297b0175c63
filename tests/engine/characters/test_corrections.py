"""The log names what a correction changed, and nothing else."""


def test_a_correction_lists_only_the_fields_that_changed(duo):
    assert duo.play("set Oda age=30 toughness=8").endswith("Oda is corrected: age none → 30")
    assert duo.play("set Oda age=30").endswith("Oda is corrected: no change")


def test_untagging_a_group_logs_an_end_only_for_those_who_had_the_tag(duo):
    duo.play("tag Oda Prone")
    log = duo.play("untag party Prone")
    assert "Oda: Prone ends" in log
    assert "Tam" not in log


def test_a_number_does_not_take_off_a_tag_by_its_place(duo):
    duo.play("tag Oda Prone")
    assert "No tag on Oda reads 1" in duo.refused("untag Oda 1")


def test_an_entry_deep_in_a_long_chronicle_can_be_struck(duo):
    duo.play("npc Rat x200 health=1 toughness=2", "kill npcs", "kill Oda")
    entry = duo.character("Oda").last_fall
    assert entry > 200
    assert f"Entry {entry} is struck from Oda's chronicle" in duo.play(f"strike {entry}")


def test_a_sign_adds_to_a_list_or_takes_from_it(duo):
    duo.play("set Tam kits=+surgeon,healer")
    assert sorted(duo["Tam"]["kits"]) == ["healer", "physician", "surgeon"]
    duo.play("set Tam kits=-physician,healer")
    assert duo["Tam"]["kits"] == ["surgeon"]
    assert "not both" in duo.refused("set Tam kits=+healer,-surgeon")


def test_a_new_sheet_takes_no_modifier_for_a_score(duo):
    duo.play("npc Troll health=80 toughness=8", "template Troll")
    assert "has a sign" in duo.refused("npc Troll health=+10")
    assert "Round 3 ends" in duo.play("fight", "next +3")


def test_a_fix_that_gives_a_line_to_another_keeps_its_dice(duo):
    duo.play("field Silver", "set Oda silver=+9d100")
    rolled = duo["Oda"]["fields"]
    duo.play("fix -1 set Tam silver=+9d100")
    assert (duo["Oda"]["fields"], duo["Tam"]["fields"]) == ({}, rolled)
