"""Long waits: where they pause, those who are elsewhere, the account, and the road ahead."""

from random import Random

import pytest

from aftermath.engine.time import pauses

MEDIC = "add Oru health=20 fortitude=4 medical=4 garb=yes"
AUTO = ("rule check-dice=2d10", "rule party-dice=auto")
NECROSIS = ("weather -5", "wait 9d", "fail", "pass", "4")


def reasons(session):
    view = session.table.view
    return pauses.reasons(view, view.campaign.skip)


def account(session):
    return next(text for text in reversed(session.log) if text.startswith("Ila: "))


def road(session, days):
    view = session.table.view
    return view.rules.display.road(view, session.character("Ila"), days)


def finish(session, between=lambda: None):
    while (campaign := session.table.view.campaign).owed or campaign.skip:
        if campaign.owed:
            session.play("roll")
        else:
            between()
            if session.table.view.campaign.skip:
                session.play("resume")


def test_a_necrosis_pauses_the_wait_and_is_treated_inside_the_pause(ila):
    session = ila("", MEDIC, *NECROSIS[:-1])
    assert "time pauses" in session.owed[0]["text"]
    session.play("4")
    assert reasons(session) == ["Ila will have gangrene on Day 4 08:00: `treat` it, best by Oru (+4)."]
    session.play("treat Ila", "pass")
    assert reasons(session) == []
    session.play("set Ila garb=yes", "resume")
    assert (session.status["day"], session["Ila"]["injuries"]) == (10, [])
    assert account(session) == (
        "Ila: Health 100/100 → 97/100; lost 2 to the cold and 1 to frostbite; left ear saved; needs healing"
    )


@pytest.mark.parametrize(
    ("line", "advice"),
    [("send Oru Hut", "best by Ila (+0)"), ("set Oru medical=6", "best by Oru (+6)"), ("hit party 100", "nobody with")],
)
def test_the_pause_for_a_necrosis_names_whoever_is_best_now(ila, line, advice):
    assert advice in reasons(ila("", MEDIC, *NECROSIS, line))[0]


def test_the_pause_for_a_necrosis_is_not_about_the_dead(ila):
    assert reasons(ila("", MEDIC, *NECROSIS, "kill Ila")) == ["Ila died."]


def test_the_hours_before_a_removal_count_whatever_the_weather_does_meanwhile(ila):
    session = ila("", "weather -20", "wait 6h", "remove Ila", "wait 1h", "weather 9", "recall Ila", "wait 17h")
    assert session["Ila"]["health"] == 97


def test_the_account_dates_a_part_that_was_lost(ila):
    session = ila("", *NECROSIS, "set Ila garb=yes", "resume")
    assert "left ear lost on day 4" in account(session)


def test_the_account_gives_the_deadline_of_a_necrosis(ila):
    assert account(ila("", *NECROSIS, "stop")).endswith("needs `treat` before Day 4 08:00 to keep the left ear")


def test_an_npc_pauses_nothing(start):
    session = start("praxis", *AUTO, "npc Mule health=9 fortitude=0", "camp Mule water=1d", "weather -25")
    session.play("wait 20d")
    assert session.status["day"] == 21
    assert session["Mule"]["injuries"]


def test_a_fight_puts_off_the_rescue_until_the_wait_goes_on(ila):
    session = ila("health=0/9", "bleed Ila", "wait 2d", "fight")
    assert session.owed == []
    session.play("end", "resume")
    assert (session.status["day"], session.owed[0]["kind"]) == (1, "rescue")


def test_going_down_asks_for_the_rescue_and_then_pauses(ila):
    session = ila("health=2", "submerge Ila", "sicken Ila 3 every=5m", "wait 10m", "rescued")
    assert (session.status["time"], reasons(session)) == ("08:05", ["Ila is down at 0 Health, and needs `heal`."])


@pytest.mark.parametrize(("hours", "health"), [(5, 100), (6, 98)])
def test_only_the_hours_spent_here_count(ila, hours, health):
    session = ila("fortitude=40", *AUTO, "weather -12", f"wait {hours - 2}h", "send Ila Hut", "wait 9h")
    session.play("recall Ila", "wait 2h", "send Ila Hut", "wait 5d")
    assert session["Ila"]["health"] == health


def test_being_removed_while_elsewhere_adds_no_exposure(ila):
    session = ila("", "send Ila Hut", "weather -12", "wait 20h", "remove Ila", "recall Ila", "wait 4h")
    assert (session["Ila"]["health"], session.owed) == (100, [])


def test_frostbite_eases_elsewhere(ila):
    session = ila("", "weather -5", "wait 1d", "fail", "send Ila Hut", "wait 1d")
    assert not session["Ila"]["frostbite"]


def test_the_heat_is_only_here(ila):
    session = ila("", "weather 50", "send Ila Cave")
    assert session.owed == []
    assert "out of the weather" in session.refused("heat Ila")
    session.play("recall Ila", "heat Ila")
    assert session.owed[0]["kind"] == "heat"


@pytest.mark.parametrize(("harm", "aid"), [(["bleed Ila"], "bandage"), (["burn Ila"], "douse"), (NECROSIS, "treat")])
def test_only_someone_in_the_same_place_can_help(ila, harm, aid):
    session = ila("", MEDIC, *harm, "send Oru Hut")
    assert "Oru is at Hut while Ila is here" in session.refused(f"{aid} Ila by=Oru")
    session.play(f"{aid} Ila")
    assert session.owed[0]["text"].startswith("Ila ")


def test_the_road_marks_what_follows_the_end_of_a_stock(ila):
    ahead = road(ila("", "camp Ila water=3d food=1d"), 8)
    marks = [f"{day}{sign.letter}" for day, sign in ahead.marks if day <= 9]
    assert marks == ["2F", "4W", "6D", "7D", "8D", "9D", "9H"]
    assert [ahead.levels[day].text for day in (6, 7)] == ["99", "98"]


def journey(start, seed, *lines):
    random = Random(seed)
    session = start("praxis", *AUTO, seed=seed)
    for name in ("Ila", "Oru", "Pell"):
        session.play(f"add {name} health=60 fortitude={random.randint(3, 9)} garb={random.choice(['yes', 'no'])}")
        session.play(f"camp {name} water={random.randint(100, 300)}h food={random.randint(20, 200)}h")
    session.play("sicken Pell 6 every=17h times=8", *lines)
    return session


@pytest.mark.parametrize("seed", range(6))
def test_a_wait_paused_and_resumed_anywhere_equals_the_unbroken_one(start, seed):
    random, weather = Random(seed), f"weather {(-31, -12, 65)[seed % 3]}"
    whole, broken = (journey(start, seed, weather) for _ in range(2))
    whole.play("wait 15d")
    finish(whole)
    # A companion's stock pauses it at any minute, and throws no die.
    broken.play("add Scout health=9 fortitude=4 tamaa=yes emotions=no water=yes garb=yes", "send Scout Ridge")

    def ambush():
        if random.random() < 0.6:
            broken.play("fight", "next", "end")
        broken.play(f"camp Scout food={random.randint(1, 3000)}m")

    ambush()
    broken.play("wait 15d")
    finish(broken, ambush)
    for name in ("Ila", "Oru", "Pell"):
        assert whole[name] == broken[name]
    assert (whole.status["day"], whole.status["time"]) == (broken.status["day"], broken.status["time"]) == (16, "08:00")
    assert whole.dice.getstate() == broken.dice.getstate()


@pytest.mark.parametrize("seed", range(4))
def test_those_elsewhere_end_as_they_would_with_no_weather(start, seed):
    calm = journey(start, seed, "send party Hut", "wait 15d")
    harsh = journey(start, seed, "send party Hut", f"weather {(-45, 65)[seed % 2]}", "wait 15d")
    finish(calm)
    finish(harsh)
    assert calm.status["characters"] == harsh.status["characters"]
    assert calm["Pell"]["health"] < 60
