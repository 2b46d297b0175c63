import pytest


@pytest.mark.parametrize(("con", "maximum"), [(12, 24), (10, 20), (8, 16), (6, 12)])
def test_maximum_hp_is_twice_the_con_die(wren, con, maximum):
    hero = wren(con=con)["Wren"]
    assert (hero["health"], hero["max_health"]) == (maximum, maximum)


@pytest.mark.parametrize(("size", "rating"), [(12, "Defining"), (10, "Strong"), (8, "Capable"), (6, "Wounded")])
def test_each_die_has_its_rating(wren, size, rating):
    assert f"LOR d{size} {rating}" in wren(lor=f"d{size}").details("Wren")


def test_a_starting_d6_is_warned_of_and_is_wounded(wren):
    session = wren(agi=6)
    assert "not a healthy rating" in session.log[-1]
    assert session["Wren"]["wounded"]
    session.play("mend Wren agi")
    assert (session["Wren"]["agi"], session["Wren"]["wounded"]) == (8, False)


@pytest.mark.parametrize("field", ["con=4", "con=20", "con=9", "con=12/10", "con=x", "health=21", "health=5/24"])
def test_impossible_values_are_refused(wren, field):
    assert "Type" in wren().refused(f"set Wren {field}")


def test_all_five_dice_are_required(start):
    assert "lor= and pre=" in start("iron-and-myth").refused("add Wren str=10 agi=10 con=10")


def test_a_corrected_con_clamps_hp_and_keeps_the_healthy_size(wren):
    hero = wren("set Wren con=8")["Wren"]
    assert (hero["health"], hero["max_health"], hero["max_con"]) == (16, 16, 10)


def test_a_die_set_above_its_healthy_size_raises_it(wren):
    hero = wren("set Wren con=12")["Wren"]
    assert (hero["health"], hero["max_health"], hero["max_con"]) == (20, 24, 12)


def test_no_roll_follows_a_correction_to_zero(wren):
    session = wren("set Wren health=0")
    assert session["Wren"]["exposed"]
    assert session.owed == []


def test_correcting_hp_calls_off_a_blows_check_but_not_a_hazards(wren):
    session = wren("hazard Wren tn=12", "hit Wren 25", "set Wren health=4")
    assert [item["need"] for item in session.owed] == [12]


def test_the_typed_sheet_makes_the_same_character_again(wren):
    session = wren("injure Wren con", "hit Wren 5", armor=1, stamina="1/3")
    sheet = session.table.game.rules.sheet(session.character("Wren"))
    session.play("add Twin " + " ".join(f"{name}={value}" for name, value in sheet.items()))
    assert session["Twin"] == session["Wren"] | {"name": "Twin"}


def test_stamina_is_spent_and_regained_within_a_known_maximum(wren):
    session = wren("stamina Wren -2", stamina="2/3")
    assert "has 0 Stamina" in session.refused("stamina Wren -1")
    session.play("stamina Wren +9")
    assert session["Wren"]["stamina"] == 3
    assert "maximum of 3" in session.refused("set Wren stamina=4")


def test_a_lone_stamina_has_no_maximum(wren):
    assert wren("set Wren stamina=3", "stamina Wren 2", stamina=1)["Wren"]["stamina"] == 5


def test_healing_stops_at_the_maximum_and_time_heals_nothing(wren):
    session = wren("hit Wren 7", "injure Wren str", "wait 3650d")
    assert (session["Wren"]["health"], session["Wren"]["str"]) == (13, 8)
    session.play("heal Wren 99")
    assert (session["Wren"]["health"], session["Wren"]["str"]) == (20, 8)
