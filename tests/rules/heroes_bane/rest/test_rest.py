import pytest


def gained(session, name="Ada"):
    return session[name]["vigor"] - 10, session[name]["morale"] - 10


@pytest.mark.parametrize(
    ("rest", "gain", "day", "time"),
    [
        ("respite", (1, 0), 1, "08:05"),
        ("respite pool=morale", (0, 1), 1, "08:05"),
        ("short", (3, 3), 1, "09:00"),
        ("short sleep=yes", (6, 6), 1, "16:00"),
        ("long", (12, 12), 2, "08:00"),
        ("long for=4d sleep=no", (24, 24), 5, "08:00"),
        ("long for=7d", (30, 30), 8, "08:00"),
        ("short for=2d", (24, 24), 3, "08:00"),
        ("respite for=1h", (3, 3), 1, "09:00"),
        ("full water=poor cold=yes", (30, 30), 8, "08:00"),
        ("full food=spoiled for=20d", (30, 30), 21, "08:00"),
        ("full food=spoiled modifier=-6 for=20d", (29, 29), 21, "08:00"),
        ("full hungry=yes for=9d", (30, 30), 10, "08:00"),
        ("full poor-sleep=yes water=spoiled for=9d", (-9, 30), 10, "08:00"),
        ("full poor-sleep=yes hungry=yes for=9d", (-9, 30), 10, "08:00"),
        ("full", (30, 30), 8, "08:00"),
        ("full for=2d", (24, 24), 3, "08:00"),
        ("recovery", (30, 30), 31, "08:00"),
    ],
)
def test_rest_types(camp, rest, gain, day, time):
    session = camp(f"rest {rest}")
    assert (gained(session), session.status["day"], session.status["time"]) == (gain, day, time)


@pytest.mark.parametrize(
    ("options", "gain"),
    [
        ("unsafe=yes", (5, 5)),
        ("armor=yes", (6, 6)),
        ("unburdened=yes", (7, 7)),
        ("nap=yes", (7, 6)),
        ("hygiene=yes", (7, 7)),
        ("wet=yes", (3, 3)),
        ("poor-sleep=yes", (0, 6)),
        ("hungry=yes for=2d", (10, 12)),
        ("modifier=-9", (0, 0)),
    ],
)
def test_rest_modifiers(camp, options, gain):
    assert gained(camp(f"rest long sleep=no {options}")) == gain


@pytest.mark.parametrize(
    ("options", "gain"),
    [("", (12, 12)), ("armor=yes", (10, 10)), ("nap=yes", (12, 12)), ("poor-sleep=yes", (0, 6))],
)
@pytest.mark.parametrize("hour", ["08:00", "22:00", "23:00", "03:00", "06:00"])
def test_a_long_rest_holds_its_nights_sleep_whenever_it_begins(camp, hour, options, gain):
    assert gained(camp(f"clock {hour}", f"rest long {options}")) == gain


TIERS = {
    "water": {"spoiled": (5, 6), "poor": (3, 6), "basic": (6, 6), "good": (7, 6), "great": (8, 6), "pure": (9, 6)},
    "food": {
        "spoiled": (5, 5),
        "poor": (5, 5),
        "basic": (6, 6),
        "good": (7, 7),
        "great": (8, 7),
        "hearty": (8, 8),
        "feast": (9, 9),
        "luxury": (6, 10),
    },
    "entertainment": {"poor": (6, 6), "basic": (6, 7), "good": (6, 8), "great": (6, 9), "decadent": (6, 10)},
}


@pytest.mark.parametrize("table", TIERS)
def test_tiers_by_name_and_number(camp, table):
    session = camp()
    for number, (name, gain) in enumerate(TIERS[table].items()):
        for tier in (name, number):
            session.play("wait 1m", "set Ada vigor=10 morale=10", f"rest long sleep=no {table}={tier}")
            assert gained(session) == gain, tier
    assert "tier from 0" in session.refused(f"rest long {table}={len(TIERS[table])}")


def test_the_order_is_add_double_halve_spoil_and_cap(camp):
    session = camp("rest short sleep=yes unsafe=yes water=poor food=spoiled")
    assert gained(session) == (1, 3)
    assert session["Bram"]["vigor"] == 10


def test_the_sum_shows_before_the_rest_is_taken(camp):
    first, *_ = camp().table.preview("rest short unsafe=yes food=great sleep=yes").lines
    assert first.startswith("Short Rest, 8h: Vigor +8, Morale +6. Vigor (3 - 1 unsafe + 2 food) × 2 sleep; Morale")


def test_a_sum_that_both_pools_share_shows_once(camp):
    first = camp().table.preview("rest long unsafe=yes").lines[0]
    assert first == "Long Rest, 1d: Vigor and Morale +10 = (6 - 1 unsafe) × 2 sleep"


def test_sleep_can_double_the_base_alone(camp):
    assert gained(camp("rule rest-order=double-first", "rest short sleep=yes food=feast")) == (9, 9)


def test_a_respite_takes_no_modifiers_unless_the_table_says_so(camp):
    assert gained(camp("rest respite water=great")) == (1, 0)
    assert gained(camp("rule respite-modifiers=yes", "rest respite water=great")) == (3, 0)


def test_a_respite_goes_to_morale_when_vigor_is_full(camp):
    assert camp("heal Ada 30", "rest respite")["Ada"]["morale"] == 11


def test_a_nap_and_sleep_exclude_each_other(camp):
    session = camp()
    assert "not both" in session.refused("rest short nap=yes sleep=yes")
    session.play("rule nap-with-sleep=yes", "rest short nap=yes sleep=yes")
    assert gained(session) == (8, 6)


def test_one_rest_can_differ_by_sleeper(camp):
    session = camp("set Bram vigor=10/40 morale=10/40", "rest short sleep=yes in-armor=Ada on-watch=Bram")
    assert (gained(session), gained(session, "Bram")) == ((4, 4), (0, 3))
    session.play("rest short who=Bram")
    assert (gained(session), gained(session, "Bram")) == ((4, 4), (3, 6))


def test_the_older_bonuses_reach_checks_and_last_a_day(camp):
    assert camp("rest full sleep=yes")["Ada"]["tags"] == []
    session = camp("rest full sleep=yes bonuses=yes", "craft Ada Nail skill=smithing scale=quick", "work Ada")
    assert (session.owed[0]["dice"], session.owed[0]["need"], session.owed[0]["chance"]) == ("2d12", 7, 0.75)
    session.play("2 9", "wait 1d")
    assert session["Ada"]["tags"] == []


def test_sleep_in_armor_gives_no_advantage(camp):
    session = camp("rule rest-bonuses=yes", "rest short sleep=yes in-armor=Ada")
    assert (session["Ada"]["tags"], session["Bram"]["tags"]) == ([], ["well slept: advantage"])


def test_pure_water_gives_advantage_on_endurance(camp):
    session = camp("rest short water=pure", "injure Ada 4 part=arms type=lightning", "wait 1h")
    assert session.owed[0]["dice"] == "2d12"


def test_a_stopped_rest_counts_as_the_best_type_it_reached(healing):
    session = healing(9, "rest full", "pass", "stop", "pass")
    assert (gained(session), session.status["day"]) == ((24, 24), 3)
    assert session["Ada"]["injuries"][0]["healed"] == 2


def test_time_out_of_play_is_not_rest(healing):
    session = healing(9, "injure Bram 9 part=arms type=burn", *["tend Bram skip=yes"] * 3, "rest full")
    session.play("remove Ada", *["pass"] * 5, "recall Ada")
    while session.owed:
        session.play("pass")
    assert (gained(session), session["Ada"]["injuries"][0]["healed"]) == ((24, 24), 2)


def test_no_rest_in_a_fight_or_under_five_minutes(camp):
    session = camp()
    assert "5 minutes" in session.refused("rest respite for=1m")
    session.play("fight")
    assert "a fight is on" in session.refused("rest short")


def test_pools_fill_on_the_seventh_day_of_a_longer_rest_and_stay_up(healing):
    session = healing(9, "complicate Ada fever", "rest recovery modifier=-4", *["pass"] * 5)
    assert (session.status["day"], session["Ada"]["vigor"], session["Ada"]["morale"]) == (7, 28, 34)
    session.play("pass")
    assert (session["Ada"]["vigor"], session["Ada"]["morale"]) == (40, 40)
    session.play(*["pass"] * 10)
    assert (session.status["day"], session["Ada"]["vigor"]) == (18, 40)


def test_harm_during_a_long_rest_lasts_until_its_next_day(healing):
    session = healing(9, "rest recovery", *["pass"] * 8, "hit Bram 4")
    assert session["Bram"]["vigor"] == 6
    session.play("pass")
    assert session["Bram"]["vigor"] == 10


def test_a_rest_of_a_day_warns_of_work_with_no_schedule(camp):
    session = camp("brew Ada weak-toxin every=9d", "brew Ada healing-salve every=never")
    assert "No schedule" not in session.play("rest short sleep=yes")
    warning = session.table.preview("rest long").lines[1]
    assert "no work on Healing salve" in warning
    session.play(warning.split("as in ")[1])
    assert "No schedule" not in session.play("rest long")


def test_a_bonus_goes_by_its_tags_key_and_not_its_wording(camp):
    session = camp('tag Ada "fully rested: +3"', "craft Ada Nail skill=smithing scale=quick")
    assert session["Ada"]["projects"][0]["chance"] == 0.25


@pytest.mark.parametrize("options", ["", "food=spoiled hungry=yes modifier=-5", "sleep=yes water=poor"])
def test_six_days_give_what_three_rests_of_two_do(camp, options):
    whole = camp("set Ada vigor=20/99 morale=20/99", f"rest long for=6d {options}")
    parts = camp("set Ada vigor=20/99 morale=20/99", *[f"rest long for=2d {options}"] * 3)
    assert whole.status["characters"] == parts.status["characters"]


@pytest.mark.parametrize(("length", "gain"), [("1h", (3, 3)), ("359m", (3, 3)), ("6h", (4, 4))])
def test_sleep_and_the_armor_worn_in_it_count_from_six_hours(camp, length, gain):
    assert gained(camp(f"rest short sleep=yes armor=yes for={length}")) == gain


def test_armor_costs_nothing_on_watch_and_nobody_unable_keeps_it(camp):
    session = camp("rest short sleep=yes in-armor=Ada on-watch=Ada", "hit Bram 99")
    assert gained(session) == (0, 3)
    assert "Bram is at 0 Vigor" in session.refused("rest short sleep=yes on-watch=Bram")


@pytest.mark.parametrize(("wait", "gain"), [("21h", 0), ("22h", 6), ("1d", 6), ("3d", 18), ("3d sleep=no", 0)])
def test_each_night_of_a_wait_is_a_short_rest_with_sleep(camp, wait, gain):
    assert gained(camp(f"wait {wait}")) == (gain, gain)


def test_three_nights_of_a_wait_earn_a_rest_check(healing):
    session = healing(5, "wait 9d")
    assert (session.owed[0]["kind"], session.status["day"], session.status["time"]) == ("rest-check", 4, "06:00")


def test_a_day_is_not_paid_again_to_someone_who_comes_back(healing):
    session = healing(9, "brew Bram weak-toxin every=30h", "rest long for=2d", "remove Ada")
    session.play("recall Ada", "pass", "pass")
    assert gained(session) == (12, 12)


def test_a_hit_begins_the_week_of_a_full_rest_again_and_a_tick_does_not(camp):
    def vigor(blow, days):
        session = camp("set Ada vigor=50/500", "camp Bram food=167h", f"rest full for={days}d", *blow)
        session.play("camp Bram food=plenty", "resume")
        return session["Ada"]["vigor"]

    beating, poison = ("fight", "hit Ada 9", "end"), ("condition Burning damage=9 every=30m", "tag Ada Burning 45m")
    assert [vigor(beating, 7), vigor(beating, 13), vigor(beating, 14)] == [50 + 84 - 9, 50 + 156 - 9, 500]
    assert vigor(poison, 7) == 500


def test_seven_days_of_rest_in_a_row_are_a_full_rest_on_any_lines(camp):
    assert camp("set Ada vigor=1/500", "rest long for=4d", "rest long for=3d")["Ada"]["vigor"] == 500
    assert camp("set Ada vigor=1/500", "rest long for=4d", "wait 1h", "rest long for=3d")["Ada"]["vigor"] == 85


@pytest.mark.parametrize("days", ["wait 2d", "wait 2d sleep=no", "rest long for=2d", "work Bram for=2d"])
@pytest.mark.parametrize("lack", ["food=none", "water=none", "food=none water=none"])
def test_going_without_stops_all_recovery_and_costs_one_vigor_a_day(camp, lack, days):
    session = camp("brew Bram weak-toxin every=never", f"camp Ada {lack}", "rest respite", "rest short", days)
    assert gained(session) == (-2, 0)


def test_rest_is_never_advised_for_untreated_acid(camp):
    session = camp()
    assert "only rest" not in session.play("injure Ada 2 part=hands type=acid")
    assert "rest heals" not in session.details("Ada")
    told = session.play("rest long")
    assert "Acid gets worse each hour" in told
    assert "Ada had acid eat deeper" in told
    session.play("tend Ada", "pass")
    assert session.table.view.campaign.skip.reasons == []
