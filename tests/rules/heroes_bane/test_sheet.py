import pytest


def test_any_skill_is_taken_by_name(camp):
    session = camp("add Cael stamina=3/9 morale=4 glass-blowing=2 anatomy=1")
    assert "Glass Blowing" in "\n".join(session.log)
    assert (session["Cael"]["vigor"], session["Cael"]["max_vigor"]) == (3, 9)
    assert session["Cael"]["skills"] == {"surgery": 1, "glass-blowing": 2}
    assert "health" not in session["Cael"]
    session.play("set Cael glass-blowing=0")
    assert session["Cael"]["skills"] == {"surgery": 1}


@pytest.mark.parametrize(("slip", "meant"), [("moral", "morale"), ("surgury", "surgery"), ("health", "vigor")])
def test_a_misspelt_field_does_not_become_a_skill(camp, slip, meant):
    assert f"Did you mean {meant}?" in camp().refused(f"set Ada {slip}=3")


def test_a_skill_that_looks_like_a_slip_can_be_insisted_on(camp):
    session = camp("set Ada skill-morals=3", "set Ada morals=4")
    assert session["Ada"]["skills"] == {"morals": 4}
    assert session.table.game.rules.sheet(session.character("Ada"))["skill-morals"] == "4"


def test_a_misspelt_skill_in_a_line_is_refused(camp):
    assert "Did you mean smithing?" in camp().refused("craft Ada Nail skill=smiting scale=quick")


def test_pools_clamp_at_zero_and_nobody_dies(camp):
    session = camp('hit Ada 99 "a rockfall"', "hit Ada 3 pool=morale", "shake Ada 2")
    assert (session["Ada"]["vigor"], session["Ada"]["morale"], session["Ada"]["status"]) == (0, 5, "active")
    assert "NONE LEFT (a rockfall)" in session.history("Ada")
    session.play("heal Ada 99", "heal Ada 1 pool=morale")
    assert (session["Ada"]["vigor"], session["Ada"]["morale"]) == (40, 6)


@pytest.mark.parametrize(
    ("source", "least", "most"),
    [("victory", 1, 3), ("shared-meal", 1, 1), ("speech", 1, 2), ("ritual", 1, 3), ("overcoming-fear", 2, 2)],
)
def test_morale_sources(camp, source, least, most):
    session = camp(f"morale Ada {source}")
    assert session["Ada"]["morale"] == 10 + least
    assert "The book gives" not in session.play(f"morale Ada {source} {most}")
    assert "The book gives" in session.play(f"morale Ada {source} {most + 1}")


@pytest.mark.parametrize("source", ["safe-rest", "therapy"])
def test_morale_by_the_day_or_week_has_no_most(camp, source):
    session = camp(f"morale Ada {source}")
    assert "The book gives" not in session.play(f"morale Ada {source} 6")
    assert session["Ada"]["morale"] == 17


def test_joining_with_no_craft_skill_points_to_edit(camp):
    session = camp()
    assert "`set`" in session.play("add Cael vigor=9 morale=9 surgery=1")
    assert "`set`" not in session.play("add Dara vigor=9 morale=9 smithing=1", "npc Rat vigor=1 morale=1")
