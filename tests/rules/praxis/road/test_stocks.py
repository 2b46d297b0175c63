"""Water and food that run out, and `camp`, `rations` and `set` agreeing about them."""

from random import Random

import pytest

from aftermath.reports import overview


def row(session):
    return [span.text for span in overview.states(session.table.view, session.character("Ila"))]


def test_thirst_begins_in_the_minute_that_the_water_runs_out(ila):
    session = ila("", "camp Ila water=30h", "wait 9d")
    assert (session.status["day"], session.status["time"], session["Ila"]["water"]) == (2, "14:00", False)
    assert row(session).count("no water") == 1
    session.play("resume")
    assert (session.status["day"], session.status["time"], session.owed[0]["kind"]) == (4, "14:00", "dehydration")


def test_hunger_begins_when_the_food_runs_out(ila):
    session = ila("", "camp Ila food=2d", "wait 20d", "resume")
    assert (session.status["day"], session.owed[0]["kind"]) == (10, "starvation")


@pytest.mark.parametrize(
    ("lines", "water", "food", "camp"),
    [
        (["camp Ila water=1d", "wait 1d", "rations Ila water=yes"], True, "enough", {}),
        (["camp Ila water=1d food=1d", "wait 1d", "camp Ila clear=yes"], True, "enough", {}),
        (["camp Ila water=3d", "rations Ila water=no"], False, "enough", {"water": "none"}),
        (["camp Ila water=3d", "rations Ila water=yes food=short"], True, "short", {"water": "3d", "food": "short"}),
        (["camp Ila food=3d", "set Ila food=none"], True, "none", {"food": "none"}),
        (["camp Ila water=NO food=no", "camp Ila food=short"], False, "short", {"water": "none", "food": "short"}),
        (["camp Ila food=short", "camp Ila food=2d"], True, "short", {"food": "2d"}),
        (["camp Ila food=short", "camp Ila food=2d", "wait 2d", "camp Ila food=+1d"], True, "short", {"food": "1d"}),
        (["camp Ila food=short", "camp Ila food=plenty"], True, "enough", {}),
        (["camp Ila water=1d food=2", "camp Ila water=+2d food=+2"], True, "enough", {"water": "3d", "food": "4d"}),
        (["camp Ila watch=yes", "rations Ila food=short"], True, "short", {"watch": "yes", "food": "short"}),
        (["camp Ila food=2d", "camp Ila food=short", "wait 2d"], True, "none", {"food": "none"}),
        (["rations Ila food=short water=no", "camp Ila clear=yes water=2d"], True, "enough", {"water": "2d"}),
    ],
)
def test_the_sheet_and_the_camp_say_the_same(ila, lines, water, food, camp):
    sheet = ila("", *lines)["Ila"]
    assert (sheet["water"], sheet["food"], sheet["camp"]) == (water, food, camp)


@pytest.mark.parametrize("seed", range(4))
def test_they_agree_after_any_lines(ila, seed):
    random, session = Random(seed), ila("water=no fortitude=40")
    lines = ["camp Ila clear=yes", "wait 1d", "undo", "camp Ila water=1d", "camp Ila food=1d"]
    for verb in ("camp", "rations", "set"):
        lines += [f"{verb} Ila {each}" for each in ("water=yes", "water=no", "food=short", "food=none", "food=enough")]
    session.play(*["note on the road"] * 5)
    for _ in range(40):
        session.attempt(random.choice(lines))
        sheet, words = session["Ila"], row(session)
        assert (not sheet["water"]) == (sheet["camp"].get("water") == "none") == words.count("no water")
        assert (sheet["food"] == "none") == (sheet["camp"].get("food") == "none") == words.count("no food")
        assert (sheet["food"] == "short") == sum("short" in word for word in words)


@pytest.mark.parametrize(("emotions", "day"), [("yes", 10), ("no", 3)])
def test_a_tamaa_misses_food_only_without_emotions(ila, emotions, day):
    assert ila(f"tamaa=yes emotions={emotions}", "camp Ila food=2d", "wait 9d").status["day"] == day


def test_the_card_says_when_each_stock_ends(ila):
    page = ila("", "camp Ila water=3d food=6d").details("Ila")
    assert "Water: enough until Day 4 08:00.\nFood: enough until Day 7 08:00." in page


@pytest.mark.parametrize(("stock", "promised"), [("6d", False), ("7d", True)])
def test_no_improvement_is_promised_that_the_food_will_not_last_for(ila, stock, promised):
    assert ("improves to Phase 1" in ila("starvation=2", f"camp Ila food={stock}").details("Ila")) is promised


@pytest.mark.parametrize(
    ("late", "starvation"), [([], 1), (["remove Ila", "wait 1h", "recall Ila"], 1), (["wait 1m"], 2)]
)
def test_food_restocked_in_the_minute_that_it_ends_was_never_missed(ila, late, starvation):
    session = ila("starvation=2", "camp Ila food=3d", "wait 3d", *late, "camp Ila food=9d", "wait 4d")
    assert session["Ila"]["starvation"] == starvation


@pytest.mark.parametrize(
    ("party", "joins", "water", "food", "camp"),
    [
        (["camp Ila water=3d food=6d"], "add Oru", True, "enough", {"water": "3d", "food": "6d"}),
        (["camp Ila food=6d", "camp Ila food=short"], "add Oru", True, "short", {"food": "6d"}),
        (["rations Ila water=no food=short"], "add Oru", False, "short", {"water": "none", "food": "short"}),
        (["camp Ila water=3d food=6d"], "add Oru water=no", False, "enough", {"water": "none", "food": "6d"}),
        (["camp Ila water=3d food=none"], "npc Oru", True, "enough", {}),
    ],
)
def test_a_newcomer_eats_and_drinks_with_the_party(ila, party, joins, water, food, camp):
    sheet = ila("", *party, f"{joins} health=9 fortitude=3")["Oru"]
    assert (sheet["water"], sheet["food"], sheet["camp"]) == (water, food, camp)
