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
    session = wren("hit Wren 20")
    for line in lines:
        session.play(out_of_turn(session, line) if line[0].isdecimal() else line)
    session.reopen()
    session.play("7 7")
    assert (session["Wren"]["health"], session.owed) == (health, [])


def out_of_turn(session, dice):
    return f"settle {session.owed[-1]['id']} {dice}"


def test_the_log_says_what_still_counts(wren):
    assert "HP 0 → 15, counting 5 damage taken since" in wren("hit Wren 20", "hit Wren 5").play("7 7")


def test_blows_are_checked_in_the_order_dealt_each_with_its_injury(wren):
    session = wren("add Ash str=10 agi=10 con=10 lor=10 pre=10", "hit Wren 20", "hit Ash 21", "hit Wren 4", stamina=2)
    assert [(item["who"], item["need"]) for item in session.owed] == [("Wren", 10), ("Ash", 14), ("Wren", 16)]
    session.play("no", "2 3", "hazard Ash tn=12")
    assert [item["need"] for item in session.owed] == [None, 14, 16, 12]
    assert session.owed[0]["kind"] == "injury"


@pytest.mark.parametrize("harm", ["hit Wren 5", "hazard Wren"])
@pytest.mark.parametrize("stamina", [0, 2])
def test_more_harm_says_that_a_check_is_still_owed(wren, harm, stamina):
    session = wren(stamina=stamina)
    assert "still owed" not in session.play("hit Wren 20")
    assert "an earlier Injury Check is still owed" in session.play(harm)


@pytest.mark.parametrize(("damage", "health", "needs"), [(5, 15, []), (20, 0, [10]), (22, 0, [14])])
def test_a_critical_success_works_the_later_blow_out_again(wren, damage, health, needs):
    session = wren("hit Wren 20", f"hit Wren {damage}")
    session.play("7 7")
    assert (session["Wren"]["health"], [item["need"] for item in session.owed]) == (health, needs)
