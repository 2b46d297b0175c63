"""Records of older formats."""

from aftermath.engine.old_formats import Then
from aftermath.rules.praxis import format_2

CAMPAIGN = {"clock": {"now": 60}, "shared": [{"kind": "climate", "celsius": -12}], "owed": []}


def rewritten(**fields):
    record = {"water": True, "food": "enough", "injuries": [], "lasting_marks": [], "timers": [], **fields}
    format_2.character(record, Then(CAMPAIGN, [], {7}))
    return record


def test_water_and_food_move_to_the_camp():
    record = rewritten(water=False, food="short")
    assert (record["lacking"], record["camp"]) == (["water"], {"food": "short"})


def test_a_thirst_saved_in_whole_days_keeps_its_count():
    [timer] = rewritten(timers=[{"kind": "dry-day", "due": 9000, "days": 3, "checks": 1}])["timers"]
    assert timer == {"kind": "dry-day", "due": 9000, "every": 3 * 24 * 60, "checks": 1}


def test_an_injury_becomes_a_mark_that_keeps_the_gms_words_private():
    injury = {"text": "limp", "label": "a lasting injury", "day": 2, "entry": 7, "penalty": -2, "scope": "fleeing"}
    [mark] = rewritten(injuries=[injury])["lasting_marks"]
    told = [mark[key] for key in ("what", "name", "public", "cost", "seen")]
    assert told == ["limp", "limp", "a lasting injury", "a penalty of -2", False]


def test_the_weathers_checks_are_given_their_temperature_and_their_day():
    parked = rewritten(parked=[{"kind": "frostbite"}, {"kind": "heat"}])["parked"]
    assert parked == [{"kind": "frostbite", "celsius": -12}, {"kind": "heat", "until": 60 + 24 * 60}]
