import pytest

HARMS = {
    "STR": ["broken bones", "crushing blows", "heavy trauma", "broken arm", "cracked ribs", "trauma"],
    "AGI": ["cuts", "pierced limbs", "torn muscles", "impaired movement", "deep cut"],
    "CON": ["blood loss", "poison", "sickness", "burns", "shock"],
    "LOR": ["curses", "memory damage", "magical confusion", "psychic harm", "psychic trauma", "a fire curse"],
    "PRE": ["fear", "despair", "charm", "domination", "spiritual pressure", "spiritual trauma", "terror"],
}


@pytest.mark.parametrize(("before", "after"), [(12, 10), (10, 8), (8, 6)])
def test_an_injury_steps_a_die_down_and_d6_is_wounded_but_alive(wren, before, after):
    session = wren("hazard Wren", "fail", "presence", pre=before)
    assert (session["Wren"]["pre"], session["Wren"]["wounded"], session.owed) == (after, after == 6, [])


@pytest.mark.parametrize(("ability", "harm"), [(name, harm) for name, harms in HARMS.items() for harm in harms])
def test_each_kind_of_harm_suggests_its_ability(wren, ability, harm):
    assert f"Suggested: {ability}" in wren(f'hit Wren 30 "{harm}"', "fail").owed[0]["text"]


def test_the_harm_option_outranks_the_cause_and_binds_nobody(wren):
    session = wren('hazard Wren "a poisoned dart" harm=fear', "fail")
    assert "Suggested: PRE" in session.owed[0]["text"]
    session.play("lor")
    assert session["Wren"]["lor"] == 8


@pytest.mark.parametrize("cause", ["a cutpurse", "a sickle", "the stable door"])
def test_with_no_harm_named_nothing_is_suggested_not_even_the_weakest(wren, cause):
    choice = wren(f'hazard Wren "{cause}"', "fail", agi=8).owed[0]
    assert "Suggested" not in choice["text"]
    assert choice["choices"] == ["str", "agi", "con", "lor", "pre"]


@pytest.mark.parametrize(("before", "after"), [(20, 16), (9, 9), (0, 0)])
def test_a_con_injury_lowers_maximum_hp_at_once(wren, before, after):
    hero = wren("injure Wren con", health=before)["Wren"]
    assert (hero["health"], hero["max_health"]) == (after, 16)


def test_becoming_wounded_gives_the_reminders(wren):
    log = wren(str=8).play("injure Wren str")
    for reminder in ("1 Bane on all Checks", "1 or 2 deal no damage", "no Critical Blows", "another Injury kills"):
        assert reminder in log


@pytest.mark.parametrize("dice", ["2 3 9", "1 1 9"])
def test_any_injury_kills_the_wounded_with_no_ability_to_choose(wren, dice):
    session = wren("hazard Wren", dice, lor=6)
    assert [item["kind"] for item in session.owed] == ["last-stand"]
    session.play("no")
    assert (session["Wren"]["status"], session["Wren"]["con"], session.owed) == ("dead", 10, [])


def test_a_fumbles_second_injury_kills_if_the_first_wounds(wren):
    session = wren("hazard Wren", "1 1", lor=8)
    assert session.owed[0]["deadly"]
    session.play("lor")
    assert [item["kind"] for item in session.owed] == ["last-stand"]


def test_a_fumble_that_wounds_only_with_its_second_injury_does_not_kill(wren):
    session = wren("hazard Wren", "1 1", "str", "lor", lor=8)
    assert (session["Wren"]["wounded"], session["Wren"]["dying"], session.owed) == (True, False, [])


def test_a_table_can_rule_that_a_fumble_kills_only_the_wounded(wren):
    session = wren("rule fumble-kills=no", "hazard Wren", lor=8)
    assert not session.owed[0]["deadly"]
    session.play("1 1", "lor", "lor")
    assert (session["Wren"]["lor"], session["Wren"]["dying"], session.owed) == (6, False, [])
    session.play("hazard Wren", "1 1 1")
    assert session["Wren"]["dying"]


@pytest.mark.parametrize(
    ("word", "stand", "effect"), [("blow", "Final Blow", "Critical Blow"), ("deed", "Greater Deed", "last Check")]
)
def test_a_last_stand_ends_in_death_whatever_happens(wren, word, stand, effect):
    session = wren("injure Wren str", word, lor=6)
    assert effect in session.owed[0]["text"]
    session.play("hit Wren 40", "hazard Wren", "heal Wren 20", "mend Wren lor")
    assert ([item["kind"] for item in session.owed], session["Wren"]["status"]) == (["last-act"], "active")
    session.play("done")
    assert session["Wren"]["status"] == "dead"
    assert f"after a {stand}" in session.history("Wren")


def test_the_dying_owe_no_earlier_check(wren):
    session = wren("hazard Wren", "hazard Wren", "fail", lor=6)
    assert [item["kind"] for item in session.owed] == ["last-stand"]


def test_leaving_play_does_not_escape_death(wren):
    session = wren("injure Wren str", "blow", "remove Wren", "recall Wren", lor=6)
    assert [item["kind"] for item in session.owed] == ["last-act"]


@pytest.mark.parametrize("answers", [[], ["blow"]])
def test_one_who_is_removed_while_dying_has_died_once_the_clock_moves(wren, answers):
    session = wren('injure Wren str "a wight"', *answers, "remove Wren", "wait 30d", "recall Wren", lor=6)
    assert (session["Wren"]["status"], session.owed) == ("dead", [])
    assert "died on day 1: a wight" in session.history("Wren")


def test_each_step_down_is_a_mark_which_mend_mends_and_set_takes_back(wren):
    session = wren("injure Wren str", "injure Wren agi", "wait 2d", "mend Wren str", "set Wren agi=10", str="10/12")
    marks = [(mark.what, mark.day, mark.mended) for mark in session.character("Wren").lasting_marks]
    assert marks == [("Injury to STR, d12 → d10", None, None), ("Injury to STR, d10 → d8", 1, 3)]


def test_the_spared_are_wounded_and_no_longer_dying(wren):
    hero = wren("injure Wren str", "deed", "done", "spare Wren", lor=6)["Wren"]
    assert (hero["status"], hero["wounded"], hero["dying"], hero["last_stand"]) == ("active", True, False, None)


def test_mending_con_raises_only_the_maximum_and_stops_at_the_healthy_size(wren):
    session = wren("injure Wren con", "injure Wren con", "injure Wren con", "mend Wren con", con=12)
    hero = session["Wren"]
    assert (hero["con"], hero["health"], hero["max_health"], hero["wounded"]) == (8, 12, 16, False)
    assert "Mend con" in session.refused("mend Wren str")
    session.play("mend Wren con", "mend Wren con")
    assert "no Injury to mend" in session.refused("mend Wren con")


def test_an_injury_is_one_story_from_the_blow_to_its_mending(wren):
    session = wren("hit Wren 22", "yes", "2 3 4", "agi", "cause Wren a boar", "wait 2d", stamina=1)
    session.play("heal Wren 5", "mend Wren agi")
    assert session.timeline("Wren")[1:7] == [
        "#2 Day 1 08:00  Wren takes 22: HP 20 → 0, Exposed, overflow 2 (a boar)",
        "    Wren braces for a Boon: Stamina 1 → 0",
        "    Wren, Injury Check: 4 and 3, 7 against 14. Failure, 1 Injury",
        "    Wren suffers an Injury: AGI d10 → d8",
        "    Day 3 08:00: Wren heals 5: HP 0 → 5, no longer Exposed",
        "    Wren mends: AGI d8 → d10",
    ]
