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


@pytest.mark.parametrize("change", ["+2", "+1d4", "+1+1"])
@pytest.mark.parametrize("line", ["npc Medic", "npc Chief template=Medic", "prepare Keep Medic", "prepare Gate Medic"])
def test_a_plus_does_not_replace_a_prepared_score_in_one_of_the_games_fields(duo, line, change):
    duo.play("npc Medic health=6 toughness=6 healing=3 age=3", "template Medic", "prepare Gate Medic x2")
    assert f"age={change} would replace the 3" in duo.refused(f"{line} age={change}")


def test_a_plus_does_not_replace_a_prepared_skill(start):
    session = start("heroes-bane", "npc Smith vigor=9 morale=9 smithing=3 cooking=2", "template Smith")
    assert "smithing=+1 would replace the 3" in session.refused("npc Smith smithing=+1")
    assert "cooking=+1 would replace the 2" in session.refused("npc Smith cooking=+1")


def test_a_games_modifier_takes_either_sign_as_set_does(duo):
    duo.play("npc Medic health=6 toughness=6 healing=3 toughness-mod=1", "template Medic")
    duo.play("npc Medic healing=-1 toughness-mod=+2")
    assert (duo["Medic 2"]["healing"], duo["Medic 2"]["toughness_mod"]) == (-1, 2)


def test_a_sign_replaces_a_prepared_modifier_or_zero(guards):
    fields = "defense=17 attack=+5 luck=-1 toughness-mod=-1"
    guards.play(f"npc Chief template=Guard {fields}", f"prepare Gate Hound {fields}", "encounter Gate")
    for name in ("Chief", "Hound"):
        assert guards[name]["fields"] == {"defense": 17, "attack": 5, "luck": -1}


def test_a_file_may_put_a_negative_number_over_a_templates(guards):
    guards.table.preparations.path("encounters").write_text("[Gate.Guard]\nown-Defense = -1")
    guards.play("encounter Gate")
    assert guards["Guard 2"]["fields"]["defense"] == -1
