"""Changing a prepared encounter."""

import pytest


@pytest.fixture
def den(duo):
    duo.play("prepare Den Wolf x2 health=6 toughness=6", "prepare Den Cub health=2 toughness=3")
    return duo


def test_x0_takes_a_group_out_of_an_encounter(den):
    den.play("prepare Den Wolf x0", "encounter Den")
    assert [each["name"] for each in den.status["characters"]] == ["Oda", "Tam", "Cub"]


def test_taking_out_a_group_that_is_not_there_is_refused(den):
    assert "Den has no Bear to take out" in den.refused("prepare Den Bear x0")


def test_the_list_marks_an_encounter_whose_template_is_gone(duo):
    duo.play("npc Wolf health=6 toughness=6", "template Wolf", "prepare Den Wolf x2")
    assert "MISTAKE" not in duo.play("prepared")
    assert "Den: MISTAKE: " in duo.play("forget Wolf", "prepared")


@pytest.fixture
def guards(duo):
    duo.play("field Defense", "field Attack", "field Luck")
    sheet = "health=6 toughness=6 defense=15 attack=+3 luck=0"
    duo.play(f"npc Guard {sheet}", "template Guard", f"prepare Gate Hound {sheet}", "prepare Gate Guard x2")
    duo.play("prepare Gate Cur health=2 toughness=3")
    return duo


@pytest.mark.parametrize("change", ["+2", "-2"])
@pytest.mark.parametrize(
    "line",
    [
        *("npc Guard", "npc Chief template=Guard", "npc Hound", "npc Guard health=9 toughness=9"),
        *("prepare Keep Guard", "prepare Keep Hound", "prepare Gate Guard", "prepare Gate Hound"),
        "prepare Gate Cur template=Guard",
    ],
)
def test_a_sign_does_not_replace_a_prepared_score(guards, line, change):
    assert f"defense={change} would replace the 15" in guards.refused(f"{line} defense={change}")


def test_a_sign_replaces_a_prepared_modifier_or_zero(guards):
    fields = "defense=17 attack=+5 luck=-1 toughness-mod=-1"
    guards.play(f"npc Chief template=Guard {fields}", f"prepare Gate Hound {fields}", "encounter Gate")
    for name in ("Chief", "Hound"):
        assert guards[name]["fields"] == {"defense": 17, "attack": 5, "luck": -1}


def test_a_file_may_put_a_negative_number_over_a_templates(guards):
    guards.table.preparations.path("encounters").write_text("[Gate.Guard]\nown-Defense = -1")
    guards.play("encounter Gate")
    assert guards["Guard 2"]["fields"]["defense"] == -1
