"""Attacks, Critical damage, Stress and 0 Health."""

import pytest


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("weapon=5 spread=5", 5),
        ("weapon=5 spread=6", 6),
        ("weapon=5 spread=0", 3),
        ("weapon=5 spread=-1", 0),
        ("weapon=1 spread=1", 0),
        ("weapon=5 spread=4 armor=0", 7),
    ],
)
def test_an_attack_is_weapon_plus_half_spread_less_armor(ila, line, damage):
    assert ila("armor=2", f"attack Ila {line}")["Ila"]["health"] == 100 - damage


@pytest.mark.parametrize("line", ["hit Ila 6 critical=yes", "critical Ila 6", "acid Ila 6"])
def test_critical_damage_is_unsoaked_and_tallied(ila, line):
    session = ila("armor=2", "hit Ila 1", line)
    assert (session["Ila"]["health"], session["Ila"]["critical"]) == (93, 6)


def test_healing_lowers_the_critical_tally_only_when_told_to(ila):
    session = ila("", "acid Ila 6", "heal Ila 2")
    assert (session["Ila"]["health"], session["Ila"]["critical"]) == (96, 6)
    session.play("heal Ila 50 critical=yes")
    assert (session["Ila"]["health"], session["Ila"]["critical"]) == (100, 0)


def test_stress_counts_up_and_never_below_zero(ila):
    session = ila("stress=2", "stress Ila +3")
    assert session["Ila"]["stress"] == 5
    session.play("stress Ila -9")
    assert session["Ila"]["stress"] == 0


def test_zero_health_is_down_and_not_dead(ila):
    session = ila("", 'hit Ila 500 "a tram"')
    assert (session["Ila"]["health"], session["Ila"]["down"], session["Ila"]["status"]) == (0, True, "active")
    session.play("heal Ila 3")
    assert "DOWN (a tram)\n    Ila heals 3: Health 0 → 3" in session.history("Ila")
