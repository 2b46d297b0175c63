"""What holds wherever the rules meet, over seeded random play."""

from random import Random

import pytest

from aftermath.engine.characters import aid
from tests.lines import random_answer

NAMES = ("Ada", "Bram", "Cael", "Dara")
SKILLS = ("field-medicine", "surgery", "herbalism", "restoration", "smithing", "alchemy")
ACTIONS = ("assess", "stabilize", "treat", "monitor", "surgery", "antidote", "cure", "craft", "training")
BY_THEM = ("tend {other} by={0}", "attend {other} by={0}", "work {0}", "train {0} riding", "brew {0} weak-toxin")
LINES = (
    *BY_THEM,
    *("hit {0} 99", "heal {0} 3", "complicate {0} critical", "complicate {0} shock", "complicate {0} nerve"),
    *("injure {0} 8 part=legs type=piercing", "injure {0} 5 part=arms type=nephrotoxin", "mend {0} 4"),
    *("tend {0}", "tend {0}", "cure {0}", "antidote {0} 1", "attend {0}"),
    *("wait 2d", "wait 8d sleep=no", "rest long", "rest short sleep=yes bonuses=yes who={0}", "resume"),
)


def party(start, random):
    sheets = (" ".join(f"{skill}={random.randint(0, 5)}" for skill in SKILLS) for _ in NAMES)
    joining = (f"add {name} vigor=9 morale=9 {sheet}" for name, sheet in zip(NAMES, sheets, strict=True))
    wounds = (f"injure {name} 9 part=neck type=burn" for name in NAMES)
    return start("heroes-bane", "rule sure-checks=ask", *joining, *wounds)


def stir(session, random):
    if session.table.view.campaign.owed and random.random() < 0.6:
        session.attempt(random_answer(session.table.view, random))
    else:
        session.attempt(random.choice(LINES).format(random.choice(NAMES), other=random.choice(NAMES)))


@pytest.mark.parametrize("seed", range(4))
def test_nobody_unable_acts_or_makes_an_action_check(start, seed):
    random, met = Random(seed), 0
    session = party(start, random)
    for _ in range(150):
        stir(session, random)
        view = session.table.view
        unable = [hero for hero in view.cast.in_play if aid.unable(view, hero)]
        for item in view.campaign.owed:
            if item.roller(view) in unable:
                assert item.kind not in ACTIONS
                assert item.whom == item.who
        for name in [hero.name for hero in unable]:
            met += 1
            session.refused(random.choice(BY_THEM).format(name, other=random.choice(NAMES)))
    assert met


@pytest.mark.parametrize("blow", ["hit Ada 99", "complicate Ada critical"])
@pytest.mark.parametrize("type", ["lightning", "radiation", "nephrotoxin"])
def test_the_unable_still_owe_their_checks_to_resist(camp, blow, type):
    session = camp(f"injure Ada 5 part=arms type={type}", blow, "wait 1d sleep=no")
    assert (session.owed[0]["kind"], session.owed[0]["who"]) == ("save", "Ada")


def odds_after(session, line):
    if not session.attempt(line):
        return None
    chance = session.owed[0]["chance"]
    session.play("undo")
    return chance


@pytest.mark.parametrize("seed", range(4))
def test_the_default_healer_never_has_worse_odds_than_another(start, seed):
    random, compared = Random(seed), 0
    session = party(start, random)
    for _ in range(50):
        stir(session, random)
        line = random.choice(("tend {}", "cure {}", "antidote {} 1")).format(random.choice(NAMES))
        others = [chance for name in NAMES if (chance := odds_after(session, f"{line} by={name}")) is not None]
        assert odds_after(session, line) == max(others, default=None)
        compared += len(others) > 1
    assert compared


@pytest.mark.parametrize("seed", range(6))
def test_attention_never_worsens_the_odds_and_the_default_gives_the_best(start, seed):
    session = party(start, Random(seed))
    session.play(*["tend Ada skip=yes"] * 3, "rule neglect-after=never", "complicate Ada infection", "rest long")
    others = [odds_after(session, f"attend Ada by={name}") for name in NAMES]
    assert session.owed[0]["chance"] <= min(others) <= max(others) == odds_after(session, "attend Ada")
