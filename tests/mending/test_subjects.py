"""A roll keeps its own dice, whatever becomes of the like rolls of the same character."""

import re
from random import Random

import pytest

from tests.soak import some_seeds

SEEDS = some_seeds(6, 60)
FIGHTER = "add Oda health=10 toughness=8"
HERO = "add Oda vigor=40 morale=30 smithing=4 endurance=3 field-medicine=3"
# The game, the lines that set it up, the thing that is left out, the other, what follows, and the other's dice.
CASES = {
    "poisons": (
        "steel-age",
        [FIGHTER],
        "expose Oda wound-rot onset=now tick=2h cm=9",
        "expose Oda spoiled-meat onset=now cm=12",
        ["wait 5h", "wait 3h"],
        r"Spoiled Meat: (\d+)",
    ),
    "hazards": (
        "iron-and-myth",
        ["add Oda str=12 agi=12 con=12 lor=12 pre=12 stamina=0"],
        "hazard Oda tn=9",
        "hazard Oda tn=10",
        [],
        r"Check: (\d+ and \d+), \d+ against 10",
    ),
    "rocks": (
        "praxis",
        ["add Oda health=240 fortitude=5"],
        "crush Oda 3 a beam",
        "crush Oda 3 a rock",
        [],
        r"(\d+) on 3d10.*a rock",
    ),
    "injuries": (
        "heroes-bane",
        [HERO],
        "injure Oda 3 type=cutting part=arm",
        "injure Oda 3 type=cutting part=leg",
        ["rest full"],
        r"\(legs\)[^:]*: (\d+) against",
    ),
    "projects": (
        "heroes-bane",
        [HERO],
        "craft Oda Sword skill=smithing scale=standard",
        "craft Oda Axe skill=smithing scale=standard",
        ["wait 2d"],
        r"Axe: (\d+) \+",
    ),
}


def answer_all(session, random):
    for _ in range(40):
        if not session.owed:
            return
        view = session.table.view
        question = view.campaign.owed[0].question(view)
        if question.dice:
            faces = " ".join(str(random.randint(1, question.dice.sides)) for _ in range(question.dice.count))
            session.attempt(random.choice([faces, faces, "roll", "keep-rolling"]))
        else:
            session.play("1")


def rolls(session, pattern):
    return [found[1] for event in session.table.past.latest(1000) if (found := re.search(pattern, event.told))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("case", CASES)
def test_leaving_out_one_of_two_like_things_keeps_every_roll_of_the_other(start, case, seed):
    system, opening, omitted, other, later, pattern = CASES[case]
    random = Random(seed)
    session = start(system, *opening, f"rule party-dice={random.choice(['ask', 'ask', 'auto'])}", seed=seed)
    for line in random.sample([omitted, other], 2):
        session.play(line)
        if line == omitted:
            step = session.table.step
        if random.random() < 0.3:
            answer_all(session, random)
    for line in later:
        answer_all(session, random)
        session.attempt(line)
    answer_all(session, random)
    before = rolls(session, pattern)
    session.play(f"omit {step}")
    after = rolls(session, pattern)
    assert before
    assert after[: len(before)] == before


@pytest.mark.parametrize("dice", ["ask", "auto"])
def test_a_poison_that_is_fixed_into_another_keeps_its_dice(start, dice):
    session = start("steel-age", FIGHTER, f"rule party-dice={dice}", "expose Oda tainted-water onset=now cm=12")
    answer_all(session, Random(1))
    session.play("wait 5h")
    answer_all(session, Random(1))
    before = rolls(session, r"Tainted Water: (\d+)")
    session.play("fix 3 expose Oda spoiled-meat onset=now cm=12")
    assert len(before) > 1
    assert rolls(session, r"Spoiled Meat: (\d+)") == before


def test_keep_rolling_takes_no_roll_that_was_answered_by_hand(start):
    session = start("steel-age", FIGHTER, "expose Oda wound-rot onset=now tick=2h", "2")
    session.play("expose Oda spoiled-meat onset=now cm=12", "2", "wait 9h", "keep-rolling", "12", "11", "keep-rolling")
    before = rolls(session, r"Spoiled Meat: (\d+)")
    session.play("omit 2")
    assert rolls(session, r"Spoiled Meat: (\d+)")[: len(before)] == before
    assert session.play("fix 1 add Oda health=12 toughness=8").startswith("Oda 10/10 → 12/12")


@pytest.mark.parametrize("between", [[], ["wait 6h"]])
@pytest.mark.parametrize("omitted,state", [(0, 1), (1, None)])
def test_each_dose_of_one_poison_keeps_its_own_roll(start, between, omitted, state):
    session = start("steel-age", FIGHTER, "expose Oda wound-rot", *between, "expose Oda wound-rot")
    session.play("wait 1d", "12", "2")
    session.play(f"omit {2 + omitted * (1 + len(between))}")
    assert session["Oda"]["poisons"].get("wound-rot") == state


@pytest.mark.parametrize("omitted,kept", [(2, "10 and 11"), (3, "9 and 10")])
def test_each_of_two_identical_hazards_keeps_its_own_roll(start, omitted, kept):
    session = start("iron-and-myth", *CASES["hazards"][1], "hazard Oda tn=8", "hazard Oda tn=8", "9 10", "10 11")
    session.play(f"omit {omitted}")
    assert rolls(session, r"Check: (\d+ and \d+)") == [kept]


def test_a_line_that_named_no_injury_stays_with_the_one_that_it_got(start):
    injuries = ["injure Wen 6 part=arm type=cutting", "injure Wen 5 part=leg type=burn"]
    session = start("heroes-bane", "add Wen vigor=20 morale=16", *injuries, "tend Wen", "11", "tend Wen", "12")
    assert "Left out step 4" in session.play("omit 2")
    assert (rolls(session, r"burn 5[^:]*: (\d+)"), session.owed) == (["12"], [])


def test_a_like_roll_that_a_fix_adds_takes_no_answer_from_the_other(start):
    session = start("praxis", "add Oda health=99 fortitude=5", "note soon", "crush Oda 3 a rock", "12")
    session.play("fix 2 crush Oda 3 a beam")
    session.play("30")
    assert (rolls(session, r"(\d+) on 3d10.*a rock"), rolls(session, r"(\d+) on 3d10.*a beam")) == (["12"], ["30"])


SLOW_POISON = (FIGHTER, "expose Oda wound-rot onset=2h cm=8", "wait 1h", "wait 2h")


def test_an_answer_follows_its_roll_into_an_earlier_step(start):
    session = start("steel-age", *SLOW_POISON, "9", "note Later")
    told = session.play("fix 3 wait 3h")
    assert "Newly" not in told
    assert "Dropped" not in told
    assert (session.owed, session.status["steps_waiting"], session.status["time"]) == ([], 0, "13:00")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_trackers_dice_follow_their_roll_into_an_earlier_step(start, seed):
    session = start("steel-age", "rule party-dice=auto", *SLOW_POISON, seed=seed)
    before = session.timeline("Oda")
    assert "Newly" not in session.play("fix 4 wait 3h")
    assert session.timeline("Oda") == before


def test_answers_keep_to_their_rolls_when_a_wait_is_shortened(start):
    session = start("steel-age", FIGHTER, "expose Oda spoiled-meat", "wait 2h", "2", "wait 2h", "3", "wait 2h", "12")
    told = session.play("fix 3 wait 1h")
    assert "the answer of step 8" in told
    assert [each.state for each in session.character("Oda").sicknesses] == [2]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_trackers_dice_keep_to_their_rolls_when_a_wait_is_shortened(start, seed):
    setting = ("rule check-dice=2d10 party-dice=auto", "add Teo health=60 fortitude=2", "rations Teo water=no")
    session = start("praxis", *setting, "wait 1d", "wait 1d", seed=seed)
    health = session["Teo"]["health"]
    session.play("wait 1d", "fix 4 wait 1h")
    assert session["Teo"]["health"] == health


def test_an_answer_that_was_used_early_is_not_among_the_steps_that_wait(start):
    session = start("steel-age", FIGHTER, "expose Oda spoiled-meat", "wait 1h", "wait 1h", "2", "note Later")
    assert "2 later steps will be played" in session.play("fix 3 wait 5h")
    assert session.status["steps_waiting"] == 2
