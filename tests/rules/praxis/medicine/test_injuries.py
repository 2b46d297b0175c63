"""Lasting injuries and their penalties."""

import pytest

from aftermath.engine.declare.pieces import plain
from aftermath.reports import card


@pytest.mark.parametrize(
    ("typed", "overall", "shown"),
    [
        ("-2", -2, "-2 to all activities"),
        ("2", -2, "-2 to all activities"),
        ('"-2 Grace"', 0, "-2 to Grace"),
        ('"Grace -2"', 0, "-2 to Grace"),
        ("Appearance", 0, "affects Appearance"),
        ("none", 0, "no penalty"),
    ],
)
def test_an_injury_has_the_penalty_that_the_gm_gives_it(ila, typed, overall, shown):
    session = ila("", f'injure Ila "cracked ribs" penalty={typed}')
    assert session["Ila"]["penalty"] == overall
    assert f"cracked ribs ({shown})" in session.history("Ila")
    lines = card.of(session.table.view, session.character("Ila"))
    told = [each.heading for each in lines if "cracked ribs" in plain(each.pieces).lower()]
    assert [heading for heading in told if heading != card.STATE] == ["Lasting harm"]


def test_an_injury_is_one_story_until_it_is_mended(ila):
    session = ila("", "injure Ila concussion", "penalize Ila 1 penalty=-4")
    assert session["Ila"]["penalty"] == -4
    assert "no lasting injury 2. Type 1 concussion" in session.refused("mend Ila 2")
    session.play("mend Ila 1")
    assert (session["Ila"]["penalty"], session["Ila"]["injuries"]) == (0, [])
    assert "-4 to all activities\n    Ila's injury has healed" in session.history("Ila")


def test_a_penalty_bears_only_on_the_checks_that_it_names(ila):
    session = ila("medical=3", 'injure Ila limp penalty="-2 Grace"', 'injure Ila tremor penalty="-1 medical"')
    session.play("bleed Ila", "bandage Ila")
    assert "roll + 3 Medical - 1 tremor against" in session.owed[0]["text"]
