"""The GM's own fields and the sides, on the Table."""

import pytest

from aftermath import rules
from tests.sheets import typed_fields


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_a_fight_shows_each_field_where_it_is_needed(system, start, show):
    sheet = typed_fields(system)
    session = start(system, "field Silver column=yes", "field Parry", "field Attacks")
    session.play(f"add Oda {sheet} silver=30 parry=14", f"npc Guide {sheet} side=ally")
    session.play(f'npc Wolf {sheet} attacks="Bite +2, 1d6"', "fight")
    session.play("initiative Oda 20", "initiative Wolf 10", "initiative Guide 5")
    screen = show(session, (100, 24))
    shown = screen.type("")
    assert "Silver" in shown
    assert "ally" in next(row for row in screen.rows if "Guide" in row and "/" in row)
    assert "Parry 14" not in shown
    assert "Bite +2" not in shown
    assert "Wolf: Attacks Bite +2, 1d6" in screen.type(":turn<enter>")
    shown = screen.type(":hit Oda<enter>")
    assert "Oda: Parry 14 · Silver 30" in shown
    assert "Wolf: Attacks Bite +2, 1d6" in shown


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize("foes", [0, 9, 10, 11, 12])
def test_own_columns_are_whole_and_labelled_and_leave_the_states_their_room(size, foes, start, show):
    labels = ["Silver", "Experience", "Arrows", "Rations", "Torches", "Reputation", "Encumbrance", "Bounty"]
    session = start("steel-age", *(f"field {label} column=yes" for label in labels))
    session.play(f"add Hrolf health=9 toughness=8 {' '.join(f'{label}=1250' for label in labels)}", "fight")
    session.play(*(f"npc Wolf health={number + 1} toughness=5" for number in range(foes)), "tag Hrolf prone")
    screen = show(session, size)
    screen.type("")
    heading = next(row for row in screen.rows if "Name" in row and "State" in row)
    hero = next(row for row in screen.rows if "Hrolf" in row and "9/9" in row)
    assert "prone" in hero.casefold()
    assert 0 < hero.count("125") == hero.count("1250") == sum(label in heading for label in labels) < len(labels)
