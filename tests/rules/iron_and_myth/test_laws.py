"""The laws of time and place, over random parties, camps and places, with conditions and Rapid Aging."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest

from aftermath.engine.camp import nights
from aftermath.engine.characters import aid
from aftermath.engine.rolls.owed import OwedCheck
from aftermath.engine.time import forecasts
from aftermath.engine.time.clock import DAY, HOUR
from tests.soak import some_seeds

pytestmark = pytest.mark.parametrize("seed", some_seeds(2, 12))

HERE, AWAY = ("Ash", "Bo", "Cy"), ("Dee", "Eli")
NAMES = (*HERE, *AWAY)


def sheet(random):
    dice = " ".join(f"{name}={random.choice([8, 10, 12])}" for name in ("str", "agi", "con", "lor", "pre"))
    return f"{dice} armor={random.randint(0, 2)} stamina={random.randint(0, 2)} age=30"


def opening(seed):
    """The lines that set a table: three here, and two at the Mill."""
    random = Random(seed)
    lines = [
        "rule npc-dice=ask",
        f"clock {random.randint(0, 23)}:00",
        *(f"add {each} {sheet(random)}" for each in NAMES),
    ]
    lines += [
        "send Dee,Eli Mill",
        f"condition rot damage={random.randint(1, 3)} every={random.choice([5, 7, 24])}h for=3d",
        f"condition flux damage=2 every=9h save=1d6 need=4 armor={random.choice(['yes', 'no'])}",
    ]
    for name in NAMES:
        harms = [f"tag {name} rot", f"tag {name} flux", f"hit {name} 12", f"wither {name} {random.choice('LHC')}"]
        camps = [f"camp {name} watch=yes"] * 2 + [f"camp {name} food={random.randint(1, 4)}d"]
        lines += random.sample(harms, random.randint(0, 3)) + random.sample(camps, random.randint(0, 2))
    return lines


def by_the_minute(view, item):
    """The same answer to the same question at the same minute, whatever else was asked."""
    random, question = Random(f"{item.roller(view).name} {item.kind} {view.clock.now}"), item.question(view)
    if isinstance(item, OwedCheck):
        return random.choice(["pass", "fail"])
    if question.choices:
        return random.choice(question.choices)[0]
    return " ".join(str(random.randint(1, question.dice.sides)) for _ in range(question.dice.count))


def as_forecast(view, item):
    return "pass" if isinstance(item, OwedCheck) else "1"


def play(session, *lines, answer=by_the_minute):
    """Each line to its end, through every roll and pause. One that names the dead is refused."""
    for line in lines:
        session.attempt(line)
        while (view := session.table.view).campaign.owed or (view.campaign.skip and not view.campaign.round):
            session.play(answer(view, view.campaign.owed[0]) if view.campaign.owed else "resume")
    return session


@pytest.fixture
def table(start, seed):
    return lambda *lines: play(start("iron-and-myth"), *opening(seed), *lines)


def results(session, names=NAMES):
    view, everyone = session.table.view, {each["name"]: each for each in session.status["characters"]}
    heroes = {name: session.character(name) for name in names}
    marks = {name: [(mark.what, mark.day) for mark in hero.lasting_marks] for name, hero in heroes.items()}
    doing = {name: nights.activity(view, hero) for name, hero in heroes.items()}
    return view.clock.now, [everyone[name] for name in names], marks, doing


def test_the_same_hours_give_the_same_result_however_they_are_cut(table, seed):
    random = Random(seed)
    whole = random.randint(2 * DAY, 5 * DAY)
    cuts = [0, *sorted(random.sample(range(HOUR, whole, HOUR), 8)), whole]
    pieces = [f"wait {end - start}m" for start, end in pairwise(cuts)]
    assert results(table(*pieces)) == results(table(f"wait {whole}m"))


def test_what_happens_at_one_place_changes_nothing_at_another(table, seed):
    first, then = f"wait {Random(seed).randint(1, 30)}h", "wait 50h"
    ambush = [
        "order 9 5 3",
        "hit Ash 30",
        "next",
        "wither Bo ! near=all",
        "witness party",
        "end",
        "camp party food=none",
    ]
    quiet, stormy = table(first, then), table(first, *ambush, f"{then} sleep=no")
    # A stun counts rounds, which are shared; none outlasts the first wait.
    assert results(stormy, AWAY) == results(quiet, AWAY)
    assert not any("Fear" in stormy.history(name) for name in AWAY)


@pytest.mark.parametrize("lines", [["npc Fay {}"], ["npc Fay {}", "send Fay Mill"], ["add Fay {}", "send Fay Inn"]])
def test_one_who_takes_no_part_changes_nobody_elses_result(table, seed, lines):
    bystander = [*(line.format(sheet(Random(seed))) for line in lines), "tag Fay rot", "wither Fay C"]
    assert results(table(*bystander, "wait 90h")) == results(table("wait 90h"))


@pytest.mark.parametrize("care", ["camp party food=plenty", "heal party 5", "set party armor=4", "untag party rot"])
def test_better_care_never_leaves_anyone_worse_off(table, care):
    neglected, tended = table("wait 4d"), table(care, "wait 4d")
    for name in HERE:
        worse, better = neglected.character(name), tended.character(name)
        if worse.in_play:
            assert better.in_play
            assert len(better.lasting_marks) <= len(worse.lasting_marks)
            assert better.health >= worse.health


def test_nobody_keeps_watch_or_takes_a_turn_while_unable(table, seed):
    random, session = Random(seed), table("camp party watch=yes", "until 22:30")
    for _ in range(14):
        who = random.choice(NAMES)
        harm = random.choice([f"wither {who} C", f"wither {who} L", f"tag {who} unconscious 3h", f"send {who} Inn"])
        for line in (harm, f"wait {random.choice([20, 90, 200, 900])}m"):
            view = play(session, line).table.view
            assert not any(
                aid.unable(view, each) for each in view.cast.in_play if nights.activity(view, each) == "on watch"
            )
    play(session, "recall Inn", "wither Ash C", "fight", "initiative party 5")
    for _ in range(6):
        view = play(session, "turn").table.view
        assert not any(aid.unable(view, view[id]) or view[id].place for id in view.campaign.turns.up)


def test_what_is_forecast_is_what_happens(table):
    session = table()
    view = session.table.view
    expected = {each.name: forecasts.of(view, each).levels for each in view.cast.in_play}
    for _ in range(5):
        clock = session.table.view.clock
        play(session, f"wait {DAY - 1 - clock.time_of_day or DAY}m", answer=as_forecast)
        for name, levels in expected.items():
            assert session.character(name).health == levels[session.table.view.clock.day]


def test_the_odds_that_are_told_are_those_of_the_dice(table, seed):
    random = Random(seed)
    session = table("set Ash stamina=0 con=8/10 str=" + random.choice(["6/8", "8", "12"]))
    session.play(f"hazard Ash tn={random.choice([10, 14, 16])} boons={random.randint(0, 1)}")
    view = session.table.view
    check, wounded = view.campaign.owed[0].check(view), session.character("Ash").wounded
    ways = Counter()
    for faces in product(range(1, 9), repeat=check.dice.count):
        one, other = sorted(faces, reverse=not check.dice.worst)[:2]
        passes = one + other >= check.target
        ways[
            "Critical Success"
            if passes and one == other
            else "Success"
            if passes
            else "Failure"
            if one + other > 2
            else "Fumble"
        ] += 1
    assert {each.name: odds for each, odds in check.odds.items() if odds} == {
        name: Fraction(count, ways.total()) for name, count in ways.items()
    }
    assert check.chance_to_die == Fraction(ways["Fumble"] + wounded * ways["Failure"], ways.total())
