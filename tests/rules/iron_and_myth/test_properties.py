"""What holds after every line of a random fight, with Rapid Aging to put people out of it."""

from random import Random

import pytest

from aftermath.engine.characters import aid
from aftermath.rules.iron_and_myth import odds
from aftermath.rules.iron_and_myth.injury_check import Threatened
from tests.lines import random_answer

NAMES = ("Ash", "Bo", "Cy")
LINES = (
    "hit {} 9",
    "hit {} 25",
    "hit {} 3 banes=1",
    "hazard {}",
    "heal {} 6",
    "wither {} C",
    "wither {} L",
    "spare {}",
)


def random_fight(start, seed):
    """Gives the table after each line."""
    random = Random(seed)
    sheets = (f"add {name} str=8 agi=10 con={random.choice([8, 10, 12])} lor=10 pre=10 stamina=9" for name in NAMES)
    session = start("iron-and-myth", *sheets, "fight", seed=seed)
    for _ in range(120):
        if session.table.view.campaign.owed and random.random() < 0.7:
            session.attempt(random_answer(session.table.view, random))
        else:
            session.attempt(random.choice(LINES).format(random.choice(NAMES)))
        yield session.table.view


@pytest.mark.parametrize("seed", range(4))
def test_nobody_unable_is_offered_a_last_stand_though_they_still_resist(start, seed):
    resisting = 0
    for view in random_fight(start, seed):
        for item in view.campaign.owed[:1]:
            if aid.unable(view, item.roller(view)):
                assert item.kind != "last-stand"
                resisting += item.kind == "injury-check"
    assert resisting


@pytest.mark.parametrize("seed", range(4))
def test_checks_wait_in_the_order_dealt_and_stamina_never_worsens_one(start, seed):
    for view in random_fight(start, seed):
        checks = view.owed(Threatened)
        entries = [item.threat.entry for item in checks]
        assert entries == sorted(entries)
        for item in checks:
            hero, threat = item.roller(view), item.threat
            bare, braced = (odds.injury_check(view, hero, threat.tn, threat.boons + boon) for boon in (0, 1))
            assert braced.chance >= bare.chance
            assert braced.chance_to_die <= bare.chance_to_die
