"""Over seeded random parties and play: nobody unable acts, and the default healer has the best odds."""

from random import Random

import pytest

from aftermath.language.guide import Guide
from tests.lines import random_answer

NAMES = ("Ash", "Bea", "Cor", "Dov", "Eli")
KITS = ("none", "healer", "physician", "surgeon", "herbalist", "surgeon,herbalist")
ACTIONS = ("stabilize", "care", "treat")
PATIENTS = {
    "stabilize": ["set Ash health=0"],
    "care": ["set Ash health=0 state=stabilized"],
    "treat": ["expose Ash wound-rot onset=now", "fail"],
}
LINES = (
    *("hit {a} 1", "set {a} health=0", "set {a} health=0 state=stabilized", "heal {a} 5", "cure {a}", "spare {a}"),
    *("expose {a} wound-rot onset=now tick=1h", "expose {a} serpent-venom", "next", "next", "finish {a}", "resume"),
    *("stabilize {a}", "stabilize {a} by={b}", "care {a}", "care {a} by={b}", "treat {a}", "treat {a} by={b}"),
    *("days 2 watch={a},{b}", "set party health=9", "cure party"),
)


@pytest.fixture(params=range(6))
def random(request):
    return Random(request.param)


@pytest.fixture
def party(start, random):
    sheets = [f"health=9 toughness=8 healing={random.randint(-1, 3)} kits={random.choice(KITS)}" for _ in NAMES]
    return start(
        "steel-age",
        "rule rest-clears-fatigue=1 sleep-clears-fatigue=all sleep-clears-lingering=1",
        *(f"add {name} {sheet}" for name, sheet in zip(NAMES, sheets, strict=True)),
    )


@pytest.mark.parametrize("job", ACTIONS)
def test_the_default_healer_never_has_worse_odds_than_another_on_offer(party, job):
    def healer_and_need(option):
        lines = [f"{job} Ash {option}", "finish Ash"] if job == "stabilize" else [f"{job} Ash {option}"]
        party.play(*lines)
        check = party.owed[0]
        party.play(*["undo"] * len(lines))
        return check["who"], check["need"]

    party.play(*PATIENTS[job])
    view = party.table.view
    offer = Guide.start(view, view.game.commands[job], [party.character("Ash")]).ask.offer
    needs = dict(healer_and_need(f"by={name}") for name, _ in offer.choices)
    assert len(needs) == 4
    assert healer_and_need("") == (offer.default, min(needs.values()))
    assert f"Best placed: {offer.default}" in party.details("Ash")


def test_nobody_helpless_tends_anyone_or_keeps_watch(party, random):
    party.play("set Ash health=0", "stabilize Ash", "next")
    for _ in range(250):
        a, b = random.sample(NAMES, 2)
        # Most lines are for a patient.
        a = next((name for name in NAMES if party.character(name).helpless and random.random() < 0.5), a)
        line = random.choice(LINES).format(a=a, b=b)
        party.attempt(random_answer(party.table.view, random) if party.owed and random.random() < 0.6 else line)
        view = party.table.view
        acting = [item.who for item in view.campaign.owed if item.kind in ACTIONS]
        acting += [patient.attempt.healer for patient in view.cast.in_play if patient.attempt]
        if conditions := getattr(view.campaign.skip, "conditions", None):
            acting += [id for id in conditions.watch if id not in conditions.relieved and view[id].in_play]
        assert not any(view[id].helpless or not view[id].in_play for id in acting)


def test_the_helpless_still_roll_to_resist(fallen):
    fallen.play("expose Oda serpent-venom", "fail", "next", "fail", "next", "fail", "next", "hit Oda 1")
    assert [(item["kind"], item["who"]) for item in fallen.owed] == [("trauma", "Oda"), ("tick", "Oda")]


@pytest.mark.parametrize("job", ["care", "treat"])
def test_a_healing_check_lapses_if_its_healer_falls(camp, job):
    camp.play("add Ash health=9 toughness=8", *PATIENTS[job], f"{job} Ash by=Tam")
    assert "as Tam is at 0 Health" in camp.play("set Tam health=0")
    assert camp.owed == []
