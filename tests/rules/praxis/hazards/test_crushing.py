"""Crushing, its Reaction check and its dodge."""

import pytest


@pytest.mark.parametrize(
    ("lines", "damage"),
    [
        (["crush Ila 3", "21"], 21),
        (["crush Ila 3d10 armor=yes", "7 7 7"], 19),
        (["crush Ila 3 reaction=15", "14", "21"], 21),
        (["crush Ila 3 reaction=15", "15", "14", "21"], 21),
        (["crush Ila 3 reaction=15 dodge=12", "15", "12", "avoid"], 0),
        (["crush Ila 3 dodge=12 armor=yes", "12", "half", "21"], 8),
    ],
)
def test_crushing_with_its_reaction_and_dodge(ila, lines, damage):
    session = ila("armor=2", *lines)
    assert (session["Ila"]["health"], session.owed) == (100 - damage, [])


@pytest.mark.parametrize("dice", ["0", "11", "3d6", "11d10"])
def test_crushing_is_1d10_to_10d10(ila, dice):
    assert "10d10" in ila().refused(f"crush Ila {dice}")


def test_the_reaction_is_grace_and_intuition(ila):
    assert "+ 3 Grace + 2 Intuition" in ila("grace=3 intuition=2", "crush Ila 1 reaction=9").owed[0]["text"]
