"""When steps are played again, a number follows the injury, scar or burden that it picked."""

import pytest

from aftermath.creation import demo_campaign
from tests.session import Session


def test_a_burden_is_followed(duo):
    duo.play("burden Oda debt marks", "burden Oda enemy Duke", "burden Oda oath heir", "unburden Oda 2", "omit 3")
    assert duo["Oda"]["burdens"] == ["heir"]
    assert duo.play("steps 1") == "5  unburden Oda 1"


def test_a_scar_is_followed(duo):
    duo.play("scar Oda mind", "scar Oda health", "scar Oda charm", "unscar Oda 2", "omit 3")
    assert (duo["Oda"]["max_health"], len(duo["Oda"]["scars"])) == (10, 1)


def test_a_line_about_a_thing_that_is_gone_is_left_out(duo):
    duo.play("scar Oda mind", "scar Oda health", "unscar Oda 1")
    assert "Left out step 5 (unscar Oda 1): -1 maximum Mind is no longer there" in duo.play("omit 3")
    assert duo["Oda"]["max_health"] == 9


def test_a_thing_that_the_fix_changes_keeps_its_number(duo):
    duo.play("scar Oda mind", "scar Oda charm", "unscar Oda 1", "fix 3 scar Oda health")
    assert (duo["Oda"]["max_health"], len(duo["Oda"]["scars"])) == (10, 1)


@pytest.mark.parametrize(
    "system,first,second,mend",
    [
        ("praxis", "injure {} broken arm", "injure {} cracked rib", "mend {} {}"),
        ("heroes-bane", "injure {} 3 type=cutting part=arm", "injure {} 3 type=burn part=leg", "mend {} 3 injury={}"),
    ],
)
def test_an_injury_is_followed(tmp_path, system, first, second, mend):
    session = Session(demo_campaign(tmp_path, system))
    with session.table:
        name = next(each["name"] for each in session.status["characters"] if not each["injuries"])
        session.play(first.format(name), second.format(name), mend.format(f'"{name}"', 1))
        assert "is no longer there" in session.play("omit -3")
        assert len(session[name]["injuries"]) == 1


@pytest.mark.parametrize(
    ("system", "sheet", "first", "second", "later"),
    [
        ("praxis", "health=60 fortitude=4", "sicken Oda 4 every=1d", "sicken Oda 8 every=1d", "cure Oda 1"),
        ("steel-age", "health=20 toughness=12 prowess=9/9", "scar Oda prowess", "scar Oda prowess", "unscar Oda 1"),
        (
            "heroes-bane",
            "vigor=40 morale=30",
            "injure Oda 5 part=torso type=piercing",
            "injure Oda 5 part=torso type=piercing",
            "mend Oda all injury=1",
        ),
    ],
)
def test_a_step_that_was_for_an_omitted_thing_does_not_move_to_its_twin(start, system, sheet, first, second, later):
    session = start(system, f"add Oda {sheet}", first, second, later)
    assert "Left out step 4" in session.play("omit 2")
    session.play("undo")
    assert "Left out step 4" not in session.play("omit 3")
