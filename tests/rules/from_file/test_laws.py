"""The same hours give the same result however they are cut, and a forecast is what then happens."""

from random import Random

import pytest

from aftermath.engine.time import forecasts

SHEETS = {"srd-5": "health=3/30 hit-dice=0/6 exhaustion=2", "cairn": "health=1/6 str=4/12 fatigue=2"}
pytestmark = pytest.mark.parametrize("system", SHEETS)


def party(start, system):
    return start(system, *(f"add {name} {SHEETS[system]}" for name in ("Ada", "Bo")), "camp Bo food=none")


@pytest.mark.parametrize("seed", range(3))
def test_waiting_in_parts_is_waiting(start, system, seed):
    random, whole, parts = Random(seed), party(start, system), party(start, system)
    lengths = [random.randrange(1, 1_500) for _ in range(8)]
    whole.play(f"wait {sum(lengths)}m")
    parts.play(*(f"wait {each}m" for each in lengths))
    assert parts.status["characters"] == whole.status["characters"]


def test_the_forecast_comes_true(start, system):
    session = party(start, system)
    ahead = {name: forecasts.of(session.table.view, session.character(name)).levels for name in ("Ada", "Bo")}
    for day in range(2, 6):
        session.play("wait 1d")
        assert {name: session[name]["health"] for name in ahead} == {name: ahead[name][day] for name in ahead}
