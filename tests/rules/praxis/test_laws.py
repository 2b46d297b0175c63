"""The laws of time, over seeded random parties, camps and places."""

from itertools import pairwise
from random import Random

import pytest

from aftermath.engine.camp import nights
from aftermath.engine.characters import aid
from aftermath.engine.rolls.owed import OwedCheck
from aftermath.engine.time import forecasts
from aftermath.engine.time.clock import DAY, HOUR
from tests.soak import some_seeds

pytestmark = pytest.mark.parametrize("seed", some_seeds(2, 12))

NAMES = ("Ila", "Oru", "Pell", "Sefa")
TEMPERATURES = (-25, -12, -1, 20, 41, 65)


def party(random, places=("", "", "Hut")):
    """The lines that set up four survivors, of whom Ila is here."""
    lines = ["rule check-dice=2d10", f"clock {random.randrange(24):02}:{random.choice(['00', '30'])}"]
    for name in NAMES:
        garb, wet = random.choices(["yes", "no"], k=2)
        lines.append(
            f"add {name} health={random.randint(20, 60)}/60 fortitude={random.randint(2, 8)} garb={garb} wet={wet} "
            f"medical={random.randint(0, 4)} starvation={random.choice([0, 0, 1, 2])}"
        )
    for name in NAMES:
        water, food = (random.choice(["plenty", "none", f"{random.randint(5, 200)}h"]) for _ in range(2))
        lines.append(f"camp {name} water={water} food={food} watch={random.choice(['yes', 'no'])}")
        if random.random() < 0.3:
            lines.append(f"sicken {name} 6 every={random.randint(7, 40)}h times=6")
        if name != "Ila" and (place := random.choice(places)):
            lines.append(f"send {name} {place}")
    return lines


def luck(seed):
    """Dice that depend only on who rolls, for what, and when, so that two campaigns have the same ones."""

    def answer(view, item):
        dice = item.dice(view)
        throw = dice.throw(Random(f"{seed} {view[item.who].name} {item.kind} {view.clock.now}"))
        return f"={throw.natural + item.check(view).bonus}" if isinstance(item, OwedCheck) else str(throw.natural)

    return answer


def passing(view, item):
    """The forecast's policy."""
    return "pass" if isinstance(item, OwedCheck) else "6"


def play(session, answer, *lines, in_a_pause=()):
    """Play each line to the end of any wait."""
    for line in lines:
        session.play(line)
        while (campaign := session.table.view.campaign).owed or (campaign.skip and not campaign.round):
            if not campaign.owed:
                session.play(*in_a_pause)
                session.attempt("resume")
            elif campaign.owed[0].dice(session.table.view):
                session.play(answer(session.table.view, campaign.owed[0]))
            else:
                session.play("1")
    return session


def sheets(session, names=NAMES):
    """With what each has yet to come."""
    statuses = {each["name"]: each for each in session.status["characters"]}
    timers = {name: sorted((each.due, each.kind) for each in session.character(name).timers) for name in names}
    return [(statuses[name], timers[name]) for name in names]


def test_the_same_hours_give_the_same_result_however_they_are_cut(start, seed):
    random, dice = Random(seed), luck(seed)
    lines = [*party(random), f"weather {random.choice(TEMPERATURES)}"]
    whole, cut = (play(start("praxis"), dice, *lines) for _ in range(2))
    minutes = 9 * DAY
    play(whole, dice, f"wait {minutes}m")
    stops = sorted({0, minutes, *(random.randrange(0, minutes, random.choice([1, HOUR])) for _ in range(9))})
    for begin, end in pairwise(stops):
        play(cut, dice, f"wait {end - begin}m", in_a_pause=random.choice([(), ("fight", "next", "end")]))
    assert sheets(cut) == sheets(whole)


def test_weather_and_fights_here_change_nothing_elsewhere(start, seed):
    random, dice = Random(seed), luck(seed)
    lines = [*party(random, places=("",)), "send Pell,Sefa Hut"]
    calm, troubled = (play(start("praxis"), dice, *lines) for _ in range(2))
    for _ in range(5):
        wait = f"wait {random.randint(3, 50)}h"
        play(calm, dice, wait)
        play(troubled, dice, f"weather {random.choice(TEMPERATURES)}", wait, "fight", "next", "end")
        for name in ("Pell", "Sefa"):
            assert troubled.character(name).sleep == calm.character(name).sleep
    assert sheets(troubled, NAMES[2:]) == sheets(calm, NAMES[2:])


def test_a_bystander_changes_nobody_elses_result(start, seed):
    random, dice = Random(seed), luck(seed)
    lines = party(random)
    alone, watched = (play(start("praxis"), dice, *lines) for _ in range(2))
    play(watched, dice, "npc Mule health=900 fortitude=3 water=no", "npc Rat health=0/4 fortitude=1", "bleed Rat")
    # A slip of the hand, mended before the party has rolled.
    for session in (alone, watched):
        session.play("weather 45", "weather 20")
    for _ in range(4):
        day = f"wait {random.randint(3, 50)}h", f"weather {random.choice(TEMPERATURES)}"
        play(alone, dice, *day)
        play(watched, dice, *day)
    assert sheets(watched) == sheets(alone)
    assert watched.table.view.clock.now == alone.table.view.clock.now


def test_better_care_never_restores_less(start, seed):
    """The book forces one exception: someone fed back to Phase 1 takes Phase 2's damage again if they then starve."""
    random, dice = Random(seed), luck(seed)
    lines = [*party(random), f"weather {random.choice(TEMPERATURES)}"]
    care = random.choices(["camp {} water=plenty", "camp {} food=plenty", "set {} garb=yes", "set {} shelter=2"], k=4)
    neglected = play(start("praxis"), dice, *lines, "wait 9d")
    tended = play(start("praxis"), dice, *lines, *map(str.format, care, NAMES), "wait 9d")
    for name in NAMES:
        assert tended[name]["health"] >= neglected[name]["health"]
        assert tended[name]["starvation"] <= neglected[name]["starvation"]


def test_restocking_just_in_time_is_as_good_as_early(start, seed):
    random, dice = Random(seed), luck(seed)
    everyone, hours = ",".join(NAMES), random.randint(5, 160)
    lines = [*party(random), f"camp {everyone} water=plenty food=plenty", "rations Oru food=short"]
    lines.append(f"camp {everyone} water={hours}h food={hours}h")
    restock = f"camp {everyone} water=+20d food=+20d"
    early = play(start("praxis"), dice, *lines, restock, "wait 15d")
    late = play(start("praxis"), dice, *lines, f"wait {hours}h", restock, f"wait {15 * 24 - hours}h")
    assert sheets(late) == sheets(early)


def test_nobody_tends_while_asleep_or_unable(start, seed):
    random, dice = Random(seed), luck(seed)
    session = play(start("praxis"), dice, *party(random), "clock 02:00", "set party wet=yes", "weather -25", "wait 1d")
    tended = 0
    for _ in range(25):
        patient, medic = random.choices(NAMES, k=2)
        harm, verb = random.choice([("bleed", "bandage"), ("burn", "douse"), ("note", "treat")])
        for line in (random.choice([f"hit {patient} 60", f"heal {medic} 30"]), f"{harm} {patient}"):
            session.attempt(line)
        session.attempt(random.choice([f"{verb} {patient}", f"{verb} {patient} by={medic}"]))
        view = session.table.view
        for item in view.campaign.owed:
            if item.is_action:
                tended += 1
                helper = item.roller(view)
                assert nights.activity(view, helper) != "asleep"
                assert not aid.unable(view, helper)
                assert helper.place == item.patient(view).place
        assert not any(aid.unable(view, each) for each in nights.on_watch(view))
        play(session, dice, f"set {patient} bleeding=no burning=no", "wait 1m sleep=yes")
    assert tended


def test_what_is_forecast_is_what_happens(start, seed):
    random = Random(seed)
    lines = [*party(random), f"rule extreme-cold={random.choice(['checks', 'damage'])}"]
    session = play(start("praxis"), luck(seed), *lines, f"weather {(-31, -12, 20, 65)[seed % 4]}", "wait 30h")
    view = session.table.view
    told = {name: forecasts.of(view, session.character(name)) for name in NAMES}
    for _ in range(9):
        clock = session.table.view.clock
        play(session, passing, f"wait {(DAY - 2 - clock.time_of_day) % DAY + 1}m")
        day = session.status["day"]
        # Hourly checks cut a forecast short.
        if day > 4 and day not in told["Ila"].levels:
            break
        for name, forecast in told.items():
            health = session.character(name).health
            assert health == forecast.levels[day]
            assert (health == 0) == (forecast.empty is not None and forecast.empty <= day)
