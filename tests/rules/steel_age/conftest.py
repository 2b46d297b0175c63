import pytest


@pytest.fixture
def camp(start):
    """A fighter, a healer with every job covered, and a herbalist; the rest rates are known."""
    return start(
        "steel-age",
        "rule rest-clears-fatigue=1 sleep-clears-fatigue=all sleep-clears-lingering=1 npc-dice=ask",
        "add Oda health=10 toughness=8/10 prowess=9/9 mind=7/9 charm=6 age=30",
        "add Tam health=9 toughness=7 healing=2 kits=surgeon,physician",
        "add Isa health=8 toughness=6 healing=1 kits=herbalist",
    )


@pytest.fixture
def fallen(camp):
    """Oda is bleeding out, in Medical Round 1."""
    camp.play('hit Oda 10 "a boathook"', "5")
    return camp


@pytest.fixture
def stabilized(fallen):
    fallen.play("set Oda state=stabilized")
    return fallen
