"""What must hold over seeded random play."""

import re
from random import Random

import pytest

from aftermath.engine.characters import aid

pytestmark = pytest.mark.parametrize("seed", range(8))

NAMES = ("Ila", "Oru", "Pell")
TEMPERATURES = (-45, -31, -30, -12, -1, 0, 20, 40, 41, 65)
ACTIONS = ("bandage", "treat", "douse", "fall", "reaction", "dodge")


def party(random):
    scores = ("fortitude", "grace", "athletics", "survival", "medical")
    sheets = {name: " ".join(f"{score}={random.randint(1, 5)}" for score in scores) for name in NAMES}
    return ["rule check-dice=2d10", *(f"add {name} health=30 {sheet}" for name, sheet in sheets.items())]


def settle(session):
    """Play on to the end of any wait, with the tracker's dice and the first of any choices."""
    while (campaign := session.table.view.campaign).owed or campaign.skip:
        if not campaign.owed:
            session.play("resume")
        elif campaign.owed[0].question(session.table.view).choices:
            session.play("1")
        else:
            session.play("roll")


def test_cutting_a_wait_in_two_or_restating_the_weather_changes_no_outcome(start, seed):
    random = Random(seed)
    sheets = [*party(random), "rule party-dice=auto", f"rule extreme-cold={random.choice(['checks', 'damage'])}"]
    whole, cut = start("praxis", *sheets, seed=seed), start("praxis", *sheets, seed=seed)
    for _ in range(14):
        weather = f"weather {random.choice(TEMPERATURES)}"
        change = random.choice(["garb=yes", "garb=no", "wet=yes", "wet=no", "shelter=1", "water=no", "food=none"])
        correction = f"set {random.choice(NAMES)} {change} health=30"
        first, second = (random.choice([5, 55, 60, 300, 360, 1080, 1440]) for _ in range(2))
        restated = [weather] if random.random() < 0.7 else []
        for session, waits in (
            (whole, [f"wait {first + second}m"]),
            (cut, [f"wait {first}m", *restated, f"wait {second}m"]),
        ):
            for line in (correction, weather, *waits):
                session.play(line)
                settle(session)
        assert whole.status["characters"] == cut.status["characters"]
        assert whole.dice.getstate() == cut.dice.getstate()


def mishaps(start, seed):
    """A session after each line of a bad day."""
    random = Random(seed)
    session = start("praxis", *party(random), "weather -12", "wait 1d", "fail", "fail", "fail", "fight", seed=seed)
    for _ in range(120):
        who, other = random.choice(NAMES), random.choice(NAMES)
        lines = [
            *(f"{verb} {who}" for verb in ("bleed", "burn", "bandage", "douse", "treat")),
            *(f"{verb} {who} by={other}" for verb in ("bandage", "douse", "treat")),
            *(f"hit {who} 30", f"heal {who} 30", f"heal {who} 30", f"injure {who} strain penalty=-1"),
            *(f"fall {who} 14", f"crush {who} 1 reaction=9", f"crush {who} 1 dodge=9", "next"),
            *["roll", "roll", "1"] * len(session.table.view.campaign.owed),
        ]
        session.attempt(random.choice(lines))
        yield session


def test_nobody_unable_owes_an_action_check(start, seed):
    for session in mishaps(start, seed):
        view, waiting = session.table.view, set()
        for item in view.campaign.owed:
            # One that waits behind another of theirs fails when its turn comes.
            if item.kind in ACTIONS and (item.is_action or not waiting & item.concerns):
                assert aid.unable(view, item.roller(view)) is None
            waiting |= item.concerns


def test_the_unable_still_resist(start, seed):
    hazard, kind = Random(seed).choice(
        [("weather 45", "heat"), ("weather -40", "frostbite"), ("rations Ila water=no", "dehydration")]
    )
    session = start("praxis", "add Ila health=0/9 fortitude=2", hazard)
    session.attempt("wait 9d")
    assert session.owed[0]["kind"] == kind


def test_a_default_never_has_worse_odds_than_another_that_is_offered(start, seed):
    compared = 0
    for session in mishaps(start, seed):
        view = session.table.view
        for command in ("bandage", "treat", "douse"):
            by = next(arg for arg in view.game.commands[command].args if arg.name == "by")
            offer = by.offer(view, {"who": [session.character("Ila")]})
            if offer and offer.choices:
                bonuses = {name: int(re.match(r"[-+]\d+", odds)[0]) for name, odds in offer.choices}
                assert bonuses[offer.default] == max(bonuses.values())
                assert not any(aid.unavailable(view, session.character(name)) for name in bonuses)
                compared += 1
    assert compared
