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
