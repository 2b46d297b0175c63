"""The laws of time, over random parties, camps and places."""

from itertools import pairwise
from random import Random

import pytest

from aftermath.engine.camp import nights
from aftermath.engine.time import forecasts
from aftermath.engine.time.clock import DAY, HOUR
from tests.soak import some_seeds

HERE, INN = ("Ash", "Bea", "Cor", "Dov"), ("Eli", "Fay")
PARTY = (*HERE, *INN)
seeds = pytest.mark.parametrize("seed", some_seeds(4, 20))


def party(random, sick=True):
    lines = ["rule rest-clears-fatigue=1 sleep-clears-fatigue=2 sleep-clears-lingering=1"]
    for name in PARTY:
        sheet = f"health={random.randint(1, 20)}/20 fatigue={random.randrange(20)} lingering={random.randrange(5)}"
        lines.append(f"add {name} {sheet} toughness=30 kits=physician")
    lines += ["send Eli,Fay inn", f"clock {random.randrange(24)}:{random.choice(['00', '30'])}"]
    for name in PARTY:
        options = [random.choice(["hardship=yes", "comfort=yes"]), f"food={random.randint(1, 200)}h", "underfed=yes"]
        chosen = [each for each in options if random.random() < 0.25]
        lines.append(f"camp {name} watch={'yes' if random.random() < 0.7 else 'no'} {' '.join(chosen)}")
    if sick:
        lines += ["expose Ash,Eli marsh-fever onset=now", "fail", "fail"]
        lines += [f"camp {name} treat={random.randint(9, 30)}h" for name in ("Ash", "Eli") if random.random() < 0.5]
    return lines


def run(session, *lines, answer="fail"):
    """Each line to its end, on the same dice."""
    for line in lines:
        session.play(line)
        while session.table.view.campaign.owed or session.table.view.campaign.skip:
            session.play(answer if session.table.view.campaign.owed else "resume")
    return session


def sheets(session, names=PARTY):
    kept = {"health", "fatigue", "lingering", "lacking", "sleep", "timers"}
    return {name: session.character(name).model_dump(include=kept) for name in names}


def pieces(random, minutes):
    cuts = sorted({0, minutes, *(random.randrange(0, minutes, 30) for _ in range(6))})
    return [end - start for start, end in pairwise(cuts)]


@seeds
def test_1_the_same_hours_give_the_same_however_they_are_cut_and_paused(start, seed):
    random = Random(seed)
    lines, minutes = party(random), random.randrange(2 * DAY, 5 * DAY, 30)
    whole, cut = run(start("steel-age", *lines), f"wait {minutes}m"), start("steel-age", *lines)
    cut.table.wants_pause = lambda play: random.random() < 0.2
    run(cut, *(f"wait {each}m" for each in pieces(random, minutes)))
    assert sheets(cut) == sheets(whole)


@seeds
def test_1_a_journey_that_is_paused_and_fought_in_by_day_ends_as_the_unbroken_one(start, seed):
    random = Random(seed)
    lines = [*party(random), "clock 08:00"]
    whole = run(start("steel-age", *lines), "days 4")
    broken = start("steel-age", *lines, f"alarm {random.randint(1, 13) + 24 * random.randrange(3)}h", "days 4")
    while broken.status["skipping"]:
        broken.play(*(["fail"] if broken.owed else ["fight", "end", "resume"] if is_day(broken) else ["resume"]))
    assert sheets(broken) == sheets(whole)


def is_day(session):
    return "06:00" < session.status["time"] < "22:00"


@seeds
def test_2_nothing_that_is_done_here_reaches_the_inn(start, seed):
    random = Random(seed)
    lines = party(random)
    quiet, busy = start("steel-age", *lines), start("steel-age", *lines)
    for _ in range(8):
        hours = random.randrange(2, 14, 2)
        if random.random() < 0.4:
            run(busy, "fight", "next", "end", f"camp {random.choice(HERE)} watch={random.choice(['yes', 'no'])}")
        ways = [f"wait {hours}h sleep=no", f"wait {hours}h sleep=yes", f"rest {hours // 2}", f"sleep {hours}h"]
        run(busy, random.choice(ways))
        run(quiet, f"wait {hours}h")
    assert sheets(busy, INN) == sheets(quiet, INN)


@seeds
def test_2_nothing_that_is_done_at_the_inn_reaches_here(start, seed):
    random = Random(seed)
    lines = party(random)
    quiet, busy = start("steel-age", *lines), start("steel-age", *lines)
    for _ in range(6):
        wait = f"wait {random.randint(1, 14)}h"
        run(quiet, wait, "wait 2h")
        run(busy, wait, "set Eli health=0 state=bleeding fatigue=0")
        busy.play("next")
        run(busy, "set Eli state=stabilized", "care Eli")
    assert sheets(busy, HERE) == sheets(quiet, HERE)


@seeds
def test_3_a_bystander_changes_nothing(start, seed):
    random = Random(seed)
    lines = party(random)
    alone, crowded = start("steel-age", *lines), start("steel-age", *lines)
    for number in range(5):
        crowded.play(f"npc Mule{number} health={random.choice([3, 9])}/9 toughness=5")
        hours = random.randint(1, 20)
        line = random.choice([f"wait {hours}h", f"wait {hours}h sleep=yes", f"sleep {hours}h", "days 1", "rest"])
        assert sheets(run(crowded, line)) == sheets(run(alone, line))


@seeds
@pytest.mark.parametrize("better", ["food=plenty", "food=+2d", "comfort=yes", "underfed=no", "sleep"])
def test_4_better_care_never_restores_less(start, seed, better):
    # A Rest Segment is no sleep by the book, so a night of them heals less than a night's wait.
    random = Random(seed)
    lines = party(random, sick=False)
    worse, kinder = start("steel-age", *lines), start("steel-age", *lines)
    if better != "sleep":
        kinder.play(f"camp Ash,Bea,Eli {better}")
    for minutes in pieces(random, 4 * DAY):
        run(worse, f"wait {minutes}m" + " sleep=no" * (better == "sleep" and random.random() < 0.5))
        run(kinder, f"wait {minutes}m")
    for name in PARTY:
        less, more = worse.character(name), kinder.character(name)
        assert more.health >= less.health
        assert more.lingering <= less.lingering


@seeds
def test_5_nobody_tends_or_keeps_watch_asleep_or_unable(start, seed):
    random = Random(seed)
    session = start("steel-age", *party(random))
    for _ in range(14):
        name = random.choice(PARTY)
        session.attempt(random.choice([f"tag {name} unconscious 5h", f"treat {name}", f"send {name} inn"]))
        if not (session.owed or session.status["skipping"]):
            session.play(f"wait {random.randint(1, 6)}h")
        while True:
            view = session.table.view
            for each in view.cast.in_play:
                assert not (each.helpless and nights.activity(view, each) == "on watch")
            for healer in (view[item.who] for item in view.campaign.owed if item.kind == "treat"):
                assert not healer.helpless
                assert not healer.sleep or healer.sleep.slept(view.clock.now) == healer.sleep.slept(
                    view.clock.now - 2 * HOUR
                )
            if not (view.campaign.owed or view.campaign.skip):
                break
            session.play("fail" if view.campaign.owed else "resume")


@seeds
def test_6_the_forecast_is_what_then_happens(start, seed):
    random = Random(seed)
    session = start("steel-age", *party(random), "camp Ash,Eli treat=no")
    run(session, f"wait {random.randint(1, 40)}h", answer="pass")
    view = session.table.view
    foretold = {name: forecasts.of(view, session.character(name)) for name in PARTY}
    if nights.is_anyone_up_late(view):
        run(session, "wait 1m sleep=yes", answer="pass")
    for _ in range(12):
        run(session, "until 23:59", answer="pass")
        day = session.table.view.clock.day
        for name, ahead in foretold.items():
            health = session.character(name).health
            assert (health, health == 20) == (ahead.levels[day], day >= (ahead.full or day + 1))
