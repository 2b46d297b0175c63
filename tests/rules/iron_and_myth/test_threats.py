"""Harm and healing that arrive while an Injury Check is owed."""

import pytest


@pytest.mark.parametrize(
    ("lines", "health"),
    [
        (["hit Wren 5", "9 8"], 15),
        (["hit Wren 25", "9 8"], 0),
        (["hit Wren 5", "hit Wren 2", "9 8", "9 8"], 13),
        (["hit Wren 5", "9 9"], 20),
        (["heal Wren 10", "hit Wren 4"], 16),
        (["hit Wren 5", "9 8", "heal Wren 3"], 18),
        (["hazard Wren", "9 9"], 20),
    ],
)
def test_a_critical_success_takes_back_only_its_own_blow(wren, lines, health):
    session = wren("hit Wren 20", *lines)
    session.reopen()
    session.play("7 7")
    assert (session["Wren"]["health"], session.owed) == (health, [])


def test_the_log_says_what_still_counts(wren):
    assert "HP 0 → 15, counting 5 damage taken since" in wren("hit Wren 20", "hit Wren 5", "9 8").play("7 7")


@pytest.mark.parametrize("harm", ["hit Wren 5", "hazard Wren"])
@pytest.mark.parametrize("stamina", [0, 2])
def test_more_harm_says_that_a_check_is_still_owed(wren, harm, stamina):
    session = wren(stamina=stamina)
    assert "still owed" not in session.play("hit Wren 20")
    assert "an earlier Injury Check is still owed" in session.play(harm)


@pytest.mark.parametrize(("damage", "health", "needs"), [(5, 15, []), (20, 0, [10]), (22, 0, [14])])
def test_a_critical_success_out_of_turn_works_the_later_blow_out_again(wren, damage, health, needs):
    session = wren("hit Wren 20", f"hit Wren {damage}")
    session.play(f"settle {session.table.view.campaign.owed[1].id} 7 7")
    assert (session["Wren"]["health"], [item["need"] for item in session.owed]) == (health, needs)
