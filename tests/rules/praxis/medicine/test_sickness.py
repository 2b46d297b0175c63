"""Illness and poison."""

import pytest


@pytest.mark.parametrize(("fortitude", "value", "damage"), [(4, 7, 5), (5, 7, 5), (10, 3, 0)])
def test_poison_is_its_value_less_half_fortitude(ila, fortitude, value, damage):
    session = ila(f"fortitude={fortitude} armor=3", f"sicken Ila {value}", "wait 9d")
    assert session["Ila"]["health"] == 100 - damage


def test_an_illness_strikes_now_and_at_each_interval_until_cured(ila):
    session = ila("", "sicken Ila 5 every=6h name=ague", "sicken Ila 3 every=1d", "wait 1d")
    assert session["Ila"]["health"] == 100 - 5 * 3 - 2
    session.play("cure Ila ague", "kill Ila", "spare Ila", "wait 1d")
    assert (session["Ila"]["health"], session["Ila"]["sicknesses"]) == (82, ["sickness"])


def test_a_poison_by_the_round_holds_the_table_until_it_has_run_its_course(ila):
    session = ila("", "sicken Ila 5 every=2r times=3")
    assert session.status["mode"] == "hazard"
    session.play("next 3")
    assert session["Ila"]["health"] == 94
    session.play("next 9")
    assert (session["Ila"]["health"], session.status["mode"]) == (91, "free")
