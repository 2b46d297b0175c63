"""The laws of time, over random parties, camps and places. Every check is passed, as in a forecast."""

from itertools import pairwise
from random import Random

import pytest

from aftermath.engine.camp import nights
from aftermath.engine.characters import aid
from aftermath.engine.time import forecasts
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.rules.heroes_bane.medicine import healing
from aftermath.rules.heroes_bane.projects import working
from tests.soak import some_seeds

HERE, AWAY = ("Ada", "Bram", "Cael"), ("Dara", "Edric")
NAMES = (*HERE, *AWAY)
CAMPS = ("watch=yes", "watch=yes", "food=great", "water=poor", "unsafe=yes", "cold=yes", "in-armor=yes", "hungry=yes")
CAMPS += ("food=30h", "water=3d", "water=spoiled", "rest=yes", "entertainment=decadent", "nap=yes", "modifier=-2")
DOINGS = (
    ("injure {} 3 part=arms type=burn",),
    ("injure {} 8 part=legs type=cutting", "tend {} step=treat skip=yes"),
    ("injure {} 5 part=legs type=burn", "tend {} step=treat skip=yes", "complicate {} fever"),
    ("madness {} trauma for=4d",),
    ("craft {} Gate skill=smithing scale=standard needed=99",),
    ("craft {} Wall skill=smithing scale=major pace=rushed needed=99",),
    ("train {} riding",),
)
SEEDS = pytest.mark.parametrize("seed", some_seeds(2, 20))


def party(start, seed, *lines, camps=CAMPS):
    random = Random(seed)
    setup = [f"clock {random.randrange(24):02}:{random.choice(('00', '00', '30'))}"]
    for name in NAMES:
        setup.append(f"add {name} vigor={random.randint(30, 60)}/150 morale={random.randint(1, 30)}/150 smithing=3")
        setup += [f"send {name} Mill"] if name in AWAY else []
        setup += [f"camp {name} {option}" for option in random.sample(camps, 2)]
        setup += [line.format(name) for doing in random.sample(DOINGS, 2) for line in doing]
    session = start("heroes-bane")
    for line in setup:
        session.attempt(line)
    session.play(*lines)
    return session


def play_out(session, *lines, look=lambda view: None):
    for line in lines:
        session.play(line)
        while (view := session.table.view).campaign.owed or (view.campaign.skip and not view.campaign.round):
            look(view)
            session.play("pass" if view.campaign.owed else "resume")
    return session


def state(session, names=NAMES):
    view, heroes = session.table.view, map(session.character, names)
    return {
        hero.name: (
            (hero.vigor, hero.morale, len(hero.madness), hero.skills, nights.activity(view, hero)),
            [(each.healed, healing.rest_to_next_check(view, each)) for each in hero.injuries],
            [(each.progress, working.time_put_in(view, hero, each)) for each in hero.projects],
        )
        for hero in heroes
    }


def cut(random, minutes, into=5):
    stops = sorted({0, minutes, *(random.randrange(0, minutes, 30) for _ in range(into))})
    return [later - earlier for earlier, later in pairwise(stops)]


@SEEDS
def test_1_the_same_hours_give_the_same_however_they_are_cut(start, seed):
    random = Random(seed)
    minutes = random.randrange(2 * DAY, 9 * DAY, HOUR)
    parts = play_out(party(start, seed), *(f"wait {each}m" for each in cut(random, minutes)))
    assert state(parts) == state(play_out(party(start, seed), f"wait {minutes}m"))


@SEEDS
def test_1_whole_days_of_rest_give_the_same_however_they_are_cut(start, seed):
    first = Random(seed).randint(1, 7)
    parts = play_out(party(start, seed), f"rest long for={first}d", f"rest long for={8 - first}d")
    assert state(parts) == state(play_out(party(start, seed), "rest long for=8d"))


@SEEDS
def test_2_nothing_at_one_place_changes_another(start, seed):
    random, busy = Random(seed), party(start, seed)
    ways = ("rest long food=feast", "rest short sleep=yes", "rest short", "wait 11h sleep=no", "wait 3h sleep=yes")
    for line in random.choices(ways, k=5):
        play_out(busy, line, "fight", "hit Ada 1", "end", f"camp Bram {random.choice(CAMPS)}")
    quiet = play_out(party(start, seed), f"wait {busy.table.view.clock.now}m")
    assert state(busy, AWAY) == state(quiet, AWAY)


@SEEDS
def test_3_a_bystander_changes_no_result_and_no_rests_length(start, seed):
    ogres = ("npc Ogre x2 vigor=3/20 morale=9", "injure Ogre1,Ogre2 3 part=arms type=radiation", "send Ogre2 lair")
    lines = ("rule healing-days=1,1,2,2,2,2,3,3,3,3,3", "set Ogre1,Ogre2 restoration=9 focus=9", "camp Ogre1 food=1d")
    crowded, alone = party(start, seed, *ogres, *lines), party(start, seed, lines[0])
    for session in (crowded, alone):
        play_out(session, "injure Ada 2 part=hands type=burn", "rest recovery", "wait 30h")
    assert (state(crowded), crowded.table.view.clock.now) == (state(alone), alone.table.view.clock.now)


def restored(session, name):
    hero, view = session.character(name), session.table.view
    to_go = sum((20 - each.healed) * DAY + healing.rest_to_next_check(view, each) for each in hero.injuries)
    return hero.vigor, hero.morale, -to_go, -len(hero.madness)


def assert_no_worse(better, worse):
    for name in NAMES:
        assert all(one >= other for one, other in zip(restored(better, name), restored(worse, name), strict=True)), name


@SEEDS
def test_4_rest_never_restores_less_than_marching(start, seed):
    hours = Random(seed).randrange(24, 200)
    resting = play_out(party(start, seed), f"rest long for={hours}h")
    assert_no_worse(resting, play_out(party(start, seed), f"wait {hours}h"))


@SEEDS
def test_4_food_never_restores_less_than_none_nor_early_than_late(start, seed):
    random, camps = Random(seed), [each for each in CAMPS if not each.startswith(("food", "water"))]
    way, hours, everyone = random.choice(("wait {}", "rest long for={}")), random.randrange(2, 90), ",".join(NAMES)

    def fed(food, *journey):
        return play_out(party(start, seed, f"camp {everyone} {food}", camps=camps), *journey)

    assert_no_worse(fed("food=poor water=poor", way.format("8d")), fed("food=none", way.format("8d")))
    more, stock = f"camp {everyone} food=+2d", f"food={hours}h"
    early = fed(stock, "wait 1h", more, f"wait {hours - 1}h", "wait 4d")
    assert_no_worse(early, fed(stock, f"wait {hours}h", more, "wait 4d"))


@SEEDS
def test_5_nobody_works_trains_or_watches_asleep_or_unable(start, seed):
    """An attendant's care is of the whole day, so a Rest Check may fall at any hour."""
    random, checks = Random(seed), []
    session = party(start, seed, "craft Ada Nail skill=smithing scale=standard needed=99", "camp Cael watch=yes")

    def look(view):
        for item in view.campaign.owed:
            if item.is_action:
                checks.append(item)
                assert nights.activity(view, item.roller(view)) in ("awake", "woken")
                assert not aid.unable(view, item.roller(view))
        assert not any(aid.unable(view, hero) for hero in nights.on_watch(view))

    ways = ("wait 19h", "wait 4d", "rest long", "rest short sleep=yes", "tag Cael unconscious 30h", "work Bram 1")
    session.play("craft Bram Pin skill=smithing scale=standard needed=99 every=never")
    for line in ("wait 2d", *random.choices(ways, k=6)):
        play_out(session, line, look=look)
    assert checks


@SEEDS
def test_6_the_forecast_is_what_then_happens(start, seed):
    session = party(start, seed, "clock 09:00", "camp Ada water=5h", Random(seed).choice(("rest full", "wait 3d")))
    view = session.table.view
    ahead = {name: forecasts.of(view, session.character(name)).levels for name in NAMES}
    while (view := session.table.view).campaign.owed or view.campaign.skip:
        session.play("pass" if view.campaign.owed else "resume")
    play_out(session, "wait 899m")
    for _ in range(4):
        day = session.table.view.clock.day
        levels = {name: session.character(name).vigor for name in NAMES}
        assert levels == {name: ahead[name][day] for name in NAMES}
        play_out(session, "wait 1d")


@SEEDS
def test_6_work_comes_to_its_check_when_it_says(start, seed):
    random = Random(seed)
    terms = random.choice(("standard", "standard pace=extended", "major pace=rushed", "major")) + " needed=99"
    session = party(start, seed, "add Fenn vigor=9 morale=9 smithing=3", f"craft Fenn Pin skill=smithing scale={terms}")
    play_out(session, f"wait {random.randrange(1, 20)}h")
    view, fenn, came = session.table.view, session.character("Fenn"), []
    said = working.next_check(view, fenn, fenn.projects[0])
    play_out(
        session,
        "work Fenn",
        look=lambda view: came.extend(view.clock.now for item in view.campaign.owed if item.who == fenn.id),
    )
    assert set(came) == {said}
